//! Spreading a count or a list over processes and machines.
//!
//! Both ways start from a plan that is the same on every machine, and keeps the gains from
//! independent parts, symmetry and sweeps.
//!
//! - With [`Search::count_part`](crate::Search::count_part), each process makes the plan and counts
//!   its own [`Part`] of it. They need not talk, and [`merge()`] gives the total.
//! - With a [`Ledger`], one process hands out [`Task`]s, a [`Worker`] runs each for a while, and what
//!   is left of it comes back as new tasks. So no tree is too lopsided to stay balanced.
//!
//! ```
//! # use std::time::Duration;
//! # use pavane_core::{Problem, Solver, spread::{Goal, Worker}};
//! let square = |at: usize| (at / 10, at % 10);
//! let queens = (0..100).map(square).map(|(y, x)| [y, 10 + x, 20 + y + x, 48 + y - x]);
//! let problem = Problem::from_rows(20, 38, queens)?;
//! let mut ledger = Solver::new(&problem).search().ledger(Goal::Count, 4)?;
//! let worker = Worker::new(&ledger.brief())?;
//! while !ledger.is_complete() {
//!     for task in ledger.take(4) {
//!         ledger.record(&worker.run(&task, Duration::from_secs(1), |search| search)?);
//!     }
//! }
//! assert_eq!(ledger.found(), 724u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deck;
mod ledger;
mod merge;
mod message;
mod part;
mod planner;
mod result;
mod rivals;
mod splitter;
mod subject;
mod tree;
mod worker;

pub use ledger::Ledger;
pub use merge::{MergeError, merge};
pub use message::{Report, Task, Unreadable};
pub use part::{NotAPart, Part};
pub(crate) use planner::Planner;
pub use result::PartResult;
pub use worker::Worker;

/// The question that is spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The number of solutions.
    Count,
    /// The number of classes, as [`Search::count_distinct`](crate::Search::count_distinct) gives it.
    /// There must be no given or barred options.
    CountDistinct,
    /// The solutions themselves. Only a [`Ledger`] can list them.
    List,
}
