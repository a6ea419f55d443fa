//! A first pass over the options of a table, which settles what each column is.

use std::borrow::Cow;

use super::{
    cells::{EMPTY, Separator, TEXT, is_bit, mark},
    comments,
    header::{Header, LABEL_HEADING, LIKELY_HEADINGS, Sections},
    rows::{Placed, Row, Rows, Syntax},
};
use crate::format::ReadError;

/// What the columns of a table are.
pub(super) struct Layout<'a> {
    /// The column of each item, and its name if there is a header.
    pub items: Vec<(usize, Option<Cow<'a, str>>)>,
    /// The column of the labels.
    pub labels: Option<usize>,
    /// Whether a row of empty cells is an option of 0s, and not just a gap in the table.
    pub numbers_empty_rows: bool,
}

/// A cell that is not 0, 1 or empty.
struct Word<'a> {
    row: &'a str,
    column: usize,
    cell: Cow<'a, str>,
}

/// What the rows that are not empty hold.
#[derive(Default)]
struct Survey<'a> {
    rows: usize,
    /// For each column, in how many rows it is not empty.
    filled: Vec<u32>,
    first_length: usize,
    /// The first of the rows with the fewest cells, and that number.
    shortest: (&'a str, usize),
    /// The first of the rows that reach furthest, and how far.
    widest: (&'a str, usize),
    /// The leftmost column that is not empty: the only one that may hold labels.
    left: Left<'a>,
    has_bits: bool,
}

/// The evidence on whether a column holds labels.
#[derive(Default)]
struct Left<'a> {
    column: usize,
    /// How many of its cells are 0, and how many 1.
    bits: [usize; 2],
    first_word: Option<Word<'a>>,
    /// Whether it has a word that is no number.
    has_name: bool,
    /// The first word that is not itself a packed row, and whether a later one differs from it.
    telling: Option<(Cow<'a, str>, bool)>,
    /// The latest number, and whether one was no greater than the one before.
    latest: Option<f64>,
    is_unordered: bool,
}

impl<'a> Left<'a> {
    fn add(&mut self, row: &Row<'a>, (_, cell): &Placed<'a>) {
        let mark = mark(cell);
        if is_bit(mark) {
            self.bits[usize::from(mark & 1)] += 1;
        }
        // Once a 0 or a 1 has come twice, these are no labels, and the rest need not be parsed.
        if self.bits.iter().all(|&count| count <= 1)
            && let Ok(number) = cell.parse()
        {
            self.is_unordered |= self.latest.replace(number).is_some_and(|last| last >= number);
        }
        if row.marks[self.column] == TEXT {
            let word = || Word { row: row.text, column: self.column, cell: cell.clone() };
            self.first_word = self.first_word.take().or_else(|| Some(word()));
            self.has_name = self.has_name || cell.parse::<f64>().is_err();
            if !cell.bytes().all(is_bit) {
                let (first, varies) = self.telling.get_or_insert_with(|| (cell.clone(), false));
                *varies |= first != cell;
            }
        }
    }

    /// Whether these are labels, and not 0s and 1s with a fault among them. Rows that are numbered
    /// have a 0 and a 1 once at most.
    fn holds_labels(&self, heading: Option<&str>) -> bool {
        let heads = |words: &[&str]| {
            heading
                .is_some_and(|heading| words.iter().any(|word| heading.eq_ignore_ascii_case(word)))
        };
        let is_announced = heads(&LIKELY_HEADINGS);
        let is_likely = match self.telling {
            Some((_, varies)) => {
                is_announced
                    || heads(&["no", "row"])
                    || varies && (self.bits == [0, 0] || !self.is_unordered)
            }
            None => heads(&[""]) || is_announced && !self.is_unordered,
        };
        heads(&[LABEL_HEADING])
            || self.has_name && self.bits == [0, 0]
            || is_likely && self.bits.iter().all(|&count| count <= 1)
    }
}

impl<'a> Survey<'a> {
    fn new(text: &str, body: &'a str, syntax: Syntax) -> Result<Self, ReadError> {
        let mut survey = Self::default();
        let mut rows = Rows::new(body, syntax);
        while let Some(row) = rows.next() {
            survey.add(row).map_err(|word| not_a_bit(text, &word, syntax.separator, ""))?;
        }
        Ok(survey)
    }

    fn add(&mut self, row: &Row<'a>) -> Result<(), Word<'a>> {
        let Some(placed @ (column, lead)) = &row.lead else { return Ok(()) };
        let word = |column, cell: &Cow<'a, str>| Word { row: row.text, column, cell: cell.clone() };
        if let Some((column, stray)) = &row.stray {
            return Err(word(*column, stray));
        }
        let (length, extent) = (row.marks.len(), row.extent());
        if self.rows == 0 {
            (self.first_length, self.shortest) = (length, (row.text, length));
            self.left.column = *column;
        }
        if *column < self.left.column {
            let left =
                std::mem::replace(&mut self.left, Left { column: *column, ..Left::default() });
            left.first_word.map_or(Ok(()), Err)?;
        }
        // A word with no cell after it is a mistyped row or a remark, not a label.
        if row.leads_with_text() && (*column > self.left.column || length == 1) {
            return Err(word(*column, lead));
        }
        if *column == self.left.column {
            self.left.add(row, placed);
        }
        if length < self.shortest.1 {
            self.shortest = (row.text, length);
        }
        if extent > self.widest.1 {
            self.widest = (row.text, extent);
            self.filled.resize(extent, 0);
        }
        for (filled, &mark) in self.filled.iter_mut().zip(&row.marks) {
            *filled += u32::from(mark != EMPTY);
        }
        self.has_bits = self.has_bits || row.is_data();
        self.rows += 1;
        Ok(())
    }

    fn filled(&self, column: usize) -> usize {
        self.filled.get(column).map_or(0, |&count| count as usize)
    }

    /// Moves a header that has no cell above the labels, as R writes it, over its columns.
    fn align(&self, header: &mut Header, separator: Separator) {
        let lacks_corner = header.extent() + 1 == self.widest.1
            && header.names.len() < self.shortest.1
            && (self.left.first_word.is_some() || separator == Separator::Packed);
        if lacks_corner {
            header.names.insert(0, "".into());
        }
    }

    /// Checks that each row has a cell for each column, and beyond those only empty ones.
    fn check_lengths(
        &self,
        text: &str,
        header: Option<&Header>,
        separator: Separator,
    ) -> Result<(), ReadError> {
        let (width, model) = match header {
            Some(header) => (header.extent(), "the header"),
            None => (self.first_length.min(self.widest.1), "the first row"),
        };
        let (row, length) = match (self.shortest, self.widest) {
            (short, _) if short.1 < width => short,
            (_, wide) if wide.1 > width => wide,
            _ => return Ok(()),
        };
        let unseen = usize::from(separator == Separator::Packed);
        let (length, width) = (length.saturating_sub(unseen), width.saturating_sub(unseen));
        let cells = if length == 1 { "cell" } else { "cells" };
        let mut cause = format!("this row has {length} {cells}, but {model} has {width}");
        if header.is_some() && self.shortest.1 >= self.widest.1 {
            cause += "; if that line is a title, start it with `# `";
        }
        Err(ReadError::within(text, row, cause))
    }
}

fn not_a_bit(text: &str, word: &Word, separator: Separator, hint: &str) -> ReadError {
    let Word { row, column, cell } = word;
    let cause = match separator {
        Separator::Packed => format!("`{row}` is not a packed row of 0s and 1s{hint}"),
        _ => format!("`{cell}` in column {} is not 0 or 1{hint}", column + 1),
    };
    ReadError::within(text, row, cause)
}

impl<'a> Layout<'a> {
    pub fn new(text: &str, sections: Sections<'a>, syntax: Syntax) -> Result<Self, ReadError> {
        let (Sections { mut header, title, body }, separator) = (sections, syntax.separator);
        let survey = Survey::new(text, body, syntax)?;
        if !survey.has_bits {
            return Err(ReadError::at(text, 0, "there is no row of 0s and 1s"));
        }
        if let Some(header) = &mut header {
            survey.align(header, separator);
        }
        survey.check_lengths(text, header.as_ref(), separator)?;
        let labels = find_labels(text, &survey, header.as_ref(), separator)?;
        if labels.is_some() && survey.left.has_name {
            comments::check_unambiguous(text, body, syntax)?;
        }
        let columns = |end| (0..end).filter(move |&column| Some(column) != labels);
        let omits_zeros = columns(survey.widest.1)
            .any(|column| (1..survey.rows).contains(&survey.filled(column)));

        let mut items = Vec::new();
        if let Some(mut header) = header {
            for column in columns(header.extent()) {
                let name = std::mem::take(&mut header.names[column]);
                if !name.is_empty() {
                    items.push((column, Some(name)));
                } else if survey.filled(column) > 0 {
                    let cause = format!("column {} has no name in the header", column + 1);
                    return Err(ReadError::within(text, header.text, cause));
                }
            }
        } else {
            for column in columns(survey.shortest.1) {
                if survey.filled(column) > 0 {
                    items.push((column, None));
                } else if omits_zeros {
                    let cause = format!(
                        "column {} is empty in every row: write a 0 in it if it is an item, or \
                         else delete it",
                        column + 1
                    );
                    return Err(ReadError::within(text, survey.shortest.0, cause));
                }
            }
        }
        let is_row = |title: &&str| Header::new(title, separator).names.len() >= survey.widest.1;
        if let Some(title) = title.filter(|title| omits_zeros && labels.is_some() && is_row(title))
        {
            let cause = "this may be a title or an option of 0s: add a header, or write a 0 in it";
            return Err(ReadError::within(text, title, cause));
        }
        Ok(Self { items, labels, numbers_empty_rows: omits_zeros && labels.is_none() })
    }
}

fn find_labels(
    text: &str,
    survey: &Survey,
    header: Option<&Header>,
    separator: Separator,
) -> Result<Option<usize>, ReadError> {
    let (left, names) = (&survey.left, header.map_or(&[][..], |header| &header.names));
    // This column may be wholly empty, and so lie to the left of all that the survey saw.
    let headed = names.iter().position(|name| !name.is_empty());
    let headed = headed.filter(|&column| names[column].eq_ignore_ascii_case(LABEL_HEADING));
    let labels = headed.filter(|&column| column <= left.column).or_else(|| {
        left.holds_labels(names.get(left.column).map(|name| &**name)).then_some(left.column)
    });
    match &left.first_word {
        Some(word) if labels != Some(word.column) => {
            let hint = format!("; if that column holds labels, head it `{LABEL_HEADING}`");
            Err(not_a_bit(text, word, separator, &hint))
        }
        _ => Ok(labels),
    }
}
