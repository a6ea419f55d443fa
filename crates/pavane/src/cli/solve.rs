//! `pavane solve`: one solution, some, or all.

use std::{ops::ControlFlow, sync::OnceLock};

use clap::Args;
use pavane::Batch;

use super::{
    count::MemoryLimit,
    exit::{Exit, Outcome},
    explain,
    input::ProblemFile,
    listing::{Listing, SolutionFormat},
    output::Destination,
    resume::Resume,
    search::SearchOptions,
};

const EXAMPLES: &str = "\
Examples:
  pavane solve examples/pentominoes.dlx
  pavane solve examples/queens.dlx --all --format indices --output solutions.txt
  pavane solve examples/queens.dlx --all --distinct
  pavane solve examples/queens.dlx --given 1 --limit 3
  printf '1001\\n0110\\n1010\\n0101\\n' | pavane solve - --all";

/// Print one solution, or all of them
///
/// Solutions appear as they are found. The exit code is 1 if there is none.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemFile,

    /// Print every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,

    /// Print at most N solutions
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Print only one of the solutions that the problem's symmetries take to each other
    #[arg(long)]
    distinct: bool,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    memory: MemoryLimit,

    /// How to print a solution
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: SolutionFormat,

    #[command(flatten)]
    destination: Destination,

    #[command(flatten)]
    resume: Resume,
}

pub fn run(arguments: &Arguments) -> Outcome {
    arguments.search.timeout.start();
    let document = arguments.problem.read()?;
    let problem = document.problem().clone();
    let limit = (!arguments.all).then(|| arguments.limit.unwrap_or(1));
    let search = arguments.memory.apply(arguments.search.walk(&problem, limit)?);
    let (checkpoint, output) =
        arguments.resume.open_list(&arguments.destination, arguments.format)?;
    let mut search = search.checkpoint(checkpoint);

    let listing = Listing::new(document, arguments.format, &output);
    let failed = OnceLock::new();
    let write = |batch: &Batch| match listing.write(batch.iter()) {
        Ok(()) => ControlFlow::Continue(()),
        Err(failure) => {
            failed.get_or_init(|| failure);
            ControlFlow::Break(())
        }
    };
    let end = if arguments.distinct { search.stream_distinct(write) } else { search.stream(write) };
    arguments.search.conclude(&search, end)?;
    failed.into_inner().map_or(Ok(()), Err)?;
    let has_solution = output.is_resumed() || search.statistics().solutions > 0;
    output.finish()?;

    if has_solution || limit == Some(0) {
        return Ok(Exit::Answered);
    }
    Ok(explain::no_solution(&search, &problem))
}
