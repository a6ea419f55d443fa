//! Asking whether a problem has a solution when only some of its items are kept.

use std::hash::{Hash, Hasher};

use hashbrown::HashSet;

use super::tally::need;
use crate::{
    Cube, Entry, ItemId, ItemKind, Multiplicity, OptionId, Problem,
    reduce::{Lists, Reduced},
};

/// What may be done with an option.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Free,
    Given,
    Barred,
}

/// A problem from which items can be deleted. Given and barred options stay so.
pub(super) struct Whole<'a> {
    pub problem: &'a Problem,
    pub holders: Lists<OptionId>,
    standings: Vec<Standing>,
    givens: Vec<OptionId>,
}

impl<'a> Whole<'a> {
    /// No given option may be barred, or lack a primary item.
    pub fn new(problem: &'a Problem, cube: &Cube) -> Self {
        let mut standings = vec![Standing::Free; problem.option_count()];
        for option in problem.unchoosable().chain(cube.barred.iter().copied()) {
            standings[option.index()] = Standing::Barred;
        }
        cube.taken.iter().for_each(|option| standings[option.index()] = Standing::Given);
        Self { problem, holders: Lists::holders(problem), standings, givens: cube.taken.clone() }
    }

    pub fn is_free(&self, option: OptionId) -> bool {
        self.standings[option.index()] == Standing::Free
    }

    /// A problem with a cube that has a solution exactly if these items can all be satisfied, and
    /// whose solutions satisfy them. It is one item alone if that has too few options.
    pub fn keep(&self, items: &[ItemId]) -> Result<(Reduced, Cube), ItemId> {
        let problem = self.problem;
        let mut kinds = vec![None; problem.item_count()];
        // An option that serves no item in need can only be in the way.
        let mut is_useful = vec![false; problem.option_count()];
        for &item in items {
            kinds[item.index()] = Some(problem.kind(item));
            if need(problem, item) > 0 {
                let options = self.holders[item.index()].iter();
                let usable = options.filter(|it| self.standings[it.index()] != Standing::Barred);
                let count = usable.map(|option| is_useful[option.index()] = true).count();
                if count < need(problem, item) as usize {
                    return Err(item);
                }
            }
        }
        for &option in &self.givens {
            // A given option needs a primary item, even if it is one that asks nothing.
            let mut items = problem.option_items(option).iter();
            if let Some(anchor) = items.find(|&&item| problem.kind(item).is_primary()) {
                kinds[anchor.index()].get_or_insert(ItemKind::Primary(Multiplicity::at_least(0)));
            }
            is_useful[option.index()] = true;
        }
        // Deleting items makes options equal, which would multiply the search.
        let mut seen = HashSet::new();
        let mut is_new = |option| {
            let remnant = Remnant { problem, kinds: &kinds, option };
            !self.is_free(option) || !remnant.excludes_its_like() || seen.insert(remnant)
        };
        let options = problem.options().filter(|&it| is_useful[it.index()] && is_new(it)).collect();
        let part = Reduced::project(problem, options, |item| kinds[item.index()]);
        let places = self.givens.iter().filter_map(|given| part.options.binary_search(given).ok());
        let cube = Cube { taken: places.map(OptionId::new).collect(), barred: Vec::new() };
        Ok((part, cube))
    }
}

/// What is left of an option.
#[derive(Clone, Copy)]
struct Remnant<'a> {
    problem: &'a Problem,
    kinds: &'a [Option<ItemKind>],
    option: OptionId,
}

impl Remnant<'_> {
    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.problem.entries(self.option).filter(|entry| self.kinds[entry.item.index()].is_some())
    }

    /// Whether no solution can hold two like it.
    fn excludes_its_like(&self) -> bool {
        self.entries().any(|entry| match self.kinds[entry.item.index()] {
            Some(ItemKind::Primary(times)) => times.hi == Some(1),
            _ => entry.colour.is_none(),
        })
    }
}

impl PartialEq for Remnant<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.entries().eq(other.entries())
    }
}

impl Eq for Remnant<'_> {}

impl Hash for Remnant<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entries().for_each(|entry| entry.hash(state));
    }
}
