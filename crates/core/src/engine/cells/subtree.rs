//! The sizes of finished subtrees, from which those of the next ones are guessed.

use super::{Cells, Guide};

/// The size of a piece of search.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Subtree {
    pub nodes: u64,
    /// The work that it took this engine, or would have taken.
    pub work: u64,
}

impl<G: Guide> Cells<G> {
    /// All the search since the last reset.
    pub(in crate::engine) fn total(&self) -> Subtree {
        self.total
    }

    /// The subtree that was finished just before the current node; empty if this is a first child.
    /// At a wide node, which has many more to come, it is all the finished ones together.
    pub(in crate::engine) fn elder_sibling(&self) -> Subtree {
        self.elder_sibling
    }

    /// Counts nodes that another engine visited under the current one, at this engine's mean cost.
    pub(in crate::engine) fn credit(&mut self, nodes: u64) {
        let work = nodes.saturating_mul(self.total.work / self.total.nodes.max(1));
        self.total.nodes += nodes;
        self.total.work = self.total.work.wrapping_add(work);
    }
}
