//! The guide of a plain walk: failure rates under a [`Rule`]. It also briefs `bits`.

use super::{FailureRates, Guide, Sets};
use crate::{ItemId, engine::Rule, sweep::log2};

/// Under weights, this many nodes of `bits` age the blame as much as one failure does.
const NODES_A_FAILURE: f32 = 16.0;

pub(crate) struct Steering {
    pub rates: FailureRates,
    rule: Rule,
}

impl Steering {
    pub fn new(items: usize) -> Self {
        Self { rates: FailureRates::new(items), rule: Rule::Usual }
    }

    /// Notes nodes that `bits` has visited. Weights are chosen for a whole tree, and old blame from
    /// one corner of it must not overrule them at the top, where that can cost twenty times over.
    pub fn pass(&mut self, nodes: u64) {
        if let Rule::Weighted(_) = self.rule {
            self.rates.fade(nodes as f32 / NODES_A_FAILURE);
        }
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
