//! The searches that an explanation is made of, all under the limits of one job.

use std::{
    cell::Cell,
    ops::ControlFlow,
    sync::{Arc, OnceLock},
    time::Duration,
};

use super::whole::Whole;
use crate::{
    Batch, Cube, ItemId, OptionId, Problem, Progress, SearchError, Solver, Statistics,
    engine::Slice,
    first,
    relax::{Refutation, Refuter},
    search::{
        job::{Job, Report, Settings},
        progress::INTERVAL,
    },
};

/// What a trial says of some items.
pub(super) enum Finding {
    /// These options satisfy them all.
    Satisfied(Vec<OptionId>),
    /// Nothing does, or even satisfies just these of them.
    Unsatisfiable(Option<Vec<ItemId>>),
    /// The budget ran out.
    TooHard,
}

pub(super) struct Trials<'a> {
    pub job: &'a Job,
    /// Whether the linear relaxation goes first, since it has refuted the whole problem.
    pub counts_first: bool,
    /// The share of the items that are known to be essential or needless.
    pub decided: Cell<f64>,
    next_report: Cell<Duration>,
}

impl<'a> Trials<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, counts_first: false, decided: Cell::new(0.0), next_report: Cell::new(INTERVAL) }
    }

    /// Looks for options that satisfy these items.
    pub fn run(
        &self,
        whole: &Whole<'_>,
        items: &[ItemId],
        budget: u64,
    ) -> Result<Finding, SearchError> {
        self.job.check()?;
        let (part, cube) = match whole.keep(items) {
            Ok(part) => part,
            Err(item) => return Ok(Finding::Unsatisfiable(Some(vec![item]))),
        };
        if self.counts_first && self.refute(&part.problem, &cube, budget).is_some() {
            return Ok(Finding::Unsatisfiable(None));
        }
        let solver = Solver::new(&part.problem);
        let settings = Settings { solver, cube, ..self.job.settings.clone() };
        Ok(match self.search(settings, budget)? {
            Finding::Satisfied(options) => {
                Finding::Satisfied(options.iter().map(|it| part.options[it.index()]).collect())
            }
            other => other,
        })
    }

    /// The items of a counting argument that there is no solution, if `budget` work finds one.
    pub fn refute(&self, problem: &Problem, cube: &Cube, budget: u64) -> Option<Vec<ItemId>> {
        match Refuter::new(problem, cube).run(budget, &|| self.job.stop_reason().is_some()) {
            Refutation::Proved(items) => Some(items),
            Refutation::Impossible | Refutation::Undecided => None,
        }
    }

    /// Looks for a solution in what is left of the job's time.
    pub fn search(&self, settings: Settings, budget: u64) -> Result<Finding, SearchError> {
        let settings =
            Settings { timeout: self.job.time_left(), report: self.report(), ..settings };
        let (trial, found) = (Job::new(settings, 1)?, OnceLock::new());
        let keep = |batch: &Batch| {
            found.get_or_init(|| batch.iter().flatten().copied().collect());
            ControlFlow::Continue(())
        };
        let outcome = first::run_within(&trial, Some(&keep), budget);
        let mut slice = Slice::new(false);
        slice.nodes = trial.statistics().nodes;
        self.job.commit(&mut slice);
        outcome?;
        Ok(match found.into_inner() {
            Some(solution) => Finding::Satisfied(solution),
            None if trial.has_ended() => Finding::Unsatisfiable(None),
            None => Finding::TooHard,
        })
    }

    /// Reports if it is time to, and gives the means for the next trial to do so in turn.
    fn report(&self) -> Option<Report> {
        let report = self.job.settings.report.clone()?;
        let (before, fraction) = (self.job.statistics(), Some(self.decided.get()));
        // Items take such different times that their share says nothing of the time left.
        let tell = move |statistics| {
            report(&Progress { fraction, ..Progress::new(statistics, None) });
        };
        if before.elapsed >= self.next_report.get() {
            self.next_report.set(before.elapsed + INTERVAL);
            tell(before);
        }
        Some(Arc::new(move |Progress { statistics: trial, .. }: &Progress| {
            let (nodes, elapsed) = (before.nodes + trial.nodes, before.elapsed + trial.elapsed);
            tell(Statistics { nodes, elapsed, ..*trial });
        }))
    }
}
