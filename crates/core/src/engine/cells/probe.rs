//! Random paths down the tree, for estimates and samples.

use rand::{Rng, RngExt};

use super::{Cells, Guide};
use crate::engine::path::Decision;

impl<G: Guide> Cells<G> {
    /// Moves on until there is a choice, or none is left.
    pub fn make_forced_moves(&mut self) {
        while !self.finished {
            let Some(item) = self.sets.next_forced() else { break };
            self.finished = self.take(self.sets.option(item, 0), Decision::Taken).is_err();
        }
    }

    /// Makes the forced moves, then moves to a random child, and returns the inverse of the chance
    /// that it had. `None` at a leaf, which may be a solution or a dead end.
    pub fn descend_at_random(&mut self, random: &mut impl Rng) -> Option<f64> {
        self.make_forced_moves();
        if self.finished {
            return None;
        }
        let (option, chance) = match self.choose_item() {
            Some(item) if self.sets.quota(item).is_exactly_one() => {
                let size = self.sets.size(item);
                let option = self.sets.option(item, random.random_range(0..size));
                self.finished = self.take(option, Decision::Taken).is_err();
                return Some(size.into());
            }
            // The chance follows the share of the item's options that a solution is likely to hold.
            Some(item) => {
                let (quota, size) = (self.sets.quota(item), self.sets.size(item) as i32);
                let likely = (size / 2).clamp(quota.need, quota.room);
                (self.sets.option(item, 0), f64::from(likely) / f64::from(size))
            }
            None => (self.spare_option()?, 0.5),
        };
        let (outcome, chance) = if random.random_bool(chance) {
            (self.take(option, Decision::Taken), chance)
        } else {
            (self.bar(option), 1.0 - chance)
        };
        self.finished = outcome.is_err();
        Some(1.0 / chance)
    }
}
