//! A quick check of a model against the usual rule, on the very problem that is about to be walked.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::gains::Gains;
use crate::{
    Problem,
    engine::{Handover, Hybrid, Rule, Walker},
    simd::InstructionSet,
    sweep::exp2,
};

/// The share of the faster rule's estimated work that the check may take after its first survey,
/// and the most work in any case.
const SHARE: f64 = 0.03;
const MAX_WORK: u64 = 100_000_000;

const WIDTH: usize = 256;

/// A model has passed its training, and narrow surveys are noisy. So its losses must add up to this
/// many doublings before they count against it.
const DOUBT: f64 = 0.5;

/// False if surveys find the rule slower. Where they can tell nothing, it is trusted.
pub(super) fn passes(problem: &Problem, rule: &Rule, simd: InstructionSet) -> bool {
    let mut engine = Hybrid::new(problem, simd, Handover::Always);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut survey = |rule: &Rule| {
        engine.steer(rule);
        let survey = engine.survey(WIDTH, MAX_WORK / 6, &mut random);
        survey.estimate.map(|estimate| (estimate, survey.work))
    };
    let (mut gains, mut spent, mut usual) = (Gains::default(), 0, f64::MAX);
    while !gains.exceeds(1.0, 3.0) {
        let Some((new, work)) = survey(rule) else { break };
        // Fewer than three pairs would decide little.
        let pairs = 3u64.saturating_sub(gains.len() as u64).max(1);
        if spent + 2 * pairs * work > MAX_WORK.min((SHARE * new.min(usual)) as u64) {
            break;
        }
        let Some((old, more_work)) = survey(&Rule::Usual) else { break };
        gains.add(old, new);
        (spent, usual) = (spent + work + more_work, old);
    }
    gains.factor() >= exp2(-DOUBT / gains.len().max(1) as f64)
}
