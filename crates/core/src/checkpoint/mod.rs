//! Saving the progress of a question, and going on from there.
//!
//! A checkpoint is a set of [`page`]s in a [`journal`], each filed under the [`fingerprint`] of the
//! problem that it is about. A resumed question starts from the top, and wherever it would begin a
//! long search it first looks for that search's page. So a page that no longer fits is never misread.

mod error;
mod file;
mod fingerprint;
mod journal;
mod output;
mod page;
mod question;
pub(crate) mod stored;

use std::{
    fmt,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

pub use error::{CheckpointError, Fault};
use file::Store;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use journal::Journal;
pub(crate) use page::{Entry, Page};
pub(crate) use question::Question;

use crate::{Batch, Search, SearchError, search::team::Sink};

/// A file in which a search saves its progress, and from which the same question resumes, with any
/// engine, number of threads or CPU: see [`Search::checkpoint`].
///
/// ```
/// # use pavane_core::{Checkpoint, Problem, Solver};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("count.checkpoint");
/// let problem = Problem::from_rows(3, 0, [vec![0, 1], vec![2], vec![0], vec![1, 2]])?;
/// let mut search = Solver::new(&problem).search().checkpoint(Checkpoint::open(path)?);
/// assert_eq!(search.count()?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Checkpoint {
    store: Arc<Store>,
    interval: Duration,
    label: String,
    output: Option<PathBuf>,
    is_finished: bool,
    written: u64,
}

impl Checkpoint {
    /// The time between saves, unless [`every`](Self::every) sets another.
    pub const INTERVAL: Duration = Duration::from_secs(5);

    /// Checks the file, if there is one, and keeps other runs from it until the last clone is
    /// dropped. That takes an empty file beside it, whose name ends in `.lock`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, CheckpointError> {
        let (store, saved) = Store::open(path.as_ref())?;
        Ok(Self {
            store: Arc::new(store),
            interval: Self::INTERVAL,
            label: String::new(),
            output: None,
            is_finished: saved.as_ref().is_some_and(|saved| saved.finished),
            written: saved.and_then(|saved| saved.output).map_or(0, |mark| mark.length),
        })
    }

    /// Sets the time between saves. A file of many megabytes is saved less often, so that saving
    /// stays within about 1% of the time.
    pub fn every(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Adds words of the caller's to the question, such as the format of the output. A file that
    /// was saved with other words is refused.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Names the file to which the sink of a [`stream`](Search::stream) appends the solutions, with
    /// no buffer. Each save records how much of it is safely on disk, and the question starts by
    /// cutting off the rest. So the file ends up with every solution exactly once.
    ///
    /// Without this, a sink sees again the solutions that it saw between the last save and a crash.
    pub fn output(self, path: impl Into<PathBuf>) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    /// The path that was opened.
    pub fn path(&self) -> &Path {
        &self.store.path
    }

    /// Whether the file held a finished run when it was opened.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// How many bytes of [`output`](Self::output) the file vouched for when it was opened.
    pub fn written(&self) -> u64 {
        self.written
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Checkpoint").field(&self.path()).finish()
    }
}

impl Search {
    /// Resumes from a checkpoint, and saves to it at intervals, when the search is stopped, and at
    /// its end. A failed save ends the search with an error, and leaves the last good file.
    ///
    /// It serves one of these questions: [`count`](Self::count), [`best`](Self::best),
    /// [`cheapest`](Self::cheapest), [`stream`](Self::stream), their distinct forms,
    /// [`count_part`](Self::count_part) and [`ledger`](Self::ledger). The others refuse it.
    pub fn checkpoint(mut self, checkpoint: impl Into<Option<Checkpoint>>) -> Self {
        self.settings.checkpoint = checkpoint.into();
        self
    }

    /// What [`checkpoint`](Self::checkpoint) set.
    pub fn checkpoint_file(&self) -> Option<&Checkpoint> {
        self.settings.checkpoint.as_ref()
    }

    /// Has `ask` answer a question, with a journal in place of the checkpoint if there is one.
    pub(crate) fn keeping<T>(
        &mut self,
        question: Question,
        ask: impl FnOnce(&mut Self) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        if self.settings.checkpoint.is_none() {
            return ask(self);
        }
        self.statistics = Default::default();
        let kept = Journal::begin(&self.settings, question)?;
        let journal = kept.journal.clone().expect("a checkpoint gives a journal");
        let settings = std::mem::replace(&mut self.settings, kept);
        let answer = journal.saving_during(|| ask(self));
        self.settings = settings;
        answer
    }

    /// Like [`keeping`](Self::keeping), for a question that passes solutions to a sink.
    pub(crate) fn keeping_list(
        &mut self,
        question: Question,
        sink: Sink<'_>,
        ask: impl FnOnce(&mut Self, Sink<'_>) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        self.keeping(question, |search| {
            let Some(journal) = search.settings.journal.clone() else { return ask(search, sink) };
            // A sink that breaks may have taken only some of its batch.
            let guarded = |batch: &Batch| {
                let flow = sink(batch);
                if flow == ControlFlow::Break(()) {
                    journal.freeze();
                }
                flow
            };
            ask(search, &guarded)
        })
    }
}
