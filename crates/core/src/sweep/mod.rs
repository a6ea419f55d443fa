//! Counting without visiting: a sweep decides the options in a fixed order, and merges all the
//! partial solutions that leave the same problem behind.
//!
//! [`order`] finds the order, [`layout`] packs the frontier of each step into a key, and a [`pass`]
//! takes the states from [`level`] to level. Kept, they are a [`diagram`] of all the solutions.

mod available;
mod crew;
mod diagram;
mod forecast;
mod gates;
mod layout;
mod level;
mod limbs;
mod lookahead;
mod memory;
mod order;
mod pass;
mod planes;
mod recorder;
mod records;
mod rules;
mod section;
mod snapshot;
mod stage;
mod watch;
mod worker;

use std::sync::Arc;

use num_bigint::BigUint;

pub(crate) use diagram::Diagram;
use forecast::Trend;
use layout::Layout;
pub(crate) use memory::{Claim, Memory, OutOfMemory};
use order::Planner;
pub(crate) use order::{exp2, log2, places};
use pass::{Means, Pass};
use rules::Rules;
pub(crate) use watch::Watch;

use crate::{Problem, StopReason, simd::InstructionSet};

/// The work that may go into the order before any has gone into sweeping.
const FIRST_PLANNING: f64 = 1.5e6;

/// The share of the work that seems to be left that may go into finding a better order.
const PLANNING_SHARE: f64 = 0.1;

/// The records at one step beyond which a pass takes milliseconds to free.
const BULKY: usize = 1 << 21;

/// A count in progress. Its choices rest on work counters, so one thread always does the same.
pub(crate) struct Sweep {
    problem: Problem,
    means: Means,
    planner: Option<Planner>,
    pass: Option<Pass>,
    outcome: Option<Result<BigUint, OutOfMemory>>,
    /// The work and the states of all passes, the abandoned ones included.
    swept: u64,
    abandoned_states: u64,
    /// The value of `swept` at which the order is next reviewed.
    review_at: u64,
}

impl Sweep {
    /// A sweep that has done nothing yet, of a problem from [`Reduced`](crate::reduce::Reduced).
    /// Large steps use up to so many threads, or one for each core if that is 0.
    pub fn new(problem: &Problem, memory: &Memory, threads: usize, simd: InstructionSet) -> Self {
        Self {
            problem: problem.clone(),
            means: Means { memory: memory.clone(), threads, simd },
            planner: None,
            pass: None,
            outcome: (problem.option_count() == 0).then(|| Ok(1u32.into())),
            swept: 0,
            abandoned_states: 0,
            review_at: 0,
        }
    }

    /// Works for a budget of about so many nanoseconds on each thread. The count, once it is known.
    pub fn run(&mut self, budget: u64) -> Result<Option<BigUint>, OutOfMemory> {
        let mut left = budget.max(1);
        while self.outcome.is_none() && left > 0 {
            match self.advance(left) {
                Ok(work) => left = left.saturating_sub(work),
                Err(error) => {
                    self.abandon_pass();
                    self.outcome = Some(Err(error));
                }
            }
        }
        self.outcome.clone().transpose()
    }

    /// The next budget for sweeps that have done `work`: short while it may change the forecast.
    pub fn stride(work: u64) -> u64 {
        200_000 + work / 8
    }

    /// The work done so far, by all threads.
    pub fn work(&self) -> u64 {
        self.swept + self.planner.as_ref().map_or(0, |planner| planner.work)
    }

    /// How many states have been visited.
    pub fn states(&self) -> u64 {
        self.abandoned_states + self.pass.as_ref().map_or(0, |pass| pass.total().states)
    }

    /// The most threads that have worked at once.
    pub fn threads(&self) -> usize {
        self.pass.as_ref().map_or(1, Pass::threads)
    }

    /// A guess at the work that is left. It is 0 until the first states are made, and then sharpens.
    pub fn forecast(&self) -> f64 {
        let pass = self.pass.as_ref().filter(|_| self.outcome.is_none());
        pass.map_or(0.0, |pass| {
            // The trend knows nothing of steps that give thousands of options to each long key.
            Trend::of(pass).work(&pass.layout.order, pass.history.len()).max(pass.rest_of_step())
        })
    }

    /// The diagram of a sweep that has counted some solutions of a problem with some options.
    pub fn into_diagram(mut self, watch: Watch<'_>) -> Result<Diagram, StopReason> {
        let (Some(Ok(total)), Some(pass)) = (self.outcome.take(), self.pass.take()) else {
            return Err(StopReason::MemoryLimit);
        };
        Diagram::new(pass, total.iter_u64_digits().len(), self.means.clone(), watch)
    }

    /// Does one piece of work. Returns how much that was for the thread that did most.
    fn advance(&mut self, budget: u64) -> Result<u64, OutOfMemory> {
        if let Some(pass) = self.pass.as_mut().filter(|_| self.swept < self.review_at) {
            let (work, threads) = pass.advance(budget)?;
            self.swept += work;
            if pass.is_finished() {
                self.outcome = Some(Ok(pass.count()?));
            }
            return Ok(work / threads);
        }
        let before = self.work();
        self.review()?;
        Ok(self.work() - before)
    }

    fn abandon_pass(&mut self) {
        self.abandoned_states += self.pass.take().map_or(0, |pass| pass.total().states);
    }

    /// Looks for a better order if that is likely to pay. Then it goes on with the pass, or starts
    /// afresh if the whole of the better order is much less work than the rest of the old one.
    fn review(&mut self) -> Result<(), OutOfMemory> {
        let Some(planner) = &mut self.planner else {
            self.planner = Some(Planner::new(Arc::new(Rules::new(&self.problem))));
            return Ok(());
        };
        let trend = self.pass.as_ref().map_or(Trend::USUAL, Trend::of);
        let afresh = trend.work(&planner.best, 0);
        let onward =
            self.pass.as_ref().map(|pass| trend.work(&pass.layout.order, pass.history.len()));
        let allowance = (PLANNING_SHARE * afresh.min(onward.unwrap_or(afresh)))
            .min(FIRST_PLANNING + self.swept as f64 / 2.0);
        if (planner.work as f64) < allowance && !planner.is_exhausted() {
            planner.improve();
            return Ok(());
        }
        if onward.is_none_or(|onward| afresh < onward / 2.0) {
            let layout = Layout::new(&planner.rules, &planner.best);
            self.swept += 4 * planner.pass_work();
            self.abandon_pass();
            self.pass = Some(Pass::new(Arc::new(layout), self.means.clone())?);
        }
        self.review_at = 2 * self.swept + FIRST_PLANNING as u64;
        Ok(())
    }
}

impl Drop for Sweep {
    /// Gigabytes take longer to give back than a search may take to stop, so another thread does it.
    fn drop(&mut self) {
        if let Some(pass) = self.pass.take_if(|pass| pass.arrivals() > BULKY) {
            crate::search::solver::drop_elsewhere(pass);
        }
    }
}
