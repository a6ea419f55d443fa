//! The class `Problem`, as Python sees it.
//!
//! [`options`] and [`matrix`] read the caller's objects into a [`draft`], which becomes the
//! library's problem and the [`names`] that lead back. [`ask`] runs the searches.

mod ask;
mod draft;
mod files;
mod items;
mod matrix;
mod names;
mod options;
mod register;
pub mod short;
mod views;

use std::{fs, path::PathBuf};

use pavane::{Approximation, ItemKind, Method};
use pyo3::{
    PyTraverseError, PyVisit,
    prelude::*,
    types::{PyDict, PyList},
};

pub use ask::Solutions;
use draft::Terms;
pub use draft::multiplicity;
use files::Target;
pub use files::bytes_of;
use names::Names;
pub use options::Coloured;

use crate::{
    cluster::ledger::goal,
    errors::{self, at},
    process::PerProcess,
    settings::{Keywords, OF_LONG_RUN, OF_PROBLEM, Settings},
    values::{self, Any, PICKLE_VERSION},
};

type List<'py> = Bound<'py, PyList>;

/// An exact-cover problem, and a solver for it that stays prepared from one question to the next.
///
/// `options` is a list of iterables of hashable items, a dict from labels to those, a 2-D array of
/// 0s and 1s, or a SciPy sparse matrix. A solution is a list of option indices or labels.
///
/// A primary item is in exactly one chosen option. A secondary item is in at most one, or in
/// several that give it the same colour (see `Coloured`). Whichever of `primary` and `secondary`
/// is left out is inferred. `multiplicities` maps an item to a number of times, or to `(lo, hi)`
/// with both ends included and `None` for no upper one. `costs` is a list or a dict of integers.
///
/// Every question takes these settings:
///
///     given, bar   options that must, or must not, be chosen
///     threads      the default is one for each core; with 1, results come in a fixed order
///     timeout      seconds until TimeLimitError
///     progress     True to show it, or a function that takes a Progress
///     seed         for random choices
///     engine       "links", "cells", "bits" or "gpu" for that engine's plain search
///     memory       the most bytes for tables of states
///     branch       "fewest" to branch by the number of options alone
///     model        a BranchingModel from `learn`, or the path of one
///
/// `count`, `count_part`, `best` and `cheapest` also take `checkpoint`: a file that they save their
/// progress to, and from which the same call resumes.
///
/// A problem never changes, can be pickled, and may be used by several threads at once.
#[pyclass(frozen, generic, module = "pavane")]
pub struct Problem {
    pub(crate) inner: pavane::Problem,
    pub(crate) names: Names,
    solver: PerProcess<pavane::Solver>,
}

impl Problem {
    /// A problem that keeps the names that it has.
    pub fn named(py: Python<'_>, problem: pavane::Problem) -> PyResult<Self> {
        Names::of_text(py, &problem).map(|names| (problem, names).into())
    }

    fn text(&self, py: Python<'_>, target: Target) -> PyResult<Vec<u8>> {
        let problem = match target {
            Target::Format(_) => files::spelt(py, &self.inner, &self.names)?,
            Target::Export(_) => self.inner.clone(),
        };
        target.write(py, problem, &self.names)
    }
}

impl From<(pavane::Problem, Names)> for Problem {
    fn from((inner, names): (pavane::Problem, Names)) -> Self {
        Self { inner, names, solver: PerProcess::new() }
    }
}

#[pymethods]
impl Problem {
    #[new]
    #[pyo3(signature = (options, *, primary=None, secondary=None, multiplicities=None, costs=None))]
    fn new<'py>(
        options: &Any<'py>,
        primary: Option<&Any<'py>>,
        secondary: Option<&Any<'py>>,
        multiplicities: Option<&Any<'py>>,
        costs: Option<&Any<'py>>,
    ) -> PyResult<Self> {
        let terms = Terms { primary, secondary, multiplicities, costs };
        options::read(options, terms)?.finish(options.py(), terms).map(Self::from)
    }

    /// A problem from rows of 0s and 1s, which may be nested lists. Items are column indices.
    #[staticmethod]
    #[pyo3(signature = (rows, *, primary=None, secondary=None, multiplicities=None, costs=None))]
    fn from_matrix<'py>(
        rows: &Any<'py>,
        primary: Option<&Any<'py>>,
        secondary: Option<&Any<'py>>,
        multiplicities: Option<&Any<'py>>,
        costs: Option<&Any<'py>>,
    ) -> PyResult<Self> {
        let terms = Terms { primary, secondary, multiplicities, costs };
        matrix::Form::of(rows)?.read(rows, terms)?.finish(rows.py(), terms).map(Self::from)
    }

    /// Read a file as "dlx", "matrix", "json" or "spp". By default its extension says which, or
    /// else it is read as by `parse`. `secondary` makes the last so many columns of a matrix
    /// secondary.
    #[staticmethod]
    #[pyo3(signature = (path, format=None, *, secondary=None))]
    fn read(path: &Any<'_>, format: Option<&str>, secondary: Option<&Any<'_>>) -> PyResult<Self> {
        let (py, file) = (path.py(), path.extract::<PathBuf>()?);
        let reader = files::reader(format, secondary, Some(&file))?;
        let problem = files::read(path, reader);
        Self::named(py, problem.map_err(|error| at(py, file.display(), error))?)
    }

    /// As `read`, from the contents of a file.
    ///
    /// Without a `format`, a rectangle of 0s and 1s is a matrix, and anything else is DLX. So
    /// "json", "spp" and a "matrix" with a header must be named.
    #[staticmethod]
    #[pyo3(signature = (text, format=None, *, secondary=None))]
    fn parse(text: &Any<'_>, format: Option<&str>, secondary: Option<&Any<'_>>) -> PyResult<Self> {
        let reader = files::reader(format, secondary, None)?;
        Self::named(text.py(), files::parse(text.py(), bytes_of(text)?, reader)?)
    }

    /// The problem as "dlx", "matrix", "json" or "spp", or for other solvers as "cnf" or "lp".
    ///
    /// Names are written with `str`. Raises ValueError if the format cannot hold the problem.
    #[pyo3(signature = (format="dlx"))]
    fn to_text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        Ok(String::from_utf8(self.text(py, Target::named(format)?)?)?)
    }

    /// Write what `to_text` gives to a file. By default its extension says in which format.
    #[pyo3(signature = (path, format=None))]
    fn write(&self, path: &Any<'_>, format: Option<&str>) -> PyResult<()> {
        let (py, file) = (path.py(), path.extract::<PathBuf>()?);
        let bytes = self.text(py, format.map_or_else(|| Target::of_path(&file), Target::named)?)?;
        py.detach(|| fs::write(file, bytes)).map_err(|error| errors::of_file(error, path))
    }

    /// The primary items.
    #[getter]
    fn primary<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.items_that(py, ItemKind::is_primary)
    }

    /// The secondary items.
    #[getter]
    fn secondary<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.items_that(py, |kind| !kind.is_primary())
    }

    /// The bounds `(lo, hi)` of each primary item that is not covered exactly once.
    #[getter]
    fn multiplicities<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.bounds(py)
    }

    /// A copy of the options, as tuples: a dict if they have labels, and else a list.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.per_option(py, |option| self.entries(py, option))
    }

    /// A copy of the costs, arranged like the options; None if none were given.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        let costs = || self.per_option(py, |option| Ok(self.inner.cost(option)));
        self.inner.has_costs().then(costs).transpose()
    }

    /// The items of the option with this index or label.
    fn option<'py>(&self, option: &Any<'py>) -> PyResult<Any<'py>> {
        let options = self.inner.option_count();
        self.entries(option.py(), names::Labels::find(self.names.labels.as_ref(), options, option)?)
    }

    /// The sum of these options' costs. If the problem has no costs, each option costs 1.
    fn cost(&self, solution: &Any<'_>) -> PyResult<i128> {
        let options = self.names.options(&self.inner, "solution", solution)?;
        Ok(options.into_iter().map(|option| i128::from(self.inner.cost(option))).sum())
    }

    /// Raise ValueError, with the reason, unless these options are a solution.
    fn verify(&self, solution: &Any<'_>) -> PyResult<()> {
        self.check(solution.py(), &self.names.options(&self.inner, "solution", solution)?)
    }

    /// One solution, or None if there is none.
    #[pyo3(signature = (**settings))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        settings: Option<&Keywords>,
    ) -> PyResult<Option<List<'py>>> {
        let settings = Settings::read(settings, OF_PROBLEM)?;
        if let Some(glance) = self.glance(&settings) {
            let name = |first| names::Labels::solution(self.names.labels.as_ref(), py, first);
            return glance.solutions().next().map(name).transpose();
        }
        let found = self.ask(py, &settings, |mut it| it.first())?;
        found.map(|solution| self.names.solution(py, &solution)).transpose()
    }

    /// A lazy iterator over the solutions, or over `limit` of them.
    ///
    /// With `distinct`, it gives one of each set that the problem's symmetries turn into each other.
    #[pyo3(signature = (*, limit=None, distinct=false, **settings))]
    fn solutions(
        this: Bound<'_, Self>,
        limit: Option<&Any<'_>>,
        distinct: bool,
        settings: Option<&Keywords>,
    ) -> PyResult<Solutions> {
        Solutions::new(this, Settings::read(settings, OF_PROBLEM)?.limited(limit)?, distinct)
    }

    /// The exact number of solutions, or `limit` if that is less: 2 tests uniqueness.
    ///
    /// `distinct` counts up to the problem's symmetries. The `method` "walk" visits every solution,
    /// "sweep" merges equal states, and "auto" takes whatever shortcut pays.
    #[pyo3(signature = (*, limit=None, distinct=false, method="auto", **settings))]
    fn count<'py>(
        &self,
        py: Python<'py>,
        limit: Option<&Any<'_>>,
        distinct: bool,
        method: &str,
        settings: Option<&Keywords>,
    ) -> PyResult<Any<'py>> {
        let method: Method = values::choice(method)?;
        let count = if distinct { pavane::Search::count_distinct } else { pavane::Search::count };
        let settings = Settings::read(settings, OF_LONG_RUN)?.limited(limit)?;
        let is_plain = !distinct && method == Method::Auto;
        if is_plain && let Some(glance) = self.glance(&settings) {
            let found = glance.solutions().len() as u64;
            return values::count(py, found.min(settings.tuning.limit.unwrap_or(found)).into());
        }
        values::count(py, self.ask(py, &settings, move |search| count(&mut search.method(method)))?)
    }

    /// One part of the count, such as "3/64" for the third of 64, as text for `pavane.merge`.
    ///
    /// The parts take about equally long, and are the same on every machine.
    #[pyo3(signature = (part, *, distinct=false, method="auto", **settings))]
    fn count_part(
        &self,
        py: Python<'_>,
        part: &str,
        distinct: bool,
        method: &str,
        settings: Option<&Keywords>,
    ) -> PyResult<String> {
        let (part, method) = (values::choice(part)?, values::choice(method)?);
        let count = move |it: pavane::Search| it.method(method).count_part(goal(distinct), part);
        Ok(self.ask(py, &Settings::read(settings, OF_LONG_RUN)?, count)?.to_json())
    }

    /// A cheapest solution, or None if there is none. Without costs, it has the fewest options.
    ///
    /// A TimeLimitError has the cheapest so far in `solutions`, and a lower `bound` on the cost.
    #[pyo3(signature = (**settings))]
    fn best<'py>(
        &self,
        py: Python<'py>,
        settings: Option<&Keywords>,
    ) -> PyResult<Option<List<'py>>> {
        let found = self.ask(py, &Settings::read(settings, OF_LONG_RUN)?, |mut it| it.best())?;
        found.map(|solution| self.names.solution(py, &solution)).transpose()
    }

    /// The `count` cheapest solutions, cheapest first, or all if there are fewer.
    #[pyo3(signature = (count, **settings))]
    fn cheapest<'py>(
        &self,
        count: &Any<'py>,
        settings: Option<&Keywords>,
    ) -> PyResult<Vec<List<'py>>> {
        let (py, count) = (count.py(), values::argument("count", count, 0..=usize::MAX)?);
        let settings = Settings::read(settings, OF_LONG_RUN)?;
        self.names.solutions(py, &self.ask(py, &settings, move |mut it| it.cheapest(count))?)
    }

    /// `count` solutions, drawn uniformly and independently; none if there are none.
    ///
    /// The same `seed` gives the same samples. Without one, each call differs.
    #[pyo3(signature = (count, **settings))]
    fn sample<'py>(
        &self,
        count: &Any<'py>,
        settings: Option<&Keywords>,
    ) -> PyResult<Vec<List<'py>>> {
        let (py, mut settings) = (count.py(), Settings::read(settings, OF_PROBLEM)?);
        let count = settings.for_samples(count)?;
        self.names.solutions(py, &self.ask(py, &settings, move |mut it| it.sample(count))?)
    }

    /// How many solutions hold each option, arranged like the options.
    #[pyo3(signature = (**settings))]
    fn count_per_option<'py>(
        &self,
        py: Python<'py>,
        settings: Option<&Keywords>,
    ) -> PyResult<Any<'py>> {
        let settings = Settings::read(settings, OF_PROBLEM)?;
        let counts = self.ask(py, &settings, |mut it| it.count_per_option())?.per_option;
        self.per_option(py, |option| values::count(py, counts[option.index()].clone()))
    }

    /// The likely solutions, nodes and seconds of a search that visits every solution.
    #[pyo3(signature = (**settings))]
    fn estimate<'py>(&self, py: Python<'py>, settings: Option<&Keywords>) -> PyResult<Any<'py>> {
        let found = self.ask(py, &Settings::read(settings, OF_PROBLEM)?, |mut it| it.estimate())?;
        let figure =
            |it: Approximation| values::record(py, "Approximation", (it.mean, it.standard_error));
        let fields = (figure(found.solutions)?, figure(found.nodes)?, figure(found.seconds)?);
        values::record(py, "Estimate", fields)
    }

    /// Items that cannot all be satisfied, or None if there is a solution.
    ///
    /// There is still no solution if all other items are deleted, but there is one as soon as any
    /// of these is deleted too. The list is empty if `given` and `bar` contradict themselves.
    #[pyo3(signature = (**settings))]
    fn explain<'py>(
        &self,
        py: Python<'py>,
        settings: Option<&Keywords>,
    ) -> PyResult<Option<Vec<Any<'py>>>> {
        let items = self.ask(py, &Settings::read(settings, OF_PROBLEM)?, |mut it| it.explain())?;
        let name = |item| self.names.item(py, &self.inner, item);
        items.map(|items| items.into_iter().map(name).collect()).transpose()
    }

    fn __repr__(&self) -> String {
        let primary = self.inner.items().filter(|&it| self.inner.kind(it).is_primary()).count();
        let (options, secondary) = (self.inner.option_count(), self.inner.item_count() - primary);
        format!("<Problem options={options} primary={primary} secondary={secondary}>")
    }

    fn _repr_html_(this: Bound<'_, Self>) -> PyResult<Any<'_>> {
        let (py, problem) = (this.py(), this.get());
        let first = problem.inner.options().take(20).map(|option| problem.names.option(py, option));
        let first: Vec<_> = first.collect::<PyResult<_>>()?;
        py.import("pavane._display")?
            .call_method1("table", (&this, first, problem.inner.option_count()))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.contents(py)?.eq(other.contents(py)?)
    }

    fn __hash__(&self) -> usize {
        self.inner.entry_count() ^ self.inner.option_count().rotate_left(20)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (u32, files::State<'py>))> {
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (PICKLE_VERSION, files::state(py, &self.inner, &self.names)?)))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, pyo3::types::PyType>,
        version: u32,
        state: &Any<'_>,
    ) -> PyResult<Self> {
        values::check_pickle(version)?;
        files::restore(state.extract()?).map(Self::from)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.names.traverse(&visit)
    }
}
