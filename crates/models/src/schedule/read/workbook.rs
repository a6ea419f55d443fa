//! Spreadsheet files as rows of text, with the numbers that a spreadsheet shows for them.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
};

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use chrono::{NaiveTime, SubsecRound};
use pavane_core::format::decode;

use crate::{
    ModelError,
    limits::{TABLE_BYTES, UNPACKED_BYTES, check_bytes},
};

/// The most cells in a file, counting the empty ones to the left of others.
pub(super) const MAX_CELLS: usize = 4_000_000;

/// The most rows in a sheet, not counting empty ones.
const MAX_ROWS: usize = 100_000;

/// Ends every text. The CSV reader accepts a quotation that is never closed, which shows only in
/// that this does not come out as a row of its own. As a cell, it is empty.
const LAST_ROW: &str = "\0";

/// A CSV or `.xlsx` file that holds a table.
#[derive(Clone, Debug)]
pub struct Workbook {
    pub(super) name: String,
    /// Where the table may be: the worksheets, or a text as each separator splits it.
    pub(super) sheets: Vec<Sheet>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    /// A worksheet's name.
    pub title: Option<String>,
    /// Those that are not empty.
    pub rows: Vec<Row>,
    /// The row of a quotation mark that is never closed, and so swallows all later rows.
    pub unclosed: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// From 1.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Workbook {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        let name = path.as_ref().display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(TABLE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| ModelError::invalid(format_args!("{name}: {error}")))?;
        Self::from_bytes(&name, bytes)
    }

    /// Reads the content of a file. Messages call it by this name.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, ModelError> {
        let sheets = sheets(bytes.into());
        let sheets =
            sheets.map_err(|cause| ModelError::invalid(format_args!("{name}: {cause}")))?;
        Ok(Self { name: name.to_owned(), sheets })
    }

    /// A table that is in memory, with its header as the first row.
    pub fn from_rows(
        name: &str,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Self {
        let mut sheet = Sheet::default();
        for (number, cells) in (1..).zip(rows) {
            for (column, cell) in cells.into_iter().enumerate() {
                sheet.put(number, column, cell.as_ref());
            }
        }
        Self { name: name.to_owned(), sheets: vec![sheet] }
    }
}

impl Sheet {
    /// Adds a cell to the last row or to a new one, and says by how many cells that grew.
    fn put(&mut self, number: usize, column: usize, text: &str) -> usize {
        let is_gap = |c: char| c.is_whitespace() || c.is_control() || c == '\u{200b}';
        let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            return 0;
        }
        if self.rows.last().is_none_or(|row| row.number != number) {
            self.rows.push(Row { number, cells: Vec::new() });
        }
        let cells = &mut self.rows.last_mut().expect("there is a row by now").cells;
        let added = (column + 1).saturating_sub(cells.len());
        cells.resize(cells.len() + added, String::new());
        cells[column] = words.join(" ");
        added
    }
}

/// What the sheets of a file hold so far. One shared string can fill any number of cells.
#[derive(Default)]
struct Tally {
    cells: usize,
    bytes: usize,
}

impl Tally {
    /// Has a sheet [put](Sheet::put) a cell, unless that is too much.
    fn put(
        &mut self,
        sheet: &mut Sheet,
        (number, column): (usize, usize),
        text: &str,
    ) -> Result<(), ModelError> {
        self.bytes += text.len();
        let is_far = column > MAX_CELLS && !text.is_empty();
        self.cells += if is_far { column } else { sheet.put(number, column, text) };
        if self.cells > MAX_CELLS || sheet.rows.len() > MAX_ROWS {
            return Err(ModelError::TooLarge(format!(
                "too large: a table has at most {MAX_ROWS} rows and {} million cells",
                MAX_CELLS / 1_000_000
            )));
        }
        check_bytes("the text of a workbook's cells", self.bytes, UNPACKED_BYTES)
    }
}

fn sheets(bytes: Vec<u8>) -> Result<Vec<Sheet>, ModelError> {
    check_bytes("a table's file", bytes.len(), TABLE_BYTES)?;
    if bytes.starts_with(b"PK\x03\x04") {
        check_unpacked(&bytes)?;
        return worksheets(bytes);
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let cause = "this is an .xls file or has a password; save it as plain .xlsx or CSV";
        return Err(ModelError::invalid(cause));
    }
    let text = decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n") + "\n" + LAST_ROW;
    let separators = b",;\t|".iter().filter(|separator| text.as_bytes().contains(separator));
    let mut tally = Tally::default();
    separators.map(|&separator| split(&text, separator, &mut tally)).collect()
}

fn split(text: &str, separator: u8, tally: &mut Tally) -> Result<Sheet, ModelError> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(separator);
    let (mut sheet, mut number) = (Sheet::default(), 0);
    // Text in memory, split at ASCII into rows of any length, gives no errors.
    for record in reader.from_reader(text.as_bytes()).records().flatten() {
        // The reader skips empty lines, but a spreadsheet numbers them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        sheet.unclosed = (record.as_slice() != LAST_ROW).then_some(number);
        for (column, cell) in record.iter().enumerate() {
            // Quotes that follow a separator and a space are still there.
            let quoted = cell.strip_prefix(" \"").and_then(|it| it.trim_end().strip_suffix('"'));
            tally.put(&mut sheet, (number, column), quoted.unwrap_or(cell))?;
        }
    }
    Ok(sheet)
}

fn damaged(error: impl std::fmt::Display) -> ModelError {
    ModelError::invalid(format_args!("cannot read it as .xlsx: {error}"))
}

/// Unpacks every part to nowhere, since the sizes that an archive states may be false.
fn check_unpacked(bytes: &[u8]) -> Result<(), ModelError> {
    let (mut archive, mut total) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, 0);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(UNPACKED_BYTES as u64 + 1);
        total += io::copy(&mut part, &mut io::sink()).map_err(damaged)? as usize;
        check_bytes("once it is unzipped, a workbook", total, UNPACKED_BYTES)?;
    }
    Ok(())
}

/// Goes cell by cell, since one stray cell in a far corner would make a whole range huge.
fn worksheets(bytes: Vec<u8>) -> Result<Vec<Sheet>, ModelError> {
    let (mut book, mut tally) = (Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, Tally::default());
    let shown = (book.sheets_metadata().iter())
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let titles: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    let read = |title: String| {
        let mut cells = book.worksheet_cells_reader(&title).map_err(damaged)?;
        let mut sheet = Sheet { title: Some(title), ..Sheet::default() };
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            tally.put(&mut sheet, (row as usize + 1, column as usize), &text(cell.get_value()))?;
        }
        Ok(sheet)
    };
    titles.into_iter().map(read).collect()
}

/// Dates and times are numbers in the file, so they come out in the one spelling that is never
/// ambiguous.
fn text(value: &DataRef<'_>) -> String {
    let DataRef::DateTime(serial) = value else { return Data::from(value.clone()).to_string() };
    // Sums of fractions of a day can miss the second by a little.
    match serial.as_datetime().map(|moment| moment.round_subsecs(0)) {
        Some(moment) if serial.as_f64() <= 1.0 => moment.time().to_string(),
        Some(moment) if moment.time() == NaiveTime::MIN => moment.date().to_string(),
        Some(moment) => moment.to_string(),
        None => serial.as_f64().to_string(),
    }
}
