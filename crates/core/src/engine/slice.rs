//! One turn of an engine: the budget that it may spend, and what it found.

use super::Batch;
use crate::{DeviceError, OptionId};

/// The [`Batch::size`] at which a slice ends, which bounds the memory that listing takes.
const FULL_BATCH: usize = 1 << 15;

/// Work is counted by the engines, in units of roughly a nanosecond. It never comes from a clock,
/// so that choices which rest on it are the same on every run and CPU.
#[derive(Debug, Default)]
pub(crate) struct Slice {
    /// The work done so far.
    pub work: u64,
    /// Nodes visited, one for each option tried.
    pub nodes: u64,
    /// Those of them that a GPU visited.
    pub gpu_nodes: u64,
    /// Why the engine cannot go on. What it found before, and its rest, are still right.
    pub failure: Option<DeviceError>,
    /// Solutions found. An engine that finds several at once may pass the number wanted.
    pub solutions: u64,
    /// The solutions themselves, if they are listed.
    pub batch: Batch,
    listing: bool,
    budget: u64,
    wanted: u64,
}

impl Slice {
    /// A slice that counts solutions, and also keeps them if `listing`.
    pub fn new(listing: bool) -> Self {
        Self { listing, ..Self::default() }
    }

    /// Starts afresh, to end after `budget` work or `wanted` solutions.
    pub fn renew(&mut self, budget: u64, wanted: u64) {
        (self.work, self.nodes, self.solutions) = (0, 0, 0);
        (self.gpu_nodes, self.failure) = (0, None);
        (self.budget, self.wanted) = (budget.max(1), wanted.max(1));
        self.batch.truncate(0);
    }

    /// Gives up what is left of the budget.
    pub fn use_up(&mut self) {
        self.work = self.work.max(self.budget);
    }

    #[inline]
    pub fn is_listing(&self) -> bool {
        self.listing
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.work >= self.budget || self.solutions >= self.wanted || self.batch.size() >= FULL_BATCH
    }

    /// Reports a solution.
    #[inline(always)]
    pub fn found(&mut self, solution: &[OptionId]) {
        self.solutions += 1;
        if self.listing {
            self.batch.push(solution);
        }
    }

    /// Drops the solutions after the first `count`.
    pub fn truncate(&mut self, count: u64) {
        if count < self.solutions {
            self.solutions = count;
            self.batch.truncate(count as usize);
        }
    }
}
