//! Putting a question to a problem, and the iterator over its solutions.

use pavane::{Batch, Branching, Glance, Search, SearchError, Solver};
use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::PyUserWarning,
    prelude::*,
    types::{PyIterator, PyList},
};

use super::{Problem, names::Labels};
use crate::{
    errors,
    feed::{Feed, Lot, Next},
    run::{Watch, run},
    settings::Settings,
    values::Any,
};

/// Engines are prepared for this many items, options and entries in about a millisecond.
pub(super) const SMALL: usize = 50_000;

impl Problem {
    /// Answers a question, or raises what cut it short.
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: &Settings<'_>,
        question: impl Fn(Search) -> Result<T, SearchError> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let (search, tuning) = (self.search(py, settings)?, settings.tuning.clone());
        let work = move |limits: &_| question(tuning.apply(search.clone(), limits));
        let answer = run(py, &settings.watch, self.is_small(), work)?;
        answer
            .map_err(|error| errors::of_search(py, error, |found| self.names.solutions(py, found)))
    }

    /// All solutions, if they are found at once and the settings have no bearing on that.
    pub(super) fn glance(&self, settings: &Settings<'_>) -> Option<Glance> {
        let problem = &self.inner;
        if !settings.are_plain() || !self.is_small() || problem.colour_count() > 0 {
            return None;
        }
        let options = (0..problem.option_count()).map(|at| problem.option_items(at.into()));
        Glance::at(problem.items().map(|item| problem.kind(item)), options)
    }

    fn search(&self, py: Python<'_>, settings: &Settings<'_>) -> PyResult<Search> {
        let options = |name, list: &Option<_>| {
            list.as_ref().map_or(Ok(Vec::new()), |list| self.names.options(&self.inner, name, list))
        };
        let search = self.solver.get(py, || Solver::new(&self.inner)).search();
        if let Some(model @ Branching::Learned(_)) = &settings.tuning.branching {
            self.warn_if_unsuited(py, search.clone().branching(model.clone()))?;
        }
        Ok(search.given(options("given", &settings.given)?).bar(options("bar", &settings.bar)?))
    }

    fn warn_if_unsuited(&self, py: Python<'_>, search: Search) -> PyResult<()> {
        let test = move |_: &_| Ok::<_, ()>(search.rejects_model());
        if run(py, &Watch::default(), self.is_small(), test)? == Ok(true) {
            let warning = c"the model does not suit this problem, so the default rule is used";
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), warning, 1)?;
        }
        Ok(())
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
pub struct Solutions(Source);

enum Source {
    /// An iterator over a list of them all.
    Known(Py<PyIterator>),
    Searched(Py<Problem>, Box<Feed<Batch, SearchError>>),
}

impl Solutions {
    pub(super) fn new(
        problem: Bound<'_, Problem>,
        settings: Settings<'_>,
        distinct: bool,
    ) -> PyResult<Self> {
        let (py, this, tuning) = (problem.py(), problem.get(), settings.tuning.clone());
        if !distinct && let Some(glance) = this.glance(&settings) {
            return Self::of_glance(py, &glance, this.names.labels.as_ref(), tuning.limit);
        }
        let search = this.search(py, &settings)?;
        let feed = Feed::new(settings.watch, this.is_small(), move |limits, sink| {
            let mut search = tuning.apply(search.clone(), limits);
            let pass_on = |batch: &Batch| sink(batch.clone());
            if distinct { search.stream_distinct(pass_on) } else { search.stream(pass_on) }
        });
        Ok(Self(Source::Searched(problem.unbind(), Box::new(feed))))
    }

    pub(super) fn of_glance(
        py: Python<'_>,
        glance: &Glance,
        labels: Option<&Labels>,
        limit: Option<u64>,
    ) -> PyResult<Self> {
        let all = PyList::empty(py);
        for (solution, _) in glance.solutions().zip(0..limit.unwrap_or(u64::MAX)) {
            all.append(Labels::solution(labels, py, solution)?)?;
        }
        Ok(Self(Source::Known(all.try_iter()?.unbind())))
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        let (names, feed) = match &self.0 {
            Source::Known(rest) => return rest.bind(py).clone().next().transpose(),
            Source::Searched(problem, feed) => (&problem.get().names, feed),
        };
        match feed.next(py)? {
            Next::Result(batch, place) => {
                batch.get(place).map(|it| Ok(names.solution(py, it)?.into_any())).transpose()
            }
            Next::Failed(error) => Err(feed.failure(py, error)),
            Next::End => Ok(None),
        }
    }

    /// Stop the search, and end the iteration.
    fn close(&self, py: Python<'_>) {
        match &self.0 {
            Source::Known(rest) => rest.bind(py).clone().for_each(drop),
            Source::Searched(_, feed) => feed.close(py),
        }
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match &self.0 {
            Source::Known(rest) => visit.call(rest),
            Source::Searched(problem, feed) => visit.call(problem).and(feed.traverse(&visit)),
        }
    }
}
