//! The options that can be in a solution up to some cost: those whose reduced cost fits in the gap
//! between that cost and the root's bound. Often they are few.

use super::root::Root;
use crate::{
    OptionId,
    relax::{Exact, Fixing, Model, ceiling, exact},
};

pub(super) struct Shortlist {
    /// The root's model with these options alone.
    pub model: Model,
    pub options: Vec<OptionId>,
    /// What the root says of each column.
    pub fixings: Vec<Fixing>,
    pub reduced: Vec<Exact>,
    /// No solution with any other option costs less.
    pub outside: i128,
}

impl Shortlist {
    /// All that solutions up to this cost can hold.
    pub fn new(root: &Root, limit: i128) -> Self {
        let (options, outside) = root.within(limit);
        Self::of(root, options, outside)
    }

    /// These options, which ascend.
    pub fn of(root: &Root, options: Vec<OptionId>, outside: i128) -> Self {
        let columns = || root.model.kept_columns(&options);
        Self {
            model: root.model.restricted(&options),
            fixings: columns().map(|column| root.fixings[column]).collect(),
            reduced: columns().map(|column| root.prices.reduced[column]).collect(),
            options,
            outside,
        }
    }
}

impl Root<'_> {
    /// The options that solutions up to this cost can hold, and a bound on the other solutions.
    pub fn within(&self, limit: i128) -> (Vec<OptionId>, i128) {
        let slack = (exact(limit) - self.prices.bound).max(0);
        let (mut options, mut nearest) = (Vec::new(), None);
        for (option, reduced) in self.usable() {
            if reduced <= slack {
                options.push(option);
            } else if nearest.is_none_or(|nearest| reduced < nearest) {
                nearest = Some(reduced);
            }
        }
        (options, nearest.map_or(i128::MAX, |reduced| ceiling(self.prices.bound + reduced)))
    }

    /// The least cost that has at least `count` options [`within`](Self::within) it, or all.
    pub fn limit_for(&self, count: usize) -> i128 {
        let mut reduced: Vec<_> = self.usable().map(|(_, reduced)| reduced).collect();
        let last = count.min(reduced.len()).checked_sub(1);
        let reduced = last.map_or(0, |last| *reduced.select_nth_unstable(last).1);
        ceiling(self.prices.bound + reduced.max(0))
    }

    fn usable(&self) -> impl Iterator<Item = (OptionId, Exact)> {
        let usable = (0..self.model.options).filter(|&column| self.fixings[column] != Fixing::Out);
        usable.map(|column| (OptionId::new(column), self.prices.reduced[column]))
    }
}
