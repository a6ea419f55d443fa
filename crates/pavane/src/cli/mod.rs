//! The command line. Each subcommand has a module with its `Arguments` and its `run`.
//!
//! They share the other modules: [`options`] that recur, [`input`] and [`output`], the [`console`]
//! for messages and progress, [`stop`] for signals and time limits, and the exit codes of [`exit`].

mod best;
mod completions;
mod console;
mod convert;
mod count;
mod devices;
mod estimate;
mod exit;
mod explain;
mod input;
mod learn;
mod listing;
mod man;
mod merge;
mod models;
mod options;
mod output;
mod per_option;
mod resume;
mod sample;
mod search;
mod solve;
#[cfg(unix)]
mod starvation;
mod stop;
mod sudoku;
mod trace;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};
use pavane::simd::InstructionSet;

use exit::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  pavane solve examples/pentominoes.dlx
  pavane solve examples/knuth.csv --all --format indices
  pavane count examples/queens.dlx

The folder `examples` comes with Pavane's source. `pavane COMMAND --help` has more examples.

A problem in DLX text names its items on the first line, then has an option on each line:
  a b c
  a b
  c
  b c

Exit codes:
  0 answered   1 no solution   2 bad input   3 out of time or memory   4 a write or GPU failed";

/// Solves exact-cover problems: chooses options so that each item is covered exactly once.
#[derive(Parser)]
#[command(name = "pavane", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Count(count::Arguments),
    Merge(merge::Arguments),
    Best(best::Arguments),
    Sample(sample::Arguments),
    Estimate(estimate::Arguments),
    Explain(explain::Arguments),
    Verify(verify::Arguments),
    Convert(convert::Arguments),
    Trace(trace::Arguments),
    Learn(learn::Arguments),
    Sudoku(sudoku::Arguments),
    #[command(flatten)]
    Model(models::Command),
    Devices(devices::Arguments),
    Completions(completions::Arguments),
    Man(man::Arguments),
}

/// Does what the arguments say, and gives the exit code. It takes over the process and its signals.
pub fn run(arguments: Vec<std::ffi::OsString>) -> u8 {
    dispatch(Arguments::parse_from(arguments).command).unwrap_or_else(Failure::report) as u8
}

fn dispatch(command: Command) -> Outcome {
    InstructionSet::from_environment().map_err(Failure::bad_input)?;
    stop::watch()?;
    #[cfg(unix)]
    starvation::watch().map_err(Failure::device)?;
    match command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Count(arguments) => count::run(&arguments),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Best(arguments) => best::run(&arguments),
        Command::Sample(arguments) => sample::run(&arguments),
        Command::Estimate(arguments) => estimate::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Learn(arguments) => learn::run(&arguments),
        Command::Sudoku(arguments) => sudoku::run(&arguments),
        Command::Devices(arguments) => devices::run(&arguments),
        Command::Model(command) => models::run(&command),
        Command::Completions(arguments) => completions::run(&arguments, Arguments::command()),
        Command::Man(arguments) => man::run(&arguments, Arguments::command()),
    }
}
