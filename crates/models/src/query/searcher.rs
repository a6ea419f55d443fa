//! The searches that one answer takes, under one set of limits.

use std::time::Instant;

use pavane_core::{BigUint, Cube, Problem, Search, SearchError, Solver};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Answer, ModelError};

/// Hands out searches that share their settings, their deadline and their statistics.
#[derive(Clone)]
pub struct Searcher {
    pattern: Search,
    started: Instant,
    last: Search,
}

/// Has every setting at its default.
impl Default for Searcher {
    fn default() -> Self {
        Self::new(&Self::blank())
    }
}

impl Searcher {
    /// Starts the clock, with the settings of a search of any problem.
    pub fn new(pattern: &Search) -> Self {
        Self { pattern: pattern.clone(), started: Instant::now(), last: Self::blank() }
    }

    /// A search of the empty problem.
    pub(crate) fn blank() -> Search {
        Solver::new(&Problem::builder().build()).search()
    }

    /// A search with no limit on solutions, and with the time that is left.
    pub fn search(&self, problem: &Problem) -> Search {
        let search = self.pattern.transfer(problem).limit(u64::MAX);
        match self.pattern.time_limit() {
            Some(limit) => search.timeout(limit.saturating_sub(self.started.elapsed())),
            None => search,
        }
    }

    /// Like [`search`](Self::search), with the checkpoint if there is one. That serves one question,
    /// so it goes to the search that gives the answer, and those that lead up to it start again.
    pub fn main_search(&self, problem: &Problem) -> Search {
        self.search(problem).checkpoint(self.pattern.checkpoint_file().cloned())
    }

    /// A main search that has one solution or none, in place of an answer that is known. Its item
    /// is named after the answer, so that the checkpoint of another is refused.
    pub(crate) fn token(&self, answer: Option<&impl Answer>) -> Search {
        let mut problem = Problem::builder();
        let item = match answer {
            Some(answer) => problem.secondary(&answer.json().to_string()),
            None => problem.primary("none"),
        };
        item.expect("any text can name the first item");
        self.main_search(&problem.build())
    }

    /// Asks a question whose solutions are only a step towards an answer, as in
    /// `searcher.ask(searcher.search(&problem), Search::first)`.
    pub fn ask<T>(
        &mut self,
        search: Search,
        question: impl FnOnce(&mut Search) -> Result<T, SearchError>,
    ) -> Result<T, ModelError> {
        self.run(search, question, |_| BigUint::ZERO)
    }

    /// Fails if it is time to stop. Long work outside a search calls this every millisecond or so.
    pub fn check(&self) -> Result<(), SearchError> {
        self.search(&Problem::builder().build()).first().map(drop)
    }

    /// Random numbers from the search's seed.
    pub(crate) fn random(&self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.pattern.random_seed())
    }

    /// The latest search, whose statistics include those of the earlier ones.
    pub fn last_search(&self) -> &Search {
        &self.last
    }

    /// The given and barred options, which no search takes over by itself.
    pub(crate) fn cube(&self) -> &Cube {
        self.pattern.cube()
    }

    /// If the search is stopped, `answers` says how many answers the solutions found amount to.
    pub(crate) fn run<T>(
        &mut self,
        mut search: Search,
        question: impl FnOnce(&mut Search) -> Result<T, SearchError>,
        answers: impl FnOnce(&BigUint) -> BigUint,
    ) -> Result<T, ModelError> {
        let mut end = question(&mut search);
        search.add_statistics(self.last.statistics());
        self.last = search;
        if let Err(SearchError::Stopped { found, solutions, .. }) = &mut end {
            *found = answers(found);
            solutions.clear();
        }
        Ok(end?)
    }
}
