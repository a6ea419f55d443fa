//! The sets of pieces that have names.

use std::collections::BTreeSet;

use pavane_core::Multiplicity;

use super::{
    grid::{Cell, Grid},
    labels,
    piece::{Piece, Shape, gather},
};
use crate::ModelError;

/// Pieces by their customary letters. `/` ends a row, and `|` a layer.
const TETROMINOES: &str = "I:#### L:###/# O:##/## S:.##/## T:###/.#";
const PENTOMINOES: &str = "F:.##/##/.# I:##### L:####/# N:##/.### P:###/## T:###/.#/.# U:#.#/### \
                           V:#/#/### W:#/##/.## X:.#/###/.# Y:####/.# Z:##/.#/.##";
const SOMA: &str = "V:##/# L:###/# T:###/.# Z:##/.## A:##/#|.# B:##/#|./# P:##/#|#";

const ONE_SIDED: &str = "one-sided-";

#[derive(Clone, Copy)]
enum Source {
    Drawn(&'static str),
    /// Every shape of so many cells that touch.
    Grown(usize),
}

const SETS: [(&str, Grid, Source); 15] = [
    ("dominoes", Grid::Square, Source::Drawn("D:##")),
    ("trominoes", Grid::Square, Source::Drawn("I:### L:##/#")),
    ("tetrominoes", Grid::Square, Source::Drawn(TETROMINOES)),
    ("pentominoes", Grid::Square, Source::Drawn(PENTOMINOES)),
    ("hexominoes", Grid::Square, Source::Grown(6)),
    ("soma", Grid::Cubic, Source::Drawn(SOMA)),
    ("tetracubes", Grid::Cubic, Source::Grown(4)),
    ("pentacubes", Grid::Cubic, Source::Grown(5)),
    ("trihexes", Grid::Hexagonal, Source::Grown(3)),
    ("tetrahexes", Grid::Hexagonal, Source::Grown(4)),
    ("pentahexes", Grid::Hexagonal, Source::Grown(5)),
    ("diamonds", Grid::Triangular, Source::Grown(2)),
    ("pentiamonds", Grid::Triangular, Source::Grown(5)),
    ("hexiamonds", Grid::Triangular, Source::Grown(6)),
    ("heptiamonds", Grid::Triangular, Source::Grown(7)),
];

/// The pieces of a named set, and the grid that they are for.
///
/// There is one of each piece, but any number of `dominoes` or `diamonds`. `pentominoes:LY` picks
/// pieces by their letters. In `one-sided-pentominoes`, mirror images are pieces of their own.
pub fn named_pieces(name: &str) -> Result<(Grid, Vec<Piece>), ModelError> {
    let (set, letters) = name.split_once(':').unwrap_or((name, ""));
    let set = set.to_lowercase();
    let (grid, source) = find(&set)?;
    let mut pieces = match source {
        Source::Drawn(pictures) => pictures.split_whitespace().map(drawn).collect(),
        Source::Grown(size) => grown(grid, size),
    };
    if let [only] = &mut pieces[..] {
        only.copies = Multiplicity::at_least(0);
    }
    if set.starts_with(ONE_SIDED) && grid != Grid::Cubic {
        pieces = pieces.into_iter().flat_map(|piece| sides(grid, piece)).collect();
    }
    let names = labels(&pieces, pieces.len());
    pieces.iter_mut().zip(&names).for_each(|(piece, name)| piece.name.clone_from(name));
    let pick = |letter: char| {
        let find = |letter: char| pieces.iter().find(|piece| piece.name == letter.to_string());
        find(letter).or(find(letter.to_ascii_uppercase())).cloned().ok_or_else(|| {
            ModelError::invalid(format_args!("the {set} are {}, with no {letter}", names.join(" ")))
        })
    };
    let picked = gather(letters.chars().map(pick))?;
    Ok((grid, if picked.is_empty() { pieces } else { picked }))
}

/// The grid that [`named_pieces`] gives, without making the pieces.
pub(super) fn grid_of_set(name: &str) -> Result<Grid, ModelError> {
    Ok(find(&name.split(':').next().unwrap_or(name).to_lowercase())?.0)
}

fn find(set: &str) -> Result<(Grid, Source), ModelError> {
    let found = SETS.iter().find(|it| it.0 == set.strip_prefix(ONE_SIDED).unwrap_or(set));
    found.map(|&(_, grid, source)| (grid, source)).ok_or_else(|| {
        let known = SETS.map(|(name, ..)| name).join(", ");
        ModelError::invalid(format_args!("`{set}` is no set of pieces; there are {known}"))
    })
}

fn drawn(picture: &str) -> Piece {
    let (name, layers) = picture.split_at(1);
    let mut cells: Vec<Cell> = Vec::new();
    for (z, layer) in (0..).zip(layers[1..].split('|')) {
        for (y, row) in (0..).zip(layer.split('/')) {
            cells.extend(row.match_indices('#').map(|(x, _)| [x as i32, y, z]));
        }
    }
    Piece::new(name, cells)
}

/// Solids cannot be turned into their mirror images, so those count as different.
fn grown(grid: Grid, size: usize) -> Vec<Piece> {
    let mut shapes = BTreeSet::from([vec![([0; 3], 0)]]);
    for _ in 1..size {
        let mut larger = BTreeSet::<Shape>::new();
        for shape in &shapes {
            let around = shape.iter().flat_map(|&(cell, _)| grid.neighbours(cell));
            for added in around.map(|cell| (cell, 0)).filter(|added| !shape.contains(added)) {
                let piece = Piece::coloured("", [&shape[..], &[added]].concat());
                let all = piece.orientations(grid, |motion| grid != Grid::Cubic || !motion.mirrors);
                larger.extend(all.into_iter().next());
            }
        }
        shapes = larger;
    }
    shapes.into_iter().map(|shape| Piece::coloured("", shape)).collect()
}

/// A piece that is never flipped, and its mirror image if that differs.
fn sides(grid: Grid, piece: Piece) -> Vec<Piece> {
    let front = Piece { is_one_sided: true, ..piece };
    let shape = front.moved(grid, grid.motions()[1]);
    if front.orientations(grid, |_| true).contains(&shape) {
        return vec![front];
    }
    let back = Piece { name: front.name.to_lowercase(), shape, ..front };
    vec![front, back]
}
