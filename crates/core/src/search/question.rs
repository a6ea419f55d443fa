//! One question to a solver: its settings, and the forms that its answer can take.

use std::{
    fmt,
    ops::ControlFlow,
    sync::{Arc, Mutex},
    time::Duration,
};

use num_bigint::BigUint;

use super::{
    CancelToken, Estimate, Portion, Progress, SearchError, Solution, Solutions, Solver, Statistics,
    Uniqueness, estimate,
    job::{Job, Settings},
    solver::lock,
    team,
};
use crate::{
    Approach, Batch, Cube, Engine, Method, OptionId, checkpoint::Question, count::Counter,
    engine::Slice, simd::InstructionSet, spread::Goal,
};

/// A question to a [`Solver`]. Set it up with the methods that return `Self`, then ask it, as often
/// as you like.
///
/// Counts and the set of all solutions never depend on the engine, the CPU or the threads. With
/// one thread, neither the order of solutions nor the first one varies between runs or CPUs.
#[must_use = "a search does nothing until it is asked for an answer"]
#[derive(Clone)]
pub struct Search {
    pub(crate) settings: Settings,
    pub(crate) statistics: Statistics,
    approach: Option<Approach>,
}

impl Search {
    /// The most threads that a search starts, whatever it is asked for.
    pub const MAX_THREADS: usize = 1024;

    pub(super) fn new(solver: Solver) -> Self {
        Self { settings: Settings::new(solver), statistics: Statistics::default(), approach: None }
    }

    /// Keeps to solutions that hold these options. If they clash, there are none.
    pub fn given(mut self, options: impl IntoIterator<Item = impl Into<OptionId>>) -> Self {
        self.settings.cube.taken.extend(options.into_iter().map(Into::into));
        self
    }

    /// Keeps to solutions that hold none of these options.
    pub fn bar(mut self, options: impl IntoIterator<Item = impl Into<OptionId>>) -> Self {
        self.settings.cube.barred.extend(options.into_iter().map(Into::into));
        self
    }

    /// Keeps to the solutions of a cube.
    pub fn within(self, cube: &Cube) -> Self {
        self.given(cube.taken.iter().copied()).bar(cube.barred.iter().copied())
    }

    /// Ends the search, successfully, after this many solutions.
    pub fn limit(mut self, solutions: u64) -> Self {
        self.settings.limit = solutions;
        self
    }

    /// Stops the search with an error when this long has passed since it was asked.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Caps the bytes that tables of states and of classes may take, over all threads. The default
    /// is half of the memory that is available. Walking needs no such table.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.settings.memory = Some(bytes);
        self
    }

    /// Stops the search with an error when the token is cancelled.
    pub fn cancel_token(mut self, token: CancelToken) -> Self {
        self.settings.cancel = Some(token);
        self
    }

    /// Sets the number of threads. The default, 0, is one for each core. A short search stays on
    /// the calling thread.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Names the engine, in place of [`Engine::Auto`].
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = engine;
        self
    }

    /// Names the way to count, in place of [`Method::Auto`].
    pub fn method(mut self, method: Method) -> Self {
        self.settings.method = method;
        self
    }

    /// Caps the vector instructions, in place of the environment variable `PAVANE_SIMD`.
    pub fn instruction_set(mut self, cap: InstructionSet) -> Self {
        self.settings.simd = cap;
        self
    }

    /// Seeds the random choices, such as the probes of [`estimate`](Self::estimate). The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Has `report` called about ten times a second, from any of the search's threads. The estimate
    /// of the time left takes about 3% of one thread.
    pub fn on_progress(mut self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.settings.report = Some(Arc::new(report));
        self
    }

    /// Any one solution, or `None` if it is proved that there is none.
    pub fn first(&mut self) -> Result<Option<Solution>, SearchError> {
        Ok(self.collect(1)?.pop())
    }

    /// All solutions, up to the [`limit`](Self::limit).
    pub fn all(&mut self) -> Result<Vec<Solution>, SearchError> {
        self.collect(self.settings.limit)
    }

    /// Whether there is no solution, one, or more. The limit does not apply.
    pub fn uniqueness(&mut self) -> Result<Uniqueness, SearchError> {
        let mut found = self.collect(2)?.into_iter();
        Ok(match (found.next(), found.next()) {
            (Some(first), Some(second)) => Uniqueness::Multiple(first, second),
            (Some(only), None) => Uniqueness::Unique(only),
            (None, _) => Uniqueness::None,
        })
    }

    /// The number of solutions, or the [`limit`](Self::limit) if that is less.
    ///
    /// By default this finds shortcuts where there are any: see [`Method`].
    pub fn count(&mut self) -> Result<BigUint, SearchError> {
        if self.settings.checkpoint.is_some() {
            return self.keeping(Question::Goal(Goal::Count), Self::count);
        }
        // A test of existence or uniqueness is a search for solutions, with all the means of one.
        let is_test = self.settings.limit <= 2 && self.settings.method == Method::Auto;
        if is_test || Counter::only_walks(&self.settings) {
            self.walk(self.settings.limit, None)?;
            return Ok(self.statistics.solutions.into());
        }
        self.with_counter(|counter| {
            let Settings { solver, cube, limit, .. } = &counter.job.settings;
            counter.count(solver, cube, *limit)
        })
    }

    /// Passes all solutions, up to the [`limit`](Self::limit), to `sink` as they are found, until
    /// it breaks. This is the fastest way to list them.
    ///
    /// `sink` runs on the threads of the search, several at once, and each waits for it to return.
    /// So memory stays bounded however slow it is. Batches are never empty.
    pub fn stream(
        &mut self,
        sink: impl Fn(&Batch) -> ControlFlow<()> + Sync,
    ) -> Result<(), SearchError> {
        self.keeping_list(Question::Stream, &sink, |search, sink| {
            search.walk(search.settings.limit, Some(sink))
        })
    }

    /// An iterator that searches only as far as it is read, or a bounded way ahead with threads.
    /// It starts one, whatever the setting, if no solution comes at once.
    pub fn solutions(&self) -> Solutions {
        Solutions::new(self.settings.clone())
    }

    /// Estimates the size of the whole search from random probes, without running it.
    pub fn estimate(&mut self) -> Result<Estimate, SearchError> {
        let job = Job::new(self.settings.clone(), u64::MAX)?;
        let estimate = estimate::estimate(&job);
        self.statistics = job.statistics();
        estimate
    }

    /// Searches on the calling thread for a budget of work, roughly in nanoseconds, and hands back
    /// the rest. It returns sooner if it has found many solutions, and heeds no other limit.
    ///
    /// Each cube of the rest can be searched [`within`](Self::within), later or elsewhere, by any
    /// engine. Doing so again and again comes to an end, however small the budget.
    pub fn advance(&mut self, budget: u64) -> Result<Portion, SearchError> {
        let job = Job::new(self.settings.clone(), u64::MAX)?;
        let (mut engine, mut slice) = (job.start(), Slice::new(true));
        slice.renew(budget, u64::MAX);
        engine.run(&mut slice);
        job.commit(&mut slice);
        self.statistics = job.statistics();
        let mut rest = Vec::new();
        engine.rest(&mut |cube| rest.push(cube.clone()));
        Ok(Portion { solutions: slice.batch, rest })
    }

    /// What the last answer took, also if it was an error.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// How the last count, or list of distinct solutions, was made. `None` after other questions,
    /// and after a count whose settings allowed nothing but walking.
    pub fn approach(&self) -> Option<&Approach> {
        self.approach.as_ref()
    }

    /// Answers a question with a counter, and keeps its records.
    pub(crate) fn with_counter<T>(
        &mut self,
        question: impl FnOnce(&Counter) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        (self.statistics, self.approach) = Default::default();
        let counter = Counter::new(&self.settings)?;
        let answer = question(&counter);
        (self.statistics, self.approach) = (counter.statistics(), Some(counter.approach()));
        answer
    }

    fn collect(&mut self, limit: u64) -> Result<Vec<Solution>, SearchError> {
        self.gather(|search, keep| search.walk(limit, Some(keep)))
    }

    /// The solutions that `stream` passes to its sink. If it is stopped, the error has them.
    pub(crate) fn gather(
        &mut self,
        stream: impl FnOnce(&mut Self, team::Sink<'_>) -> Result<(), SearchError>,
    ) -> Result<Vec<Solution>, SearchError> {
        if self.settings.checkpoint.is_some() {
            return Err(SearchError::NOT_RESUMABLE);
        }
        let found = Mutex::new(Vec::new());
        let keep = |batch: &Batch| {
            lock(&found).extend(batch.iter().map(Solution::new));
            ControlFlow::Continue(())
        };
        let mut outcome = stream(self, &keep);
        let mut found = std::mem::take(&mut *lock(&found));
        if let Err(SearchError::Stopped { solutions, .. }) = &mut outcome {
            *solutions = std::mem::take(&mut found);
        }
        outcome.map(|()| found)
    }

    fn walk(&mut self, limit: u64, sink: Option<team::Sink<'_>>) -> Result<(), SearchError> {
        (self.statistics, self.approach) = Default::default();
        let job = Job::new(self.settings.clone(), limit)?;
        let outcome = crate::first::run(&job, sink);
        self.statistics = job.statistics();
        outcome
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { solver, cube, engine, .. } = &self.settings;
        let mut search = f.debug_struct("Search");
        search.field("solver", solver).field("cube", cube).field("engine", engine);
        search.finish_non_exhaustive()
    }
}
