//! Reading and writing problems as DLX text, 0/1 matrices, JSON and OR-Library files.
//!
//! ```
//! # use pavane_core::{OptionId, format::{self, Format, Reader}};
//! let document = Reader::new().read_str("a b | x\na x:red\nb\n")?;
//! assert_eq!(document.option_text(OptionId::new(0)), "a x:red");
//! assert_eq!(format::to_string(document.problem(), Format::Dlx)?, "a b | x\na x:red\nb\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dlx;
mod error;
mod export;
mod fit;
mod json;
mod lookahead;
mod lp;
mod matrix;
mod reader;
pub(crate) mod solutions;
mod spp;
mod text;

use std::{
    fmt,
    io::{BufWriter, Write},
    path::Path,
    str::FromStr,
};

pub use error::{ReadError, UnknownFormat, WriteError, shorten};
pub use export::{Export, export};
pub use reader::{Document, Reader};
pub use text::decode;

use crate::Problem;

/// A way to store a problem in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Knuth's text: the items on the first line, then an option on each line.
    Dlx,
    /// A table of 0s and 1s, with a row for each option.
    Matrix,
    /// JSON, which holds everything that a problem can.
    Json,
    /// OR-Library's set-partitioning format.
    Spp,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Dlx, Self::Matrix, Self::Json, Self::Spp];

    /// The name that [`FromStr`] takes and [`Display`](fmt::Display) gives.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Matrix => "matrix",
            Self::Json => "json",
            Self::Spp => "spp",
        }
    }

    /// The format that a path's extension stands for, in any letter case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "dlx" => Some(Self::Dlx),
            "csv" | "tsv" | "mat" => Some(Self::Matrix),
            "json" => Some(Self::Json),
            "spp" => Some(Self::Spp),
            _ => None,
        }
    }

    /// The format of a text that has no telling extension: a rectangle of 0s and 1s is a matrix,
    /// and anything else is DLX.
    pub fn from_content(text: &str) -> Self {
        if matrix::is_rectangle(text) { Self::Matrix } else { Self::Dlx }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let format = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        format.copied().ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

/// Writes a problem as UTF-8, through a buffer. If the format cannot hold the problem, nothing is
/// written.
pub fn write(problem: &Problem, format: Format, out: impl Write) -> Result<(), WriteError> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let unfit = |reason| WriteError::Unfit { format, reason };
    match format {
        Format::Dlx => {
            dlx::check(problem).map_err(unfit)?;
            if let Some(empty) = problem.options().find(|&it| problem.option_items(it).is_empty()) {
                return Err(WriteError::EmptyOption(empty));
            }
            dlx::write(problem, &mut out)?;
        }
        Format::Matrix => {
            matrix::check(problem).map_err(unfit)?;
            matrix::write(problem, &mut out)?;
        }
        Format::Json => json::write(problem, &mut out)?,
        Format::Spp => {
            spp::check(problem).map_err(unfit)?;
            spp::write(problem, &mut out)?;
        }
    }
    Ok(out.flush()?)
}

/// The text that [`write()`] writes.
pub fn to_string(problem: &Problem, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    write(problem, format, &mut bytes)?;
    Ok(String::from_utf8(bytes).expect("the writers write UTF-8"))
}
