//! Running a search without the GIL, while the caller's thread looks out for Ctrl-C.
//!
//! Python handles signals only on its main thread, and only when that thread asks. So a search has
//! a [`Worker`] thread, and the caller waits for it in short spells. Starting a thread takes longer
//! than solving a small problem, so those first get a brief [`trial`] on the caller's thread.

use std::{
    mem, process,
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use pavane::CancelToken;
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{errors, progress::Reports};

/// How long a trial lasts: a few times what it costs to start a thread.
const TRIAL: Duration = Duration::from_micros(300);

/// How long the caller waits between two looks at signals.
const SPELL: Duration = Duration::from_millis(10);

/// How long a cancelled worker is waited for. If it is deaf for longer, it ends unwatched.
const GRACE: Duration = Duration::from_millis(30);

/// The same for one that saves a checkpoint first, which the next call may need.
const SAVING_GRACE: Duration = Duration::from_secs(10);

/// How many messages a worker may be ahead of the caller.
const BACKLOG: usize = 4;

/// As much stack as a main thread usually has.
const STACK: usize = 8 << 20;

/// Why a child process cannot wait for its parent's worker.
pub const FORKED: &str = "a search that began before a fork cannot go on in the child";

/// How the caller wants a search watched.
#[derive(Default)]
pub struct Watch {
    pub timeout: Option<Duration>,
    pub progress: Option<Py<PyAny>>,
    /// Whether the search keeps a checkpoint.
    pub saves: bool,
}

/// What a search has to heed.
#[derive(Default)]
pub struct Limits {
    pub timeout: Option<Duration>,
    pub cancel: Option<CancelToken>,
    pub reports: Option<Reports>,
}

/// Does `work`, and gives its result unless a signal handler or the progress function raises.
///
/// Work is `small` if it can be set up in about a millisecond. It may then be started twice, and
/// must fail if its time runs out.
pub fn run<T: Send + 'static, E: Send + 'static>(
    py: Python<'_>,
    watch: &Watch,
    small: bool,
    work: impl Fn(&Limits) -> Result<T, E> + Send + Sync + 'static,
) -> PyResult<Result<T, E>> {
    if small
        && !watch.saves
        && let Some(result) = py.detach(|| trial(watch.timeout, &work))?
    {
        return Ok(result);
    }
    run_apart(py, watch, work)
}

/// As [`run`], with no trial.
pub fn run_apart<T: Send + 'static>(
    py: Python<'_>,
    watch: &Watch,
    work: impl FnOnce(&Limits) -> T + Send + 'static,
) -> PyResult<T> {
    let reports = watch.progress.as_ref().map(|_| Reports::default());
    let mut worker = Worker::<(), _>::start(watch.timeout, reports.clone(), move |it, _| work(it))?;
    worker.grace = if watch.saves { SAVING_GRACE } else { GRACE };
    loop {
        if let Step::Ended(result) = py.detach(|| worker.wait())? {
            return Ok(result);
        }
        if let Err(error) = attend(py, watch.progress.as_ref().zip(reports.as_ref())) {
            py.detach(|| drop(worker));
            return Err(error);
        }
    }
}

/// The result of `work` if it comes at once. Searches are repeatable, so a result does not depend
/// on whether it came from the trial.
pub fn trial<T, E>(
    timeout: Option<Duration>,
    work: impl FnOnce(&Limits) -> Result<T, E>,
) -> PyResult<Option<Result<T, E>>> {
    if timeout.is_some_and(|timeout| timeout < 10 * TRIAL) {
        return Ok(None);
    }
    let started = Instant::now();
    let result = errors::catch(|| work(&Limits { timeout: Some(TRIAL), ..Limits::default() }))?;
    Ok((result.is_ok() || started.elapsed() < TRIAL).then_some(result))
}

/// Runs Python's signal handlers, and passes any new report to the function that listens.
fn attend(py: Python<'_>, listener: Option<(&Py<PyAny>, &Reports)>) -> PyResult<()> {
    py.check_signals()?;
    listener.map_or(Ok(()), |(listener, reports)| reports.tell(listener.bind(py)))
}

/// A thread that sends messages of type `M` and ends with a `T`. Dropping it stops the thread.
pub struct Worker<M, T> {
    /// Present until the thread has been joined.
    running: Option<(Receiver<M>, JoinHandle<PyResult<T>>)>,
    cancel: CancelToken,
    grace: Duration,
    process: u32,
}

/// What a spell of waiting brought.
pub enum Step<M, T> {
    Nothing,
    Message(M),
    Ended(T),
}

impl<M: Send + 'static, T: Send + 'static> Worker<M, T> {
    pub fn start(
        timeout: Option<Duration>,
        reports: Option<Reports>,
        work: impl FnOnce(&Limits, &SyncSender<M>) -> T + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, receiver), cancel) = (mpsc::sync_channel(BACKLOG), CancelToken::new());
        let limits = Limits { timeout, cancel: Some(cancel.clone()), reports };
        let thread = thread::Builder::new().name("pavane".into()).stack_size(STACK);
        let thread = thread.spawn(move || errors::catch(|| work(&limits, &sender)))?;
        Ok(Self { running: Some((receiver, thread)), cancel, grace: GRACE, process: process::id() })
    }

    /// Waits for one spell at most. It must not be called with the GIL, or after the end.
    pub fn wait(&mut self) -> PyResult<Step<M, T>> {
        let refusal = |cause| Err(PyRuntimeError::new_err(cause));
        if self.process != process::id() {
            return refusal(FORKED);
        }
        match self.running.as_ref().map(|(messages, _)| messages.recv_timeout(SPELL)) {
            Some(Ok(message)) => Ok(Step::Message(message)),
            Some(Err(RecvTimeoutError::Timeout)) => Ok(Step::Nothing),
            _ => match self.running.take().and_then(|(_, thread)| thread.join().ok()) {
                Some(result) => result.map(Step::Ended),
                None => refusal("the search has failed"),
            },
        }
    }
}

impl<M, T> Drop for Worker<M, T> {
    fn drop(&mut self) {
        let Some((messages, thread)) = self.running.take() else { return };
        if self.process != process::id() {
            // The thread does not exist here, and may have held the channel's lock.
            return mem::forget((messages, thread));
        }
        self.cancel.cancel();
        drop(messages);
        let started = Instant::now();
        while !thread.is_finished() && started.elapsed() < self.grace {
            thread::sleep(Duration::from_micros(50));
        }
        if thread.is_finished() {
            let _ = thread.join();
        }
    }
}
