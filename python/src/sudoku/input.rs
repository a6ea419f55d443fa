//! Reading puzzles from text, nested lists and arrays.

use std::fmt::Display;

use pavane::sudoku::{Grid, Puzzle, Reader, Rules, Shape};
use pyo3::{
    prelude::*,
    types::{PyFloat, PyString},
};

use super::rules::Terms;
use crate::{
    array::Array,
    errors::invalid,
    room,
    values::{self, Any, show},
};

/// A puzzle in any of the forms that `Puzzle` takes.
pub fn puzzle(given: &Any<'_>, terms: &Terms) -> PyResult<Puzzle> {
    let puzzle = if let Ok(text) = given.cast::<PyString>() {
        parse(text.to_str()?, terms)?
    } else if let Ok(puzzle) = given.cast::<super::Puzzle>() {
        let (puzzle, stated) = (&puzzle.get().0, terms.read_options());
        let shape = puzzle.shape();
        if stated.shape.is_some_and(|it| it != shape)
            || stated.size.is_some_and(|it| it != shape.size())
        {
            return Err(invalid(format_args!("the puzzle already has boxes of {shape}")));
        }
        puzzle.clone()
    } else if values::has(given, pyo3::intern!(given.py(), "ndim"))? {
        let array = Array::new(given)?;
        let shape = terms.shape(Some(size_of(array.shape())?))?;
        let mut values = Vec::new();
        array.read(0..array.shape()[0], &mut values);
        grid(shape, values, |place| array.show(place))?
    } else {
        listed(given, terms)?
    };
    terms.apply(puzzle)
}

/// A complaint of the reader, which names the command's options, with keywords in their place.
pub fn complaint(cause: impl Display) -> PyErr {
    let keyword = |text: String, name| text.replace(&format!("--{name}"), &format!("{name}="));
    invalid(["size", "box", "symbols"].into_iter().fold(cause.to_string(), keyword))
}

/// The rules and the cells of a batch, whose first axis runs over the puzzles.
pub fn batch(py: Python<'_>, array: &Array<'_>, terms: &Terms) -> PyResult<(Rules, Vec<u8>)> {
    /// So many cells are checked while they, and their new pages, are still in the cache.
    const PIECE: usize = 256 << 10;
    let (&count, axes) = array.shape().split_first().expect("an array has an axis");
    let size = size_of(axes).ok().filter(|&size| size >= Shape::MIN_SIZE).ok_or_else(|| {
        let found = array.shape();
        invalid(format_args!(
            "a batch has the shape [n, 81] or [n, 9, 9], or the like, not {found:?}"
        ))
    })?;
    let shape = terms.shape(Some(size))?;
    let (mut values, piece) = (Vec::new(), PIECE / shape.cell_count());
    room::reserve(&mut values, count.saturating_mul(shape.cell_count()), "cells")?;
    for first in (0..count).step_by(piece) {
        py.check_signals()?;
        room::prepare(&mut values, PIECE);
        let start = values.len();
        array.read(first..count.min(first + piece), &mut values);
        if let Some(place) = stray(shape, &values[start..]).map(|place| start + place) {
            let (number, cell) = (place / shape.cell_count(), place % shape.cell_count());
            let fault = misfit(shape, cell, &array.show(place));
            return Err(invalid(format_args!("puzzle {number}: {fault}")));
        }
    }
    Ok((terms.extend(Rules::classic(shape))?, values))
}

fn parse(text: &str, terms: &Terms) -> PyResult<Puzzle> {
    let options = terms.read_options();
    if options.implied_size().is_none() && options.symbols.is_none() {
        return text.parse().map_err(complaint);
    }
    let mut puzzles = Reader::with_options(text.as_bytes(), options);
    let first = puzzles.next().ok_or_else(|| invalid("there is no puzzle"))?.map_err(complaint)?;
    match puzzles.next().transpose().map_err(complaint)? {
        Some(_) => Err(invalid("there is more than one puzzle")),
        None => Ok(first),
    }
}

/// A list of rows, or of all cells.
fn listed(given: &Any<'_>, terms: &Terms) -> PyResult<Puzzle> {
    let most = Shape::MAX_SIZE * Shape::MAX_SIZE + 1;
    let list =
        |wanted, list| values::sequence(wanted, list)?.take(most).collect::<PyResult<Vec<_>>>();
    let outer = list("a puzzle as text, rows or an array", given)?;
    if outer.first().is_some_and(|row| row.is_instance_of::<PyString>() && row.len().ok() > Some(2))
    {
        let rows: Vec<String> = outer.iter().map(|row| row.extract()).collect::<PyResult<_>>()?;
        return parse(&rows.join("\n"), terms);
    }
    let mut cells = Vec::new();
    if outer.first().is_some_and(|row| !values::is_text(row) && row.len().is_ok()) {
        for (index, row) in outer.iter().enumerate() {
            let row = list("a row of cells", row)?;
            if row.len() != outer.len() {
                let (rows, found) = (outer.len(), row.len());
                return Err(invalid(format_args!(
                    "there are {rows} rows, but row {index} has {found} cells"
                )));
            }
            cells.extend(row);
        }
    } else {
        cells.clone_from(&outer);
    }
    let shape = terms.shape(Some(size_of(&[cells.len()])?))?;
    grid(shape, cells.iter().map(value).collect(), |place| show(&cells[place]))
}

/// A cell's value: a number, perhaps as text. 255 stands for anything else.
fn value(cell: &Any<'_>) -> u8 {
    match cell.extract::<&str>().map(str::trim) {
        Ok("" | ".") => 0,
        Ok(text) => text.parse().unwrap_or(u8::MAX),
        Err(_) if cell.is_none() => 0,
        Err(_) if cell.is_instance_of::<PyFloat>() => {
            let number = cell.extract::<f64>().ok();
            (0..u8::MAX).find(|&it| number == Some(f64::from(it))).unwrap_or(u8::MAX)
        }
        Err(_) => values::whole(cell, 0..=u8::MAX).unwrap_or(u8::MAX),
    }
}

/// The size of a grid whose cells lie along these axes.
fn size_of(axes: &[usize]) -> PyResult<usize> {
    match *axes {
        [cells] if cells.isqrt().pow(2) == cells => Ok(cells.isqrt()),
        [rows, columns] if rows == columns => Ok(rows),
        _ => Err(invalid(format_args!("cells in the shape {axes:?} do not make a square grid"))),
    }
}

fn grid(shape: Shape, values: Vec<u8>, shown: impl FnOnce(usize) -> String) -> PyResult<Puzzle> {
    match stray(shape, &values) {
        Some(place) => Err(invalid(misfit(shape, place, &shown(place)))),
        None => Grid::new(shape, values).map(Puzzle::new).map_err(invalid),
    }
}

/// The place of the first value that is too large. Vectors find out whether there is one.
fn stray(shape: Shape, values: &[u8]) -> Option<usize> {
    let is_stray = |value: &u8| usize::from(*value) > shape.size();
    let most = values.iter().fold(0, |most, &value| value.max(most));
    is_stray(&most).then(|| values.iter().position(is_stray)).flatten()
}

fn misfit(shape: Shape, cell: usize, shown: &str) -> String {
    let (cell, size) = (shape.cell(cell), shape.size());
    format!("cell ({}, {}) has {shown}, not 0 for a blank or 1 to {size}", cell.row, cell.column)
}
