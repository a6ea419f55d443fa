//! Solving a tiny problem in machine words, in less time than it takes to build it.

use crate::{ItemId, ItemKind, Multiplicity, OptionId};

/// A set of options.
type Set = u64;

/// The most nodes that a glance visits. Any six options need fewer, and a glance that fails adds
/// little to the search that follows it.
const NODES: usize = 32;

/// All the solutions of a problem whose whole search takes only a few steps.
///
/// This is for callers with very many tiny problems. Where it has no answer, they build a
/// [`Problem`](crate::Problem) and ask a [`Solver`](crate::Solver).
///
/// ```
/// # use pavane_core::{Glance, ItemId, ItemKind, Multiplicity};
/// let (kinds, [a, b]) = ([ItemKind::Primary(Multiplicity::ONCE); 2], [0, 1].map(ItemId::new));
/// let glance = Glance::at(kinds, [&[a][..], &[b], &[a, b]].into_iter());
/// assert_eq!(glance.map(|glance| glance.solutions().len()), Some(2));
/// ```
#[derive(Clone, Debug)]
pub struct Glance {
    solutions: [Set; NODES],
    count: usize,
}

impl Glance {
    /// Solves the problem with these items, and these options that have no colours. `None` if that
    /// takes too long, if there are multiplicities or over 64 options, or if an option is faulty.
    pub fn at<'a>(
        kinds: impl IntoIterator<Item = ItemKind>,
        options: impl ExactSizeIterator<Item = &'a [ItemId]> + Clone,
    ) -> Option<Self> {
        if options.len() > Set::BITS as usize {
            return None;
        }
        let kinds = kinds.into_iter();
        let mut items = Vec::with_capacity(kinds.size_hint().0);
        for kind in kinds {
            if !matches!(kind, ItemKind::Primary(Multiplicity::ONCE) | ItemKind::Secondary) {
                return None;
            }
            items.push(Item { options: 0, is_primary: kind.is_primary() });
        }
        for (option, entries) in options.clone().enumerate() {
            for item in entries {
                let item = items.get_mut(item.index()).filter(|it| it.options >> option == 0)?;
                item.options |= 1 << option;
            }
        }
        let mut clashes = [0; Set::BITS as usize];
        for (clashing, entries) in clashes.iter_mut().zip(options) {
            *clashing = entries.iter().fold(0, |all, item| all | items[item.index()].options);
        }
        let mut found = Self { solutions: [0; NODES], count: 0 };
        let mut walk = Walk { items: &items, clashes: &clashes, nodes: 0, found: &mut found };
        walk.visit(Set::MAX, 0).map(|()| found)
    }

    /// The options of each solution, in ascending order.
    pub fn solutions(
        &self,
    ) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = OptionId>> {
        self.solutions[..self.count].iter().copied().map(members)
    }
}

struct Item {
    options: Set,
    is_primary: bool,
}

struct Walk<'a> {
    items: &'a [Item],
    /// For each option, those that it rules out.
    clashes: &'a [Set],
    nodes: usize,
    found: &'a mut Glance,
}

impl Walk<'_> {
    /// Completes `chosen` with `live` options. It recurses at most [`NODES`] deep.
    fn visit(&mut self, live: Set, chosen: Set) -> Option<()> {
        let Some(branches) = self.fewest_branches(live, chosen) else {
            self.found.solutions[self.found.count] = chosen;
            self.found.count += 1;
            return Some(());
        };
        for option in members(branches).map(OptionId::index) {
            self.nodes += 1;
            (self.nodes <= NODES).then_some(())?;
            self.visit(live & !self.clashes[option], chosen | 1 << option)?;
        }
        Some(())
    }

    /// The live options of the uncovered primary item that has the fewest, or that has just one.
    fn fewest_branches(&self, live: Set, chosen: Set) -> Option<Set> {
        let mut fewest = None;
        for item in self.items.iter().filter(|it| it.is_primary && it.options & chosen == 0) {
            let branches = item.options & live;
            if branches & branches.wrapping_sub(1) == 0 {
                return Some(branches);
            }
            if fewest.is_none_or(|fewest: Set| branches.count_ones() < fewest.count_ones()) {
                fewest = Some(branches);
            }
        }
        fewest
    }
}

/// The options of a set, in ascending order.
#[inline]
fn members(mut set: Set) -> impl ExactSizeIterator<Item = OptionId> {
    (0..set.count_ones()).map(move |_| {
        let option = OptionId(set.trailing_zeros());
        set &= set - 1;
        option
    })
}
