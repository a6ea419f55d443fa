//! Reasons why a tiling cannot exist, which need no search.

use std::ops::ControlFlow;

use pavane_core::BigUint;

use super::{
    Grid, Role, Tiling,
    grid::{Cell, is_even},
    placements::Placer,
};

/// Past this many, the sums of the pieces' surpluses are not worth listing.
const MOST_SURPLUS: u64 = 50_000_000;

/// No choice of copies covers as many cells as the board needs.
pub(super) fn area(tiling: &Tiling) -> Option<String> {
    let (required, optional) = tiling.board.area();
    let most = (required + optional) as u64;
    let least = most - tiling.most_gaps.unwrap_or(optional).min(optional) as u64;
    let (fewest, greatest) = tiling.volume();
    // Bit n says whether copies beyond the fewest can cover n cells.
    let mut extra = BigUint::from(1u32);
    for piece in &tiling.pieces {
        let spare = piece.copies.hi.map_or(u32::MAX, |hi| hi.saturating_sub(piece.copies.lo));
        extra = with_multiples(extra, piece.shape.len() as u64, spare.into(), most);
    }
    if (least.max(fewest)..=most).any(|cells| extra.bit(cells - fewest)) {
        return None;
    }
    let board = if least == most { most.to_string() } else { format!("{least} to {most}") };
    let pieces = match greatest {
        Some(greatest) if greatest == fewest => format!("the pieces cover {fewest}"),
        Some(greatest) if greatest < least => format!("the pieces cover at most {greatest}"),
        _ if fewest > most => format!("the pieces cover at least {fewest}"),
        _ => "no choice of pieces covers that many".to_owned(),
    };
    Some(format!("the area does not match: the board has {board} cells to fill, and {pieces}"))
}

/// More cells have a piece's letter than it can cover, as when a board is drawn with `X`.
pub(super) fn overdrawn(tiling: &Tiling) -> Option<String> {
    let mut held = vec![0u64; tiling.pieces.len()];
    for (_, role) in tiling.board.cells() {
        if let Role::Held(piece) = role {
            held[piece] += 1;
        }
    }
    tiling.pieces.iter().zip(held).find_map(|(piece, held)| {
        let (name, most) = (&piece.name, piece.shape.len() as u64 * u64::from(piece.copies.hi?));
        (held > most).then(|| {
            format!(
                "{held} cells are marked for piece {name}, which covers {most}; a free cell is #"
            )
        })
    })
}

/// A piece that must be used has no place.
pub(super) fn misfit(tiling: &Tiling) -> Option<String> {
    let placer = Placer::new(tiling);
    let fits = |piece| placer.each(piece, |_| ControlFlow::Break(())).is_break();
    let mut needed = tiling.pieces.iter().enumerate().filter(|(_, piece)| piece.copies.lo > 0);
    let (_, piece) = needed.find(|&(index, _)| !fits(index))?;
    Some(format!("piece {} fits nowhere on the board", piece.name))
}

/// On a chequered board, each copy of a piece covers a fixed surplus of one colour or the other,
/// and these cannot add up to the board's.
pub(super) fn parity(tiling: &Tiling) -> Option<String> {
    let board = &tiling.board;
    let (area, optional) = board.area();
    if board.grid == Grid::Hexagonal || optional > 0 {
        return None;
    }
    let needed = surplus(board.cells().filter(|it| it.1 != Role::Filled).map(|it| it.0));
    // Bit n says whether the surplus can be n − offset. Copies that may be left out are taken to
    // add any multiple of theirs, which errs on the safe side.
    let (mut reachable, mut offset) = (BigUint::from(1u32), 0);
    for piece in &tiling.pieces {
        let step = surplus(piece.cells());
        let fit = (area / piece.shape.len()) as u64;
        let copies = piece.copies.hi.map_or(fit, |hi| fit.min(hi.into()));
        let is_fixed = copies == u64::from(piece.copies.lo);
        let (step, times) = if is_fixed { (2 * step, copies) } else { (step, 2 * copies) };
        offset = Some(offset + step * times / 2).filter(|&sum| sum <= MOST_SURPLUS)?;
        reachable = with_multiples(reachable, step, times, u64::MAX);
    }
    let cells = match board.grid {
        Grid::Triangular => "triangles that point up and down",
        _ => "black and white cells, if it is coloured like a chessboard,",
    };
    (!reachable.bit(offset + needed)).then(|| {
        format!("the board's {cells} differ in number by {needed}, which the pieces cannot match")
    })
}

fn surplus(cells: impl Iterator<Item = Cell>) -> u64 {
    cells.map(|cell| if is_even(cell) { 1i64 } else { -1 }).sum::<i64>().unsigned_abs()
}

/// A set of sums, as bits, after `step` has been added from 0 to `times` times. Sums above `most`
/// may be missing.
fn with_multiples(mut sums: BigUint, step: u64, times: u64, most: u64) -> BigUint {
    let (mut left, mut lot) = (times.min(most.checked_div(step).unwrap_or(0)), 1);
    while left > 0 {
        sums |= &sums << (step * lot.min(left));
        (left, lot) = (left - lot.min(left), 2 * lot);
    }
    if sums.bits() > most.saturating_add(1) {
        sums &= (BigUint::from(1u32) << (most + 1)) - 1u32;
    }
    sums
}
