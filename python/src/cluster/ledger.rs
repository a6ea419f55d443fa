//! The driver's ledger and a worker's runner. Between them, tasks and reports are only bytes.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use pavane::{
    CancelToken, SearchError, StopReason,
    spread::{self, Goal, Report, Task},
};
use pyo3::{
    exceptions::PyRuntimeError,
    prelude::*,
    types::{PyBytes, PyList},
};

use crate::{
    errors::{self, invalid},
    models::Model,
    problem::Problem,
    process::lock,
    progress::{self, Reports},
    run::{Limits, Watch},
    settings::{CHECKPOINT, CUBE, Keywords, OF_PROBLEM, SEARCH, Settings, Tuning},
    values::{self, Any},
};

/// The goal of a count.
pub fn goal(distinct: bool) -> Goal {
    if distinct { Goal::CountDistinct } else { Goal::Count }
}

/// What is done of a search, and what is left.
#[pyclass(frozen, module = "pavane._native")]
pub struct Ledger {
    /// `None` once it is closed, which lets go of the checkpoint and the listener.
    open: Mutex<Option<(spread::Ledger, Watch)>>,
    /// The problem whose solutions are listed.
    listed: Option<Py<Problem>>,
    started: Instant,
    reports: Reports,
}

#[pymethods]
impl Ledger {
    /// Plans the count of a problem or a model, for so many threads.
    #[staticmethod]
    fn counting(
        subject: &Any<'_>,
        threads: usize,
        limit: Option<&Any<'_>>,
        distinct: bool,
        method: &str,
        settings: &Keywords<'_>,
    ) -> PyResult<Self> {
        let (py, started, model) = (subject.py(), Instant::now(), subject.cast::<Model>().ok());
        let allowed = [SEARCH, CHECKPOINT, if model.is_some() { &[] } else { CUBE }];
        let mut settings = Settings::read(Some(settings), &allowed)?.limited(limit)?;
        settings.tuning.method = values::choice(method)?;
        let ledger = match model {
            Some(model) => model.get().ask(py, &settings, distinct, move |it| it.ledger(threads)),
            None => {
                let plan = move |mut it: pavane::Search| it.ledger(goal(distinct), threads);
                subject.cast::<Problem>()?.get().ask(py, &settings, plan)
            }
        };
        Ok(Self::new(ledger?, settings.watch, None, started))
    }

    /// Plans the list of a problem's solutions.
    #[staticmethod]
    fn listing(
        problem: Bound<'_, Problem>,
        threads: usize,
        limit: Option<&Any<'_>>,
        settings: &Keywords<'_>,
    ) -> PyResult<Self> {
        let (py, started) = (problem.py(), Instant::now());
        let settings = Settings::read(Some(settings), OF_PROBLEM)?.limited(limit)?;
        let ledger = problem.get().ask(py, &settings, move |mut it| it.ledger(Goal::List, threads));
        Ok(Self::new(ledger?, settings.watch, Some(problem.unbind()), started))
    }

    /// All that a runner needs.
    fn brief(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.with(py, |ledger, _| ledger.brief())
    }

    /// Up to so many new tasks.
    fn take(&self, py: Python<'_>, tasks: usize) -> PyResult<Vec<Vec<u8>>> {
        self.with(py, |ledger, _| ledger.take(tasks).iter().map(Task::to_bytes).collect())
    }

    /// Adds a report unless it is a repeat, and gives its solutions if they are listed.
    fn record<'py>(&self, py: Python<'py>, report: &[u8]) -> PyResult<Bound<'py, PyList>> {
        let report = Report::from_bytes(report).map_err(invalid)?;
        let (added, saved) = self.with(py, |ledger, watch| {
            let before = ledger.found();
            ledger.record(&report);
            if watch.progress.is_some() {
                let (found, elapsed) = (ledger.found(), self.started.elapsed());
                self.reports.post(progress::Report::of(&found, ledger.fraction(), elapsed));
            }
            (usize::try_from(ledger.found() - before).unwrap_or(0), ledger.save_if_due())
        })?;
        saved.map_err(|error| failure(py, error))?;
        self.tell(py)?;
        let Some(problem) = &self.listed else { return Ok(PyList::empty(py)) };
        let solutions = report.solutions().iter().take(added);
        let solutions = solutions.map(|it| problem.get().names.solution(py, it));
        PyList::new(py, solutions.collect::<PyResult<Vec<_>>>()?)
    }

    fn is_complete(&self, py: Python<'_>) -> PyResult<bool> {
        self.with(py, |ledger, _| ledger.is_complete())
    }

    /// The count, once the ledger is complete.
    fn found<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        values::count(py, self.with(py, |ledger, _| ledger.found())?)
    }

    /// Raises TimeLimitError if the time is up. Else gives the seconds left, if there is a limit.
    fn check_time(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        let (limit, found) = self.with(py, |ledger, watch| (watch.timeout, ledger.found()))?;
        match limit.map(|limit| limit.saturating_sub(self.started.elapsed())) {
            Some(Duration::ZERO) => {
                Err(errors::stopped(py, StopReason::TimeLimit, found, PyList::empty(py), None))
            }
            left => Ok(left.map(|left| left.as_secs_f64())),
        }
    }

    /// Saves to the checkpoint, if there is one, and lets go of it.
    fn close(&self, py: Python<'_>) -> PyResult<()> {
        let Some((ledger, _watch)) = py.detach(|| lock(&self.open).take()) else {
            return Ok(());
        };
        py.detach(move || errors::catch(|| ledger.save()))?.map_err(|error| failure(py, error))
    }
}

impl Ledger {
    fn new(
        ledger: spread::Ledger,
        watch: Watch,
        listed: Option<Py<Problem>>,
        started: Instant,
    ) -> Self {
        Self { open: Some((ledger, watch)).into(), listed, started, reports: Reports::default() }
    }

    /// Works on the ledger without the GIL, which Dask's threads need.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut spread::Ledger, &Watch) -> T + Send,
    ) -> PyResult<T> {
        let work = || lock(&self.open).as_mut().map(|(ledger, watch)| work(ledger, watch));
        py.detach(|| errors::catch(work))?
            .ok_or_else(|| PyRuntimeError::new_err("the ledger is closed"))
    }

    fn tell(&self, py: Python<'_>) -> PyResult<()> {
        let listener =
            lock(&self.open).as_ref().and_then(|(_, it)| Some(it.progress.as_ref()?.clone_ref(py)));
        listener.map_or(Ok(()), |listener| self.reports.tell(listener.bind(py)))
    }
}

/// Runs the tasks of one ledger, each on the thread that calls it.
#[pyclass(frozen, module = "pavane._native")]
pub struct Runner {
    worker: spread::Worker,
    tuning: Tuning,
    cancel: CancelToken,
}

#[pymethods]
impl Runner {
    #[new]
    fn new(py: Python<'_>, brief: &[u8], settings: &Keywords<'_>) -> PyResult<Self> {
        let tuning = Tuning { threads: 1, ..Settings::read(Some(settings), &[SEARCH])?.tuning };
        let worker = py.detach(|| errors::catch(|| spread::Worker::new(brief)))?;
        Ok(Self { worker: worker.map_err(invalid)?, tuning, cancel: CancelToken::new() })
    }

    /// The report of a task, after about so many seconds at most. `None` if the runner is stopped.
    fn run<'py>(
        &self,
        py: Python<'py>,
        task: &[u8],
        seconds: f64,
    ) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let task = Task::from_bytes(task).map_err(invalid)?;
        let budget = Duration::try_from_secs_f64(seconds).map_err(invalid)?;
        let limits = Limits { cancel: Some(self.cancel.clone()), ..Limits::default() };
        let run = || self.worker.run(&task, budget, |search| self.tuning.apply(search, &limits));
        match py.detach(|| errors::catch(run))? {
            _ if self.cancel.is_cancelled() => Ok(None),
            Ok(report) => Ok(Some(PyBytes::new(py, &report.to_bytes()))),
            Err(error) => Err(failure(py, error)),
        }
    }

    /// Ends the tasks that are running, and any later ones.
    fn stop(&self) {
        self.cancel.cancel();
    }
}

fn failure(py: Python<'_>, error: SearchError) -> PyErr {
    errors::of_search(py, error, |_| Ok(PyList::empty(py)))
}
