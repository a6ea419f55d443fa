//! Matrices of 0s and 1s, as people type them and as spreadsheets save them.
//!
//! Reading finds the separator (`rows`), then the titles and the header (`header`), then what each
//! column is (`layout`), and only then makes options of the rows.

mod cells;
mod comments;
mod header;
mod layout;
mod rows;
mod write;

pub(super) use rows::is_rectangle;
pub(super) use write::{check, write};

use super::{ReadError, reader::Spans, text};
use crate::{ItemId, Problem, matrix::primary_columns};
use layout::Layout;
use rows::{Rows, Syntax};

pub(super) fn read(text: &str, secondary: usize, spans: &mut Spans) -> Result<Problem, ReadError> {
    let (syntax, width) = Syntax::find(text);
    let sections = header::split(text, syntax, width)?;
    let body = sections.body;
    let header = sections.header.as_ref().map_or(body, |header| header.text);
    let layout = Layout::new(text, sections, syntax)?;
    let primary = primary_columns(layout.items.len(), secondary).map_err(ReadError::new)?;

    let mut builder = Problem::builder();
    let mut item_of_column = Vec::new();
    for (index, (column, name)) in layout.items.into_iter().enumerate() {
        let name = name.unwrap_or_else(|| format!("c{}", index + 1).into());
        let item = if index < primary { builder.primary(&name) } else { builder.secondary(&name) };
        item_of_column.resize(column, None::<ItemId>);
        item_of_column.push(Some(item.map_err(|error| ReadError::within(text, header, error))?));
    }

    // Empty rows at the end have no later option's number to keep right.
    let last_cell = body.bytes().rposition(|byte| !text::is_separator(byte)).unwrap_or(0);
    let mut rows = Rows::new(body, syntax);
    while let Some(row) = rows.next() {
        let is_inside = || text::span(body, row.text).start < last_cell;
        let is_whole = row.marks.len() >= item_of_column.len();
        if row.lead.is_none() && !(layout.numbers_empty_rows && is_whole && is_inside()) {
            continue;
        }
        let mut option = builder.option();
        let ones = memchr::memchr_iter(cells::ONE, &row.marks);
        option.items(ones.filter_map(|column| item_of_column.get(column).copied().flatten()));
        if let Some((_, label)) = row.lead.as_ref().filter(|lead| Some(lead.0) == layout.labels) {
            option.label(label);
        }
        option.add().map_err(|error| ReadError::within(text, row.text, error))?;
        spans.push(text::span(text, row.text.trim_matches(' ')));
    }
    Ok(builder.build())
}
