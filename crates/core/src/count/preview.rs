//! Settling how a part is to be counted before counting it, so that the work can be shared out.
//!
//! The [scouts](super::scouts) decide as they do in a race, but the walk beside them is only
//! pretended. Nothing here rests on the clock, so every machine comes to the same plan.

use super::{
    Counter, Forecast, Sum,
    scouts::{Find, Pace, Scouts},
};
use crate::{Cube, Solver, StopReason, engine::Slice};

/// The work of the walk that shows what a node costs, and of the probes that count the nodes.
const SAMPLE: u64 = 2_000_000;

/// The pretended walk is this share of what one worker will do, within these bounds. The scouts
/// spend a small part of that.
const PRETENDED: f64 = 0.1;
const HORIZON: (f64, f64) = (3e7, 8e9);

/// A sweep has to beat the walk by this margin, after this much work at least. Early forecasts can
/// be a hundred times too low, and a sweep leaves all workers but one idle.
const MARGIN: f64 = 2.0;
const PROOF: f64 = 2e8;

/// Every worker tries the sweeps. Each is allowed this share of a worker's work, or else this much.
/// To go on, it needs a margin that rises with its work, between these bounds.
const PROMISING: (f64, f64) = (10.0, 100.0);
const TRYING: f64 = 0.005;
const LEAST_TRY: f64 = 6e6;

/// A longer sweep may run out of memory, so it also has to beat a walk that is shared out.
const LONG_SWEEP: f64 = 1e12;

/// A sum, and how it is best counted.
pub(crate) struct Preview {
    pub sum: Sum,
    /// The work of walking it. `None` if each of its terms should be swept.
    pub walk: Option<f64>,
}

impl Preview {
    /// For a sum that has to be walked.
    pub fn of_walk(counter: &Counter, solver: &Solver, sum: Sum) -> Result<Self, StopReason> {
        let cubes = sum.open_cubes();
        let Some(first) = cubes.first() else { return Ok(Self { sum, walk: Some(0.0) }) };
        let pace = sample(counter, solver, first)?;
        let mut forecast = Forecast::new(solver.problem(), cubes);
        while forecast.refine(SAMPLE) {
            counter.job.check()?;
        }
        Ok(Self { sum, walk: Some(forecast.nodes() * pace.work as f64 / pace.nodes.max(1) as f64) })
    }

    /// For a part that so many workers will share.
    pub fn new(counter: &Counter, solver: &Solver, workers: usize) -> Result<Self, StopReason> {
        let (mut sum, part) = (Sum::whole(), solver.problem());
        let opening = sample(counter, solver, &Cube::default())?;
        let (mut pace, mut scouts) = (opening, Scouts::new(counter, part, &sum).patient());
        let mut led_since = f64::INFINITY;
        while !sum.is_counted() {
            match scouts.step(pace)? {
                Some(Find::Nothing) => {}
                Some(Find::Term(term, count)) => sum.settle(term, count),
                Some(Find::Sum(better)) => (sum, pace) = (better, opening),
                None => {
                    pace.work += pace.work / 4 + 1;
                    pace.nodes += pace.nodes / 4;
                }
            }
            let allowance = (TRYING * scouts.walk_left() / workers as f64).max(LEAST_TRY);
            scouts.give_up_sweeps(|work| match work / allowance {
                ..1.0 => 0.0,
                times => (PROMISING.0 * times).min(PROMISING.1),
            });
            let lead = scouts.leading_sweep().filter(|lead| {
                lead.margin >= if lead.left < LONG_SWEEP { MARGIN } else { MARGIN * workers as f64 }
            });
            let left = lead.map_or(scouts.walk_left(), |lead| lead.left);
            let horizon = (PRETENDED * left / workers as f64).clamp(HORIZON.0, HORIZON.1);
            // A forecast dips whenever a sweep starts afresh, so a lead has to last.
            led_since = lead.map_or(f64::INFINITY, |_| led_since.min(scouts.swept()));
            let is_settled = match lead {
                Some(_) => scouts.swept() >= PROOF.max(horizon / 4.0).max(2.0 * led_since),
                None => pace.work as f64 >= horizon,
            };
            if is_settled && !sum.is_counted() {
                let sum = if lead.is_some_and(|lead| lead.is_whole) { Sum::whole() } else { sum };
                return Ok(Self { sum, walk: lead.is_none().then_some(left) });
            }
        }
        Ok(Self { sum, walk: Some(0.0) })
    }
}

/// The pace of a short walk. It claims a solution, since proofs that there is none vary by build.
fn sample(counter: &Counter, solver: &Solver, cube: &Cube) -> Result<Pace, StopReason> {
    let job = counter.side_job(solver, cube, u64::MAX);
    let (mut engine, mut slice) = (job.start(), Slice::new(false));
    slice.renew(SAMPLE + 10 * solver.problem().entry_count() as u64, u64::MAX);
    engine.run(&mut slice);
    job.check()?;
    Ok(Pace { work: slice.work, nodes: slice.nodes, share_of_limit: None, has_found: true })
}
