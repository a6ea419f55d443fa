//! The engines, which walk a part of the search tree, and the interface that they share.
//!
//! An engine runs a [`Cube`] for a budget of work, then finishes or can tell the rest as
//! disjoint cubes. Threads, limits, iterators and estimates are built on that alone.

mod batch;
mod bits;
pub(crate) mod cells;
mod cube;
mod gpu;
mod hybrid;
mod links;
mod path;
mod pile;
pub(crate) mod quota;
mod rule;
mod slice;

use std::{fmt, str::FromStr};

pub use batch::Batch;
pub(crate) use bits::Survey;
pub(crate) use cells::Cells;
pub use cube::Cube;
pub(crate) use cube::distinct;
pub(crate) use hybrid::{Handover, Hybrid};
pub use links::{TraceEvent, TraceState, trace};
pub(crate) use pile::Pile;
pub(crate) use rule::{Rule, Weights};
pub(crate) use slice::Slice;

use crate::{Problem, simd::InstructionSet};

/// A way to walk the search tree. All of them find the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Starts with `Cells`, and hands a subtree to `Bits` where that pays.
    #[default]
    Auto,
    /// Dancing Links with the fewest-options rule: the reference.
    Links,
    /// Sparse sets with forced moves and failure rates, for large sparse problems.
    Cells,
    /// Bit sets, 64 nodes at a time. Nodes too large for its tables are left to `Cells`.
    Bits,
    /// The method of `Bits` on a GPU, for counting. Lists, multiplicities and nodes too large for
    /// its tables are left to the CPU. See [`devices`](crate::devices).
    Gpu,
}

/// A name that is not that of an [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an engine; the engines are auto, links, cells, bits and gpu")]
pub struct UnknownEngine(String);

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Links, Self::Cells, Self::Bits, Self::Gpu];

    /// The engines that every machine has.
    pub const ON_CPU: &[Self] = &[Self::Auto, Self::Links, Self::Cells, Self::Bits];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Links => "links",
            Self::Cells => "cells",
            Self::Bits => "bits",
            Self::Gpu => "gpu",
        }
    }

    /// The engine for work that only a CPU does well.
    pub fn on_cpu(self) -> Self {
        if self == Self::Gpu { Self::Auto } else { self }
    }

    /// Builds this engine's structures for a problem, in time linear in its size.
    pub(crate) fn prepare(self, problem: &Problem, simd: InstructionSet) -> Box<dyn Walker> {
        match self {
            Self::Links => Box::new(links::Links::new(problem, ())),
            Self::Cells => Box::new(Cells::new(problem).halving()),
            Self::Bits => Box::new(Hybrid::new(problem, simd, Handover::Always)),
            Self::Gpu => Box::new(gpu::Gpu::new(problem, simd)),
            Self::Auto => Box::new(Hybrid::new(problem, simd, Handover::WhenItPays)),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Engine {
    type Err = UnknownEngine;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownEngine(name.to_owned()))
    }
}

/// Why [`Walker::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Nothing of the cube is left.
    Finished,
    /// The slice is spent, and some of the cube may be left.
    Paused,
}

/// An engine at work on one problem, on one thread.
///
/// At every moment, the solutions of the cube that was started are those reported so far, those
/// of the cubes handed back, and those that further runs will report, with none in two places.
/// Where runs pause has no effect on the order of solutions.
pub(crate) trait Walker: Send {
    /// Drops whatever is left of the last cube, and takes up this one.
    fn start(&mut self, cube: &Cube);

    /// Searches until the cube is finished or the slice is spent, taking at least one step.
    fn run(&mut self, slice: &mut Slice) -> Status;

    /// Hands back the untried branch that is nearest to the root, and keeps the rest.
    fn split(&mut self) -> Option<Cube>;

    /// Hands back about half of a cube that was just started, if its root has many branches.
    fn halve(&mut self) -> Option<Cube> {
        None
    }

    /// Takes further cubes beside the one that was started, if it can search many at once.
    fn top_up(&mut self, _more: &mut dyn Iterator<Item = Cube>) {}

    /// Shows all that is left as disjoint cubes, those nearest to the root first. The walk goes on
    /// as if it had not been asked, so a checkpoint costs it no restart.
    ///
    /// Copies of them all would take memory that is quadratic in the depth. So they are only lent,
    /// and neighbours should start with the same options.
    fn rest(&self, each: &mut dyn FnMut(&Cube));

    /// Branches by this rule from now on, if the engine has a choice of rules.
    fn steer(&mut self, _rule: &Rule) {}

    /// Returns to the state of a newly prepared engine, so that earlier cubes cannot affect the
    /// order of later solutions.
    fn reset(&mut self);
}
