//! The order of the search: prices first, with what there is to do meanwhile, and then the tree.

use std::sync::Mutex;

use super::{
    board::Board,
    parts::Parts,
    root::{Optimum, Pricing, Program},
    schedule::{Linear, Regulars, Stage},
    tree::Tree,
    walk::Walk,
};
use crate::relax::{Meter, Prices, ceiling};

/// The work that the first relaxation gets before anything else has a turn.
const PATIENCE: u64 = 20_000_000;

/// Searches until the board's job has ended.
pub(super) fn run(board: &Board) -> Option<()> {
    let Some(program) = Program::new(board) else {
        board.raise(i128::MAX);
        return None;
    };
    let regulars = &Regulars::new(board);
    // The walk cannot use the prices of colours, which also make a relaxation far larger.
    let colourless = program.colourless(board.problem.item_count());
    let plain = colourless.as_ref().unwrap_or(&program);

    let mut pricing = Pricing::new(plain);
    pricing.turn(board, &mut Meter::new(PATIENCE, &|| board.is_over()));
    if board.is_over() {
        return None;
    }
    if let Some(parts) = Parts::new(board, &program) {
        parts.search(board);
        return Some(());
    }
    let (prices, optimum) = if pricing.is_solved {
        pricing.finish(board)?
    } else {
        let rough = program.priced(Prices::by_shares(&plain.model, &plain.fixings));
        board.raise(ceiling(rough.prices.bound));
        solve(board, regulars, pricing, &Walk::new(board, &rough, "rough walk"), true)?
    };
    let root = program.priced(prices);
    let walk = &Walk::new(board, &root, "walk");

    let coloured;
    let tree = if colourless.is_some() {
        let (prices, optimum) = solve(board, regulars, Pricing::new(&program), walk, false)?;
        coloured = program.priced(prices);
        Tree::new(board, &coloured, optimum)
    } else {
        Tree::new(board, &root, optimum)
    };
    Stage::new(board, regulars, walk, Linear::Tree(&tree)).run();
    Some(())
}

/// Solves a relaxation while the other searches go on. `None` if the search is over by then.
fn solve(
    board: &Board,
    regulars: &Regulars,
    pricing: Pricing,
    walk: &Walk,
    is_first: bool,
) -> Option<(Prices, Optimum)> {
    let pricing = Mutex::new(pricing);
    Stage::new(board, regulars, walk, Linear::Root { pricing: &pricing, is_first }).run();
    pricing.into_inner().ok()?.finish(board)
}
