//! From lines to puzzles: which text is a title, which rules hold, and what the symbols are.

mod build;
mod documents;

use std::{collections::VecDeque, sync::Arc};

use super::{
    BadLine, ReadOptions, Variants, alphabet,
    json::Document,
    line::{self, Cells, Known, Line},
    rows::{Gathered, NOT_A_PUZZLE, Piece, Row, Rows, Statement},
    source::MAX_LINE,
    table::{self, Column},
    variants::{self, Headings},
};
use crate::{Puzzle, Shape, Symbols};

/// A puzzle with the line on which it starts, or what stands in its place.
pub(crate) type Record = Result<(u64, Puzzle), BadLine>;

/// The most lines of text that can be a title, and the most puzzles that wait to learn their symbols.
const MAX_WAITING: usize = 64;

#[derive(Clone)]
pub(crate) struct Parser {
    options: Arc<ReadOptions>,
    /// The number of the last line that was read.
    line: u64,
    /// The rules that hold. Under spoilt headings, every puzzle is an error.
    variants: Result<Variants, BadLine>,
    /// The headings that no puzzle has followed yet.
    headings: Option<Headings>,
    column: Option<Column>,
    /// JSON that lacks its last lines.
    document: Option<Document>,
    /// Whether a document has had several lines. Then no line can be understood on its own.
    has_long_documents: bool,
    /// Lines of text that are titles if a header or a grid follows, with their separators.
    notes: Vec<(u64, Option<char>)>,
    rows: Rows,
    /// Whether anything has been taken for a puzzle, and whether the last was a grid of rows.
    begun: bool,
    after_grid: bool,
    /// The symbols of the last puzzle, for a neighbour that does not show which it has.
    symbols: Option<Symbols>,
    /// Such puzzles as came before any that does show it, and the bad lines between them.
    undecided: Vec<Result<Statement, BadLine>>,
    records: VecDeque<Record>,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            variants: Ok(options.variants.clone()),
            options: Arc::new(options),
            line: 0,
            headings: None,
            column: None,
            document: None,
            has_long_documents: false,
            notes: Vec::new(),
            rows: Rows::default(),
            begun: false,
            after_grid: false,
            symbols: None,
            undecided: Vec::new(),
            records: VecDeque::new(),
        }
    }

    pub fn record_count(&self) -> usize {
        self.records.len()
    }

    pub fn take_record(&mut self) -> Option<Record> {
        self.records.pop_front()
    }

    /// Counts lines that were read elsewhere while the parser was [at rest](Self::is_at_rest).
    pub fn skip_lines(&mut self, count: usize) {
        self.line += count as u64;
    }

    /// Whether the last puzzle was a classic 9×9 one on one line, and nothing is held back. Another
    /// such line leaves the parser as it is.
    fn is_at_rest(&self) -> bool {
        self.rows.after_line == Some(81)
            && self.symbols == Some(Symbols::usual(Shape::CLASSIC))
            && self.variants.as_ref().is_ok_and(|variants| *variants == Variants::default())
            && self.options.shape.is_none_or(|shape| shape == Shape::CLASSIC)
            && self.headings.is_none()
            && !self.has_long_documents
            && self.rows.is_empty()
            && self.notes.is_empty()
            && self.undecided.is_empty()
            && self.records.is_empty()
    }

    /// Whether the parser is at rest, and takes a line that starts with 81 cells for that puzzle.
    pub fn takes_bare_lines(&self) -> bool {
        self.column.is_none_or(Column::leads) && self.is_at_rest()
    }

    /// A short cut for the lines of large files: a plain puzzle, perhaps with ids before it.
    pub fn plain_line<'l>(&self, bytes: &'l [u8]) -> Option<&'l [u8; 81]> {
        let column = self.column.filter(|column| column.separator.is_some());
        let ends = |byte: &u8| match column {
            Some(column) => column.separator == Some(char::from(*byte)),
            None => b" \t,;".contains(byte),
        };
        let after = |ids: usize| {
            let rest = (0..ids).try_fold(bytes, |rest, _| {
                let mut start = rest.iter().take(Shape::MAX_SIZE + 1);
                let length = start.position(|byte| !byte.is_ascii_alphanumeric())?;
                ends(&rest[length]).then(|| &rest[length + 1..])
            })?;
            let (cells, rest) = rest.split_at_checked(81)?;
            (rest.first().is_none_or(ends) && self.is_at_rest())
                .then(|| alphabet::plain_cells(cells))?
        };
        match column {
            None => after(0).or_else(|| after(1)),
            Some(column) if column.leads() => after(0),
            Some(column) if column.is_solved => None,
            Some(column) => after(column.index),
        }
    }

    /// The length of a start of `text`, which is whole lines, before and after which the parser is
    /// at rest. Only the last few lines are looked at.
    pub fn separable_length(&self, text: &[u8]) -> Option<usize> {
        if !self.is_at_rest() || variants::may_have_heading(text) {
            return None;
        }
        let mut end = text.len();
        for line in text.strip_suffix(b"\n")?.rsplit(|&byte| byte == b'\n').take(MAX_WAITING) {
            let mut trial = self.clone();
            trial.feed(line.strip_suffix(b"\r").unwrap_or(line));
            let classic = trial.take_record().is_some_and(|record| record.is_ok());
            if classic && trial.is_at_rest() && !line.trim_ascii_end().contains(&b'\r') {
                return Some(end);
            }
            end -= line.len() + 1;
        }
        None
    }

    /// Reads a line, without its line end.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.line += 1;
        let number = self.line;
        if bytes.len() > MAX_LINE {
            return self.give_fault(BadLine::overlong(number));
        }
        if let Some(puzzle) = self.plain_line(bytes).and_then(|it| alphabet::plain_puzzle(it)) {
            return self.records.push_back(Ok((number, puzzle)));
        }
        let text = line::tidy(bytes);
        if !self.take_json(&text) {
            self.take_text(number, &text);
        }
    }

    fn give_fault(&mut self, fault: BadLine) {
        let mut out = Gathered::new();
        self.rows.finish(true, &mut out);
        out.push(Piece::Line(Err(fault)));
        self.give(out);
    }

    fn take_text(&mut self, number: u64, text: &str) {
        let mut out = Gathered::new();
        if self.take_heading(number, text) {
            return;
        }
        let known = self.known();
        let size = known.size;
        match line::classify(text, known) {
            Line::Ignored => {}
            Line::Blank => self.rows.end_paragraph(&mut out),
            Line::Header(column) if !self.begun || self.column == Some(column) => {
                self.notes.clear();
                self.column = Some(column);
            }
            Line::Header(_) | Line::Text if self.rows.is_open() => {
                self.rows.push(Row::new(number, Cells::default(), size), &mut out);
                self.rows.end_paragraph(&mut out);
            }
            Line::Header(_) | Line::Text => {
                self.rows.finish(false, &mut out);
                if self.rows.after_line.is_some() || self.notes.len() == MAX_WAITING {
                    out.push(Piece::bad_line(number, NOT_A_PUZZLE));
                } else {
                    self.give(std::mem::take(&mut out));
                    self.notes.push((number, table::separator_of_names(text)));
                }
            }
            Line::Hollow(cells) => self.rows.push(Row::hollow(number, cells, size), &mut out),
            Line::Row(cells) => {
                self.apply_headings();
                self.rows.push(Row::new(number, cells, self.known().size), &mut out);
            }
            Line::Several => {
                self.rows.finish(true, &mut out);
                let cause =
                    "this holds several grids, and is not JSON; put each on a line of its own";
                out.push(Piece::bad_line(number, cause));
            }
            Line::Puzzle(cells) => {
                self.rows.finish(true, &mut out);
                // Text above a table's first row, with the same separator, is its header.
                let above = self.notes.last().and_then(|note| note.1);
                let headed = self.begun || self.column.is_some_and(|it| it.separator.is_some());
                if !headed && above.is_some() && above == table::separator(text) {
                    self.notes.clear();
                }
                self.rows.after_line = Some(cells.cells.len());
                out.push(Piece::Line(Ok(Statement { cells, lines: vec![number] })));
            }
        }
        self.give(out);
    }

    /// Gives whatever is held back, at the end of the text.
    pub fn finish(&mut self) {
        if let Some(document) = self.document.take().filter(|it| !it.is_too_long()) {
            self.read_document(&document, false);
        }
        self.end_section();
        if !self.after_grid {
            self.give_notes();
        }
        self.give_undecided(None);
    }

    fn known(&self) -> Known<'_> {
        let stated = self.variants.as_ref().ok().and_then(Variants::size);
        let size = self.options.implied_size().or(stated);
        Known { size, symbols: self.options.symbols.as_ref(), column: self.column }
    }

    fn take_heading(&mut self, number: u64, text: &str) -> bool {
        if self.headings.as_mut().is_some_and(|headings| headings.take(number, text)) {
            return true;
        }
        if variants::heading(text).is_none() {
            // The pictures may show the size, which decides what the next line is.
            if let Some(headings) = self.headings.as_ref().filter(|_| !text.trim().is_empty()) {
                self.variants = headings.added_to(&self.options.variants);
            }
            return false;
        }
        self.notes.clear();
        self.end_section();
        self.give_undecided(None);
        self.rows.after_line = None;
        self.headings.insert(Headings::default()).take(number, text)
    }

    fn apply_headings(&mut self) {
        if let Some(headings) = self.headings.take() {
            self.variants = headings.added_to(&self.options.variants);
        }
    }

    /// Ends what stands under one group of headings. Cages need no grid of givens below them.
    fn end_section(&mut self) {
        let mut out = Gathered::new();
        self.rows.finish(false, &mut out);
        self.give(out);
        if let Some(headings) = &self.headings {
            let line = headings.first_line();
            let empty = |size| Cells { cells: vec![b'.'; size * size], ..Cells::default() };
            let statement = |size| Statement { cells: empty(size), lines: vec![line] };
            let unused =
                || BadLine::new(line, "no puzzle follows; headings go above their puzzles");
            self.give(vec![Piece::Grid(headings.caged_size().map(statement).ok_or_else(unused))]);
        }
    }

    fn give_notes(&mut self) {
        for (line, _) in std::mem::take(&mut self.notes) {
            self.settle(Err(BadLine::new(line, NOT_A_PUZZLE)));
        }
    }

    fn give(&mut self, gathered: Gathered) {
        for piece in gathered {
            // Text is welcome among grids, but among lines every line must have its answer.
            (self.begun, self.after_grid) = (true, matches!(piece, Piece::Grid(_)));
            let (Piece::Line(statement) | Piece::Grid(statement)) = piece;
            if statement.is_ok() {
                self.apply_headings();
            }
            if self.after_grid {
                self.notes.clear()
            } else {
                self.give_notes()
            }
            self.settle(statement);
        }
    }

    /// Makes a record, or holds it back until a later puzzle shows the symbols.
    fn settle(&mut self, statement: Result<Statement, BadLine>) {
        let built = statement.as_ref().map_err(BadLine::clone).and_then(|s| self.build(s, None));
        match built {
            Ok(Some((line, puzzle))) => {
                self.symbols = Some(*puzzle.givens().symbols());
                self.give_undecided(self.symbols);
                self.records.push_back(Ok((line, puzzle)));
            }
            Err(fault) if self.undecided.is_empty() => self.records.push_back(Err(fault)),
            _ => {
                self.undecided.push(statement);
                let large = |symbols: Symbols| symbols.characters().is_none_or(|all| all.len() > 9);
                if self.symbols.is_some_and(large) || self.undecided.len() == MAX_WAITING {
                    self.give_undecided(self.symbols);
                }
            }
        }
    }

    fn give_undecided(&mut self, symbols: Option<Symbols>) {
        for statement in std::mem::take(&mut self.undecided) {
            let record = statement.and_then(|statement| {
                let cause = "the symbols could be read in two ways; say which they are with \
                             --symbols, such as 1-9A-G, 0-F, A-P or numbers";
                let built = self.build(&statement, symbols).ok().flatten();
                built.ok_or_else(|| BadLine::new(statement.lines[0], cause))
            });
            self.records.push_back(record);
        }
    }
}
