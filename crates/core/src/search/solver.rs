//! A problem with its prepared engines, kept from one question to the next.

use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::Search;
use crate::{
    BranchingModel, Engine, Problem,
    engine::{Rule, Walker},
    learn::Tuner,
    simd::InstructionSet,
};

/// Answers questions about one problem. Clones are cheap and share the prepared engines.
///
/// An engine's structures are built when a search first needs them, and reused by later searches,
/// however the earlier ones ended. No answer depends on earlier questions.
///
/// ```
/// # use pavane_core::{Problem, Solver};
/// let problem = Problem::from_rows(3, 0, [vec![0, 1], vec![2], vec![0], vec![1, 2]])?;
/// let solver = Solver::new(&problem);
/// assert_eq!(solver.search().count()?, 2u32.into());
/// assert_eq!(solver.search().given([2]).first()?.unwrap().indices(), [2, 3]);
/// assert_eq!(solver.search().bar([1, 3]).first()?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver(Arc<Shared>);

struct Shared {
    problem: Problem,
    idle: Mutex<Vec<(Kind, Box<dyn Walker>)>>,
    /// The last model that was used, and its rule for this problem.
    learned: Mutex<Option<(BranchingModel, Option<Rule>)>>,
}

type Kind = (Engine, InstructionSet);

impl Solver {
    /// A solver for this problem.
    pub fn new(problem: &Problem) -> Self {
        let (idle, learned) = Default::default();
        Self(Arc::new(Shared { problem: problem.clone(), idle, learned }))
    }

    /// The problem that it solves.
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// Starts a question, with every setting at its default.
    pub fn search(&self) -> Search {
        Search::new(self.clone())
    }

    /// An engine that is as good as new.
    pub(crate) fn borrow(&self, engine: Engine, simd: InstructionSet) -> Loan {
        let kind = (engine, simd);
        let used = {
            let mut idle = lock(&self.0.idle);
            idle.iter().rposition(|(other, _)| *other == kind).map(|at| idle.swap_remove(at).1)
        };
        let walker = match used {
            Some(mut walker) => {
                walker.reset();
                walker
            }
            None => engine.prepare(self.problem(), simd),
        };
        Loan { solver: self.clone(), kind, walker: Some(walker), is_tuned: false }
    }

    /// A model's rule for the problem, if it suits. That is worked out once, however many threads ask.
    pub(crate) fn rule(&self, model: &BranchingModel, simd: InstructionSet) -> Option<Rule> {
        let mut learned = lock(&self.0.learned);
        learned.take_if(|(last, _)| last != model);
        learned.get_or_insert_with(|| (model.clone(), model.rule(self.problem(), simd))).1.clone()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(self.problem()).finish()
    }
}

/// An engine that goes back to its solver when it is dropped.
pub(crate) struct Loan {
    solver: Solver,
    kind: Kind,
    /// Present until the drop.
    walker: Option<Box<dyn Walker>>,
    is_tuned: bool,
}

impl Loan {
    /// Takes up the tuner's rule, and returns it, if it is new.
    pub fn follow<'a>(&mut self, tuner: &'a Tuner) -> Option<&'a Rule> {
        let rule = tuner.rule().filter(|_| !self.is_tuned)?;
        self.steer(rule);
        self.is_tuned = true;
        Some(rule)
    }
}

impl Deref for Loan {
    type Target = dyn Walker;

    fn deref(&self) -> &Self::Target {
        self.walker.as_deref().expect("a loan holds its engine")
    }
}

impl DerefMut for Loan {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.walker.as_deref_mut().expect("a loan holds its engine")
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(walker) = self.walker.take().filter(|_| !std::thread::panicking()) {
            lock(&self.solver.0.idle).push((self.kind, walker));
        }
    }
}

/// Frees a large value on another thread, or here if the system refuses one.
pub(crate) fn drop_elsewhere(value: impl Send + 'static) {
    drop(std::thread::Builder::new().spawn(move || drop(value)));
}

/// Locks a mutex even after a panic in a caller's callback, which is passed on by other means.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
