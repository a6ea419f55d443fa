//! Solving, counting, generating and rating Sudoku.
//!
//! Programs should depend on the `pavane` crate, which re-exports this one as `pavane::sudoku`.
//!
//! ```
//! # use pavane_sudoku::{Outcome, Puzzle};
//! let puzzle: Puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let Outcome::Unique(grid) = puzzle.solve() else { panic!("it has one solution") };
//! assert!(grid.to_string().starts_with("534678912"));
//! # Ok::<(), pavane_sudoku::BadLine>(())
//! ```
//!
//! A [`Reader`] gives the puzzles of a file. A [`Solver`] solves a batch with
//! [`solve_all`](Solver::solve_all), and turns a text of any length into answers with
//! [`stream`](Solver::stream). [`Rules`] holds the variants, and a [`Sheet`] prints puzzles.

mod check;
mod cover;
mod generate;
mod gpu;
mod lanes;
mod puzzle;
mod rating;
mod read;
mod solve;
mod stream;
mod write;

pub use check::Clash;
pub use generate::{GenerateError, Generated, Generator, Symmetry, UnknownSymmetry};
pub use puzzle::{
    Cage, Candidates, Cell, Grid, House, HouseKind, Puzzle, PuzzleError, Rules, Shape, Symbols,
};
pub use rating::{
    Candidate, Grade, Hint, Hints, Inference, Rating, RatingError, Score, Technique, UnknownGrade,
    hint, hints, rate,
};
pub use read::{BadLine, ReadError, ReadOptions, Reader, Variants};
pub use solve::{Outcome, Solver, Unfinished};
pub use stream::{Notice, StreamError, Summary, Task};
pub use write::{Format, Paper, Sheet, SheetFull};
