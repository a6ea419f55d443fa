//! The file of puzzles, and the options that say how to read it.

use std::{
    fs,
    io::{self, IsTerminal, Read},
    time::Instant,
};

use clap::Args;
use indicatif::HumanBytes;
use pavane::sudoku::{ReadOptions, Reader, Rules, Shape, Symbols, Variants};

use super::gather::Gathered;
use crate::cli::{console, exit::Failure, input::Source};

/// The most bytes in the file of `--rules`.
const RULES_BYTES: usize = 1 << 20;

/// The options that state the size of a grid and its rules.
#[derive(Args)]
pub struct GridOptions {
    /// The number of rows in a grid, from 4 to 36
    #[arg(long, value_name = "N", value_parser = size, help_heading = "Grid")]
    size: Option<usize>,

    /// The rows and columns of a box, as in 3x2 [default: near to square, and wider than tall]
    #[arg(long = "box", value_name = "RxC", help_heading = "Grid")]
    boxes: Option<Shape>,

    /// Both long diagonals hold each symbol once
    #[arg(long, help_heading = "Grid")]
    diagonal: bool,

    /// So do the extra boxes of windoku
    #[arg(long, help_heading = "Grid")]
    windoku: bool,

    /// Apply the `rules:`, `regions:` and `cages:` in this file to every puzzle
    #[arg(long, value_name = "FILE", help_heading = "Grid")]
    rules: Option<Source>,
}

fn size(text: &str) -> Result<usize, String> {
    let size = text.parse().map_err(|_| "expected a number of rows, such as 9")?;
    Shape::of_size(size).map(Shape::size).map_err(|error| error.to_string())
}

impl GridOptions {
    /// The rules of new grids.
    pub fn rules(&self) -> Result<Rules, Failure> {
        let options = self.read_options(None)?;
        let usual = options.implied_size().map_or(Ok(Shape::CLASSIC), Shape::of_size);
        let shape = options.shape.unwrap_or(usual.map_err(Failure::bad_input)?);
        let rules = options.variants.rules(shape).map_err(Failure::bad_input)?;
        if shape.box_rows() == 1 && self.boxes.is_none() && !rules.has_regions() {
            let size = shape.size();
            return Err(Failure::bad_input(format_args!(
                "a {size}×{size} grid has no boxes; --box {shape} does without"
            )));
        }
        Ok(rules)
    }

    /// Options for a reader, once it is clear that they agree on the size.
    fn read_options(&self, symbols: Option<Symbols>) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::default();
        (options.size, options.shape, options.symbols) = (self.size, self.boxes, symbols);
        if let Some(file) = &self.rules {
            let variants = file.read_text_within(RULES_BYTES)?.parse::<Variants>();
            options.variants = variants.map_err(|error| file.failure(error))?;
        }
        options.variants.diagonal |= self.diagonal;
        options.variants.windoku |= self.windoku;
        let stated = [
            ("--size", self.size),
            ("--box", self.boxes.map(Shape::size)),
            ("--symbols", symbols.as_ref().and_then(Symbols::characters).map(<[u8]>::len)),
            ("--rules", options.variants.size()),
        ];
        let mut stated = stated.into_iter().filter_map(|(flag, size)| Some((flag, size?)));
        if let Some((first, wanted)) = stated.next()
            && let Some((other, size)) = stated.find(|&(_, size)| size != wanted)
        {
            return Err(Failure::bad_input(format_args!(
                "{other} is for a grid of {size} rows, but {first} is for one of {wanted}"
            )));
        }
        Ok(options)
    }
}

/// A file of puzzles.
#[derive(Args)]
pub struct PuzzleFile {
    /// The puzzles: a file, - for standard input, or one puzzle itself
    pub file: Source,

    #[command(flatten)]
    grid: GridOptions,

    /// The symbols in order, as in 1-9A-G, 0-F or WORD, or `numbers`
    #[arg(long, value_name = "LIST", help_heading = "Grid")]
    symbols: Option<Symbols>,
}

impl PuzzleFile {
    /// Opens the file. A stream is read ahead if it is for a GPU.
    pub fn reader(&self, for_gpu: bool) -> Result<Reader<Box<dyn Read + Send>>, Failure> {
        let options = self.grid.read_options(self.symbols)?;
        let input = self.file.open().or_else(|error| {
            let text = self.file.to_string();
            // A long run of digits and dots is a puzzle even if it is spoilt.
            let is_cells = text.len() > Shape::MAX_SIZE
                && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let first = Reader::with_options(text.as_bytes(), options.clone()).next();
            if text.contains('/') || !(is_cells || matches!(first, Some(Ok(_)))) {
                return Err(self.file.failure(error));
            }
            Ok(Box::new(io::Cursor::new(text)) as Box<dyn Read + Send>)
        })?;
        let input: Box<dyn Read + Send> = match self.length() {
            Some(length) if io::stderr().is_terminal() => {
                Box::new(Watched { input, length, read: 0, start: Instant::now() })
            }
            None if for_gpu => Box::new(Gathered::new(input).map_err(Failure::device)?),
            _ => input,
        };
        Ok(Reader::with_options(input, options))
    }

    /// The size of the file in bytes, unless it is a stream that might never end.
    pub fn length(&self) -> Option<u64> {
        let path = self.file.path().unwrap_or("/dev/stdin".as_ref());
        fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }

    /// Whether somebody is typing the puzzles.
    pub fn is_typed(&self) -> bool {
        self.file.path().is_none() && io::stdin().is_terminal()
    }
}

/// A file whose reading moves the progress bar.
struct Watched {
    input: Box<dyn Read + Send>,
    length: u64,
    read: u64,
    start: Instant,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let done = self.read as f64 / self.length.max(1) as f64;
        let tally = format_args!("{} read", HumanBytes(self.read));
        console::show_progress(done, self.start.elapsed(), tally);
        self.input.read(buffer).inspect(|&read| self.read += read as u64)
    }
}
