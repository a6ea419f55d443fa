//! The features of one problem's items, each worked out when it is first asked for.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::features::{Coefficients, Feature};
use crate::{
    Cube, ItemId, OptionId, Problem,
    engine::{Rule, Weights, quota::Quota},
    reduce::{Lists, Reduced},
    sweep::{log2, places},
};

/// The work of reducing a problem, for each entry.
const REDUCING: u64 = 50;

/// The most entries that are read to find all items' neighbours. Beyond that, all count as alike.
const MAX_MEETINGS: u64 = 200_000_000;

/// A feature that varies less than this tells no items apart, but for rounding.
const MIN_DEVIATION: f32 = 0.002;

/// A few odd items get no more than this many standard deviations.
const MAX_DEVIATIONS: f32 = 4.0;

/// A problem after its forced moves, which would otherwise blur every figure.
pub(super) struct Structure {
    reduced: Reduced,
    original_items: usize,
    holders: Lists<OptionId>,
    /// The scaled values of each feature. Empty for one that does not vary.
    columns: [OnceLock<Vec<f32>>; Feature::ALL.len()],
    /// For each item, its neighbours and its overlap with them.
    neighbourhoods: OnceLock<Vec<(f32, f32)>>,
    work: AtomicU64,
}

impl Structure {
    /// `None` if forced moves leave no item to branch on.
    pub fn new(problem: &Problem, cube: &Cube) -> Option<Self> {
        let reduced = Reduced::new(problem, cube)?;
        let structure = Self {
            holders: Lists::holders(&reduced.problem),
            work: (REDUCING * reduced.problem.entry_count() as u64).into(),
            reduced,
            original_items: problem.item_count(),
            columns: Default::default(),
            neighbourhoods: OnceLock::new(),
        };
        let has_choice = structure.needy().next().is_some();
        has_choice.then_some(structure)
    }

    /// What remains of the problem.
    pub fn problem(&self) -> &Problem {
        &self.reduced.problem
    }

    /// The work since this was last asked.
    pub fn take_work(&self) -> u64 {
        self.work.swap(0, Relaxed)
    }

    /// The rule for [`problem`](Self::problem).
    pub fn rule(&self, coefficients: &Coefficients) -> Rule {
        let items = self.problem().item_count();
        self.rule_for(coefficients, items, (0..items).map(ItemId::new))
    }

    /// The same rule for the problem as it was before its forced moves.
    pub fn original_rule(&self, coefficients: &Coefficients) -> Rule {
        self.rule_for(coefficients, self.original_items, self.reduced.items.iter().copied())
    }

    fn rule_for(
        &self,
        coefficients: &Coefficients,
        items: usize,
        numbers: impl Iterator<Item = ItemId> + Clone,
    ) -> Rule {
        if coefficients.is_neutral() {
            return Rule::Usual;
        }
        let mut logs = vec![0.0; items];
        for (feature, coefficient) in coefficients.iter() {
            for (item, value) in numbers.clone().zip(self.column(feature)) {
                logs[item.index()] += coefficient * value;
            }
        }
        // Blame is to lower a weight, so its coefficient is negative where it helps.
        Rule::Weighted(Arc::new(Weights::new(logs, -coefficients.get(Feature::Failures))))
    }

    /// Whether a feature tells any items apart before the walk begins.
    pub fn varies(&self, feature: Feature) -> bool {
        !self.column(feature).is_empty()
    }

    /// The mean and the standard deviation of a feature before it is scaled.
    pub fn moments(&self, feature: Feature) -> (f32, f32) {
        self.moments_of(&self.raw(feature))
    }

    pub fn needy(&self) -> impl Iterator<Item = ItemId> {
        self.problem().items().filter(|&item| self.need(item) > 0)
    }

    pub fn need(&self, item: ItemId) -> i32 {
        Quota::new(self.problem().kind(item)).need
    }

    fn column(&self, feature: Feature) -> &[f32] {
        self.columns[feature as usize].get_or_init(|| {
            let raw = self.raw(feature);
            let (mean, deviation) = self.moments_of(&raw);
            let scale = |it: &f32| ((it - mean) / deviation).clamp(-MAX_DEVIATIONS, MAX_DEVIATIONS);
            if deviation < MIN_DEVIATION { Vec::new() } else { raw.iter().map(scale).collect() }
        })
    }

    fn moments_of(&self, values: &[f32]) -> (f32, f32) {
        let values = || self.needy().map(|item| f64::from(values[item.index()]));
        let count = values().count() as f64;
        let mean = values().sum::<f64>() / count;
        let variance = values().map(|it| (it - mean) * (it - mean)).sum::<f64>() / count;
        (mean as f32, variance.sqrt() as f32)
    }

    fn raw(&self, feature: Feature) -> Vec<f32> {
        let problem = self.problem();
        let degree = |item: ItemId| self.holders[item.index()].len() as f64;
        let each = |value: &dyn Fn(ItemId) -> f32| problem.items().map(value).collect();
        match feature {
            Feature::Place => {
                let (places, work) = places(problem);
                self.work.fetch_add(work, Relaxed);
                places
            }
            Feature::Options => each(&|item| log2(degree(item)) as f32),
            Feature::OptionSize => self.over_options(1.0, |_| 1.0),
            Feature::Rivals => self.over_options(1.0, degree),
            Feature::Scarcity => self.over_options(1e-6, |item| 1.0 / degree(item)),
            Feature::Neighbours => each(&|item| self.neighbourhoods()[item.index()].0),
            Feature::Overlap => each(&|item| self.neighbourhoods()[item.index()].1),
            Feature::Need => each(&|item| log2(self.need(item).max(1).into()) as f32),
            Feature::Failures => each(&|_| 0.0),
        }
    }

    /// For each item, the logarithm of `floor` plus what the other items of one of its options add
    /// up to, on average.
    fn over_options(&self, floor: f64, value: impl Fn(ItemId) -> f64) -> Vec<f32> {
        let problem = self.problem();
        self.work.fetch_add(3 * problem.entry_count() as u64, Relaxed);
        let values: Vec<f64> = problem.items().map(value).collect();
        let mut totals = vec![0.0; values.len()];
        for items in problem.options().map(|option| problem.option_items(option)) {
            let sum: f64 = items.iter().map(|item| values[item.index()]).sum();
            items.iter().for_each(|item| totals[item.index()] += sum - values[item.index()]);
        }
        let mean = |(total, options): (f64, &[_])| total / options.len() as f64;
        totals
            .into_iter()
            .zip(self.holders.iter())
            .map(|it| log2(floor + mean(it)) as f32)
            .collect()
    }

    fn neighbourhoods(&self) -> &[(f32, f32)] {
        self.neighbourhoods.get_or_init(|| {
            let problem = self.problem();
            let sizes = problem.options().map(|option| problem.option_items(option).len() as u64);
            let meetings: u64 = sizes.map(|size| size * size).sum();
            let mut neighbourhoods = vec![(0.0, 0.0); problem.item_count()];
            if meetings > MAX_MEETINGS {
                return neighbourhoods;
            }
            self.work.fetch_add(2 * meetings, Relaxed);
            let (mut shared, mut met) = (vec![0u64; problem.item_count()], Vec::new());
            for item in self.needy() {
                let options = &self.holders[item.index()];
                for &other in options.iter().flat_map(|&option| problem.option_items(option)) {
                    if other != item {
                        met.extend((shared[other.index()] == 0).then_some(other));
                        shared[other.index()] += 1;
                    }
                }
                let count = log2(1.0 + met.len() as f64) as f32;
                let shares = met.drain(..).map(|other| std::mem::take(&mut shared[other.index()]));
                let (sum, squares) = shares.fold((0, 0), |to, it| (to.0 + it, to.1 + it * it));
                let overlap = squares as f32 / (sum.max(1) as f32 * options.len() as f32);
                neighbourhoods[item.index()] = (count, overlap);
            }
            neighbourhoods
        })
    }
}
