//! `pavane sudoku generate`: new puzzles.

use std::{ops::ControlFlow, time::Instant};

use clap::Args;
use indicatif::HumanCount;
use pavane::{
    CancelToken, Engine,
    sudoku::{
        GenerateError, Generated, Generator, Grade, Outcome as Solved, Sheet, SheetFull, Symmetry,
        Task,
    },
};

use super::{Form, PaperChoice, puzzles::GridOptions};
use crate::cli::{
    console,
    exit::{Exit, Failure, Outcome},
    options::{Threads, Timeout, fresh_seed, one_of},
    output::Destination,
    stop,
};

const EXAMPLES: &str = "\
Examples:
  pavane sudoku generate 5 --grade hard --seed 1
  pavane sudoku generate 6 --symmetry rotate180 --format svg --output sheet.svg
  pavane sudoku generate 1 --size 6 --diagonal --format grid";

/// Make puzzles that have exactly one solution
///
/// No clue can be left out, unless a symmetry or a grade needs it. Above 9×9, a clue also stays if
/// a fixed amount of work cannot prove it needless.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// How many puzzles
    #[arg(value_name = "N")]
    count: u64,

    /// How hard they are [default: any]
    #[arg(long, value_parser = one_of(&Grade::ALL, Grade::name))]
    grade: Option<Grade>,

    /// The symmetry of the clues' pattern
    #[arg(long, default_value = "none", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// The same seed gives the same puzzles [default: drawn, and printed to standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    grid: GridOptions,

    /// With gpu, classic 9×9 puzzles are made on a GPU; the puzzles do not depend on it
    #[arg(long, default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    timeout: Timeout,

    /// How to print; csv, json and svg include the solutions
    #[arg(long, default_value = "lines", help_heading = "Output")]
    format: Form,

    #[command(flatten)]
    paper: PaperChoice,

    /// Print the number of puzzles and the time to standard error
    #[arg(long, help_heading = "Output")]
    stats: bool,

    #[command(flatten)]
    destination: Destination,
}

impl Generate {
    pub fn run(&self) -> Outcome {
        self.timeout.start();
        let (start, format) = (Instant::now(), self.format.streamed());
        if format.is_none() && self.count > Sheet::MAX_PUZZLES as u64 {
            return Err(Failure::bad_input(SheetFull));
        }
        let generator = self.generator()?;
        let output = self.destination.open()?.stopping_with_its_reader();
        let (mut sheet, mut made, mut written) = (Sheet::new(self.paper.paper), 0, Ok(()));
        let mut book = |count: usize, outcome: Result<(), Failure>| {
            (made, written) = (made + count as u64, outcome);
            let tally = format_args!("{} made", HumanCount(made));
            console::show_progress(made as f64 / self.count as f64, start.elapsed(), tally);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let ended = match format {
            Some(format) => {
                output.write(format.header(Task::Solve))?;
                generator
                    .stream_text(self.count, format, |text, count| book(count, output.write(text)))
            }
            None => generator.stream(self.count, |Generated { puzzle, solution, .. }| {
                book(1, sheet.add(puzzle, Solved::Unique(solution)).map_err(Failure::bad_input))
            }),
        };
        written?;
        if format.is_none() && ended.is_ok() {
            output.write(sheet.svg())?;
        }
        if self.stats {
            let seconds = start.elapsed().as_secs_f64();
            console::say(format_args!("puzzles    {made}\nseconds    {seconds:.6}"));
            super::tell_gpu_searches(generator.gpu_searches());
        }
        ended.map_err(|error| match (error, stop::reason()) {
            (GenerateError::Stopped { .. }, Some(reason)) => reason.into(),
            (GenerateError::Device(error), _) => Failure::device(error),
            (error, _) => Failure::bad_input(error),
        })?;
        output.finish().map(|()| Exit::Answered)
    }

    fn generator(&self) -> Result<Generator, Failure> {
        let rules = self.grid.rules()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let token = CancelToken::new();
        let generator = Generator::new(seed)
            .rules(rules)
            .symmetry(self.symmetry)
            .engine(self.engine)
            .threads(self.threads.chosen().unwrap_or(0))
            .cancel_token(token.clone());
        stop::listen(move || token.cancel());
        Ok(self.grade.into_iter().fold(generator, Generator::grade))
    }
}
