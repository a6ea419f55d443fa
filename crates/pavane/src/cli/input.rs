//! Files named on the command line, where `-` is standard input, and the problems in them.

use std::{
    ffi::OsString,
    fmt::{self, Display},
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::Args;
use pavane::format::{self, Document, Format, Reader};

use super::{
    exit::{Exit, Failure},
    options::one_of,
};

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

    /// All of the text, which may be as long as a problem's.
    pub fn read_text(&self) -> Result<String, Failure> {
        self.read_text_within(usize::try_from(Reader::MAX_BYTES).unwrap_or(usize::MAX))
    }

    /// All of the text, if the file has at most so many bytes.
    pub fn read_text_within(&self, most: usize) -> Result<String, Failure> {
        format::decode(self.read_bytes_within(most)?).map_err(|error| self.failure(error))
    }

    /// All of the bytes, if there are at most so many. Input that never ends is refused too.
    pub fn read_bytes_within(&self, most: usize) -> Result<Vec<u8>, Failure> {
        let stated = self.path().and_then(|path| fs::metadata(path).ok()).map_or(0, |it| it.len());
        let (mut bytes, limit) = (Vec::new(), most as u64);
        if stated <= limit {
            let read = self.open().and_then(|input| input.take(limit + 1).read_to_end(&mut bytes));
            read.map_err(|error| self.unread(Some(error.kind()), error))?;
        }
        if stated.max(bytes.len() as u64) > limit {
            let size = limit.div_ceil(1 << 20);
            return Err(self.failure(format_args!("too large: such a file has at most {size} MiB")));
        }
        Ok(bytes)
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

    /// Like [`failure`](Self::failure), but a lack of memory is no fault of the input.
    fn unread(&self, kind: Option<io::ErrorKind>, cause: impl Display) -> Failure {
        if kind != Some(io::ErrorKind::OutOfMemory) {
            return self.failure(cause);
        }
        Failure {
            exit: Exit::Limit,
            message: format!("stopped: out of memory while reading {self}"),
        }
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
        document.map_err(|error| file.unread(error.io_kind(), error))
    }
}
