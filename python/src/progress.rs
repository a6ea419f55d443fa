//! Carrying reports of progress from a search's threads to the caller's.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use pavane::{BigUint, CostRange, Progress};
use pyo3::{
    exceptions::{PyRuntimeError, PyStopIteration},
    prelude::*,
};

use crate::{
    process::lock,
    values::{self, Any},
};

/// The least time between two reports that the caller hears.
const INTERVAL: Duration = Duration::from_millis(90);

/// The fields of Python's `Progress`.
#[derive(Clone, Copy, Default)]
pub struct Report {
    elapsed: Duration,
    nodes: u64,
    solutions: u64,
    fraction: Option<f64>,
    remaining: Option<f64>,
    costs: Option<CostRange>,
}

impl Report {
    /// The report of work that knows only what it has found, and perhaps the share that is done.
    pub fn of(found: &BigUint, fraction: Option<f64>, elapsed: Duration) -> Self {
        let left = |done: f64| elapsed.as_secs_f64() * (1.0 - done) / done;
        let remaining = fraction.filter(|&done| done > 0.0).map(left);
        let solutions = found.try_into().unwrap_or(u64::MAX);
        Self { elapsed, solutions, fraction, remaining, ..Self::default() }
    }
}

impl From<&Progress> for Report {
    fn from(&Progress { statistics, fraction, remaining, costs, .. }: &Progress) -> Self {
        let (elapsed, nodes, solutions) =
            (statistics.elapsed, statistics.nodes, statistics.solutions);
        let remaining = remaining.map(|remaining| remaining.as_secs_f64());
        Self { elapsed, nodes, solutions, fraction, remaining, costs }
    }
}

/// The way from a search to the function that listens.
#[derive(Clone, Default)]
pub struct Reports(Arc<Mutex<Mailbox>>);

#[derive(Default)]
struct Mailbox {
    latest: Report,
    /// The time of the last report that was told.
    told: Duration,
    /// When a [tally](Reports::tally) began. Its clock runs on while nothing is made.
    started: Option<Instant>,
}

impl Reports {
    pub fn post(&self, report: Report) {
        lock(&self.0).latest = report;
    }

    /// For work that only counts what it has made, perhaps of a number that is `wanted`. Gives the
    /// function that takes the count so far.
    pub fn tally(&self, wanted: Option<u64>) -> impl Fn(u64) + Send + Sync + use<> {
        let (reports, started) = (self.clone(), Instant::now());
        let post = move |made: u64| {
            let fraction = wanted.map(|wanted| made as f64 / wanted.max(1) as f64);
            reports.post(Report::of(&made.into(), fraction, started.elapsed()));
        };
        lock(&self.0).started = Some(started);
        post(0);
        post
    }

    /// Passes the latest report to `listener`, if it is new enough.
    pub fn tell(&self, listener: &Any<'_>) -> PyResult<()> {
        let Some(Report { elapsed, nodes, solutions, fraction, remaining, costs }) = self.news()
        else {
            return Ok(());
        };
        let (best, bound) = (costs.and_then(|costs| costs.best), costs.map(|costs| costs.bound));
        let fields = (elapsed.as_secs_f64(), nodes, solutions, fraction, remaining, best, bound);
        let py = listener.py();
        match listener.call1((values::record(py, "Progress", fields)?,)) {
            // Coming out of an iterator, it would read as the end of the solutions.
            Err(stop) if stop.is_instance_of::<PyStopIteration>(py) => {
                let error = PyRuntimeError::new_err("the progress function raised StopIteration");
                error.set_cause(py, Some(stop));
                Err(error)
            }
            told => told.map(drop),
        }
    }

    fn news(&self) -> Option<Report> {
        let Mailbox { latest, told, started } = &mut *lock(&self.0);
        let elapsed = started.map_or(latest.elapsed, |started| started.elapsed());
        (elapsed.abs_diff(*told) >= INTERVAL).then(|| {
            *told = elapsed;
            Report { elapsed, ..*latest }
        })
    }
}
