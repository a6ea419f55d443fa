//! The GPU as the solver and the generator see it. What it gives up is left to the lanes.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering},
};

use pavane_gpu::{
    DeviceError,
    sudoku::{Batcher, Replies, Reply, Stop},
};

use crate::lanes::{Cells, Goal};

/// The puzzles that a thread sends at once. A large card runs about as many at a time, and stays
/// busy only if the threads together have some ten times more under way.
pub(crate) const BATCH: usize = 1 << 16;

/// The fewest threads by default. They mostly wait, so it is no matter if there are fewer cores.
pub(crate) const THREADS: usize = 16;

/// What the GPU has done for a solver and its clones.
#[derive(Debug, Default)]
pub(crate) struct Record {
    failure: OnceLock<DeviceError>,
    searches: AtomicU64,
}

impl Record {
    pub fn failure(&self) -> Option<DeviceError> {
        self.failure.get().copied()
    }

    pub fn searches(&self) -> u64 {
        self.searches.load(Ordering::Relaxed)
    }

    /// Opens the device, unless it has failed.
    pub fn open(self: &Arc<Self>) -> Option<Gpu> {
        let batcher = self.failure().map_or_else(Batcher::open, Err);
        let batcher = batcher.map_err(|error| self.failure.get_or_init(|| error)).ok()?;
        Some(Gpu { batcher, record: self.clone() })
    }
}

/// One thread's use of the GPU. A failure goes into the record, where it stops every thread.
pub(crate) struct Gpu {
    batcher: Batcher,
    record: Arc<Record>,
}

/// Is told the index of a task that is done, its number of solutions and its cells.
type Done<'a> = &'a mut dyn FnMut(usize, u32, &Cells);

impl Gpu {
    /// Searches puzzles, and gives the indices of those that it did not finish.
    pub fn solve(&mut self, puzzles: &[Cells], goal: Goal, stop: Stop, done: Done) -> Vec<usize> {
        let wish = (goal.limit(), !matches!(goal, Goal::Count(_)));
        self.run(puzzles.len(), done, |batcher, replies| {
            batcher.solve(puzzles, wish, stop, replies)
        })
    }

    /// Digs full grids, each in its order, and gives the indices of those that it did not finish.
    pub fn dig(&mut self, digs: &[[Cells; 2]], stop: Stop, done: Done) -> Vec<usize> {
        self.run(digs.len(), done, |batcher, replies| batcher.dig(digs, stop, replies))
    }

    fn run(
        &mut self,
        tasks: usize,
        done: Done,
        batch: impl FnOnce(&mut Batcher, Replies) -> Result<(), DeviceError>,
    ) -> Vec<usize> {
        let mut is_left = vec![true; tasks];
        let outcome = batch(&mut self.batcher, &mut |task, reply| {
            if let Reply::Done(solutions, cells) = reply {
                is_left[task] = false;
                done(task, solutions, cells);
            }
        });
        if let Err(error) = outcome {
            self.record.failure.get_or_init(|| error);
        }
        let left: Vec<usize> = (0..tasks).filter(|&task| is_left[task]).collect();
        self.record.searches.fetch_add((tasks - left.len()) as u64, Ordering::Relaxed);
        left
    }
}
