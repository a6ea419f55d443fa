//! A narrow order, as a place for each item. On a board, the places run from one end to the other.

use std::sync::Arc;

use super::{super::rules::Rules, Planner};
use crate::Problem;

/// The work after which the order is taken as it is.
const BUDGET: u64 = 100_000_000;

/// The step at which a sweep would be done with each item of a [`Reduced`](crate::reduce::Reduced)
/// problem, and the work of finding that out.
pub(crate) fn places(problem: &Problem) -> (Vec<f32>, u64) {
    let mut planner = Planner::new(Arc::new(Rules::new(problem)));
    while planner.tried == 0 && planner.work < BUDGET {
        planner.improve();
    }
    let mut places = vec![0.0; problem.item_count()];
    for (step, options) in planner.best.steps.iter().enumerate() {
        for &item in options.iter().flat_map(|&option| problem.option_items(option)) {
            places[item.index()] = step as f32;
        }
    }
    (places, planner.work)
}
