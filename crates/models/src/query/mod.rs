//! The questions that can be put to any model.

mod answers;
mod plan;
mod sample;
mod searcher;
mod spread;

use std::{
    ops::ControlFlow,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

pub use answers::Answers;
use pavane_core::{Batch, BigUint, Problem, Search, SearchError};
use plan::Plan;
pub use searcher::Searcher;

use crate::{Aim, Answer, AnyAnswer, Model, ModelError, encoding::Settled, model::Erased};

/// The most answers that a sink is given at once.
const LOT: usize = 256;

/// A question about a puzzle whose answers have the type `A`. It can be asked again and again.
///
/// ```
/// # use pavane_models::{Query, queens::Queens};
/// let mut query = Query::new(Queens::new(12)?).configure(|search| search.threads(1).limit(3));
/// assert_eq!(query.all()?.len(), 3);
/// # Ok::<(), pavane_models::ModelError>(())
/// ```
#[must_use = "a query does nothing until it is asked for an answer"]
pub struct Query<A> {
    model: Box<dyn Model<Answer = A>>,
    /// Holds the settings; its own problem plays no part.
    pattern: Search,
    distinct: bool,
    searcher: Searcher,
    /// The encoding of [`problem`](Self::problem), from that call until the next question.
    plain: Mutex<Option<Settled<A>>>,
}

impl Query<AnyAnswer> {
    /// A query that has the same type for every model, for code that only shows the answers.
    pub fn erased(model: impl Model) -> Self {
        Self::new(Erased(model))
    }
}

impl<A: Answer> Query<A> {
    /// A query with every setting at its default.
    pub fn new(model: impl Model<Answer = A>) -> Self {
        let pattern = Searcher::blank();
        let (searcher, plain) = (Searcher::new(&pattern), Mutex::default());
        Self { model: Box::new(model), distinct: false, searcher, pattern, plain }
    }

    /// Sets the limit, the timeout, the threads and so on, as for a [`Search`]. Given and barred
    /// options are those of [`problem`](Self::problem).
    pub fn configure(self, set_up: impl FnOnce(Search) -> Search) -> Self {
        Self { pattern: set_up(self.pattern), ..self }
    }

    /// Keeps one answer of those that the puzzle's symmetries turn into each other.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// The puzzle as an exact-cover problem, which has one solution for each answer.
    pub fn problem(&self) -> Result<Problem, ModelError> {
        let plain = self.model.encode()?.settled()?;
        Ok(self.plain.lock().unwrap_or_else(PoisonError::into_inner).insert(plain).problem.clone())
    }

    /// Why there can be no answer, if that is plain without a search.
    pub fn obstacle(&self) -> Option<String> {
        self.model.obstacle()
    }

    /// Any one answer, or `None` if it is proved that there is none.
    pub fn first(&mut self) -> Result<Option<A>, ModelError> {
        Ok(self.collect(1)?.pop())
    }

    /// All answers, up to the limit.
    pub fn all(&mut self) -> Result<Vec<A>, ModelError> {
        self.collect(self.pattern.solution_limit())
    }

    /// The number of answers, or the limit if that is less.
    pub fn count(&mut self) -> Result<BigUint, ModelError> {
        let (search, reading) = match self.plan(Aim::Count, self.pattern.solution_limit())? {
            Plan::Known(answer) if self.is_resumable() => {
                return self.searcher.ask(self.searcher.token(answer.as_ref()), Search::count);
            }
            Plan::Known(answer) => return Ok(answer.iter().count().into()),
            Plan::Search(search, reading) => (search, reading),
        };
        let count =
            if self.tells_classes(reading.limit) { Search::count_distinct } else { Search::count };
        let solutions = self.searcher.run(*search, count, |found| reading.count(found))?;
        Ok(reading.count(&solutions))
    }

    /// Passes all answers, up to the limit, to `sink` as they are found, until it breaks. It runs
    /// on the threads of the search, several at once.
    pub fn stream(
        &mut self,
        sink: impl Fn(Vec<A>) -> ControlFlow<()> + Sync,
    ) -> Result<(), ModelError> {
        self.list(self.pattern.solution_limit(), &sink)
    }

    /// An iterator that searches only as far as it is read, or a bounded way ahead with threads.
    pub fn answers(&mut self) -> Result<Answers<A>, ModelError> {
        let limit = self.pattern.solution_limit();
        Ok(Answers::new(self.plan(Aim::List, limit)?, self.tells_classes(limit)))
    }

    /// The search that gave the last answer, with the statistics of all that it took.
    pub fn last_search(&self) -> &Search {
        self.searcher.last_search()
    }

    /// One answer is distinct without any group.
    fn tells_classes(&self, limit: u64) -> bool {
        self.distinct && limit > 1
    }

    fn is_resumable(&self) -> bool {
        self.pattern.checkpoint_file().is_some()
    }

    fn collect(&mut self, limit: u64) -> Result<Vec<A>, ModelError> {
        if self.is_resumable() {
            return Err(SearchError::NOT_RESUMABLE.into());
        }
        let found = Mutex::new(Vec::new());
        self.list(limit, &|answers| {
            found.lock().unwrap_or_else(PoisonError::into_inner).extend(answers);
            ControlFlow::Continue(())
        })?;
        Ok(found.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn list(
        &mut self,
        limit: u64,
        sink: &(dyn Fn(Vec<A>) -> ControlFlow<()> + Sync),
    ) -> Result<(), ModelError> {
        let (search, reading) = match self.plan(Aim::List, limit)? {
            Plan::Known(answer) if self.is_resumable() => {
                let (search, answer) = (self.searcher.token(answer.as_ref()), Mutex::new(answer));
                let take = || answer.lock().unwrap_or_else(PoisonError::into_inner).take();
                return self.searcher.ask(search, |it| it.stream(|_| sink(Vec::from_iter(take()))));
            }
            Plan::Known(answer) => {
                let _ = answer.map(|answer| sink(vec![answer]));
                return Ok(());
            }
            Plan::Search(search, reading) => (search, reading),
        };
        let (listed, stopped, clock) = (AtomicU64::new(0), OnceLock::new(), self.searcher.clone());
        let pass_on = |batch: &Batch| {
            let variants = |solution| (0..reading.variants()).map(move |nth| (solution, nth));
            let mut answers = (batch.iter().flat_map(variants))
                .take_while(|_| listed.fetch_add(1, Ordering::Relaxed) < limit)
                .map(|(solution, nth)| reading.answer(solution, nth))
                .peekable();
            while answers.peek().is_some() {
                sink(answers.by_ref().take(LOT).collect())?;
                // The variants of one solution can outlast any time limit.
                let goes_on = answers.peek().filter(|_| reading.variants() > 1);
                if let Some(Err(error)) = goes_on.map(|_| clock.check()) {
                    stopped.get_or_init(|| error);
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        };
        let distinct = self.tells_classes(limit);
        let walk = |search: &mut Search| {
            if distinct { search.stream_distinct(pass_on) } else { search.stream(pass_on) }?;
            stopped.get().cloned().map_or(Ok::<_, SearchError>(()), Err)
        };
        // The search's own count includes what earlier runs have listed.
        self.searcher.run(*search, walk, |found| match reading.variants() {
            1 => found.clone(),
            _ => listed.load(Ordering::Relaxed).min(limit).into(),
        })
    }
}
