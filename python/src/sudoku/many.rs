//! Reading, solving, making and printing many puzzles. `pavane.sudoku` documents these functions.

use std::ops::ControlFlow;

use pavane::{
    StopReason,
    sudoku::{GenerateError, Generator, Outcome, Paper, Reader, Rules, Sheet, Solver},
};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyString};

use super::{OF_SUDOKU, Puzzle, Solution, check_device, input, limited, rules::Terms, solver};
use crate::{
    array::Array,
    block::Block,
    errors::{self, at, invalid},
    problem::bytes_of,
    run::{Limits, run_apart},
    settings::{Keywords, Settings},
    values::{self, Any, breathe},
};

/// A count as Python is given it, with -1 for a puzzle that ran out of time.
fn signed(count: Option<u8>) -> i8 {
    count.map_or(-1, u8::cast_signed)
}

/// The solutions and the counts, or the exception that carries them if any puzzle is unfinished.
fn conclude<'py>(
    solutions: Any<'py>,
    counts: Any<'py>,
    finished: usize,
    all: usize,
) -> PyResult<Any<'py>> {
    let py = solutions.py();
    let batch = values::record(py, "Batch", (solutions, counts))?;
    if finished < all {
        return Err(errors::stopped(py, StopReason::TimeLimit, finished.into(), batch, None));
    }
    Ok(batch)
}

/// Does the work on a batch of so many puzzles.
fn batch<T: Send + 'static>(
    py: Python<'_>,
    settings: &Settings<'_>,
    puzzles: usize,
    work: impl FnOnce(Solver) -> T + Send + 'static,
) -> PyResult<T> {
    let solver = solver(py, &settings.tuning);
    let clone = solver.clone();
    let done = run_apart(py, &settings.watch, move |it| work(limited(&clone, it, Some(puzzles))))?;
    check_device(py, &solver).map(|()| done)
}

#[pyfunction]
pub fn solve_array<'py>(
    puzzles: &Any<'py>,
    first: bool,
    rules: Option<&Keywords>,
    settings: Option<&Keywords>,
) -> PyResult<Any<'py>> {
    let (py, settings, array) =
        (puzzles.py(), Settings::read(settings, OF_SUDOKU)?, Array::new(puzzles)?);
    let (rules, mut values) = input::batch(py, &array, &Terms::read(rules)?)?;
    let (counts, values) = batch(py, &settings, array.shape()[0], move |solver| {
        (solver.first(first).solve_in_place(&rules, &mut values), values)
    })?;
    let counts = counts.map_err(invalid)?;
    let (finished, all) = (counts.iter().flatten().count(), counts.len());
    let counts = counts.into_iter().map(|count| signed(count).cast_unsigned()).collect();
    let solutions = Block::array(py, values, array.shape(), "|u1")?;
    conclude(solutions, Block::array(py, counts, &[all], "|i1")?, finished, all)
}

#[pyfunction]
pub fn solve_list<'py>(
    puzzles: &Any<'py>,
    first: bool,
    rules: Option<&Keywords>,
    settings: Option<&Keywords>,
) -> PyResult<Any<'py>> {
    let (py, settings, terms) =
        (puzzles.py(), Settings::read(settings, OF_SUDOKU)?, Terms::read(rules)?);
    let (mut are_texts, mut read) = (Vec::new(), Vec::new());
    for (index, given) in values::sequence("a list of puzzles", puzzles)?.enumerate() {
        breathe(py, index)?;
        let given = given?;
        are_texts.push(given.is_instance_of::<PyString>());
        read.push(
            input::puzzle(&given, &terms)
                .map_err(|it| at(py, format_args!("puzzle {index}"), it))?,
        );
    }
    let (outcomes, read) =
        batch(py, &settings, read.len(), move |it| (it.first(first).solve_all(&read), read))?;
    let mut solutions = Vec::with_capacity(read.len());
    for (index, (puzzle, outcome)) in read.into_iter().zip(&outcomes).enumerate() {
        breathe(py, index)?;
        solutions.push(if are_texts[index] {
            outcome.grid().map(ToString::to_string).into_bound_py_any(py)?
        } else {
            Solution::of(&Bound::new(py, Puzzle(puzzle))?, outcome)?.into_bound_py_any(py)?
        });
    }
    let counts: Vec<_> = outcomes.iter().map(|outcome| signed(outcome.count())).collect();
    let (finished, all) = (outcomes.iter().filter_map(Outcome::count).count(), counts.len());
    conclude(solutions.into_bound_py_any(py)?, counts.into_bound_py_any(py)?, finished, all)
}

#[pyfunction]
pub fn parse_puzzles(text: &Any<'_>, rules: Option<&Keywords>) -> PyResult<Vec<Puzzle>> {
    let (bytes, terms) = (bytes_of(text)?, Terms::read(rules)?);
    let puzzles = Reader::with_options(bytes.as_slice(), terms.read_options()).enumerate();
    let puzzles = puzzles.map(|(index, puzzle)| {
        breathe(text.py(), index)?;
        terms.apply(puzzle.map_err(input::complaint)?).map(Puzzle)
    });
    puzzles.collect()
}

#[pyfunction]
pub fn generate_puzzles(
    count: &Any<'_>,
    grade: Option<&str>,
    symmetry: Option<&str>,
    rules: Option<&Keywords>,
    settings: Option<&Keywords>,
) -> PyResult<Vec<Puzzle>> {
    let (py, count) = (count.py(), values::argument("count", count, 0..=u64::MAX)?);
    let settings =
        Settings::read(settings, &[&["seed", "threads", "timeout", "engine", "progress"]])?;
    let terms = Terms::read(rules)?;
    let generator = Generator::new(settings.tuning.seed_or_draw(py)?)
        .rules(terms.extend(Rules::classic(terms.shape(None)?))?)
        .symmetry(symmetry.map(values::choice).transpose()?.unwrap_or_default())
        .engine(settings.tuning.engine)
        .threads(settings.tuning.threads);
    let generator =
        grade.map(values::choice).transpose()?.into_iter().fold(generator, Generator::grade);
    let (made, outcome) = run_apart(py, &settings.watch, move |limits: &Limits| {
        let generator = limits.timeout.into_iter().fold(generator, Generator::timeout);
        let generator = limits.cancel.iter().cloned().fold(generator, Generator::cancel_token);
        let mut made = Vec::new();
        let tally = limits.reports.as_ref().map(|reports| reports.tally(Some(count)));
        let outcome = generator.stream(count, |new| {
            made.push(new.puzzle);
            tally.iter().for_each(|tally| tally(made.len() as u64));
            ControlFlow::Continue(())
        });
        (made, outcome)
    })?;
    let made: Vec<_> =
        made.into_iter().map(|it| terms.apply(it).map(Puzzle)).collect::<PyResult<_>>()?;
    match outcome {
        Ok(()) => Ok(made),
        Err(GenerateError::Stopped { reason, .. }) => {
            Err(errors::stopped(py, reason, made.len().into(), made, None))
        }
        Err(GenerateError::Device(error)) => Err(errors::of_device(py, error)),
        Err(error) => Err(invalid(error)),
    }
}

#[pyfunction]
pub fn draw_sheet(
    py: Python<'_>,
    puzzles: Vec<Bound<'_, Puzzle>>,
    paper: &str,
) -> PyResult<String> {
    let known = Paper::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(paper));
    let paper =
        *known.ok_or_else(|| invalid(format_args!("the paper is a4 or letter, not {paper:?}")))?;
    let puzzles = puzzles.iter().take(Sheet::MAX_PUZZLES + 1).map(|it| it.get().0.clone());
    let puzzles: Vec<_> = puzzles.collect();
    let svg = batch(py, &Settings::default(), puzzles.len(), move |solver| {
        let (outcomes, mut sheet) = (solver.solve_all(&puzzles), Sheet::new(paper));
        puzzles
            .into_iter()
            .zip(outcomes)
            .try_for_each(|(it, outcome)| sheet.add(it, outcome))
            .map(|()| sheet.svg())
    });
    svg?.map_err(invalid)
}
