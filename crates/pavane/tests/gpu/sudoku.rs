//! Sudoku, whose every answer must be the CPU's.

use std::time::Duration;

use pavane::{
    Engine,
    sudoku::{
        Format, Generator, Grade, Grid, Outcome, Puzzle, Reader, Shape, Solver, Symmetry, Task,
    },
};
use rand::RngExt;

use crate::support::problems::random;

/// Puzzles with one solution, with several and with none, down to an empty grid.
pub fn puzzles(count: usize) -> Vec<Puzzle> {
    let random = &mut random(1);
    let spoil = |made: pavane::sudoku::Generated| {
        let mut values = made.puzzle.givens().values().to_vec();
        for _ in 0..[0, 0, 4, 12, 40, 150][random.random_range(0..6)] {
            values[random.random_range(0..81)] = 0;
        }
        if random.random_bool(0.3) {
            values[random.random_range(0..81)] = random.random_range(1..=9);
        }
        Puzzle::new(Grid::new(Shape::CLASSIC, values).unwrap())
    };
    let spoilt = Generator::new(1).generate(count).unwrap().into_iter().map(spoil);
    spoilt.chain([Puzzle::new(Grid::empty(Shape::CLASSIC))]).collect()
}

pub fn lines(puzzles: &[Puzzle]) -> String {
    puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect()
}

pub fn solutions_are_the_cpus_also_among_several() {
    let puzzles = puzzles(4000);
    for (first, threads) in [(false, 0), (true, 1)] {
        let gpu = Solver::new().engine(Engine::Gpu).first(first).threads(threads);
        let outcomes = gpu.solve_all(&puzzles);
        assert!(outcomes == Solver::new().first(first).solve_all(&puzzles));
        let mut grids = outcomes.iter().filter_map(Outcome::grid);
        assert!(grids.all(|it| it.filled() == 81 && Puzzle::new(it.clone()).check().is_ok()));
        // The empty grid is too deep for a thread.
        assert!((3000..=4000).contains(&gpu.gpu_searches().unwrap()));
    }
    let statuses: Vec<_> = Solver::new().solve_all(&puzzles).iter().map(Outcome::status).collect();
    for status in ["unique", "multiple", "none"] {
        assert!(statuses.iter().filter(|&&it| it == status).count() > 300, "too few are {status}");
    }
}

/// At the largest limit a count takes several slices, and some are given up.
pub fn counts_are_the_cpus() {
    let text = lines(&puzzles(150));
    for limit in [0, 1, 2, 100, 3000] {
        let gpu = Solver::new().engine(Engine::Gpu);
        let [found, expected] = [&gpu, &Solver::new()].map(|solver| {
            let (mut out, task) = (Vec::new(), Task::Count(Some(limit)));
            solver
                .stream(Reader::new(text.as_bytes()), task, Format::Lines, &mut out, drop)
                .unwrap();
            String::from_utf8(out).unwrap()
        });
        assert_eq!(found, expected);
        assert!(limit == 0 || gpu.gpu_searches().unwrap() > 50);
    }
}

pub fn generated_puzzles_are_the_cpus() {
    let plain = Symmetry::ALL.iter().map(|&symmetry| (Generator::new(5).symmetry(symmetry), 100));
    let graded = [Grade::Easy, Grade::Expert].map(|grade| (Generator::new(6).grade(grade), 2));
    for (cpu, count) in plain.chain(graded) {
        let gpu = cpu.clone().engine(Engine::Gpu).threads(2);
        assert_eq!(gpu.generate(count).unwrap(), cpu.generate(count).unwrap());
        assert!((count as u64 * 19 / 10..20_000).contains(&gpu.gpu_searches().unwrap()));
    }
}

pub fn a_stopped_batch_is_unknown() {
    let gpu = Solver::new().engine(Engine::Gpu).timeout(Duration::ZERO);
    assert!(gpu.solve_all(&puzzles(50)).iter().all(|outcome| *outcome == Outcome::Unknown));
    assert_eq!(gpu.device_error(), None);

    // These would keep the device busy for ever.
    let (endless, mut out) =
        (format!("{:.<81}\n", "123456789456789123789123456").repeat(9000), Vec::new());
    let gpu = gpu.timeout(Duration::from_millis(100)).threads(2);
    let ended = gpu.stream(
        Reader::new(endless.as_bytes()),
        Task::Count(None),
        Format::Lines,
        &mut out,
        drop,
    );
    assert_eq!(ended.unwrap().unknown, 9000);
}
