//! Visiting every solution with an ordinary engine, which spends no time on bounds. It wins
//! where solutions are few and hard to find.

use super::{board::Board, root::Root};
use crate::{
    checkpoint::{Entry, Page},
    engine::{Pile, Slice, Status},
    relax::Meter,
    search::{
        solver::Loan,
        team::{self, Keeper, Start},
    },
};

/// The work of preparing an engine, for each entry.
const PREPARATION: usize = 10;

/// In a checkpoint: the number of options when the walk began, and its rest.
type Saved = (usize, Pile);

fn saved(board: &Board) -> Option<Saved> {
    board.page.as_ref()?.read("census")
}

/// A census with all options and on all threads, which is how a named engine finds the cheapest.
pub(super) fn run(board: &Board) {
    let job = board.job;
    let whole = || (board.problem.option_count(), Pile::of(0, &job.settings.cube));
    let (options, rest) = saved(board).unwrap_or_else(whole);
    let keep = board
        .page
        .as_ref()
        .map(|page| |rest: Pile| board.save([page.entry("census", &(options, rest))]));
    let keeper = keep.as_ref().map(|keep| keep as Keeper);
    // The job remembers how it ended.
    let _ = team::stream(job, Start::of(job, rest), Some(&|batch| board.sink(batch)), keeper);
}

pub(super) struct Census {
    engine: Option<Loan>,
    /// The cutoff when the options were last counted, and their number when the walk began.
    cutoff: Option<i128>,
    options: usize,
    /// What is left of a saved walk, beside the engine's cube.
    waiting: Pile,
}

impl Census {
    pub fn new(board: &Board) -> Self {
        let saved = saved(board);
        let cutoff = saved.is_some().then_some(i128::MAX);
        let (options, waiting) = saved.unwrap_or_default();
        Self { engine: None, cutoff, options, waiting }
    }

    /// `None` before the first turn.
    pub fn entry(&self, page: &Page) -> Option<Entry> {
        let mut rest = self.waiting.clone();
        self.engine.as_ref()?.rest(&mut |cube| rest.push(0, cube));
        Some(page.entry("census", &(self.options, rest)))
    }

    pub fn turn(&mut self, board: &Board, root: &Root, meter: &mut Meter) {
        let engine = self.engine.get_or_insert_with(|| board.job.engine());
        let cutoff = board.cutoff();
        if self.cutoff != Some(cutoff) {
            let (options, _) = root.within(cutoff);
            meter.add(3 * board.problem.option_count());
            // With many options fewer, the whole search is far smaller than what is left of it.
            if self.cutoff.replace(cutoff).is_none() || 3 * options.len() < 2 * self.options {
                engine.start(&board.cube_of(&options));
                (self.options, self.waiting) = (options.len(), Pile::default());
                meter.add(PREPARATION * board.problem.entry_count());
            }
        }
        let mut slice = Slice::new(true);
        slice.renew(meter.limit, u64::MAX);
        let status = engine.run(&mut slice);
        board.keep_all(&slice.batch);
        board.visit(slice.nodes);
        // The large problems on which a census lasts run slower than the engines reckon.
        meter.add(2 * (slice.work as usize + slice.batch.size()));
        if status == Status::Finished {
            match self.waiting.pop() {
                Some((_, cube)) => {
                    engine.start(&cube);
                    meter.add(board.problem.entry_count());
                }
                None => board.raise(i128::MAX),
            }
        }
    }
}
