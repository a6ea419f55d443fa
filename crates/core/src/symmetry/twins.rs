//! Keeping a walk from the solutions that differ from others only in their choice of equal options.

use hashbrown::HashSet;

use super::Group;
use crate::{Cube, ItemKind, Multiplicity, OptionId, Problem};

/// A cube that also bars twins beyond as many as one solution can hold. No class is lost by that.
pub(super) fn without_spare_twins(group: &Group, cube: &Cube) -> Cube {
    let problem = &group.shape.problem;
    let named: HashSet<_> = cube.taken.iter().chain(&cube.barred).collect();
    let mut narrowed = cube.clone();
    for twins in group.shape.options.members.iter().filter(|twins| twins.len() > 1) {
        let most =
            problem.entries(OptionId(twins[0])).map(|entry| match problem.kind(entry.item) {
                ItemKind::Primary(times) => times.hi.unwrap_or(u32::MAX),
                ItemKind::Secondary => entry.colour.map_or(1, |_| u32::MAX),
            });
        let free = twins.iter().map(|&twin| OptionId(twin)).filter(|twin| !named.contains(twin));
        narrowed.barred.extend(free.skip(most.min().unwrap_or(0) as usize));
    }
    narrowed.barred.sort_unstable();
    narrowed
}

/// Whether a solution of the cube may hold either of two twins. Its barred options must be sorted.
pub(super) fn has_rival_twins(group: &Group, cube: &Cube) -> bool {
    let is_free = |&&twin: &&u32| cube.barred.binary_search(&OptionId(twin)).is_err();
    group.shape.options.members.iter().any(|twins| twins.iter().filter(is_free).count() > 1)
}

/// A problem whose solutions are those of the cube's that hold only the first of any twins, each
/// with some new options, which come last. `None` if the cube leaves no choice among twins. It must
/// come from [`without_spare_twins`], and name no other option.
///
/// A twin shares a new primary item with a new option that says "this twin is left out". That
/// option shares a new secondary item with the next twin, so it leaves out that one too.
pub(super) fn in_order(group: &Group, cube: &Cube) -> Option<Problem> {
    const VALID: &str = "the names are numbers, and each is new";
    let problem = &group.shape.problem;
    let is_free = |twin: u32| {
        problem.is_choosable(OptionId(twin)) && cube.barred.binary_search(&OptionId(twin)).is_err()
    };
    let neighbours = group.shape.options.members.iter().flat_map(|twins| twins.windows(2));
    let pairs: Vec<&[u32]> = neighbours.filter(|pair| is_free(pair[1])).collect();
    if pairs.is_empty() {
        return None;
    }
    let (mut builder, mut names) = (Problem::builder(), 0usize..);
    let mut declare = |kind| builder.item(&names.next().expect(VALID).to_string(), kind);
    let items: Vec<_> = problem.items().map(|it| declare(problem.kind(it)).expect(VALID)).collect();
    let kinds = [ItemKind::Primary(Multiplicity::ONCE), ItemKind::Secondary];
    let links: Vec<_> =
        pairs.iter().map(|_| kinds.map(|kind| declare(kind).expect(VALID))).collect();
    let mut added = vec![[None; 2]; problem.option_count()];
    for (pair, link) in pairs.iter().zip(&links) {
        (0..2).for_each(|end| added[pair[end] as usize][end] = Some(link[end]));
    }
    for (option, added) in problem.options().zip(added) {
        let mut draft = builder.option();
        for entry in problem.entries(option) {
            draft.entry(items[entry.item.index()], problem.colour_of(entry));
        }
        draft.items(added.into_iter().flatten()).add().expect(VALID);
    }
    for link in links {
        builder.add_option(link).expect(VALID);
    }
    Some(builder.build())
}
