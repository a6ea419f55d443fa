//! From a text of puzzles to a text of answers, on all cores and in the order of the input.

mod answer;
pub(crate) mod ordered;
pub(crate) mod pace;
mod worker;

use std::{
    io::{self, Read, Write},
    ops::AddAssign,
    time::Instant,
};

pub(crate) use answer::Answer;
use ordered::Supply;
use pace::Pace;
use worker::{Packet, Worker};

use pavane_core::DeviceError;

use crate::{BadLine, Format, Reader, Solver, Unfinished, gpu, lanes::CELLS};

/// What to find out about each puzzle of a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Its solution, as [`Solver::solve`] gives it.
    Solve,
    /// The number of its solutions, up to a limit if there is one.
    Count(Option<u64>),
    /// Whether its givens obey the rules.
    Check,
    /// How hard it is.
    Rate,
    /// The next step that a person could take.
    Hint,
}

/// What a stream has to say beside its answers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Notice {
    /// Why an answer is `error`.
    #[error(transparent)]
    BadLine(BadLine),
    /// How far the count of the puzzle on this line had come when its time ran out.
    #[error("line {0}: {1}")]
    Unfinished(u64, Unfinished),
}

/// How the puzzles of a stream turned out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many answers were written, of every kind.
    pub puzzles: u64,
    /// Puzzles with several solutions. A count leaves this at 0.
    pub multiple: u64,
    /// Puzzles with no solution, or grids with a clash. A count leaves this at 0.
    pub none: u64,
    /// Puzzles that ran out of time.
    pub unknown: u64,
    /// Lines or grids that were not puzzles.
    pub errors: u64,
    /// How many threads took part.
    pub threads: usize,
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.multiple += other.multiple;
        self.none += other.none;
        self.unknown += other.unknown;
        self.errors += other.errors;
        self.threads = self.threads.max(other.threads);
    }
}

/// Why a stream ended before its input did.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// The input failed.
    #[error("cannot read the puzzles: {0}")]
    Read(io::Error),
    /// The output failed.
    #[error("cannot write the answers: {0}")]
    Write(io::Error),
    /// The solver's token was cancelled.
    #[error("the work was cancelled")]
    Cancelled,
    /// The GPU could not be opened, or failed.
    #[error(transparent)]
    Device(DeviceError),
}

impl Solver {
    /// Writes an answer for each puzzle that `reader` holds, in order and as soon as it is known.
    /// Memory does not grow with the input. What is not a puzzle is answered with `error`, and
    /// `notify` is told why.
    ///
    /// ```
    /// # use pavane_sudoku::{Format, Reader, Solver, Task};
    /// let reader = Reader::new(".23.........4..1\n11..............\nnonsense\n".as_bytes());
    /// let mut out = Vec::new();
    /// let summary = Solver::new()
    ///     .stream(reader, Task::Solve, Format::Lines, &mut out, |notice| eprintln!("{notice}"))?;
    /// assert_eq!(out, b"1234341221434321\nnone\nerror\n");
    /// assert_eq!((summary.puzzles, summary.errors), (3, 1));
    /// # Ok::<(), pavane_sudoku::StreamError>(())
    /// ```
    pub fn stream(
        &self,
        mut reader: Reader<impl Read + Send>,
        task: Task,
        format: Format,
        mut output: impl Write + Send,
        mut notify: impl FnMut(Notice) + Send,
    ) -> Result<Summary, StreamError> {
        // A rating or a hint rests on there being one solution.
        let proving = matches!(task, Task::Rate | Task::Hint).then(|| self.clone().first(false));
        let run = proving.as_ref().unwrap_or(self).start();
        let (pace, mut summary) = (run.pace(), Summary::default());
        if run.uses_gpu() {
            reader.read_ahead(gpu::BATCH * (CELLS + 1));
        }
        let mut header = format.header(task).into_bytes();
        let threads = ordered::run(
            self.thread_count(),
            |packet| fill(packet, &mut reader, &pace).map_err(StreamError::Read),
            || Worker::new(run, task, format),
            |worker, packet| {
                let start = Instant::now();
                worker.work(packet);
                pace.note(packet.summary.puzzles as usize, start);
            },
            |packet| {
                // Answers that were cut short by the token would read as out of time.
                if run.is_cancelled() {
                    return Err(StreamError::Cancelled);
                }
                if let Some(error) = self.device_error() {
                    return Err(StreamError::Device(error));
                }
                packet.notices.drain(..).for_each(&mut notify);
                summary += std::mem::take(&mut packet.summary);
                packet.output.splice(..0, header.drain(..));
                let written = output.write_all(&packet.output);
                packet.output.clear();
                written.and_then(|()| output.flush()).map_err(StreamError::Write)
            },
        )?;
        Ok(Summary { threads, ..summary })
    }
}

/// Takes puzzles that are at hand, and waits for input only if there are none.
fn fill(packet: &mut Packet, reader: &mut Reader<impl Read>, pace: &Pace) -> io::Result<Supply> {
    loop {
        if pace.is_brisk() {
            packet.unparsed = reader.hand_over(&mut packet.text);
        }
        while packet.unparsed.is_none()
            && let Some(record) = reader.buffered_record()
        {
            let puzzle = record.as_ref().ok().map(|(_, puzzle)| puzzle);
            let full = pace.is_full(packet.records.len() + 1, puzzle);
            packet.records.push(record);
            if full {
                break;
            }
        }
        if packet.unparsed.is_some() || !packet.records.is_empty() {
            return Ok(if reader.has_backlog() { Supply::Backlog } else { Supply::Open });
        }
        if !reader.wait()? {
            return Ok(Supply::Last);
        }
    }
}
