//! Estimating the work of a walk from a sample of each depth of its tree.
//!
//! This is stochastic enumeration: Knuth's random probes, taken abreast. All children of the
//! sample are made, and a random share of them is the next sample. A probe that meets a dead end is
//! thus replaced by a sibling of another, so deep, narrow trees are measured well. And a node costs
//! just what it does in a walk.

use fearless_simd::{Simd, dispatch};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    Bits, Costs, Level,
    vector::{LANES, ones},
};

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

/// One depth of the tree.
struct Layer {
    /// How many of its nodes have children, and how many children they have.
    parents: f64,
    children: f64,
    /// The costs of a table for a typical one of those parents.
    costs: Costs,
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
        let mut layers = vec![];
        let mut layer = Layer { parents: 1.0, children: 0.0, costs: *costs };
        // How many nodes each one on `stack` stands for.
        let mut weight = 1.0;
        while !stack.is_empty() {
            let (mut halvings, mut open, mut live) = (0, 0u64, 0u64);
            while !stack.is_empty() {
                if self.work > end || weight > HOPELESS {
                    return None;
                }
                let children = self.kernel.step(simd, table, effects, &self.residual, stack);
                self.work += costs.step as u64;
                layer.children += weight * f64::from(children.all.count_ones());
                let sizes = self.kernel.sizes(simd, table);
                live += ones(children.open).map(|lane| u64::from(sizes[lane])).sum::<u64>();
                open += u64::from(children.open.count_ones());

                let kept = (0..halvings).fold(children.open, |kept, _| kept & random.next_u64());
                next.push_lanes(simd, &self.kernel.nodes, kept);
                if next.len() > width {
                    next.retain(simd, || random.next_u64());
                    halvings += 1;
                }
            }
            let share = live as f32 / (open.max(1) * table.options.len() as u64) as f32;
            let (parents, costs) = (weight * open as f64, costs.scaled(share));
            layers.push(std::mem::replace(&mut layer, Layer { parents, children: 0.0, costs }));
            (0..halvings).for_each(|_| weight *= 2.0);
            std::mem::swap(stack, next);
        }
        Some(least_work(&layers))
    }
}

/// The work of walking these layers, if new tables are built at just the depths where that pays.
fn least_work(layers: &[Layer]) -> f64 {
    // For each depth, the work from there on if its parents get tables of their own.
    let mut rests = vec![0.0; layers.len() + 1];
    for (depth, Layer { parents, costs, .. }) in layers.iter().enumerate().rev() {
        let (mut work, mut least) = (parents * f64::from(costs.of_subtree(0.0)), f64::MAX);
        for (layer, rest) in layers[depth..].iter().zip(&rests[depth + 1..]) {
            work += layer.children * f64::from(costs.step) / LANES as f64;
            least = least.min(work + rest);
        }
        rests[depth] = least;
    }
    rests[0]
}
