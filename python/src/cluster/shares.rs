//! Cutting a file of Sudoku into shares, and answering a share as the command would.
//!
//! What a line means can depend on any line above it, so one reader goes through the file. A share
//! holds puzzles that stand alone.

use std::{
    fs::File,
    io::Write,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use pavane::sudoku::{self, Format, ReadError, ReadOptions, Reader, Shape, Solver, Symbols, Task};
use pyo3::{IntoPyObjectExt, prelude::*, pybacked::PyBackedBytes};

use crate::{
    errors::{self, invalid},
    process::lock,
    run::{Watch, run_apart},
    settings::{Keywords, Settings},
    sudoku::{OF_SUDOKU, Puzzle, check_device, input, rules::Terms, solver},
    values::Any,
};

/// The [`weight`] of a share: a few megabytes of plain puzzles, and seldom over a second's work.
const SHARE: usize = 50_000;

/// Puzzles that follow each other in a file.
enum Run {
    /// Classic 9×9 puzzles in the usual symbols, a line each. They travel and are solved fastest so.
    Plain(Vec<u8>),
    Other(Vec<sudoku::Puzzle>),
    /// One that was spoilt.
    Error,
}

/// A run, as Python carries it; `None` stands for an error.
#[derive(FromPyObject)]
pub enum Carried {
    Plain(PyBackedBytes),
    Other(Vec<Py<Puzzle>>),
}

fn is_plain(puzzle: &sudoku::Puzzle) -> bool {
    puzzle.shape() == Shape::CLASSIC
        && puzzle.rules().is_classic()
        && puzzle.marks().is_none()
        && *puzzle.givens().symbols() == Symbols::usual(Shape::CLASSIC)
}

/// Roughly how many plain puzzles would take as long as this one, which is not plain.
fn weight(puzzle: &sudoku::Puzzle) -> usize {
    match puzzle.shape().size() {
        ..=9 if puzzle.rules().cages().is_empty() => 50,
        ..=16 => 500,
        _ => SHARE / 4,
    }
}

/// An iterator over a file's shares, each with the complaints about its spoilt puzzles.
#[pyclass(frozen, module = "pavane._native")]
pub struct Shares {
    source: Arc<Mutex<(Reader<File>, Terms)>>,
    path: Py<PyAny>,
}

#[pymethods]
impl Shares {
    #[new]
    fn new(path: Any<'_>, rules: &Keywords<'_>) -> PyResult<Self> {
        let (terms, name) = (Terms::read(Some(rules))?, path.extract::<PathBuf>()?);
        let file =
            path.py().detach(|| File::open(name)).map_err(|it| errors::of_file(it, &path))?;
        let reader = Reader::with_options(file, terms.read_options());
        Ok(Self { source: Arc::new(Mutex::new((reader, terms))), path: path.unbind() })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<(Vec<Any<'py>>, Vec<PyErr>)>> {
        let source = Arc::clone(&self.source);
        let read = run_apart(py, &Watch::default(), move |_| {
            let (reader, terms) = &mut *lock(&source);
            read_share(reader, terms)
        });
        let (runs, complaints) = read?.map_err(|it| errors::of_file(it, self.path.bind(py)))?;
        let carry = |run| match run {
            Run::Plain(lines) => lines.into_bound_py_any(py),
            Run::Other(puzzles) => {
                puzzles.into_iter().map(Puzzle).collect::<Vec<_>>().into_bound_py_any(py)
            }
            Run::Error => Ok(py.None().into_bound(py)),
        };
        let runs: Vec<_> = runs.into_iter().map(carry).collect::<PyResult<_>>()?;
        Ok((!runs.is_empty()).then_some((runs, complaints)))
    }
}

fn read_share(reader: &mut Reader<File>, terms: &Terms) -> std::io::Result<(Vec<Run>, Vec<PyErr>)> {
    let (mut runs, mut complaints, mut load) = (Vec::new(), Vec::new(), 0);
    while load < SHARE
        && let Some(read) = reader.next()
    {
        let puzzle = match read {
            Ok(puzzle) => terms.apply(puzzle),
            Err(ReadError::BadLine(bad)) => Err(input::complaint(bad)),
            Err(ReadError::Io(error)) => return Err(error),
        };
        load += puzzle.as_ref().map_or(1, |it| if is_plain(it) { 1 } else { weight(it) });
        match (puzzle, runs.last_mut()) {
            (Ok(it), Some(Run::Plain(lines))) if is_plain(&it) => writeln!(lines, "{it}")?,
            (Ok(it), _) if is_plain(&it) => runs.push(Run::Plain(format!("{it}\n").into())),
            (Ok(it), Some(Run::Other(puzzles))) => puzzles.push(it),
            (Ok(it), _) => runs.push(Run::Other(vec![it])),
            (Err(complaint), _) => {
                runs.push(Run::Error);
                complaints.push(complaint);
            }
        }
        // The terms have left this puzzle plain, so they would leave its like plain too.
        if let Some(Run::Plain(lines)) = runs.last_mut() {
            load += reader.copy_classic(lines);
        }
    }
    Ok((runs, complaints))
}

/// The command's lines for a share.
#[pyfunction]
pub fn solve_share(
    py: Python<'_>,
    share: Vec<Option<Carried>>,
    first: bool,
    settings: &Keywords<'_>,
) -> PyResult<String> {
    let settings = Settings::read(Some(settings), OF_SUDOKU)?;
    let solver = solver(py, &settings.tuning).first(first);
    let mut text = Vec::new();
    let answer = || share.iter().try_for_each(|run| answer(&solver, run.as_ref(), &mut text));
    let answered = py.detach(|| errors::catch(answer))?;
    check_device(py, &solver).and(answered)?;
    Ok(String::from_utf8(text)?)
}

fn answer(solver: &Solver, run: Option<&Carried>, text: &mut Vec<u8>) -> PyResult<()> {
    match run {
        Some(Carried::Plain(lines)) => {
            let mut options = ReadOptions::default();
            options.symbols = Some(Symbols::usual(Shape::CLASSIC));
            let reader = Reader::with_options(&**lines, options);
            solver.stream(reader, Task::Solve, Format::Lines, text, drop).map_err(invalid)?;
        }
        Some(Carried::Other(puzzles)) => {
            for Puzzle(puzzle) in puzzles.iter().map(Py::get) {
                text.extend(Format::Lines.outcome(puzzle, solver.solve(puzzle)).bytes());
            }
        }
        None => text.extend(b"error\n"),
    }
    Ok(())
}
