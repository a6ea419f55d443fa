//! The solutions that have been passed on, so that none is passed on twice.

use std::sync::{PoisonError, RwLock};

use hashbrown::HashSet;

use crate::{
    Batch, OptionId,
    engine::Slice,
    search::{job::Job, team::Sink},
};

/// How many solutions are remembered. After that only the walk, which never repeats itself, may
/// find more.
pub(super) const FEW: usize = 1_000;

pub(super) struct Finds<'a> {
    job: &'a Job,
    sink: Option<Sink<'a>>,
    seen: RwLock<HashSet<Vec<OptionId>>>,
}

impl<'a> Finds<'a> {
    /// The solutions in `earlier` have been passed on already.
    pub fn new(job: &'a Job, sink: Option<Sink<'a>>, earlier: &Batch) -> Self {
        Self { job, sink, seen: RwLock::new(earlier.iter().map(Vec::from).collect()) }
    }

    /// Counts a slice of the walk, and passes on its new solutions.
    pub fn add_walked(&self, slice: &Slice) {
        let mut new = Slice::new(true);
        for solution in slice.batch.iter().filter(|it| self.admit(it) != Admission::Known) {
            new.found(solution);
        }
        self.commit(new, slice.nodes);
    }

    /// Counts a strategy's nodes, and passes on its solution if that is new and can be remembered.
    pub fn add(&self, solution: Option<&[OptionId]>, nodes: u64) -> Option<Admission> {
        let (mut new, admission) = (Slice::new(true), solution.map(|it| self.admit(it)));
        if let (Some(solution), Some(Admission::New)) = (solution, admission) {
            new.found(solution);
        }
        self.commit(new, nodes);
        admission
    }

    /// The solutions that the walk will not pass on again.
    pub fn remembered(&self) -> Vec<Vec<OptionId>> {
        self.seen.read().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub fn is_full(&self) -> bool {
        self.seen.read().unwrap_or_else(PoisonError::into_inner).len() >= FEW
    }

    /// The options must ascend.
    fn admit(&self, solution: &[OptionId]) -> Admission {
        let seen = self.seen.read().unwrap_or_else(PoisonError::into_inner);
        if seen.len() >= FEW {
            return if seen.contains(solution) { Admission::Known } else { Admission::NoRoom };
        }
        drop(seen);
        let mut seen = self.seen.write().unwrap_or_else(PoisonError::into_inner);
        if seen.contains(solution) {
            Admission::Known
        } else if seen.len() < FEW {
            seen.insert(solution.to_vec());
            Admission::New
        } else {
            Admission::NoRoom
        }
    }

    fn commit(&self, mut new: Slice, nodes: u64) {
        new.nodes = nodes;
        self.job.commit(&mut new);
        pass_on(self.job, self.sink, &new.batch);
    }
}

/// How a solution stands to those that are remembered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Admission {
    Known,
    New,
    /// It is none of them, but the walk may have passed it on since they became too many.
    NoRoom,
}

/// Gives solutions to the sink, and ends the job if that has had enough.
pub(super) fn pass_on(job: &Job, sink: Option<Sink<'_>>, batch: &Batch) {
    if !batch.is_empty() && sink.is_some_and(|sink| sink(batch).is_break()) {
        job.end(Ok(()));
    }
}
