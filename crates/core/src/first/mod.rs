//! Solutions, or the proof that there are none, where plain backtracking would stall.
//!
//! The plain walk starts alone, which is all that easy problems need. If it goes on, options are
//! [probed](propagate), and the strategies of a [`portfolio`] get turns between its slices. Each of
//! them is the best by far on some problems. The walk never stops, so the search is complete.

mod beliefs;
mod doubt;
mod finds;
mod fractions;
#[cfg(feature = "cadical")]
mod learning;
mod merging;
mod outlook;
mod parity;
mod portfolio;
mod propagate;
mod repair;
mod restarts;
mod resume;
mod schedule;
mod simplify;
mod strategy;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use doubt::Doubt;
use finds::{FEW, Finds, pass_on};
use outlook::Outlook;
use resume::Saver;
use schedule::Schedule;

use crate::{
    Batch, Engine, Method, SearchError,
    checkpoint::Page,
    engine::{Pile, Slice, Status},
    search::{
        job::{Job, Settings},
        solver::Loan,
        team::{self, Flow, Keeper, Sink, Start},
    },
};

/// The work that the walk does alone, and how much more for each entry of the problem.
const PATIENCE: (u64, u64) = (8_000_000, 20);

/// Runs a job to its end, by all the means that its settings allow.
pub(crate) fn run(job: &Job, sink: Option<Sink<'_>>) -> Result<(), SearchError> {
    match Page::new(&job.settings, "walk", job.settings.solver.problem()) {
        Some(page) => resume::run(job, sink, &page),
        None => run_within(job, sink, u64::MAX),
    }
}

/// Like [`run`], but gives up after about `budget` work beyond the walk's opening. The job has then
/// not [ended](Job::has_ended).
pub(crate) fn run_within(
    job: &Job,
    sink: Option<Sink<'_>>,
    budget: u64,
) -> Result<(), SearchError> {
    if !is_allowed(&job.settings) {
        return team::run(job, job.start(), sink);
    }
    search(job, sink, patience(job), budget, None)
}

fn patience(job: &Job) -> u64 {
    PATIENCE.0 + PATIENCE.1 * job.settings.solver.problem().entry_count() as u64
}

/// Whether the settings allow more than the plain walk.
pub(crate) fn is_allowed(settings: &Settings) -> bool {
    settings.engine == Engine::Auto && settings.method != Method::Walk
}

/// The hybrid search, in which the walk does `patience` work alone.
fn search(
    job: &Job,
    sink: Option<Sink<'_>>,
    patience: u64,
    budget: u64,
    save: Option<Saver>,
) -> Result<(), SearchError> {
    let (mut walker, mut outlook) = (job.start(), Outlook::new(job, patience));
    let earlier = open(job, &mut walker, sink, &mut outlook);
    if job.has_ended() {
        // With nothing passed on, a resumed search does better to start afresh.
        if let Some(save) = save.filter(|_| job.stopped_by().is_some() && !earlier.is_empty()) {
            let mut rest = Pile::default();
            walker.rest(&mut |cube| rest.push(0, cube));
            save(rest, Some(earlier.iter().map(Vec::from).collect()));
        }
        return job.outcome();
    }
    if earlier.len() >= FEW {
        let keep = save.map(|save| move |rest| save(rest, None));
        return team::stream(job, walker.into(), sink, keep.as_ref().map(|it| it as Keeper));
    }
    contend(job, sink, (walker.into(), true), &earlier, outlook, budget, save)
}

/// Goes on with the strategies beside the walk, which starts again if it may and that pays.
fn contend(
    job: &Job,
    sink: Option<Sink<'_>>,
    (mut start, may_restart): (Start, bool),
    earlier: &Batch,
    mut outlook: Outlook,
    budget: u64,
    save: Option<Saver>,
) -> Result<(), SearchError> {
    match propagate::probe(job, outlook.patience) {
        None => job.end(Ok(())),
        Some(probed) => {
            if may_restart && probed.is_worth_a_new_walk() {
                start.engine.start(&probed.cube);
                outlook.start_over(&probed.cube);
            }
            let finds = &Finds::new(job, sink, earlier);
            let keep = save.map(|save| move |rest| save(rest, Some(finds.remembered())));
            let schedule = Schedule::new(job, finds, probed, outlook, budget);
            race(job, start, &schedule, keep.as_ref().map(|it| it as Keeper));
        }
    }
    job.outcome()
}

/// Walks alone until the job ends, solutions abound or patience runs out. Returns those found.
fn open(job: &Job, walker: &mut Loan, sink: Option<Sink<'_>>, outlook: &mut Outlook) -> Batch {
    let (mut slice, mut found) = (Slice::new(true), Batch::default());
    while outlook.is_young()
        && found.len() < FEW
        && let Some(status) = job.run_slice(walker, &mut slice, u64::MAX)
    {
        pass_on(job, sink, &slice.batch);
        if status == Status::Finished {
            job.end(Ok(()));
        }
        if job.has_ended() {
            break;
        }
        slice.batch.iter().for_each(|solution| found.push(solution));
        outlook.record(&slice);
    }
    found
}

/// Has the job's threads share out the walk, and give the strategies their turns on the way.
fn race(job: &Job, start: Start, schedule: &Schedule<'_>, keeper: Option<Keeper>) {
    // The walk may find what a strategy has found already, so it has a job of its own to count in.
    let settings = Settings { timeout: None, cancel: None, report: None, ..job.settings.clone() };
    let walk = Job::new(settings, u64::MAX).expect("the job's cube is valid");
    let watcher = |_, slice: &Slice| {
        schedule.follow(&walk, slice);
        if job.has_ended() || schedule.has_given_up() { Flow::Break } else { Flow::Continue }
    };
    team::run_from(&walk, start, true, &watcher, keeper);
    job.add_walk(walk.statistics());
    if !schedule.has_given_up() {
        job.end(walk.stopped_by().map_or(Ok(()), Err));
    }
}
