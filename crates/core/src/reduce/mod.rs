//! The problem that remains under a cube, and its independent parts.

mod lists;
mod parts;
mod project;
mod residue;
mod trail;

pub(crate) use lists::Lists;
pub(crate) use parts::binding_items;
use residue::Residue;
pub(crate) use trail::{Mark, Trail};

use crate::{Cube, ItemId, ItemKind, OptionId, Problem};

/// A smaller problem whose solutions, each with `taken` added, are solutions of the original.
///
/// Every option of it has a primary item and is allowed by each item's upper bound, and every item
/// has an option. Items and options keep their order, and lose their costs and labels.
#[derive(Clone, Debug)]
pub(crate) struct Reduced {
    pub problem: Problem,
    /// The original number of each item. They ascend.
    pub items: Vec<ItemId>,
    /// The original number of each option. They ascend.
    pub options: Vec<OptionId>,
    /// The options that the cube takes and those that are then forced, by their original numbers.
    pub taken: Vec<OptionId>,
}

impl Reduced {
    /// What remains of a problem under a cube once all forced moves are made, in linear time.
    /// `None` if that alone shows that there is no solution.
    pub fn new(problem: &Problem, cube: &Cube) -> Option<Self> {
        let residue = Residue::new(problem, cube)?;
        let options = problem.options().filter(|&option| residue.is_live(option)).collect();
        let mut numbers = vec![None; problem.item_count()];
        let rest = Self::extract(problem, options, |item| residue.kind(item), &mut numbers);
        Some(Self { taken: residue.into_taken(), ..rest })
    }

    /// These options alone, with those of their items to which `kind` gives a kind.
    /// `numbers` is scratch space, with a `None` for each item both before and after.
    fn extract(
        problem: &Problem,
        options: Vec<OptionId>,
        kind: impl Fn(ItemId) -> Option<ItemKind>,
        numbers: &mut [Option<ItemId>],
    ) -> Self {
        const VALID: &str = "a piece of a valid problem is valid";
        let mut items = Vec::new();
        for &item in options.iter().flat_map(|&option| problem.option_items(option)) {
            if numbers[item.index()].replace(item).is_none() {
                items.push(item);
            }
        }
        items.sort_unstable();
        let mut builder = Problem::builder();
        items.retain(|&item| {
            let declare = |kind| builder.item(problem.item_name(item), kind).expect(VALID);
            numbers[item.index()] = kind(item).map(declare);
            numbers[item.index()].is_some()
        });
        for &option in &options {
            let mut draft = builder.option();
            for entry in problem.entries(option) {
                if let Some(item) = numbers[entry.item.index()] {
                    draft.entry(item, problem.colour_of(entry));
                }
            }
            draft.add().expect(VALID);
        }
        items.iter().for_each(|item| numbers[item.index()] = None);
        Self { problem: builder.build(), items, options, taken: Vec::new() }
    }
}
