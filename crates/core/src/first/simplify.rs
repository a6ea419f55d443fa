//! The smaller problem that the strategies search: no forced moves, no dead options, and no items
//! that say the same as others. It has every solution of the job.

use hashbrown::HashSet;

use super::propagate::Probed;
use crate::{
    ItemId, ItemKind, Multiplicity, Obstacle, Problem,
    reduce::{Lists, Reduced},
};

/// `None` if there is no solution. It takes linear time.
pub(super) fn simplify(problem: &Problem, probed: &Probed) -> Option<Reduced> {
    let reduced = if probed.live - probed.dead == problem.option_count() {
        Reduced::whole(problem)
    } else {
        Reduced::new(problem, &probed.cube)?
    };
    let is_indivisible = |problem| Obstacle::indivisible(problem).is_some();
    if is_indivisible(problem) || is_indivisible(&reduced.problem) {
        return None;
    }
    Some(merge_equal_items(reduced))
}

/// Drops each item that has the same options as one which is covered exactly once, and allows that.
fn merge_equal_items(reduced: Reduced) -> Reduced {
    let problem = &reduced.problem;
    let holders = Lists::holders(problem);
    let is_once = |item| problem.kind(item) == ItemKind::Primary(Multiplicity::ONCE);
    let mut keepers = HashSet::new();
    let mut is_implied = vec![false; problem.item_count()];
    for item in problem.items().filter(|&item| is_once(item)) {
        is_implied[item.index()] = !keepers.insert(&holders[item.index()]);
    }
    for item in problem.items().filter(|&item| !is_once(item)) {
        let allows_once = problem.kind(item).bounds().allows(1);
        is_implied[item.index()] = allows_once && keepers.contains(&holders[item.index()]);
    }
    // A few equal items cost less than building the problem again.
    let implied = problem.items().filter(|item| is_implied[item.index()]);
    let saved: usize = implied.map(|item| holders[item.index()].len()).sum();
    if saved * 50 <= problem.entry_count() {
        return reduced;
    }
    let kind = |item: ItemId| (!is_implied[item.index()]).then(|| problem.kind(item));
    let merged = Reduced::project(problem, problem.options().collect(), kind);
    reduced.then(merged)
}
