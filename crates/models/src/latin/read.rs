//! Reading a square, or a part of one, as people type it or spreadsheets save it.

use std::{collections::BTreeSet, str::FromStr};

use super::Latin;
use crate::{ModelError, limits, lines::numbered};

const BLANKS: [&str; 9] = ["", ".", "·", "_", "-", "–", "—", "*", "?"];

/// Cells that start as comments do.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// A line's number and its cells.
type Row<'a> = (usize, Vec<&'a str>);

/// A row on each line. Cells are packed, or set apart by blanks, commas, semicolons or `|`. An
/// empty one is `.`, `_`, `-`, `*`, `?` or nothing, and so are `0` and `x` unless they are symbols.
impl FromStr for Latin {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        limits::check_bytes("a square's file", text.len(), limits::PUZZLE_BYTES)?;
        let mut rows = rows(text)?;
        let mut latin = Self::new(rows.len())?;
        let numbers: Vec<_> = (0..=rows.len()).map(|number| number.to_string()).collect();
        tidy_numbers(&mut rows, &numbers)?;
        let zero_is_blank = zero_is_blank(&rows);
        let is_symbol = |cell: &&str| !(BLANKS.contains(cell) || zero_is_blank && *cell == "0");
        let (mut used, mut folded) = (BTreeSet::new(), BTreeSet::new());
        for (line, cells) in &rows {
            for cell in cells.iter().copied().filter(is_symbol) {
                if used.insert(cell) {
                    limits::check_name(cell).map_err(|cause| ModelError::on_line(*line, cause))?;
                    folded.insert(cell.to_lowercase());
                }
                if folded.len() > rows.len() {
                    let cause = format!("`{cell}` is one symbol too many for order {}", rows.len());
                    return Err(ModelError::on_line(*line, cause));
                }
            }
        }
        latin.symbols = symbols(&used, rows.len());
        let find = |cell: &str| {
            let exact = latin.symbols.iter().position(|symbol| symbol == cell);
            exact.or_else(|| {
                latin.symbols.iter().position(|it| it.to_lowercase() == cell.to_lowercase())
            })
        };
        let cells = rows.iter().flat_map(|(_, cells)| cells);
        latin.clues = cells.map(|&cell| Some(cell).filter(is_symbol).and_then(find)).collect();
        Ok(latin)
    }
}

/// The rows of the square, each as long as there are rows.
fn rows(text: &str) -> Result<Vec<Row<'_>>, ModelError> {
    let is_rule = |line: &str| {
        let is_markdown = line.contains("--") && line.trim().trim_matches('|').contains('|');
        (is_markdown || line.contains(['+', '='])) && line.chars().all(|c| "+-=|: ".contains(c))
    };
    let is_comment = |line: &str| {
        line.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error))
    };
    let is_row = |line: &str| !(line.is_empty() || is_rule(line) || is_comment(line.trim_start()));
    // Tabs at the end of a line set empty cells apart, so they are put back.
    let whole: Vec<_> = text.split(if text.contains('\n') { '\n' } else { '\r' }).collect();
    let tabs = |number: usize| whole[number - 1].trim_end_matches(['\r', ' ']);
    let lines = numbered(text)
        .map(|(at, line)| (at, if tabs(at).trim_end() == line { tabs(at) } else { line }));
    let lines: Vec<_> = lines.filter(|(_, line)| is_row(line)).collect();
    let lines = unframed(lines);
    // Bars may also set apart boxes of several cells.
    let has_boxes = lines.iter().any(|(_, line)| {
        line.contains('|') && line.split('|').any(|cell| cell.split_whitespace().count() > 1)
    });
    let separates = |&sign: &char| {
        let is_split = |line: &str| match sign {
            // Beside blanks between cells, a tab is only a margin.
            '\t' if line.trim().contains(' ') => false,
            '|' if has_boxes => false,
            _ => line.contains(sign),
        };
        2 * lines.iter().filter(|(_, line)| is_split(line)).count() > lines.len()
    };
    let separator = [';', '\t', ',', '|'].into_iter().find(separates);
    let mut rows: Vec<Row<'_>> =
        lines.iter().map(|&(at, line)| (at, cells(line, separator))).collect();

    let mut lengths: Vec<_> = rows.iter().map(|(_, cells)| cells.len()).collect();
    lengths.sort_unstable();
    let mut order =
        *lengths.get(lengths.len() / 2).ok_or_else(|| ModelError::invalid("there is no square"))?;
    // What is beyond a square may be a title above it, or a spreadsheet's empty rows and columns.
    let is_empty = |row: &Row<'_>| row.1.iter().all(|cell| cell.is_empty());
    let is_title = |row: &Row<'_>| match &row.1[..] {
        [first, rest @ ..] if row.1.len() == order => {
            let is_clue = first.chars().count() == 1 || first.parse::<u8>().is_ok();
            !is_clue && rest.iter().all(|cell| cell.is_empty())
        }
        _ => true,
    };
    while rows.len() > order && rows.last().is_some_and(is_empty) {
        rows.pop();
    }
    let titles =
        rows.iter().take(rows.len().saturating_sub(order)).take_while(|it| is_title(it)).count();
    rows.drain(..titles);
    if rows.iter().filter(|row| !is_empty(row)).count() == order {
        rows.retain(|row| !is_empty(row));
    }
    while order > rows.len() && rows.iter().all(|row| row.1.last() == Some(&"")) {
        rows.iter_mut().for_each(|row| row.1.truncate(row.1.len() - 1));
        order -= 1;
    }
    if let Some((line, cells)) = rows.iter().find(|(_, cells)| cells.len() != order) {
        let cause = format!("this row has {} cells, and others have {order}", cells.len());
        return Err(ModelError::on_line(*line, cause));
    }
    if rows.len() != order {
        let cause = format!("{} rows of {order} cells are no square", rows.len());
        return Err(ModelError::invalid(cause));
    }
    Ok(rows)
}

/// Drops the bars at both ends of each line, if all lines with a bar have them.
fn unframed<'a>(lines: Vec<(usize, &'a str)>) -> Vec<(usize, &'a str)> {
    let inside = |&(number, line): &(usize, &'a str)| match line.contains('|') {
        true => Some((number, line.trim().strip_prefix('|')?.strip_suffix('|')?)),
        false => Some((number, line)),
    };
    lines.iter().map(inside).collect::<Option<_>>().unwrap_or(lines)
}

/// Among numbers, `x` and `NaN` are empty cells, and programs save 2 as `2.0` or `2.000e+00`.
/// `numbers` are the usual spellings. One word among numbers is a slip, unless it is a letter.
fn tidy_numbers<'a>(rows: &mut [Row<'a>], numbers: &'a [String]) -> Result<(), ModelError> {
    let tidy = |cell: &'a str| match cell.replace(',', ".").parse::<f64>() {
        _ if matches!(cell, "x" | "X" | "nan" | "NaN") => ".",
        Ok(number) if number >= 0.0 && number.fract() == 0.0 && cell.parse::<u32>().is_err() => {
            let unlisted = cell.strip_suffix(".0").unwrap_or(cell);
            numbers.get(number as usize).map_or(unlisted, String::as_str)
        }
        _ => cell,
    };
    let cells = rows.iter().flat_map(|(line, cells)| cells.iter().map(|&it| (*line, tidy(it))));
    let symbols = cells.filter(|(_, cell)| !BLANKS.contains(cell));
    let (figures, words): (Vec<_>, Vec<_>) = symbols.partition(|it| it.1.parse::<u32>().is_ok());
    match words[..] {
        _ if figures.is_empty() => {}
        [] => rows.iter_mut().flat_map(|row| &mut row.1).for_each(|cell| *cell = tidy(cell)),
        [(line, word)] if word.len() > 1 && figures.len() > 1 => {
            let cause = format!("`{word}` is not a number, as the other symbols are");
            return Err(ModelError::on_line(line, cause));
        }
        _ => {}
    }
    Ok(())
}

fn cells(line: &str, separator: Option<char>) -> Vec<&str> {
    if let Some(separator) = separator {
        return line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect();
    }
    let words = line.split(|c: char| c.is_whitespace() || c == '|').filter(|it| !it.is_empty());
    match words.collect::<Vec<_>>()[..] {
        [packed] => packed.split_inclusive(|_| true).collect(),
        ref words => words.to_vec(),
    }
}

/// `0` is a symbol beside other blanks, or if each row has it once; but never beside the order.
fn zero_is_blank(rows: &[Row<'_>]) -> bool {
    let (cells, highest) = (|| rows.iter().flat_map(|(_, cells)| cells), rows.len().to_string());
    let has_one_zero = |(_, cells): &Row<'_>| cells.iter().filter(|&&it| it == "0").count() == 1;
    cells().any(|&cell| cell == highest)
        || !(cells().any(|cell| BLANKS.contains(cell)) || rows.iter().all(has_one_zero))
}

/// All the symbols: a usual series if those in use belong to one, or else these and some numbers.
fn symbols(used: &BTreeSet<&str>, order: usize) -> Vec<String> {
    let numbers = |first: usize| (first..).map(|number| number.to_string());
    let is_lower = used.iter().all(|symbol| symbol.to_lowercase() == *symbol);
    let letters = || if is_lower { 'a'..='z' } else { 'A'..='Z' }.map(String::from);
    let series: [Vec<String>; 5] = [
        numbers(1).take(order).collect(),
        numbers(0).take(order).collect(),
        letters().take(order).collect(),
        numbers(1).take(9).chain(letters()).take(order).collect(),
        numbers(0).take(10).chain(letters()).take(order).collect(),
    ];
    let fits = |series: &Vec<String>| {
        let has = |symbol: &&str| series.iter().any(|known| known.eq_ignore_ascii_case(symbol));
        series.len() == order && used.iter().all(has)
    };
    series.into_iter().find(fits).unwrap_or_else(|| {
        // Case tells symbols apart only if there is room for all of them.
        let mut seen = BTreeSet::new();
        let own = used.iter().filter(|it| used.len() <= order || seen.insert(it.to_lowercase()));
        let spare = numbers(1).filter(|number| !used.contains(&**number));
        own.map(|&symbol| symbol.to_owned()).chain(spare).take(order).collect()
    })
}
