//! `pavane tile`: pieces packed into a region.

use std::num::NonZero;

use clap::Args;
use pavane::{
    Multiplicity,
    models::{
        limits::TABLE_BYTES,
        tile::{Reader, Tiling, parse_copies},
    },
};

use super::ask::{Question, failure};
use crate::cli::{
    exit::{Failure, Outcome},
    input::Source,
};

const EXAMPLES: &str = "\
Examples:
  pavane tile --pieces pentominoes --board 6x10 --count --distinct
  pavane tile --pieces soma --board 3x3x3 --format svg --output soma.svg
  pavane tile --pieces pentominoes:Y --copies any --board 5x10
  pavane tile examples/models/chessboard.tile

A file draws the board and the pieces, or names them:
  board           // # a cell   . a hole   + optional   * filled   a letter: that piece lies here
  ####
  ###.
  piece L 1-2     // a name, and how many copies
  ##
  #.
  pieces dominoes";

/// Pack pieces into a region of squares, cubes, hexagons or triangles
///
/// With --distinct, solutions that differ by turning the board are the same, and so are mirror
/// images if the pieces allow them.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A text with pictures of the board and the pieces, or a BurrTools .xmpuzzle file
    #[arg(required_unless_present_all = ["pieces", "board"])]
    file: Option<Source>,

    /// Sets of pieces, such as tetrominoes, pentominoes, hexominoes, soma, hexiamonds or
    /// tetrahexes; pentominoes:LY picks two of them
    #[arg(long, value_name = "SETS", value_delimiter = ',')]
    pieces: Vec<String>,

    /// A board, such as 6x10, 3x4x5, hexagon:4 or triangle:7
    #[arg(long, value_name = "NAME")]
    board: Option<String>,

    /// How many copies of each piece to use: 2, 0-3, 1+ or any
    #[arg(long, value_name = "N", value_parser = parse_copies)]
    copies: Option<Multiplicity>,

    /// Do not turn pieces
    #[arg(long)]
    no_turn: bool,

    /// Do not flip pieces into their mirror images
    #[arg(long)]
    no_flip: bool,

    /// With --distinct, count a solution and its mirror image as two
    #[arg(long)]
    no_mirror: bool,

    /// Which of a BurrTools file's problems to take
    #[arg(long, value_name = "N", default_value = "1")]
    problem: NonZero<usize>,

    #[command(flatten)]
    question: Question,
}

pub fn run(arguments: &Arguments) -> Outcome {
    arguments.question.ask(|| {
        let mut tiling = read(arguments)?.ignoring_mirroring(!arguments.no_mirror);
        if let Some(copies) = arguments.copies {
            tiling = tiling.with_copies(copies);
        }
        if arguments.no_turn {
            tiling = tiling.turning(false);
        }
        Ok(if arguments.no_flip { tiling.flipping(false) } else { tiling })
    })
}

fn read(Arguments { file, pieces, board, problem, .. }: &Arguments) -> Result<Tiling, Failure> {
    let reader = Reader::new().problem(problem.get() - 1);
    let reader = pieces.iter().fold(reader, |reader, name| reader.pieces(name));
    let reader = board.iter().fold(reader, |reader, name| reader.board(name));
    match file {
        Some(file) => {
            reader.read(file.read_bytes_within(TABLE_BYTES)?).map_err(|error| file.failure(error))
        }
        None => reader.read_str("").map_err(failure),
    }
}
