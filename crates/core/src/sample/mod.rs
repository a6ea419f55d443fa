//! Questions about all the solutions at once: uniform samples, and a count for each option.
//!
//! Each independent part gets a [`survey`]. Where its solutions can be listed or swept, that gives
//! a [`table`], which answers both questions. Any other part is [`branch`]ed on: samples find their
//! way by the counts of the branches, in a [`descent`], and a [`tally`] adds the branches up.

mod branch;
mod descent;
mod draw;
mod large;
mod survey;
mod table;
mod tally;

use std::ops::ControlFlow;

use survey::Prospect;
pub use tally::OptionCounts;

use crate::{Batch, Search, SearchError, Solution, search::job::Settings};

impl Search {
    /// So many solutions, each drawn independently and with exactly the same chance as every other.
    /// They may repeat. The list is empty if there is no solution. The limit does not apply.
    ///
    /// The [`seed`](Self::seed) settles the samples, whatever the CPU and the threads, as long as
    /// the same tables fit in [`memory`](Self::memory).
    ///
    /// ```
    /// # use pavane_core::{Problem, Solver};
    /// let problem = Problem::from_rows(3, 0, [vec![0, 1], vec![2], vec![0], vec![1, 2]])?;
    /// let samples = Solver::new(&problem).search().seed(7).sample(1000)?;
    /// let firsts = samples.iter().filter(|sample| sample.indices() == [0, 1]).count();
    /// assert!((450..550).contains(&firsts));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&mut self, samples: usize) -> Result<Vec<Solution>, SearchError> {
        self.gather(|search, keep| search.stream_samples(samples as u64, keep))
    }

    /// Passes the solutions that [`sample`](Self::sample) would give to `sink`, in order and on the
    /// calling thread, until it breaks. Batches are never empty, and memory stays bounded.
    pub fn stream_samples(
        &mut self,
        samples: u64,
        mut sink: impl FnMut(&Batch) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let mut given = 0;
        let mut sink = |batch: &Batch| {
            given += batch.len();
            sink(batch)
        };
        let end = self.with_counter(|counter| Ok(draw::run(counter, samples, &mut sink)))?;
        end.map_err(|reason| SearchError::stopped(reason, given))
    }

    /// The number of solutions, and how many of them hold each option. The limit does not apply.
    ///
    /// ```
    /// # use pavane_core::{Problem, Solver};
    /// let problem = Problem::from_rows(3, 0, [vec![0], vec![1, 2], vec![1], vec![2], vec![0, 1, 2]])?;
    /// let counts = Solver::new(&problem).search().bar([4]).count_per_option()?;
    /// assert_eq!(counts.total, 2u32.into());
    /// assert_eq!(counts.per_option, [2u32, 1, 1, 1, 0].map(Into::into));
    /// assert!(counts.forced().eq([0]) && counts.impossible().eq([4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_per_option(&mut self) -> Result<OptionCounts, SearchError> {
        self.with_counter(|counter| {
            let Settings { solver, cube, .. } = &counter.job.settings;
            Ok(tally::of_cube(counter, solver.problem(), cube, Prospect::Unknown, 0)?)
        })
    }
}
