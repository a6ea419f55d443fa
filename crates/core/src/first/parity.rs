//! Parity arguments, found by Gaussian elimination.
//!
//! Modulo 2, the chosen options must add up to the multiplicities of the items that have an exact
//! one. If no set of options does, there is no solution. That is why Langford pairs exist only for
//! half of all orders, which no search could show for a large one.

use super::strategy::{Strategy, Turn};
use crate::{OptionId, Problem, engine::Slice};

/// The most items for which the square matrix is worth its memory.
pub(super) const MAX_ITEMS: usize = 1 << 13;

/// A set of items.
type Bits = Box<[u64]>;

pub(super) struct Parity {
    problem: Problem,
    /// The items whose multiplicity is exact.
    is_exact: Vec<bool>,
    /// For some items, a sum of options that holds that item and none of the other such items.
    pivots: Vec<Option<Bits>>,
    /// The items that are needed an odd number of times, less what the pivots can supply.
    target: Bits,
    next_option: usize,
}

impl Parity {
    pub fn new(problem: &Problem) -> Self {
        let mut target: Bits = vec![0; problem.item_count().div_ceil(64)].into();
        let mut is_exact = vec![false; problem.item_count()];
        for item in problem.items() {
            if let Some(times) = problem.kind(item).exact_times() {
                is_exact[item.index()] = true;
                target[item.index() / 64] |= u64::from(times % 2) << (item.index() % 64);
            }
        }
        let pivots = vec![None; problem.item_count()];
        Self { problem: problem.clone(), is_exact, pivots, target, next_option: 0 }
    }

    /// Takes an option into account, and returns how many words that touched.
    fn include(&mut self, option: OptionId) -> usize {
        let mut sum: Bits = vec![0; self.target.len()].into();
        let items = self.problem.option_items(option).iter().map(|item| item.index());
        for item in items.filter(|&item| self.is_exact[item]) {
            sum[item / 64] ^= 1 << (item % 64);
            self.pivots[item].iter().for_each(|pivot| add(&mut sum, pivot));
        }
        let mut words = (self.problem.option_items(option).len() + 1) * sum.len();
        if let Some(word) = sum.iter().position(|&word| word != 0) {
            let bit = sum[word].trailing_zeros();
            let rows = self.pivots.iter_mut().flatten().chain([&mut self.target]);
            for row in rows.filter(|row| row[word] >> bit & 1 == 1) {
                add(row, &sum);
                words += sum.len();
            }
            self.pivots[64 * word + bit as usize] = Some(sum);
            words += 8 * self.pivots.len();
        }
        words
    }
}

fn add(sum: &mut [u64], term: &[u64]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum ^= term);
}

impl Strategy for Parity {
    fn run(&mut self, budget: u64, slice: &mut Slice) -> Turn {
        while slice.work < budget {
            if self.target.iter().all(|&word| word == 0) {
                return Turn::Retired;
            }
            if self.next_option == self.problem.option_count() {
                return Turn::Exhausted;
            }
            slice.work += 40 + self.include(OptionId::new(self.next_option)) as u64 / 3;
            self.next_option += 1;
        }
        Turn::Paused
    }
}
