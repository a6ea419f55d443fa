//! Taking and barring a cube's options, and making the moves that this forces.

use super::Lists;
use crate::{ColourId, Cube, ItemId, ItemKind, Multiplicity, OptionId, Problem, engine::distinct};

/// Which options are still live, and what each item still asks of them.
pub(super) struct Residue<'a> {
    problem: &'a Problem,
    holders: Lists<OptionId>,
    live: Vec<bool>,
    /// For each item, how many live options hold it, and how many taken ones.
    degrees: Vec<u32>,
    uses: Vec<u32>,
    taken: Vec<OptionId>,
    /// Items that may need all their live options, or more.
    tight: Vec<ItemId>,
}

impl<'a> Residue<'a> {
    /// `None` if the cube or its forced moves break a rule.
    pub fn new(problem: &'a Problem, cube: &Cube) -> Option<Self> {
        let holders = Lists::holders(problem);
        let mut residue = Self {
            problem,
            live: vec![true; problem.option_count()],
            degrees: holders.iter().map(|options| options.len() as u32).collect(),
            uses: vec![0; problem.item_count()],
            taken: Vec::new(),
            tight: problem.items().collect(),
            holders,
        };
        problem
            .unchoosable()
            .chain(cube.barred.iter().copied())
            .for_each(|option| residue.bar(option));
        for item in problem.items() {
            if residue.bounds(item).hi == Some(0) {
                residue.close(item, None);
            }
        }
        distinct(&cube.taken).into_iter().try_for_each(|option| residue.take(option))?;
        residue.make_forced_moves()?;
        Some(residue)
    }

    pub fn is_live(&self, option: OptionId) -> bool {
        self.live[option.index()]
    }

    /// What an item that live options hold has become. `None` for a secondary item whose colour is
    /// settled, since all its live options agree.
    pub fn kind(&self, item: ItemId) -> Option<ItemKind> {
        match self.problem.kind(item) {
            ItemKind::Primary(_) => Some(ItemKind::Primary(self.bounds(item))),
            ItemKind::Secondary => (self.uses[item.index()] == 0).then_some(ItemKind::Secondary),
        }
    }

    pub fn into_taken(self) -> Vec<OptionId> {
        self.taken
    }

    /// How many more options must and may hold an item, colours apart.
    fn bounds(&self, item: ItemId) -> Multiplicity {
        let Multiplicity { lo, hi } = self.problem.kind(item).bounds();
        let left = |bound: u32| bound.saturating_sub(self.uses[item.index()]);
        Multiplicity { lo: left(lo), hi: hi.map(left) }
    }

    fn make_forced_moves(&mut self) -> Option<()> {
        while let Some(item) = self.tight.pop() {
            let (need, degree) = (self.bounds(item).lo, self.degrees[item.index()]);
            if need > degree {
                return None;
            }
            if need == degree && need > 0 {
                let mut forced = self.holders[item.index()].to_vec();
                forced.retain(|&option| self.is_live(option));
                forced.into_iter().try_for_each(|option| self.take(option))?;
            }
        }
        Some(())
    }

    fn take(&mut self, option: OptionId) -> Option<()> {
        self.is_live(option).then(|| {
            self.bar(option);
            self.taken.push(option);
            for entry in self.problem.entries(option) {
                let is_last = self.bounds(entry.item).hi == Some(1);
                self.uses[entry.item.index()] += 1;
                if is_last {
                    self.close(entry.item, entry.colour);
                }
            }
        })
    }

    /// Bars the options of an item, except those that give it this colour.
    fn close(&mut self, item: ItemId, colour: Option<ColourId>) {
        for at in 0..self.holders[item.index()].len() {
            let option = self.holders[item.index()][at];
            let agrees = colour.is_some()
                && self.is_live(option)
                && self.problem.entries(option).any(|entry| entry.colour == colour);
            if !agrees {
                self.bar(option);
            }
        }
    }

    fn bar(&mut self, option: OptionId) {
        if std::mem::take(&mut self.live[option.index()]) {
            for &item in self.problem.option_items(option) {
                self.degrees[item.index()] -= 1;
                if self.degrees[item.index()] <= self.bounds(item).lo {
                    self.tight.push(item);
                }
            }
        }
    }
}
