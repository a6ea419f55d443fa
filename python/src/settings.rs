//! The keyword arguments that searches have in common.

use std::{path::PathBuf, time::Duration};

use pavane::{Branching, Checkpoint, Engine, Method, Search};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};

use crate::{
    errors::{self, at, invalid},
    learn::BranchingModel,
    room,
    run::{Limits, Watch},
    values::{self, Any, whole, wrong_type},
};

pub type Keywords<'py> = Bound<'py, PyDict>;

/// Groups of keywords.
pub type Allowed<'a> = &'a [&'a [&'a str]];

/// The keywords of every search.
pub const SEARCH: &[&str] =
    &["threads", "timeout", "seed", "engine", "memory", "progress", "branch", "model"];
pub const CUBE: &[&str] = &["given", "bar"];
pub const CHECKPOINT: &[&str] = &["checkpoint"];

/// The keywords of a search of a problem, and of one that can be resumed.
pub const OF_PROBLEM: Allowed = &[CUBE, SEARCH];
pub const OF_LONG_RUN: Allowed = &[CUBE, SEARCH, CHECKPOINT];

/// What the caller asked for. `None` for any keyword stands for its default.
#[derive(Default)]
pub struct Settings<'py> {
    pub given: Option<Any<'py>>,
    pub bar: Option<Any<'py>>,
    pub tuning: Tuning,
    pub watch: Watch,
}

/// The settings that go to the library as they are.
#[derive(Clone, Default)]
pub struct Tuning {
    pub threads: usize,
    pub seed: Option<u64>,
    pub engine: Engine,
    pub memory: Option<u64>,
    pub limit: Option<u64>,
    pub method: Method,
    pub branching: Option<Branching>,
    pub checkpoint: Option<Checkpoint>,
}

impl<'py> Settings<'py> {
    /// Reads keywords, which must be among those that are `allowed`.
    pub fn read(keywords: Option<&Keywords<'py>>, allowed: Allowed<'_>) -> PyResult<Self> {
        let mut settings = Self::default();
        for (name, value) in keywords.into_iter().flatten() {
            let name: &str = name.extract()?;
            if !allowed.iter().any(|group| group.contains(&name)) {
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword argument '{name}'; the settings are {}",
                    allowed.concat().join(", ")
                )));
            }
            if !value.is_none() {
                settings.set(name, &value).map_err(|error| at(value.py(), name, error))?;
            }
        }
        Ok(settings)
    }

    /// Whether there is no keyword but a valid `threads`.
    pub fn are_only_threads(keywords: Option<&Keywords<'py>>) -> bool {
        keywords.into_iter().flatten().all(|(name, value)| {
            name.is(pyo3::intern!(name.py(), "threads")) && threads(&value).is_ok()
        })
    }

    /// Whether they have no bearing on a search that is over at once.
    pub fn are_plain(&self) -> bool {
        let has_time = self.watch.timeout.is_none_or(|timeout| !timeout.is_zero());
        let is_unsaved = self.tuning.checkpoint.is_none();
        has_time
            && is_unsaved
            && self.given.is_none()
            && self.bar.is_none()
            && self.tuning.engine == Engine::Auto
    }

    /// Ends the search after this many solutions, if there is a limit.
    pub fn limited(mut self, limit: Option<&Any<'_>>) -> PyResult<Self> {
        self.tuning.limit =
            limit.map(|it| values::argument("limit", it, 0..=u64::MAX)).transpose()?;
        Ok(self)
    }

    /// Reads a number of samples, and draws a seed unless one was given.
    pub fn for_samples(&mut self, count: &Any<'_>) -> PyResult<usize> {
        self.tuning.seed = Some(self.tuning.seed_or_draw(count.py())?);
        let count = values::argument("count", count, 0..=usize::MAX)?;
        let is_bound_to_grow = self.watch.timeout.is_none();
        room::check(count.saturating_mul(128 * usize::from(is_bound_to_grow)), "samples")
            .map(|()| count)
    }

    fn set(&mut self, name: &str, value: &Any<'py>) -> PyResult<()> {
        match name {
            "given" => self.given = Some(value.clone()),
            "bar" => self.bar = Some(value.clone()),
            "threads" => self.tuning.threads = threads(value)?,
            "seed" => self.tuning.seed = Some(whole(value, 0..=u64::MAX)?),
            "engine" => self.tuning.engine = values::choice(value.extract()?)?,
            "memory" => self.tuning.memory = Some(whole(value, 0..=u64::MAX)?),
            "timeout" => self.watch.timeout = seconds(value)?,
            "branch" | "model" if self.tuning.branching.is_some() => {
                return Err(PyTypeError::new_err("pass branch or model, not both"));
            }
            "branch" => self.tuning.branching = Some(values::choice(value.extract()?)?),
            "model" => self.tuning.branching = Some(BranchingModel::of(value)?.into()),
            "checkpoint" => {
                let opened = Checkpoint::open(value.extract::<PathBuf>()?);
                self.tuning.checkpoint = Some(opened.map_err(errors::of_checkpoint)?);
                self.watch.saves = true;
            }
            _ => self.watch.progress = listener(value)?,
        }
        Ok(())
    }
}

impl Tuning {
    /// The seed that was given, or else a fresh one, which differs between forked processes too.
    pub fn seed_or_draw(&self, py: Python<'_>) -> PyResult<u64> {
        let draw = || py.import("os")?.call_method1("urandom", (8,))?.extract::<[u8; 8]>();
        self.seed.map_or_else(|| draw().map(u64::from_le_bytes), Ok)
    }

    /// A search with these settings and limits.
    pub fn apply(&self, search: Search, limits: &Limits) -> Search {
        let search = search.threads(self.threads).engine(self.engine).method(self.method);
        let search = search.checkpoint(self.checkpoint.clone());
        let search = self.branching.iter().cloned().fold(search, Search::branching);
        let search = self.seed.into_iter().fold(search, Search::seed);
        let search = self.memory.into_iter().fold(search, Search::memory);
        let search = self.limit.into_iter().fold(search, Search::limit);
        let search = limits.timeout.into_iter().fold(search, Search::timeout);
        let search = limits.cancel.iter().cloned().fold(search, Search::cancel_token);
        match limits.reports.clone() {
            Some(reports) => search.on_progress(move |progress| reports.post(progress.into())),
            None => search,
        }
    }
}

fn threads(value: &Any<'_>) -> PyResult<usize> {
    whole(value, 1..=Search::MAX_THREADS)
}

/// A time limit. One that is too long for the clock is none.
fn seconds(value: &Any<'_>) -> PyResult<Option<Duration>> {
    let seconds = value.extract::<f64>().ok().filter(|_| !values::is_bool(value));
    let seconds = seconds.ok_or_else(|| wrong_type("a number of seconds", value))?;
    if seconds.is_nan() || seconds < 0.0 {
        return Err(invalid(format_args!("{} is not a length of time", values::show(value))));
    }
    Ok(Duration::try_from_secs_f64(seconds).ok())
}

/// The function that is told of progress. `True` stands for one that shows it.
fn listener(value: &Any<'_>) -> PyResult<Option<Py<PyAny>>> {
    match value.extract::<bool>() {
        Ok(false) => Ok(None),
        Ok(true) => Ok(Some(value.py().import("pavane._progress")?.call_method0("Line")?.unbind())),
        Err(_) if value.is_callable() => Ok(Some(value.clone().unbind())),
        Err(_) => Err(wrong_type("True or a function", value)),
    }
}
