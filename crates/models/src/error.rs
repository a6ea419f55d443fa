//! Why a puzzle got no answer.

use std::fmt::Display;

use pavane_core::{
    NotASymmetry, ProblemError, SearchError,
    format::{ReadError, shorten},
};

/// Why a puzzle was refused or left unanswered. "There is no solution" is an answer, never an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The puzzle or the question makes no sense. The caller knows the file's name.
    #[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
    Invalid {
        /// The line of the fault, counting from 1, if it has one.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// The puzzle is past a limit on size, which the text states.
    #[error("{0}")]
    TooLarge(String),
    /// Every method that is within reach has failed, which proves nothing.
    #[error("{0}")]
    GaveUp(String),
    /// The search was stopped or refused.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl ModelError {
    /// A fault of the puzzle as a whole.
    pub fn invalid(cause: impl Display) -> Self {
        Self::Invalid { line: None, cause: shorten(cause.to_string()) }
    }

    /// A fault on a line of a file, counting from 1.
    pub fn on_line(line: usize, cause: impl Display) -> Self {
        Self::Invalid { line: Some(line), cause: shorten(cause.to_string()) }
    }
}

impl From<ProblemError> for ModelError {
    fn from(error: ProblemError) -> Self {
        Self::invalid(error)
    }
}

impl From<NotASymmetry> for ModelError {
    fn from(error: NotASymmetry) -> Self {
        Self::invalid(error)
    }
}

impl From<ReadError> for ModelError {
    fn from(error: ReadError) -> Self {
        Self::Invalid { line: error.line(), cause: error.cause().to_owned() }
    }
}
