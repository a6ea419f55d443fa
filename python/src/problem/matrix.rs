//! Reading options from the rows of a 0/1 matrix: an array, a sparse matrix or nested lists.

use std::fmt::Display;

use pavane::{ItemId, ProblemError};
use pyo3::{intern, prelude::*, types::IntoPyDict};

use super::{
    draft::{Draft, Terms},
    items::Items,
};
use crate::{
    array::{Array, Cell, is_ndarray},
    errors::{at, invalid},
    room,
    values::{self, Any, breathe, show},
};

/// The ways in which a matrix is stored.
pub enum Form {
    Dense,
    Sparse,
    /// Any iterable of rows.
    Nested,
}

impl Form {
    pub fn of(matrix: &Any<'_>) -> PyResult<Self> {
        let (axes, is_plain) = (intern!(matrix.py(), "ndim"), is_ndarray(matrix));
        if !is_plain && !values::has(matrix, axes)? {
            return Ok(Self::Nested);
        }
        let is_sparse = !is_plain && values::has(matrix, intern!(matrix.py(), "tocsr"))?;
        match matrix.getattr(axes)?.extract::<usize>()? {
            2 => Ok(if is_sparse { Self::Sparse } else { Self::Dense }),
            1 if !is_sparse => Ok(Self::Nested),
            axes => Err(invalid(format_args!("a matrix has 2 axes, not {axes}"))),
        }
    }

    pub fn read<'py>(self, matrix: &Any<'py>, terms: Terms<'_, 'py>) -> PyResult<Draft<'py>> {
        match self {
            Self::Dense => dense(matrix, terms),
            Self::Sparse => sparse(matrix, terms),
            Self::Nested => nested(matrix, terms),
        }
    }
}

/// A draft with no options yet, for a matrix of this shape.
fn start<'py>(py: Python<'py>, shape: [usize; 2], terms: Terms<'_, 'py>) -> PyResult<Draft<'py>> {
    for (count, noun) in shape.into_iter().zip(["options", "items"]) {
        if count > pavane::Problem::MAX_SIZE {
            return Err(invalid(ProblemError::TooLarge(noun)));
        }
    }
    let mut draft = Draft::new(Items::new(py, terms, Some(shape[1]))?);
    room::reserve(&mut draft.ends, shape[0], "options")?;
    Ok(draft)
}

fn dense<'py>(matrix: &Any<'py>, terms: Terms<'_, 'py>) -> PyResult<Draft<'py>> {
    const RUN: usize = 32;
    /// About this many cells are read together.
    const PIECE: usize = 1 << 16;
    let array = Array::new(matrix)?;
    let shape = array.shape().try_into().map_err(|_| invalid("a matrix has 2 axes"))?;
    let (mut draft, [rows, columns]) = (start(matrix.py(), shape, terms)?, shape);
    let (mut cells, step) = (Vec::<u8>::new(), PIECE.div_ceil(columns.max(1)));
    for first in (0..rows).step_by(step) {
        matrix.py().check_signals()?;
        let piece = first..rows.min(first + step);
        cells.clear();
        room::reserve(&mut cells, piece.len() * columns, "items")?;
        array.read(piece.clone(), &mut cells);
        for row in piece {
            // Most runs hold only zeros, which vectors see at a glance.
            let runs = cells[(row - first) * columns..][..columns].chunks(RUN).enumerate();
            for (run, cells) in runs.filter(|(_, cells)| cells.iter().fold(0, |a, b| a | b) != 0) {
                for (column, &cell) in (run * RUN..).zip(cells) {
                    put(&mut draft, [row, column], cell, || array.show(row * columns + column))?;
                }
            }
            draft.end_option()?;
        }
    }
    Ok(draft)
}

/// A sparse matrix means what its `toarray` gives: stored zeros are zeros, and duplicates add up.
fn sparse<'py>(matrix: &Any<'py>, terms: Terms<'_, 'py>) -> PyResult<Draft<'py>> {
    let (py, [rows, columns]) = (matrix.py(), matrix.getattr("shape")?.extract()?);
    let mut draft = start(py, [rows, columns], terms)?;
    let matrix = matrix.call_method("tocsr", (), Some(&[("copy", true)].into_py_dict(py)?))?;
    matrix.call_method1("check_format", (true,))?;
    matrix.call_method0("sum_duplicates")?;
    let part = |name: &str| Array::new(&matrix.getattr(name)?);
    let data = part("data")?;
    let (starts, indices) = (all::<i64>(&part("indptr")?)?, all::<i64>(&part("indices")?)?);
    let (cells, broken) = (all::<u8>(&data)?, || invalid("the sparse matrix is malformed"));
    for row in 0..rows {
        breathe(py, row)?;
        let &[start, end] = starts.get(row..row + 2).ok_or_else(broken)? else { unreachable!() };
        for place in start as usize..end as usize {
            let column = indices.get(place).map(|&it| it as usize).filter(|&it| it < columns);
            let (column, &cell) = column.zip(cells.get(place)).ok_or_else(broken)?;
            put(&mut draft, [row, column], cell, || data.show(place))?;
        }
        draft.end_option()?;
    }
    Ok(draft)
}

fn all<T: Cell>(array: &Array<'_>) -> PyResult<Vec<T>> {
    let mut cells = Vec::new();
    room::reserve(&mut cells, array.shape()[0], "entries")?;
    array.read(0..array.shape()[0], &mut cells);
    Ok(cells)
}

fn nested<'py>(matrix: &Any<'py>, terms: Terms<'_, 'py>) -> PyResult<Draft<'py>> {
    let (py, mut draft) = (matrix.py(), None::<(Draft<'py>, usize)>);
    for (row, cells) in values::sequence("a list of rows", matrix)?.enumerate() {
        py.check_signals()?;
        let cells = values::sequence("a list of 0s and 1s", &cells?);
        let cells = cells.map_err(|error| at(py, format_args!("row {row}"), error))?;
        let cells: Vec<_> = cells.collect::<PyResult<_>>()?;
        let (draft, columns) = match &mut draft {
            Some(started) => started,
            None => draft.insert((start(py, [0, cells.len()], terms)?, cells.len())),
        };
        if cells.len() != *columns {
            let found = cells.len();
            return Err(invalid(format_args!(
                "row {row} has {found} cells, but row 0 has {columns}"
            )));
        }
        for (column, cell) in cells.iter().enumerate() {
            let number = cell.extract::<f64>().ok();
            let bit = [0, 1].into_iter().find(|&bit| number == Some(f64::from(bit)));
            put(draft, [row, column], bit.unwrap_or(u8::MAX), || show(cell))?;
        }
        draft.end_option()?;
    }
    draft.map_or_else(|| start(py, [0, 0], terms), |(draft, _)| Ok(draft))
}

/// Adds a cell to the option that is being read.
#[inline]
fn put<T: Display>(
    draft: &mut Draft<'_>,
    [row, column]: [usize; 2],
    cell: u8,
    shown: impl FnOnce() -> T,
) -> PyResult<()> {
    match cell {
        0 => {}
        1 => draft.push_entry(ItemId::new(column))?,
        _ => {
            let cause = format!("option {row} has {} in column {column}", shown());
            return Err(invalid(format_args!("{cause}, but a matrix holds only 0s and 1s")));
        }
    }
    Ok(())
}
