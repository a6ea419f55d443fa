//! `pavane count`: the number of solutions.

use clap::Args;
use pavane::{
    Method, Search,
    spread::{Goal, Part},
};

use super::{
    exit::{Exit, Outcome},
    input::ProblemFile,
    options::one_of,
    output::Destination,
    per_option,
    resume::Resume,
    search::SearchOptions,
};

const EXAMPLES: &str = "\
Examples:
  pavane count examples/pentominoes.dlx --stats
  pavane count examples/pentominoes.dlx --distinct
  pavane count examples/knuth.csv --limit 2      # 1 means that the solution is unique
  pavane count examples/queens.dlx --per-option
  pavane count examples/queens.dlx --bar 1,8 --timeout 10
  pavane count examples/pentominoes.dlx --checkpoint count.checkpoint
  pavane count examples/pentominoes.dlx --part 3/64 --output part-3.json";

/// Print the number of solutions
///
/// Pavane looks for shortcuts by itself, so the count may be far larger than any search could visit.
/// A count that is cut short goes to standard error, never to standard output.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemFile,

    #[command(flatten)]
    counting: Counting,

    /// Count solutions as one if a symmetry of the problem takes one to the other
    #[arg(long)]
    distinct: bool,

    /// Print each option's number, a tab, and how many solutions hold it
    #[arg(long, conflicts_with_all = ["distinct", "limit", "checkpoint", "part"])]
    per_option: bool,

    /// Stop counting at N
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    destination: Destination,

    #[command(flatten)]
    resume: Resume,

    #[command(flatten)]
    share: Share,
}

/// The option `--part`.
#[derive(Args)]
pub struct Share {
    /// Count only share I of N, from 1, and print a result for `pavane merge`
    #[arg(long, value_name = "I/N", conflicts_with = "limit", help_heading = "Long runs")]
    pub part: Option<Part>,
}

/// The options `--method` and `--memory`.
#[derive(Args)]
pub struct Counting {
    /// How to count: `walk` visits every solution, `sweep` merges equal states, and `auto` chooses
    /// among these, independent parts and symmetry
    #[arg(long, default_value = "auto", value_parser = one_of(Method::ALL, Method::name))]
    method: Method,

    #[command(flatten)]
    memory: MemoryLimit,
}

impl Counting {
    pub fn apply(&self, search: Search) -> Search {
        self.memory.apply(search.method(self.method))
    }
}

/// The option `--memory`.
#[derive(Args)]
pub struct MemoryLimit {
    /// The most memory for tables, such as 500M or 8G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = "Search")]
    memory: Option<u64>,
}

impl MemoryLimit {
    pub fn apply(&self, search: Search) -> Search {
        match self.memory {
            Some(bytes) => search.memory(bytes),
            None => search,
        }
    }
}

/// Parses an amount of memory. As in `sort -S` and SLURM, the units are powers of 1024.
fn bytes(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size above 0, in bytes or with a unit, such as 500M or 8G";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(EXPECTED),
    };
    let number = number.trim().parse().ok().filter(|&number: &f64| number > 0.0).ok_or(EXPECTED)?;
    Ok((number * 1024f64.powi(power)) as u64)
}

pub fn run(arguments: &Arguments) -> Outcome {
    arguments.search.timeout.start();
    let document = arguments.problem.read()?;
    let problem = document.problem().clone();
    // Only a table of the options quotes the input.
    let document = arguments.per_option.then_some(document);
    let search = arguments.counting.apply(arguments.search.walk(&problem, arguments.limit)?);
    let (checkpoint, output) = arguments.resume.open(&arguments.destination)?;
    let mut search = search.checkpoint(checkpoint);
    if let Some(document) = document {
        let end = search.count_per_option();
        per_option::write(&arguments.search.conclude(&search, end)?, &document, &output)?;
    } else if let Some(part) = arguments.share.part {
        let goal = if arguments.distinct { Goal::CountDistinct } else { Goal::Count };
        let end = search.count_part(goal, part);
        output.write(arguments.search.conclude(&search, end)?.to_json() + "\n")?;
    } else {
        let end = if arguments.distinct { search.count_distinct() } else { search.count() };
        let count = arguments.search.conclude(&search, end)?;
        // The library takes the largest limit for none.
        let count = arguments.limit.map(Into::into).into_iter().fold(count, Ord::min);
        output.write(format!("{count}\n"))?;
    }
    output.finish()?;
    Ok(Exit::Answered)
}
