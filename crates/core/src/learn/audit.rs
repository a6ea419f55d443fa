//! A quick check of a model against the usual rule, on the very problem that is about to be walked.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::gains::Gains;
use crate::{
    Problem,
    engine::{Handover, Hybrid, Rule, Walker},
    simd::InstructionSet,
};

/// The share of the walk's estimated work that the check may take, and the most work in any case.
const SHARE: f64 = 0.03;
const MAX_WORK: u64 = 100_000_000;

const WIDTH: usize = 256;

/// False if surveys find the rule slower. Where they can tell nothing, it is trusted.
pub(super) fn passes(problem: &Problem, rule: &Rule, simd: InstructionSet) -> bool {
    let mut engine = Hybrid::new(problem, simd, Handover::Always);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut survey = |rule: &Rule| {
        engine.steer(rule);
        let survey = engine.survey(WIDTH, MAX_WORK / 6, &mut random);
        survey.estimate.map(|estimate| (estimate, survey.work))
    };
    let (mut gains, mut spent) = (Gains::default(), 0);
    while !gains.exceeds(1.0, 3.0) {
        let Some((new, work)) = survey(rule) else { break };
        // Fewer than three pairs would decide nothing.
        let pairs = 3u64.saturating_sub(gains.len() as u64).max(1);
        if spent + 2 * pairs * work > MAX_WORK.min((SHARE * new) as u64) {
            break;
        }
        let Some((old, more_work)) = survey(&Rule::Usual) else { break };
        gains.add(old, new);
        spent += work + more_work;
    }
    gains.len() < 2 || gains.factor() >= 1.0
}
