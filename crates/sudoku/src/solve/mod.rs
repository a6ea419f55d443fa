//! Solving and counting: the settings, and what comes back.

mod packed;
mod run;

use std::{
    convert::Infallible,
    fmt,
    num::NonZero,
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

use pavane_core::{BigUint, CancelToken, DeviceError, Engine, simd::InstructionSet};

pub(crate) use run::Run;

use crate::{
    Grid, Puzzle, Rules,
    cover::Cover,
    gpu,
    stream::ordered::{self, Supply},
};

/// How many sets of rules keep their exact-cover problem.
const KEPT_COVERS: usize = 4;

/// What solving a puzzle showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This is the only solution.
    Unique(Grid),
    /// This is one of several. Which one depends only on the puzzle and the engine.
    Multiple(Grid),
    /// This is a solution, and no other was looked for: see [`Solver::first`].
    First(Grid),
    /// There is no solution.
    None,
    /// The search ran out of time or was cancelled, or see [`Solver::device_error`].
    Unknown,
}

impl Outcome {
    /// The solution that was found, if any.
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Unique(grid) | Self::Multiple(grid) | Self::First(grid) => Some(grid),
            Self::None | Self::Unknown => None,
        }
    }

    /// One of `unique`, `multiple`, `solved`, `none` and `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(_) => "multiple",
            Self::First(_) => "solved",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

/// A count that ran out of time or was cancelled.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("the count was stopped after {found} solutions")]
pub struct Unfinished {
    /// The solutions found by then.
    pub found: BigUint,
}

pub(crate) type Count = Result<BigUint, Unfinished>;

/// Solves one puzzle, a batch or a stream, with chosen settings.
///
/// It builds the exact-cover problem for a set of rules once, and its clones share that.
///
/// ```
/// # use pavane_sudoku::{Puzzle, Solver};
/// let puzzles: [Puzzle; 2] = [".23.........4..1".parse()?, ".2.4.4.221434321".parse()?];
/// let solver = Solver::new().threads(2);
/// let outcomes = solver.solve_all(&puzzles);
/// assert_eq!([outcomes[0].status(), outcomes[1].status()], ["unique", "multiple"]);
/// assert_eq!(solver.count(&puzzles[1], None)?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    /// The engine for the CPU's share of the work.
    engine: Engine,
    gpu: Option<Arc<gpu::Record>>,
    instruction_set: InstructionSet,
    threads: usize,
    first: bool,
    timeout: Option<Duration>,
    timeout_each: Option<Duration>,
    cancel: Option<CancelToken>,
    listener: Option<Listener>,
    covers: Arc<Mutex<Vec<(Rules, Cover)>>>,
}

/// See [`Solver::on_progress`].
#[derive(Clone)]
pub(crate) struct Listener(pub Arc<dyn Fn(u64) + Send + Sync>);

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Listener")
    }
}

impl Puzzle {
    /// Solves the puzzle and finds out whether the solution is unique. A [`Solver`] has settings,
    /// and is faster on many puzzles.
    pub fn solve(&self) -> Outcome {
        thread_local!(static SOLVER: Solver = Solver::new());
        SOLVER.with(|solver| solver.solve(self))
    }
}

impl Solver {
    /// A solver that proves uniqueness, uses every core and has no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops at the first solution, and gives it as [`Outcome::First`].
    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// [`Engine::Gpu`] gives the answers of [`Engine::Auto`], and takes the classic 9×9 puzzles of
    /// batches and streams to a GPU. The other engines send 9×9 puzzles through the general solver too.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine: engine.on_cpu(), gpu: (engine == Engine::Gpu).then(Arc::default), ..self }
    }

    /// What has gone wrong with the GPU, if anything. It stops this solver and its clones for good,
    /// and the puzzles that were left are [`Outcome::Unknown`].
    pub fn device_error(&self) -> Option<DeviceError> {
        self.gpu.as_ref()?.failure()
    }

    /// How many searches a GPU has finished for this solver and its clones, if one was asked for.
    pub fn gpu_searches(&self) -> Option<u64> {
        self.gpu.as_deref().map(gpu::Record::searches)
    }

    /// The most threads for a batch or a stream; 0 is one for each core. A puzzle has one thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Caps the vector instructions.
    pub fn instruction_set(self, instruction_set: InstructionSet) -> Self {
        Self { instruction_set, ..self }
    }

    /// Limits the time of each call. The puzzles that are left by then are [`Outcome::Unknown`].
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Limits the time of each puzzle's search.
    pub fn timeout_each(self, timeout: Duration) -> Self {
        Self { timeout_each: Some(timeout), ..self }
    }

    /// Lets another thread stop the work.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Has `report` told, often and from any thread, how many puzzles of a batch are done, or how
    /// many solutions a [`count`](Self::count) has found.
    pub fn on_progress(self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Listener(Arc::new(report))), ..self }
    }

    fn report(&self, done: usize) {
        self.listener.iter().for_each(|listener| listener.0(done as u64));
    }

    /// Solves one puzzle on this thread.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        self.start().solve(puzzle)
    }

    /// Solves each puzzle. On 9×9 puzzles this is several times faster than a call for each.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Outcome> {
        let run = self.start();
        let (pace, mut rest) = (run.pace(), puzzles);
        let mut outcomes = Vec::with_capacity(puzzles.len());
        let Ok(_) = ordered::run::<(&[Puzzle], Vec<Outcome>), _, Infallible>(
            self.thread_count(),
            |(share, _)| {
                let full =
                    (1..rest.len()).find(|&count| pace.is_full(count, Some(&rest[count - 1])));
                (*share, rest) = rest.split_at(full.unwrap_or(rest.len()));
                Ok(if rest.is_empty() { Supply::Last } else { Supply::Backlog })
            },
            || run.lanes(),
            |lanes, (share, solved)| {
                let start = Instant::now();
                *solved = run.solve_all(lanes, share.iter());
                pace.note(share.len(), start);
            },
            |(_, solved)| {
                outcomes.append(solved);
                self.report(outcomes.len());
                Ok(())
            },
        );
        outcomes
    }

    /// Counts a puzzle's solutions, up to `limit` if there is one.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Result<BigUint, Unfinished> {
        self.start().count(puzzle, limit)
    }

    pub(crate) fn thread_count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let least = if self.gpu.is_some() { gpu::THREADS } else { 1 };
        if self.threads == 0 { cores().max(least) } else { self.threads }
    }

    /// Starts the clock for a call.
    pub(crate) fn start(&self) -> Run<'_> {
        Run::new(self)
    }

    fn cover(&self, puzzle: &Puzzle) -> Cover {
        let rules = puzzle.rules();
        if !rules.cages().is_empty() {
            // Cages are a puzzle's own, and its givens leave them far fewer fillings.
            return Cover::of_one(puzzle);
        }
        let covers = || self.covers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, cover)) = covers().iter().find(|(known, _)| known == rules) {
            return cover.clone();
        }
        // Built outside the lock, since each irregular puzzle may have rules of its own.
        let cover = Cover::new(rules);
        let mut covers = covers();
        covers.truncate(KEPT_COVERS - 1);
        covers.insert(0, (rules.clone(), cover.clone()));
        cover
    }
}
