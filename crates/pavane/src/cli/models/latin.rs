//! `pavane latin`: Latin squares and their orthogonal mates.

use std::path::Path;

use clap::Args;
use pavane::models::{
    latin::{Latin, Mate, Pair},
    limits::PUZZLE_BYTES,
};

use super::ask::{Question, failure};
use crate::cli::{exit::Outcome, input::Source};

const EXAMPLES: &str = "\
Examples:
  pavane latin 9
  pavane latin 6 --reduced --count
  pavane latin 10 --mate
  pavane latin examples/models/partial.latin
  pavane latin examples/models/ten.latin --mate --format svg --output mate.svg

A file has a row on each line, with . for an empty cell:
  1 . 3
  . . 1
  3 . .";

/// Make or complete a Latin square, or find an orthogonal mate
///
/// With --distinct, squares that differ by the order of rows, columns and symbols are the same.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The order of an empty square, or a file with a square; - is standard input
    #[arg(value_name = "N|FILE")]
    square: Source,

    /// Keep the symbols in order in the first row, and in the first column unless it is a mate's
    #[arg(long)]
    reduced: bool,

    /// Find a square that, laid over the file's, shows every pair of symbols once; with N, both
    /// squares
    #[arg(long)]
    mate: bool,

    #[command(flatten)]
    question: Question,
}

pub fn run(Arguments { square, reduced, mate, question }: &Arguments) -> Outcome {
    let is_number = |name: &&str| !name.is_empty() && name.bytes().all(|it| it.is_ascii_digit());
    let order = square.path().and_then(Path::to_str).filter(is_number).map(str::parse).transpose();
    let order = order.map_err(|error| square.failure(error))?;
    let read = || {
        square
            .read_text_within(PUZZLE_BYTES)?
            .parse::<Latin>()
            .map_err(|error| square.failure(error))
    };
    match (order, mate) {
        (Some(order), true) => {
            question.ask(|| Ok(Pair::new(order).map_err(failure)?.reduced(*reduced)))
        }
        (Some(order), false) => {
            question.ask(|| Ok(Latin::new(order).map_err(failure)?.reduced(*reduced)))
        }
        (None, true) => question.ask(|| {
            Ok(Mate::of(read()?).map_err(|error| square.failure(error))?.reduced(*reduced))
        }),
        (None, false) => question.ask(|| Ok(read()?.reduced(*reduced))),
    }
}
