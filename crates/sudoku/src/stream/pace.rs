//! How many puzzles go into a packet.
//!
//! Puzzles take from a tenth of a microsecond to hours, so the share follows the clock. No answer
//! depends on how the puzzles were shared out.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    time::{Duration, Instant},
};

use crate::Puzzle;

/// Long enough to dwarf the handing over, and short enough for threads to finish together.
const PACKET_TIME: Duration = Duration::from_millis(10);

/// Enough to keep the lanes full.
const MAX_SHARE: usize = 1024;

const MAX_GROWTH: usize = 8;

pub(crate) struct Pace {
    share: AtomicUsize,
    /// The share of every packet after the first, whatever the clock says.
    fixed: Option<usize>,
}

impl Pace {
    pub fn new() -> Self {
        Self { share: AtomicUsize::new(1), fixed: None }
    }

    /// For a GPU, where a small packet takes as long as a large one. The first puzzle goes alone,
    /// since a reader hands over unparsed lines only once it has seen one.
    pub fn fixed(share: usize) -> Self {
        Self { fixed: Some(share), ..Self::new() }
    }

    /// Whether a packet is full once it has `count` puzzles. One that may well be slow ends it.
    pub fn is_full(&self, count: usize, last: Option<&Puzzle>) -> bool {
        let slow = |last: &Puzzle| last.shape().size() > 9 || !last.rules().cages().is_empty();
        let is_full = count >= self.share.load(Ordering::Relaxed) || last.is_some_and(slow);
        if let Some(share) = self.fixed.filter(|_| is_full) {
            self.share.store(share, Ordering::Relaxed);
        }
        is_full
    }

    /// Whether puzzles are so quick that reading them is worth sharing out too.
    pub fn is_brisk(&self) -> bool {
        self.share.load(Ordering::Relaxed) >= MAX_SHARE
    }

    /// Learns from work that began at `start`.
    pub fn note(&self, count: usize, start: Instant) {
        if count > 0 && self.fixed.is_none() {
            let fitting = count as f64 * PACKET_TIME.div_duration_f64(start.elapsed());
            let most = MAX_SHARE.min(MAX_GROWTH * self.share.load(Ordering::Relaxed));
            self.share.store((fitting as usize).clamp(1, most), Ordering::Relaxed);
        }
    }
}
