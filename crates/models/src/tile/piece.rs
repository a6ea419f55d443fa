//! Pieces, and the ways in which they can lie.

use pavane_core::Multiplicity;

use super::{
    board::{MOST_CELLS, too_many_cells},
    grid::{Cell, Grid, Motion, plus},
};
use crate::ModelError;

/// The most pieces in a puzzle, not counting copies.
pub(super) const MOST_PIECES: usize = 10_000;

/// Cells with their colours, where 0 is none.
pub(super) type Shape = Vec<(Cell, u16)>;

/// A shape with a name, and how many copies of it are to be used. Copies are identical.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) name: String,
    pub(super) shape: Shape,
    pub(super) copies: Multiplicity,
    /// Whether it is never mirrored, whatever the tiling allows.
    pub(super) is_one_sided: bool,
}

impl Piece {
    /// One copy of a shape. Its cells need not touch.
    pub fn new(name: &str, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::coloured(name, cells.into_iter().map(|cell| (cell, 0)).collect())
    }

    /// Sets how many copies are to be used.
    pub fn with_copies(self, copies: Multiplicity) -> Self {
        Self { copies, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, in ascending order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.shape.iter().map(|&(cell, _)| cell)
    }

    /// How many copies are to be used.
    pub fn copies(&self) -> Multiplicity {
        self.copies
    }

    pub(super) fn coloured(name: &str, mut shape: Shape) -> Self {
        shape.sort_unstable();
        shape.dedup();
        Self { name: name.to_owned(), shape, copies: Multiplicity::ONCE, is_one_sided: false }
    }

    /// The different shapes that the allowed motions give it, in ascending order.
    pub(super) fn orientations(&self, grid: Grid, allows: impl Fn(&Motion) -> bool) -> Vec<Shape> {
        let motions = grid.motions().into_iter().filter(allows);
        let motions = motions.filter(|motion| !(motion.mirrors && self.is_one_sided));
        let mut shapes: Vec<_> = motions.map(|motion| self.moved(grid, motion)).collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }

    /// Its shape after a motion, sorted and in a standard place.
    pub(super) fn moved(&self, grid: Grid, motion: Motion) -> Shape {
        let mut shape: Shape =
            self.shape.iter().map(|&(at, hue)| (motion.apply(at), hue)).collect();
        shape.sort_unstable();
        let step = grid.homeward(shape[0].0);
        shape.into_iter().map(|(cell, colour)| (plus(cell, step), colour)).collect()
    }
}

/// Gathers pieces, and stops as soon as they are too many or too large.
pub(super) fn gather(
    pieces: impl IntoIterator<Item = Result<Piece, ModelError>>,
) -> Result<Vec<Piece>, ModelError> {
    let mut cells = 0;
    let admit = |(before, piece): (usize, Result<Piece, ModelError>)| {
        let piece = piece?;
        cells += piece.shape.len() as i64;
        match (before, cells) {
            (MOST_PIECES.., _) => Err(too_many_pieces()),
            (_, ..=MOST_CELLS) => Ok(piece),
            _ => Err(too_many_cells("the pieces together have at most")),
        }
    };
    pieces.into_iter().enumerate().map(admit).collect()
}

pub(super) fn too_many_pieces() -> ModelError {
    ModelError::TooLarge(format!("too large: a puzzle has at most {MOST_PIECES} pieces"))
}

/// Reads a number of copies: `2`, a range such as `0-3`, `1+` for one or more, or `any`.
pub fn parse_copies(text: &str) -> Result<Multiplicity, ModelError> {
    let lower = text.to_lowercase().replace(' ', "").replace("..", "-");
    let spec = lower.trim_start_matches(['x', '×']);
    let copies = || match (spec, spec.split_once(['-', '–', '+', ':'])) {
        ("any" | "unlimited" | "*", _) => Some(Multiplicity::at_least(0)),
        (_, Some((lo, ""))) => lo.parse().ok().map(Multiplicity::at_least),
        (_, Some((lo, hi))) => Some(Multiplicity::between(lo.parse().ok()?, hi.parse().ok()?)),
        (_, None) => spec.parse().ok().map(Multiplicity::exactly),
    };
    copies().filter(|copies| copies.hi.is_none_or(|hi| copies.lo <= hi)).ok_or_else(|| {
        ModelError::invalid(format_args!(
            "`{text}` is no number of copies; expected one such as 2, 0-3, 1+ or any"
        ))
    })
}
