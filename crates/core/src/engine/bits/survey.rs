//! Estimating the work of a walk from a sample of each depth of its tree.
//!
//! This is stochastic enumeration: Knuth's random probes, taken abreast. All children of the
//! sample are made, and a random share of them is the next sample. A probe that meets a dead end is
//! thus replaced by a sibling of another, so deep, narrow trees are measured well. And a node costs
//! just what it does in a walk.

use fearless_simd::{Simd, dispatch};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Bits, Level, vector::LANES};

/// A walk has a node in a table of about this many times its live options.
const SLACK: f32 = 3.0;

/// Beyond this many nodes for each one sampled, no walk will ever end.
const HOPELESS: f64 = 1e30;

/// What a survey found.
#[derive(Clone, Copy)]
pub(crate) struct Survey {
    /// The work of the whole walk. `None` if the budget did not suffice to tell.
    pub estimate: Option<f64>,
    /// The work of the survey itself.
    pub work: u64,
}

impl Bits {
    /// Surveys the node that was just started, with samples of up to `width` nodes, and drops it.
    pub fn survey(&mut self, width: usize, budget: u64, random: &mut Xoshiro256PlusPlus) -> Survey {
        let before = self.work;
        let end = before.saturating_add(budget);
        let estimate = dispatch!(self.simd, simd => self.sample(simd, width, end, random));
        self.abandon();
        Survey { estimate, work: self.work - before }
    }

    #[inline(always)]
    fn sample<S: Simd>(
        &mut self,
        simd: S,
        width: usize,
        end: u64,
        random: &mut Xoshiro256PlusPlus,
    ) -> Option<f64> {
        self.enter_level_apart(simd);
        let Level { table, effects, stack, waiting: next, costs, .. } = &mut self.levels[0];
        // How many nodes each one on `stack` stands for.
        let (mut weight, mut estimate) = (1.0, f64::from(costs.build));
        while !stack.is_empty() {
            let mut halvings = 0;
            while !stack.is_empty() {
                if self.work > end || weight > HOPELESS {
                    return None;
                }
                let children = self.kernel.step(simd, table, effects, &self.residual, stack);
                self.work += costs.step as u64;

                let count = children.all.count_ones() as f32;
                let sizes = self.kernel.sizes(simd, table);
                let live: u32 = sizes[..count as usize].iter().map(|&size| u32::from(size)).sum();
                let share = SLACK * live as f32 / (count * table.options.len() as f32);
                let each = costs.scaled(share.min(1.0)).step / LANES as f32;
                estimate += weight * f64::from(count * each);

                let kept = (0..halvings).fold(children.open, |kept, _| kept & random.next_u64());
                next.push_lanes(simd, &self.kernel.nodes, kept);
                if next.len() > width {
                    next.retain(simd, || random.next_u64());
                    halvings += 1;
                }
            }
            (0..halvings).for_each(|_| weight *= 2.0);
            std::mem::swap(stack, next);
        }
        Some(estimate)
    }
}
