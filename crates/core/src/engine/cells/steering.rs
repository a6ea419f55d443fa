//! The guide of a plain walk: failure rates under a [`Rule`]. It also briefs `bits`.

use super::{FailureRates, Guide, Sets};
use crate::{ItemId, engine::Rule, sweep::log2};

pub(crate) struct Steering {
    pub rates: FailureRates,
    rule: Rule,
}

impl Steering {
    pub fn new(items: usize) -> Self {
        Self { rates: FailureRates::new(items), rule: Rule::Usual }
    }

    /// Puts items in the order in which they win ties, failures aside.
    pub fn sort(&self, items: &mut [ItemId]) {
        items.sort_unstable();
        if let Rule::Weighted(weights) = &self.rule {
            items.sort_by(|&one, &other| weights.log(one).total_cmp(&weights.log(other)));
        }
    }

    /// Lists the binary logarithms of the items' weights as they stand, or nothing if the rule has
    /// no weights.
    pub fn weigh(&self, items: &[ItemId], logs: &mut Vec<f32>) {
        logs.clear();
        if let Rule::Weighted(weights) = &self.rule {
            // A score has the square of the options, and the blame but once.
            let blame = |item| log2(1.0 + f64::from(self.rates.recent(item))) as f32 / 2.0;
            logs.extend(items.iter().map(|&it| weights.log(it) - weights.failures * blame(it)));
        }
    }
}

impl Guide for Steering {
    fn reset(&mut self) {
        self.rates.reset();
        self.rule = Rule::Usual;
    }

    fn steer(&mut self, rule: &Rule) {
        self.rule = rule.clone();
    }

    #[inline]
    fn score(&self, sets: &Sets, item: ItemId) -> f32 {
        match &self.rule {
            Rule::Usual => self.rates.score(sets, item),
            Rule::Fewest => sets.degree(item) as f32,
            Rule::Weighted(weights) => self.rates.score(sets, item) * weights.square(item),
        }
    }

    #[inline]
    fn record(&mut self, item: ItemId, outcome: Result<(), ItemId>) {
        if !matches!(self.rule, Rule::Fewest) {
            self.rates.record(item, outcome);
        }
    }

    #[inline]
    fn inspect(&mut self, sets: &Sets) {
        self.rates.inspect(sets);
    }
}
