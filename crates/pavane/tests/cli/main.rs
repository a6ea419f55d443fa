//! End-to-end tests of the `pavane` command.

mod best;
mod cases;
mod commands;
mod counting;
mod examples;
mod explaining;
mod harness;
mod help;
mod learning;
mod limits;
#[cfg(unix)]
mod manual;
mod models;
mod output;
mod parts;
mod planning;
mod problems;
#[cfg(unix)]
mod resuming;
mod sampling;
#[cfg(unix)]
mod stopping;
mod sudoku;
#[cfg(unix)]
mod terminal;
