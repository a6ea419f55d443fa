//! `pavane jigsaw`: square tiles whose edges must match.

use clap::Args;
use pavane::models::{jigsaw::Jigsaw, limits::PUZZLE_BYTES};

use super::ask::Question;
use crate::cli::{exit::Outcome, input::Source};

const EXAMPLES: &str = "\
Examples:
  pavane jigsaw examples/models/macmahon.jigsaw --format svg --output macmahon.svg
  pavane jigsaw examples/models/animals.jigsaw --count --distinct

A file has a line for each tile, with its edges clockwise from the top:
  board 1x2
  border white               // optional; so is `turn no`
  white +a white white       // +a is a tab, which fits the socket -a
  white white white -a";

/// Lay square tiles so that their edges match, by colour or as tab and socket
///
/// With --distinct, solutions that differ by turning the board or swapping equal tiles are the same.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The tiles; - is standard input, and `macmahon` is MacMahon's 24 squares
    file: Source,

    /// Do not turn tiles
    #[arg(long)]
    no_turn: bool,

    /// Allow any edges around the board, whatever the file says
    #[arg(long)]
    no_border: bool,

    #[command(flatten)]
    question: Question,
}

pub fn run(Arguments { file, no_turn, no_border, question }: &Arguments) -> Outcome {
    question.ask(|| {
        let mut jigsaw = match file.path() {
            Some(path) if path.as_os_str() == "macmahon" && !path.exists() => Jigsaw::macmahon(),
            _ => {
                file.read_text_within(PUZZLE_BYTES)?.parse().map_err(|error| file.failure(error))?
            }
        };
        if *no_turn {
            jigsaw = jigsaw.turning(false);
        }
        Ok(if *no_border { jigsaw.with_border(None) } else { jigsaw })
    })
}
