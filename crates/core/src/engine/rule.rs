//! How an engine picks the item to branch on. That decides the size of the tree and the order of
//! the solutions, never which there are.

use std::sync::Arc;

use crate::{ItemId, sweep::exp2};

#[derive(Clone, Debug, Default)]
pub(crate) enum Rule {
    /// Few options, and much blame for recent failures.
    #[default]
    Usual,
    /// The fewest options, the first item among equals.
    Fewest,
    /// The usual rule, with each item's options multiplied by its weight.
    Weighted(Arc<Weights>),
}

/// No weight is more than this many doublings from 1, which keeps scores finite and above zero.
const MAX_LOG: f32 = 16.0;

#[derive(Debug)]
pub(crate) struct Weights {
    logs: Vec<f32>,
    squares: Vec<f32>,
    /// How much the blame from `cells` counts in `bits`: 1 for as much as in `cells`, and 0 for
    /// only breaking ties.
    pub failures: f32,
}

impl Weights {
    /// Takes the binary logarithm of each item's weight.
    pub fn new(mut logs: Vec<f32>, failures: f32) -> Self {
        logs.iter_mut().for_each(|log| *log = log.clamp(-MAX_LOG, MAX_LOG));
        let squares = logs.iter().map(|&log| exp2(2.0 * f64::from(log)) as f32).collect();
        Self { logs, squares, failures }
    }

    #[inline]
    pub fn log(&self, item: ItemId) -> f32 {
        self.logs[item.index()]
    }

    #[inline]
    pub fn square(&self, item: ItemId) -> f32 {
        self.squares[item.index()]
    }
}
