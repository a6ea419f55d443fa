//! The choices that [`Cells`](super::Cells) leaves open, so that one search serves every purpose.

use super::Sets;
use crate::{ItemId, OptionId, engine::Rule};

/// Steers a search. It affects the order of the solutions, never which there are.
pub(crate) trait Guide: Send {
    /// Forgets what earlier searches taught.
    fn reset(&mut self);

    /// Takes up a rule, if this guide follows rules.
    fn steer(&mut self, _rule: &Rule) {}

    /// The price of branching on an item in need: a positive number. The lowest wins.
    fn score(&self, sets: &Sets, item: ItemId) -> f32;

    /// Which of an item's live options to try first.
    #[inline]
    fn option(&mut self, sets: &Sets, item: ItemId) -> OptionId {
        sets.option(item, 0)
    }

    /// Notes that an option was chosen for `item`, and which other item then ran out, if any.
    #[inline]
    fn record(&mut self, _item: ItemId, _outcome: Result<(), ItemId>) {}

    /// Looks at a node that has no forced move, before it branches or is reported.
    #[inline]
    fn inspect(&mut self, _sets: &Sets) {}
}
