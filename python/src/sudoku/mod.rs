//! The classes of `pavane.sudoku`. [`many`] has the functions on many puzzles.

pub mod input;
pub mod many;
pub mod rules;

use std::hash::{DefaultHasher, Hash, Hasher};

use pavane::{
    BigUint, StopReason,
    sudoku::{self, Candidate, Candidates, Grid, Outcome, RatingError, Solver},
};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyDict, PyList, PyType},
};

use crate::{
    errors::{self, invalid},
    problem::Problem,
    process::PerProcess,
    run::{Limits, run},
    settings::{Allowed, Keywords, Settings, Tuning},
    values::{self, Any, PICKLE_VERSION},
};
use rules::Terms;

/// Keeps the exact-cover problems of recent rules.
static SOLVER: PerProcess<Solver> = PerProcess::new();

/// The keywords of a question about puzzles. Threads share out a batch; one puzzle has one thread.
pub const OF_SUDOKU: Allowed = &[&["threads", "timeout", "engine", "progress"]];

/// A solver with the caller's settings.
pub fn solver(py: Python<'_>, tuning: &Tuning) -> Solver {
    SOLVER.get(py, Solver::new).engine(tuning.engine).threads(tuning.threads)
}

/// A clone that heeds some limits. Its progress is measured against any number of `puzzles`.
fn limited(solver: &Solver, limits: &Limits, puzzles: Option<usize>) -> Solver {
    let solver = limits.timeout.into_iter().fold(solver.clone(), Solver::timeout);
    let tally = limits.reports.iter().map(|it| it.tally(puzzles.map(|all| all as u64)));
    let solver = tally.fold(solver, Solver::on_progress);
    limits.cancel.iter().cloned().fold(solver, Solver::cancel_token)
}

/// Fails if a GPU has failed this solver or a clone, whose answers then read as out of time.
pub fn check_device(py: Python<'_>, solver: &Solver) -> PyResult<()> {
    solver.device_error().map_or(Ok(()), |error| Err(errors::of_device(py, error)))
}

/// A Sudoku from 4×4 to 36×36, with its rules.
///
/// `cells` is text in any form that the command reads, a list of rows, a flat list or an array,
/// with 0 or None for a blank. Rows and columns count from 0. These keywords state the rules:
///
///     size, box, symbols   as in 4, (3, 2) and "0-F", where the cells leave a doubt
///     diagonal, windoku    True for those variants
///     regions              rows of labels; equal labels make a region, in place of the boxes
///     cages                for killer Sudoku, a list of (sum, [(row, column), ...])
///
/// `str` gives the puzzle on one line.
#[pyclass(frozen, subclass, module = "pavane.sudoku")]
pub struct Puzzle(pub sudoku::Puzzle);

/// A full grid that solves a puzzle.
#[pyclass(frozen, extends = Puzzle, module = "pavane.sudoku")]
pub struct Solution {
    /// The puzzle that it solves.
    #[pyo3(get)]
    puzzle: Py<Puzzle>,
    /// Whether it is the only solution; None if no other was looked for.
    #[pyo3(get)]
    unique: Option<bool>,
}

impl Puzzle {
    /// Asks a solver. A failure is either a time limit, with what was found, or bad input.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: Option<&Keywords>,
        question: impl Fn(Solver, &sudoku::Puzzle) -> Result<T, Failure> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let settings = Settings::read(settings, OF_SUDOKU)?;
        let (solver, puzzle) = (solver(py, &settings.tuning), self.0.clone());
        let small = puzzle.shape().size() <= if puzzle.rules().cages().is_empty() { 16 } else { 9 };
        let clone = solver.clone();
        let work = move |limits: &_| question(limited(&clone, limits, None), &puzzle);
        let answer = run(py, &settings.watch, small, work)?;
        check_device(py, &solver)?;
        answer.map_err(|failure| match failure {
            Failure::Late(found) => {
                errors::stopped(py, StopReason::TimeLimit, found, PyList::empty(py), None)
            }
            Failure::Unratable(error) => invalid(error),
        })
    }
}

enum Failure {
    Late(BigUint),
    Unratable(RatingError),
}

impl From<RatingError> for Failure {
    fn from(error: RatingError) -> Self {
        if error == RatingError::Stopped {
            Self::Late(BigUint::ZERO)
        } else {
            Self::Unratable(error)
        }
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (cells, **rules))]
    fn new(cells: &Any<'_>, rules: Option<&Keywords>) -> PyResult<Self> {
        input::puzzle(cells, &Terms::read(rules)?).map(Self)
    }

    /// The number of rows.
    #[getter]
    fn size(&self) -> usize {
        self.0.shape().size()
    }

    /// The values of each row, from 1, with 0 for a blank.
    #[getter]
    fn rows(&self) -> Vec<Vec<u32>> {
        self.0.givens().rows().map(|row| row.iter().map(|&value| value.into()).collect()).collect()
    }

    /// A solution, or None if there is none. With `first`, its uniqueness is left unproved.
    #[pyo3(signature = (*, first=false, **settings))]
    fn solve(
        this: &Bound<'_, Self>,
        first: bool,
        settings: Option<&Keywords>,
    ) -> PyResult<Option<Py<Solution>>> {
        let outcome = this.get().ask(this.py(), settings, move |solver, puzzle| {
            match solver.first(first).solve(puzzle) {
                Outcome::Unknown => Err(Failure::Late(BigUint::ZERO)),
                outcome => Ok(outcome),
            }
        })?;
        Solution::of(this, &outcome)
    }

    /// The number of solutions, or `limit` if that is less.
    #[pyo3(signature = (*, limit=None, **settings))]
    fn count<'py>(
        &self,
        py: Python<'py>,
        limit: Option<&Any<'_>>,
        settings: Option<&Keywords>,
    ) -> PyResult<Any<'py>> {
        let limit = Settings::default().limited(limit)?.tuning.limit;
        let count = self.ask(py, settings, move |solver, puzzle| {
            solver.count(puzzle, limit).map_err(|unfinished| Failure::Late(unfinished.found))
        });
        values::count(py, count?)
    }

    /// How hard it is for a person. Raises ValueError unless it has exactly one solution.
    #[pyo3(signature = (**settings))]
    fn rate<'py>(&self, py: Python<'py>, settings: Option<&Keywords>) -> PyResult<Any<'py>> {
        let rating = self.ask(py, settings, |solver, puzzle| Ok(solver.rate(puzzle)?))?;
        let technique = rating.technique().map(|technique| technique.name());
        values::record(py, "Rating", (rating.score().value(), rating.grade().name(), technique))
    }

    /// The easiest next step, or None if the grid is full. Raises ValueError as `rate` does.
    #[pyo3(signature = (**settings))]
    fn hint<'py>(
        &self,
        py: Python<'py>,
        settings: Option<&Keywords>,
    ) -> PyResult<Option<Any<'py>>> {
        let hint = self.ask(py, settings, |solver, puzzle| Ok(solver.hint(puzzle)?))?;
        let Some(hint) = hint else { return Ok(None) };
        let triple = |it: &Candidate| (it.cell.row, it.cell.column, it.value);
        let (placement, removed) = (hint.placement.as_ref().map(triple), hint.eliminations.iter());
        let removed: Vec<_> = removed.map(triple).collect();
        let fields =
            (hint.to_string(), hint.technique.name(), hint.score.value(), placement, removed);
        values::record(py, "Hint", fields).map(Some)
    }

    /// The first clash among the filled cells, in words, or None if there is none.
    fn clash(&self) -> Option<String> {
        self.0.check().err().map(|clash| clash.to_string())
    }

    /// The puzzle as an exact-cover problem.
    fn problem(&self, py: Python<'_>) -> PyResult<Problem> {
        Problem::named(py, py.detach(|| self.0.problem()))
    }

    /// A drawing in text.
    fn picture(&self) -> String {
        self.0.givens().picture(self.0.rules())
    }

    /// A drawing in SVG. In a solution, the cells that were given stand out.
    fn svg(this: &Bound<'_, Self>) -> String {
        let grid = &this.get().0;
        match this.cast::<Solution>() {
            Ok(solution) => solution.get().puzzle.get().0.svg(Some(grid.givens())),
            Err(_) => grid.svg(None),
        }
    }

    fn _repr_svg_(this: &Bound<'_, Self>) -> String {
        Self::svg(this)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("<{} {}>", this.get_type().name()?, this.get().0))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        let (py, puzzle) = (this.py(), &this.get().0);
        let marks = puzzle.marks().map(|all| all.iter().map(|it| it.bits()).collect::<Vec<_>>());
        let solved = this.cast::<Solution>().ok().map(|it| (&it.get().puzzle, it.get().unique));
        let state = (puzzle.givens().values(), marks, Terms::keywords(py, puzzle)?, solved);
        (py.get_type::<Self>().getattr("_restore")?, (PICKLE_VERSION, state)).into_bound_py_any(py)
    }

    #[classmethod]
    fn _restore<'py>(
        _class: &Bound<'_, PyType>,
        version: u32,
        state: &Any<'py>,
    ) -> PyResult<Any<'py>> {
        values::check_pickle(version)?;
        let (values, marks, rules, solved): State<'py> = state.extract()?;
        let (py, terms) = (state.py(), Terms::read(Some(&rules))?);
        let shape = terms.shape(None)?;
        let puzzle = match marks.map(|marks| marks.into_iter().map(Candidates::from_bits)) {
            Some(marks) => sudoku::Puzzle::from_marks(shape, marks.collect()),
            None => Grid::new(shape, values).map(sudoku::Puzzle::new),
        };
        let grid = terms.apply(puzzle.map_err(invalid)?)?;
        match solved {
            Some((puzzle, unique)) => {
                Solution { puzzle, unique }.filled(py, grid)?.into_bound_py_any(py)
            }
            None => Self(grid).into_bound_py_any(py),
        }
    }
}

/// What a pickle holds: the values, any pencil marks, the rules, and what a solution adds.
type State<'py> =
    (Vec<u8>, Option<Vec<u64>>, Bound<'py, PyDict>, Option<(Py<Puzzle>, Option<bool>)>);

impl Solution {
    /// The solution that an outcome has, if any.
    fn of(puzzle: &Bound<'_, Puzzle>, outcome: &Outcome) -> PyResult<Option<Py<Self>>> {
        let Some(grid) = outcome.grid() else { return Ok(None) };
        let grid = sudoku::Puzzle::new(grid.clone()).with_rules(puzzle.get().0.rules().clone());
        let is_proved = !matches!(outcome, Outcome::First(_));
        let unique = is_proved.then_some(matches!(outcome, Outcome::Unique(_)));
        let solution = Self { puzzle: puzzle.clone().unbind(), unique };
        solution.filled(puzzle.py(), grid.map_err(invalid)?).map(Some)
    }

    fn filled(self, py: Python<'_>, grid: sudoku::Puzzle) -> PyResult<Py<Self>> {
        Py::new(py, PyClassInitializer::from(Puzzle(grid)).add_subclass(self))
    }
}
