//! The rows of a table, and the separator that they use.

use std::borrow::Cow;

use super::{
    cells::{Cells, EMPTY, Separator, TEXT, first_line, is_bit, mark},
    comments,
};
use crate::format::text::is_separator;

/// A cell and its column, counting from 0.
pub(super) type Placed<'a> = (usize, Cow<'a, str>);

/// One row, reduced to what tells a title, a header and an option apart.
#[derive(Default)]
pub(super) struct Row<'a> {
    /// The row as it stands in the file.
    pub text: &'a str,
    /// The [`mark`] of each cell. A packed row starts with a cell for its label.
    pub marks: Vec<u8>,
    /// The first cell that is not empty, which alone may be a label.
    pub lead: Option<Placed<'a>>,
    /// The first cell after that one which is not 0, 1 or empty.
    pub stray: Option<Placed<'a>>,
}

impl<'a> Row<'a> {
    /// The row with which `text` starts.
    pub fn of(text: &'a str, separator: Separator) -> Self {
        let mut row = Self::default();
        row.read(text, separator);
        row
    }

    /// Whether the row has 0s or 1s, and nothing else but perhaps a label.
    pub fn is_data(&self) -> bool {
        self.stray.is_none() && self.marks.iter().any(|&mark| is_bit(mark))
    }

    /// Whether the row starts with words.
    pub fn leads_with_text(&self) -> bool {
        self.lead.as_ref().is_some_and(|&(column, _)| self.marks[column] == TEXT)
    }

    /// How many cells there are, up to the last that is not empty.
    pub fn extent(&self) -> usize {
        self.marks.iter().rposition(|&mark| mark != EMPTY).map_or(0, |last| last + 1)
    }

    /// Becomes the row with which `text` starts.
    fn read(&mut self, text: &'a str, separator: Separator) {
        self.marks.clear();
        (self.lead, self.stray) = (None, None);
        if separator == Separator::Packed && self.read_packed(first_line(text)) {
            return;
        }
        let mut cells = Cells::new(text, separator);
        while let Some(cell) = cells.next() {
            // Among packed rows, one that is not packed is only words.
            let mark = if separator == Separator::Packed { TEXT } else { mark(&cell) };
            let column = self.marks.len();
            self.marks.push(mark);
            if self.lead.is_none() && mark != EMPTY {
                self.lead = Some((column, cell));
                cells.rest = self.take_digits(cells.rest, separator);
            } else if self.stray.is_none() && mark == TEXT {
                self.stray = Some((column, cell));
            }
        }
        self.text = &text[..text.len() - cells.rest.len()];
    }

    /// Takes the rest of the line at once if its cells are single digits or empty, with nothing
    /// around them. No branch in these loops depends on a cell.
    fn take_digits(&mut self, rest: &'a str, separator: Separator) -> &'a str {
        let gap = match separator {
            Separator::Byte(byte) => byte,
            Separator::Blanks => b' ',
            Separator::Packed => return rest,
        };
        let line = first_line(rest).as_bytes();
        let pairs = line.iter().zip(line.get(1..).unwrap_or_default());
        let is_plain = pairs.fold(line.first() == Some(&gap), |is_plain, (&before, &byte)| {
            is_plain & ((byte == gap) | is_bit(byte) & (before == gap))
        });
        if !is_plain {
            return rest;
        }
        let (start, count) = (self.marks.len(), memchr::memchr_iter(gap, line).count());
        if line.len() == 2 * count {
            let pairs = line.as_chunks().0.iter();
            self.marks.extend(pairs.map(|&pair| (u16::from_le_bytes(pair) >> 8) as u8));
        } else if separator == Separator::Blanks {
            self.marks.extend(line.iter().filter(|&&byte| byte != gap));
        } else {
            self.marks.resize(start + count, EMPTY);
            let (marks, mut cells) = (&mut self.marks[start..], 0);
            for &byte in line {
                cells += usize::from(byte == gap);
                marks[cells - 1] = if byte == gap { EMPTY } else { byte };
            }
        }
        &rest[line.len()..]
    }

    /// Becomes the line if that is a word of digits, perhaps after a label.
    fn read_packed(&mut self, line: &'a str) -> bool {
        let is_trimming = |c: char| c == '"' || u8::try_from(c).is_ok_and(is_separator);
        let content = line.trim_matches(is_trimming);
        let length = if content.bytes().fold(true, |all, byte| all & is_bit(byte)) {
            content.len()
        } else {
            content.bytes().rev().take_while(|&byte| is_bit(byte)).count()
        };
        let (before, digits) = content.split_at(content.len() - length);
        let label = before.trim_end_matches(is_trimming);
        let is_glued = !label.is_empty() && label.len() == before.len();
        // A header may well end in the name `10`.
        let is_header = length < 3 && label.bytes().any(is_separator);
        if digits.is_empty() || is_glued || is_header {
            return false;
        }
        self.text = line;
        self.marks.push(if label.is_empty() { EMPTY } else { TEXT });
        self.marks.extend_from_slice(digits.as_bytes());
        self.lead =
            Some(if label.is_empty() { (1, digits[..1].into()) } else { (0, label.into()) });
        true
    }
}

/// How a table's text divides into rows and cells.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub separator: Separator,
    /// Whether its labels start as comments do.
    pub has_marked_rows: bool,
}

impl Syntax {
    /// The syntax of a table, and how many cells it gives a row.
    pub fn find(text: &str) -> (Self, usize) {
        comments::marked_table(text).unwrap_or_else(|| {
            let (separator, width) = find_separator(text);
            (Self { separator, has_marked_rows: false }, width)
        })
    }
}

/// Reads rows one after another into one buffer.
pub(super) struct Rows<'a> {
    rest: &'a str,
    syntax: Syntax,
    row: Row<'a>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, syntax: Syntax) -> Self {
        Self { rest: text, syntax, row: Row::default() }
    }

    /// The next row that is neither a blank line nor a comment.
    pub fn next(&mut self) -> Option<&Row<'a>> {
        loop {
            self.rest = self.rest.trim_start_matches(['\n', '\r']);
            if self.rest.is_empty() {
                return None;
            }
            let Syntax { separator, has_marked_rows } = self.syntax;
            if comments::is_marked(self.rest)
                && !(has_marked_rows && comments::is_row(first_line(self.rest), separator))
            {
                self.rest = &self.rest[first_line(self.rest).len()..];
                continue;
            }
            self.row.read(self.rest, separator);
            self.rest = &self.rest[self.row.text.len()..];
            if self.row.lead.is_some() || self.row.marks.len() > 1 {
                return Some(&self.row);
            }
        }
    }
}

/// The separator of a table, and how many cells it gives a row. Titles come first and may hold
/// anything, so this is settled by the last line that some separator makes into 0s and 1s.
fn find_separator(text: &str) -> (Separator, usize) {
    use Separator::{Blanks, Byte, Packed};
    // Of those that give equally many cells, the last wins.
    const CHOICES: [Separator; 5] = [Packed, Blanks, Byte(b'\t'), Byte(b','), Byte(b';')];
    const LINES_TRIED: usize = 20;

    let lines = text.rsplit(['\n', '\r']).filter(|line| !line.bytes().all(is_separator));
    // Where every row has a fault, the likeliest separator lets the message name the cell.
    let mut likeliest = (0, (Byte(b','), 1));
    let mut row = Row::default();
    for line in lines.filter(|line| !comments::is_marked(line)).take(LINES_TRIED) {
        let mut best = None;
        for separator in CHOICES {
            row.read(line, separator);
            let cells = row.marks.len().saturating_sub(usize::from(separator == Packed));
            let bits = row.marks.iter().filter(|&&mark| is_bit(mark)).count();
            let choice = (separator, row.marks.len());
            if row.stray.is_none() && cells > 1 && best.is_none_or(|(most, _)| cells >= most) {
                best = Some((cells, choice));
            }
            if cells > 1 && bits > likeliest.0 {
                likeliest = (bits, choice);
            }
        }
        if let Some((_, choice)) = best {
            return choice;
        }
    }
    likeliest.1
}

/// Whether a text is rows of equal length that hold 0s, 1s and nothing else.
pub(in crate::format) fn is_rectangle(text: &str) -> bool {
    let allowed =
        |bytes: &[u8]| bytes.iter().fold(true, |all, &b| all & (is_bit(b) | is_separator(b)));
    if !text.as_bytes().chunks(256).all(allowed) {
        return false;
    }
    let mut rows = Rows::new(text, Syntax::find(text).0);
    let (mut shortest, mut widest) = (usize::MAX, 0);
    while let Some(row) = rows.next() {
        if row.lead.is_some() {
            if row.marks.contains(&TEXT) {
                return false;
            }
            (shortest, widest) = (shortest.min(row.marks.len()), widest.max(row.extent()));
        }
    }
    (1..=shortest).contains(&widest)
}
