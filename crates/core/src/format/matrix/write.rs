//! Writing a matrix as CSV, with a header and a column of labels only where they say something.

use std::io::{self, Write};

use super::{
    cells::{self, is_bit, mark},
    header::{LABEL_HEADING, LIKELY_HEADINGS},
};
use crate::{
    Problem,
    format::{Reader, fit, text},
};

fn names(problem: &Problem) -> impl Iterator<Item = &str> {
    problem.items().map(|item| problem.item_name(item))
}

fn labels(problem: &Problem) -> impl Iterator<Item = &str> {
    problem.options().filter_map(|option| problem.label(option))
}

/// Finds what a matrix would lose of a problem, or a spreadsheet would run.
pub(in crate::format) fn check(problem: &Problem) -> Result<(), String> {
    fit::plain_items(problem)?;
    if problem.item_count() == 0 || problem.option_count() == 0 {
        return Err("it needs at least one item and one option".into());
    }
    if problem.options().any(|option| problem.cost(option) != 1) {
        return Err("its options have costs".into());
    }
    if 2 * problem.item_count() as u64 * problem.option_count() as u64 > Reader::MAX_BYTES {
        return Err("the file would have over 4 GiB, and could not be read".into());
    }
    for cell in names(problem).chain(labels(problem)) {
        if cell.contains(['\n', '\r', '\0']) {
            return Err(format!("{cell:?} has a line break or a NUL"));
        }
        if is_formula(cell) {
            return Err(format!("a spreadsheet would take {cell:?} for a formula"));
        }
    }
    Ok(())
}

/// Quotes do not stop a spreadsheet from evaluating a cell, and an escape would change the name.
fn is_formula(cell: &str) -> bool {
    let cell = cell.trim_start();
    cell.starts_with(['=', '+', '-', '@']) && cell.parse::<i64>().is_err()
}

pub(in crate::format) fn write(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let has_names = !fit::is_numbered(problem, "c");
    let has_labels = labels(problem).next().is_some() || has_names && is_unclear_header(problem);
    if has_names || has_labels {
        let heading = has_labels.then_some(LABEL_HEADING);
        for (place, name) in heading.into_iter().chain(names(problem)).enumerate() {
            out.write_all(if place == 0 { b"" } else { b"," })?;
            write_cell(name, out)?;
        }
        out.write_all(b"\n")?;
    }
    let zeros = b",0".repeat(problem.item_count());
    let mut row = zeros.clone();
    for option in problem.options() {
        row.copy_from_slice(&zeros);
        problem.option_items(option).iter().for_each(|item| row[2 * item.index() + 1] = cells::ONE);
        write_cell(problem.label(option).unwrap_or(""), out)?;
        out.write_all(&row[usize::from(!has_labels)..])?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// Whether the names alone could be read as something other than a header of items.
fn is_unclear_header(problem: &Problem) -> bool {
    let mut headings = LIKELY_HEADINGS.iter().chain([&LABEL_HEADING]);
    problem.item_count() == 1
        || names(problem).any(|name| is_bit(mark(name)))
        || names(problem).take(1).any(|name| headings.any(|it| name.eq_ignore_ascii_case(it)))
}

fn write_cell(cell: &str, out: &mut impl Write) -> io::Result<()> {
    if cell.bytes().any(text::is_separator) || cell.contains(['"', '`', '\u{feff}']) {
        write!(out, "\"{}\"", cell.replace('"', "\"\""))
    } else {
        out.write_all(cell.as_bytes())
    }
}
