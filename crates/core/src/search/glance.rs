//! Solving a tiny problem in machine words, in less time than it takes to prepare an engine.

use crate::{Batch, ItemKind, Multiplicity, OptionId, Problem};

/// A set of options.
type Set = u64;

/// The most nodes that a glance visits. Any six options need fewer, and a glance that fails adds
/// little to the search that follows it.
const NODES: u32 = 32;

impl Problem {
    /// The first `limit` solutions, if the whole search takes only a few steps. This is for callers
    /// with very many tiny problems: on `None`, they ask a [`Solver`](crate::Solver).
    ///
    /// It is always `None` with colours, multiplicities or over 64 options. The limit has no
    /// bearing on whether there is an answer, or on the order of the solutions.
    ///
    /// ```
    /// # use pavane_core::Problem;
    /// let problem = Problem::from_rows(3, 0, [vec![0, 1], vec![2], vec![0], vec![1, 2]])?;
    /// assert_eq!(problem.glance(u64::MAX).map(|solutions| solutions.len()), Some(2));
    /// # Ok::<(), pavane_core::ProblemError>(())
    /// ```
    pub fn glance(&self, limit: u64) -> Option<Batch> {
        if self.option_count() > Set::BITS as usize || self.colour_count() > 0 {
            return None;
        }
        let mut items = Vec::with_capacity(self.item_count());
        for item in self.items() {
            let is_primary = match self.kind(item) {
                ItemKind::Primary(Multiplicity::ONCE) => true,
                ItemKind::Primary(_) => return None,
                ItemKind::Secondary => false,
            };
            items.push(Item { options: 0, is_primary });
        }
        for option in self.options() {
            for item in self.option_items(option) {
                items[item.index()].options |= 1 << option.index();
            }
        }
        let mut glance = Glance { problem: self, items, nodes: 0, limit, found: Batch::default() };
        glance.visit(Set::MAX, 0).map(|()| glance.found)
    }
}

struct Item {
    options: Set,
    is_primary: bool,
}

struct Glance<'p> {
    problem: &'p Problem,
    items: Vec<Item>,
    nodes: u32,
    limit: u64,
    found: Batch,
}

impl Glance<'_> {
    /// Completes `chosen` with `live` options. It recurses at most [`NODES`] deep.
    fn visit(&mut self, live: Set, chosen: Set) -> Option<()> {
        let Some(branches) = self.fewest_branches(live, chosen) else {
            self.keep(chosen);
            return Some(());
        };
        for option in members(branches) {
            self.nodes += 1;
            (self.nodes <= NODES).then_some(())?;
            let items = self.problem.option_items(option).iter();
            let clashing = items.fold(0, |all, item| all | self.items[item.index()].options);
            self.visit(live & !clashing, chosen | 1 << option.index())?;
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

    fn keep(&mut self, chosen: Set) {
        if (self.found.len() as u64) < self.limit {
            let mut solution = [OptionId::default(); NODES as usize];
            solution.iter_mut().zip(members(chosen)).for_each(|(place, option)| *place = option);
            self.found.push(&solution[..chosen.count_ones() as usize]);
        }
    }
}

/// The options of a set, in ascending order.
fn members(set: Set) -> impl Iterator<Item = OptionId> {
    std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)))
        .take_while(|&set| set != 0)
        .map(|set| OptionId(set.trailing_zeros()))
}
