//! Counting the classes of a problem that falls into pieces with no item in common.
//!
//! A symmetry works within each piece, and permutes pieces that are alike. So a class of the whole
//! is, for each kind of piece, a multiset of its classes.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::{Errand, Group, automorphisms, distinct};
use crate::{
    Cube, Problem, SearchError, Solver, StopReason,
    count::{Counter, Formula, factorial, product},
    reduce::{Lists, Reduced},
};

/// The number of classes of the question's problem, or at least as many as the limit.
pub(super) fn count(counter: &Counter, pieces: Vec<Problem>) -> Result<Formula, SearchError> {
    let settings = &counter.job.settings;
    // From here on, the classes of any piece are a lower bound on those of the whole.
    let has_none = match counter.planner {
        Some(_) => Reduced::new(settings.solver.problem(), &Cube::default()).is_none(),
        None => counter.count(&settings.solver, &Cube::default(), 1)? == BigUint::ZERO,
    };
    if has_none {
        return Ok(Formula::number(0u32));
    }
    let parts = pieces.len();
    let kinds = kinds(counter, pieces)?;
    let order = order(settings.solver.problem(), &kinds);
    counter.note(|approach| (approach.parts, approach.symmetries) = (parts, Some(order)));
    let mut factors = Vec::new();
    for (group, copies) in kinds {
        let classes = distinct::count_under(counter, &Solver::new(&group.shape.problem), group)?;
        factors.push(Formula::Multisets(copies, Box::new(classes)));
    }
    Ok(Formula::Product(factors))
}

/// The group of one piece of each kind, and how many pieces are like it.
fn kinds(counter: &Counter, pieces: Vec<Problem>) -> Result<Vec<(Group, usize)>, StopReason> {
    let memory = counter.memory.clone();
    let sorting = Errand::start(move |abandoned| {
        let (mut kinds, mut known) = (Vec::new(), HashMap::new());
        for piece in pieces.iter().take_while(|_| !abandoned.is_cancelled()) {
            let (group, graph) = automorphisms::search(piece, true, &memory, abandoned)?;
            let kind = *known.entry(graph).or_insert_with(|| {
                kinds.push((group, 0));
                kinds.len() - 1
            });
            kinds[kind].1 += 1;
        }
        Ok(kinds)
    });
    sorting.finish(&counter.job)
}

/// The order of the whole group.
fn order(problem: &Problem, kinds: &[(Group, usize)]) -> BigUint {
    let holders = Lists::holders(problem);
    let mut unused = HashMap::new();
    for item in problem.items().filter(|item| holders[item.index()].is_empty()) {
        *unused.entry(problem.kind(item)).or_default() += 1;
    }
    let of_kind = |(group, copies): &(Group, usize)| {
        group.order_with_twins().pow(*copies as u32) * factorial(*copies)
    };
    product(kinds.iter().map(of_kind).chain(unused.into_values().map(factorial)).collect())
}
