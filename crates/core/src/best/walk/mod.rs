//! Backtracking with the root's prices, in passes that each allow a higher cost than the last.
//!
//! A pass finds all solutions up to its limit, so it proves a bound. The next limit is chosen to
//! make that pass a few times as long, so the last pass is most of the work.

mod frame;
mod saved;
mod table;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    thread::{self, ThreadId},
};

use fearless_simd::dispatch;
use frame::{Frame, Stack};
use table::{Table, Unfit};

use super::{board::Board, root::Root, shortlist::Shortlist};
use crate::{
    relax::{Meter, ceiling},
    search::solver::lock,
};

/// A pass should take between these multiples of the work of the one before.
const PACE: [f64; 2] = [2.5, 6.0];

/// The most by which the gap widens, as a share, while that lets in more options.
const WIDEST_STEP: f64 = 0.5;

pub(super) struct Walk<'a> {
    board: &'a Board<'a>,
    pub root: &'a Root<'a>,
    /// Its name in a checkpoint.
    name: &'static str,
    passes: Mutex<Passes>,
}

#[derive(Default)]
struct Passes {
    /// The table of the pass in hand, its unfinished nodes, and how many threads hold others.
    table: Option<Arc<Table>>,
    frames: Vec<Frame>,
    busy: usize,
    /// Those others as they were when they were taken, if they may have to be saved.
    held: HashMap<ThreadId, Frame>,
    /// The limit of that pass, and the bound that it will have proved.
    limit: Option<i128>,
    goal: i128,
    bound: i128,
    options: usize,
    /// The work of that pass, and of the one before.
    work: [u64; 2],
    /// The share by which the gap was last widened.
    step: f64,
    is_retired: bool,
}

impl<'a> Walk<'a> {
    pub fn new(board: &'a Board<'a>, root: &'a Root<'a>, name: &'static str) -> Self {
        let bound = ceiling(root.prices.bound);
        let passes = Passes { bound, step: WIDEST_STEP, ..Passes::default() };
        let walk = Self { board, root, name, passes: Mutex::new(passes) };
        walk.resume();
        walk
    }

    /// The bound that the walk has proved by itself.
    pub fn bound(&self) -> i128 {
        lock(&self.passes).bound
    }

    /// Walks until the meter is spent, or less. False if there is nothing for this thread to do.
    pub fn turn(&self, meter: &mut Meter) -> bool {
        let mut passes = lock(&self.passes);
        let (Some(table), Some(frame)) = (passes.table.clone(), passes.frames.pop()) else {
            let is_due = passes.busy == 0 && !passes.is_retired;
            return is_due.then(|| self.start_pass(&mut passes, meter)).is_some();
        };
        passes.busy += 1;
        let thread = self.board.page.is_some().then(|| thread::current().id());
        passes.held.extend(thread.map(|thread| (thread, frame.clone())));
        drop(passes);
        let mut stack = Stack::new(&table, frame);
        let level = self.board.job.settings.simd.level();
        let nodes = dispatch!(level, _ => stack.run(self.board, meter));
        self.board.visit(nodes);
        let mut passes = lock(&self.passes);
        passes.frames.extend(stack.into_frames());
        passes.busy -= 1;
        thread.and_then(|thread| passes.held.remove(&thread));
        passes.work[0] += meter.work;
        self.finish_pass(&mut passes);
        true
    }

    fn start_pass(&self, passes: &mut Passes, meter: &mut Meter) {
        let limit = self.next_limit(passes);
        self.open_pass(passes, limit, meter);
    }

    fn open_pass(&self, passes: &mut Passes, limit: i128, meter: &mut Meter) {
        let shortlist = Shortlist::new(self.root, limit);
        meter.add(2 * self.root.fixings.len() + 3 * shortlist.model.entry_count());
        if shortlist.options.len() > passes.options {
            passes.step = passes.step.min(WIDEST_STEP);
        }
        (passes.limit, passes.goal) = (Some(limit), limit + 1);
        (passes.options, passes.work) = (shortlist.options.len(), [0, passes.work[0]]);
        match Table::new(self.board.problem, self.root, shortlist, limit, meter) {
            Ok(table) => {
                passes.frames.push(Frame::root(&table));
                passes.table = Some(Arc::new(table));
            }
            Err(Unfit::Empty) => self.finish_pass(passes),
            Err(Unfit::TooLarge) => (passes.is_retired, passes.bound) = (true, i128::MIN),
        }
    }

    fn finish_pass(&self, passes: &mut Passes) {
        if passes.busy == 0 && passes.frames.is_empty() {
            (passes.table, passes.bound) = (None, passes.goal);
            self.board.raise(passes.bound);
        }
    }

    fn next_limit(&self, passes: &mut Passes) -> i128 {
        let (floor, cutoff) = (ceiling(self.root.prices.bound), self.board.cutoff());
        let Some(last) = passes.limit else { return floor.min(cutoff) };
        let [work, earlier] = passes.work.map(|work| work as f64 + 1.0);
        if work < PACE[0] * earlier {
            passes.step *= 1.5;
        } else if work > PACE[1] * earlier {
            passes.step *= 0.6;
        }
        let step = ((last - floor + 1) as f64 * passes.step).min(1e20) as i128;
        let mut limit = (last + step.max(1)).max(self.board.bound());
        if last == floor {
            limit = limit.max(self.root.limit_for(2 * self.root.model.rows.len()));
        }
        // A pass that stops just short of the cutoff would have to be done again.
        if cutoff - limit <= step / 2 { cutoff } else { limit }
    }
}
