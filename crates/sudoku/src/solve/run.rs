//! One call of a solver. Classic 9×9 puzzles go to the lane solver, and others to the general one.

use std::time::{Duration, Instant};

use pavane_core::{CancelToken, Engine, Search, SearchError, Uniqueness};

use super::{Count, Listener, Outcome, Solver, Unfinished};
use crate::{
    Puzzle, Shape,
    cover::Cover,
    gpu,
    lanes::{self, Goal, LaneSolver},
    stream::pace::Pace,
};

/// A solver with the deadline of one call.
#[derive(Clone, Copy)]
pub(crate) struct Run<'s> {
    solver: &'s Solver,
    deadline: Option<Instant>,
}

impl<'s> Run<'s> {
    pub fn new(solver: &'s Solver) -> Self {
        Self { solver, deadline: None }.within(solver.timeout)
    }

    fn within(self, timeout: Option<Duration>) -> Self {
        let other = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline: self.deadline.into_iter().chain(other).min(), ..self }
    }

    /// Starts a puzzle's own clock.
    pub fn for_one_puzzle(self) -> Self {
        self.within(self.solver.timeout_each)
    }

    pub fn is_cancelled(&self) -> bool {
        self.solver.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }

    pub fn must_stop(&self) -> bool {
        self.is_cancelled()
            || self.solver.device_error().is_some()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn lanes(&self) -> LaneSolver {
        let gpu = self.solver.gpu.as_ref().and_then(gpu::Record::open);
        LaneSolver::new(self.solver.instruction_set).with_gpu(gpu)
    }

    pub fn uses_gpu(&self) -> bool {
        self.solver.gpu.is_some() && self.shares_lanes()
    }

    pub fn pace(&self) -> Pace {
        if self.uses_gpu() { Pace::fixed(gpu::BATCH) } else { Pace::new() }
    }

    pub fn goal(&self) -> Goal {
        if self.solver.first { Goal::First } else { Goal::Unique }
    }

    /// Whether classic 9×9 puzzles share the lanes. With a clock each, they cannot.
    pub fn shares_lanes(&self) -> bool {
        self.solver.engine == Engine::Auto && self.solver.timeout_each.is_none()
    }

    /// Whether the puzzle shares the lanes with others.
    fn is_quick(&self, puzzle: &Puzzle) -> bool {
        self.shares_lanes() && self.lane_cells(puzzle).is_some()
    }

    fn lane_cells<'p>(&self, puzzle: &'p Puzzle) -> Option<&'p lanes::Cells> {
        let plain = puzzle.shape() == Shape::CLASSIC && puzzle.rules().is_classic();
        let fits = plain && puzzle.marks().is_none() && self.solver.engine == Engine::Auto;
        puzzle.givens().values().try_into().ok().filter(|_| fits)
    }

    pub fn solve_all<'p>(
        &self,
        lanes: &mut LaneSolver,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
    ) -> Vec<Outcome> {
        let answers = self.in_lanes(lanes, puzzles, self.goal());
        answers
            .map(|(p, answer)| answer.map_or_else(|| self.solve(p), |a| self.outcome(p, a)))
            .collect()
    }

    pub fn count_all<'p>(
        &self,
        lanes: &mut LaneSolver,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        limit: Option<u64>,
    ) -> Vec<Count> {
        let answers = self.in_lanes(lanes, puzzles, Goal::Count(limit.unwrap_or(u64::MAX)));
        answers.map(|(p, answer)| answer.map_or_else(|| self.count(p, limit), lane_count)).collect()
    }

    /// Each puzzle, with the lane solver's answer if it is one that shares the lanes.
    fn in_lanes<'p, 'l>(
        &self,
        lanes: &'l mut LaneSolver,
        puzzles: impl Iterator<Item = &'p Puzzle> + Clone,
        goal: Goal,
    ) -> impl Iterator<Item = (&'p Puzzle, Option<&'l lanes::Answer>)> {
        let quick = puzzles.clone().filter(|puzzle| self.is_quick(puzzle));
        let cells: Vec<_> = quick.filter_map(|puzzle| self.lane_cells(puzzle)).copied().collect();
        let mut answers = lanes.solve(&cells, goal, &|| self.must_stop()).iter();
        puzzles.map(move |puzzle| (puzzle, self.is_quick(puzzle).then(|| answers.next()).flatten()))
    }

    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        let run = self.for_one_puzzle();
        if let Some(answer) = run.alone_in_lanes(puzzle, self.goal()) {
            return self.outcome(puzzle, &answer);
        }
        let Some((cover, mut search)) = run.search(puzzle) else { return Outcome::Unknown };
        let grid = |options: &[_]| cover.decode(puzzle, options);
        let outcome = if self.solver.first {
            search
                .first()
                .map(|found| found.map_or(Outcome::None, |one| Outcome::First(grid(&one))))
        } else {
            search.uniqueness().map(|found| match found {
                Uniqueness::None => Outcome::None,
                Uniqueness::Unique(only) => Outcome::Unique(grid(&only)),
                Uniqueness::Multiple(first, _) => Outcome::Multiple(grid(&first)),
            })
        };
        outcome.unwrap_or(Outcome::Unknown)
    }

    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Count {
        let run = self.for_one_puzzle();
        if let Some(answer) = run.alone_in_lanes(puzzle, Goal::Count(limit.unwrap_or(u64::MAX))) {
            return lane_count(&answer);
        }
        let (_, mut search) = run.search(puzzle).ok_or_else(Unfinished::default)?;
        if let Some(Listener(report)) = self.solver.listener.clone() {
            search = search.on_progress(move |progress| report(progress.statistics.solutions));
        }
        limit.into_iter().fold(search, Search::limit).count().map_err(|error| match error {
            SearchError::Stopped { found, .. } => Unfinished { found },
            _ => Unfinished::default(),
        })
    }

    fn alone_in_lanes(&self, puzzle: &Puzzle, goal: Goal) -> Option<lanes::Answer> {
        let cells = self.lane_cells(puzzle)?;
        let stop = || self.must_stop();
        let Some(listener) =
            self.solver.listener.clone().filter(|_| matches!(goal, Goal::Count(_)))
        else {
            return Some(lanes::solve_one(cells, goal, self.solver.instruction_set, &stop));
        };
        let lanes = LaneSolver::new(self.solver.instruction_set);
        lanes.counting_aloud(listener).solve(&[*cells], goal, &stop).first().cloned()
    }

    fn outcome(&self, puzzle: &Puzzle, answer: &lanes::Answer) -> Outcome {
        let grid = || puzzle.givens().refilled(answer.solution);
        match answer.count {
            _ if !answer.finished => Outcome::Unknown,
            0 => Outcome::None,
            _ if self.solver.first => Outcome::First(grid()),
            1 => Outcome::Unique(grid()),
            _ => Outcome::Multiple(grid()),
        }
    }

    /// The general solver's search, unless it is too late to start one.
    fn search(&self, puzzle: &Puzzle) -> Option<(Cover, Search)> {
        let cover = (!self.must_stop()).then(|| self.solver.cover(puzzle))?;
        let search = self.limited(cover.search(puzzle));
        Some((cover, search))
    }

    /// A search with the solver's settings, and the time that is left.
    pub fn limited(&self, search: Search) -> Search {
        let Solver { engine, instruction_set, cancel, .. } = self.solver;
        let search = search.engine(*engine).instruction_set(*instruction_set);
        let search = cancel.iter().cloned().fold(search, Search::cancel_token);
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        left.into_iter().fold(search, Search::timeout)
    }
}

fn lane_count(answer: &lanes::Answer) -> Count {
    let found = answer.count.into();
    if answer.finished { Ok(found) } else { Err(Unfinished { found }) }
}
