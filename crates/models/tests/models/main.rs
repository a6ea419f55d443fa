//! Each model's answers, checked against the puzzle's own rules.

mod burrtools;
mod design;
mod graph;
mod jigsaw;
mod latin;
mod limits;
mod names;
mod queens;
mod query;
mod schedule;
mod spreadsheets;
mod support;
mod tile;
mod tile_files;
