//! `pavane explain`: why there is no solution.

use std::io::{self, IsTerminal};

use clap::Args;
use pavane::{Problem, Progress, Search};

use super::{
    console,
    exit::{Exit, Outcome},
    input::ProblemFile,
    output::Destination,
    search::SearchOptions,
};

const EXAMPLES: &str = "\
Examples:
  printf 'a b c d\\na b\\nb c\\nd\\n' | pavane explain -
  pavane explain examples/queens.dlx --given 1,11";

/// Name items that cannot all be satisfied
///
/// They have no solution even with all other items deleted, and have one as soon as any of them is
/// deleted too. They are printed a line each, and the exit code is 1. If the problem has a solution,
/// nothing is printed.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemFile,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments) -> Outcome {
    arguments.search.timeout.start();
    let problem = arguments.problem.read()?.into_problem();
    let mut search = arguments.search.search(&problem)?;
    if io::stderr().is_terminal() {
        search = search.on_progress(show_progress);
    }
    let output = arguments.destination.open()?;
    let end = search.explain();
    let items = arguments.search.conclude(&search, end)?;
    let lines = items.iter().flatten().flat_map(|&item| [problem.item_name(item), "\n"]);
    output.write(lines.collect::<String>())?;
    output.finish()?;
    Ok(if items.is_some() { no_solution(&search, &problem) } else { Exit::Answered })
}

fn show_progress(progress: &Progress) {
    let decided = progress.fraction.unwrap_or(0.0);
    let stage = if decided > 0.0 { "sorting out the items to blame" } else { "searching" };
    console::draw(progress.statistics.elapsed, || (decided, stage.to_owned()));
}

/// Says that a search has no solution, and why if that is plain to see.
pub fn no_solution(search: &Search, problem: &Problem) -> Exit {
    match search.clone().checkpoint(None).obstacle() {
        Ok(Some(cause)) => console::say(format_args!("no solution: {}", cause.describe(problem))),
        _ => console::say("no solution"),
    }
    Exit::NoSolution
}
