//! What searches give back.

use std::{ops::Deref, time::Duration};

use crate::{Batch, Cube, OptionId, Problem};

/// The chosen options, in ascending order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<OptionId>);

impl Solution {
    pub(crate) fn new(options: &[OptionId]) -> Self {
        Self(options.to_vec())
    }

    /// The sum of the options' costs in the problem that this is a solution of.
    pub fn cost(&self, problem: &Problem) -> i64 {
        self.0.iter().map(|&option| problem.cost(option)).sum()
    }

    /// The options' positions in the problem, counting from 0.
    pub fn indices(&self) -> Vec<usize> {
        self.0.iter().map(|option| option.index()).collect()
    }
}

impl Deref for Solution {
    type Target = [OptionId];

    fn deref(&self) -> &[OptionId] {
        &self.0
    }
}

impl IntoIterator for Solution {
    type Item = OptionId;
    type IntoIter = std::vec::IntoIter<OptionId>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Solution {
    type Item = &'a OptionId;
    type IntoIter = std::slice::Iter<'a, OptionId>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// Whether a problem has no solution, one, or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// There is no solution.
    None,
    /// This is the only solution.
    Unique(Solution),
    /// Here are two of the solutions.
    Multiple(Solution, Solution),
}

/// How much a search has done, over all its threads.
///
/// The counters go up one node at a time, so 64 bits last for centuries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Nodes of the search tree that were visited. It depends on the engine and the threads.
    pub nodes: u64,
    /// Those of the nodes that a GPU visited.
    pub gpu_nodes: u64,
    /// Solutions that were visited.
    pub solutions: u64,
    /// Time on the clock.
    pub elapsed: Duration,
    /// How many threads took part.
    pub threads: usize,
    /// Whether the walk was long enough to learn a better rule for branching, and found one.
    pub is_tuned: bool,
}

/// What one budget of work found, and what it left: see [`Search::advance`](super::Search::advance).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Portion {
    /// The solutions that were found.
    pub solutions: Batch,
    /// Cubes that hold each of the other solutions exactly once. Empty if the search is finished.
    pub rest: Vec<Cube>,
}
