//! How many options each option rules out, which is all that is known of a child without going there.

use hashbrown::HashMap;

use crate::{OptionId, Problem};

/// The numbers hold at the root. An option counts once for each item on which it clashes.
pub(super) struct Rivals(Vec<u64>);

impl Rivals {
    pub fn new(problem: &Problem) -> Self {
        let (mut holders, mut allies) = (vec![0u64; problem.item_count()], HashMap::new());
        let coloured = |entry| Some((problem.item_at(entry), problem.colour_at(entry)?));
        for entry in 0..problem.entry_count() {
            holders[problem.item_at(entry).index()] += 1;
            coloured(entry).into_iter().for_each(|key| *allies.entry(key).or_insert(0) += 1);
        }
        let of_entry = |entry| {
            holders[problem.item_at(entry).index()] - coloured(entry).map_or(1, |key| allies[&key])
        };
        Self(problem.options().map(|option| problem.span(option).map(of_entry).sum()).collect())
    }

    pub fn of(&self, option: OptionId) -> u64 {
        self.0[option.index()]
    }
}
