//! How many live options a node may have, to be sent to the GPU whole.
//!
//! Subtrees that are too small leave the GPU waiting for the CPU, and those that are too large leave
//! a few workgroups running at the end. So the reach starts low, and follows the sizes that come back.

use pavane_gpu::cover::{Count, MAX_OPTIONS};

const FIRST_REACH: usize = 64;

/// The most that the reach changes at once, as a factor either way.
const MAX_CHANGE: f32 = 1.5;

pub(super) struct Reach {
    live: usize,
    /// Below the last node whose table was too large. It recovers, since others may fit.
    most: usize,
}

impl Reach {
    pub fn new() -> Self {
        Self { live: FIRST_REACH, most: MAX_OPTIONS }
    }

    pub fn live(&self) -> usize {
        self.live.min(self.most)
    }

    /// The reach for the pieces of a subtree that was given up. They are some ten times smaller.
    pub fn after_giving_up(live: usize) -> usize {
        live * 3 / 4
    }

    pub fn note_misfit(&mut self, live: usize) {
        self.most = live * 15 / 16;
    }

    /// Learns from neighbouring subtrees: the reach when each was sent, its live options and its count.
    ///
    /// The new reach follows from theirs, not from the present one, which later subtrees have yet
    /// to try. Otherwise the delay would make it overshoot.
    pub fn learn(&mut self, subtrees: impl Iterator<Item = (usize, usize, Count)>) {
        let (mut reach, mut largest, mut number, mut size, mut nodes) = (0, 0, 0.0, 0.0, 0.0);
        for (then, live, count) in subtrees {
            (reach, largest, number) = (then.max(reach), live.max(largest), number + 1.0);
            size += if count.solutions.is_some() { count.size } else { 2.0 * count.size.max(1.0) };
            nodes += count.nodes as f32;
        }
        if number == 0.0 {
            return;
        }
        self.most = MAX_OPTIONS.min(self.most + self.most / 16 + 1);
        // Subtrees grow nearly exponentially with the live options, so locally by this power.
        let power = (0.7 * (nodes / number).ln()).max(3.0);
        let change = (number / size).powf(1.0 / power).clamp(1.0 / MAX_CHANGE, MAX_CHANGE);
        self.live = if change > 1.0 {
            self.live.max((reach as f32 * change) as usize)
        } else {
            self.live.min((largest as f32 * change) as usize).max(FIRST_REACH / 4)
        };
    }
}
