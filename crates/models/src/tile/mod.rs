//! Packing pieces into a region of a square, cubic, hexagonal or triangular grid.
//!
//! ```
//! use pavane_models::{Query, tile::Tiling};
//!
//! let tiling = Tiling::named("pentominoes", "3x20")?;
//! assert_eq!(Query::new(tiling).distinct(true).count()?, 2u32.into());
//!
//! let tiling: Tiling = "board 2x3\npiece L 2\n##\n#.".parse()?;
//! let packing = Query::new(tiling).first()?.expect("two trominoes make a rectangle");
//! assert!(packing.placements().all(|(piece, cells)| piece.name() == "L" && cells.len() == 3));
//! # Ok::<(), pavane_models::ModelError>(())
//! ```

mod board;
mod encode;
mod grid;
mod obstacle;
mod packing;
mod piece;
mod placements;
mod read;
mod sets;
mod show;
mod symmetry;

use std::collections::BTreeSet;

pub use board::{Board, Role};
pub use grid::{Cell, Grid};
pub use packing::Packing;
use pavane_core::Multiplicity;
pub use piece::{Piece, parse_copies};
pub use read::Reader;
pub use sets::named_pieces;

use crate::{Encoding, Model, ModelError};

/// The puzzle. Distinct answers differ by more than turning the board, or mirroring it if the
/// pieces allow that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiling {
    board: Board,
    pieces: Vec<Piece>,
    turns: bool,
    flips: bool,
    ignores_mirroring: bool,
    /// The most optional cells that may stay empty.
    most_gaps: Option<usize>,
    /// A colour of a piece's cell, and one of the board's on which it may lie.
    colour_pairs: BTreeSet<(u16, u16)>,
}

impl Tiling {
    /// Pieces that may be turned. In the plane they may be flipped too.
    pub fn new(board: Board, pieces: Vec<Piece>) -> Result<Self, ModelError> {
        let pieces = piece::gather(pieces.into_iter().map(Ok))?;
        if pieces.is_empty() {
            return Err(ModelError::invalid("there are no pieces"));
        }
        for piece in &pieces {
            board::check_cells(board.grid, &format!("piece {}", piece.name), piece.cells())?;
        }
        if board.cells().any(|(_, role)| matches!(role, Role::Held(by) if by >= pieces.len())) {
            return Err(ModelError::invalid("a cell is held by a piece that does not exist"));
        }
        Ok(Self {
            flips: board.grid != Grid::Cubic,
            board,
            pieces,
            turns: true,
            ignores_mirroring: true,
            most_gaps: None,
            colour_pairs: BTreeSet::new(),
        })
    }

    /// A set of [`named_pieces`] on a [named board](Board::named).
    pub fn named(pieces: &str, board: &str) -> Result<Self, ModelError> {
        Reader::new().pieces(pieces).board(board).read_str("")
    }

    /// Sets whether pieces may be turned.
    pub fn turning(self, turns: bool) -> Self {
        Self { turns, ..self }
    }

    /// Sets whether a piece may lie as its mirror image. Without turning, that is left to right.
    pub fn flipping(self, flips: bool) -> Self {
        Self { flips, ..self }
    }

    /// Sets whether an answer and its mirror image count as one, as they do by default.
    pub fn ignoring_mirroring(self, ignores_mirroring: bool) -> Self {
        Self { ignores_mirroring, ..self }
    }

    /// Sets the number of copies of every piece.
    pub fn with_copies(mut self, copies: Multiplicity) -> Self {
        self.pieces.iter_mut().for_each(|piece| piece.copies = copies);
        self
    }

    /// Lets at most so many optional cells stay empty.
    pub fn with_most_gaps(self, gaps: usize) -> Self {
        Self { most_gaps: Some(gaps), ..self }
    }

    /// The region.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The fewest and the most cells that the pieces cover, if there is a most.
    fn volume(&self) -> (u64, Option<u64>) {
        let cells = |piece: &Piece, copies: u32| piece.shape.len() as u64 * u64::from(copies);
        let most = self.pieces.iter().map(|piece| Some(cells(piece, piece.copies.hi?))).sum();
        (self.pieces.iter().map(|piece| cells(piece, piece.copies.lo)).sum(), most)
    }
}

impl Model for Tiling {
    type Answer = Packing;

    fn encode(&self) -> Result<Encoding<Packing>, ModelError> {
        encode::encode(self)
    }

    fn obstacle(&self) -> Option<String> {
        [obstacle::area, obstacle::overdrawn, obstacle::misfit, obstacle::parity]
            .iter()
            .find_map(|test| test(self))
    }
}

/// A short label of letters and digits for each piece, and then more, to make `count` different
/// ones. A piece keeps its initial if that is free; one that is named by a letter comes first.
fn labels(pieces: &[Piece], count: usize) -> Vec<String> {
    let (mut labels, mut taken) = (vec![None; count], BTreeSet::new());
    let mut order: Vec<_> = pieces.iter().enumerate().collect();
    order.sort_by_key(|(_, piece)| piece.name.len() > 1);
    for (index, piece) in order {
        let initial = piece.name.chars().next().filter(char::is_ascii_alphanumeric);
        labels[index] = initial.filter(|&initial| taken.insert(initial)).map(String::from);
    }
    let letters = ('A'..='Z').chain('a'..='z').chain('0'..='9');
    let free = letters.filter(|letter| !taken.contains(letter)).map(String::from);
    let mut spare = free.chain((10..).map(|number: usize| number.to_string()));
    labels.into_iter().filter_map(|label| label.or_else(|| spare.next())).collect()
}
