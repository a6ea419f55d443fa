//! Why a checkpoint cannot be used.

use std::path::PathBuf;

/// A checkpoint that was refused, or could not be read or saved. The file is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", path.display())]
#[non_exhaustive]
pub struct CheckpointError {
    /// The checkpoint's file.
    pub path: PathBuf,
    /// What is wrong.
    pub fault: Fault,
}

/// The cause of a [`CheckpointError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file is empty, or of another kind.
    #[error("this is not a checkpoint; to start afresh, name a file that does not exist")]
    NotACheckpoint,
    /// The file was changed or cut short.
    #[error("the checkpoint is damaged; to start afresh, remove it")]
    Damaged,
    /// The file has this version of the format.
    #[error("the checkpoint has format version {0}, which needs a later release of Pavane")]
    Version(String),
    /// The file belongs to another problem.
    #[error("the checkpoint belongs to another problem")]
    OtherProblem,
    /// The file belongs to another question about this problem.
    #[error("the checkpoint belongs to another question: it has `{saved}`, and this is `{asked}`")]
    OtherQuestion {
        /// The file's question, in words.
        saved: String,
        /// The question that was asked.
        asked: String,
    },
    /// This file does not start with the solutions that were written before the last save.
    #[error("{} is not the output that the checkpoint recorded; restore it, or remove the checkpoint to start afresh", .0.display())]
    OtherOutput(PathBuf),
    /// Another run has the file open.
    #[error("the checkpoint is in use by another run")]
    InUse,
    /// The system refused an action.
    #[error("cannot {action}: {cause}")]
    Io {
        /// What was tried, such as `save the checkpoint`.
        action: &'static str,
        /// What the system said.
        cause: String,
    },
}

impl CheckpointError {
    /// Whether the file was refused for what it is, and not for a failure to read or write.
    pub fn is_refusal(&self) -> bool {
        !matches!(self.fault, Fault::Io { .. })
    }
}

impl Fault {
    /// For `map_err`.
    pub(super) fn io(action: &'static str) -> impl Fn(std::io::Error) -> Self {
        move |error| Self::Io { action, cause: error.to_string() }
    }
}
