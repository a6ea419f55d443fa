//! Counting one part: threads walk the cubes of its sum, and between their slices one of them lets
//! the scouts have their share. Whatever the scouts find changes the sum.

use std::{
    ops::Range,
    sync::{
        Mutex, TryLockError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::{
    Counter,
    plan::Sum,
    scouts::{Find, Pace, Scouts},
};
use crate::{
    Problem, Solver, StopReason,
    checkpoint::Page,
    engine::{Pile, Slice},
    search::{
        job::Job,
        solver::{Loan, lock},
        team::{self, Flow, Keeper, Start},
    },
};

/// A walk that is under way, of a problem that has just the solutions of the part.
pub(crate) struct HeadStart {
    pub job: Job,
    pub engine: Loan,
    pub found: u64,
    pub nodes: u64,
    pub work: u64,
}

/// Goes on with the sum of a part until it has found all solutions, or `limit` of them. If it ends
/// sooner, the sum's rest is up to date only if there is a page to save it in.
pub(super) fn run(
    counter: &Counter,
    part: &Problem,
    sum: &mut Sum,
    mut head_start: Option<HeadStart>,
    limit: Option<&BigUint>,
    page: Option<&Page>,
) -> Result<(), StopReason> {
    let solver = Solver::new(part);
    let scouts = Mutex::new(Scouts::new(counter, part, sum));
    while let Some(first) = sum.rest.numbers().min() {
        let (job, start, (work, nodes)) = match head_start.take() {
            Some(HeadStart { job, engine, found, nodes, work }) => {
                sum.terms[0].found = found.into();
                (job, engine.into(), (work, nodes))
            }
            None => {
                let job = counter.side_job(&solver, &sum.terms[first].cube, u64::MAX);
                let start = Start::of(&job, sum.rest.clone());
                (job, start, (0, 0))
            }
        };
        let total = sum.total();
        let board = Board {
            pace: Pace { work, nodes, share_of_limit: None, has_found: !total.is_zero() },
            total,
            goal: limit.map(|limit| limit * &sum.divisor),
            walked: first..sum.terms.len(),
            sum: std::mem::replace(sum, Sum::empty()),
            better: None,
        };
        let (board, is_favoured) = (Mutex::new(board), AtomicBool::new(false));
        let race = Race { counter, job: &job, board, scouts: &scouts, is_favoured };
        let keep = page.map(|page| |rest| page.post("sum", lock(&race.board).with_rest(rest)));
        let keeper = keep.as_ref().map(|keep| keep as Keeper);
        team::run_from(&job, start, false, &|term, slice| race.watch(term, slice), keeper);
        counter.absorb(&job);
        let Board { sum: ended, better, goal, total, walked, .. } =
            race.board.into_inner().expect("a panic would have been passed on");
        let is_enough = goal.is_some_and(|goal| total >= goal);
        let stop = job.stopped_by().filter(|_| !is_enough);
        let is_cut_short = is_enough || stop.is_some();
        if let Some(better) = better.filter(|_| !is_cut_short) {
            *sum = better;
            continue;
        }
        *sum = if is_cut_short { ended } else { Sum { rest: Pile::default(), ..ended } };
        counter.note(|approach| {
            approach.walks += walked.end;
            approach.sweeps += sum.terms.len() - walked.end;
            approach.symmetry_cubes += sum.symmetry_cubes();
        });
        return stop.map_or(Ok(()), Err);
    }
    // A sweep of the whole part has finished, or symmetry or a proof has left no cube.
    counter.note(|approach| approach.sweeps += sum.terms.len());
    Ok(())
}

/// One sum being walked.
struct Race<'a, 'c> {
    counter: &'a Counter,
    job: &'a Job,
    board: Mutex<Board>,
    scouts: &'a Mutex<Scouts<'c>>,
    /// Whether a sweep is expected to win. Then the walkers wait, and leave it the cores.
    is_favoured: AtomicBool,
}

struct Board {
    sum: Sum,
    /// The terms before these were finished when the race began, and those after have been swept.
    walked: Range<usize>,
    /// The weighted solutions so far, and how many of them reach the limit.
    total: BigUint,
    goal: Option<BigUint>,
    pace: Pace,
    /// A sum to go on with in place of this one.
    better: Option<Sum>,
}

impl Race<'_, '_> {
    /// Runs after each slice, on the thread that walked it.
    fn watch(&self, term: usize, slice: &Slice) -> Flow {
        let pace = match lock(&self.board).record(term, slice) {
            Ok(pace) => pace,
            Err(flow) => return flow,
        };
        let mut scouts = match self.scouts.try_lock() {
            Ok(scouts) => scouts,
            Err(TryLockError::WouldBlock) if self.is_favoured.load(Relaxed) => lock(self.scouts),
            Err(_) => return Flow::Continue,
        };
        while !self.job.has_ended() {
            let find = scouts.step(pace);
            let (done, left) = scouts.outlook();
            self.is_favoured.store(scouts.favour_a_sweep(), Relaxed);
            let found = || {
                let board = lock(&self.board);
                &board.total / &board.sum.divisor
            };
            self.counter.report(self.job, found, done, left);
            match find {
                Ok(None) => break,
                Ok(Some(Find::Nothing)) => {}
                Ok(Some(Find::Term(term, count))) => {
                    if lock(&self.board).settle(term, count) {
                        self.job.end(Ok(()));
                    }
                }
                Ok(Some(Find::Sum(sum))) => {
                    lock(&self.board).better = Some(sum);
                    self.job.end(Ok(()));
                }
                Err(reason) => self.job.end(Err(reason)),
            }
        }
        Flow::Continue
    }
}

impl Board {
    /// Adds a slice. The pace of the walk, or else why its cube is not to be walked further.
    fn record(&mut self, term: usize, slice: &Slice) -> Result<Pace, Flow> {
        if term >= self.walked.end {
            return Err(Flow::Drop);
        }
        self.sum.terms[term].found += slice.solutions;
        self.total += &self.sum.terms[term].weight * slice.solutions;
        self.sum.charge(slice);
        self.pace.work += slice.work;
        self.pace.nodes += slice.nodes;
        self.pace.has_found |= slice.solutions > 0;
        if let Some(goal) = &self.goal {
            if self.total >= *goal {
                return Err(Flow::Break);
            }
            let share = self.total.to_f64().zip(goal.to_f64()).map(|(total, goal)| total / goal);
            self.pace.share_of_limit = share;
        }
        Ok(self.pace)
    }

    /// Takes a sweep's count in place of the walk's. True if nothing more is needed.
    fn settle(&mut self, at: usize, count: BigUint) -> bool {
        let term = &mut self.sum.terms[at];
        self.total -= term.total();
        term.found = count;
        self.total += term.total();
        // Sweeps go from the last term to the first.
        self.walked.end = at;
        self.walked.is_empty() || self.goal.as_ref().is_some_and(|goal| self.total >= *goal)
    }

    /// The sum as it stands, given all that the threads have left.
    fn with_rest(&mut self, mut rest: Pile) -> &Sum {
        rest.retain(|term| term < self.walked.end);
        self.sum.rest = rest;
        &self.sum
    }
}
