//! The search for good coefficients, on costs that are noisy and have no gradient.
//!
//! Each round tries a few steps along every feature. They race by successive halving: all run the
//! same trials, the slower ones drop out, and the rest run more. The winner of such a race is
//! flattered by luck, so it must then beat the present best on fresh trials.
//!
//! No crate fits. The solvers of `argmin` take a cost to be exact, and would keep the luckiest.
//! `cmaes` copes with noise, but gives every candidate the same effort, cannot pause within a
//! generation, and rests on the system's `exp` and `ln`. A walk that tunes itself must pause after
//! each measurement, and come to the same rule on every system.

use super::{
    example::Example,
    features::{Coefficients, Feature},
    gains::Gains,
    lab::{Lab, Spent},
};
use crate::sweep::log2;

/// The steps to try. A pair is kept until it brings no gain. The last does no more than break ties.
const STRIDES: [[f32; 2]; 3] = [[1.0, 0.25], [0.5, 0.125], [0.0625, 0.015625]];

const MAX_ROUNDS: usize = 10;

/// One candidate in this many stays in a race.
const CULL: usize = 3;

/// The fewest and the most trials of a duel, beyond those that are asked for.
const DUEL: (usize, usize) = (4, 16);

/// The gain that the winner of a race must show over the best, and by how many standard errors.
const PROGRESS: (f64, f64) = (1.02, 1.5);

/// The share of the budget and the time that a climb leaves for checking its result.
const RESERVE: f64 = 0.3;

/// Deals out trials: each example in turn as it is, and then again and again.
pub(super) struct Trials<'a> {
    examples: &'a [Example<'a>],
    /// Whether an example is shuffled after its first trial.
    shuffles: bool,
    dealt: usize,
}

impl<'a> Trials<'a> {
    /// There must be an example.
    pub fn new(examples: &'a [Example<'a>], shuffles: bool) -> Self {
        Self { examples, shuffles, dealt: 0 }
    }

    /// Compares two rules in `count` trials, and then in more until the verdict is clear, as far as
    /// the lab can afford them.
    pub async fn duel(
        &mut self,
        [old, new]: [&Coefficients; 2],
        count: usize,
        lab: &mut Lab,
    ) -> Gains {
        let mut gains = Gains::default();
        while gains.len() < count + if gains.is_clear() { DUEL.0 } else { DUEL.1 }
            && let Ok(costs) = self.next(&[old, new], lab).await
        {
            gains.add(costs[0], costs[1]);
        }
        gains
    }

    /// The best coefficients that can be found from these, within the lab's means.
    pub async fn climb(&mut self, mut best: Coefficients, lab: &mut Lab) -> Coefficients {
        lab.share = 1.0 - RESERVE;
        let mut features = Feature::ALL.to_vec();
        features.retain(|&it| self.examples.iter().any(|example| example.tells_of(it)));
        let mut strides = STRIDES.iter().peekable();
        for _ in 0..MAX_ROUNDS {
            let Some(&&steps) = strides.peek() else { break };
            let Ok(Some(winner)) = self.race(moves(&best, &features, steps), lab).await else {
                break;
            };
            let gains = self.duel([&best, &winner], self.examples.len(), lab).await;
            if gains.exceeds(PROGRESS.0, PROGRESS.1) {
                best = winner;
            } else {
                strides.next();
            }
        }
        lab.share = 1.0;
        best
    }

    async fn race(
        &mut self,
        candidates: Vec<Coefficients>,
        lab: &mut Lab,
    ) -> Result<Option<Coefficients>, Spent> {
        let mut field: Vec<_> = candidates.into_iter().map(|it| (0.0, it)).collect();
        let mut heats = 1;
        while field.len() > 1 {
            for _ in 0..heats {
                let runners: Vec<_> = field.iter().map(|(_, candidate)| candidate).collect();
                let costs = self.next(&runners, lab).await?;
                field.iter_mut().zip(costs).for_each(|((total, _), cost)| *total += log2(cost));
            }
            field.sort_by(|one, other| one.0.total_cmp(&other.0));
            field.truncate(field.len().div_ceil(CULL));
            heats *= 2;
        }
        Ok(field.pop().map(|(_, winner)| winner))
    }

    async fn next(&mut self, runners: &[&Coefficients], lab: &mut Lab) -> Result<Vec<f64>, Spent> {
        let example = &self.examples[self.dealt % self.examples.len()];
        self.dealt += 1;
        example.costs(runners, self.shuffles && self.dealt > self.examples.len(), lab).await
    }
}

/// The neighbours of some coefficients: one of them stepped or dropped, or all of them scaled.
fn moves(from: &Coefficients, features: &[Feature], steps: [f32; 2]) -> Vec<Coefficients> {
    let mut moves = vec![from.scaled(1.5), from.scaled(0.625)];
    for &feature in features {
        let value = from.get(feature);
        let values = steps.into_iter().flat_map(|step| [value + step, value - step]);
        moves.extend(values.chain([0.0]).map(|value| from.with(feature, value)));
    }
    let mut distinct = Vec::new();
    for candidate in moves {
        if candidate != *from && !distinct.contains(&candidate) {
            distinct.push(candidate);
        }
    }
    distinct
}
