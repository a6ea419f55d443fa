//! Running a cube for a budget and handing back the rest, which threads and iterators rest on.

use pavane_core::{Cube, Engine, Problem, Solver};
use rand::RngExt;

use crate::{
    searches,
    support::{
        oracle,
        problems::{self, Planted},
    },
};

/// Finishes a problem in portions of random size, each on a random engine.
fn check_in_portions(problem: &Problem, seed: u64, most_work: u64) {
    let (solver, random) = (Solver::new(problem), &mut problems::random(seed));
    let (mut cubes, mut found) = (vec![Cube::default()], Vec::new());
    while let Some(cube) = cubes.pop() {
        let engine = Engine::ON_CPU[random.random_range(0..Engine::ON_CPU.len())];
        let mut search = solver.search().engine(engine).within(&cube);
        let portion = search.advance(random.random_range(0..most_work)).unwrap();
        found.extend(oracle::sorted(portion.solutions.iter()));
        cubes.extend(portion.rest);
    }
    found.sort();
    assert!(found == oracle::solutions(problem), "seed {seed}: {problem:?}");
}

#[test]
fn the_smallest_budgets_make_progress() {
    (0..600).for_each(|seed| check_in_portions(&problems::tiny(seed), seed, 50));
}

#[test]
fn any_engine_can_finish_what_another_left() {
    for seed in 0..4 {
        let (counted, secondary) = (seed as usize % 2 * 3, seed as usize / 2 * 3);
        let shape = Planted { primary: 24, counted, secondary, solutions: 60, width: 7 };
        check_in_portions(&shape.problem(seed), seed, 60_000);
    }
    check_in_portions(&problems::queens(10), 0, 200_000);
    check_in_portions(&problems::partitions(9), 0, 100_000);
}

#[test]
fn the_iterator_gives_the_same_order_as_the_list() {
    for problem in [problems::queens(10), problems::partitions(8), problems::tiny(3)] {
        for mut search in searches(&Solver::new(&problem)) {
            let iterated: Result<Vec<_>, _> = search.solutions().collect();
            assert!(iterated == search.all(), "{search:?}");
        }
    }
}

#[test]
fn the_iterator_is_lazy_and_complete_with_threads() {
    let endless = Solver::new(&problems::dominoes(20, 20));
    let finite = Solver::new(&problems::partitions(10));
    for (endless, finite) in searches(&endless).zip(searches(&finite)) {
        assert_eq!(endless.threads(3).solutions().take(20_000).flatten().count(), 20_000);
        assert_eq!(finite.threads(3).solutions().flatten().count(), 115_975);
    }
}

#[test]
fn limits_are_exact() {
    for search in searches(&Solver::new(&problems::partitions(10))) {
        for (limit, threads) in [(0, 1), (1, 1), (63, 2), (100_000, 3), (200_000, 2)] {
            let mut search = search.clone().limit(limit).threads(threads);
            assert_eq!(search.count().unwrap(), limit.min(115_975).into());
            assert_eq!(search.all().unwrap().len() as u64, limit.min(115_975));
        }
    }
}
