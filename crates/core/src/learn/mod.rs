//! Learned branching: a weight for each item, worked out from the structure of the problem.
//!
//! A [model](BranchingModel) is a coefficient for each of a few [`features`]. They are fitted by a
//! [`climb`], which compares rules on [examples](example) in a [`lab`]. The [`Learner`] does that for
//! a family of problems, and the [`Tuner`] for one long walk while it runs.

mod audit;
mod branching;
mod climb;
mod example;
mod family;
mod features;
mod gains;
mod lab;
mod learner;
mod model;
mod structure;
#[cfg(test)]
mod tests;
mod tuner;

pub use branching::{Branching, UnknownBranching};
pub use learner::{LearnError, Learned, Learner};
pub use model::{BranchingModel, DamagedModel};
pub(crate) use tuner::Tuner;
