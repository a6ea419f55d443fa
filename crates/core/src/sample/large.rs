//! A part with too many solutions for a table: what is known of it, and how it is counted and walked.

use num_bigint::BigUint;

use crate::{
    Batch, Cube, Problem, SearchError, Solver, Statistics, StopReason,
    count::Counter,
    engine::{Slice, Status},
    first::Doubt,
    search::{
        job::Job,
        team::{self, Flow},
    },
    symmetry::Likeness,
};

/// The work of listing one option of a solution, which engines do not count.
const LISTING: u64 = 5;

pub(super) struct Large {
    pub solver: Solver,
    /// Guesses at the nodes and the work of walking it.
    pub nodes: f64,
    pub work: f64,
    /// Its count and the work of that, if a sweep fitted in memory and only its diagram did not.
    pub swept: Option<(BigUint, f64)>,
    pub likeness: Likeness,
}

/// How far a walk came.
pub(super) struct Walk {
    pub is_complete: bool,
    pub has_found: bool,
    pub nodes: u64,
    pub work: u64,
}

impl Large {
    pub fn problem(&self) -> &Problem {
        self.solver.problem()
    }

    /// The number of solutions of a cube, by the cheapest means and on all threads.
    pub fn count(&self, counter: &Counter, cube: &Cube) -> Result<BigUint, StopReason> {
        if !Counter::only_walks(&counter.job.settings) {
            return counter.count(&self.solver, cube, u64::MAX).map_err(SearchError::into_reason);
        }
        Ok(self.walk_together(counter, cube, None)?.into())
    }

    /// Walks a cube on all threads. Returns the number of its solutions.
    pub fn walk_together(
        &self,
        counter: &Counter,
        cube: &Cube,
        see: Option<&(dyn Fn(&Batch) + Sync)>,
    ) -> Result<u64, StopReason> {
        let job = counter.side_job(&self.solver, cube, u64::MAX);
        let watcher = |_, slice: &Slice| {
            see.inspect(|see| see(&slice.batch));
            self.report(counter, &job);
            Flow::Continue
        };
        team::run_from(&job, job.start().into(), see.is_some(), &watcher, None);
        counter.note(|approach| approach.walks += 1);
        let solutions = counter.absorb(&job).solutions;
        job.stopped_by().map_or(Ok(solutions), Err)
    }

    /// Shows the solutions to `see`, always in the same order, until the budget is spent.
    pub fn walk_alone(
        &self,
        counter: &Counter,
        budget: f64,
        mut see: impl FnMut(&Batch),
    ) -> Result<Walk, StopReason> {
        let job = counter.side_job(&self.solver, &Cube::default(), u64::MAX);
        let (mut engine, mut slice) = (job.start(), Slice::new(true));
        let (mut work, mut is_complete) = (0, false);
        while !is_complete
            && (work as f64) < budget
            && let Some(status) = job.run_slice(&mut engine, &mut slice, u64::MAX)
        {
            see(&slice.batch);
            work += slice.work + LISTING * slice.batch.size() as u64;
            is_complete = status == Status::Finished;
            self.report(counter, &job);
        }
        counter.note(|approach| approach.walks += usize::from(is_complete));
        let Statistics { nodes, solutions, .. } = counter.absorb(&job);
        job.stopped_by()
            .map_or(Ok(Walk { is_complete, has_found: solutions > 0, nodes, work }), Err)
    }

    /// Whether a budget of work proves that there is no solution.
    pub fn is_refuted(&self, counter: &Counter, budget: f64) -> Result<bool, StopReason> {
        let mut doubt = Doubt::new(&counter.job, self.problem());
        while !doubt.is_proved() && doubt.advance(budget as u64) {
            counter.job.check()?;
            counter.report(&counter.job, BigUint::default, 0.0, 0.0);
        }
        Ok(doubt.is_proved())
    }

    fn report(&self, counter: &Counter, job: &Job) {
        let Statistics { nodes, solutions, .. } = job.statistics();
        counter.report(job, || solutions.into(), nodes as f64, self.nodes - nodes as f64);
    }
}
