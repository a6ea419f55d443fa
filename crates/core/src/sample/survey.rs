//! Finding out how a part is best handled: as a list, as a diagram, or by branching on it.
//!
//! Every choice here rests on the work of one thread, so that a seed gives the same samples
//! however many threads there are.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{
    large::{Large, Walk},
    table::Table,
};
use crate::{
    Batch, Cube, Method, Problem, Solver, StopReason,
    count::{Counter, Forecast},
    reduce::Reduced,
    sweep::Sweep,
    symmetry::Likeness,
};

/// A walk of this much work is not worth shortening by symmetry.
pub(super) const SHORT_WALK: f64 = 2e7;

/// The most work that a sweep gets to improve a forecast that speaks against it.
const PATIENCE: f64 = 5e7;

/// The most work that goes into proving that there is no solution, before a part is branched on.
const DOUBT: f64 = 1e9;

/// Branching by symmetry leaves about so many times the work of one class of solutions.
const OVERLAP: f64 = 10.0;

pub(super) enum Survey {
    NoSolution,
    Table(Table),
    Large(Large),
}

/// What is known of a part's symmetries before they are sought.
#[derive(Clone, Copy)]
pub(super) enum Prospect {
    Unknown,
    /// It is left of a part whose symmetries were found, by a choice that keeps some of them.
    Symmetric,
}

/// What came of an attempt to list a part's solutions.
enum Listing {
    Settled(Box<Survey>),
    /// The walk ended, so its size is known, but the solutions are too many to keep.
    TooLong,
    Unfinished(Walk),
}

/// The parts of a problem, the smallest first: any that has no solution settles it all.
pub(super) fn parts(counter: &Counter, reduced: &Reduced) -> Vec<Reduced> {
    let mut parts = reduced.parts();
    parts.sort_by_key(|part| part.problem.entry_count());
    if parts.len() > 1 {
        counter.note(|approach| approach.parts += parts.len());
    }
    parts
}

/// Surveys a part. With more `threads` than one, the outcome may vary in form, but not in truth.
pub(super) fn survey(
    counter: &Counter,
    part: &Problem,
    prospect: Prospect,
    threads: usize,
) -> Result<Survey, StopReason> {
    let settings = &counter.job.settings;
    let (solver, likeness) = (Solver::new(part), Likeness::none(part));
    let mut large = Large { solver, nodes: 0.0, work: f64::INFINITY, swept: None, likeness };
    let mut is_fruitless = false;
    if settings.method != Method::Sweep {
        let budget = Counter::trial_budget(part);
        match large.try_listing(counter, budget as f64)? {
            Listing::Settled(survey) => return Ok(*survey),
            Listing::TooLong => {}
            Listing::Unfinished(walk) => {
                is_fruitless = !walk.has_found;
                large.guess_size(counter, &walk, budget)?;
            }
        }
    }
    if Counter::only_walks(settings) {
        return Ok(Survey::Large(large));
    }
    match large.try_sweeping(counter, prospect, threads) {
        Ok(Some(survey)) => return Ok(survey),
        Ok(None) => {}
        Err(StopReason::MemoryLimit) if settings.method != Method::Sweep => {}
        Err(reason) => return Err(reason),
    }
    if large.work > SHORT_WALK {
        if is_fruitless && large.is_refuted(counter, (large.work / 20.0).min(DOUBT))? {
            return Ok(Survey::NoSolution);
        }
        large.likeness.find(counter)?;
    }
    Ok(Survey::Large(large))
}

impl Large {
    /// The prospect of what is left under the cube of a branch.
    pub fn prospect(&self, cube: &Cube) -> Prospect {
        match cube.taken[..] {
            [option] if self.likeness.order > self.likeness.alike(option).into() => {
                Prospect::Symmetric
            }
            _ => Prospect::Unknown,
        }
    }

    fn try_listing(&mut self, counter: &Counter, budget: f64) -> Result<Listing, StopReason> {
        let (mut solutions, room) = (Batch::default(), 16_000 + self.problem().entry_count());
        let walk = self.walk_alone(counter, budget, |batch| {
            if solutions.size() < room {
                batch.iter().for_each(|solution| solutions.push(solution));
            }
        })?;
        if !walk.is_complete {
            return Ok(Listing::Unfinished(walk));
        }
        (self.nodes, self.work) = (walk.nodes as f64, walk.work as f64);
        let claim = counter.memory.claim(size_of::<usize>() * solutions.size());
        Ok(Listing::Settled(Box::new(match claim {
            _ if solutions.is_empty() => Survey::NoSolution,
            Ok(claim) if solutions.size() < room => Survey::Table(Table::listed(solutions, claim)),
            _ => return Ok(Listing::TooLong),
        })))
    }

    /// Guesses the size of the whole walk, from its beginning and from a budget of probes.
    fn guess_size(
        &mut self,
        counter: &Counter,
        walk: &Walk,
        budget: u64,
    ) -> Result<(), StopReason> {
        let mut forecast = Forecast::new(self.problem(), vec![Cube::default()]);
        while forecast.refine(budget) {
            counter.job.check()?;
        }
        let nodes = walk.nodes.max(1) as f64;
        self.nodes = forecast.nodes().max(nodes);
        self.work = walk.work as f64 * self.nodes / nodes;
        Ok(())
    }

    /// Sweeps for as long as that is expected to beat walking, with or without symmetry.
    fn try_sweeping(
        &mut self,
        counter: &Counter,
        prospect: Prospect,
        threads: usize,
    ) -> Result<Option<Survey>, StopReason> {
        let Counter { job, memory, .. } = counter;
        let mut sweep = Sweep::new(self.problem(), memory, threads, job.settings.simd);
        let wide = match prospect {
            // The search for symmetry has no bound, so it waits for a sweep that is truly wide.
            Prospect::Unknown => 10.0 * SHORT_WALK + 1e4 * self.problem().entry_count() as f64,
            Prospect::Symmetric => SHORT_WALK / 4.0,
        };
        let (mut rival, mut walk_at) = (self.work, PATIENCE);
        let total = loop {
            job.check()?;
            let stride = Sweep::stride(sweep.work());
            if let Some(total) = counter.advance(&mut sweep, stride)? {
                break total;
            }
            let (done, left) = (sweep.work() as f64, sweep.forecast());
            counter.report(job, BigUint::default, done, 3.0 * left + 2.0 * done);
            if rival.is_finite() && left.min(rival) > wide {
                self.likeness.find(counter)?;
                rival = rival.min(wide + OVERLAP * self.work / self.likeness.order);
            }
            if done + left > rival && done > PATIENCE.min(rival / 16.0) {
                return Ok(None);
            }
            // Probes learn nothing from failures, so the walk may be far shorter than they say.
            // The sweep's forecast can be as wild, so the walk's budget does not rest on it.
            if rival.is_finite() && done > walk_at && left > 4.0 * done {
                walk_at = 4.0 * done;
                match self.try_listing(counter, done)? {
                    Listing::Settled(survey) => return Ok(Some(*survey)),
                    Listing::TooLong => return Ok(None),
                    Listing::Unfinished(walk) => {
                        if !walk.has_found && self.is_refuted(counter, done)? {
                            return Ok(Some(Survey::NoSolution));
                        }
                    }
                }
            }
        };
        counter.note(|approach| approach.sweeps += 1);
        if total.is_zero() {
            return Ok(Some(Survey::NoSolution));
        }
        self.swept = Some((total.clone(), sweep.work() as f64));
        let watch = || {
            counter.report(job, BigUint::default, 0.0, 0.0);
            job.check()
        };
        Ok(Some(Survey::Table(Table::swept(sweep.into_diagram(&watch)?, total))))
    }
}
