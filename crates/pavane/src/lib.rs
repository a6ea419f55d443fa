//! A fast exact-cover solver.
//!
//! A [`Problem`] has *items*, and *options* that are sets of items. A solution is a set of options
//! that covers each primary item exactly once. Items can also be secondary, take colours, or have a
//! [`Multiplicity`].
//!
//! ```
//! use pavane::{Problem, Solver};
//!
//! let mut builder = Problem::builder();
//! for item in ["a", "b", "c"] {
//!     builder.primary(item)?;
//! }
//! for option in [&["a", "b"][..], &["c"], &["a"], &["b", "c"]] {
//!     builder.add_option(option.iter().copied())?;
//! }
//! let solver = Solver::new(&builder.build());
//!
//! assert_eq!(solver.search().count()?, 2u32.into());
//! let solution = solver.search().given([2]).first()?.expect("option 2 is in a solution");
//! assert_eq!(solution.indices(), [2, 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | describe a problem | [`ProblemBuilder`], [`Problem::from_rows`], [`Matrix`] |
//! | read or write a file | [`mod@format`] |
//! | find, list, count or estimate solutions | [`Solver`], [`Search`] |
//! | solve and draw queens, tilings and other puzzles | [`models`] |
//! | check a solution | [`verify`] |
//! | watch Dancing Links at work | [`trace`] |
//!
//! The default feature `cli` builds the `pavane` command. A program that only uses the library can
//! set `default-features = false`.

// The command uses the library by its public name, as any other program would.
#[cfg(feature = "cli")]
extern crate self as pavane;
#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command;
pub use pavane_core::*;
pub use pavane_models as models;
pub use pavane_sudoku as sudoku;
