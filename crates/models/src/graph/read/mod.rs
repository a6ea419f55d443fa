//! Reading a graph from a DIMACS file or an edge list.

mod dimacs;
mod doubts;
mod list;

use std::str::FromStr;

use super::Graph;
use crate::{ModelError, limits};

/// The most lines in a file.
const MOST_LINES: usize = 20_000_000;

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

impl FromStr for Graph {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        limits::check_bytes("a graph's file", text.len(), limits::GRAPH_BYTES)?;
        let end = if text.contains('\n') { b'\n' } else { b'\r' };
        let length = text.bytes().filter(|&byte| byte == end).count();
        if length > MOST_LINES {
            let cause = format!("too large: a graph's file has at most {MOST_LINES} lines");
            return Err(ModelError::TooLarge(cause));
        }
        if text.contains("%%MatrixMarket") {
            let cause = "this is a MatrixMarket file; delete its first lines, down to the sizes";
            return Err(ModelError::invalid(cause));
        }
        // A comment is a whole line, since names may be addresses that hold `//`.
        let lines = text.trim_start_matches('\u{feff}').split(char::from(end)).map(str::trim);
        let is_content = |(_, line): &Line| {
            !line.is_empty() && !["#", "%", "//", "```"].iter().any(|it| line.starts_with(it))
        };
        let lines = (1..).zip(lines).filter(is_content);
        let graph = match lines.clone().find(|line| dimacs::is_problem_line(line.1)) {
            Some(head) => dimacs::read(lines, head),
            None => list::read(lines),
        }?;
        if graph.order() == 0 {
            Err(ModelError::invalid("there are no vertices"))
        } else {
            Ok(graph)
        }
    }
}
