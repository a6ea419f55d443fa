//! Putting a question to a problem, and the iterator over its solutions.

use pavane::{Batch, Engine, Search, SearchError, Solver};
use pyo3::{PyTraverseError, PyVisit, prelude::*, types::PyList};

use super::Problem;
use crate::{
    errors,
    feed::{Feed, Lot, Next},
    run::run,
    settings::Settings,
};

/// Engines are prepared for this many items, options and entries in about a millisecond.
const SMALL: usize = 50_000;

impl Problem {
    /// Answers a question, or raises what cut it short.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: Settings<'_>,
        question: impl Fn(Search) -> Result<T, SearchError> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let (search, tuning) = (self.search(py, &settings)?, settings.tuning);
        let work = move |limits: &_| question(tuning.apply(search.clone(), limits));
        let answer = run(py, &settings.watch, self.is_small(), work)?;
        answer
            .map_err(|error| errors::of_search(py, error, |found| self.names.solutions(py, found)))
    }

    /// At most so many solutions, if they are found at once and the settings have no bearing.
    pub(super) fn glance(&self, settings: &Settings<'_>, most: u64) -> Option<Batch> {
        let Settings { given, bar, tuning, watch } = settings;
        let is_plain = given.is_none() && bar.is_none() && tuning.engine == Engine::Auto;
        let has_time = watch.timeout.is_none_or(|timeout| !timeout.is_zero());
        let limit = tuning.limit.unwrap_or(most);
        (is_plain && has_time && self.is_small()).then(|| self.inner.glance(limit))?
    }

    fn search(&self, py: Python<'_>, settings: &Settings<'_>) -> PyResult<Search> {
        let options = |name, list: &Option<_>| {
            list.as_ref().map_or(Ok(Vec::new()), |list| self.names.options(&self.inner, name, list))
        };
        let search = self.solver.get(py, || Solver::new(&self.inner)).search();
        Ok(search.given(options("given", &settings.given)?).bar(options("bar", &settings.bar)?))
    }

    fn is_small(&self) -> bool {
        self.inner.item_count() + self.inner.option_count() + self.inner.entry_count() < SMALL
    }
}

impl Lot for Batch {
    fn len(&self) -> usize {
        self.len()
    }
}

/// A lazy iterator over solutions.
///
/// The search starts with the first `next`, and stays a bounded way ahead of the reader. It stops
/// when the iterator is closed or dropped. After a KeyboardInterrupt, reading can go on.
#[pyclass(frozen, generic, module = "pavane")]
pub struct Solutions {
    problem: Py<Problem>,
    feed: Feed<Batch, SearchError>,
}

impl Solutions {
    pub(super) fn new(
        problem: Bound<'_, Problem>,
        settings: Settings<'_>,
        distinct: bool,
    ) -> PyResult<Self> {
        if !distinct && let Some(found) = problem.get().glance(&settings, u64::MAX) {
            return Ok(Self { problem: problem.unbind(), feed: Feed::of(found) });
        }
        let (search, tuning) = (problem.get().search(problem.py(), &settings)?, settings.tuning);
        let feed = Feed::new(settings.watch, problem.get().is_small(), move |limits, sink| {
            let mut search = tuning.apply(search.clone(), limits);
            let pass_on = |batch: &Batch| sink(batch.clone());
            if distinct { search.stream_distinct(pass_on) } else { search.stream(pass_on) }
        });
        Ok(Self { problem: problem.unbind(), feed })
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        let names = &self.problem.get().names;
        match self.feed.next(py)? {
            Next::Result(batch, place) => {
                batch.get(place).map(|it| names.solution(py, it)).transpose()
            }
            Next::Failed(error) => Err(self.feed.failure(py, error)),
            Next::End => Ok(None),
        }
    }

    /// Stop the search, and end the iteration.
    fn close(&self, py: Python<'_>) {
        self.feed.close(py);
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.problem)?;
        self.feed.traverse(&visit)
    }
}
