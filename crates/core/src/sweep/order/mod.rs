//! The order in which a sweep decides the options, on which the number of states depends
//! exponentially. It is found from the structure of the problem, never from how it was written.

mod axes;
mod greedy;
mod places;
mod planner;

pub(crate) use places::places;
pub(super) use planner::Planner;

use super::rules::{Rule, Rules};
use crate::{ItemId, OptionId, reduce::Lists};

/// The share of its doubt that a frontier is taken to realise, until a sweep has measured it.
pub(super) const USUAL_GROWTH: f64 = 0.6;

pub(super) struct Order {
    /// The options of each step. A solution holds at most one of them.
    pub steps: Lists<OptionId>,
    /// For each step, the item that is covered exactly once and has its last options there, if the
    /// step was made for one.
    pub pivots: Vec<Option<ItemId>>,
    /// For each step, roughly how many bits it takes to describe the frontier before it. An item
    /// counts most when half of its options are decided.
    pub doubts: Vec<f32>,
}

impl Order {
    fn new(rules: &Rules, steps: Lists<OptionId>, pivots: Vec<Option<ItemId>>) -> Self {
        let mut decided = vec![0u32; rules.rules.len()];
        let mut counted = vec![0u32; rules.rules.len()];
        let (mut doubts, mut doubt, mut touched) =
            (Vec::with_capacity(steps.len()), 0.0, Vec::new());
        for options in steps.iter() {
            doubts.push(f64::max(doubt, 0.0) as f32);
            for &item in options.iter().flat_map(|option| &rules.items[option.index()]) {
                if decided[item.index()] == counted[item.index()] {
                    touched.push(item);
                }
                decided[item.index()] += 1;
            }
            for item in touched.drain(..) {
                let before = std::mem::replace(&mut counted[item.index()], decided[item.index()]);
                doubt += item_doubt(rules, item, decided[item.index()])
                    - item_doubt(rules, item, before);
            }
        }
        Self { steps, pivots, doubts }
    }

    /// The binary logarithm of the number of states from a step on, if each bit of doubt is worth
    /// `growth` bits.
    pub fn log_states(&self, from: usize, growth: f64) -> f64 {
        let doubts = self.doubts[from..].iter().map(|&doubt| growth * f64::from(doubt));
        let widest = doubts.clone().fold(0.0, f64::max);
        widest + log2(doubts.map(|doubt| exp2(doubt - widest)).sum::<f64>().max(1e-9))
    }
}

fn item_doubt(rules: &Rules, item: ItemId, decided: u32) -> f64 {
    let bits = match rules.rule(item) {
        Rule::Between(_, values) | Rule::AtLeast(values) | Rule::Colours(values) => {
            log2(f64::from(values) + 1.0)
        }
        Rule::Free => 0.0,
    };
    let share = f64::from(decided) / rules.degree(item) as f64;
    bits * 2.0 * (share * (1.0 - share)).sqrt()
}

/// Within 1% of `2^power`. The standard library's results may differ between systems, and choices
/// that rest on them would too.
pub(crate) fn exp2(power: f64) -> f64 {
    let raised = power.clamp(-1000.0, 1000.0) + 1023.0;
    let (whole, part) = (raised as u64, raised - raised as u64 as f64);
    f64::from_bits(whole << 52) * (1.0 + part - 0.34 * part * (1.0 - part))
}

/// Within 0.01 of the binary logarithm of a positive number, and the same on every system.
pub(crate) fn log2(number: f64) -> f64 {
    let whole = (number.to_bits() >> 52) as f64 - 1023.0;
    let part = (number.to_bits() & ((1 << 52) - 1)) as f64 / (1u64 << 52) as f64;
    whole + part + 0.34 * part * (1.0 - part)
}
