//! Why a file could not be read or written.

use std::{fmt, io};

use super::{Export, Format, text};
use crate::OptionId;

/// Why input was refused. It is displayed as `line 3: cause`; the caller knows the file's name.
#[derive(Debug)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
    io_kind: Option<io::ErrorKind>,
}

impl ReadError {
    /// A fault of the input as a whole.
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: shorten(cause.to_string()), io_kind: None }
    }

    /// A fault at a byte of `text`. Lines are counted only now, so no reader has to count them.
    #[cold]
    pub(crate) fn at(text: &str, offset: usize, cause: impl ToString) -> Self {
        Self::on_line(text::line_number(text, offset), cause)
    }

    pub(crate) fn on_line(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(crate) fn noting(self, note: &str) -> Self {
        Self { cause: format!("{} ({note})", self.cause), ..self }
    }

    /// A fault in `part`, which is a slice of `text`.
    #[cold]
    pub(crate) fn within(text: &str, part: &str, cause: impl ToString) -> Self {
        Self::at(text, text::span(text, part).start, cause)
    }

    /// The line of the fault, counting from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, in words and without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// How the operating system failed, if the input could not be read at all.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }
}

/// Cuts the middle out of a cause that quotes a huge word or line.
#[doc(hidden)]
pub fn shorten(mut cause: String) -> String {
    const KEPT: usize = 200;
    let starts = || cause.char_indices().map(|(start, _)| start);
    if let (Some(head), Some(tail)) = (starts().nth(KEPT), starts().nth_back(KEPT))
        && head < tail
    {
        cause.replace_range(head..tail, "…");
    }
    cause
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self { io_kind: Some(error.kind()), ..Self::new(error) }
    }
}

/// Why a problem was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format cannot hold the problem or its names. Nothing was written.
    #[error("the {format} format cannot hold this problem: {reason}")]
    Unfit {
        /// The format that was asked for.
        format: Format,
        /// The first thing that would have been lost.
        reason: String,
    },
    /// DLX text cannot hold this option. The message numbers it from 1, as files do.
    #[error(
        "the dlx format cannot hold this problem: option {} is empty, and a blank line has no number",
        .0.index() + 1
    )]
    EmptyOption(OptionId),
    /// The other solvers' format cannot hold the problem. Nothing was written.
    #[error("the {} format cannot hold this problem: {reason}", export.name())]
    Unexportable {
        /// The format that was asked for.
        export: Export,
        /// What would have been lost.
        reason: String,
    },
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A name that is no [`Format`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a format; the formats are dlx, matrix, json and spp")]
pub struct UnknownFormat(pub(super) String);
