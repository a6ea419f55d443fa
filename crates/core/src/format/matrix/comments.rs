//! Telling comments from rows whose labels look like them, such as `# 1,0,1`.

use super::{
    cells::{Separator, first_line},
    rows::{Row, Syntax},
};
use crate::format::ReadError;

const MARK: &str = "# ";

/// Whether a line starts as a comment or a Markdown fence does.
pub(super) fn is_marked(line: &str) -> bool {
    line.starts_with(MARK) || line.starts_with("```")
}

/// Whether a line has 0s and 1s after a label, or any cells after a label such as `# 1`. A row with
/// a fault in it must not pass for a comment.
pub(super) fn is_row(line: &str, separator: Separator) -> bool {
    matches!(separator, Separator::Byte(_))
        && (is_numbered(line, separator) || Row::of(line, separator).is_data())
}

fn is_numbered(line: &str, separator: Separator) -> bool {
    let (Separator::Byte(byte), Some(rest)) = (separator, line.strip_prefix(MARK)) else {
        return false;
    };
    rest.split_once(char::from(byte)).is_some_and(|(label, _)| label.trim().parse::<u64>().is_ok())
}

/// The syntax of a table in which every row of 0s and 1s is marked, so that the marks must be part
/// of the labels. With it comes the number of cells in a row.
pub(super) fn marked_table(text: &str) -> Option<(Syntax, usize)> {
    const UNDELIMITED: [Separator; 2] = [Separator::Packed, Separator::Blanks];
    let mut found = None;
    for line in text.rsplit(['\n', '\r']) {
        let fitting = b",;\t".map(Separator::Byte).into_iter().find(|&it| is_row(line, it));
        if line.starts_with(MARK) {
            found = found.or(fitting.map(|it| (it, Row::of(line, it).marks.len())));
        } else if fitting.is_some() || UNDELIMITED.iter().any(|&it| Row::of(line, it).is_data()) {
            return None;
        }
    }
    found.map(|(separator, width)| (Syntax { separator, has_marked_rows: true }, width))
}

/// Among rows that are labelled with words, `# 1,0,1` is as likely a row as a comment.
pub(super) fn check_unambiguous(text: &str, body: &str, syntax: Syntax) -> Result<(), ReadError> {
    let starts = memchr::memmem::find_iter(body.as_bytes(), MARK);
    let starts = starts.filter(|&at| at == 0 || body[..at].ends_with(['\n', '\r']));
    let mut lines = starts.map(|at| first_line(&body[at..]));
    match lines.find(|line| is_numbered(line, syntax.separator)) {
        Some(line) if !syntax.has_marked_rows => Err(ReadError::within(
            text,
            line,
            "this may be a comment, or a row whose label starts with `#`: delete it, or put the \
             label in quotes",
        )),
        _ => Ok(()),
    }
}
