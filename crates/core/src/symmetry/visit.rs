//! Walking the cubes that hold a solution of each class, in order to count or to list the classes.

use std::sync::Mutex;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::classes::Classes;
use crate::{
    SearchError,
    checkpoint::{Fingerprint, stored::RELEASE},
    count::{Appraiser, Counter, Sum, Tour},
    engine::Slice,
    search::{
        job::Job,
        solver::lock,
        team::{Flow, Sink},
    },
};

/// The classes that have been listed, in a checkpoint.
#[derive(Serialize, Deserialize)]
struct Listed {
    count: u64,
    /// One solution of each class that may be met again.
    forms: Vec<Vec<u32>>,
    /// The release and the generators under which those are canonical.
    canon: String,
}

/// The number of classes, which must be uncut.
pub(super) fn add_shares(counter: &Counter, classes: &Classes) -> Result<BigUint, SearchError> {
    let add = |job: &Job, term: usize, slice: &Slice| {
        Ok((classes.shares(job, term, &slice.batch)?, Flow::Continue))
    };
    let keep = classes.page.as_ref().map(|page| |sum: &Sum| page.post("sum", sum));
    walk(counter, classes, &add, &Sum::found, keep.as_ref().map(|keep| keep as _))
}

/// Passes one solution of each class to `sink`, and returns how many there were.
pub(super) fn list(
    counter: &Counter,
    classes: &Classes,
    sink: Sink<'_>,
) -> Result<u64, SearchError> {
    let (limit, listed) = (counter.job.settings.limit, Mutex::new(0));
    let canon = classes.page.as_ref().map(|_| canon(classes)).unwrap_or_default();
    if let Some(saved) = classes.page.as_ref().and_then(|page| page.read::<Listed>("listed")) {
        *lock(&listed) = saved.count;
        classes.recall(&counter.job, &saved.forms, saved.canon == canon)?;
    }
    let pass_on = |job: &Job, term: usize, slice: &Slice| {
        let mut newcomers = classes.newcomers(job, term, &slice.batch)?;
        let is_full = {
            let mut listed = lock(&listed);
            newcomers.truncate((limit - *listed).min(newcomers.len() as u64) as usize);
            *listed += newcomers.len() as u64;
            *listed == limit
        };
        let is_sated = !newcomers.is_empty() && sink(&newcomers).is_break();
        Ok((BigUint::ZERO, if is_full || is_sated { Flow::Break } else { Flow::Continue }))
    };
    let keep = classes.page.as_ref().map(|page| {
        |sum: &Sum| {
            let listed =
                Listed { count: *lock(&listed), forms: classes.forms(), canon: canon.clone() };
            page.journal.post([page.entry("sum", sum), page.entry("listed", &listed)]);
        }
    });
    let (found, keep) = (|_: &Sum| (*lock(&listed)).into(), keep.as_ref().map(|keep| keep as _));
    let end = walk(counter, classes, &pass_on, &found, keep);
    let listed = *lock(&listed);
    if listed == limit { Ok(listed) } else { end.map(|_| listed) }
}

fn walk(
    counter: &Counter,
    classes: &Classes,
    appraise: Appraiser,
    found: &(dyn Fn(&Sum) -> BigUint + Sync),
    keep: Option<&(dyn Fn(&Sum) + Sync)>,
) -> Result<BigUint, SearchError> {
    let (solver, mut sum) = (&classes.solver, classes.sum.clone());
    counter.note(|approach| {
        approach.walks += sum.terms.len();
        approach.symmetry_cubes += if classes.saves_work() { sum.terms.len() } else { 0 };
    });
    let tour = Tour { counter, solver, listing: true, appraise, found, expected: 0.0, keep };
    match tour.walk(&mut sum) {
        Ok(()) => Ok(found(&sum)),
        Err(reason) => Err(SearchError::stopped(reason, found(&sum))),
    }
}

fn canon(classes: &Classes) -> String {
    let mut print = Fingerprint::default();
    print.text(RELEASE);
    classes.group().1.into_iter().for_each(|map| print.list(map));
    print.finish()
}
