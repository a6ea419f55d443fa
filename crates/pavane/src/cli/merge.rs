//! `pavane merge`: the total of the parts of a count.

use clap::Args;
use pavane::spread::{PartResult, merge};

use super::{
    exit::{Exit, Failure, Outcome},
    input::Source,
    output::Destination,
};

const EXAMPLES: &str = "\
Examples:
  for i in 1 2 3; do pavane count examples/queens.dlx --part $i/3; done | pavane merge -";

/// Add up the results of `count --part`
///
/// It needs the result of every part exactly once, and names any that is missing, repeated or from
/// another count.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files with one result or several; - is standard input
    #[arg(value_name = "RESULT", required = true)]
    results: Vec<Source>,

    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut named = Vec::new();
    for source in &arguments.results {
        let results =
            PartResult::read_all(&source.read_text()?).map_err(|it| source.failure(it))?;
        let is_alone = results.len() == 1;
        let name =
            |nth| if is_alone { source.to_string() } else { format!("{source} (result {nth})") };
        named.extend((1..).map(name).zip(results));
    }
    let count = merge(&named).map_err(Failure::bad_input)?;
    let output = arguments.destination.open()?;
    output.write(format!("{count}\n"))?;
    output.finish().map(|()| Exit::Answered)
}
