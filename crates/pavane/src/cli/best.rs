//! `pavane best`: the cheapest solutions.

use std::io::{self, IsTerminal};

use clap::Args;
use pavane::{CostRange, Progress, SearchError, Solution, format::Document};

use super::{
    console,
    exit::{Exit, Failure, Outcome},
    explain,
    input::ProblemFile,
    listing::SolutionFormat,
    output::{Destination, Output},
    resume::Resume,
    search::SearchOptions,
    stop,
};

const EXAMPLES: &str = "\
Examples:
  pavane best examples/flights.spp
  pavane best examples/flights.spp --limit 3 --format json
  printf 'a b\\na b |9\\na |5\\nb |-2\\n' | pavane best -";

/// Print the cheapest solutions, cheapest first
///
/// In DLX text, `|12` in an option is its cost. If no option has one, each costs 1. A run that is
/// stopped prints the best that it has found, and a cost that no solution is below. The exit code
/// is 1 if there is no solution.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemFile,

    /// Print the K cheapest solutions
    #[arg(long, value_name = "K", default_value_t = 1)]
    limit: usize,

    #[command(flatten)]
    search: SearchOptions,

    /// How to print a solution; with indices, costs go to standard error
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
    let mut search = arguments.search.search(document.problem())?;
    if io::stderr().is_terminal() {
        search = search.on_progress(show_costs);
    }
    let (checkpoint, output) = arguments.resume.open(&arguments.destination)?;
    let mut search = search.checkpoint(checkpoint);
    stop::wait_for_results();
    let end = search.cheapest(arguments.limit);
    console::hide_progress();

    let (solutions, bound) = match &end {
        Ok(solutions) => (&solutions[..], None),
        Err(SearchError::Stopped { solutions, bound, .. }) => (&solutions[..], *bound),
        Err(_) => (&[][..], None),
    };
    print(&document, solutions, bound, arguments.format, &output)?;
    let best = solutions.first().map(|solution| solution.cost(document.problem()));
    let solutions = arguments.search.conclude(&search, end).map_err(|mut failure| {
        if let Some(bound) = bound.filter(|_| failure.exit != Exit::Answered) {
            // It belongs with what was found, ahead of any word on how to resume.
            let standing = format!("so far ({})", standing(best, bound));
            failure.message = failure.message.replacen("so far", &standing, 1);
        }
        failure
    })?;
    output.finish()?;
    if solutions.is_empty() && arguments.limit > 0 {
        return Ok(explain::no_solution(&search, document.problem()));
    }
    Ok(Exit::Answered)
}

/// Shows the best cost and the bound, with a bar that is full when they meet.
pub fn show_costs(progress: &Progress) {
    if let Some(CostRange { best, bound, .. }) = progress.costs {
        let share = best.map_or(0.0, |best| 1.0 - gap(best, bound));
        console::draw(progress.statistics.elapsed, || (share, standing(best, bound)));
    }
}

fn standing(best: Option<i64>, bound: i64) -> String {
    match best {
        Some(best) => format!("best {best}, bound {bound}, gap {:.2}%", 100.0 * gap(best, bound)),
        None => format!("no solution yet, bound {bound}"),
    }
}

/// The difference as a share of the larger of the two.
fn gap(best: i64, bound: i64) -> f64 {
    best.abs_diff(bound) as f64 / best.unsigned_abs().max(bound.unsigned_abs()).max(1) as f64
}

/// There is a `bound` if the search is unfinished.
fn print(
    document: &Document,
    solutions: &[Solution],
    bound: Option<i64>,
    format: SolutionFormat,
    output: &Output,
) -> Result<(), Failure> {
    for (rank, solution) in solutions.iter().enumerate() {
        let cost = solution.cost(document.problem());
        let caveat = bound.map(|bound| format!(", not proved optimal, bound {bound}"));
        let caption = format!("cost {cost}{}", caveat.unwrap_or_default());
        let numbers = |separator| {
            let numbers = solution.iter().map(|option| (option.index() + 1).to_string());
            numbers.collect::<Vec<_>>().join(separator)
        };
        output.write(match format {
            SolutionFormat::Text => {
                let lines = solution.iter().map(|&it| format!("{}\n", document.option_text(it)));
                let space = if rank > 0 { "\n" } else { "" };
                format!("{space}{}| {caption}\n", lines.collect::<String>())
            }
            SolutionFormat::Indices => numbers(" ") + "\n",
            SolutionFormat::Json => {
                let verdict = bound.map_or("true".into(), |it| format!("false,\"bound\":{it}"));
                format!(
                    "{{\"options\":[{}],\"cost\":{cost},\"optimal\":{verdict}}}\n",
                    numbers(",")
                )
            }
        })?;
        if format == SolutionFormat::Indices {
            console::say(caption);
        }
    }
    Ok(())
}
