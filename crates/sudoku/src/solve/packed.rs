//! Solving grids that lie end to end in memory, as in an array, with no allocation for each.

use std::time::Instant;

use super::{Outcome, Run, Solver};
use crate::{
    Puzzle, PuzzleError, Rules, Shape,
    lanes::LaneSolver,
    stream::ordered::{self, Supply},
};

/// Grids that one thread solves together, and then what came of them.
#[derive(Default)]
struct Share<'v> {
    values: &'v mut [u8],
    counts: Vec<Option<u8>>,
    /// A value that no grid of this size has.
    stray: Option<u8>,
}

impl Solver {
    /// Replaces each grid of `values` with its solution, or with blanks if none was found.
    ///
    /// Gives for each the number of solutions: 0, 1, or 2 for several, and `None` if the search was
    /// stopped. With [`first`](Self::first), no second solution is looked for.
    ///
    /// ```
    /// # use pavane_sudoku::{Rules, Shape, Solver};
    /// let mut values = [[0, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 1], [1; 16], [0; 16]];
    /// let rules = Rules::classic(Shape::of_size(4)?);
    /// let counts = Solver::new().solve_in_place(&rules, values.as_flattened_mut())?;
    /// assert_eq!(counts, [Some(1), Some(0), Some(2)]);
    /// assert_eq!((&values[0][..4], values[1]), (&[1, 2, 3, 4][..], [0; 16]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_in_place(
        &self,
        rules: &Rules,
        values: &mut [u8],
    ) -> Result<Vec<Option<u8>>, PuzzleError> {
        let (size, cells) = (rules.shape().size(), rules.shape().cell_count());
        if !values.len().is_multiple_of(cells) {
            return Err(PuzzleError::CellCount { found: values.len() % cells, size });
        }
        let run = self.start();
        let (pace, blank) = (run.pace(), Puzzle::under(rules, vec![0; cells]));
        let (mut counts, mut rest) = (Vec::with_capacity(values.len() / cells), values);
        ordered::run(
            self.thread_count(),
            |share: &mut Share| {
                let left = rest.len() / cells;
                let grids = (1..left).find(|&it| pace.is_full(it, Some(&blank))).unwrap_or(left);
                (share.values, rest) = std::mem::take(&mut rest).split_at_mut(grids * cells);
                Ok(if rest.is_empty() { Supply::Last } else { Supply::Backlog })
            },
            || run.lanes(),
            |lanes, share| {
                let start = Instant::now();
                share.solve(run, rules, lanes);
                pace.note(share.counts.len(), start);
            },
            |share| {
                counts.append(&mut share.counts);
                self.report(counts.len());
                share.stray.map_or(Ok(()), |it| Err(PuzzleError::Value { value: it.into(), size }))
            },
        )?;
        Ok(counts)
    }
}

impl Share<'_> {
    fn solve(&mut self, run: Run<'_>, rules: &Rules, lanes: &mut LaneSolver) {
        let (shape, most) = (rules.shape(), self.values.iter().fold(0, |most, &it| it.max(most)));
        if usize::from(most) > shape.size() {
            self.stray = Some(most);
        } else if shape == Shape::CLASSIC && rules.is_classic() && run.shares_lanes() {
            let grids = self.values.as_chunks_mut().0;
            let answers = lanes.solve(grids, run.goal(), &|| run.must_stop());
            for (grid, answer) in grids.iter_mut().zip(answers) {
                *grid = if answer.finished && answer.count > 0 { answer.solution } else { [0; _] };
                self.counts.push(answer.finished.then_some(answer.count as u8));
            }
        } else {
            for grid in self.values.chunks_mut(shape.cell_count()) {
                let outcome = run.solve(&Puzzle::under(rules, grid.to_vec()));
                match outcome.grid() {
                    Some(solution) => grid.copy_from_slice(solution.values()),
                    None => grid.fill(0),
                }
                self.counts.push(outcome.count());
            }
        }
    }
}

impl Outcome {
    /// How many solutions were found: 0, 1, or 2 for several. `None` if the search was stopped.
    pub fn count(&self) -> Option<u8> {
        match self {
            Self::None => Some(0),
            Self::Unique(_) | Self::First(_) => Some(1),
            Self::Multiple(_) => Some(2),
            Self::Unknown => None,
        }
    }
}
