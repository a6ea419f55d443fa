//! Carrying a search's settings over to other problems, for answers that take several searches.

use std::time::Duration;

use super::{Search, Solver, Statistics};
use crate::{Cube, Method, Problem};

impl Search {
    /// A search of another problem with the same settings, apart from those that belong to this
    /// problem: the given and barred options, the group and the checkpoint.
    pub fn transfer(&self, problem: &Problem) -> Self {
        let mut search = Self::new(Solver::new(problem));
        let solver = std::mem::replace(&mut search.settings, self.settings.clone()).solver;
        search.settings.solver = solver;
        search.settings.cube = Cube::default();
        search.settings.group = None;
        search.settings.checkpoint = None;
        search
    }

    /// The options that are given and barred.
    pub fn cube(&self) -> &Cube {
        &self.settings.cube
    }

    /// What [`limit`](Self::limit) set; `u64::MAX` if there is no limit.
    pub fn solution_limit(&self) -> u64 {
        self.settings.limit
    }

    /// What [`timeout`](Self::timeout) set.
    pub fn time_limit(&self) -> Option<Duration> {
        self.settings.timeout
    }

    /// What [`method`](Self::method) set.
    pub fn counting_method(&self) -> Method {
        self.settings.method
    }

    /// What [`seed`](Self::seed) set.
    pub fn random_seed(&self) -> u64 {
        self.settings.seed
    }

    /// Adds the nodes and the time of a search that led up to this one to its statistics.
    pub fn add_statistics(&mut self, earlier: Statistics) {
        self.statistics.nodes += earlier.nodes;
        self.statistics.elapsed += earlier.elapsed;
        self.statistics.threads = self.statistics.threads.max(earlier.threads);
    }
}
