//! Surveys, changes of rule during a walk, and self-tuning on a schedule that a test can afford.

use std::sync::Arc;

use rand::RngExt;

use super::tuner::{Schedule, Tuner};
use crate::{
    Branching, Cube, Problem, Solver, Statistics,
    engine::{Handover, Hybrid, Rule, Slice, Status, Walker, Weights},
    search::{job::Job, team},
    simd::InstructionSet,
    support::{
        oracle,
        problems::{self, Planted},
    },
};

fn engine(problem: &Problem) -> Hybrid {
    Hybrid::new(problem, InstructionSet::default(), Handover::Always)
}

#[test]
fn surveys_are_unbiased_and_the_same_on_every_cpu() {
    let problem = problems::y_tiling(10, 12);
    let survey = |simd, width, seed| {
        let mut engine = Hybrid::new(&problem, simd, Handover::Always);
        engine.survey(width, u64::MAX, &mut problems::random(seed)).estimate.unwrap()
    };
    let whole = survey(InstructionSet::default(), usize::MAX, 0);
    let mean = (0..50).map(|seed| survey(InstructionSet::default(), 128, seed)).sum::<f64>() / 50.0;
    assert!(mean != whole && (0.9..1.1).contains(&(mean / whole)), "{mean} for {whole}");
    let [baseline, avx2, avx512] = InstructionSet::ALL.map(|simd| survey(simd, 128, 1));
    assert!(baseline == avx2 && avx2 == avx512);
    assert!(engine(&problem).survey(128, 1000, &mut problems::random(0)).estimate.is_none());
}

#[test]
fn a_change_of_rule_at_any_moment_loses_nothing() {
    let shape = Planted { primary: 33, counted: 3, secondary: 4, solutions: 90, width: 9 };
    for problem in [problems::queens(9), problems::dominoes(5, 6), shape.problem(0)] {
        let expected = oracle::solutions(&problem);
        for seed in 0..8 {
            let random = &mut problems::random(seed);
            let (mut walker, mut slice) = (engine(&problem), Slice::new(true));
            let (mut cubes, mut found) = (vec![Cube::default()], Vec::new());
            let mut changes = 0;
            while let Some(cube) = cubes.pop() {
                walker.start(&cube);
                loop {
                    slice.renew(random.random_range(1..5000), u64::MAX);
                    let status = walker.run(&mut slice);
                    found.extend(slice.batch.iter().map(<[_]>::to_vec));
                    if status == Status::Finished {
                        break;
                    }
                    changes += 1;
                    if changes <= 4 {
                        let logs = problem.items().map(|_| random.random_range(-2.0..2.0));
                        walker.steer(&Rule::Weighted(Arc::new(Weights::new(logs.collect(), 1.0))));
                        cubes.extend(walker.split());
                    }
                    if changes == 1 + seed {
                        walker.rest(&mut |cube| cubes.push(cube.clone()));
                        break;
                    }
                }
            }
            assert!(changes > 1);
            assert!(oracle::sorted(found.iter().map(Vec::as_slice)) == expected, "seed {seed}");
        }
    }
}

#[test]
fn pauses_have_no_effect_on_the_order_under_weights() {
    let problem = problems::y_tiling(10, 14);
    let random = &mut problems::random(0);
    let logs = problem.items().map(|_| random.random_range(-0.1..0.1));
    let rule = Rule::Weighted(Arc::new(Weights::new(logs.collect(), 1.0)));
    let [seldom, often] = [u64::MAX, 1].map(|budget| {
        let mut walker = Hybrid::new(&problem, InstructionSet::default(), Handover::WhenItPays);
        walker.steer(&rule);
        walker.start(&Cube::default());
        let (mut slice, mut status) = (Slice::new(true), Status::Paused);
        let (mut nodes, mut found) = (0, Vec::new());
        while status == Status::Paused {
            slice.renew(budget, u64::MAX);
            status = walker.run(&mut slice);
            nodes += slice.nodes;
            found.extend(slice.batch.iter().map(<[_]>::to_vec));
        }
        (nodes, found)
    });
    assert!(!seldom.1.is_empty() && seldom == often);
}

/// Counts Y tilings with a tuner that has all its turns after the tenth slice, and gets far more
/// than its usual share.
fn tuned_count(long: u64, branching: Branching) -> Statistics {
    let search = Solver::new(&problems::y_tiling(10, 15)).search().threads(1).branching(branching);
    let mut job = Job::new(search.settings, u64::MAX).unwrap();
    let schedule = Schedule { first_look: (0, 0), long, share: 15.0, pace: 0 };
    job.tuner = Tuner::on_schedule(&job.settings, schedule).into();
    let (mut engine, mut slice) = (job.start(), Slice::new(false));
    for _ in 0..10 {
        assert_eq!(job.run_slice(&mut engine, &mut slice, u64::MAX), Some(Status::Paused));
    }
    (0..5000).for_each(|_| job.tuner.follow(0, &job.settings));
    team::run(&job, engine, None).unwrap();
    assert_eq!(job.statistics().solutions, 8954);
    job.statistics()
}

#[test]
fn only_a_long_walk_tunes_itself() {
    let long = 4_000_000;
    let (tuned, short) =
        (tuned_count(long, Branching::Auto), tuned_count(1 << 40, Branching::Auto));
    assert!(tuned.is_tuned && !short.is_tuned && !tuned_count(long, Branching::Fewest).is_tuned);
    assert!(5 * tuned.nodes < 4 * short.nodes, "{} nodes for {}", tuned.nodes, short.nodes);
}
