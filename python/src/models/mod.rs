//! The ready-made models, behind their one interface. `pavane.models` wraps and documents them.
//!
//! [`puzzles`] builds a [`Model`], and [`optimum`] has the searches that are not a model's own.

pub mod optimum;
pub mod puzzles;

use std::sync::{Arc, Mutex};

use pavane::{
    BigUint, SearchError,
    models::{self, AnyAnswer, Medium, ModelError, Query},
};
use pyo3::{PyTraverseError, PyVisit, prelude::*};

use crate::{
    errors::{self, invalid},
    feed::{Feed, Lot, Next},
    problem::Problem,
    process::lock,
    run::{Limits, Watch, run_apart},
    settings::{Allowed, CHECKPOINT, Keywords, SEARCH, Settings},
    values::{self, Any},
};

const OF_MODEL: Allowed = &[SEARCH];
const OF_COUNT: Allowed = &[SEARCH, CHECKPOINT];

/// The exception for a model's failure, with the answers that were found before it.
fn failure(py: Python<'_>, error: ModelError, answers: Vec<Answer>, bound: Option<i64>) -> PyErr {
    match error {
        ModelError::Search(SearchError::Stopped { reason, found, .. }) => {
            errors::stopped(py, reason, found.max(answers.len().into()), answers, bound)
        }
        ModelError::GaveUp(cause) => errors::cut_short(
            py,
            "StoppedError",
            cause,
            BigUint::from(answers.len()),
            answers,
            bound,
        ),
        ModelError::Search(error) => errors::of_search(py, error, |_| Ok(answers)),
        other => invalid(other),
    }
}

/// Does a model's work on a worker.
fn attempt<T: Send + 'static>(
    py: Python<'_>,
    watch: &Watch,
    work: impl FnOnce(&Limits) -> Result<T, ModelError> + Send + 'static,
) -> PyResult<T> {
    run_apart(py, watch, work)?.map_err(|error| failure(py, error, Vec::new(), None))
}

/// Any puzzle.
#[pyclass(frozen, module = "pavane._native")]
pub struct Model(Arc<dyn Fn() -> Query<AnyAnswer> + Send + Sync>);

impl Model {
    fn new(model: impl models::Model + Clone) -> Self {
        Self(Arc::new(move || Query::erased(model.clone())))
    }

    /// Answers a question, or raises what cut it short.
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: &Settings<'_>,
        distinct: bool,
        question: impl FnOnce(&mut Query<AnyAnswer>) -> Result<T, ModelError> + Send + 'static,
    ) -> PyResult<T> {
        let query = self.query(settings, distinct);
        attempt(py, &settings.watch, move |limits| question(&mut query(limits)))
    }

    /// Makes a query with the caller's settings, for whatever limits it is given.
    fn query(
        &self,
        settings: &Settings<'_>,
        distinct: bool,
    ) -> impl Fn(&Limits) -> Query<AnyAnswer> + use<> {
        let (query, tuning) = (Arc::clone(&self.0), settings.tuning.clone());
        move |limits| query().distinct(distinct).configure(|search| tuning.apply(search, limits))
    }
}

#[pymethods]
impl Model {
    fn solve(&self, settings: &Keywords) -> PyResult<Option<Answer>> {
        let (py, settings) = (settings.py(), Settings::read(Some(settings), OF_MODEL)?);
        Ok(self.ask(py, &settings, false, Query::first)?.map(Answer::new))
    }

    fn count<'py>(
        &self,
        limit: Option<&Any<'_>>,
        distinct: bool,
        settings: &Keywords<'py>,
    ) -> PyResult<Any<'py>> {
        let (py, settings) =
            (settings.py(), Settings::read(Some(settings), OF_COUNT)?.limited(limit)?);
        values::count(py, self.ask(py, &settings, distinct, Query::count)?)
    }

    fn count_part(&self, part: &str, distinct: bool, settings: &Keywords) -> PyResult<String> {
        let (py, settings) = (settings.py(), Settings::read(Some(settings), OF_COUNT)?);
        let part = values::choice(part)?;
        Ok(self.ask(py, &settings, distinct, move |query| query.count_part(part))?.to_json())
    }

    fn solutions(
        &self,
        limit: Option<&Any<'_>>,
        distinct: bool,
        settings: &Keywords,
    ) -> PyResult<Answers> {
        let settings = Settings::read(Some(settings), OF_MODEL)?.limited(limit)?;
        let query = self.query(&settings, distinct);
        Ok(Answers(Feed::new(settings.watch, false, move |limits, sink| {
            query(limits).stream(|answers| sink(answers.into_iter().map(Answer::new).collect()))
        })))
    }

    fn sample(&self, count: &Any<'_>, settings: &Keywords) -> PyResult<Vec<Answer>> {
        let mut settings = Settings::read(Some(settings), OF_MODEL)?;
        let (py, count) = (count.py(), settings.for_samples(count)?);
        let drawn = self.ask(py, &settings, false, move |query| query.sample(count))?;
        Ok(drawn.into_iter().map(Answer::new).collect())
    }

    fn problem(&self, py: Python<'_>) -> PyResult<Problem> {
        let query = Arc::clone(&self.0);
        Problem::named(py, attempt(py, &Watch::default(), move |_| query().problem())?)
    }

    fn obstacle(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let query = Arc::clone(&self.0);
        run_apart(py, &Watch::default(), move |_| query().obstacle())
    }
}

/// A solution of any puzzle.
#[pyclass(frozen, module = "pavane._native")]
#[derive(Clone)]
pub struct Answer(Arc<Mutex<AnyAnswer>>);

impl Answer {
    fn new(answer: impl models::Answer) -> Self {
        Self(Arc::new(Mutex::new(Box::new(answer))))
    }
}

#[pymethods]
impl Answer {
    fn text(&self, colour: bool) -> PyResult<String> {
        errors::catch(|| lock(&self.0).text(if colour { Medium::Terminal } else { Medium::Plain }))
    }

    /// Laying out a large graph takes a while, so this is a worker's job.
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        let answer = Arc::clone(&self.0);
        run_apart(py, &Watch::default(), move |_| lock(&answer).figure().svg())
    }

    fn json(&self) -> PyResult<String> {
        errors::catch(|| lock(&self.0).json().to_string())
    }
}

impl Lot for Vec<Answer> {
    fn len(&self) -> usize {
        self.len()
    }
}

/// A lazy iterator over a puzzle's answers.
#[pyclass(frozen, module = "pavane._native")]
pub struct Answers(Feed<Vec<Answer>, ModelError>);

#[pymethods]
impl Answers {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Answer>> {
        match self.0.next(py)? {
            Next::Result(lot, place) => Ok(Some(lot[place].clone())),
            Next::Failed(ModelError::Search(error)) => Err(self.0.failure(py, error)),
            Next::Failed(error) => Err(failure(py, error, Vec::new(), None)),
            Next::End => Ok(None),
        }
    }

    fn close(&self, py: Python<'_>) {
        self.0.close(py);
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.0.traverse(&visit)
    }
}
