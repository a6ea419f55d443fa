//! Failure rates, which steer branching towards the items where a search has lately gone wrong.
//!
//! The idea is that of Li, Yin and Li, "Failure based variable ordering heuristics for solving
//! CSPs", CP 2021. As in SAT solvers, old failures fade, and the blame for one is shared by all the
//! forced moves that led to it. On holed Latin squares and Sudoku those two changes halve the tree.

use std::f32::consts::LN_2;

use super::{Guide, Sets};
use crate::{ItemId, sweep::exp2};

/// Each failure counts this much more than the one before.
const GROWTH: f32 = 1.002;

/// An item stands out once it has the blame for about this many recent failures.
const NOTABLE: f32 = 8.0;

pub(crate) struct FailureRates {
    blame: Vec<f32>,
    /// The blame for the next failure.
    unit: f32,
    /// The item of the last branch, and those of the forced moves since.
    chain: Vec<ItemId>,
    failures: u64,
}

impl FailureRates {
    pub fn new(items: usize) -> Self {
        Self { blame: vec![0.0; items], unit: 1.0, chain: Vec::new(), failures: 0 }
    }

    /// How many failures there have been.
    pub fn failures(&self) -> u64 {
        self.failures
    }

    /// For how many recent failures an item has the blame.
    pub fn recent(&self, item: ItemId) -> f32 {
        self.blame[item.index()] / self.unit
    }

    /// A rank for breaking ties between items: the higher, the sooner to branch. It is 0 for all
    /// that do not stand out, since the order of the problem is often a good one.
    pub fn urgency(&self, item: ItemId) -> u32 {
        (self.blame[item.index()] / (NOTABLE * self.unit)) as u32
    }

    fn blame_chain(&mut self) {
        self.chain.drain(..).for_each(|item| self.blame[item.index()] += self.unit);
        self.failures += 1;
        self.grow(GROWTH);
    }

    /// Lets the blame fade as if there had been this many failures of other items.
    pub fn fade(&mut self, failures: f32) {
        let doublings = failures * (GROWTH - 1.0) / LN_2;
        self.grow(exp2(doublings.min(30.0).into()) as f32);
    }

    #[inline]
    fn grow(&mut self, factor: f32) {
        self.unit *= factor;
        if self.unit > 1e20 {
            // Faded blame is dropped, since arithmetic on subnormal numbers is slow.
            let rescale = |blame: f32| if blame < 1e10 { 0.0 } else { blame / 1e20 };
            self.blame.iter_mut().for_each(|blame| *blame = rescale(*blame));
            self.unit = rescale(self.unit);
        }
    }
}

impl Guide for FailureRates {
    fn reset(&mut self) {
        self.blame.fill(0.0);
        self.chain.clear();
        (self.unit, self.failures) = (1.0, 0);
    }

    #[inline]
    fn score(&self, sets: &Sets, item: ItemId) -> f32 {
        let degree = sets.degree(item) as f32;
        degree * degree / (self.blame[item.index()] + self.unit)
    }

    #[inline]
    fn record(&mut self, item: ItemId, outcome: Result<(), ItemId>) {
        self.chain.push(item);
        if let Err(exhausted) = outcome {
            self.chain.push(exhausted);
            self.blame_chain();
        }
    }

    #[inline]
    fn inspect(&mut self, _: &Sets) {
        self.chain.clear();
    }
}
