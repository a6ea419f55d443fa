//! Answering a file of puzzles: the options that the subcommands share, and how a run ends.

use std::time::{Duration, Instant};

use clap::Args;
use pavane::{
    CancelToken,
    format::{self, WriteError},
    sudoku::{
        self, Format, Notice, Paper, ReadError, Sheet, SheetFull, Solver, StreamError, Summary,
        Task,
    },
};

use super::{Form, puzzles::PuzzleFile};
use crate::cli::{
    console,
    exit::{Exit, Failure, Outcome},
    options::{Threads, Timeout, seconds},
    output::{Destination, Output},
    stop,
};

/// How long after `--timeout` a stream that has not ended is given up.
const STREAM_GRACE: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Job {
    #[command(flatten)]
    puzzles: PuzzleFile,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    timeout: Timeout,

    /// Give up on a puzzle after this long, and go on to the next
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    timeout_each: Option<Duration>,

    /// How to print [default: lines; a grid for a single puzzle on a terminal]
    #[arg(long, help_heading = "Output")]
    format: Option<Form>,

    /// Print how the puzzles turned out, and the time, to standard error
    #[arg(long, help_heading = "Output")]
    stats: bool,

    #[command(flatten)]
    destination: Destination,
}

impl Job {
    pub fn wants_sheet(&self) -> bool {
        self.format == Some(Form::Svg)
    }

    /// Prints an answer for each puzzle.
    pub fn answer(&self, solver: Solver, task: Task) -> Outcome {
        let no_sheet = || Failure::bad_input("--format svg is for solve and generate");
        let format = self.format.map(|form| form.streamed().ok_or_else(no_sheet)).transpose()?;
        let (start, solver) = (Instant::now(), self.limited(solver));
        let mut reader = self.puzzles.reader(solver.gpu_searches().is_some())?;
        let output = self.destination.open()?.stopping_with_its_reader();
        let unread = |error| self.puzzles.file.failure(error);
        let drawn = format.is_none()
            && matches!(task, Task::Solve | Task::Hint)
            && output.is_terminal()
            && (self.puzzles.is_typed() || reader.holds_one().map_err(unread)?);
        let format = format.unwrap_or(if drawn { Format::Grid } else { Format::Lines });
        let summary = solver.stream(reader, task, format, &output, |notice| self.tell(&notice));
        let summary = summary.map_err(|error| match error {
            StreamError::Read(error) => unread(error),
            StreamError::Write(error) => output.failure(&error),
            other => stop::reason().map_or_else(|| Failure::device(other), Failure::from),
        })?;
        self.conclude(&solver, summary, start, output)
    }

    /// Prints the puzzles and their solutions as pages.
    pub fn sheet(&self, solver: Solver, paper: Paper) -> Outcome {
        let (start, solver) = (Instant::now(), self.limited(solver));
        let (reader, mut summary, mut puzzles) =
            (self.puzzles.reader(false)?, Summary::default(), vec![]);
        let output = self.destination.open()?.stopping_with_its_reader();
        for read in reader {
            summary.puzzles += 1;
            match read {
                Ok(_) if puzzles.len() == Sheet::MAX_PUZZLES => {
                    return Err(self.puzzles.file.failure(SheetFull));
                }
                Ok(puzzle) => puzzles.push(puzzle),
                Err(ReadError::BadLine(bad)) => {
                    summary.errors += 1;
                    self.tell(&Notice::BadLine(bad));
                }
                Err(error) => return Err(self.puzzles.file.failure(error)),
            }
        }
        let (outcomes, mut sheet) = (solver.solve_all(&puzzles), Sheet::new(paper));
        if let Some(reason) = stop::reason() {
            return Err(reason.into());
        }
        solver.device_error().map_or(Ok(()), |error| Err(Failure::device(error)))?;
        for (puzzle, outcome) in puzzles.into_iter().zip(outcomes) {
            summary.multiple += u64::from(matches!(outcome, sudoku::Outcome::Multiple(_)));
            summary.none += u64::from(outcome == sudoku::Outcome::None);
            summary.unknown += u64::from(outcome == sudoku::Outcome::Unknown);
            sheet.add(puzzle, outcome).map_err(Failure::bad_input)?;
        }
        output.write(sheet.svg())?;
        self.conclude(&solver, summary, start, output)
    }

    /// Prints the exact-cover problem of the file's one puzzle.
    pub fn emit(&self) -> Outcome {
        self.timeout.start();
        let (file, mut reader) = (&self.puzzles.file, self.puzzles.reader(false)?);
        let mut next = || reader.next().transpose().map_err(|error| file.failure(error));
        let (Some(puzzle), None) = (next()?, next()?) else {
            return Err(file.failure("--emit needs a file with exactly one puzzle"));
        };
        let output = self.destination.open()?;
        format::write(&puzzle.problem(), format::Format::Dlx, &output).map_err(|e| match e {
            WriteError::Io(error) => output.failure(&error),
            unfit => file.failure(unfit),
        })?;
        output.finish().map(|()| Exit::Answered)
    }

    /// The solver with its threads and limits. Past `--timeout` each puzzle that is left must still
    /// be answered with `unknown`, so the process is only ended for input that might go on for ever.
    fn limited(&self, solver: Solver) -> Solver {
        let token = CancelToken::new();
        let solver = solver.threads(self.threads.chosen().unwrap_or(0)).cancel_token(token.clone());
        stop::listen(move || token.cancel());
        if let Some(timeout) = self.timeout.timeout.filter(|_| self.puzzles.length().is_none()) {
            stop::after(timeout.saturating_add(STREAM_GRACE));
        }
        let solver = self.timeout.timeout.into_iter().fold(solver, Solver::timeout);
        self.timeout_each.into_iter().fold(solver, Solver::timeout_each)
    }

    fn tell(&self, notice: &Notice) {
        let kind = if matches!(notice, Notice::BadLine(_)) { "error" } else { "note" };
        console::say(format_args!("{kind}: {}: {notice}", self.puzzles.file));
    }

    fn conclude(
        &self,
        solver: &Solver,
        summary: Summary,
        start: Instant,
        output: Output,
    ) -> Outcome {
        let Summary { puzzles, multiple, none, unknown, errors, threads, .. } = summary;
        console::hide_progress();
        if self.stats {
            let (seconds, threads) = (start.elapsed().as_secs_f64(), threads.max(1));
            console::say(format_args!(
                "puzzles    {puzzles}\nmultiple   {multiple}\nnone       {none}\n\
                 unknown    {unknown}\nerrors     {errors}\nseconds    {seconds:.6}\n\
                 per second {:.0}\nthreads    {threads}",
                puzzles as f64 / seconds
            ));
            super::tell_gpu_searches(solver.gpu_searches());
        }
        if puzzles == 0 {
            console::say(format_args!("note: {} holds no puzzle", self.puzzles.file));
        }
        if unknown == 0 {
            if errors == 0 { output.finish() } else { output.finish_with_faults() }?;
        } else {
            console::say(format_args!("stopped: out of time for {unknown} of {puzzles} puzzles"));
        }
        Ok(match (errors, unknown, none) {
            (1.., _, _) => Exit::BadInput,
            (_, 1.., _) => Exit::Limit,
            (_, _, 1..) => Exit::NoSolution,
            _ => Exit::Answered,
        })
    }
}
