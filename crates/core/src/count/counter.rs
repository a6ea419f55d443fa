//! One question's counting: making the plan, carrying it out, and keeping the books.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::{
    Approach, Formula, Method,
    plan::{Plan, Sum},
    race::{self, HeadStart},
    sweeps::PartSweeps,
};
use crate::{
    Cube, Engine, Problem, Progress, SearchError, Solver, Statistics, StopReason,
    checkpoint::Page,
    engine::{Slice, Status},
    learn::Tuner,
    reduce::Reduced,
    search::{
        job::{Job, Settings},
        solver::lock,
    },
    spread::Planner,
    sweep::{Memory, Sweep},
};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The most work that a sweep does between two looks at the limits.
const STRIDE: u64 = 10_000_000;

/// Counts problems under the settings and the limits of one question.
pub(crate) struct Counter {
    /// It has the clock and the settings. The work is done in jobs of its own.
    pub job: Job,
    pub memory: Memory,
    /// Present if long counts are only to be planned.
    pub planner: Option<Planner>,
    /// Present if its tours are pieces of one longer walk.
    pub tuner: Option<Arc<Tuner>>,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    approach: Approach,
    /// The totals of the jobs that have ended.
    statistics: Statistics,
    last_report: Duration,
}

/// How a short walk went.
pub(crate) enum Trial {
    Counted(u64),
    Unfinished(Box<HeadStart>),
}

impl Counter {
    pub fn new(settings: &Settings) -> Result<Self, SearchError> {
        let job = Job::new(settings.clone(), u64::MAX)?;
        Ok(Self {
            job,
            memory: Memory::new(settings.memory),
            planner: None,
            tuner: None,
            books: Mutex::default(),
        })
    }

    pub fn planning(self, planner: Planner) -> Self {
        Self { planner: Some(planner), ..self }
    }

    /// Whether the settings rule out every shortcut.
    pub fn only_walks(settings: &Settings) -> bool {
        settings.method == Method::Walk
            || settings.method == Method::Auto
                && settings.engine != Engine::Auto
                && !settings.keeps_shortcuts
    }

    /// What [`count`](Self::count) gives, or how that follows from the tallies of a plan.
    pub fn formula(
        &self,
        solver: &Solver,
        cube: &Cube,
        limit: u64,
    ) -> Result<Formula, SearchError> {
        match &self.planner {
            Some(planner) => planner.count(self, solver, cube),
            None => self.count(solver, cube, limit).map(Formula::Number),
        }
    }

    /// The number of solutions of a cube, or `limit` if that is less. `u64::MAX` is no limit.
    pub fn count(&self, solver: &Solver, cube: &Cube, limit: u64) -> Result<BigUint, SearchError> {
        let mut head_start = None;
        if !self.only_sweeps() {
            match self.trial(solver, cube, limit)? {
                Trial::Counted(count) => return Ok(count.into()),
                Trial::Unfinished(walk) => head_start = Some(*walk),
            }
        }
        let Some(reduced) = Reduced::new(solver.problem(), cube) else { return Ok(BigUint::ZERO) };
        let parts: Vec<Problem> = reduced.parts().into_iter().map(|part| part.problem).collect();
        // The head start numbers options as the whole problem does, so it could not be saved.
        let head_start = head_start.filter(|_| self.job.settings.journal.is_none());
        let mut plan = Plan { sums: vec![Sum::whole(); parts.len()] };
        let limit = (limit < u64::MAX).then(|| BigUint::from(limit));
        let end = if let [part] = &parts[..] {
            self.count_part(part, &mut plan.sums[0], head_start, limit.as_ref())
        } else {
            drop(head_start);
            self.note(|approach| approach.parts += parts.len());
            self.multiply(&parts, &mut plan, limit.as_ref())
        };
        let found = limit.into_iter().fold(plan.found(), Ord::min);
        match end {
            Ok(()) => Ok(found),
            Err(reason) => Err(SearchError::stopped(reason, found)),
        }
    }

    /// About the work that it takes to look for a shortcut.
    pub fn trial_budget(problem: &Problem) -> u64 {
        300_000 + 30 * problem.entry_count() as u64
    }

    /// Walks for the [trial's budget](Self::trial_budget).
    pub fn trial(&self, solver: &Solver, cube: &Cube, limit: u64) -> Result<Trial, SearchError> {
        let job = self.side_job(solver, cube, limit);
        let (mut engine, mut slice) = (job.start(), Slice::new(false));
        let budget = Self::trial_budget(solver.problem());
        let (mut work, mut status) = (0, Some(Status::Paused));
        while status == Some(Status::Paused) && (work < budget || job.has_ended()) {
            status = job.run_slice(&mut engine, &mut slice, u64::MAX);
            work += slice.work;
        }
        let Statistics { nodes, solutions: found, .. } = self.absorb(&job);
        job.outcome()?;
        if status != Some(Status::Paused) {
            self.note(|approach| approach.walks += 1);
            return Ok(Trial::Counted(found));
        }
        let job = self.side_job(solver, cube, u64::MAX);
        Ok(Trial::Unfinished(Box::new(HeadStart { job, engine, found, nodes, work })))
    }

    /// Counts parts until the plan has found all solutions, or `limit` of them.
    fn multiply(
        &self,
        parts: &[Problem],
        plan: &mut Plan,
        limit: Option<&BigUint>,
    ) -> Result<(), StopReason> {
        // One part with no solution settles it all. So the easy parts come first, and then one
        // solution of each of the others, before any long count.
        for (part, sum) in parts.iter().zip(&mut plan.sums).filter(|_| !self.only_sweeps()) {
            match self.trial(&Solver::new(part), &Cube::default(), u64::MAX) {
                Ok(Trial::Counted(0)) => return Ok(()),
                Ok(Trial::Counted(count)) => *sum = Sum::counted(count.into()),
                Ok(Trial::Unfinished(walk)) => sum.terms[0].found = walk.found.into(),
                Err(error) => return Err(error.into_reason()),
            }
        }
        for (part, sum) in parts.iter().zip(&mut plan.sums) {
            if sum.found().is_zero() {
                self.count_part(part, sum, None, Some(&1u32.into()))?;
            }
            if sum.found().is_zero() {
                return Ok(());
            }
        }
        for (at, part) in parts.iter().enumerate() {
            if plan.sums[at].is_counted() {
                continue;
            }
            let found = limit.map(|limit| (limit, plan.found()));
            let enough = match found {
                Some((limit, found)) if found >= *limit => break,
                Some((limit, found)) => Some(limit.div_ceil(&(found / plan.sums[at].found()))),
                None => None,
            };
            self.count_part(part, &mut plan.sums[at], None, enough.as_ref())?;
        }
        Ok(())
    }

    /// Counts a part until its sum has found all solutions, or `limit` of them.
    fn count_part(
        &self,
        part: &Problem,
        sum: &mut Sum,
        head_start: Option<HeadStart>,
        limit: Option<&BigUint>,
    ) -> Result<(), StopReason> {
        let page = Page::new(&self.job.settings, "part", part);
        let saved: Option<Sum> = page.as_ref().and_then(|page| page.read("sum"));
        let is_enough = |sum: &Sum| sum.is_counted() || limit.is_some_and(|it| sum.found() >= *it);
        *sum = saved.unwrap_or_else(Sum::whole);
        if is_enough(sum) {
            return Ok(());
        }
        let end = match self.only_sweeps() {
            true => self.sweep(part).map(|count| *sum = Sum::counted(count)),
            false => race::run(self, part, sum, head_start, limit, page.as_ref()),
        };
        page.inspect(|page| page.post("sum", sum));
        end
    }

    fn only_sweeps(&self) -> bool {
        self.job.settings.method == Method::Sweep
    }

    fn sweep(&self, part: &Problem) -> Result<BigUint, StopReason> {
        let mut sweeps = PartSweeps::new(vec![part.clone()]);
        self.note(|approach| approach.sweeps += 1);
        loop {
            self.job.check()?;
            if let Some(count) = sweeps.advance(self, u64::MAX)? {
                return Ok(count);
            }
            self.report(&self.job, BigUint::default, sweeps.work() as f64, sweeps.forecast());
        }
    }

    /// Runs a sweep for a short while, and books that. The count, once it is known.
    pub fn advance(&self, sweep: &mut Sweep, budget: u64) -> Result<Option<BigUint>, StopReason> {
        let states = sweep.states();
        let outcome = sweep.run(budget.min(STRIDE));
        let Books { approach, statistics, .. } = &mut *lock(&self.books);
        approach.states += sweep.states() - states;
        statistics.threads = statistics.threads.max(sweep.threads());
        Ok(outcome?)
    }

    /// A job with the question's settings and what is left of its time. It reports no progress.
    pub fn side_job(&self, solver: &Solver, cube: &Cube, limit: u64) -> Job {
        let settings = Settings {
            solver: solver.clone(),
            cube: cube.clone(),
            timeout: self.job.time_left(),
            report: None,
            ..self.job.settings.clone()
        };
        Job::new(settings, limit).expect("the cube names options of the problem")
    }

    /// Adds the totals of a job that has ended, and returns them.
    pub fn absorb(&self, job: &Job) -> Statistics {
        let (totals, statistics) = (job.statistics(), &mut lock(&self.books).statistics);
        statistics.nodes += totals.nodes;
        statistics.gpu_nodes += totals.gpu_nodes;
        statistics.is_tuned |= totals.is_tuned;
        statistics.solutions += totals.solutions;
        statistics.threads = statistics.threads.max(totals.threads);
        totals
    }

    pub fn note(&self, change: impl FnOnce(&mut Approach)) {
        change(&mut lock(&self.books).approach);
    }

    /// Tells the caller how a running job stands, if it is time to. `left` is 0 if it is unknown.
    pub fn report(&self, job: &Job, found: impl FnOnce() -> BigUint, done: f64, left: f64) {
        let Some(report) = &self.job.settings.report else { return };
        let mut statistics = self.statistics();
        {
            let last_report = &mut lock(&self.books).last_report;
            if statistics.elapsed < *last_report + REPORT_INTERVAL {
                return;
            }
            *last_report = statistics.elapsed;
        }
        let running = job.statistics();
        statistics.nodes += running.nodes;
        statistics.threads = statistics.threads.max(running.threads);
        statistics.solutions = found().to_u64().unwrap_or(u64::MAX);
        let fraction = (left > 0.0).then(|| done / (done + left));
        report(&Progress::new(statistics, fraction));
    }

    pub fn statistics(&self) -> Statistics {
        let statistics = lock(&self.books).statistics;
        let elapsed = self.job.statistics().elapsed;
        Statistics { elapsed, threads: statistics.threads.max(1), ..statistics }
    }

    pub fn approach(&self) -> Approach {
        lock(&self.books).approach.clone()
    }
}
