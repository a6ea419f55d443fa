//! The checkpoint in memory, and the thread that saves it.
//!
//! That thread says when a save is due. The search answers by posting its state at a moment when
//! that agrees with the output, and goes on while the thread waits for the disk.

use std::{
    sync::{
        Arc, Condvar, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;

use super::{
    Checkpoint, Entry, Fault, Fingerprint, Question, file::Contents, output::Output,
    question::agree,
};
use crate::{
    Progress, SearchError,
    count::Counter,
    search::{
        job::{Report, Settings},
        solver::lock,
    },
};

/// The time that each byte of the file buys until the next save: a hundred times what it costs.
const TIME_PER_BYTE: Duration = Duration::from_nanos(500);

pub(crate) struct Journal {
    checkpoint: Checkpoint,
    output: Option<Output>,
    /// Whether it goes on with a list, which must not start again.
    is_listing: bool,
    started: Instant,
    /// The time that earlier runs took.
    earlier: Duration,
    is_due: AtomicBool,
    fault: OnceLock<Fault>,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    contents: Contents,
    /// The length of the output at the last post.
    length: u64,
    is_dirty: bool,
    is_frozen: bool,
    is_closing: bool,
    last_save: Instant,
    period: Duration,
}

impl Journal {
    /// The settings under which a question goes on: with a journal in place of their checkpoint,
    /// if they have one, and with the means that the saved run began with.
    pub fn begin(settings: &Settings, question: Question) -> Result<Settings, SearchError> {
        let mut settings = settings.clone();
        let Some(checkpoint) = settings.checkpoint.take() else { return Ok(settings) };
        SearchError::check_cube(settings.solver.problem(), &settings.cube)?;
        let store = checkpoint.store.clone();
        if store.is_taken.swap(true, Relaxed) {
            return Err(store.error(Fault::InUse).into());
        }
        let journal = Self::open(checkpoint, &mut settings, question).map_err(|fault| {
            store.is_taken.store(false, Relaxed);
            store.error(fault)
        })?;
        // A place that cannot be written is reported before any work is done.
        journal.save()?;
        settings.report = settings.report.map(|report| after(journal.earlier, report));
        Ok(Settings { journal: Some(Arc::new(journal)), ..settings })
    }

    fn open(
        checkpoint: Checkpoint,
        settings: &mut Settings,
        question: Question,
    ) -> Result<Self, Fault> {
        let path = checkpoint.output.as_deref().filter(|_| question.is_stream());
        let asked = question.describe(settings);
        let words = [asked.as_str(), path.map_or("", |_| "to a file"), &checkpoint.label];
        let fresh = Contents {
            problem: Fingerprint::of_problem(settings.solver.problem()),
            question: Vec::from_iter(words.into_iter().filter(|it| !it.is_empty())).join(", "),
            plain: Counter::only_walks(settings),
            finished: false,
            seconds: 0.0,
            output: None,
            entries: Default::default(),
        };
        let saved = checkpoint.store.read()?;
        saved.iter().try_for_each(|saved| agree(saved, &fresh, settings))?;
        let (is_dirty, contents) = (saved.is_none(), saved.unwrap_or(fresh));
        let output = path.map(|it| Output::open(it, contents.output.as_ref(), contents.finished));
        Ok(Self {
            output: output.transpose()?,
            is_listing: question.is_stream() && !contents.entries.is_empty(),
            started: Instant::now(),
            earlier: Duration::try_from_secs_f64(contents.seconds).unwrap_or_default(),
            is_due: false.into(),
            fault: OnceLock::new(),
            state: Mutex::new(State {
                length: contents.output.as_ref().map_or(0, |mark| mark.length),
                is_dirty,
                // There is nothing to add to a finished run.
                is_frozen: contents.finished,
                is_closing: false,
                last_save: Instant::now(),
                period: checkpoint.interval,
                contents,
            }),
            changed: Condvar::new(),
            checkpoint,
        })
    }

    /// The entry with this key. If that cannot be read, the journal fails, and so stops the search.
    pub(super) fn read<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let state = lock(&self.state);
        let entry = state.contents.entries.get(key);
        let value = entry.and_then(|entry| serde_json::from_str(entry.get()).ok());
        if value.is_none() && (entry.is_some() || self.is_listing) {
            self.fault.get_or_init(|| Fault::Damaged);
        }
        value
    }

    /// Whether the search should post its state.
    pub fn is_due(&self) -> bool {
        self.is_due.load(Relaxed)
    }

    /// Whether the time between saves has passed, for a caller that saves by itself.
    pub fn is_stale(&self) -> bool {
        let state = lock(&self.state);
        state.last_save.elapsed() >= state.period
    }

    /// Whether the search must stop, since its progress can no longer be kept.
    pub fn has_failed(&self) -> bool {
        self.fault.get().is_some()
    }

    /// Ignores all further posts, since the search's state no longer agrees with its results.
    pub fn freeze(&self) {
        lock(&self.state).is_frozen = true;
    }

    /// Takes in entries that belong together. No solution may be on its way to the output.
    pub fn post(&self, entries: impl IntoIterator<Item = Entry>) {
        self.amend(|contents| contents.entries.extend(entries.into_iter().map(|it| (it.0, it.1))));
    }

    /// Notes that the question has its answer.
    pub fn finish(&self) {
        self.amend(|contents| contents.finished = true);
    }

    /// Writes what has been posted, if that is new. The output reaches the disk first.
    pub fn save(&self) -> Result<(), SearchError> {
        if !self.has_failed()
            && let Err(fault) = self.write()
        {
            self.fault.get_or_init(|| fault);
        }
        self.fault.get().map_or(Ok(()), |it| Err(self.checkpoint.store.error(it.clone()).into()))
    }

    /// Saves at intervals while a question is answered, and at its end.
    pub fn saving_during<T>(
        &self,
        ask: impl FnOnce() -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        /// Ends the thread, also if the question panics.
        struct Closing<'a>(&'a Journal);
        impl Drop for Closing<'_> {
            fn drop(&mut self) {
                lock(&self.0.state).is_closing = true;
                self.0.changed.notify_all();
            }
        }
        let answer = thread::scope(|scope| {
            let _closing = Closing(self);
            let saver = thread::Builder::new().spawn_scoped(scope, || self.save_at_intervals());
            let failure = Fault::io("start the thread that saves");
            saver.map_err(|error| self.checkpoint.store.error(failure(error)))?;
            ask()
        });
        if answer.is_ok() {
            self.finish();
        }
        self.save().and(answer)
    }

    fn save_at_intervals(&self) {
        // Waits for a period at most, and says whether to go on.
        let wait = |is_over: &dyn Fn() -> bool| {
            let state = lock(&self.state);
            let period = state.period;
            let goes_on = |state: &mut State| !state.is_closing && !is_over();
            let waited = self.changed.wait_timeout_while(state, period, goes_on);
            !waited.unwrap_or_else(PoisonError::into_inner).0.is_closing
        };
        while self.is_due() || wait(&|| false) {
            self.is_due.store(true, Relaxed);
            // A sweep never answers, but what was posted before it began is worth saving.
            if !wait(&|| !self.is_due()) || self.save().is_err() {
                return;
            }
        }
    }

    fn amend(&self, change: impl FnOnce(&mut Contents)) {
        let mut state = lock(&self.state);
        match self.output.as_ref().map_or(Ok(0), Output::length) {
            _ if state.is_frozen => {}
            Ok(length) => {
                change(&mut state.contents);
                (state.length, state.is_dirty) = (length, true);
            }
            Err(fault) => drop(self.fault.set(fault)),
        }
        self.is_due.store(false, Relaxed);
        self.changed.notify_all();
    }

    fn write(&self) -> Result<(), Fault> {
        let bytes = loop {
            let length = match &*lock(&self.state) {
                State { is_dirty: false, .. } => return Ok(()),
                state => state.length,
            };
            let mark = self.output.as_ref().map(|output| output.secure(length)).transpose()?;
            let state = &mut *lock(&self.state);
            // The last post of a list may have come in while the output was being secured.
            if state.length == length {
                state.contents.output = mark;
                state.contents.seconds = (self.earlier + self.started.elapsed()).as_secs_f64();
                let bytes = state.contents.to_bytes();
                let earned = TIME_PER_BYTE.mul_f64(bytes.len() as f64);
                (state.is_dirty, state.last_save) = (false, Instant::now());
                state.period = self.checkpoint.interval.max(earned);
                break bytes;
            }
        };
        self.checkpoint.store.write(&bytes)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.checkpoint.store.is_taken.store(false, Relaxed);
    }
}

/// Reports that count the time of earlier runs, since the share that is done includes their work.
fn after(earlier: Duration, report: Report) -> Report {
    Arc::new(move |progress: &Progress| {
        let mut statistics = progress.statistics;
        statistics.elapsed += earlier;
        report(&Progress { costs: progress.costs, ..Progress::new(statistics, progress.fraction) });
    })
}
