//! The linear relaxation, in which options may be chosen in fractions.
//!
//! It bounds the cost of solutions, and can prove that there is none. The [`Simplex`] method finds
//! prices for the rows of a [`Model`] in floating point. [`Prices`] then works out what they prove
//! in exact integers, so a rounding error can cost time but never an answer.

mod meter;
mod model;
mod nesting;
mod objective;
mod prices;
mod propagate;
mod sifting;
mod simplex;
#[cfg(test)]
mod tests;

pub(crate) use meter::Meter;
pub(crate) use model::{Fixing, Model, Row};
pub(crate) use nesting::rule_out_nested;
pub(crate) use objective::Objective;
pub(crate) use prices::{Exact, Prices, ceiling, exact, fix_by_cost};
pub(crate) use propagate::propagate;
pub(crate) use sifting::{Outcome, Sifting};
pub(crate) use simplex::{Basis, End, Simplex};

use crate::{Cube, ItemId, Problem};

/// What the relaxation has to say on whether there is a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refutation {
    /// There is none. The proof uses these items, which ascend. Where they take colours, it may also
    /// lean on primary items that keep options of one colour apart.
    Proved(Vec<ItemId>),
    /// The relaxation has a solution, so it will never prove that the problem has none.
    Impossible,
    /// The work ran out, or it was stopped.
    Undecided,
}

/// An attempt to prove that a cube has no solution, which can be run a little at a time.
pub(crate) struct Refuter {
    model: Model,
    fixings: Vec<Fixing>,
    sifting: Sifting,
}

impl Refuter {
    /// Takes time linear in the size of the problem.
    pub fn new(problem: &Problem, cube: &Cube) -> Self {
        let model = Model::new(problem, |_| 0);
        let fixings = fixings(problem, &model, cube);
        let sifting = Sifting::new(&model, &fixings, Objective::new(&model));
        Self { model, fixings, sifting }
    }

    /// Goes on for about `work` nanoseconds. `should_stop` is asked several times a millisecond.
    pub fn run(&mut self, work: u64, should_stop: &dyn Fn() -> bool) -> Refutation {
        match self.sifting.run(&self.model, &self.fixings, &mut Meter::new(work, should_stop)) {
            Outcome::Solved => Refutation::Impossible,
            Outcome::Unfinished => Refutation::Undecided,
            Outcome::Refuted(rows) => {
                let mut items: Vec<_> = rows.iter().map(|&row| self.model.rows[row].item).collect();
                items.sort_unstable();
                items.dedup();
                Refutation::Proved(items)
            }
        }
    }
}

/// What a cube says of each column. An option that it both takes and rules out counts as ruled
/// out, which is safe: such a cube has no solution to lose.
pub(crate) fn fixings(problem: &Problem, model: &Model, cube: &Cube) -> Vec<Fixing> {
    let mut fixings = vec![Fixing::Free; model.columns.len()];
    cube.taken.iter().for_each(|option| fixings[option.index()] = Fixing::In);
    for option in problem.unchoosable().chain(cube.barred.iter().copied()) {
        fixings[option.index()] = Fixing::Out;
    }
    fixings
}

/// Bits that look random, and are the same on every run.
pub(crate) fn scramble(number: usize) -> u32 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
}
