//! `pavane learn`, and the options that choose a rule for branching.

use std::time::Duration;

use clap::Args;
use pavane::{Branching, BranchingModel, CancelToken, Learner, Search};

use super::{
    console,
    exit::{Exit, Failure, Outcome},
    input::{Reading, Source},
    options::{Threads, seconds},
    output::Destination,
    stop,
};

const EXAMPLES: &str = "\
Examples:
  pavane learn examples/queens.dlx --output queens.json
  pavane count examples/queens.dlx --model queens.json";

/// Train a rule for branching on a family of problems, to walk its other members faster
///
/// A third of the problems, among them the largest, are held back, and the gain on them goes to
/// standard error. If there is none, the model changes nothing. No model changes an answer.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Members of the family; best are three or more that take from 10 ms to a few seconds each
    #[arg(required = true, value_name = "FILE")]
    files: Vec<Source>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    threads: Threads,

    /// Learn for at most this long, and write the best model so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    timeout: Option<Duration>,

    /// The seed of the samples and shuffles
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Search")]
    seed: u64,

    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let read = |file| Ok(arguments.reading.read(file)?.into_problem());
    let problems = arguments.files.iter().map(read).collect::<Result<Vec<_>, Failure>>()?;
    let output = arguments.destination.open()?;
    let token = CancelToken::new();
    let mut learner = Learner::new(problems)
        .threads(arguments.threads.chosen().unwrap_or(0))
        .seed(arguments.seed)
        .cancel_token(token.clone());
    if let Some(timeout) = arguments.timeout {
        learner = learner.timeout(timeout);
    }
    stop::listen(move || token.cancel());
    let failure = |error| stop::reason().map_or_else(|| Failure::bad_input(error), Failure::from);
    let learned = learner.learn().map_err(failure)?;
    output.write(learned.model.to_json())?;
    output.finish()?;
    for &position in &learned.held_back {
        console::say(format_args!("held back {}", arguments.files[position]));
    }
    console::say(learned);
    Ok(Exit::Answered)
}

/// A model takes a few hundred bytes.
const MAX_MODEL_BYTES: usize = 1 << 20;

/// The options `--branch` and `--model`.
#[derive(Args)]
pub struct BranchOptions {
    /// The rule for branching: `fewest` options alone, or `auto`, which also learns from failures,
    /// and tunes itself in a walk of over a minute
    #[arg(long, value_name = "RULE", default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = str::parse::<Branching>)]
    branch: Branching,

    /// Branch by a model from `pavane learn`
    #[arg(long, value_name = "FILE", conflicts_with = "branch", help_heading = "Search")]
    model: Option<Source>,
}

impl BranchOptions {
    /// This also tells of a model that will not be used.
    pub fn apply(&self, search: Search) -> Result<Search, Failure> {
        let Some(source) = &self.model else { return Ok(search.branching(self.branch.clone())) };
        let model = BranchingModel::from_json(&source.read_text_within(MAX_MODEL_BYTES)?);
        let search = search.branching(model.map_err(|error| source.failure(error))?);
        if search.rejects_model() {
            console::say(format_args!(
                "note: {source} does not suit this problem, so the default rule is used"
            ));
        }
        Ok(search)
    }
}
