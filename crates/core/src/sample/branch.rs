//! Dividing the solutions of a part among branches, of which symmetry makes some alike.

use hashbrown::HashMap;

use super::large::Large;
use crate::{Cube, ItemId, OptionId, reduce::Lists};

pub(super) struct Branching {
    /// Each solution lies in so many of the branches, counting the alike ones.
    pub times: u32,
    pub branches: Vec<Branch>,
}

pub(super) struct Branch {
    pub cube: Cube,
    /// The options of the item whose model the cube takes: it stands for a branch on each. This is
    /// empty if there is no item.
    pub alike: Vec<OptionId>,
}

impl Branching {
    /// Branches on an item that needs an exact number of options, where that makes the fewest
    /// cubes. If there is no such item, it takes or bars one option.
    pub fn new(large: &Large) -> Self {
        let (problem, likeness) = (large.problem(), &large.likeness);
        let holders = Lists::holders(problem);
        let mut last_seen = vec![None; problem.option_count()];
        let rate = |item: ItemId| {
            let (times, options) = (problem.kind(item).exact_times()?, &holders[item.index()]);
            let models = options.iter().map(|&option| likeness.model(option));
            let new = models.filter(|model| last_seen[model.index()].replace(item) != Some(item));
            Some((new.count(), options.len(), times, item))
        };
        let Some((_, _, times, item)) = problem.items().filter_map(rate).min() else {
            let first = OptionId::new(0);
            let barred =
                Branch { cube: Cube { barred: vec![first], ..Cube::default() }, alike: Vec::new() };
            return Self { times: 1, branches: vec![Branch::taking(first), barred] };
        };
        let (mut branches, mut places) = (Vec::new(), HashMap::new());
        for &option in &holders[item.index()] {
            let model = likeness.model(option);
            let place = *places.entry(model).or_insert(branches.len());
            if place == branches.len() {
                branches.push(Branch::taking(model));
            }
            branches[place].alike.push(option);
        }
        Self { times, branches }
    }

    /// Whether symmetry has saved any cube.
    pub fn is_symmetric(&self) -> bool {
        self.branches.iter().any(|branch| branch.weight() > 1)
    }
}

impl Branch {
    fn taking(option: OptionId) -> Self {
        Self { cube: Cube { taken: vec![option], ..Cube::default() }, alike: Vec::new() }
    }

    /// How many branches it stands for.
    pub fn weight(&self) -> usize {
        self.alike.len().max(1)
    }
}
