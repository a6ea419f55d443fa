//! Parts and ledgers against a count in one run.

use std::time::Duration;

use pavane_core::{
    BigUint, Checkpoint, Engine, Method, Problem, Search, SearchError,
    spread::{Goal, Ledger, Part, PartResult, Report, Task, Worker, merge},
};

use crate::{
    search,
    support::{oracle, problems, symmetric},
};

/// The total of all parts, each on its own number of threads and by way of its JSON.
fn merged(search: &Search, goal: Goal, parts: usize) -> BigUint {
    let result = |number| {
        let part = Part::new(number, parts).unwrap();
        let json = search.clone().threads(1 + number % 2).count_part(goal, part).unwrap().to_json();
        (part.to_string(), PartResult::read_all(&json).unwrap().remove(0))
    };
    merge(&Vec::from_iter((1..=parts).map(result))).unwrap()
}

/// Runs so many rounds of very short tasks, by way of their bytes. Some are lost, and all are
/// reported twice. Gives the solutions.
fn drive(ledger: &mut Ledger, rounds: usize) -> oracle::Solutions {
    let (worker, mut found) = (Worker::new(&ledger.brief()).unwrap(), Vec::new());
    for round in 0..rounds {
        if ledger.is_complete() {
            break;
        }
        for (nth, task) in ledger.take(3).into_iter().enumerate() {
            let task = Task::from_bytes(&task.to_bytes()).unwrap();
            let engine = [Engine::Auto, Engine::Bits, Engine::Cells][nth];
            let budget = Duration::from_micros(100 * round as u64);
            let report = worker.run(&task, budget, |it| it.engine(engine).threads(1)).unwrap();
            let report = Report::from_bytes(&report.to_bytes()).unwrap();
            if (round + nth) % 5 == 4 {
                ledger.release(task.id());
            } else {
                assert!(ledger.record(&report));
                found.extend(report.solutions().iter().map(Vec::from));
            }
            assert!(!ledger.record(&report));
        }
    }
    oracle::sorted(found.iter().map(Vec::as_slice))
}

#[track_caller]
fn assert_spreads(search: &Search, goal: Goal, expected: BigUint, parts: usize) {
    assert_eq!(merged(search, goal, parts), expected, "{search:?}");
    let mut ledger = search.clone().ledger(goal, parts).unwrap();
    drive(&mut ledger, usize::MAX);
    assert_eq!(ledger.found(), expected, "{search:?}");
}

#[test]
fn tiny_problems_with_every_oddity() {
    for seed in 0..300 {
        let problem = problems::tiny(seed);
        let cube = problems::cube(&problem, seed);
        let all = oracle::within(&oracle::solutions(&problem), &cube);
        let mut search = search(&problem).within(&cube);
        for &method in Method::ALL {
            let parts = 1 + seed as usize % 4;
            assert_spreads(&search.clone().method(method), Goal::Count, all.len().into(), parts);
        }
        assert_eq!(
            drive(&mut search.ledger(Goal::List, 2).unwrap(), usize::MAX),
            all,
            "seed {seed}"
        );
    }
}

#[test]
fn classes_of_tiny_problems() {
    for seed in 0..200 {
        let mut search = search(&symmetric::tiny(seed));
        let classes = search.count_distinct().unwrap();
        for &method in Method::ALL {
            assert_spreads(&search.clone().method(method), Goal::CountDistinct, classes.clone(), 3);
        }
    }
}

#[test]
fn shortcuts_are_kept() {
    let pair = symmetric::side_by_side(&[problems::queens(11), problems::queens(11)]);
    // No walk could visit all the solutions of the last three.
    let problems: [Problem; 5] = [
        problems::queens(12),
        pair,
        problems::dominoes(12, 12),
        problems::partitions(12),
        symmetric::latin_squares(6),
    ];
    for problem in &problems {
        assert_spreads(&search(problem), Goal::Count, search(problem).count().unwrap(), 3);
    }
    for problem in [&problems[1], &problems[4]] {
        let classes = search(problem).count_distinct().unwrap();
        assert_spreads(&search(problem), Goal::CountDistinct, classes, 2);
    }
}

#[test]
fn parts_get_like_shares_of_the_work() {
    let mut search = search(&problems::queens(12)).method(Method::Walk);
    let nodes = Vec::from_iter((1..=8).map(|number| {
        search.count_part(Goal::Count, Part::new(number, 8).unwrap()).unwrap();
        search.statistics().nodes
    }));
    let (most, total) = (*nodes.iter().max().unwrap(), nodes.iter().sum::<u64>());
    assert!(8 * most < total * 5 / 4, "{nodes:?}");
}

#[test]
fn a_count_moves_between_a_ledger_and_one_run() {
    for method in [Method::Auto, Method::Walk] {
        let folder = tempfile::tempdir().unwrap();
        let checkpoint = Checkpoint::open(folder.path().join("saved")).unwrap();
        let mut search = search(&problems::queens(13)).method(method).checkpoint(checkpoint);
        let mut found = BigUint::ZERO;
        for _ in 0..3 {
            let mut ledger = search.ledger(Goal::Count, 2).unwrap();
            assert!(ledger.found() >= found);
            drive(&mut ledger, 4);
            ledger.take(2);
            ledger.save().unwrap();
            found = ledger.found();
            drop(ledger);
            let _ = search.clone().timeout(Duration::from_millis(3)).count();
        }
        assert!(found > BigUint::ZERO);
        assert_eq!(search.count(), Ok(73_712u32.into()));
        assert!(search.ledger(Goal::Count, 2).unwrap().is_complete());
    }
}

#[test]
fn a_limited_count_of_classes_moves_from_a_ledger_to_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::open(folder.path().join("saved")).unwrap();
    let search = search(&problems::queens(10)).method(Method::Walk).limit(500);
    let mut search = search.checkpoint(checkpoint);
    let mut ledger = search.ledger(Goal::CountDistinct, 2).unwrap();
    drive(&mut ledger, usize::MAX);
    ledger.save().unwrap();
    drop(ledger);
    assert_eq!(search.count_distinct(), Ok(92u32.into()));
}

/// The first cut would kill so many options that it is made blindly, and so are those below it.
#[test]
fn parts_of_a_problem_with_dear_steps() {
    let row = |at: usize| {
        let secondary = (0..20).map(move |k| 2 + 41 * k + (at * (k + 1) + at / 41) % 41);
        secondary.chain([at % 2])
    };
    let problem = Problem::from_rows(2, 820, (0..1800).map(row)).unwrap();
    let mut search = search(&problem).method(Method::Walk);
    let all = search.count().unwrap();
    assert!(all > BigUint::ZERO);
    // For two parts, the item has too many options, and is only ever halved.
    for parts in [2, 12] {
        assert_spreads(&search, Goal::Count, all.clone(), parts);
    }
}

#[test]
fn what_cannot_be_spread_is_refused() {
    let (queens, part) = (search(&problems::queens(8)), Part::new(1, 2).unwrap());
    for (mut search, goal) in [
        (queens.clone().limit(5), Goal::Count),
        (queens.clone().given([0]), Goal::CountDistinct),
        (queens, Goal::List),
    ] {
        assert!(matches!(search.count_part(goal, part), Err(SearchError::Unsupported(_))));
    }
}
