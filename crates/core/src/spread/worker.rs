//! Running tasks somewhere else, from nothing but a ledger's brief.

use std::{
    fmt,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::{
    Report, Task, Unreadable,
    message::{Found, pack, unpack},
    planner::Account,
    splitter::divide,
    subject::{Means, Shift, Subject},
};
use crate::{
    Problem, Search, SearchError, Solver,
    checkpoint::{Fingerprint, stored::digits},
    count::{Counter, Sum},
    engine::Pile,
    format::{self, Format, Reader},
    learn::Tuner,
    symmetry::Classes,
};

/// Runs the tasks of one [`Ledger`](super::Ledger). Threads can share it, and it keeps its engines
/// from one task to the next.
pub struct Worker {
    brief: String,
    /// The sums have only their terms.
    subjects: Vec<(Subject, Sum)>,
    /// A subject's tasks are one long walk to its tuner, since each alone is too short to learn from.
    tuners: Vec<OnceLock<Arc<Tuner>>>,
    /// About how many workers the ledger has.
    workers: usize,
}

/// One account in a brief. Problems are in the JSON format.
#[derive(Serialize, Deserialize)]
struct Sketch {
    problem: String,
    sum: Sum,
    means: SketchedMeans,
}

#[derive(Serialize, Deserialize)]
enum SketchedMeans {
    Walk,
    List,
    Sweep,
    /// The group's problem, the images of its options under each generator, and its order.
    Classes(String, Vec<Vec<u32>>, #[serde(with = "digits")] BigUint),
}

/// All that a worker has to know of some accounts.
pub(super) fn brief(accounts: &[Account], workers: usize) -> Vec<u8> {
    let text = |it: &Problem| format::to_string(it, Format::Json).expect("JSON holds any problem");
    let sketches = accounts.iter().map(|Account { subject, sum, .. }| Sketch {
        problem: text(subject.solver.problem()),
        sum: sum.share(Pile::default()),
        means: match &subject.means {
            Means::Plain | Means::Walk => SketchedMeans::Walk,
            Means::List => SketchedMeans::List,
            Means::Sweep => SketchedMeans::Sweep,
            Means::Classes(classes) => {
                let (problem, maps, order) = classes.group();
                SketchedMeans::Classes(text(problem), maps, order)
            }
        },
    });
    pack("brief", &(sketches.collect::<Vec<_>>(), workers))
}

impl Worker {
    /// A worker for the ledger that gave this [`brief`](super::Ledger::brief).
    pub fn new(brief: &[u8]) -> Result<Self, Unreadable> {
        let read = |text: &str| -> Result<Problem, Unreadable> {
            let document = Reader::new().format(Format::Json).read_str(text);
            Ok(document.map_err(|error| Unreadable(error.to_string()))?.into_problem())
        };
        let subject = |Sketch { problem, sum, means }| {
            let solver = Solver::new(&read(&problem)?);
            let means = match means {
                SketchedMeans::Walk => Means::Walk,
                SketchedMeans::List => Means::List,
                SketchedMeans::Sweep => Means::Sweep,
                SketchedMeans::Classes(problem, maps, order) => {
                    let group = (&read(&problem)?, maps, order);
                    let classes = Classes::rebuild(group, solver.clone(), sum.clone());
                    Means::Classes(Box::new(classes.map_err(|it| Unreadable(it.to_string()))?))
                }
            };
            Ok((Subject { solver, means }, sum))
        };
        let (sketches, workers) = unpack::<(Vec<Sketch>, usize)>("brief", brief)?;
        Ok(Self {
            brief: Fingerprint::of_bytes(brief),
            tuners: sketches.iter().map(|_| OnceLock::new()).collect(),
            subjects: sketches.into_iter().map(subject).collect::<Result<_, _>>()?,
            workers,
        })
    }

    /// Works at a task for about `budget`, and hands back the rest. A list comes back sooner if it
    /// is long, and a sweep, which cannot be divided, runs to its end.
    ///
    /// `configure` sets the threads, the engine, the memory and what may stop the search.
    pub fn run(
        &self,
        task: &Task,
        budget: Duration,
        configure: impl FnOnce(Search) -> Search,
    ) -> Result<Report, SearchError> {
        if task.brief != self.brief {
            return Err(SearchError::Unsupported("the task belongs to another ledger"));
        }
        let (started, (subject, terms)) = (Instant::now(), &self.subjects[task.account]);
        let mut counter = Counter::new(&configure(subject.solver.search()).settings)?;
        if matches!(subject.means, Means::Walk | Means::List) {
            let new = || Arc::new(Tuner::for_one_of(self.workers, &counter.job.settings));
            counter.tuner = Some(self.tuners[task.account].get_or_init(new).clone());
        }
        let counter = &counter;
        let (mut sum, deadline) = (terms.share(task.cubes.clone()), started.checked_add(budget));
        let shift = Shift { counter, deadline, expected: 0.0, keep: Some(&|_| {}) };
        let solutions = subject.work(&mut sum, &shift)?;
        let rest = match sum.rest {
            rest if rest.is_empty() => Vec::new(),
            rest if task.heirs == 1 => vec![rest],
            rest => divide(subject.solver.problem(), rest, task.heirs),
        };
        let found = sum.terms.into_iter().enumerate().filter(|(_, term)| !term.found.is_zero());
        Ok(Report {
            id: task.id,
            found: found.map(|(at, term)| Found(at, term.found)).collect(),
            rest,
            work: sum.work,
            nodes: sum.nodes,
            elapsed: started.elapsed(),
            solutions,
        })
    }
}

impl fmt::Debug for Worker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worker").field("brief", &self.brief).finish_non_exhaustive()
    }
}
