//! Counting classes without looking at solutions, for small groups.
//!
//! By Burnside's lemma, there are as many classes as the mean number of solutions that a symmetry
//! leaves as they are. Those are unions of its cycles, so they are the solutions of a smaller
//! problem, and every shortcut for counting applies. Conjugate symmetries fix equally many.

use hashbrown::HashSet;
use num_traits::ToPrimitive;

use super::{
    Group,
    effort::Effort,
    permutation::{Orbits, Permutation},
};
use crate::{
    Cube, Entry, ItemKind, OptionId, Problem, SearchError, Solver, StopReason,
    count::{Counter, Formula},
    reduce::Lists,
};

/// The most symmetries that are listed, and the most points that they have in all.
const MOST_ELEMENTS: usize = 2_000;
const MOST_POINTS: usize = 4_000_000;

/// The number of classes of solutions that hold no option of `spares`, which every symmetry must
/// keep, or at least as many as the limit. `None` if the group is too large, or its cycles do not make a
/// problem.
pub(super) fn count(
    counter: &Counter,
    solver: &Solver,
    group: &Group,
    spares: &Cube,
) -> Result<Option<Formula>, SearchError> {
    let order = group.generated_order();
    if *order > MOST_ELEMENTS.min(MOST_POINTS / group.shape.degree().max(1)).into() {
        return Ok(None);
    }
    let effort = &mut Effort::new(&counter.job);
    let mut fixed = Vec::new();
    // No class has more solutions than there are symmetries.
    let so_far = |error| match error {
        SearchError::Stopped { reason, found, .. } => SearchError::stopped(reason, found / order),
        error => error,
    };
    let limit = counter.job.settings.limit;
    let count_all = |limit| counter.formula(solver, spares, limit).map_err(so_far);
    let mut all = None;
    if let Some(enough) = (order * limit).to_u64().filter(|&enough| enough < u64::MAX)
        && *all.insert(count_all(enough)?) == Formula::number(enough)
    {
        return Ok(Some(Formula::number(limit)));
    }
    for (symmetry, conjugates) in conjugacy_classes(group, effort)? {
        let Some(problem) = cycles(group, &symmetry, spares) else { return Ok(None) };
        let count = counter.formula(&Solver::new(&problem), &Cube::default(), u64::MAX);
        fixed.push(count.map_err(so_far)?.times(conjugates));
    }
    fixed.push(all.map_or_else(|| count_all(u64::MAX), Ok)?);
    Ok(Some(Formula::Sum(fixed).over(order.clone())))
}

/// One symmetry of each conjugacy class but the identity's, with the size of the class.
fn conjugacy_classes(
    group: &Group,
    effort: &mut Effort,
) -> Result<Vec<(Permutation, usize)>, StopReason> {
    let identity = Permutation::identity(group.shape.degree());
    let multiply = |element: &Permutation, by: usize| element.clone().then(&group.generators[by]);
    let elements = closure(identity, group, multiply, &mut HashSet::new(), effort)?;
    let inverses: Vec<_> = group.generators.iter().map(Permutation::inverse).collect();
    let conjugate =
        |element: &Permutation, by: usize| multiply(&inverses[by].clone().then(element), by);
    let (mut classes, mut seen) = (Vec::new(), HashSet::new());
    for element in elements.into_iter().skip(1) {
        if !seen.contains(&element) {
            let size = closure(element.clone(), group, conjugate, &mut seen, effort)?.len();
            classes.push((element, size));
        }
    }
    Ok(classes)
}

/// Everything that steps by the generators lead to, starting with `first`.
fn closure(
    first: Permutation,
    group: &Group,
    step: impl Fn(&Permutation, usize) -> Permutation,
    seen: &mut HashSet<Permutation>,
    effort: &mut Effort,
) -> Result<Vec<Permutation>, StopReason> {
    seen.insert(first.clone());
    let mut found = vec![first];
    let mut next = 0;
    while next < found.len() {
        for generator in 0..group.generators.len() {
            let element = step(&found[next], generator);
            effort.spend(3 * element.len())?;
            if !seen.contains(&element) {
                seen.insert(element.clone());
                found.push(element);
            }
        }
        next += 1;
    }
    Ok(found)
}

/// The problem whose options are the cycles of a symmetry that have no clash within them. `None`
/// if one of those covers an item more than once, which no option can, and the number matters.
fn cycles(group: &Group, symmetry: &Permutation, spares: &Cube) -> Option<Problem> {
    const VALID: &str = "the items are those of a valid problem";
    let problem = &group.shape.problem;
    let orbits = Orbits::all(std::slice::from_ref(symmetry), symmetry.len());
    let by_root = || problem.options().map(|option| (orbits.root(option.0) as usize, option));
    let cycles: Lists<OptionId> = Lists::group(problem.option_count(), by_root);
    let mut builder = Problem::builder();
    for item in problem.items() {
        builder.item(problem.item_name(item), problem.kind(item)).expect(VALID);
    }
    let mut entries: Vec<Entry> = Vec::new();
    let is_spare = |option| spares.barred.binary_search(option).is_ok();
    for cycle in cycles.iter().filter(|cycle| cycle.first().is_some_and(|it| !is_spare(it))) {
        entries.clear();
        entries.extend(cycle.iter().flat_map(|&option| problem.entries(option)));
        entries.sort_unstable_by_key(|entry| entry.item);
        let uses = || entries.chunk_by(|a, b| a.item == b.item);
        let clashes = |uses: &[Entry]| match problem.kind(uses[0].item) {
            ItemKind::Primary(times) => times.hi.is_some_and(|hi| uses.len() > hi as usize),
            ItemKind::Secondary => {
                uses[1..].iter().any(|it| it.colour.is_none() || it.colour != uses[0].colour)
            }
        };
        if uses().any(clashes) {
            continue;
        }
        let is_tallied = |item| match problem.kind(item) {
            ItemKind::Primary(times) => times.lo > 1 || times.hi.is_some(),
            ItemKind::Secondary => false,
        };
        if uses().any(|uses| uses.len() > 1 && is_tallied(uses[0].item)) {
            return None;
        }
        let mut option = builder.option();
        for entry in uses().map(|uses| uses[0]) {
            option.entry(entry.item, problem.colour_of(entry));
        }
        option.add().expect(VALID);
    }
    Some(builder.build())
}
