//! Clause learning, by CaDiCaL.
//!
//! Every call of CaDiCaL's `solve` starts its schedules afresh, so it is not called once a turn.
//! It runs as a coroutine instead: on a thread of its own, which waits inside the termination
//! callback for its next turn. That thread works only while a thread of the search waits for it, so
//! nothing depends on timing. A search that is stopped walks away, and leaves it to free its memory.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use super::strategy::{Strategy, Turn, must_stop};
use crate::{
    OptionId, Problem,
    engine::Slice,
    sat::{Encoding, literal},
    search::job::Job,
};

/// CaDiCaL takes some hundreds of bytes for each entry, so larger problems go without it. That
/// also keeps the variables within its 31 bits.
pub(super) const MAX_ENTRIES: usize = 2_000_000;

/// The work of giving CaDiCaL one literal.
const LOADING: u64 = 100;

/// How often a thread that waits for CaDiCaL looks at the limits.
const POLL: Duration = Duration::from_millis(10);

/// What a turn has come to.
#[derive(Default)]
struct Report {
    work: u64,
    conflicts: u64,
    solution: Option<Vec<OptionId>>,
    is_exhausted: bool,
}

pub(super) struct Learning<'a> {
    job: &'a Job,
    budgets: Sender<u64>,
    reports: Receiver<Report>,
}

impl<'a> Learning<'a> {
    pub fn new(problem: &Problem, job: &'a Job) -> Self {
        let ((budgets, turns), (sender, reports)) = (mpsc::channel(), mpsc::channel());
        let problem = problem.clone();
        let meter = Meter::new(&problem, turns, sender);
        // If the system refuses the thread, the channels close, and the first turn is the last.
        let _ = thread::Builder::new().spawn(move || enumerate(&problem, meter));
        Self { job, budgets, reports }
    }
}

impl Strategy for Learning<'_> {
    fn run(&mut self, budget: u64, slice: &mut Slice) -> Turn {
        let _ = self.budgets.send(budget);
        let report = loop {
            match self.reports.recv_timeout(POLL) {
                Ok(report) => break report,
                Err(RecvTimeoutError::Timeout) if !must_stop(self.job) => {}
                Err(_) => return Turn::Retired,
            }
        };
        (slice.work, slice.nodes) = (report.work, report.conflicts);
        report.solution.inspect(|solution| slice.found(solution));
        if report.is_exhausted { Turn::Exhausted } else { Turn::Paused }
    }
}

/// The life of the coroutine. `None` if the search has lost interest.
fn enumerate(problem: &Problem, mut meter: Meter) -> Option<()> {
    meter.budget = meter.turns.recv().ok()?;
    let mut solver = cadical::Solver::new();
    let mut encoding = Encoding::new(problem);
    solver.reserve(encoding.variables() as i32);
    while encoding.advance(&mut |clause| {
        // One item may have more clauses than fit in a turn.
        if meter.spend(LOADING * clause.len() as u64).is_some() {
            solver.add_clause(clause.iter().map(|&literal| literal as i32));
        }
    }) {
        meter.spend(LOADING)?;
    }
    meter.spend(LOADING)?;
    drop(encoding);
    solver.set_callbacks(Some(meter));
    while solver.solve()? {
        let variable = |option| literal(option) as i32;
        let is_chosen = |&option: &OptionId| solver.value(variable(option)) == Some(true);
        let (chosen, others): (Vec<_>, Vec<_>) = problem.options().partition(is_chosen);
        // A later solution must drop one of these options, or add one for which there is room.
        let additions = others.into_iter().filter(|&option| may_be_added(problem, option));
        solver.add_clause(chosen.iter().map(|&it| -variable(it)).chain(additions.map(variable)));
        let meter = solver.get_callbacks()?;
        meter.report.work += LOADING * problem.option_count() as u64;
        meter.report.solution = Some(chosen);
        meter.end_turn()?;
    }
    let meter = solver.get_callbacks()?;
    meter.report.is_exhausted = true;
    meter.reports.send(std::mem::take(&mut meter.report)).ok()
}

/// Whether some solution might stay one with this option added.
fn may_be_added(problem: &Problem, option: OptionId) -> bool {
    problem.option_items(option).iter().all(|&item| problem.kind(item).exact_times().is_none())
}

/// Counts CaDiCaL's work, and holds it between turns.
///
/// CaDiCaL shows only its conflicts and, by asking whether to terminate, about every eleventh
/// decision. What each of these costs is judged from the problem.
struct Meter {
    turns: Receiver<u64>,
    reports: Sender<Report>,
    /// 0 once the search has lost interest.
    budget: u64,
    report: Report,
    per_conflict: u64,
    per_call: u64,
}

impl Meter {
    fn new(problem: &Problem, turns: Receiver<u64>, reports: Sender<Report>) -> Self {
        let mut sizes = vec![0u64; problem.item_count()];
        problem
            .options()
            .flat_map(|it| problem.option_items(it))
            .for_each(|it| sizes[it.index()] += 1);
        let rivals = sizes.iter().map(|size| size * size).sum::<u64>()
            / problem.option_count().max(1) as u64;
        let size = problem.entry_count() as u64;
        let (per_conflict, per_call) = (2_000 + 150 * size.isqrt(), 1_000 + 40 * rivals);
        Self { turns, reports, budget: 0, report: Report::default(), per_conflict, per_call }
    }

    fn spend(&mut self, work: u64) -> Option<()> {
        self.report.work += work;
        if self.report.work < self.budget { Some(()) } else { self.end_turn() }
    }

    fn end_turn(&mut self) -> Option<()> {
        self.budget = 0;
        self.reports.send(std::mem::take(&mut self.report)).ok()?;
        self.budget = self.turns.recv().ok()?;
        Some(())
    }
}

impl cadical::Callbacks for Meter {
    fn terminate(&mut self) -> bool {
        self.spend(self.per_call).is_none()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, clause: &[i32]) {
        self.report.conflicts += 1;
        self.report.work += self.per_conflict + 300 * clause.len() as u64;
    }
}
