//! The search for a narrow order, one small piece of work at a time.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    super::rules::Rules,
    Order, USUAL_GROWTH,
    axes::{AXES, Axes, distances},
    greedy::{self, Taste},
};

/// The search ends when so many orders in a row, and as many as came before them, were no better.
const PATIENCE: u32 = 150;

/// All that an order is made from.
#[derive(Clone, Copy, Debug)]
struct Recipe {
    /// The direction of the sweep, as a weight for each axis.
    heading: [f32; AXES],
    taste: Taste,
}

const SPREADING: Taste = Taste {
    by_age: true,
    foresight: 0.0,
    few_options: 8.0,
    few_of_its_own: 0.0,
    needy_first: true,
};

const ADVANCING: Taste = Taste {
    by_age: false,
    foresight: 0.5,
    few_options: 16.0,
    few_of_its_own: 16.0,
    needy_first: true,
};

/// The headings that are tried first: both ways along each of the two main axes and their diagonals.
const HEADINGS: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [1.0, 1.0],
    [1.0, -1.0],
    [0.0, 1.0],
    [-1.0, -1.0],
    [-1.0, 1.0],
    [0.0, -1.0],
];

pub(in crate::sweep) struct Planner {
    pub rules: Arc<Rules>,
    /// The narrowest order so far.
    pub best: Arc<Order>,
    /// The logarithm of its number of states, as far as that can be told without sweeping.
    pub score: f64,
    pub work: u64,
    recipe: Recipe,
    axes: Option<Axes>,
    random: Xoshiro256PlusPlus,
    /// How many recipes have been tried, and how many had been when the best was found.
    pub(super) tried: u32,
    tried_at_best: u32,
}

impl Planner {
    /// A planner with a first order, which spreads from an item at the edge of the problem.
    pub fn new(rules: Arc<Rules>) -> Self {
        let nearness = distances(&rules, rules.binding().next());
        let far = nearness.iter().max().copied().unwrap_or(0);
        let ranks: Vec<f32> =
            nearness.iter().map(|&distance| 8.0 * (far - distance) as f32).collect();
        let best = greedy::order(&rules, &ranks, SPREADING);
        let mut planner = Self {
            score: best.log_states(0, USUAL_GROWTH),
            best: Arc::new(best),
            work: 0,
            recipe: Recipe { heading: [1.0, 0.0, 0.0, 0.0], taste: SPREADING },
            axes: None,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            tried: 0,
            tried_at_best: 0,
            rules,
        };
        planner.work = 10 * planner.pass_work();
        planner
    }

    pub fn is_exhausted(&self) -> bool {
        self.tried > PATIENCE + 2 * self.tried_at_best
    }

    /// The work of one pass over the problem.
    pub fn pass_work(&self) -> u64 {
        (3 * self.rules.items.total() / 2
            + 5 * self.rules.items.len()
            + 20 * self.rules.rules.len()) as u64
    }

    /// Refines the axes or tries one more order.
    pub fn improve(&mut self) {
        let passes = match &mut self.axes {
            None => {
                self.axes = Some(Axes::new(&self.rules, &mut self.random));
                AXES as u64
            }
            Some(axes) if !axes.is_settled => axes.refine(&self.rules),
            Some(_) => {
                let recipe = self.next_recipe();
                self.try_recipe(recipe);
                8
            }
        };
        self.work += passes * self.pass_work();
    }

    /// After the usual recipes, it varies the best one and draws new ones by turns.
    fn next_recipe(&mut self) -> Recipe {
        if let Some(&[along, across]) = HEADINGS.get(self.tried as usize) {
            return Recipe { heading: [along, across, 0.0, 0.0], taste: ADVANCING };
        }
        let random = &mut self.random;
        let Recipe { mut heading, mut taste } = self.recipe;
        let is_fresh = self.tried.is_multiple_of(3);
        let mut changes = |odds: f64| is_fresh || random.random_bool(odds);
        let [turns, weighs, weighs_own, looks, ages, waits] =
            [0.5, 0.4, 0.4, 0.3, 0.1, 0.1].map(&mut changes);
        if turns {
            let (kept, swing) = if is_fresh { (0.0, 1.0) } else { (1.0, random.random::<f32>()) };
            for (weight, scale) in heading.iter_mut().zip([1.0, 0.7, 0.3, 0.1]) {
                *weight = kept * *weight + swing * scale * random.random_range(-1.0..1.0);
            }
        }
        let scales = self.rules.rules.len().max(2).ilog2() + 4;
        let mut places = || {
            ((1u64 << random.random_range(0..scales)) - 1) as f32 * random.random_range(0.7..1.4)
        };
        if weighs {
            taste.few_options = places();
        }
        if weighs_own {
            taste.few_of_its_own = places();
        }
        if looks {
            taste.foresight = random.random_range(-0.3f32..1.2).clamp(0.0, 1.0);
        }
        if ages {
            taste.by_age = random.random_bool(0.3);
        }
        if waits {
            taste.needy_first = random.random_bool(0.7);
        }
        Recipe { heading, taste }
    }

    fn try_recipe(&mut self, recipe: Recipe) {
        let Some(Axes { points, .. }) = &self.axes else { return };
        let along = |point: &[f32; AXES]| {
            point.iter().zip(recipe.heading).map(|(x, weight)| x * weight).sum()
        };
        let mut sorted: Vec<(f32, _)> =
            self.rules.binding().map(|item| (along(&points[item.index()]), item)).collect();
        sorted.sort_by(|left, right| left.0.total_cmp(&right.0));
        let mut ranks = vec![0.0; points.len()];
        sorted.iter().enumerate().for_each(|(rank, (_, item))| ranks[item.index()] = rank as f32);
        let taste = Taste {
            foresight: if recipe.taste.by_age { 0.0 } else { recipe.taste.foresight },
            ..recipe.taste
        };
        let order = greedy::order(&self.rules, &ranks, taste);
        let score = order.log_states(0, USUAL_GROWTH);
        self.tried += 1;
        if score < self.score {
            if score < self.score - 0.1 {
                self.tried_at_best = self.tried;
            }
            (self.best, self.score, self.recipe) = (Arc::new(order), score, recipe);
        }
    }
}
