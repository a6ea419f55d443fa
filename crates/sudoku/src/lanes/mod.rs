//! The solver for classic 9×9 puzzles, which keeps one search node in each 16-bit vector lane.
//!
//! A cell is one vector of candidate sets, so every lane propagates at once and without a branch.
//! A lane that stalls splits in two and leaves one half on a shared stack, from which free lanes
//! refill. Lanes may hold nodes of many puzzles or of one.
//!
//! Lanes finish in an order that depends on their neighbours, but each puzzle's search tree depends
//! on that puzzle alone. The solution given is always the leftmost in the tree.
//!
//! There are three ways in: [`LaneSolver::solve`] for a batch, [`LaneSolver::solve_lines`] for
//! plain text, and [`solve_one`] for one puzzle a call.

mod branch;
mod propagate;
mod rounds;
mod stack;
#[cfg(test)]
mod tests;
mod text;
mod transpose;

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
};

use fearless_simd::{Level, Simd, dispatch};
use pavane_core::simd::InstructionSet;

use rounds::{Batch, Pause};
use stack::{Node, Stack};

use crate::gpu::{self, Gpu};

use crate::solve::Listener;

/// The number of cells in a grid.
pub(crate) const CELLS: usize = 81;

/// A grid in reading order: 0 for a blank, else a digit from 1 to 9.
pub(crate) type Cells = [u8; CELLS];

/// One cell's candidates in each lane: bit 0 for the digit 1, and so on.
type Candidates<S> = <S as Simd>::u16s;

/// The candidates of a blank cell.
const ANY_DIGIT: u16 = 0x1ff;

/// The lanes of the widest vector.
const MAX_LANES: usize = 32;

/// With this many nodes set aside (about 12 MB), puzzles are finished before others are begun.
const MAX_WAITING_NODES: usize = 1 << 16;

/// What to find out about each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// A solution, the same one that `Unique` gives. The count is 0 or 1.
    First,
    /// A solution, and whether there is another. The count is 0, 1 or 2.
    Unique,
    /// The number of solutions up to a limit, and no solution.
    Count(u64),
}

impl Goal {
    pub fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::Count(limit) => limit,
        }
    }
}

/// What was found out about one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    /// The solutions found, never more than the goal asks for.
    pub count: u64,
    /// False if the search was stopped first; `count` is then only a lower bound.
    pub finished: bool,
    /// A solution, if `count` is not 0 and the goal is not `Count`.
    pub solution: Cells,
    /// The nodes that were split. It depends on the puzzle alone if `count` is below the limit,
    /// and only [`LaneSolver::solve_barred`] is sure to count them.
    pub guesses: u32,
    /// The path to `solution`. Once `count` is at the limit, only paths below this one matter.
    path: u64,
}

impl Answer {
    const BLANK: Self =
        Self { count: 0, finished: true, solution: [0; CELLS], guesses: 0, path: u64::MAX };
}

/// A digit that a blank cell may not take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bar {
    pub cell: u8,
    pub digit: u8,
}

/// A solver for one thread. It keeps its buffers from batch to batch.
pub(crate) struct LaneSolver {
    level: Level,
    stack: Stack,
    answers: Vec<Answer>,
    /// The puzzles that `solve_lines` has read.
    parsed: Vec<Cells>,
    gpu: Option<Gpu>,
    listener: Option<Listener>,
}

impl LaneSolver {
    pub fn new(instruction_set: InstructionSet) -> Self {
        let level = instruction_set.level();
        Self {
            level,
            stack: Stack::new(),
            answers: Vec::new(),
            parsed: Vec::new(),
            gpu: None,
            listener: None,
        }
    }

    /// Tells the listener the first puzzle's count after each turn.
    pub fn counting_aloud(self, listener: Listener) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Has batches go to a GPU first, which gives the same counts and solutions.
    pub fn with_gpu(self, gpu: Option<Gpu>) -> Self {
        Self { gpu, ..self }
    }

    pub fn gpu(&mut self) -> Option<&mut Gpu> {
        self.gpu.as_mut()
    }

    /// How many puzzles to take at once, for a caller to whom `usual` is enough without a GPU.
    pub fn batch_size(&self, usual: usize) -> usize {
        if self.gpu.is_some() { gpu::BATCH } else { usual }
    }

    /// Gives an answer for each puzzle, in order. A batch of a thousand runs at full speed.
    ///
    /// `stop` is asked every fraction of a millisecond; once it says so, the puzzles that are left
    /// come back unfinished. Slow puzzles take turns, after all the quick ones.
    pub fn solve(&mut self, puzzles: &[Cells], goal: Goal, stop: &dyn Fn() -> bool) -> &[Answer] {
        let Some(gpu) = self.gpu.as_mut().filter(|_| goal.limit() > 0) else {
            return self.solve_barred(puzzles, &[], goal, stop);
        };
        let mut answers = std::mem::take(&mut self.answers);
        answers.resize(puzzles.len(), Answer::BLANK);
        let left = gpu.solve(puzzles, goal, stop, &mut |puzzle, count, &solution| {
            answers[puzzle] = Answer { count: count.into(), solution, ..Answer::BLANK };
        });
        let slow: Vec<Cells> = left.iter().map(|&puzzle| puzzles[puzzle]).collect();
        for (puzzle, answer) in left.into_iter().zip(self.solve_barred(&slow, &[], goal, stop)) {
            answers[puzzle] = answer.clone();
        }
        self.answers = answers;
        &self.answers
    }

    /// As [`solve`](Self::solve), but never on a GPU, and with each puzzle under the bar at the same
    /// index, if there is one.
    pub fn solve_barred(
        &mut self,
        puzzles: &[Cells],
        bars: &[Bar],
        goal: Goal,
        stop: &dyn Fn() -> bool,
    ) -> &[Answer] {
        self.answers.clear();
        self.answers.resize(puzzles.len(), Answer::BLANK);
        let stack = &mut self.stack;
        let answers = &mut self.answers[..];
        let mut batch = Batch { puzzles, bars, goal, answers, begun: 0, any_at_limit: false };
        // The nodes of slow puzzles, a list for each, in the order of their turns.
        let mut waiting = VecDeque::<Vec<Node>>::new();
        loop {
            let crowded = waiting.iter().map(Vec::len).sum::<usize>() > MAX_WAITING_NODES;
            let begin_more = !crowded && batch.begun < puzzles.len();
            let mut resumed = Vec::new();
            if !begin_more {
                let turn = if crowded { waiting.pop_back() } else { waiting.pop_front() };
                let Some(nodes) = turn else { break };
                resumed = nodes;
                stack.take_from(&mut resumed);
            }
            let pause =
                dispatch!(self.level, s => rounds::run(s, stack, &mut batch, begin_more, stop));
            self.listener.iter().for_each(|listener| listener.0(batch.answers[0].count));

            let mut unfinished = BTreeMap::<usize, Vec<Node>>::new();
            for node in resumed.into_iter().chain(stack.drain()) {
                if batch.matters(node.origin) {
                    unfinished.entry(node.origin.puzzle()).or_default().push(node);
                }
            }
            waiting.extend(unfinished.into_values());
            if pause == Pause::Stopped {
                let begun = waiting.iter().map(|nodes| nodes[0].origin.puzzle());
                for puzzle in begun.chain(batch.begun..puzzles.len()) {
                    batch.answers[puzzle].finished = false;
                }
                break;
            }
        }
        &self.answers
    }
}

/// Solves one puzzle on a solver that the thread keeps, so that a call allocates nothing.
pub(crate) fn solve_one(
    puzzle: &Cells,
    goal: Goal,
    instruction_set: InstructionSet,
    stop: &dyn Fn() -> bool,
) -> Answer {
    thread_local! {
        static SOLVER: RefCell<LaneSolver> = RefCell::new(LaneSolver::new(InstructionSet::Baseline));
    }
    SOLVER.with_borrow_mut(|solver| {
        solver.level = instruction_set.level();
        solver.solve(std::slice::from_ref(puzzle), goal, stop)[0].clone()
    })
}
