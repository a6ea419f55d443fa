//! Problems, file formats and search engines of the Pavane exact-cover solver.
//!
//! Programs should depend on the `pavane` crate, which re-exports this one.

// The oracle of the integration tests also serves some unit tests.
#[cfg(test)]
extern crate self as pavane_core;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;

mod best;
mod checkpoint;
mod count;
mod engine;
mod explain;
mod first;
mod learn;
mod matrix;
mod problem;
mod reduce;
mod relax;
mod sample;
mod sat;
mod search;
mod sweep;
mod symmetry;

pub mod format;
pub mod simd;
pub mod spread;
pub mod verify;

pub use best::CostRange;
pub use checkpoint::{Checkpoint, CheckpointError, Fault};
pub use count::{Approach, Method, UnknownMethod};
pub use engine::{Batch, Cube, Engine, TraceEvent, TraceState, UnknownEngine, trace};
pub use explain::Obstacle;
pub use learn::{
    Branching, BranchingModel, DamagedModel, LearnError, Learned, Learner, UnknownBranching,
};
pub use matrix::{Matrix, MatrixError};
pub use num_bigint::BigUint;
pub use pavane_gpu::{Device, DeviceError, DeviceKind, devices};
pub use problem::{
    ColourId, Entry, ItemId, ItemKind, ItemRef, Multiplicity, OptionDraft, OptionId, Problem,
    ProblemBuilder, ProblemError,
};
pub use sample::OptionCounts;
pub use search::{
    Approximation, Attempt, CancelToken, Estimate, Glance, Portion, Progress, Search, SearchError,
    Solution, Solutions, Solver, Statistics, StopReason, Uniqueness,
};
pub use symmetry::{DistinctSolutions, Group, NotASymmetry};
