//! `pavane sudoku`: its subcommands and their arguments.

mod answers;
mod gather;
mod generate;
mod puzzles;

use clap::{Args, Subcommand, ValueEnum};
use pavane::{
    Engine,
    sudoku::{Format, Paper, Solver, Task},
};

use super::{console, exit::Outcome, options::one_of};
use answers::Job;

const EXAMPLES: &str = "\
Examples:
  pavane sudoku solve examples/sudoku/puzzles.txt
  pavane sudoku solve examples/sudoku/killer.txt --format grid
  pavane sudoku generate 5 --grade hard
  pavane sudoku hint examples/sudoku/grid.txt

A file has a puzzle on each line, or grids with a row on each line, or is a table. A blank is
one of . 0 _ * - x, and # starts a comment. Grids have 4 to 36 rows.";

const SOLVE_HELP: &str = "\
Examples:
  pavane sudoku solve examples/sudoku/puzzles.txt
  pavane sudoku solve examples/sudoku/jigsaw.txt --format svg --output jigsaw.svg
  pavane sudoku solve examples/sudoku/grid.txt --emit | pavane count -

Each puzzle has a line: the solution; a solution and `multiple`; `none`; `unknown` if the time ran
out; or `error`. The exit code is 2 for any error, else 3 for any unknown, else 1 for any none.";

const CHECK_HELP: &str = "\
Examples:
  pavane sudoku check examples/sudoku/puzzles.txt
  pavane sudoku solve examples/sudoku/grid.txt | pavane sudoku check -";

const COUNT_HELP: &str = "\
Examples:
  pavane sudoku count examples/sudoku/puzzles.txt --limit 2
  pavane sudoku count ................";

const RATE_HELP: &str = "\
Examples:
  pavane sudoku rate examples/sudoku/puzzles.txt
  pavane sudoku generate 5 --seed 1 | pavane sudoku rate - --format csv";

const HINT_HELP: &str = "\
Examples:
  pavane sudoku hint examples/sudoku/grid.txt
  pavane sudoku hint .23.........4..1 --format grid";

/// Solve, check, count, make and rate Sudoku puzzles
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the solution of each puzzle, and whether there are others
    #[command(after_help = SOLVE_HELP)]
    Solve(Solve),
    /// Print `ok`, or the first clash, for each grid
    ///
    /// Blanks are allowed. The exit code is 1 if any grid has a clash.
    #[command(after_help = CHECK_HELP)]
    Check(Job),
    /// Print the number of solutions of each puzzle
    #[command(after_help = COUNT_HELP)]
    Count(Count),
    Generate(generate::Generate),
    /// Print each puzzle with a number, a grade and its hardest technique
    ///
    /// The number follows Sudoku Explainer's scale. A puzzle that has no solution or several has
    /// `none` or `multiple` for its grade.
    #[command(after_help = RATE_HELP)]
    Rate(Job),
    /// Print the next step that a person could take in each puzzle
    #[command(after_help = HINT_HELP)]
    Hint(Job),
}

#[derive(Args)]
struct Solve {
    #[command(flatten)]
    job: Job,

    /// Stop at the first solution, without proving that it is the only one
    #[arg(long)]
    first: bool,

    /// Print the puzzle's exact-cover problem as DLX text, instead of solving it
    #[arg(long, conflicts_with = "format")]
    emit: bool,

    #[command(flatten)]
    engine: EngineChoice,

    #[command(flatten)]
    paper: PaperChoice,
}

#[derive(Args)]
struct Count {
    #[command(flatten)]
    job: Job,

    /// Stop each count at N; 2 tests uniqueness
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    #[command(flatten)]
    engine: EngineChoice,
}

#[derive(Args)]
struct EngineChoice {
    /// The engine; gpu prints what auto does, and the others solve 9×9 puzzles as exact cover too
    #[arg(long, default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,

    /// Taken as by other searches; no answer here depends on it
    #[arg(long, value_name = "N", hide = true)]
    seed: Option<u64>,
}

#[derive(Args)]
struct PaperChoice {
    /// The paper for --format svg
    #[arg(long, default_value = "a4", help_heading = "Output")]
    #[arg(value_parser = one_of(Paper::ALL, Paper::name))]
    paper: Paper,
}

/// The values of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    /// A line for each puzzle
    #[value(alias = "line", alias = "text")]
    Lines,
    /// Grids drawn in text
    Grid,
    /// A table with a header
    Csv,
    /// An object on a line for each puzzle
    Json,
    /// Pages to print, and pages of solutions (solve and generate)
    Svg,
}

impl Form {
    /// The format, unless this is a sheet, which cannot be written as a stream.
    fn streamed(self) -> Option<Format> {
        match self {
            Self::Lines => Some(Format::Lines),
            Self::Grid => Some(Format::Grid),
            Self::Csv => Some(Format::Csv),
            Self::Json => Some(Format::Json),
            Self::Svg => None,
        }
    }
}

/// The line of `--stats` for a run that asked for the GPU.
fn tell_gpu_searches(searches: Option<u64>) {
    searches.into_iter().for_each(|it| console::say(format_args!("gpu        {it} searches")));
}

pub fn run(arguments: &Arguments) -> Outcome {
    let solver = Solver::new();
    match &arguments.command {
        Command::Solve(Solve { job, emit: true, .. }) => job.emit(),
        Command::Solve(Solve { job, first, engine, paper, .. }) => {
            let solver = solver.first(*first).engine(engine.engine);
            if job.wants_sheet() {
                job.sheet(solver, paper.paper)
            } else {
                job.answer(solver, Task::Solve)
            }
        }
        Command::Count(Count { job, limit, engine }) => {
            job.answer(solver.engine(engine.engine), Task::Count(*limit))
        }
        Command::Generate(generate) => generate.run(),
        Command::Check(job) => job.answer(solver, Task::Check),
        Command::Rate(job) => job.answer(solver, Task::Rate),
        Command::Hint(job) => job.answer(solver, Task::Hint),
    }
}
