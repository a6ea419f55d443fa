//! Probing: an option is dead if taking it, and all that this forces, leaves an item uncoverable.

use crate::{Cube, OptionId, reduce::Trail, search::job::Job};

/// Probing starts with this fraction of the walk's work, and gets as much again for each dead
/// option that it finds, up to this multiple of the walk's work.
const FRUITLESS: u64 = 32;
const FRUITFUL: u64 = 2;

/// A walk begins again if more than one in so many options are dead.
const WORTH: usize = 8;

/// A job's cube, with dead options barred too.
pub(super) struct Probed {
    pub cube: Cube,
    /// How many options were live once the job's own cube had forced its moves, and how many of
    /// those no longer are.
    pub live: usize,
    pub dead: usize,
}

impl Probed {
    /// Whether the tree has shrunk enough to make up for the work that a walk would lose.
    pub fn is_worth_a_new_walk(&self) -> bool {
        self.dead * WORTH > self.live
    }
}

/// Probes for a job whose walk has done `work`. `None` if there is no solution.
pub(super) fn probe(job: &Job, work: u64) -> Option<Probed> {
    let mut trail = Trail::new(job.settings.solver.problem(), &job.settings.cube)?;
    let (mut cube, live) = (job.settings.cube.clone(), trail.sets.live_count());
    cube.barred.extend(dead_options(&mut trail, job, work)?);
    Some(Probed { cube, live, dead: live - trail.sets.live_count() })
}

/// Bars options that are in no solution, and lists them. `None` if there is none at all.
fn dead_options(trail: &mut Trail, job: &Job, work: u64) -> Option<Vec<OptionId>> {
    trail.sets.updates = 0;
    // An option is likeliest to fail where the choice is narrow.
    let mut items = trail.sets.needy().to_vec();
    items.sort_by_key(|&item| trail.sets.size(item));
    let mut dead = Vec::new();
    // For each option, the last round in which it passed, and how many were dead by then.
    let mut passed = vec![(0, u32::MAX); trail.sets.problem().option_count()];
    let mut options = Vec::new();
    for round in 1u32.. {
        let dead_before = dead.len();
        for &item in &items {
            options.clear();
            options.extend((0..trail.sets.size(item)).map(|at| trail.sets.option(item, at)));
            for &option in &options {
                let allowed = (work / FRUITLESS * (dead.len() as u64 + 1)).min(FRUITFUL * work);
                if 2 * trail.sets.updates > allowed {
                    return Some(dead);
                }
                let (when, deaths) = passed[option.index()];
                trail.sets.updates += 1;
                if when == round || deaths as usize == dead.len() || !trail.sets.is_live(option) {
                    continue;
                }
                let mark = trail.mark();
                let survives = trail.take(&[option]);
                trail.return_to(mark);
                if survives {
                    passed[option.index()] = (round, dead.len() as u32);
                } else {
                    dead.push(option);
                    trail.bar(option).then_some(())?;
                }
            }
            if job.stop_reason().is_some() {
                return Some(dead);
            }
        }
        if dead.len() == dead_before {
            break;
        }
    }
    Some(dead)
}
