//! Symmetries: finding them, saving work with them, and telling solutions apart under them.
//!
//! A symmetry permutes the items, the options and each item's colours, and turns the problem into
//! itself. Solutions that symmetries take to each other form a *class*.

mod automorphisms;
mod branching;
mod burnside;
mod canonical;
mod classes;
mod components;
mod distinct;
mod effort;
mod forms;
mod group;
mod iterator;
mod likeness;
mod permutation;
mod position;
mod shape;
mod stabiliser;
#[cfg(test)]
mod tests;
mod twins;
mod visit;

pub(crate) use automorphisms::find;
pub(crate) use branching::{Aim, orbit_sum};
pub(crate) use classes::Classes;
pub(crate) use distinct::count as count_classes;
pub(crate) use effort::{Effort, Errand};
pub use group::{Group, NotASymmetry};
pub use iterator::DistinctSolutions;
pub(crate) use likeness::Likeness;
