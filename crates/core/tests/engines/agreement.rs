//! The same solutions as the oracle, on random problems of every kind and size.

use pavane_core::{Engine, Glance, Problem, Solver, Uniqueness};

use crate::{
    assert_all_find, assert_finds, searches,
    support::{
        oracle,
        problems::{self, Planted},
    },
};

#[test]
fn tiny_problems() {
    let mut solvable = 0;
    for seed in 0..1500 {
        let problem = problems::tiny(seed);
        let expected = oracle::solutions(&problem);
        solvable += usize::from(expected.len() > 1);
        assert_all_find(&Solver::new(&problem), &expected, &format!("seed {seed}"));
    }
    assert!(solvable > 300, "only {solvable} problems test anything");
}

#[test]
fn a_glance_gives_all_solutions_or_no_answer() {
    let glance = |problem: &Problem| {
        let options = (0..problem.option_count()).map(|at| problem.option_items(at.into()));
        Glance::at(problem.items().map(|item| problem.kind(item)), options)
    };
    let mut solvable = 0;
    for (seed, problem) in (0..6000).map(problems::tiny).enumerate() {
        let Some(glance) = glance(&problem).filter(|_| problem.colour_count() == 0) else {
            continue;
        };
        let all: Vec<Vec<_>> = glance.solutions().map(Iterator::collect).collect();
        let all = oracle::sorted(all.iter().map(Vec::as_slice));
        assert_eq!(all, oracle::solutions(&problem), "seed {seed}");
        solvable += usize::from(all.len() > 1);
    }
    assert!(solvable > 100, "only {solvable} problems test anything");
    assert!(glance(&problems::queens(8)).is_none());
}

#[test]
fn one_solver_with_many_givens_and_early_stops() {
    for seed in 0..400 {
        let problem = problems::tiny(seed);
        let (solver, all) = (Solver::new(&problem), oracle::solutions(&problem));
        for round in 0..6 {
            let cube = problems::cube(&problem, 10 * seed + round);
            let (expected, case) = (oracle::within(&all, &cube), format!("seed {seed}/{round}"));
            for mut search in searches(&solver).map(|search| search.within(&cube)) {
                let first = search.first().unwrap().map(|solution| solution.indices());
                assert!(first.map_or(expected.is_empty(), |it| expected.contains(&it)), "{case}");
                let seen = match search.uniqueness().unwrap() {
                    Uniqueness::None => 0,
                    Uniqueness::Unique(_) => 1,
                    Uniqueness::Multiple(one, other) => 1 + usize::from(one != other),
                };
                assert_eq!(seen, expected.len().min(2), "{case}");
                assert_finds(search, &expected, &case);
            }
        }
    }
}

/// Checks a few problems of one shape, whole and with givens.
fn check_planted(shape: Planted, seeds: u64) {
    for seed in 0..seeds {
        let problem = shape.problem(seed);
        let (solver, all) = (Solver::new(&problem), oracle::solutions(&problem));
        let case = format!("{shape:?}, seed {seed}");
        assert!(all.len() >= shape.solutions, "{case}");
        assert_all_find(&solver, &all, &case);
        let cube = problems::cube(&problem, seed);
        let expected = oracle::within(&all, &cube);
        searches(&solver).for_each(|it| assert_finds(it.within(&cube), &expected, &case));
    }
}

#[test]
fn sizes_on_both_sides_of_bytes_words_and_vectors() {
    for solutions in [2, 4, 15, 16, 17, 32, 33, 63, 66] {
        check_planted(Planted { primary: 20, counted: 0, secondary: 0, solutions, width: 7 }, 2);
    }
}

#[test]
fn colours() {
    check_planted(Planted { primary: 20, counted: 0, secondary: 3, solutions: 30, width: 6 }, 6);
    check_planted(Planted { primary: 24, counted: 0, secondary: 70, solutions: 80, width: 9 }, 3);
}

#[test]
fn multiplicities() {
    check_planted(Planted { primary: 20, counted: 4, secondary: 0, solutions: 25, width: 5 }, 8);
    check_planted(Planted { primary: 33, counted: 9, secondary: 2, solutions: 90, width: 8 }, 4);
}

#[test]
fn more_items_than_a_byte_can_number() {
    check_planted(Planted { primary: 300, counted: 0, secondary: 0, solutions: 5, width: 9 }, 2);
    check_planted(Planted { primary: 280, counted: 20, secondary: 9, solutions: 5, width: 9 }, 2);
}

/// Large enough for tables within tables, and for threads to start.
#[test]
fn deep_trees() {
    check_planted(Planted { primary: 36, counted: 0, secondary: 0, solutions: 125, width: 10 }, 1);
    check_planted(Planted { primary: 33, counted: 3, secondary: 4, solutions: 130, width: 9 }, 1);
    for problem in [problems::queens(10), problems::dominoes(6, 7), problems::partitions(9)] {
        assert_all_find(&Solver::new(&problem), &oracle::solutions(&problem), "a classic");
    }
}

#[test]
fn threads_take_part_and_lose_nothing() {
    let solver = Solver::new(&problems::queens(12));
    for (&engine, threads) in Engine::ON_CPU.iter().zip([2, 3, 5, 8]) {
        let mut search = solver.search().engine(engine).threads(threads);
        let mut found = search.all().unwrap();
        assert_eq!((found.len(), search.statistics().threads), (14200, threads));
        found.sort();
        found.dedup();
        assert_eq!(found.len(), 14200);
    }
}

#[test]
fn earlier_questions_do_not_change_the_order() {
    let problem = problems::queens(9);
    for (mut used, mut fresh) in
        searches(&Solver::new(&problem)).zip(searches(&Solver::new(&problem)))
    {
        used.clone().given([40]).bar([0]).limit(7).all().unwrap();
        assert_eq!(used.all().unwrap(), fresh.all().unwrap());
    }
}
