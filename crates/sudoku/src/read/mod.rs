//! Reading puzzles in the forms in which people keep them.
//!
//! Bytes become lines (`source`), each line is classed by its looks alone (`line`), rows are
//! gathered into grids (`rows`, `margins`), and cells become values (`alphabet`). `parser` joins
//! these steps, `table` reads headers, `json` turns documents into lines, and `variants` reads the
//! headings that state extra rules.

mod alphabet;
mod json;
mod line;
mod margins;
mod parser;
mod rows;
mod source;
mod table;
mod variants;

use std::{
    io::{self, Read},
    str::FromStr,
};

pub(crate) use parser::{Parser, Record};
pub(crate) use source::split_line;
use source::{MAX_LINE, Source};
pub use variants::Variants;

use crate::{Puzzle, Shape, Symbols};

/// What a reader is told instead of having to work it out. The default tells it nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The number of rows in every grid.
    pub size: Option<usize>,
    /// The boxes of every grid. This settles the size too.
    pub shape: Option<Shape>,
    /// The symbols of every grid. This settles the size too, unless they are numbers.
    pub symbols: Option<Symbols>,
    /// Rules that hold for every puzzle, as well as any that the text states.
    pub variants: Variants,
}

impl ReadOptions {
    /// The size that the options imply, if any.
    pub fn implied_size(&self) -> Option<usize> {
        let symbols = || self.symbols.as_ref()?.characters().map(<[u8]>::len);
        self.shape.map(Shape::size).or(self.size).or_else(symbols).or(self.variants.size())
    }
}

/// A line, or a grid that starts on it, that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadLine {
    /// The number of the line, from 1.
    pub line: u64,
    /// What is wrong with it.
    pub cause: String,
}

impl BadLine {
    pub(crate) fn new(line: u64, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }

    fn overlong(line: u64) -> Self {
        Self::new(line, format!("the line has over {MAX_LINE} bytes"))
    }
}

/// Why a [`Reader`] has no puzzle to give.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// One puzzle is spoilt. Those after it can still be read.
    #[error(transparent)]
    BadLine(#[from] BadLine),
    /// The input failed, and nothing more will come.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The puzzles of a text, one at a time and in bounded memory. The text is UTF-8, or UTF-16 with a
/// byte-order mark.
///
/// ```
/// # use pavane_sudoku::Reader;
/// let text = "# two small ones\n.23.........4..1\nnot a puzzle\n.2.4.4.221434321 easy\n";
/// let read: Vec<_> = Reader::new(text.as_bytes()).collect();
/// assert!(read[0].is_ok() && read[1].is_err() && read[2].is_ok());
/// ```
pub struct Reader<R> {
    source: Source<R>,
    parser: Parser,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that works out the form, size and symbols of each puzzle.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::default())
    }

    /// A reader that is told some of them.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self { source: Source::new(input), parser: Parser::new(options), ended: false }
    }

    /// Reads ahead to see whether exactly one puzzle or bad line is left. Nothing is taken.
    pub fn holds_one(&mut self) -> io::Result<bool> {
        while !self.parse_buffered(2) && self.wait()? {}
        Ok(self.parser.record_count() == 1)
    }

    /// Takes the puzzles at hand for as long as they are classic 9×9 ones that follow another such,
    /// and says how many. Each is added to `lines` as it would be displayed, but none is built.
    pub fn copy_classic(&mut self, lines: &mut Vec<u8>) -> usize {
        let mut count = 0;
        while self.parser.record_count() == 0
            && let Some(line) = self.source.line()
        {
            let Some(cells) = self.parser.plain_line(line).filter(|_| line.len() <= MAX_LINE)
            else {
                self.parser.feed(line);
                break;
            };
            lines.extend(cells.iter().map(|&cell| if cell == b'0' { b'.' } else { cell }));
            lines.push(b'\n');
            self.parser.skip_lines(1);
            count += 1;
        }
        count
    }

    /// Has each read ask for this many bytes, if that is more than usual.
    pub(crate) fn read_ahead(&mut self, bytes: usize) {
        self.source.capacity = self.source.capacity.max(bytes);
    }

    /// The next record that the text at hand completes. This never waits for input.
    pub(crate) fn buffered_record(&mut self) -> Option<Record> {
        self.parse_buffered(1);
        self.parser.take_record()
    }

    /// Parses the text at hand until this many records are ready, and says whether they are.
    fn parse_buffered(&mut self, wanted: usize) -> bool {
        while self.parser.record_count() < wanted {
            if let Some(line) = self.source.line() {
                self.parser.feed(line);
            } else if self.source.is_spent() && !self.ended {
                self.parser.finish();
                self.ended = true;
            } else {
                return false;
            }
        }
        true
    }

    /// Waits for more text, after [`buffered_record`](Self::buffered_record) gave nothing. Returns
    /// false if there is nothing left to read.
    pub(crate) fn wait(&mut self) -> io::Result<bool> {
        if !self.ended {
            self.source.refill().inspect_err(|_| self.ended = true)?;
        }
        Ok(!self.ended)
    }

    /// Whether more input seems to be at hand, so that another thread would find work.
    pub(crate) fn has_backlog(&self) -> bool {
        self.parser.record_count() > 0 || self.source.has_backlog()
    }

    /// Moves the whole lines at hand into `buffer` unparsed, if another thread can parse them. That
    /// is so between two 9×9 puzzles on a line each, since such a line leaves the parser with no
    /// memory. Returns the parser to use and the place of the lines in the buffer.
    pub(crate) fn hand_over(
        &mut self,
        buffer: &mut Vec<u8>,
    ) -> Option<(Parser, std::ops::Range<usize>)> {
        let text = self.source.whole_lines();
        let length = self.parser.separable_length(text)?;
        let parser = self.parser.clone();
        self.parser.skip_lines(source::line_count(&text[..length]));
        Some((parser, self.source.swap_out(length, buffer)))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(record) = self.buffered_record() {
                return Some(record.map(|(_, puzzle)| puzzle).map_err(ReadError::from));
            }
            match self.wait() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error.into())),
            }
        }
    }
}

/// Reads a text that holds exactly one puzzle, in any form that a [`Reader`] takes.
impl FromStr for Puzzle {
    type Err = BadLine;

    fn from_str(text: &str) -> Result<Self, BadLine> {
        if let Some(puzzle) = alphabet::plain_puzzle(text.trim_ascii_end().as_bytes()) {
            return Ok(puzzle);
        }
        let mut parser = Parser::new(ReadOptions::default());
        let mut rest = text.as_bytes();
        while let Some(line) = split_line(&mut rest) {
            parser.feed(line);
        }
        parser.feed(rest);
        parser.finish();
        let first = parser.take_record().ok_or_else(|| BadLine::new(1, "there is no puzzle"))??;
        match parser.take_record().transpose()? {
            Some((line, _)) => Err(BadLine::new(line, "a second puzzle starts here")),
            None => Ok(first.1),
        }
    }
}
