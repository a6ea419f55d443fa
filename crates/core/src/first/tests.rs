//! Each part of the hybrid search by itself, on problems so small that the walk would leave it no turn.

use std::{collections::BTreeSet, ops::ControlFlow, sync::Mutex};

use super::{
    beliefs::Beliefs,
    fractions::Fractions,
    merging::Merging,
    parity::Parity,
    repair::Repair,
    restarts::Restarts,
    simplify::simplify,
    strategy::{Strategy, Turn},
    weights::Weights,
    *,
};
use crate::{
    Cube, Problem, Solver,
    reduce::Reduced,
    support::{
        oracle::{self, Solutions},
        problems::{self, Planted},
    },
};

fn job(problem: &Problem, cube: &Cube, threads: usize, limit: u64) -> Job {
    let settings = Settings { cube: cube.clone(), threads, ..Settings::new(Solver::new(problem)) };
    Job::new(settings, limit).unwrap()
}

/// Seeded problems with every feature, each with a cube and its solutions.
fn cases(count: u64) -> impl Iterator<Item = (u64, Problem, Cube, Solutions)> {
    (0..count).map(|seed| {
        let planted = Planted { primary: 14, counted: 2, secondary: 2, solutions: 5, width: 4 };
        let problem = if seed % 4 == 0 { planted.problem(seed) } else { problems::tiny(seed) };
        let cube = if seed % 3 == 0 { problems::cube(&problem, seed) } else { Cube::default() };
        let solutions = oracle::within(&oracle::solutions(&problem), &cube);
        (seed, problem, cube, solutions)
    })
}

fn simplified(job: &Job) -> Option<Reduced> {
    simplify(job.settings.solver.problem(), &propagate::probe(job, 1 << 30)?)
}

/// The different solutions that a strategy reports in so many turns, and how it ends.
fn play(mut strategy: impl Strategy, reduced: &Reduced, turns: u32) -> (Solutions, Turn) {
    let (mut found, mut turn) = (BTreeSet::new(), Turn::Paused);
    for _ in 0..turns {
        let mut slice = Slice::new(true);
        turn = strategy.run(20_000, &mut slice);
        assert!(slice.batch.len() <= 1);
        found.extend(slice.batch.iter().map(|solution| reduced.lift(solution)));
        if turn != Turn::Paused {
            break;
        }
    }
    (oracle::sorted(found.iter().map(Vec::as_slice)), turn)
}

#[test]
fn simplifying_keeps_every_solution() {
    for (seed, problem, cube, expected) in cases(2_000) {
        let lifted = simplified(&job(&problem, &cube, 1, 1)).map_or(Vec::new(), |reduced| {
            let solutions = Solver::new(&reduced.problem).search().all().unwrap();
            solutions.iter().map(|solution| reduced.lift(solution)).collect()
        });
        assert_eq!(oracle::sorted(lifted.iter().map(Vec::as_slice)), expected, "seed {seed}");
    }
}

#[test]
fn complete_strategies_report_every_solution() {
    for (seed, problem, cube, expected) in cases(400).filter(|case| case.3.len() < 200) {
        let Some(reduced) = Reduced::new(&problem, &cube) else { continue };
        let (part, expected) = (&reduced.problem, (expected, Turn::Exhausted));
        let weights = Restarts::new(part, Weights::new(part, seed));
        assert_eq!(play(weights, &reduced, u32::MAX), expected, "weights, seed {seed}");
        let beliefs = Restarts::new(part, Beliefs::new(part, seed));
        assert_eq!(play(beliefs, &reduced, u32::MAX), expected, "beliefs, seed {seed}");
        #[cfg(feature = "cadical")]
        {
            let job = job(&problem, &cube, 1, 1);
            let learning = learning::Learning::new(part, &job);
            assert_eq!(play(learning, &reduced, u32::MAX), expected, "learning, seed {seed}");
        }
    }
}

#[test]
fn repair_reports_only_solutions_and_seldom_none() {
    let (mut solvable, mut solved) = (0, 0);
    for (seed, problem, cube, expected) in cases(1_000) {
        let Some(reduced) = Reduced::new(&problem, &cube) else { continue };
        let (found, _) = play(Repair::new(&reduced.problem, seed), &reduced, 10);
        assert!(found.iter().all(|solution| expected.contains(solution)), "seed {seed}");
        solvable += u32::from(!expected.is_empty());
        solved += u32::from(!found.is_empty());
    }
    assert!(10 * solved > 9 * solvable, "{solved} of {solvable}");
}

#[test]
fn arguments_refute_only_what_has_no_solution() {
    let mut proofs = [0; 3];
    for (seed, problem, cube, expected) in cases(3_000) {
        let Some(reduced) = Reduced::new(&problem, &cube) else { continue };
        let job = job(&problem, &cube, 1, 1);
        let parity = play(Parity::new(&reduced.problem), &reduced, u32::MAX);
        let fractions = play(Fractions::new(&reduced.problem, &job), &reduced, u32::MAX);
        let merging = play(Merging::new(&reduced.problem, &job), &reduced, u32::MAX);
        for ((_, turn), proofs) in [parity, fractions, merging].into_iter().zip(&mut proofs) {
            assert!(turn == Turn::Retired || expected.is_empty(), "seed {seed}");
            *proofs += u32::from(turn == Turn::Exhausted);
        }
    }
    assert!(proofs.iter().all(|&count| count > 0), "{proofs:?}");
}

#[test]
fn doubt_is_proved_exactly_if_there_is_no_solution() {
    for (seed, problem, cube, expected) in cases(600) {
        let Some(reduced) = Reduced::new(&problem, &cube) else { continue };
        let job = job(&problem, &cube, 1, 1);
        let mut doubt = Doubt::new(&job, &reduced.problem);
        while !doubt.is_proved() && doubt.advance(u64::MAX) {}
        assert_eq!(doubt.is_proved(), expected.is_empty(), "seed {seed}");
    }
}

#[test]
fn an_impatient_search_passes_on_each_solution_once() {
    let long = [problems::queens(9), problems::dominoes(6, 6), problems::dominoes(4, 7)];
    let long =
        long.map(|problem| (0, problem.clone(), Cube::default(), oracle::solutions(&problem)));
    for (seed, problem, cube, expected) in cases(200).chain(long) {
        for (threads, limit, patience) in
            [(1, 1_000, 0), (3, 1_000, 1), (1, 2, 0), (3, u64::MAX, 1)]
        {
            let (job, found) = (job(&problem, &cube, threads, limit), Mutex::new(Vec::new()));
            let keep = |batch: &Batch| {
                found.lock().unwrap().extend(oracle::sorted(batch.iter()));
                ControlFlow::Continue(())
            };
            search(&job, Some(&keep), patience, u64::MAX, None).unwrap();
            let mut found = found.into_inner().unwrap();
            found.sort();
            assert!(found.is_sorted_by(|a, b| a < b), "seed {seed}: a repeat");
            assert!(found.iter().all(|it| expected.binary_search(it).is_ok()), "seed {seed}");
            assert_eq!(found.len() as u64, limit.min(expected.len() as u64), "seed {seed}");
            assert!(job.has_ended() && job.statistics().solutions == found.len() as u64);
        }
    }
}

#[cfg(feature = "cadical")]
#[test]
fn a_stop_reaches_into_cadical() {
    let problem = problems::pigeons(30, 29);
    let timeout = Some(std::time::Duration::from_millis(50));
    let job = Job::new(Settings { timeout, ..Settings::new(Solver::new(&problem)) }, 1).unwrap();
    let turn = learning::Learning::new(&problem, &job).run(u64::MAX, &mut Slice::new(true));
    assert_eq!(turn, Turn::Retired);
    assert!(job.check().is_err());
}
