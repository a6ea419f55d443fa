//! Surveys, changes of rule during a walk, and self-tuning on a schedule that a test can afford.

use std::sync::Arc;

use rand::RngExt;

use super::tuner::{Schedule, Tuner};
use crate::{
    Branching, Cube, Method, Problem, Solver,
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

/// Counts with a tuner that starts at once, and gets far more than its usual share.
fn tuned_count(problem: &Problem, long: u64, branching: Branching) -> (Job, u64) {
    let search = Solver::new(problem).search().method(Method::Walk).threads(1).branching(branching);
    let mut job = Job::new(search.settings, u64::MAX).unwrap();
    let schedule = Schedule { first_look: (0, 0), long, share: 1.0, pace: 0 };
    job.tuner = Tuner::on_schedule(&job.settings, schedule);
    team::run(&job, job.start(), None).unwrap();
    let nodes = job.statistics().nodes;
    (job, nodes)
}

#[test]
fn a_long_walk_tunes_itself() {
    let problem = problems::y_tiling(10, 20);
    let (job, nodes) = tuned_count(&problem, 200_000_000, Branching::Auto);
    assert_eq!(job.statistics().solutions, 242_820);
    assert!(job.statistics().is_tuned);
    // The usual rule takes 21 million.
    assert!(nodes < 15_000_000, "{nodes} nodes");
}

#[test]
fn a_short_walk_and_the_plain_rule_do_not() {
    let problem = problems::y_tiling(10, 15);
    for (long, branching) in [(1_000_000_000, Branching::Auto), (0, Branching::Fewest)] {
        let (job, _) = tuned_count(&problem, long, branching);
        assert_eq!((job.statistics().solutions, job.statistics().is_tuned), (8954, false));
    }
}
