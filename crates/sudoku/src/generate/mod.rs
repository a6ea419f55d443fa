//! Making puzzles: fill a grid at random, then take out each clue that uniqueness does not need.
//!
//! A seed stands for an endless row of *attempts*, each with random numbers of its own. The puzzles
//! are those attempts, in order, that are found to have the grade. So it makes no difference how the
//! attempts are shared out among threads and lanes.

mod dig;
mod fill;
mod prover;
mod symmetry;
#[cfg(test)]
mod tests;
mod text;

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
    time::Duration,
};

use pavane_core::{CancelToken, DeviceError, Engine, StopReason, simd::InstructionSet};

pub use symmetry::{Symmetry, UnknownSymmetry};

use crate::{
    Grade, Grid, Puzzle, Rules, Shape, Solver, gpu,
    stream::ordered::{self, Supply},
};
use dig::Recipe;
use prover::{Halt, Prover};

/// Makes puzzles that have exactly one solution.
///
/// The seed, rules, symmetry and grade settle the puzzles; asking for more only adds to the end.
/// No clue can be taken out without losing uniqueness, the symmetry or, above 9×9, the grade.
/// Above 9×9, a clue also stays if a fixed amount of work cannot prove it needless.
///
/// ```
/// # use pavane_sudoku::{Generator, Grade, Outcome, Symmetry};
/// let generator = Generator::new(7).grade(Grade::Hard).symmetry(Symmetry::Rotate180);
/// for made in generator.generate(3)? {
///     assert_eq!(made.puzzle.solve(), Outcome::Unique(made.solution));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    rules: Rules,
    symmetry: Symmetry,
    grade: Option<Grade>,
    /// Holds the threads, the instruction set and the limits.
    solver: Solver,
}

/// A puzzle that a [`Generator`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Grid,
}

/// Why a [`Generator`] made fewer puzzles than it was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Puzzles of this size and symmetry never, or hardly ever, have the grade.
    #[error("none of {attempts} {size}×{size} puzzles was {grade}; try another grade or size")]
    #[non_exhaustive]
    GradeOutOfReach {
        /// The grade that was asked for.
        grade: Grade,
        /// The size of the grid.
        size: usize,
        /// How many puzzles were tried.
        attempts: u64,
    },
    /// The rules contradict each other, as some irregular regions do.
    #[error("no grid obeys these rules")]
    NoGrid,
    /// The rules have killer cages.
    #[error("killer puzzles cannot be generated")]
    Cages,
    /// The time ran out, or the work was cancelled.
    #[error("{reason} after {made} puzzles")]
    #[non_exhaustive]
    Stopped {
        /// What stopped it.
        reason: StopReason,
        /// How many puzzles had been passed on.
        made: u64,
    },
    /// The GPU could not be opened, or failed.
    #[error(transparent)]
    Device(DeviceError),
}

/// Attempts that one thread makes together.
#[derive(Default)]
struct Share<T> {
    attempts: Range<u64>,
    /// The first attempt that gave a puzzle, or the end of the range.
    first_hit: u64,
    /// How many puzzles there are, and what has been made of them.
    count: usize,
    made: T,
    halt: Option<Halt>,
}

impl Generator {
    /// A generator of minimal 9×9 puzzles of any grade, which uses every core.
    pub fn new(seed: u64) -> Self {
        let (rules, symmetry) = (Rules::classic(Shape::CLASSIC), Symmetry::None);
        Self { seed, rules, symmetry, grade: None, solver: Solver::new() }
    }

    /// Sets the size of the grid and of its boxes, with the classic rules.
    pub fn shape(self, shape: Shape) -> Self {
        self.rules(Rules::classic(shape))
    }

    /// Sets the shape and the variants: diagonals, windows or irregular regions.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Gives the pattern of clues a symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Keeps to puzzles to which [`rate`](crate::rate) gives this grade.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// Sets the most threads; 0 is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { solver: self.solver.threads(threads), ..self }
    }

    /// [`Engine::Gpu`] makes classic 9×9 puzzles on a GPU. The puzzles do not depend on the engine.
    pub fn engine(self, engine: Engine) -> Self {
        let engine = if engine == Engine::Gpu { engine } else { Engine::Auto };
        Self { solver: self.solver.engine(engine), ..self }
    }

    /// How many searches a GPU has finished, if one was asked for. An attempt takes two.
    pub fn gpu_searches(&self) -> Option<u64> {
        self.solver.gpu_searches()
    }

    /// Caps the vector instructions.
    pub fn instruction_set(self, instruction_set: InstructionSet) -> Self {
        Self { solver: self.solver.instruction_set(instruction_set), ..self }
    }

    /// Limits the time of each call.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { solver: self.solver.timeout(timeout), ..self }
    }

    /// Lets another thread stop the work.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { solver: self.solver.cancel_token(token), ..self }
    }

    /// The first `count` puzzles.
    pub fn generate(&self, count: usize) -> Result<Vec<Generated>, GenerateError> {
        let mut puzzles = Vec::new();
        self.stream(count as u64, |made| {
            puzzles.push(made);
            ControlFlow::Continue(())
        })?;
        Ok(puzzles)
    }

    /// Passes the first `count` puzzles to `sink`, one at a time and in order, until it breaks.
    /// Memory stays bounded however many there are and however slow the sink is.
    pub fn stream(
        &self,
        count: u64,
        mut sink: impl FnMut(Generated) -> ControlFlow<()> + Send,
    ) -> Result<(), GenerateError> {
        self.in_shares(
            count,
            |made| made,
            |made, wanted| made.into_iter().take(wanted).try_for_each(&mut sink),
        )
    }

    /// Has each thread `prepare` its puzzles, and passes the results to `sink` in order, with how
    /// many of their puzzles are wanted, which is never 0.
    fn in_shares<T: Default + Send>(
        &self,
        count: u64,
        prepare: impl Fn(Vec<Generated>) -> T + Sync,
        mut sink: impl FnMut(T, usize) -> ControlFlow<()> + Send,
    ) -> Result<(), GenerateError> {
        if !self.rules.cages().is_empty() {
            return Err(GenerateError::Cages);
        }
        if count == 0 {
            return Ok(());
        }
        if self.gpu_searches().is_some() {
            pavane_gpu::open().map_err(GenerateError::Device)?;
        }
        let (run, recipe) = (self.solver.start(), Recipe::new(self));
        let ended = AtomicBool::new(false);
        let stop = || ended.load(Ordering::Relaxed) || run.must_stop();
        let (mut begun, mut made, passed) = (0, 0, AtomicU64::new(count));
        let threads = self.solver.thread_count();

        let fill = |share: &mut Share<T>| {
            share.attempts = begun
                ..self.end_of_share(begun, count, passed.load(Ordering::Relaxed) / threads as u64);
            begun = share.attempts.end;
            Ok(if self.grade.is_none() && begun == count { Supply::Last } else { Supply::Backlog })
        };
        let mut pass_on = |share: &mut Share<T>| {
            if let Some(error) = self.solver.device_error() {
                return Err(Err(GenerateError::Device(error)));
            }
            let reason =
                if run.is_cancelled() { StopReason::Cancelled } else { StopReason::TimeLimit };
            match share.halt {
                Some(Halt::Stopped) => return Err(Err(GenerateError::Stopped { reason, made })),
                Some(Halt::NoGrid) => return Err(Err(GenerateError::NoGrid)),
                None if made == 0 => self.check_patience(share.first_hit).map_err(Err)?,
                None => {}
            }
            passed.fetch_max(share.attempts.end, Ordering::Relaxed);
            let wanted = (count - made).min(share.count as u64);
            made += wanted;
            let is_sated =
                wanted > 0 && sink(std::mem::take(&mut share.made), wanted as usize).is_break();
            if is_sated || made == count { Err(Ok(())) } else { Ok(()) }
        };
        // The pipeline ends at the first error, which here carries the outcome.
        let outcome = ordered::run(
            threads,
            fill,
            || Prover::new(&recipe.rules, run),
            |prover, share| match recipe.attempt(share.attempts.clone(), prover, &stop) {
                Ok((first_hit, made)) => {
                    (share.first_hit, share.count, share.made) =
                        (first_hit, made.len(), prepare(made));
                }
                Err(halt) => share.halt = Some(halt),
            },
            |share| pass_on(share).inspect_err(|_| ended.store(true, Ordering::Relaxed)),
        );
        outcome.err().unwrap_or(Ok(()))
    }

    /// Shares are large enough to fill the lanes, but a few puzzles do not wait for hundreds. Nobody
    /// knows how many attempts a grade takes, so a thread makes `likely`: its part of those so far.
    fn end_of_share(&self, start: u64, count: u64, likely: u64) -> u64 {
        let most = match self.rules.shape().size() {
            _ if self.rules == Rules::default() && self.solver.start().uses_gpu() => {
                gpu::BATCH as u64 / 2
            }
            _ if self.rules == Rules::default() => 512,
            ..=9 => 8,
            _ => 1,
        };
        let wanted = if self.grade.is_some() { likely.max(16) } else { count - start };
        start + wanted.min(most)
    }

    /// Gives up on a grade that the first so many attempts have all missed.
    fn check_patience(&self, misses: u64) -> Result<(), GenerateError> {
        let size = self.rules.shape().size();
        let attempts = match size {
            ..=4 => 2_000,
            5..=9 => 20_000,
            _ => 200,
        };
        match self.grade {
            Some(grade) if misses >= attempts => {
                Err(GenerateError::GradeOutOfReach { grade, size, attempts })
            }
            _ => Ok(()),
        }
    }
}
