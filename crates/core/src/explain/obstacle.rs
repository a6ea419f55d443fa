//! Reasons for having no solution that can be seen without a search.

use super::tally::{Tally, need};
use crate::{Cube, ItemId, OptionId, Problem};

/// A plain reason why there is no solution, and often a slip in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// An item is in fewer options than it needs.
    TooFewOptions {
        /// The item.
        item: ItemId,
        /// How many options hold it.
        options: u32,
    },
    /// An option is both given and barred.
    GivenAndBarred(OptionId),
    /// A given option has no primary item, so it is never chosen.
    NeverChosen(OptionId),
    /// The given options clash on this item.
    GivensClash(ItemId),
    /// Too few of this item's options are left by those that are given or barred, and by upper
    /// bounds of 0.
    RuledOut(ItemId),
    /// Of the items whose multiplicity is exact, each option holds a multiple of `step`. But their
    /// multiplicities add up to `total`, which is not one.
    Indivisible {
        /// The greatest common divisor of the options' sizes.
        step: u64,
        /// The sum of the multiplicities.
        total: u64,
    },
}

impl Obstacle {
    /// In words, with the items' names, and with options numbered from 1 as in files.
    pub fn describe(self, problem: &Problem) -> String {
        let (name, number) = (|item| problem.item_name(item), |it: OptionId| it.index() + 1);
        match self {
            Self::TooFewOptions { item, options: 0 } => {
                format!("item `{}` is in no option", name(item))
            }
            Self::TooFewOptions { item, options } => {
                let needed = need(problem, item);
                format!("item `{}` needs {needed} options, but is in only {options}", name(item))
            }
            Self::GivenAndBarred(option) => {
                format!("option {} is both given and barred", number(option))
            }
            Self::NeverChosen(option) => {
                format!("option {} is given, but has no primary item", number(option))
            }
            Self::GivensClash(item) => format!("the given options clash on item `{}`", name(item)),
            Self::RuledOut(item) => {
                format!("too many of the options of item `{}` are ruled out", name(item))
            }
            Self::Indivisible { step, total } => {
                format!("options cover items {step} at a time, and {total} are to be covered")
            }
        }
    }

    /// The first that applies, in linear time.
    pub(super) fn find(problem: &Problem, cube: &Cube) -> Option<Self> {
        let short = |usable: &mut dyn Iterator<Item = OptionId>| {
            let mut options = vec![0; problem.item_count()];
            usable.flat_map(|it| problem.option_items(it)).for_each(|it| options[it.index()] += 1);
            let item = problem.items().find(|&item| options[item.index()] < need(problem, item))?;
            Some((item, options[item.index()]))
        };
        if let Some((item, options)) = short(&mut problem.options()) {
            return Some(Self::TooFewOptions { item, options });
        }
        let mut is_barred = vec![false; problem.option_count()];
        cube.barred.iter().for_each(|option| is_barred[option.index()] = true);
        let mut givens = Tally::new(problem);
        for &option in &cube.taken {
            if is_barred[option.index()] {
                return Some(Self::GivenAndBarred(option));
            } else if !problem.is_choosable(option) {
                return Some(Self::NeverChosen(option));
            } else if !givens.is_chosen(option) {
                givens.flip(option);
            }
        }
        if let Some(item) = problem.items().find(|&item| givens.is_overfull(item)) {
            return Some(Self::GivensClash(item));
        }
        let mut usable = problem.options().filter(|&option| {
            if is_barred[option.index()] || givens.is_chosen(option) {
                return !is_barred[option.index()];
            }
            givens.flip(option);
            let fits = !problem.option_items(option).iter().any(|&item| givens.is_overfull(item));
            givens.flip(option);
            fits
        });
        short(&mut usable)
            .map(|(item, _)| Self::RuledOut(item))
            .or_else(|| Self::indivisible(problem))
    }

    /// An area that the pieces cannot add up to.
    pub(crate) fn indivisible(problem: &Problem) -> Option<Self> {
        let exact = |item| problem.kind(item).exact_times().map(u64::from);
        let mut step = 0;
        for option in problem.options() {
            let size = problem.option_items(option).iter().filter_map(|&it| exact(it)).count();
            step = num_integer::gcd(step, size as u64);
            if step == 1 {
                return None;
            }
        }
        let total: u64 = problem.items().filter_map(exact).sum();
        (step > 0 && !total.is_multiple_of(step)).then_some(Self::Indivisible { step, total })
    }
}
