//! What a line is, judged by that line alone: a whole puzzle, a row of one, or neither.

use std::borrow::Cow;

use super::{
    alphabet::{NUMBER, WORD, is_blank, is_figure, letter_rank},
    table::{Column, separator},
};
use crate::{Shape, Symbols};

const BETWEEN_WORDS: [char; 17] =
    [' ', '\t', '\r', '\x0c', ',', ';', ':', '|', '/', '"', '\'', '[', ']', '{', '}', '(', ')'];

pub(super) enum Line {
    Blank,
    /// A comment, a Markdown fence, or a rule drawn between the rows of a grid.
    Ignored,
    /// A title, a note or a mistake.
    Text,
    /// The header of a table of puzzles.
    Header(Column),
    /// A whole puzzle, or a spoilt one.
    Puzzle(Cells),
    /// Several grids in brackets, and not in JSON, which would tell what each is.
    Several,
    /// What may be a row of a grid.
    Row(Cells),
    /// A row of nothing but separators or dashes, which may be an empty row of a grid or no row.
    Hollow(Cells),
}

/// Cells as they are written; see [`alphabet`](super::alphabet).
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    pub cells: Vec<u8>,
    /// Each cell was set apart from the next.
    pub spaced: bool,
    /// The number of cells between the bars that were drawn.
    pub box_width: Option<usize>,
}

/// What is known before a line is read.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub size: Option<usize>,
    pub symbols: Option<&'a Symbols>,
    pub column: Option<Column>,
}

/// The line with ASCII for the characters that stand in for it.
pub(super) fn tidy(line: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(line);
    if text.is_ascii() && !text.contains('\x1a') {
        return text;
    }
    let plain = |character: char| match character {
        '\u{feff}' | '\u{200b}' | '\x1a' => None,
        '·' | '•' | '□' => Some('.'),
        '–' | '—' | '−' | '─' | '━' | '═' => Some('-'),
        '│' | '┃' | '║' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('+'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        _ if !character.is_ascii() && character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    text.replace('…', "...").chars().filter_map(plain).collect()
}

pub(super) fn classify(line: &str, known: Known) -> Line {
    if line.trim_start().trim_start_matches('"').starts_with('#')
        || ["```", "//"].iter().any(|it| line.starts_with(it))
    {
        return Line::Ignored;
    }
    let Some(column) = known.column else { return unnamed(line, known) };
    // Without the separator, the header may be a title and the line a row of a large grid.
    let in_table = column.separator.is_some_and(|separator| line.contains(separator));
    let named = column.candidates(line).find_map(|field| match by_looks(field, known) {
        Line::Puzzle(cells) => Some(cells),
        Line::Row(cells) if in_table && column.is_solved => {
            Some(cells).filter(|cells| could_be_small_puzzle(&cells.cells))
        }
        Line::Row(cells) if in_table => Some(cells).filter(|cells| cells.cells.len() >= 16),
        _ => None,
    });
    named.map(Line::Puzzle).unwrap_or_else(|| match unnamed(line, known) {
        // The puzzle's own column is spoilt, and what is beside it must not stand in for it.
        Line::Puzzle(_) if column.separator.is_some() => Line::Text,
        Line::Row(_) if column.spans(line) => Line::Text,
        other => other,
    })
}

fn unnamed(line: &str, known: Known) -> Line {
    match by_looks(line, known) {
        Line::Text => Column::of_header(line).map_or(Line::Text, Line::Header),
        other => other,
    }
}

fn by_looks(line: &str, known: Known) -> Line {
    let line = line.split('#').next().unwrap_or_default();
    if is_rule(line.trim()) {
        let dashes = packed(line.split(['|', ' ', '\t']));
        return match dashes.cells.len() {
            _ if dashes.cells.iter().any(|&cell| cell != b'-') => Line::Ignored,
            81 if line.trim().len() == 81 => Line::Puzzle(dashes),
            length if known.size.is_some_and(|size| size * size == length) => Line::Puzzle(dashes),
            Shape::MIN_SIZE..=Shape::MAX_SIZE => Line::Hollow(dashes),
            _ => Line::Ignored,
        };
    }
    let words = || line.split(BETWEEN_WORDS).filter(|word| !word.is_empty() && *word != "+");
    if let Some(word) = words().find(|word| is_long_puzzle(word)) {
        let is_list = line.trim_start().starts_with(['[', '{'])
            && words().filter(|word| is_long_puzzle(word)).count() > 1;
        return if is_list { Line::Several } else { Line::Puzzle(packed([word])) };
    }
    let words: Vec<_> = words().collect();
    let table = table_row(line);
    let regular = table.is_some() || words.iter().all(|word| word.len() == words[0].len());
    let spaced = spaced(&words).filter(|cells| cells.cells.len() >= Shape::MIN_SIZE);
    let regular = regular || spaced.is_some();
    let mut row = table.or(spaced).unwrap_or_else(|| packed(words.iter().copied()));
    row.box_width = box_width(line, row.cells.len());

    let length = row.cells.len();
    if words.is_empty() {
        let fits = (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&length);
        return if fits { Line::Hollow(row) } else { Line::Blank };
    }
    // A small puzzle and its solution are as regular as the boxes of a row.
    let suspects = if regular { &words[..usize::from(words.len() == 2)] } else { &words[..] };
    if let Some(cells) = puzzle_among(suspects, known) {
        return Line::Puzzle(cells);
    }
    let count = |test: &dyn Fn(u8) -> bool| row.cells.iter().filter(|&&cell| test(cell)).count();
    let figures = count(&is_figure);
    let plausible = count(&|cell| is_figure(cell) || is_letter_of(cell, length, known));
    // A grid with a blank that is not known must be an error, and not pass for a note.
    let odd_blanks = count(&|cell| b"?oO".contains(&cell));
    let is_cells = 4 * plausible >= 3 * length
        || line.is_ascii() && figures > 0 && figures + odd_blanks == length;
    if length < Shape::MIN_SIZE || !is_cells || !regular && 2 * figures < length {
        return Line::Text;
    }
    match length > Shape::MAX_SIZE || known.size.is_some_and(|size| size * size == length) {
        // Pieces of unequal length are not joined: a rating must not make up for a lost cell.
        true if regular => Line::Puzzle(row),
        true => Line::Text,
        false => Line::Row(row),
    }
}

/// Whether the line is drawn with dashes or the like, rather than being a row of blanks.
fn is_rule(line: &str) -> bool {
    let stroke = |c: char| "-=+|*.:' \t".contains(c);
    line.chars().all(stroke) && ["---", "==", "- -", "-+", "-|"].iter().any(|s| line.contains(s))
}

/// Whether a word is too long for a row, and is meant as a puzzle rather than an id or an address.
pub(super) fn is_long_puzzle(word: &str) -> bool {
    let (bytes, length) = (word.as_bytes(), word.len());
    if length <= Shape::MAX_SIZE {
        return false;
    }
    let is_hash = length <= 64
        && bytes.iter().all(u8::is_ascii_hexdigit)
        && bytes.iter().any(u8::is_ascii_lowercase);
    let figures = bytes.iter().filter(|&&byte| is_figure(byte)).count();
    let all_cells = || bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || is_blank(byte));
    !is_hash && (2 * figures >= length || length.isqrt().pow(2) == length && all_cells())
}

/// A puzzle that has other words around it, and is either short or written as numbers.
fn puzzle_among(words: &[&str], known: Known) -> Option<Cells> {
    let mut runs = words.split(|word| cell(word).is_none());
    let numbers = runs.find(|run| run.len() > Shape::MAX_SIZE).and_then(spaced);
    let is_puzzle = |cells: &Cells| match known.size {
        Some(size) => size * size == cells.cells.len(),
        None => could_be_small_puzzle(&cells.cells),
    };
    numbers.or_else(|| words.iter().map(|&word| packed([word])).find(is_puzzle))
}

/// Whether these could be all the cells of a 4×4 or 6×6 grid, though they could be a row too.
pub(super) fn could_be_small_puzzle(cells: &[u8]) -> bool {
    let size = cells.len().isqrt();
    let fits = |&cell: &u8| match cell {
        b'0'..=b'9' => usize::from(cell - b'0') <= size,
        b'x' | b'X' => true,
        _ => is_blank(cell) || letter_rank(cell).is_some_and(|rank| rank < size),
    };
    matches!(cells.len(), 16 | 36) && cells.iter().all(fits)
}

fn is_letter_of(cell: u8, size: usize, known: Known) -> bool {
    match known.symbols.and_then(Symbols::characters) {
        Some(symbols) => symbols.iter().any(|symbol| symbol.eq_ignore_ascii_case(&cell)),
        None => letter_rank(cell).is_some_and(|rank| rank < size),
    }
}

/// A character as a cell. One that is not ASCII is no symbol, and its place is all that matters.
fn character_cell(character: char) -> u8 {
    if character.is_ascii() { character as u8 } else { b'?' }
}

/// A word as one cell.
fn cell(word: &str) -> Option<u8> {
    let mut characters = word.chars();
    match *word.as_bytes() {
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
            Some(NUMBER + 10 * (tens - b'0') + (units - b'0'))
        }
        [first, second] if first == second && is_blank(first) => Some(first),
        _ => characters.next().filter(|_| characters.next().is_none()).map(character_cell),
    }
}

/// Each character is a cell.
fn packed<'w>(words: impl IntoIterator<Item = &'w str>) -> Cells {
    let mut cells = Vec::new();
    words.into_iter().for_each(|word| cells.extend(word.chars().map(character_cell)));
    Cells { cells, ..Cells::default() }
}

/// Each word is a cell.
fn spaced(words: &[&str]) -> Option<Cells> {
    let cells = words.iter().map(|word| cell(word)).collect::<Option<_>>()?;
    Some(Cells { cells, spaced: true, box_width: None })
}

/// A row of a spreadsheet, where an empty field is a blank.
fn table_row(line: &str) -> Option<Cells> {
    let drawn = line.trim().strip_prefix("| ").and_then(|inner| inner.strip_suffix('|'));
    let fields: Vec<_> = match separator(line) {
        Some(separator) => line.split(separator).collect(),
        // A few bars mark the boxes; they set cells apart only if no cells stand side by side.
        None if line.split('|').all(|field| field.trim().len() <= 1) || line.contains("|  ") => {
            drawn.unwrap_or(line).split('|').collect()
        }
        None => return None,
    };
    let bare = fields.iter().map(|field| match field.trim().trim_matches('"').trim() {
        "" => ".",
        field => field.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(field),
    });
    let cells: Vec<_> = bare.map(|field| cell(field).unwrap_or(WORD)).collect();
    // One word among several givens is a slip, and the row must not pass for a title.
    let words = cells.iter().filter(|&&cell| cell == WORD).count();
    let slipped = words == 1
        && (Shape::CLASSIC.size()..=Shape::MAX_SIZE).contains(&cells.len())
        && cells.iter().filter(|cell| cell.is_ascii_digit()).count() >= 2
        && fields.iter().all(|field| field.len() < 16);
    let is_row = words == 0 && cells.len() >= Shape::MIN_SIZE || slipped;
    is_row.then_some(Cells { cells, spaced: true, box_width: None })
}

fn box_width(line: &str, length: usize) -> Option<usize> {
    let boxes = line.split('|').filter(|part| !part.trim().is_empty()).count();
    (boxes > 1 && boxes < length && length.is_multiple_of(boxes) && !line.contains("|  "))
        .then(|| length / boxes)
}
