//! Files named on the command line, where `-` is standard input, and the problems in them.

use std::{
    ffi::OsString,
    fmt::{self, Display},
    fs, io,
    path::{Path, PathBuf},
};

use clap::Args;
use pavane::format::{self, Document, Format, Reader};

use super::{exit::Failure, options::one_of};

/// A file to read, or standard input.
#[derive(Clone, Debug)]
pub struct Source(PathBuf);

impl From<OsString> for Source {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl Source {
    /// The file, unless this is standard input.
    pub fn path(&self) -> Option<&Path> {
        (self.0.as_os_str() != "-").then_some(&self.0)
    }

    /// All of the text.
    pub fn read_text(&self) -> Result<String, Failure> {
        format::decode(self.read_bytes()?).map_err(|error| self.failure(error))
    }

    /// All of the bytes.
    pub fn read_bytes(&self) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        let read = self.open().and_then(|mut input| input.read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| self.failure(error))
    }

    /// The bytes, as a stream.
    pub fn open(&self) -> io::Result<Box<dyn io::Read + Send>> {
        Ok(match self.path() {
            Some(path) => Box::new(fs::File::open(path)?),
            None => Box::new(io::stdin()),
        })
    }

    /// Bad input, with this source's name before the cause.
    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::bad_input(format_args!("{self}: {cause}"))
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => path.display().fmt(f),
            None => f.write_str("standard input"),
        }
    }
}

/// A problem's file, and how to read it.
#[derive(Args)]
pub struct ProblemFile {
    /// The problem: DLX text, a 0/1 matrix, JSON or an OR-Library file; - is standard input
    pub file: Source,

    #[command(flatten)]
    reading: Reading,
}

impl ProblemFile {
    /// Reads the problem.
    pub fn read(&self) -> Result<Document, Failure> {
        self.reading.read(&self.file)
    }
}

/// The options `--from` and `--secondary`.
#[derive(Args)]
pub struct Reading {
    /// The file's format [default: by its extension, or else its content]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name), help_heading = "Input")]
    from: Option<Format>,

    /// Make the last N columns of a matrix secondary
    #[arg(long, value_name = "N", help_heading = "Input")]
    secondary: Option<usize>,
}

impl Reading {
    /// Reads a problem.
    pub fn read(&self, file: &Source) -> Result<Document, Failure> {
        let reader = Reader::new().format(self.from).secondary(self.secondary.unwrap_or(0));
        let document = match file.path() {
            Some(path) => reader.read_path(path),
            None => reader.read(io::stdin().lock()),
        };
        document.map_err(|error| file.failure(error))
    }
}
