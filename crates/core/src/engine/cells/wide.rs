//! Nodes with many branches, which are cut in halves.

use super::{Cells, Guide};
use crate::{ItemId, OptionId, engine::path::Decision};

/// A node with this many branches is *wide*: its branches are shared out, and weighed, in bulk.
pub(super) const MANY_BRANCHES: u32 = 16;

/// Choosing an option kills all its siblings, which is quadratic over a node. From this many
/// branches on, it is quicker to bar half of them, and then the other half.
pub(super) const TOO_MANY_BRANCHES: u32 = 128;

impl<G: Guide> Cells<G> {
    /// Halves every node that has too many branches.
    pub(in crate::engine) fn halving(self) -> Self {
        Self { halves_above: 0, ..self }
    }

    /// Whether each solution holds just one of an item's options, and it has this many at least.
    #[inline]
    pub(super) fn is_wide(&self, item: ItemId, options: u32) -> bool {
        self.sets.size(item) >= options && self.sets.quota(item).is_exactly_one()
    }

    /// Moves to the branch that bars half of a wide item's options. False if that is a dead end.
    #[cold]
    pub(super) fn bar_half(&mut self, item: ItemId) -> bool {
        // Neighbours tend to have like subtrees.
        let [kept, barred]: [Vec<OptionId>; 2] = [0, 1].map(|first| {
            (first..self.sets.size(item)).step_by(2).map(|at| self.sets.option(item, at)).collect()
        });
        self.path.halves.push(kept);
        self.push(barred[0], Decision::Halved);
        self.sets.kill(barred[0]).is_ok() && self.bar_all(&barred[1..])
    }

    pub(super) fn bar_all(&mut self, options: &[OptionId]) -> bool {
        options.iter().all(|&option| self.bar(option).is_ok())
    }
}
