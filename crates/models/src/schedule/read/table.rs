//! The table within a file: finding its header, and naming its cells in messages.

use std::{cmp::Reverse, fmt};

use unicode_normalization::UnicodeNormalization;

use super::workbook::{Row, Sheet, Workbook};
use crate::{ModelError, limits::NAME_LENGTH};

/// How many rows may stand above the header.
const MOST_TITLES: usize = 50;

pub(super) struct Table<'a> {
    file: &'a str,
    title: Option<&'a str>,
    header: &'a Row,
    body: &'a [Row],
    unclosed: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    table: &'a Table<'a>,
    row: usize,
    pub column: usize,
    pub text: &'a str,
}

impl<'a> Table<'a> {
    /// The table whose header has the most names that are `known`, which is given them folded.
    pub fn find(
        book: &'a Workbook,
        expected: &str,
        known: impl Fn(&str) -> bool,
    ) -> Result<Self, ModelError> {
        let score = |row: &Row| row.cells.iter().filter(|cell| known(&fold(cell))).count();
        let best_of = |sheet: &'a Sheet| {
            let rows = sheet.rows.iter().take(MOST_TITLES).map(score).enumerate();
            let (at, score) = rows.min_by_key(|&(_, score)| Reverse(score))?;
            let (header, body) = (&sheet.rows[at], &sheet.rows[at + 1..]);
            let (title, unclosed) = (sheet.title.as_deref(), sheet.unclosed);
            let table = Self { file: &book.name, title, header, body, unclosed };
            (score > 0).then_some((score, table))
        };
        let mut tables: Vec<_> = book.sheets.iter().filter_map(best_of).collect();
        tables.sort_by_key(|&(score, _)| Reverse(score));
        let cause = match &tables[..] {
            [] => format!("there is no header row with {expected}"),
            [(a, Self { title: Some(one), .. }), (b, Self { title: Some(other), .. }), ..]
                if a == b =>
            {
                format!("the sheets `{one}` and `{other}` both have {expected}; hide one of them")
            }
            _ => return Ok(tables.swap_remove(0).1),
        };
        Err(ModelError::invalid(format_args!("{}: {cause}", book.name)))
    }

    /// The cells of the header that are not empty.
    pub fn headings(&self) -> impl Iterator<Item = Cell<'_>> {
        let cells = (0..self.header.cells.len()).map(|column| self.cell(self.header, column));
        cells.filter(|cell| !cell.text.is_empty())
    }

    /// The rows below the header, without comments and repeats of the header.
    pub fn rows(&self) -> Result<Vec<&'a Row>, ModelError> {
        if let Some(row) = self.unclosed {
            let cause = "a quotation mark is not closed";
            return Err(ModelError::invalid(format_args!("{self}: row {row}: {cause}")));
        }
        let is_comment =
            |row: &Row| matches!(&row.cells[..], [only] if only.starts_with(['#', '`']));
        let rows = self.body.iter().filter(|it| !is_comment(it) && it.cells != self.header.cells);
        for row in rows.clone() {
            // A data frame's index has no heading either, and stands to the left.
            let first = self.headings().next().map_or(0, |cell| cell.column);
            let mut cells = (first..row.cells.len()).map(|column| self.cell(row, column));
            let is_bare = |column| self.cell(self.header, column).text.is_empty();
            if let Some(cell) = cells.find(|cell| !cell.text.is_empty() && is_bare(cell.column)) {
                let text = cell.text;
                return Err(cell.fault(format_args!("`{text}` is in a column with no heading")));
            }
        }
        Ok(rows.collect())
    }

    /// A cell, which is empty if there is no such column.
    pub fn cell(&self, row: &'a Row, column: impl Into<Option<usize>>) -> Cell<'_> {
        let column = column.into().unwrap_or(usize::MAX);
        let text = row.cells.get(column).map_or("", String::as_str);
        Cell { table: self, row: row.number, column, text }
    }

    /// A fault of the header as a whole.
    pub fn fault(&self, cause: impl fmt::Display) -> ModelError {
        ModelError::invalid(format_args!("{self}: row {}: {cause}", self.header.number))
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.file)?;
        self.title.map_or(Ok(()), |title| write!(f, ", sheet `{title}`"))
    }
}

impl Cell<'_> {
    /// As in `AB12`.
    pub fn address(&self) -> String {
        let rests = std::iter::successors(Some(self.column), |rest| (rest / 26).checked_sub(1));
        let letters: Vec<char> = rests.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
        format!("{}{}", String::from_iter(letters.iter().rev()), self.row)
    }

    /// A remark that names the file and the cell.
    pub fn remark(&self, cause: impl fmt::Display) -> String {
        format!("{}: row {}, cell {}: {cause}", self.table, self.row, self.address())
    }

    pub fn fault(&self, cause: impl fmt::Display) -> ModelError {
        ModelError::invalid(self.remark(cause))
    }

    /// A whole number, or `None` if the cell is empty. It may be written as 2.0, 2,00 or 2E+00, but
    /// 2.000 could be thousands.
    pub fn number(&self) -> Result<Option<usize>, ModelError> {
        let whole = [".0", ",0", ".00", ",00"].iter().find_map(|it| self.text.strip_suffix(it));
        let scientific = || {
            let text = self.text.contains(['e', 'E']).then(|| self.text.replace(',', "."))?;
            text.parse::<f64>().ok()?.to_string().parse().ok()
        };
        match whole.unwrap_or(self.text).parse::<u16>().ok().or_else(scientific) {
            Some(number) => Ok(Some(number.into())),
            None if self.text.is_empty() => Ok(None),
            None => {
                Err(self
                    .fault(format_args!("`{}` is not a whole number from 0 to 65535", self.text)))
            }
        }
    }
}

/// What two spellings of a name have in common.
pub(in crate::schedule) fn fold(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").nfkc().collect::<String>().to_lowercase()
}

/// A question that offers the nearest of some names, if one is near.
pub(in crate::schedule) fn suggestion<'a>(
    name: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    // Comparing takes the product of the lengths.
    let is_short = |name: &&str| name.len() <= 4 * NAME_LENGTH;
    let name = fold(Some(name).filter(is_short)?);
    let distances =
        names.into_iter().filter(is_short).map(|it| (strsim::osa_distance(&name, &fold(it)), it));
    let (distance, nearest) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= (name.chars().count() / 4).max(1)).then(|| format!("; did you mean `{nearest}`?"))
}
