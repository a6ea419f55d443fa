//! Solving, counting and checking, on every engine.

use std::time::Duration;

use pavane_core::{BigUint, CancelToken, Engine};
use pavane_sudoku::{Candidates, Grid, Outcome, Puzzle, Shape, Solver};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{PUZZLE, SOLUTION, pattern, puzzle};

/// Asserts that a grid is full, keeps the puzzle's givens and obeys its rules.
#[track_caller]
pub fn assert_solves(puzzle: &Puzzle, grid: &Grid) {
    let mut values = grid.values().iter().enumerate();
    assert!(values.all(|(cell, &value)| puzzle.candidates(cell).contains(value)), "{grid}");
    assert_eq!(
        Puzzle::new(grid.clone()).with_rules(puzzle.rules().clone()).unwrap().check(),
        Ok(())
    );
}

#[test]
fn the_faults_of_other_solvers() {
    let dots = |count| ".".repeat(count);
    let cases = [
        (PUZZLE.to_owned(), "unique", Some(SOLUTION)),
        (SOLUTION.to_owned(), "unique", Some(SOLUTION)),
        (format!("{}.", &SOLUTION[..80]), "unique", Some(SOLUTION)),
        (format!("11{}", dots(79)), "none", None),
        (format!("12345678{}9{}", dots(9), dots(63)), "none", None),
        (SOLUTION.replacen('5', "3", 1), "none", None),
        (dots(80) + "5", "multiple", None),
        (dots(81), "multiple", None),
        (".2.4.4.221434321".to_owned(), "multiple", None),
        (".23.........4..1".to_owned(), "unique", Some("1234341221434321")),
    ];
    for &engine in Engine::ON_CPU {
        let solver = Solver::new().engine(engine);
        for (text, status, solution) in &cases {
            let (puzzle, outcome) = (puzzle(text), solver.solve(&puzzle(text)));
            assert_eq!(outcome.status(), *status, "{text} on {engine}");
            outcome.grid().inspect(|grid| assert_solves(&puzzle, grid));
            solution.inspect(|solution| assert_eq!(outcome.grid().unwrap().to_string(), *solution));
            assert_eq!(solver.clone().first(true).solve(&puzzle).grid(), outcome.grid());
        }
        let count = |text: &str, limit| solver.count(&puzzle(text), limit).unwrap().to_string();
        assert_eq!(count(".2.4.4.221434321", None), "2");
        assert_eq!(count(&dots(16), None), "288");
        assert_eq!(count(&dots(81), Some(1000)), "1000");
        assert_eq!(count(PUZZLE, Some(0)), "0");
    }
}

/// Puzzles with no solution, one and several.
pub fn assorted(count: usize) -> Vec<Puzzle> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let solution = puzzle(SOLUTION);
    let make = |index: usize| {
        let keep = |&value: &u8| if random.random_bool(0.45) { value } else { 0 };
        let mut values: Vec<_> = solution.givens().values().iter().map(keep).collect();
        if index.is_multiple_of(4) {
            values[random.random_range(0..81)] = random.random_range(1..=9);
        }
        Puzzle::new(Grid::new(Shape::CLASSIC, values).unwrap())
    };
    (0..count).map(make).collect()
}

#[test]
fn the_lanes_agree_with_the_general_solver() {
    let puzzles = assorted(300);
    let [lanes, links] = [Engine::Auto, Engine::Links].map(|engine| Solver::new().engine(engine));
    let outcomes = lanes.solve_all(&puzzles);
    for ((puzzle, fast), general) in puzzles.iter().zip(&outcomes).zip(links.solve_all(&puzzles)) {
        assert_eq!((fast.status(), fast), (general.status(), &puzzle.solve()), "{puzzle}");
        fast.grid().into_iter().chain(general.grid()).for_each(|grid| assert_solves(puzzle, grid));
        assert_eq!(lanes.count(puzzle, Some(500)), links.count(puzzle, Some(500)));
    }
    for status in ["none", "unique", "multiple"] {
        assert!(outcomes.iter().any(|outcome| outcome.status() == status));
    }
}

#[test]
fn the_solution_given_depends_on_no_neighbour_or_thread() {
    let mut puzzles = assorted(40);
    puzzles.extend([4, 6, 12].map(|size| Puzzle::new(Grid::empty(Shape::of_size(size).unwrap()))));
    puzzles.rotate_left(20);
    for &engine in Engine::ON_CPU {
        let solver = || Solver::new().engine(engine);
        let alone: Vec<_> = puzzles.iter().map(|puzzle| solver().solve(puzzle)).collect();
        assert_eq!(solver().threads(3).solve_all(&puzzles), alone);
    }
    assert_eq!(Solver::new().solve_all(&[]), []);
}

#[test]
fn every_size_and_box() {
    let boxes = [
        (2, 2),
        (1, 5),
        (2, 3),
        (3, 2),
        (2, 4),
        (1, 9),
        (2, 5),
        (3, 4),
        (2, 6),
        (4, 4),
        (5, 5),
        (6, 6),
    ];
    for (rows, columns) in boxes {
        let puzzle = Puzzle::new(pattern(Shape::with_boxes(rows, columns).unwrap()).1);
        assert_solves(&puzzle, puzzle.solve().grid().unwrap());
    }
}

#[test]
fn pencil_marks_bar_values() {
    let shape = Shape::of_size(4).unwrap();
    for (marks, count) in [(0b1111, 288u32), (0b0110, 144), (0b1000, 72), (0, 0)] {
        let mut all = vec![Candidates::all(4); 16];
        all[5] = Candidates::from_bits(marks);
        let puzzle = Puzzle::from_marks(shape, all).unwrap();
        assert_eq!(Solver::new().count(&puzzle, None), Ok(count.into()));
        let emitted = pavane_core::Solver::new(&puzzle.problem()).search().count();
        assert_eq!(emitted, Ok(BigUint::from(count)));
        assert_eq!(puzzle.check().is_ok(), count > 0);
    }
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let token = CancelToken::new();
    token.cancel();
    let brief = Duration::from_millis(5);
    let empty = puzzle(&".".repeat(81));
    for &engine in Engine::ON_CPU {
        let solver = || Solver::new().engine(engine);
        for solver in [solver().timeout(brief), solver().timeout_each(brief)] {
            assert!(solver.count(&empty, None).is_err());
        }
        let cancelled = solver().cancel_token(token.clone());
        assert_eq!(cancelled.solve(&puzzle(&".".repeat(16))), Outcome::Unknown);
        assert_eq!(solver().timeout(Duration::MAX).solve(&empty).status(), "multiple");
    }
}

#[test]
fn check_names_the_first_clash() {
    let clash = |text: &str| puzzle(text).check().map_err(|clash| clash.to_string());
    assert_eq!(clash(PUZZLE), Ok(()));
    assert_eq!(clash(SOLUTION), Ok(()));
    assert_eq!(clash("....\n3..3\n3...\n...."), Err("3 is twice in row 2: r2c1 and r2c4".into()));
    assert_eq!(clash("....\n....\n..B.\n...B"), Err("B is twice in box 4: r3c3 and r4c4".into()));
}
