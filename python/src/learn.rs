//! Learned branching: training a model, and keeping it.

use std::{fs, path::PathBuf};

use pavane::{Learned, Learner};
use pyo3::{prelude::*, types::PyType};

use crate::{
    errors::{self, at, invalid},
    problem::{Problem, bytes_of},
    run::run_apart,
    settings::{Keywords, Settings},
    values::{self, Any},
};

/// A rule for branching that `learn` made, for the setting `model`. It never changes an answer.
#[pyclass(frozen, module = "pavane")]
pub struct BranchingModel {
    model: pavane::BranchingModel,
    /// Known only to the process that trained it.
    training: Option<Learned>,
}

impl BranchingModel {
    /// The model that is given, or the one in a file.
    pub fn of(given: &Any<'_>) -> PyResult<pavane::BranchingModel> {
        match given.cast::<Self>() {
            Ok(known) => Ok(known.get().model.clone()),
            Err(_) => Self::read(given).map(|read| read.model),
        }
    }

    fn parse(bytes: Vec<u8>) -> PyResult<Self> {
        let text = pavane::format::decode(bytes).map_err(invalid)?;
        let model = pavane::BranchingModel::from_json(&text).map_err(invalid)?;
        Ok(Self { model, training: None })
    }
}

#[pymethods]
impl BranchingModel {
    #[new]
    fn new(json: &Any<'_>) -> PyResult<Self> {
        Self::parse(bytes_of(json)?)
    }

    /// Read a file that `write` or the command `pavane learn` wrote.
    #[staticmethod]
    fn read(path: &Any<'_>) -> PyResult<Self> {
        let (py, file) = (path.py(), path.extract::<PathBuf>()?);
        let bytes = py.detach(|| fs::read(&file)).map_err(|error| errors::of_file(error, path))?;
        Self::parse(bytes).map_err(|error| at(py, file.display(), error))
    }

    /// Write the model to a file.
    fn write(&self, path: &Any<'_>) -> PyResult<()> {
        let (file, json) = (path.extract::<PathBuf>()?, self.to_json());
        path.py().detach(|| fs::write(file, json)).map_err(|error| errors::of_file(error, path))
    }

    /// The contents of its file, which `BranchingModel(json)` takes.
    fn to_json(&self) -> String {
        self.model.to_json()
    }

    /// Whether it changes nothing, since no weights clearly beat the default rule.
    #[getter]
    fn is_neutral(&self) -> bool {
        self.model.is_neutral()
    }

    /// How many times less work the best weights took on problems that training held back.
    ///
    /// Like `report`, this is None for a model that was read or unpickled.
    #[getter]
    fn gain(&self) -> Option<f64> {
        self.training.as_ref().map(|training| training.gain)
    }

    /// How training went, in words.
    #[getter]
    fn report(&self) -> Option<String> {
        self.training.as_ref().map(ToString::to_string)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.model == other.model
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.to_json(),))
    }
}

/// Train a `BranchingModel` on problems of one family, to walk its other members faster.
///
/// Best are three or more that take from 10 ms to a few seconds each. The settings are `seed`,
/// `threads` and `timeout`, which is no error: the best model so far is given.
#[pyfunction]
#[pyo3(signature = (problems, **settings))]
pub fn learn(problems: &Any<'_>, settings: Option<&Keywords>) -> PyResult<BranchingModel> {
    let py = problems.py();
    let Settings { tuning, watch, .. } =
        Settings::read(settings, &[&["seed", "threads", "timeout"]])?;
    let mut family = Vec::new();
    for problem in values::sequence("a list of Problems", problems)? {
        let problem = problem?;
        let known =
            problem.cast::<Problem>().map_err(|_| values::wrong_type("a Problem", &problem));
        family.push(known?.get().inner.clone());
    }
    let learner = Learner::new(family).threads(tuning.threads).seed(tuning.seed.unwrap_or(0));
    let learned = run_apart(py, &watch, move |limits| {
        let learner = limits.timeout.into_iter().fold(learner, Learner::timeout);
        limits.cancel.iter().cloned().fold(learner, Learner::cancel_token).learn()
    });
    let learned = learned?.map_err(invalid)?;
    Ok(BranchingModel { model: learned.model.clone(), training: Some(learned) })
}
