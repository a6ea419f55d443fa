//! Asking questions of a problem: limits, threads, progress and statistics, above the engines.

mod attempt;
mod cancel;
mod error;
mod estimate;
mod glance;
pub(crate) mod job;
mod outcome;
pub(crate) mod progress;
mod question;
mod solutions;
pub(crate) mod solver;
pub(crate) mod team;
mod transfer;

pub use attempt::Attempt;
pub use cancel::CancelToken;
pub use error::{SearchError, StopReason};
pub use estimate::{Approximation, Estimate};
pub use glance::Glance;
pub use outcome::{Portion, Solution, Statistics, Uniqueness};
pub use progress::Progress;
pub use question::Search;
pub use solutions::Solutions;
pub use solver::Solver;
