//! The search for solutions with a checkpoint. That holds the rest of the walk, and the solutions
//! that strategies may have found ahead of it. The strategies themselves start again.

use super::{Outlook, contend, patience, search};
use crate::{
    Batch, OptionId, SearchError,
    checkpoint::Page,
    count::Sum,
    engine::{Pile, Slice},
    search::{
        job::Job,
        team::{self, Sink, Start},
    },
};

/// The solutions that the walk must not pass on again, if it shares the search with strategies.
pub(super) type Seen = Option<Vec<Vec<OptionId>>>;

/// Is told the state of the search when a save is due, and when it is stopped.
pub(super) type Saver<'a> = &'a (dyn Fn(Pile, Seen) + Sync);

/// Runs a job to its end from where its page left off.
pub(super) fn run(job: &Job, sink: Option<Sink<'_>>, page: &Page) -> Result<(), SearchError> {
    let whole = Sum::of(job.settings.cube.clone());
    let save = |rest: Pile, seen: Seen| {
        let (mut sum, totals) = (whole.share(rest), job.statistics());
        (sum.terms[0].found, sum.nodes) = (totals.solutions.into(), totals.nodes);
        page.journal.post([page.entry("sum", &sum), page.entry("seen", &seen)]);
    };
    let outcome = match page.read::<Sum>("sum") {
        None if super::is_allowed(&job.settings) => {
            search(job, sink, patience(job), u64::MAX, Some(&save))
        }
        saved => {
            resume(job, sink, saved.unwrap_or_else(|| whole.clone()), page.read("seen"), &save)
        }
    };
    // A journal that is frozen, as after a sink's break, ignores this.
    outcome.inspect(|()| save(Pile::default(), None))
}

fn resume(
    job: &Job,
    sink: Option<Sink<'_>>,
    sum: Sum,
    seen: Option<Seen>,
    save: Saver<'_>,
) -> Result<(), SearchError> {
    let mut earlier = Slice::default();
    (earlier.solutions, earlier.nodes) = (sum.found().try_into().unwrap_or(u64::MAX), sum.nodes);
    job.commit(&mut earlier);
    if sum.is_counted() || !job.goes_on() {
        return job.outcome();
    }
    let start = Start::of(job, sum.rest);
    let Some(seen) = seen.flatten() else {
        return team::stream(job, start, sink, Some(&|rest| save(rest, None)));
    };
    let mut earlier = Batch::default();
    seen.iter().for_each(|solution| earlier.push(solution));
    let outlook = Outlook::new(job, patience(job));
    contend(job, sink, (start, false), &earlier, outlook, u64::MAX, Some(save))
}
