//! Paired measurements of two rules.

use crate::sweep::{exp2, log2};

/// A smaller gain may not carry over, or be there at all: work is only roughly time.
const WORTHWHILE: f64 = 1.1;

/// For each trial, the binary logarithm of how many times faster the new rule was.
#[derive(Clone, Debug, Default)]
pub(super) struct Gains(Vec<f64>);

impl Gains {
    pub fn add(&mut self, old: f64, new: f64) {
        self.0.push(log2(old) - log2(new));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The first `count` trials, and the others.
    pub fn split(&self, count: usize) -> (Self, Self) {
        let (first, others) = self.0.split_at(count.min(self.len()));
        (Self(first.to_vec()), Self(others.to_vec()))
    }

    /// The geometric mean; 1 if there were no trials.
    pub fn factor(&self) -> f64 {
        exp2(self.mean())
    }

    /// Whether the new rule is to be used.
    pub fn is_proved(&self) -> bool {
        self.exceeds(WORTHWHILE, 2.0)
    }

    /// Whether more trials would hardly change the verdict.
    pub fn is_clear(&self) -> bool {
        self.exceeds(WORTHWHILE, 4.0) || self.mean() <= 0.0
    }

    /// Whether the gain is above `factor` by so many standard errors, over three trials at least.
    pub fn exceeds(&self, factor: f64, errors: f64) -> bool {
        let (mean, count) = (self.mean(), self.len() as f64);
        let squares: f64 = self.0.iter().map(|gain| (gain - mean) * (gain - mean)).sum();
        count >= 3.0 && mean - errors * (squares / (count - 1.0) / count).sqrt() > log2(factor)
    }

    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.len().max(1) as f64
    }
}
