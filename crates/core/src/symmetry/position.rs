//! A node of the search as a group sees it, and the item on which its symmetry saves most.

use super::{
    effort::Effort,
    permutation::{Orbits, Permutation},
};
use crate::{
    Cube, ItemId, OptionId, Problem, StopReason,
    reduce::{Lists, Mark, Trail},
};

/// Branching must leave no more than this share of the work.
const WORTHWHILE: f64 = 0.7;

/// The live options after some choices and all the moves that those force. Whatever symmetry
/// fixes the choices also takes live options to live options.
pub(super) struct Position {
    trail: Trail,
    /// The state to which every move returns first.
    base: Mark,
    /// A forest over the problem's entries, whose trees are their orbits.
    parents: Vec<u32>,
}

/// An item to branch on.
pub(super) struct Choice {
    /// Exactly how many more options must hold it.
    pub need: u32,
    /// Its live options.
    pub options: Vec<OptionId>,
    /// One option from each orbit under its stabiliser, with the orbit's size.
    pub orbits: Vec<(OptionId, u32)>,
}

impl Position {
    /// `None` if the cube plainly has no solution.
    pub fn new(problem: &Problem, cube: &Cube) -> Option<Self> {
        let trail = Trail::new(problem, cube)?;
        Some(Self { base: trail.mark(), trail, parents: vec![0; problem.entry_count()] })
    }

    /// Moves to the node that takes these options as well. False if it plainly has no solution.
    pub fn go_to(&mut self, options: &[OptionId], effort: &mut Effort) -> Result<bool, StopReason> {
        self.trail.return_to(self.base);
        let is_viable = self.trail.take(options);
        effort.spend(3 * std::mem::take(&mut self.trail.sets.updates) as usize)?;
        Ok(is_viable)
    }

    /// The best item to branch on, if the group saves work on any.
    ///
    /// Few orbits keep the tree small. An item that few symmetries move wastes few of them.
    pub fn choose(
        &mut self,
        generators: &[Permutation],
        effort: &mut Effort,
    ) -> Result<Option<Choice>, StopReason> {
        let Some(degree) = generators.first().map(|it| it.len()) else { return Ok(None) };
        let problem = self.trail.sets.problem().clone();
        let point = |item: ItemId| (problem.option_count() + item.index()) as u32;
        let item_orbits = Orbits::new(generators, degree, problem.items().map(point));
        let live: Vec<_> = problem.options().filter(|&it| self.trail.sets.is_live(it)).collect();
        effort.spend(degree * (generators.len() + 4))?;
        self.join_entries(generators, &live, effort)?;

        let is_candidate = |item: ItemId| {
            let quota = self.trail.sets.quota(item);
            quota.need > 0
                && quota.need == quota.room
                && item_orbits.root(point(item)) == point(item)
        };
        let entries = live.iter().flat_map(|&it| problem.span(it).map(move |entry| (entry, it)));
        let mut flags: Vec<_> = entries
            .filter(|&(entry, _)| is_candidate(problem.item_at(entry)))
            .map(|(entry, option)| (find(&mut self.parents, entry), option, problem.item_at(entry)))
            .collect();
        flags.sort_unstable();
        effort.spend(20 * flags.len())?;
        let pairs = || flags.iter().map(|&(orbit, option, item)| (item.index(), (orbit, option)));
        let by_item = Lists::group(problem.item_count(), pairs);

        let orbits = |item: ItemId| by_item[item.index()].chunk_by(|a, b| a.0 == b.0);
        let need = |item: ItemId| self.trail.sets.quota(item).need as u32;
        let price = |item: ItemId| {
            let branches = orbits(item).count() as u64 * u64::from(need(item));
            let options = by_item[item.index()].len();
            let waste = u64::from(item_orbits.size(point(item)));
            (options > 0 && branches as f64 <= WORTHWHILE * options as f64)
                .then(|| (branches.saturating_mul(waste), options, item))
        };
        Ok(problem.items().filter_map(price).min().map(|(_, _, item)| Choice {
            need: need(item),
            options: by_item[item.index()].iter().map(|&(_, option)| option).collect(),
            orbits: orbits(item).map(|orbit| (orbit[0].1, orbit.len() as u32)).collect(),
        }))
    }

    /// Finds the orbits of the live entries. Two options of an item are in one orbit of its
    /// stabiliser if, and only if, their entries for it are in one orbit of the group.
    fn join_entries(
        &mut self,
        generators: &[Permutation],
        live: &[OptionId],
        effort: &mut Effort,
    ) -> Result<(), StopReason> {
        let (problem, parents) = (self.trail.sets.problem(), &mut self.parents);
        let options = problem.option_count();
        let mut entries = 0;
        for entry in live.iter().flat_map(|&option| problem.span(option)) {
            parents[entry] = entry as u32;
            entries += 1;
        }
        let mut places = vec![0; problem.item_count()];
        for generator in generators {
            for &option in live {
                for entry in problem.span(OptionId(generator[option.index()])) {
                    places[problem.item_at(entry).index()] = entry;
                }
                for entry in problem.span(option) {
                    let image = generator[options + problem.item_at(entry).index()] as usize;
                    let (a, b) = (find(parents, entry), find(parents, places[image - options]));
                    parents[a.max(b) as usize] = a.min(b);
                }
            }
            effort.spend(6 * entries)?;
        }
        Ok(())
    }
}

/// The root of an entry's tree. The way to it is halved for the next time.
fn find(parents: &mut [u32], mut entry: usize) -> u32 {
    while parents[entry] as usize != entry {
        parents[entry] = parents[parents[entry] as usize];
        entry = parents[entry] as usize;
    }
    entry as u32
}
