//! Telling the titles and the header of a table from its first option.
//!
//! A faulty first row must never pass for a title or a header, or an option would vanish.

use std::borrow::Cow;

use super::{
    cells::{Cells, EMPTY, ONE, Separator, ZERO, is_bit, mark},
    rows::{Row, Rows, Syntax},
};
use crate::format::{
    ReadError,
    text::{self, is_separator},
};

/// Heads a column of labels, whatever that column holds, and so marks its row as the header.
pub(super) const LABEL_HEADING: &str = "option";

/// Head a column of labels, if its cells can be that.
pub(super) const LIKELY_HEADINGS: [&str; 5] = ["", "#", "id", "label", "name"];

/// The row that names the columns.
pub(super) struct Header<'a> {
    pub text: &'a str,
    pub names: Vec<Cow<'a, str>>,
}

impl<'a> Header<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        Self { text, names: Cells::new(text, separator).collect() }
    }

    /// How many cells there are, up to the last name.
    pub fn extent(&self) -> usize {
        self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)
    }

    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|other| other == name)
    }

    /// Whether this may be a row of 0s and 1s with a fault in it. Columns that are numbered are not.
    fn is_doubtful(&self) -> bool {
        let is_numbered = self.has("2") && (self.has("3") || self.names[0].is_empty());
        !is_numbered && self.names.iter().any(|name| is_bit(mark(name)))
    }
}

/// A table, cut above its first option.
pub(super) struct Sections<'a> {
    pub header: Option<Header<'a>>,
    /// The last line of words above a body that has no header.
    pub title: Option<&'a str>,
    pub body: &'a str,
}

/// Cuts a table whose last row has `width` cells.
pub(super) fn split(text: &str, syntax: Syntax, width: usize) -> Result<Sections<'_>, ReadError> {
    let separator = syntax.separator;
    let after = |line: &str| &text[text::span(text, line).end..];
    let mut rows = Rows::new(text, syntax);
    let (mut header, mut title) = (None::<Header>, None);
    // Where the body starts unless a header follows.
    let mut first_option = None;
    let mut has_data = false;
    while let Some(row) = rows.next() {
        let Some((_, lead)) = &row.lead else { continue };
        let is_wide = row.marks.len() >= width;
        // pandas numbers the rows and the columns from 0, and leaves the corner empty.
        let is_numbering = matches!(row.marks[..], [EMPTY, ZERO] | [EMPTY, ZERO, ONE])
            && after(row.text).trim_start_matches(['\n', '\r']).starts_with('0');
        if is_wide && (is_numbering || lead.eq_ignore_ascii_case(LABEL_HEADING)) && header.is_none()
        {
            let header = Header::new(row.text, separator);
            if header.extent() > 1 {
                return Ok(Sections { header: Some(header), title: None, body: after(row.text) });
            }
        }
        if row.stray.is_some() {
            let next = Header::new(row.text, separator);
            // Only where blanks set cells apart is a title likely to be as wide as the header.
            let is_as_wide = header.as_ref().is_some_and(|header| header.extent() == next.extent());
            if is_as_wide && separator != Separator::Blanks {
                break;
            }
            header = Some(next);
        } else if row.is_data() && (is_wide || !row.leads_with_text()) {
            has_data = true;
            break;
        } else if row.is_data() || is_mostly_digits(row) {
            first_option = first_option.or(Some(row.text));
        } else if first_option.is_none() {
            title = Some(row.text);
        }
    }
    match header {
        Some(header) if header.is_doubtful() => {
            let stray =
                header.names.iter().rfind(|name| !is_bit(mark(name)) && mark(name) != EMPTY);
            let cause = format!(
                "`{}` is not 0 or 1; if this line is a header, put a column headed \
                 `{LABEL_HEADING}` first",
                stray.map_or(header.text, |name| name),
            );
            Err(ReadError::within(text, header.text, cause))
        }
        Some(header) => {
            Ok(Sections { body: after(header.text), header: Some(header), title: None })
        }
        None if width == 1 && has_data && first_option.is_none() && title.is_some() => {
            let header = title.map(|line| Header::new(line, separator));
            Ok(Sections { header, title: None, body: title.map_or(text, after) })
        }
        None => Ok(Sections { header: None, title, body: title.map_or(text, after) }),
    }
}

/// Whether a lone cell is more like a mistyped row than a title.
fn is_mostly_digits(row: &Row) -> bool {
    let bytes = row.text.bytes().filter(|&byte| !is_separator(byte));
    2 * bytes.clone().filter(u8::is_ascii_digit).count() > bytes.count()
        || row.text.starts_with(['0', '1']) && !row.text.contains(' ')
}
