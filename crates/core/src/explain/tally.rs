//! Any set of options, with how it stands towards each item.

use crate::{ItemId, OptionId, Problem};

pub(super) struct Tally<'a> {
    problem: &'a Problem,
    is_chosen: Vec<bool>,
    /// For each item, the chosen options that hold it. Those that share a colour count as one.
    uses: Vec<u32>,
    /// For each colour, the chosen options that give it.
    colour_uses: Vec<u32>,
}

impl<'a> Tally<'a> {
    /// The empty set.
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            is_chosen: vec![false; problem.option_count()],
            uses: vec![0; problem.item_count()],
            colour_uses: vec![0; problem.colour_count()],
        }
    }

    pub fn is_chosen(&self, option: OptionId) -> bool {
        self.is_chosen[option.index()]
    }

    /// Adds an option, or takes it out if it is in.
    pub fn flip(&mut self, option: OptionId) {
        self.is_chosen[option.index()] ^= true;
        let change = if self.is_chosen(option) { 1 } else { -1 };
        for entry in self.problem.entries(option) {
            if let Some(colour) = entry.colour {
                let uses = &mut self.colour_uses[colour.index()];
                let before = std::mem::replace(uses, uses.wrapping_add_signed(change));
                if before > 0 && *uses > 0 {
                    continue;
                }
            }
            let uses = &mut self.uses[entry.item.index()];
            *uses = uses.wrapping_add_signed(change);
        }
    }

    /// Whether an item is in more chosen options than it allows.
    pub fn is_overfull(&self, item: ItemId) -> bool {
        let most = self.problem.kind(item).bounds().hi;
        most.is_some_and(|most| self.uses[item.index()] > most)
    }

    pub fn is_violated(&self, item: ItemId) -> bool {
        self.is_overfull(item) || self.uses[item.index()] < need(self.problem, item)
    }
}

/// The fewest chosen options that must hold an item.
pub(super) fn need(problem: &Problem, item: ItemId) -> u32 {
    problem.kind(item).bounds().lo
}
