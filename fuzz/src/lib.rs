//! What must hold whatever bytes a parser is given. Each function is a fuzz target, and panics at
//! a fault.

mod problems;
mod puzzles;
mod sudoku;

pub use problems::{branching, dlx, json, matrix, solutions, spp};
pub use puzzles::{burrtools, dates, graph, jigsaw, latin, rota, tile};
pub use sudoku::sudoku;

fn assert_well_formed(svg: &str) {
    roxmltree::Document::parse(svg).expect("a drawing is well-formed XML");
}
