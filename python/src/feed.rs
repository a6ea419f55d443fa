//! The engine of the lazy iterators: a worker finds results in lots, a few lots ahead of the reader.
//!
//! Several Python threads may read one feed. No lock is held while Python code can run, and the
//! lock that is held while waiting is never taken with the GIL, so they cannot deadlock.

use std::{
    collections::VecDeque,
    mem,
    ops::ControlFlow,
    process,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, AtomicU64, Ordering},
    },
    time::Duration,
};

use pavane::SearchError;
use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::{PyKeyboardInterrupt, PyRuntimeError},
    prelude::*,
    types::PyList,
};

use crate::{
    errors,
    process::{lock, try_lock},
    progress::Reports,
    run::{self, Limits, Step, Watch, Worker},
};

/// Results that were found together. A lot is never empty.
pub trait Lot: Send + Sync + 'static {
    fn len(&self) -> usize;
}

pub type Sink<'a, L> = &'a (dyn Fn(L) -> ControlFlow<()> + Sync);

type Work<L, E> = Box<dyn Fn(&Limits, Sink<'_, L>) -> Result<(), E> + Send>;

/// What a reader gets.
pub enum Next<L, E> {
    /// A lot, and the place of the result in it.
    Result(Arc<L>, usize),
    /// The search failed, after all its results were read. Every later reader gets this too.
    Failed(E),
    End,
}

pub struct Feed<L, E> {
    stage: Mutex<Stage<L, E>>,
    hand: Mutex<Hand<L>>,
    /// The function that hears of progress, until the end.
    listener: Mutex<Option<Py<PyAny>>>,
    reports: Option<Reports>,
    given: AtomicU64,
    /// The process whose threads may hold the locks.
    process: AtomicU32,
}

enum Stage<L, E> {
    Unstarted {
        work: Work<L, E>,
        timeout: Option<Duration>,
        small: bool,
    },
    Running(Worker<L, Result<(), E>>),
    Ended(Option<E>),
    /// An exception stopped the search, which must not read as finished.
    Abandoned,
}

/// Lots that have arrived, and how many results of the first have been read.
struct Hand<L> {
    lots: VecDeque<Arc<L>>,
    read: usize,
}

impl<L: Lot, E: Clone + Send + 'static> Feed<L, E> {
    /// A feed of what `work` passes to its sink, which starts when it is first read. The rules for
    /// `small` work are those of [`run::run`].
    pub fn new(
        watch: Watch,
        small: bool,
        work: impl Fn(&Limits, Sink<'_, L>) -> Result<(), E> + Send + 'static,
    ) -> Self {
        Self {
            stage: Stage::Unstarted { work: Box::new(work), timeout: watch.timeout, small }.into(),
            hand: Hand { lots: VecDeque::new(), read: 0 }.into(),
            reports: watch.progress.as_ref().map(|_| Reports::default()),
            listener: watch.progress.into(),
            given: AtomicU64::new(0),
            process: process::id().into(),
        }
    }

    /// Waits for the next result. After an exception from a signal handler, it can be asked again.
    pub fn next(&self, py: Python<'_>) -> PyResult<Next<L, E>> {
        loop {
            if let Some(result) = self.take() {
                return Ok(result);
            }
            if !self.adopt(py) {
                return Err(PyRuntimeError::new_err(run::FORKED));
            }
            // A loop in C, as in `list`, never looks at signals by itself.
            py.check_signals()?;
            self.tell(py)?;
            if let Some(end) = py.detach(|| self.refill())? {
                self.dismiss_listener();
                return Ok(end);
            }
        }
    }

    /// Stops the search, and forgets what has not been read.
    pub fn close(&self, py: Python<'_>) {
        self.stop(py, Stage::Ended(None));
    }

    /// The exception for a search that failed. What it found is what has been read.
    pub fn failure(&self, py: Python<'_>, mut error: SearchError) -> PyErr {
        if let SearchError::Stopped { found, .. } = &mut error {
            *found = self.given.load(Ordering::Relaxed).into();
        }
        errors::of_search(py, error, |_| Ok(PyList::empty(py)))
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.listener.try_lock().map_or(Ok(()), |listener| visit.call(listener.as_ref()))
    }

    /// Whether this process can use the feed. A forked child cannot if one of its parent's threads
    /// was searching or held a lock, since it has none of those threads.
    fn adopt(&self, _gil: Python<'_>) -> bool {
        let here = process::id();
        let is_usable = self.process.load(Ordering::Relaxed) == here
            || try_lock(&self.stage).is_some_and(|stage| !matches!(*stage, Stage::Running(_)))
                && try_lock(&self.hand).is_some();
        if is_usable {
            self.process.store(here, Ordering::Relaxed);
        }
        is_usable
    }

    /// Reports progress. An exception stops the search, unless it is Ctrl-C's.
    fn tell(&self, py: Python<'_>) -> PyResult<()> {
        let listener = lock(&self.listener).as_ref().map(|listener| listener.clone_ref(py));
        let Some((listener, reports)) = listener.zip(self.reports.as_ref()) else { return Ok(()) };
        reports.tell(listener.bind(py)).inspect_err(|error| {
            if !error.is_instance_of::<PyKeyboardInterrupt>(py) {
                self.stop(py, Stage::Abandoned);
            }
        })
    }

    fn stop(&self, py: Python<'_>, end: Stage<L, E>) {
        if self.adopt(py) {
            py.detach(|| {
                let mut stage = lock(&self.stage);
                lock(&self.hand).lots.clear();
                *stage = end;
            });
        }
        self.dismiss_listener();
    }

    fn dismiss_listener(&self) {
        // Dropping it can run Python code, so that happens after the lock is released.
        let _listener = lock(&self.listener).take();
    }

    /// A result that is at hand. It never waits, so it needs no look for a fork.
    fn take(&self) -> Option<Next<L, E>> {
        let mut hand = try_lock(&self.hand)?;
        let (lot, place) = (Arc::clone(hand.lots.front()?), hand.read);
        hand.read += 1;
        if hand.read == lot.len() {
            hand.lots.pop_front();
            hand.read = 0;
        }
        self.given.fetch_add(1, Ordering::Relaxed);
        Some(Next::Result(lot, place))
    }

    /// Spends a short while on getting more lots. Gives the end if nothing else is left.
    fn refill(&self) -> PyResult<Option<Next<L, E>>> {
        let mut stage = lock(&self.stage);
        if !lock(&self.hand).lots.is_empty() {
            return Ok(None);
        }
        match &mut *stage {
            Stage::Ended(error) => return Ok(Some(error.clone().map_or(Next::End, Next::Failed))),
            Stage::Abandoned => {
                return Err(PyRuntimeError::new_err("an earlier exception stopped the search"));
            }
            Stage::Running(worker) => match worker.wait()? {
                Step::Nothing => {}
                Step::Message(lot) => lock(&self.hand).lots.push_back(Arc::new(lot)),
                Step::Ended(outcome) => *stage = Stage::Ended(outcome.err()),
            },
            Stage::Unstarted { .. } => {
                *stage = self.start(mem::replace(&mut *stage, Stage::Abandoned))?;
            }
        }
        Ok(None)
    }

    fn start(&self, stage: Stage<L, E>) -> PyResult<Stage<L, E>> {
        let Stage::Unstarted { work, timeout, small } = stage else { return Ok(stage) };
        let lots = Mutex::new(VecDeque::new());
        let keep = |lot| {
            lock(&lots).push_back(Arc::new(lot));
            ControlFlow::Continue(())
        };
        if small && let Some(outcome) = run::trial(timeout, |limits| work(limits, &keep))? {
            lock(&self.hand).lots = mem::take(&mut *lock(&lots));
            return Ok(Stage::Ended(outcome.err()));
        }
        let worker = Worker::start(timeout, self.reports.clone(), move |limits, reader| {
            work(limits, &|lot| match reader.send(lot) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            })
        });
        worker.map(Stage::Running)
    }
}
