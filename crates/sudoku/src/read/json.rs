//! Puzzles in JSON, however it is laid out. A document becomes the lines that would state its
//! puzzles in plain text.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::{
    BadLine,
    alphabet::is_blank,
    line::{could_be_small_puzzle, is_long_puzzle},
    table::{names_solution, puzzle_rank},
};
use crate::Shape;

/// The most bytes in a document of several lines, which is held in memory.
const MAX_BYTES: usize = 64 << 20;

/// The most lists and objects within each other.
const MAX_DEPTH: usize = 32;

/// The fewest characters that state a grid.
const FEWEST_CELLS: usize = Shape::MIN_SIZE * Shape::MIN_SIZE;

/// A line of plain text, or what stands in its place, with the line that it comes from.
pub(super) type Plain = (u64, Result<String, BadLine>);

/// A JSON document, as far as it has been read.
#[derive(Clone)]
pub(super) struct Document {
    first_line: u64,
    text: String,
    /// How many brackets are open, and the most that have been.
    depth: usize,
    deepest: usize,
    is_too_long: bool,
}

impl Document {
    /// An empty document, if this line starts one. A row of cells in brackets does not.
    pub fn starting_with(number: u64, line: &str) -> Option<Self> {
        let line = line.trim();
        let inside = line.trim_start_matches(['[', ' ']);
        let is_start = match inside.strip_prefix('{').map(str::trim_start) {
            Some(keys) => keys.is_empty() || keys.starts_with('"'),
            None if !line.starts_with('[') => false,
            None if line.starts_with("[[[") || inside.is_empty() => true,
            None => inside.strip_prefix('"').is_some_and(|it| it.find('"') >= Some(FEWEST_CELLS)),
        };
        let text = String::new();
        is_start.then_some(Self {
            first_line: number,
            text,
            depth: 0,
            deepest: 0,
            is_too_long: false,
        })
    }

    /// Adds a line, and says whether every bracket is closed. No string spans lines.
    pub fn push(&mut self, line: &str) -> bool {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for byte in line.bytes() {
            match byte {
                b'"' if !is_escaped => is_quoted = !is_quoted,
                b'[' | b'{' if !is_quoted => self.depth += 1,
                b']' | b'}' if !is_quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            is_escaped = byte == b'\\' && !is_escaped;
            self.deepest = self.deepest.max(self.depth);
        }
        self.is_too_long |= self.text.len() + line.len() > MAX_BYTES;
        if !self.is_too_long {
            self.text.extend([line, "\n"]);
        }
        self.depth == 0 || self.is_too_long
    }

    /// Whether what follows in the input may still be a part of this, which has been given up.
    pub fn is_too_long(&self) -> bool {
        self.is_too_long
    }

    /// The lines as they were written, if each makes sense alone, as a program's list of rows does.
    pub fn as_written(&self, is_one_line: bool) -> Option<Vec<Plain>> {
        let stand_alone = is_one_line || !self.is_too_long && !self.text.contains('{');
        let lines = (self.first_line..).zip(self.text.lines().map(|line| Ok(line.to_owned())));
        stand_alone.then(|| lines.collect())
    }

    /// The puzzles, in the order in which they are written.
    pub fn plain_lines(&self) -> Result<Vec<Plain>, BadLine> {
        if self.is_too_long || self.deepest > MAX_DEPTH {
            let cause = format!(
                "a JSON document has at most {} MiB and {MAX_DEPTH} levels; put each puzzle on a \
                 line of its own",
                MAX_BYTES >> 20
            );
            return Err(BadLine::new(self.first_line, cause));
        }
        let value: &RawValue = serde_json::from_str(&self.text).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line").map_or(&*message, |(cause, _)| cause);
            let line = error.line().clamp(1, self.text.lines().count()) as u64;
            BadLine::new(self.first_line + line - 1, format!("not valid JSON: {cause}"))
        })?;
        let (mut line, mut counted) = (self.first_line, 0);
        let plain = |(source, text): Part<'_>| {
            let start = source.get().as_ptr().addr() - self.text.as_ptr().addr();
            let passed = &self.text.as_bytes()[counted.min(start)..start];
            (line, counted) =
                (line + memchr::memchr_iter(b'\n', passed).count() as u64, counted.max(start));
            (line, text.ok_or_else(|| BadLine::new(line, "this holds no puzzle")))
        };
        Ok(parts(value).into_iter().map(plain).collect())
    }
}

/// A line of plain text with the value that it stands for; `None` if that is no puzzle.
type Part<'a> = (&'a RawValue, Option<String>);

/// The lines of a value that is meant to hold puzzles.
fn parts(value: &RawValue) -> Vec<Part<'_>> {
    let text = value.get();
    let lines = match text.as_bytes()[0] {
        b'"' => {
            let string = serde_json::from_str::<String>(text).unwrap_or_default();
            string.lines().map(|line| (value, Some(line.to_owned()))).collect()
        }
        b'[' => list(value, &serde_json::from_str::<Vec<_>>(text).unwrap_or_default()),
        b'{' => object(serde_json::from_str(text).unwrap_or_default()),
        _ => Vec::new(),
    };
    if lines.is_empty() && text != "[]" { vec![(value, None)] } else { lines }
}

/// A list holds the cells of a row or a grid, or else rows or puzzles.
fn list<'a>(list: &'a RawValue, elements: &[&'a RawValue]) -> Vec<Part<'a>> {
    let cell = |element: &&'a RawValue| match element.get().trim_matches('"').trim() {
        "" | "null" => Some("."),
        text => Some(text).filter(|it| it.len() <= 2 && !it.starts_with(['[', '{'])),
    };
    match elements.iter().map(cell).collect::<Option<Vec<_>>>() {
        Some(cells) if cells.is_empty() => Vec::new(),
        Some(cells) => vec![(list, Some(cells.join(" ")))],
        None => elements.iter().flat_map(|element| parts(element)).collect(),
    }
}

/// The puzzles of an object are under its best key. If no key says so, they are whatever looks like
/// a grid and has blanks. A solution is read only where there is nothing else.
fn object<'a>(fields: HashMap<String, &'a RawValue>) -> Vec<Part<'a>> {
    let mut fields: Vec<_> = fields.into_iter().collect();
    fields.retain(|(_, value)| value.get().len() > FEWEST_CELLS);
    fields.sort_by_key(|(_, value)| value.get().as_ptr());
    let named = fields.iter().filter_map(|(key, value)| Some((puzzle_rank(key)?, *value)));
    if let Some((_, value)) = named.min_by_key(|&(rank, _)| rank) {
        return parts(value);
    }
    let mut grids: Vec<_> = fields.iter().map(|(key, value)| (key, parts(value))).collect();
    grids.retain(|(_, parts)| has_grid(parts));
    let is_open = |(key, parts): &(&String, Vec<Part<'_>>)| {
        !names_solution(key) && texts(parts).any(|it| it.bytes().any(|c| is_blank(c) || c == b'0'))
    };
    if grids.iter().any(is_open) {
        grids.retain(is_open)
    } else {
        grids.truncate(1)
    }
    grids.into_iter().flat_map(|(_, parts)| parts).collect()
}

fn texts<'p>(parts: &'p [Part<'_>]) -> impl Iterator<Item = &'p str> {
    parts.iter().filter_map(|(_, text)| text.as_deref())
}

/// Whether lines have a whole puzzle among them, or are rows that make squares.
fn has_grid(parts: &[Part<'_>]) -> bool {
    let cells = |line: &str| if line.contains(' ') { line.split(' ').count() } else { line.len() };
    let is_whole = |line: &str| match line.contains(' ') {
        true => cells(line) > Shape::MAX_SIZE && line.split(' ').all(|cell| cell.len() <= 2),
        false => is_long_puzzle(line) || could_be_small_puzzle(line.as_bytes()),
    };
    let width = texts(parts).next().map_or(0, cells);
    let is_square = width >= Shape::MIN_SIZE && parts.len().is_multiple_of(width);
    texts(parts).any(is_whole) || is_square && texts(parts).all(|line| cells(line) == width)
}
