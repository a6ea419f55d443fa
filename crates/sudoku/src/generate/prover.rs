//! The generator's questions, put to the lane solver for classic 9×9 puzzles, and else to the
//! general solver.
//!
//! A dig's solution is known, so its clues are unique unless some solution differs from that one in
//! the gap. That is one search for each cell of the gap, with the known value barred.

use pavane_core::Engine;
use pavane_gpu::sudoku::ENDS_GAP;

use super::{
    dig::{Dig, Random},
    fill,
};
use crate::{
    Grade, Puzzle, Rules,
    cover::Cover,
    lanes::{Bar, CELLS, Cells, Goal, LaneSolver},
    solve::Run,
};

/// The work that may go into one question above 9×9: about a millisecond.
const BUDGET: u64 = 1_000_000;

/// A 9×9 grid with no more clues than this mostly needs them, and is slow to search.
const SPARSE: u8 = 29;

/// Why attempts could not be finished.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Stopped,
    NoGrid,
}

/// One thread's solver.
pub(super) enum Prover<'r> {
    Lanes(LaneSolver),
    General(&'r Rules, Cover, Run<'r>),
}

impl<'r> Prover<'r> {
    pub fn new(rules: &'r Rules, run: Run<'r>) -> Self {
        if *rules == Rules::default() {
            Self::Lanes(run.lanes())
        } else {
            Self::General(rules, Cover::new(rules), run)
        }
    }

    /// A random full grid from each source of random numbers.
    pub fn full_grids(
        &mut self,
        randoms: &mut [Random],
        stop: &dyn Fn() -> bool,
    ) -> Result<Vec<Vec<u8>>, Halt> {
        match *self {
            Self::Lanes(ref mut lanes) => {
                fill::by_solving(lanes, randoms, stop).ok_or(Halt::Stopped)
            }
            Self::General(rules, ..) if rules.is_classic() => {
                Ok(randoms.iter_mut().map(|random| fill::directly(rules.shape(), random)).collect())
            }
            Self::General(rules, _, run) => {
                randoms.iter_mut().map(|random| fill::by_searching(rules, random, run)).collect()
            }
        }
    }

    /// Has the GPU, if there is one, make all the trials of as many digs as it can.
    pub fn dig_on_gpu(&mut self, digs: &mut [Dig], stop: &dyn Fn() -> bool) {
        if let Self::Lanes(lanes) = self
            && let Some(gpu) = lanes.gpu()
        {
            let tasks: Vec<[Cells; 2]> = digs.iter().map(|dig| [cells(dig), order(dig)]).collect();
            gpu.dig(&tasks, stop, &mut |dig, _, clues| digs[dig].finish(clues));
        }
    }

    /// Marks the digs whose gap cannot be proved needless.
    pub fn try_gaps(&mut self, digs: &mut [&mut Dig], stop: &dyn Fn() -> bool) -> Result<(), Halt> {
        let finished = match self {
            Self::Lanes(lanes) => try_in_lanes(lanes, digs, narrowed, stop)
                .and_then(|()| try_in_lanes(lanes, digs, |dig| Some(cells(dig)), stop)),
            Self::General(rules, cover, run) => digs.iter_mut().try_for_each(|dig| {
                dig.gap_is_needed = !is_needless(rules, cover, *run, dig);
                (!stop()).then_some(())
            }),
        };
        finished.ok_or(Halt::Stopped)
    }

    /// Which of the finished digs are worth rating, which takes far longer than solving.
    ///
    /// No expert puzzle falls to the lane solver without a guess, and few extreme ones to only one.
    pub fn shortlist(&mut self, digs: &[Dig], grade: Option<Grade>) -> Vec<bool> {
        let (Self::Lanes(lanes), Some(Grade::Expert | Grade::Extreme)) = (self, grade) else {
            return vec![true; digs.len()];
        };
        let fewest = if grade == Some(Grade::Extreme) { 2 } else { 1 };
        let puzzles: Vec<Cells> = digs.iter().map(cells).collect();
        let answers = lanes.solve_barred(&puzzles, &[], Goal::Unique, &|| false);
        answers.iter().map(|answer| answer.guesses >= fewest).collect()
    }
}

fn cells(dig: &Dig) -> Cells {
    dig.clues[..].try_into().expect("the grid is 9×9")
}

/// A dig's trials as the GPU takes them.
fn order(dig: &Dig) -> Cells {
    let (mut order, mut length) = ([0; CELLS], 0);
    for gap in dig.trials() {
        for &cell in gap {
            order[length] = cell as u8;
            length += 1;
        }
        order[length - 1] |= ENDS_GAP;
    }
    order
}

/// A sparse dig's clues, with two values given throughout. That leaves a far shorter search, and
/// any other solution that it finds is one of the dig's too.
fn narrowed(dig: &Dig) -> Option<Cells> {
    let mut clues = cells(dig);
    if clues.iter().map(|&clue| u8::from(clue != 0)).sum::<u8>() > SPARSE {
        return None;
    }
    let first = dig.solution[*dig.gap.first()?] % 9 + 1;
    let second = first % 9 + 1;
    for (clue, &value) in clues.iter_mut().zip(&dig.solution) {
        *clue |= value * u8::from((value == first) | (value == second));
    }
    dig.gap.iter().for_each(|&cell| clues[cell] = 0);
    Some(clues)
}

/// Looks for another solution to each dig that is still in doubt, from the clues that `start` gives.
fn try_in_lanes(
    lanes: &mut LaneSolver,
    digs: &mut [&mut Dig],
    start: impl Fn(&Dig) -> Option<Cells>,
    stop: &dyn Fn() -> bool,
) -> Option<()> {
    let room = digs.len();
    let (mut puzzles, mut bars) = (Vec::with_capacity(room), Vec::with_capacity(room));
    let mut owners = Vec::with_capacity(room);
    for (owner, dig) in digs.iter().enumerate().filter(|(_, dig)| !dig.gap_is_needed) {
        let Some(mut clues) = start(dig) else { continue };
        for &cell in dig.gap {
            owners.push(owner);
            puzzles.push(clues);
            bars.push(Bar { cell: cell as u8, digit: dig.solution[cell] });
            // Solutions that differ here are covered, so the later searches need not find them.
            clues[cell] = dig.solution[cell];
        }
    }
    let answers = lanes.solve_barred(&puzzles, &bars, Goal::Count(1), stop);
    for (owner, answer) in owners.into_iter().zip(answers) {
        digs[owner].gap_is_needed |= answer.finished.then_some(answer.count > 0)?;
    }
    Some(())
}

fn is_needless(rules: &Rules, cover: &Cover, run: Run, dig: &Dig) -> bool {
    let known = |cell: usize| cover.option(cell, dig.solution[cell]);
    let puzzle = Puzzle::under(rules, dig.clues.clone());
    // The work that this engine counts does not depend on the vector instructions.
    let search = run.limited(cover.search(&puzzle)).engine(Engine::Cells);
    dig.gap.iter().enumerate().all(|(earlier, &cell)| {
        let agreeing = dig.gap[..earlier].iter().copied().map(known);
        let mut search = search.clone().given(agreeing).bar([known(cell)]);
        if rules.shape().size() <= 9 {
            search.first() == Ok(None)
        } else {
            search
                .advance(BUDGET)
                .is_ok_and(|found| found.solutions.is_empty() && found.rest.is_empty())
        }
    })
}
