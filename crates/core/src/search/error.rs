//! The ways in which a search ends without an answer.

use num_bigint::BigUint;

use super::Solution;
use crate::{CheckpointError, Cube, DeviceError, OptionId, Problem, sweep::OutOfMemory};

/// What cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The [`CancelToken`](super::CancelToken) was cancelled.
    #[error("the search was cancelled")]
    Cancelled,
    /// The method that was asked for needs more memory than it may have.
    #[error("the memory limit was reached")]
    MemoryLimit,
    /// The GPU could not be opened, or failed. A search reports this as [`SearchError::Device`].
    #[error(transparent)]
    Device(DeviceError),
}

/// Why a search gave no answer. "There is no solution" is an answer, never an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The search was cut short, so there may be more solutions than it found.
    #[error("{reason}")]
    #[non_exhaustive]
    Stopped {
        /// What stopped it.
        reason: StopReason,
        /// How many solutions it had found.
        found: BigUint,
        /// Those solutions, if they were being collected.
        solutions: Vec<Solution>,
        /// In a search for the cheapest solutions, a cost that no solution is below.
        bound: Option<i64>,
    },
    /// A given or barred option is not one of the problem's.
    #[error("there is no option {}: the problem has {options}, numbered from 0", option.index())]
    NoSuchOption {
        /// The option that was named.
        option: OptionId,
        /// How many options the problem has.
        options: usize,
    },
    /// The [`Group`](crate::Group) was made for another problem.
    #[error("the group of symmetries belongs to another problem")]
    ForeignGroup,
    /// The GPU could not be opened, or failed.
    #[error(transparent)]
    Device(DeviceError),
    /// The [`Checkpoint`](crate::Checkpoint) was refused, or could not be saved.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// The question cannot be asked with these settings.
    #[error("{0}")]
    Unsupported(&'static str),
}

/// A search that was stopped before it found anything.
impl From<StopReason> for SearchError {
    fn from(reason: StopReason) -> Self {
        Self::stopped(reason, 0u32)
    }
}

impl From<OutOfMemory> for StopReason {
    fn from(_: OutOfMemory) -> Self {
        Self::MemoryLimit
    }
}

impl SearchError {
    /// The answer of a question that cannot use a [`Checkpoint`](crate::Checkpoint).
    pub const NOT_RESUMABLE: Self = Self::Unsupported(
        "a checkpoint serves only a count, the cheapest solutions, or solutions that go to a sink",
    );

    pub(crate) fn stopped(reason: StopReason, found: impl Into<BigUint>) -> Self {
        match reason {
            StopReason::Device(error) => Self::Device(error),
            _ => Self::Stopped { reason, found: found.into(), solutions: Vec::new(), bound: None },
        }
    }

    /// Forgets what was found, for a search that was only a step towards the answer.
    pub(crate) fn without_count(self) -> Self {
        match self {
            Self::Stopped { reason, .. } => reason.into(),
            error => error,
        }
    }

    /// What ended the count of a cube that we made ourselves, which can fail in no other way.
    pub(crate) fn into_reason(self) -> StopReason {
        match self {
            Self::Stopped { reason, .. } => reason,
            Self::Device(error) => StopReason::Device(error),
            _ => unreachable!("{self}"),
        }
    }

    /// Refuses a cube that names an option which the problem does not have.
    pub(crate) fn check_cube(problem: &Problem, cube: &Cube) -> Result<(), Self> {
        let options = problem.option_count();
        let stray = cube.taken.iter().chain(&cube.barred).find(|option| option.index() >= options);
        stray.map_or(Ok(()), |&option| Err(Self::NoSuchOption { option, options }))
    }
}
