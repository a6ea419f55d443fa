//! One run of a search: its limits and its totals, shared by all its threads.

use std::{
    num::NonZero,
    sync::{Arc, Mutex, OnceLock},
    time::{Duration, Instant},
};

use super::{
    CancelToken, Progress, Search, SearchError, Solver, Statistics, StopReason,
    progress::Monitor,
    solver::{Loan, lock},
};
use crate::{
    Branching, Checkpoint, Cube, DeviceError, Engine, Group, Method,
    checkpoint::Journal,
    engine::{Rule, Slice, Status},
    learn::Tuner,
    simd::InstructionSet,
};

/// The work between two looks at the limits and at idle threads.
pub(crate) const SLICE: u64 = 100_000;

pub(crate) type Report = Arc<dyn Fn(&Progress) + Send + Sync>;

/// Everything that a [`Search`] was told.
#[derive(Clone)]
pub(crate) struct Settings {
    pub solver: Solver,
    pub cube: Cube,
    pub limit: u64,
    pub timeout: Option<Duration>,
    /// In bytes. `None` stands for half of what is available.
    pub memory: Option<u64>,
    pub method: Method,
    /// The symmetries that tell solutions apart. `None` stands for all of them.
    pub group: Option<Arc<Group>>,
    pub cancel: Option<CancelToken>,
    pub threads: usize,
    pub engine: Engine,
    pub branching: Branching,
    pub simd: InstructionSet,
    pub seed: u64,
    pub report: Option<Report>,
    /// A question that can be resumed takes this out, and puts a journal in its place.
    pub checkpoint: Option<Checkpoint>,
    pub journal: Option<Arc<Journal>>,
    /// Whether a resumed run began with shortcuts, which a named engine then leaves in place.
    pub keeps_shortcuts: bool,
}

impl Settings {
    pub fn new(solver: Solver) -> Self {
        Self {
            solver,
            cube: Cube::default(),
            limit: u64::MAX,
            timeout: None,
            memory: None,
            method: Method::default(),
            group: None,
            cancel: None,
            threads: 0,
            engine: Engine::default(),
            branching: Branching::default(),
            simd: InstructionSet::default(),
            seed: 0,
            report: None,
            checkpoint: None,
            journal: None,
            keeps_shortcuts: false,
        }
    }

    /// The number of threads. Finding the cores takes system calls, so short searches never ask.
    pub fn thread_count(&self) -> usize {
        thread_count(self.threads)
    }

    /// The rule that a walk starts with.
    pub fn rule(&self) -> Rule {
        match &self.branching {
            Branching::Auto => Rule::Usual,
            Branching::Fewest => Rule::Fewest,
            Branching::Learned(model) => self.solver.rule(model, self.simd).unwrap_or_default(),
        }
    }
}

/// The number of threads that a setting stands for, where 0 is one for each core.
pub(crate) fn thread_count(setting: usize) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    NonZero::new(setting).map_or_else(cores, NonZero::get).min(Search::MAX_THREADS)
}

pub(crate) struct Job {
    pub settings: Settings,
    limit: u64,
    started: Instant,
    totals: Mutex<Statistics>,
    /// How the job ended, once it has. The first reason stands.
    end: OnceLock<Result<(), StopReason>>,
    /// What has gone wrong with the GPU. It stops the job as a limit would.
    failure: OnceLock<DeviceError>,
    monitor: Option<Mutex<Monitor>>,
    pub tuner: Arc<Tuner>,
}

impl Job {
    /// A job that is complete after `limit` solutions.
    pub fn new(settings: Settings, limit: u64) -> Result<Self, SearchError> {
        SearchError::check_cube(settings.solver.problem(), &settings.cube)?;
        let failure = (settings.engine == Engine::Gpu).then(pavane_gpu::open).and_then(Result::err);
        if settings.checkpoint.is_some() {
            return Err(SearchError::NOT_RESUMABLE);
        }
        Ok(Self {
            limit,
            failure: failure.map(OnceLock::from).unwrap_or_default(),
            started: Instant::now(),
            totals: Mutex::new(Statistics { threads: 1, ..Statistics::default() }),
            end: if limit == 0 { Ok(()).into() } else { OnceLock::new() },
            monitor: settings.report.clone().map(|report| Mutex::new(Monitor::new(report))),
            tuner: Arc::new(Tuner::new(&settings, limit == u64::MAX)),
            settings,
        })
    }

    /// An engine with no cube.
    pub fn engine(&self) -> Loan {
        self.borrow(self.settings.engine)
    }

    /// The same for many short searches, each of which would wait long for a GPU.
    pub fn cpu_engine(&self) -> Loan {
        self.borrow(self.settings.engine.on_cpu())
    }

    fn borrow(&self, engine: Engine) -> Loan {
        let mut engine = self.settings.solver.borrow(engine, self.settings.simd);
        engine.steer(&self.settings.rule());
        engine
    }

    /// An engine that has the whole job before it.
    pub fn start(&self) -> Loan {
        let mut engine = self.engine();
        engine.start(&self.settings.cube);
        engine
    }

    /// Runs an engine for one slice, or until it has found `wanted` solutions, and commits that.
    /// `None` if the job has ended instead.
    pub fn run_slice(&self, engine: &mut Loan, slice: &mut Slice, wanted: u64) -> Option<Status> {
        if let Some(reason) = self.stop_reason() {
            self.end(Err(reason));
        }
        if self.has_ended() {
            return None;
        }
        slice.renew(SLICE, wanted.min(self.limit - lock(&self.totals).solutions));
        if engine.follow(&self.tuner).is_some() {
            lock(&self.totals).is_tuned = true;
        }
        let status = engine.run(slice);
        self.commit(slice);
        self.tuner.follow(slice.work, &self.settings);
        if let Some(Ok(mut monitor)) = self.monitor.as_ref().map(Mutex::try_lock) {
            monitor.tick(self);
        }
        Some(status)
    }

    /// Looks at the limits and reports progress, for work that is not an engine's. False once the
    /// job has ended.
    pub fn goes_on(&self) -> bool {
        if let Some(reason) = self.stop_reason() {
            self.end(Err(reason));
        }
        if let Some(Ok(mut monitor)) = self.monitor.as_ref().map(Mutex::try_lock) {
            monitor.tick(self);
        }
        !self.has_ended()
    }

    /// Adds a slice to the totals, after dropping its solutions beyond the limit.
    pub fn commit(&self, slice: &mut Slice) {
        let mut totals = lock(&self.totals);
        slice.truncate(self.limit - totals.solutions);
        totals.nodes += slice.nodes;
        totals.gpu_nodes += slice.gpu_nodes;
        totals.solutions += slice.solutions;
        if let Some(error) = slice.failure {
            self.failure.get_or_init(|| error);
        }
        if totals.solutions == self.limit {
            self.end(Ok(()));
        }
    }

    /// What would cut the job short now, if anything.
    pub fn stop_reason(&self) -> Option<StopReason> {
        let Settings { cancel, journal, .. } = &self.settings;
        if cancel.as_ref().is_some_and(CancelToken::is_cancelled)
            || journal.as_deref().is_some_and(Journal::has_failed)
        {
            return Some(StopReason::Cancelled);
        }
        if let Some(&error) = self.failure.get() {
            return Some(StopReason::Device(error));
        }
        let late = self.settings.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout);
        late.then_some(StopReason::TimeLimit)
    }

    /// What is left of the time limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.settings.timeout.map(|timeout| timeout.saturating_sub(self.started.elapsed()))
    }

    /// Fails if the job must stop.
    pub fn check(&self) -> Result<(), StopReason> {
        self.stop_reason().map_or(Ok(()), Err)
    }

    pub fn end(&self, outcome: Result<(), StopReason>) {
        self.end.get_or_init(|| outcome);
    }

    pub fn has_ended(&self) -> bool {
        self.end.get().is_some()
    }

    /// What cut the job short, if anything has.
    pub fn stopped_by(&self) -> Option<StopReason> {
        self.end.get()?.err()
    }

    /// The verdict on a job that has ended. One thread may reach the limit while another is stopped.
    pub fn outcome(&self) -> Result<(), SearchError> {
        let found = lock(&self.totals).solutions;
        match self.end.get() {
            Some(&Err(reason)) if found < self.limit => Err(SearchError::stopped(reason, found)),
            _ => Ok(()),
        }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Takes note of how a walk that was run for this job, in one of its own, was carried out.
    pub fn add_walk(&self, walk: Statistics) {
        let mut totals = lock(&self.totals);
        totals.threads += walk.threads - 1;
        totals.is_tuned |= walk.is_tuned;
    }

    pub fn add_thread(&self) {
        lock(&self.totals).threads += 1;
    }

    pub fn statistics(&self) -> Statistics {
        Statistics { elapsed: self.started.elapsed(), ..*lock(&self.totals) }
    }
}
