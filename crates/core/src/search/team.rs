//! Threads that share a job. Whenever one is idle, a busy one hands it the untried branch that is
//! nearest to the root, so no tree is too lopsided to stay balanced.
//!
//! For a checkpoint, all of them pause between two slices. What they have found and what they have
//! left then fit together exactly.

use std::{
    ops::ControlFlow,
    sync::{Condvar, Mutex, PoisonError},
    thread,
};

use super::{
    SearchError,
    job::{Job, SLICE},
    solver::{Loan, lock},
};
use crate::{
    Batch, Cube,
    checkpoint::Journal,
    engine::{Pile, Slice, Status},
};

/// Where solutions go.
pub(crate) type Sink<'a> = &'a (dyn Fn(&Batch) -> ControlFlow<()> + Sync);

/// Is shown each slice, on the thread that ran it, with the number of the cube that it is a piece of.
pub(crate) type Watcher<'a> = &'a (dyn Fn(usize, &Slice) -> Flow + Sync);

/// Is given all that is left when a save is due, and at the end. No watcher is running then.
pub(crate) type Keeper<'a> = &'a (dyn Fn(Pile) + Sync);

/// An engine, the number of the cube that it holds, and the cubes that wait.
pub(crate) struct Start {
    pub engine: Loan,
    pub number: usize,
    pub others: Pile,
}

impl Start {
    /// Starts with the cube on top.
    pub fn of(job: &Job, mut cubes: Pile) -> Self {
        let (mut engine, first) = (job.engine(), cubes.pop());
        first.iter().for_each(|(_, cube)| engine.start(cube));
        Self { engine, number: first.map_or(0, |first| first.0), others: cubes }
    }
}

/// An engine that holds all that is left, as cube number 0.
impl From<Loan> for Start {
    fn from(engine: Loan) -> Self {
        Self { engine, number: 0, others: Pile::default() }
    }
}

/// What a watcher wants done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    /// Leave the rest of this piece.
    Drop,
    /// End the job.
    Break,
}

/// The work that a job does alone. Until then, starting a thread and preparing an engine for it
/// would cost more than it could save.
pub(crate) fn solo_work(job: &Job) -> u64 {
    3 * SLICE + 10 * job.settings.solver.problem().entry_count() as u64
}

/// Runs a job to its end, starting from an engine that holds all that is left of it. Solutions
/// are only counted if there is no sink.
pub(crate) fn run(job: &Job, engine: Loan, sink: Option<Sink<'_>>) -> Result<(), SearchError> {
    stream(job, engine.into(), sink, None)
}

/// Like [`run`], for a job that may be saved and resumed.
pub(crate) fn stream(
    job: &Job,
    start: Start,
    sink: Option<Sink<'_>>,
    keeper: Option<Keeper>,
) -> Result<(), SearchError> {
    let watcher = |_, slice: &Slice| {
        let is_sated =
            !slice.batch.is_empty() && sink.is_some_and(|to| to(&slice.batch).is_break());
        if is_sated { Flow::Break } else { Flow::Continue }
    };
    run_from(job, start, sink.is_some(), &watcher, keeper);
    job.outcome()
}

/// Runs cubes, from the top of the pile down, until the job ends.
pub(crate) fn run_from(
    job: &Job,
    Start { engine, number, others }: Start,
    listing: bool,
    watcher: Watcher,
    keeper: Option<Keeper>,
) {
    let board = Mutex::new(Board { offers: others, busy: 1, ..Board::default() });
    let (changed, released) = (Condvar::new(), Condvar::new());
    let team = Team { job, watcher, keeper, listing, board, changed, released };
    team.lead(Member { team: &team, engine, number, slice: Slice::new(listing) });
    keeper.inspect(|keep| keep(std::mem::take(&mut lock(&team.board).offers)));
}

struct Team<'a> {
    job: &'a Job,
    watcher: Watcher<'a>,
    keeper: Option<Keeper<'a>>,
    listing: bool,
    board: Mutex<Board>,
    /// Wakes the threads that are idle, and those that have paused.
    changed: Condvar,
    released: Condvar,
}

#[derive(Default)]
struct Board {
    /// Cubes that wait for a thread, each with the number of the one that it is a piece of.
    offers: Pile,
    /// Threads that hold a cube, and threads that wait for one.
    busy: usize,
    idle: usize,
    /// Busy threads that wait for the others to pause too, and what they have left.
    paused: usize,
    held: Pile,
    saves: u64,
}

impl Team<'_> {
    /// The life of the first thread.
    fn lead(&self, mut first: Member) {
        let solo = if self.job.settings.threads == 1 { u64::MAX } else { solo_work(self.job) };
        if first.work(solo) == Status::Paused {
            thread::scope(|scope| {
                for _ in 1..self.job.settings.thread_count() {
                    // If the system refuses a thread, those that it gave do the work.
                    match thread::Builder::new().spawn_scoped(scope, || self.join()) {
                        Ok(_) => self.job.add_thread(),
                        Err(_) => break,
                    }
                }
                first.work_to_the_end();
            });
        }
    }

    /// The life of every thread but the first.
    fn join(&self) {
        if let Some((number, cube)) = self.next_cube(false) {
            let slice = Slice::new(self.listing);
            let mut member = Member { team: self, engine: self.job.engine(), number, slice };
            member.start(number, &cube);
            member.work_to_the_end();
        }
    }

    /// Waits for a cube. `None` when the job has ended or nothing is left of it.
    fn next_cube(&self, was_busy: bool) -> Option<(usize, Cube)> {
        let mut board = lock(&self.board);
        board.busy -= usize::from(was_busy);
        while !self.job.has_ended() {
            if let Some(cube) = board.offers.pop() {
                board.busy += 1;
                return Some(cube);
            }
            if board.busy == 0 {
                self.job.end(Ok(()));
                break;
            }
            if board.paused > 0 {
                self.released.notify_all();
            }
            board.idle += 1;
            board = self.changed.wait(board).unwrap_or_else(PoisonError::into_inner);
            board.idle -= 1;
        }
        None
    }
}

struct Member<'a> {
    team: &'a Team<'a>,
    engine: Loan,
    number: usize,
    slice: Slice,
}

impl Member<'_> {
    fn work_to_the_end(mut self) {
        self.work(u64::MAX);
    }

    /// Runs its cube and then others, until the job ends or it has done `allowance` work.
    fn work(&mut self, mut allowance: u64) -> Status {
        let Team { job, watcher, keeper, .. } = *self.team;
        while let Some(status) = job.run_slice(&mut self.engine, &mut self.slice, u64::MAX) {
            let flow = watcher(self.number, &self.slice);
            if flow == Flow::Break {
                job.end(Ok(()));
            }
            keeper.inspect(|&keep| self.pause_if_due(keep));
            match status {
                Status::Paused if flow != Flow::Drop => self.share(),
                _ => match self.team.next_cube(true) {
                    Some((number, cube)) => self.start(number, &cube),
                    None => break,
                },
            }
            allowance = allowance.saturating_sub(self.slice.work);
            if allowance == 0 && !job.has_ended() {
                return Status::Paused;
            }
        }
        Status::Finished
    }

    /// Takes up a cube, and leaves half of it on offer if nothing else is. Otherwise a root with
    /// thousands of small branches would pass from thread to thread once for each of them.
    fn start(&mut self, number: usize, cube: &Cube) {
        self.number = number;
        self.engine.start(cube);
        let is_short = |board: &Board| board.offers.is_empty() && board.busy + board.idle > 1;
        if is_short(&lock(&self.team.board))
            && let Some(half) = self.engine.halve()
        {
            lock(&self.team.board).offers.push(number, &half);
            self.team.changed.notify_one();
        }
    }

    /// If a save is due, waits until every busy thread has shown what it has left.
    fn pause_if_due(&self, keep: Keeper) {
        let Team { job, released, .. } = self.team;
        let mut board = lock(&self.team.board);
        if board.paused == 0 && !job.settings.journal.as_deref().is_some_and(Journal::is_due) {
            return;
        }
        self.engine.rest(&mut |cube| board.held.push(self.number, cube));
        board.paused += 1;
        let saves = board.saves;
        while board.saves == saves && !job.has_ended() {
            if board.paused < board.busy {
                board = released.wait(board).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            let mut rest = board.offers.clone();
            rest.append(std::mem::take(&mut board.held));
            keep(rest);
            (board.paused, board.saves) = (0, saves + 1);
            released.notify_all();
        }
    }

    /// Offers a cube to each idle thread. If there is none, the engine may take more of its own number.
    fn share(&mut self) {
        let mut board = lock(&self.team.board);
        if board.idle == 0 && !board.offers.is_empty() {
            let (offers, number) = (&mut board.offers, self.number);
            return self.engine.top_up(&mut std::iter::from_fn(|| {
                let is_alike = offers.numbers().next_back() == Some(number);
                is_alike.then(|| offers.pop())?.map(|(_, cube)| cube)
            }));
        }
        while board.offers.len() < board.idle {
            let Some(cube) = self.engine.split() else { break };
            board.offers.push(self.number, &cube);
            self.team.changed.notify_one();
        }
    }
}

impl Drop for Member<'_> {
    /// A member leaves when the job has ended or its sink has panicked. Either way, nobody must be
    /// left waiting for it.
    fn drop(&mut self) {
        self.team.job.end(Ok(()));
        let mut board = lock(&self.team.board);
        if self.team.keeper.is_some() && !thread::panicking() {
            self.engine.rest(&mut |cube| board.offers.push(self.number, cube));
        }
        if board.idle + board.paused > 0 {
            self.team.changed.notify_all();
            self.team.released.notify_all();
        }
    }
}
