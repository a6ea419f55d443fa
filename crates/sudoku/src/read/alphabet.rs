//! From the cells of a grid as they are written to their values.
//!
//! A written cell is one byte: its ASCII character, or [`NUMBER`] plus a number of two digits.

use crate::{Candidates, Grid, Puzzle, Shape, Symbols};

pub(super) const NUMBER: u8 = 128;

/// A spreadsheet's cell that holds a word.
pub(super) const WORD: u8 = 127;

/// From this size on, `X` is a letter like any other.
const SIZE_WITH_X: usize = 24;

/// Whether a cell is blank in every alphabet.
pub(super) fn is_blank(cell: u8) -> bool {
    matches!(cell, b'.' | b'_' | b'*' | b'-')
}

/// Whether a cell is a blank, a digit or a number.
pub(super) fn is_figure(cell: u8) -> bool {
    is_blank(cell) || cell.is_ascii_digit() || matches!(cell, b'x' | b'X' | NUMBER..)
}

/// The place of a letter in the alphabet, from 0.
pub(super) fn letter_rank(cell: u8) -> Option<usize> {
    cell.is_ascii_alphabetic().then(|| usize::from(cell.to_ascii_uppercase() - b'A'))
}

/// The commonest form by far: 81 digits and blanks.
#[inline]
pub(super) fn plain_puzzle(line: &[u8]) -> Option<Puzzle> {
    let values = plain_cells(line)?.map(|cell| cell.saturating_sub(b'0'));
    Grid::new(Shape::CLASSIC, values).ok().map(Puzzle::new)
}

/// The line, if it is 81 digits and dots.
pub(super) fn plain_cells(line: &[u8]) -> Option<&[u8; 81]> {
    let line: &[u8; 81] = line.try_into().ok()?;
    let plain = |all, &cell: &u8| all & (cell.is_ascii_digit() | (cell == b'.'));
    line.iter().fold(true, plain).then_some(line)
}

/// The symbols that a grid is written in, or `None` if more than one set would do.
pub(super) fn infer(cells: &[u8], shape: Shape, spaced: bool) -> Option<Symbols> {
    let size = shape.size();
    let count = |test: &dyn Fn(u8) -> bool| cells.iter().filter(|&&cell| test(cell)).count();
    let is_blank_x = |cell: u8| size < SIZE_WITH_X && cell.eq_ignore_ascii_case(&b'x');
    let letters_from = |rank| count(&|cell| letter_rank(cell) >= Some(rank) && !is_blank_x(cell));
    let (letters, digits) = (letters_from(0), count(&|cell| matches!(cell, b'1'..=b'9')));
    let lower = letters > 0 && count(&|cell| cell.is_ascii_uppercase() && !is_blank_x(cell)) == 0;
    let run = |first| Symbols::run(first, size).map(|run| if lower { run.lower() } else { run });
    if size <= 9 {
        return run(if letters > digits { b'A' } else { b'1' });
    }
    let zeros = count(&|cell| cell == b'0');
    let blanks = count(&|cell| is_blank(cell) || is_blank_x(cell));
    if letters == 0 && (spaced || digits + zeros == 0 && size == Shape::MAX_SIZE) {
        // With another blank in use and no top value, the numbers may well start from 0.
        let from_zero = zeros > 0 && blanks > 0 && !cells.contains(&(NUMBER + size as u8));
        return (!from_zero).then_some(Symbols::NUMBERS);
    }
    // The digits from 1 leave room for `size - 9` letters, and those from 0 for one fewer.
    let zero_fits = letters_from(size - 10) == 0;
    if size == Shape::MAX_SIZE || zero_fits && zeros > 0 && (blanks > 0 || zeros <= size) {
        return run(b'0');
    }
    if letters_from(size - 9) > digits {
        return run(b'A').or(run(b'1'));
    }
    let could_be_letters = letters > 0 && digits == 0 && run(b'A').is_some();
    let could_be_hexadecimal = size == 16 && zero_fits && zeros == 0 && letters + digits > 0;
    if could_be_letters || could_be_hexadecimal { None } else { run(b'1') }
}

/// The value of each cell, or the place of the first that is neither a symbol nor a blank.
pub(super) fn values(cells: &[u8], size: usize, symbols: &Symbols) -> Result<Vec<u8>, usize> {
    const UNKNOWN: u8 = u8::MAX;
    let mut table = [UNKNOWN; 256];
    let mut set = |cell: u8, value| {
        table[usize::from(cell.to_ascii_lowercase())] = value;
        table[usize::from(cell.to_ascii_uppercase())] = value;
    };
    [b'.', b'_', b'*', b'-', b'0', NUMBER].into_iter().for_each(|blank| set(blank, 0));
    if size < SIZE_WITH_X {
        set(b'x', 0);
    }
    for value in 1..=size as u8 {
        let digit = if value <= 9 { b'0' + value } else { NUMBER + value };
        let cell = symbols.characters().map_or(digit, |all| all[usize::from(value) - 1]);
        set(cell, value);
        if cell == digit {
            set(NUMBER + value, value);
        }
    }
    let values: Vec<_> = cells.iter().map(|&cell| table[usize::from(cell)]).collect();
    values.iter().position(|&value| value == UNKNOWN).map_or(Ok(values), Err)
}

/// Pencil marks from their values: `size` places for a cell, each blank or holding its own value.
/// The error is the first place that holds another.
pub(super) fn marks(values: &[u8], size: usize) -> Result<Vec<Candidates>, usize> {
    let misplaced = |(at, &value): (usize, &u8)| value != 0 && usize::from(value) != at % size + 1;
    match values.iter().enumerate().position(misplaced) {
        Some(at) => Err(at),
        None => Ok(values.chunks(size).map(|cell| cell.iter().copied().collect()).collect()),
    }
}

/// A cell as a message names it.
pub(super) fn spelling(cell: u8) -> String {
    match cell {
        WORD => "the text".to_owned(),
        NUMBER.. => format!("`{}`", cell - NUMBER),
        _ => format!("`{}`", char::from(cell).escape_debug()),
    }
}
