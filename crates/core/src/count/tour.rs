//! Walking what is left of a sum on all threads, with no search for shortcuts.

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use super::{Counter, Sum};
use crate::{
    Solver, StopReason,
    engine::{Pile, Slice},
    learn::Tuner,
    search::{
        job::{Job, Settings},
        solver::lock,
        team::{self, Flow, Keeper, Start},
    },
};

/// What a slice of a term adds to that term's count. Long work heeds the limits of the job.
pub(crate) type Appraiser<'a> =
    &'a (dyn Fn(&Job, usize, &Slice) -> Result<(BigUint, Flow), StopReason> + Sync);

pub(crate) struct Tour<'a> {
    pub counter: &'a Counter,
    pub solver: &'a Solver,
    /// Whether `appraise` needs the solutions themselves.
    pub listing: bool,
    pub appraise: Appraiser<'a>,
    /// The answer so far, for reports.
    pub found: &'a (dyn Fn(&Sum) -> BigUint + Sync),
    /// The work that the whole sum is thought to take; 0 if there is no telling.
    pub expected: f64,
    /// Is shown the sum when a save is due, and at the end. Only then is the sum's rest kept up.
    pub keep: Option<&'a (dyn Fn(&Sum) + Sync)>,
}

impl Tour<'_> {
    /// Walks until the sum is counted, a slice is answered with a break, or it has to stop.
    pub fn walk(&self, sum: &mut Sum) -> Result<(), StopReason> {
        let Some(first) = sum.rest.numbers().last() else { return Ok(()) };
        let mut job = self.counter.side_job(self.solver, &sum.terms[first].cube, u64::MAX);
        let own = || Arc::new(Tuner::new(&job.settings, false));
        job.tuner = self.counter.tuner.clone().unwrap_or_else(own);
        // A slice that was left half appraised would be in neither the count nor the rest.
        let patient = Job::new(Settings::new(self.solver.clone()), u64::MAX);
        let patient = patient.ok().filter(|_| self.keep.is_some());
        let (start, terms) = (Start::of(&job, sum.rest.clone()), sum.terms.len());
        let sum = Mutex::new(sum);
        let watch = |term: usize, slice: &Slice| {
            let appraisal = (self.appraise)(patient.as_ref().unwrap_or(&job), term, slice);
            let (amount, flow) = appraisal.unwrap_or_else(|reason| {
                job.settings.journal.iter().for_each(|journal| journal.freeze());
                job.end(Err(reason));
                (BigUint::ZERO, Flow::Break)
            });
            let sum = &mut **lock(&sum);
            sum.terms[term].found += amount;
            sum.charge(slice);
            let (done, left) = match self.expected {
                0.0 => (term as f64, if terms > 1 { (terms - term) as f64 } else { 0.0 }),
                whole => (sum.work as f64, whole - sum.work as f64),
            };
            self.counter.report(&job, || (self.found)(sum), done, left);
            flow
        };
        let keeper = |rest: Pile| {
            let sum = &mut **lock(&sum);
            sum.rest = rest;
            self.keep.inspect(|keep| keep(sum));
        };
        team::run_from(&job, start, self.listing, &watch, self.keep.map(|_| &keeper as Keeper));
        self.counter.absorb(&job);
        job.stopped_by().map_or(Ok(()), Err)
    }
}
