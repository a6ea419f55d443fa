//! The native module of the Python package. It only translates arguments and results.
//!
//! [`problem`], [`sudoku`], [`models`] and [`cluster`] wrap the library. They read arrays with
//! [`array`](mod@array), and run every search through [`run`] or [`feed`], which keep the
//! interpreter responsive.

mod array;
mod block;
mod cluster;
mod command;
mod devices;
mod errors;
mod feed;
mod learn;
mod models;
mod problem;
mod process;
mod progress;
mod room;
mod run;
mod settings;
mod sudoku;
mod values;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        cluster::{
            ledger::{Ledger, Runner},
            parts::merge,
            shares::{Shares, solve_share},
        },
        command::run_command,
        devices::devices,
        learn::{BranchingModel, learn},
        models::{
            Answer, Answers, Model,
            optimum::{Graph, Schedule},
            puzzles::{Tiling, design, jigsaw, latin, queens},
        },
        problem::{
            Coloured, Problem, Solutions,
            short::{count, solutions, solve},
        },
        sudoku::{
            Puzzle, Solution,
            many::{draw_sheet, generate_puzzles, parse_puzzles, solve_array, solve_list},
        },
        values::check_pickle,
    };

    #[pymodule_export]
    const PICKLE_VERSION: u32 = crate::values::PICKLE_VERSION;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
