//! The cheapest solutions.
//!
//! The relaxation of the whole problem comes first ([`root`]). Its prices say what each option
//! adds to the bound, so only a [`shortlist`] can be in a cheap solution. Four searches take turns
//! ([`stages`], [`schedule`]), and share their solutions and bounds on a [`board`]:
//!
//! - the [`walk`] backtracks over bit sets with the root's prices. It wins where there are few
//!   items, or where the relaxation says little;
//! - the [`tree`] solves a relaxation at each node, and wins where that is nearly integral;
//! - the [`census`] visits every solution, and wins where they are few;
//! - the [`scout`] looks for any solution at all, for problems where that is the hard part.
//!
//! A problem that falls into independent [`parts`] gets all that for each of them.

mod board;
mod census;
mod parts;
mod root;
mod schedule;
mod scout;
mod shortlist;
mod stages;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
};

use board::Board;

use crate::{
    Engine, Progress, Search, SearchError, Solution, Statistics,
    checkpoint::Question,
    search::{
        job::{Job, Report},
        progress::INTERVAL,
    },
};

/// How far a search for the cheapest solutions has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CostRange {
    /// The cost of the cheapest solution so far.
    pub best: Option<i64>,
    /// No solution costs less.
    pub bound: i64,
}

impl Search {
    /// A cheapest solution, or `None` if it is proved that there is no solution.
    ///
    /// ```
    /// # use pavane_core::{Solver, format::Reader};
    /// let problem = Reader::new().read_str("a b\na b |9\na |5\nb |-2\n")?.into_problem();
    /// let best = Solver::new(&problem).search().best()?.expect("there is a solution");
    /// assert_eq!((best.indices(), best.cost(&problem)), (vec![1, 2], 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&mut self) -> Result<Option<Solution>, SearchError> {
        Ok(self.cheapest(1)?.pop())
    }

    /// The `count` cheapest solutions, or all if there are fewer, cheapest first. It is proved that
    /// no other solution is cheaper than the last. The [`limit`](Self::limit) does not apply.
    ///
    /// If the search is cut short, [`SearchError::Stopped`] has the cheapest that it found and a
    /// bound. With a named [`engine`](Self::engine), every solution is visited.
    pub fn cheapest(&mut self, count: usize) -> Result<Vec<Solution>, SearchError> {
        if self.settings.checkpoint.is_some() {
            return self.keeping(Question::Cheapest(count), |search| search.cheapest(count));
        }
        self.statistics = Statistics::default();
        let mut settings = self.settings.clone();
        let report = settings.report.take();
        let job = Job::new(settings, if count == 0 { 0 } else { u64::MAX })?;
        let board = Board::new(&job, count, &|_, _| {});
        match report {
            Some(report) => reporting(&board, &report, || run(&board)),
            None => run(&board),
        }
        self.statistics = job.statistics();
        board.into_outcome()
    }
}

fn run(board: &Board) {
    let job = board.job;
    if board.is_over() {
        return;
    }
    if job.settings.engine == Engine::Auto || job.settings.keeps_shortcuts {
        stages::run(board);
    } else {
        census::run(board);
    }
}

/// Reports from a thread of its own, so that no search has to be interrupted for it.
fn reporting(board: &Board, report: &Report, work: impl FnOnce()) {
    let (working, done) = mpsc::channel::<()>();
    let reporter = move || {
        while done.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let progress = Progress::new(board.job.statistics(), None);
            report(&Progress { costs: Some(board.range()), ..progress });
        }
    };
    thread::scope(|scope| {
        // If the system refuses the thread, the search goes on in silence.
        let _ = thread::Builder::new().spawn_scoped(scope, reporter);
        let _working = working;
        work();
    });
}
