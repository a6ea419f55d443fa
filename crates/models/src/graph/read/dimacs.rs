//! The DIMACS format: `p edge VERTICES EDGES`, and then `e A B` for each edge.

use super::{Graph, Line};
use crate::ModelError;

/// An edge from `p` has no word between it and a number.
pub(super) fn is_problem_line(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("p"))
        && words.next().is_some_and(|word| {
            ["edge", "edges", "col"].iter().any(|it| word.eq_ignore_ascii_case(it))
                || words.count() >= 2
        })
}

/// Whatever stands above the problem line is a title, unless it is an edge.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    (head, problem): Line<'_>,
) -> Result<Graph, ModelError> {
    let words: Vec<_> = problem.split_whitespace().take(5).collect();
    let sizes =
        words[2..].iter().map(|word| word.parse::<usize>().ok()).collect::<Option<Vec<_>>>();
    let Some(&[order, size]) = sizes.as_deref().filter(|_| words[1] != "cnf") else {
        return Err(ModelError::on_line(head, "expected `p edge VERTICES EDGES`"));
    };
    Graph::check_size(order)?;
    let mut edges = Vec::new();
    for (number, line) in lines.filter(|line| line.0 != head) {
        let vertex = |word: Option<&str>| {
            let word = word.ok_or_else(|| "an edge needs two vertices".to_owned())?;
            let vertex = word.parse::<usize>().ok().filter(|it| (1..=order).contains(it));
            vertex
                .map(|it| it - 1)
                .ok_or_else(|| format!("`{word}` is not a vertex from 1 to {order}"))
        };
        let mut words = line.split_whitespace();
        let edge = match words.next().unwrap_or_default() {
            "e" | "E" => vertex(words.next()).and_then(|a| Ok([a, vertex(words.next())?])),
            // A weight of a vertex plays no part.
            "n" | "N" => continue,
            word if number < head || word.starts_with(['c', 'C']) => continue,
            _ => Err("expected `e VERTEX VERTEX`, or `c` and a comment".to_owned()),
        };
        edges.push(edge.map_err(|cause| ModelError::on_line(number, cause))?);
    }
    // Some files count each edge from both of its ends.
    if edges.len() < size && 2 * edges.len() != size {
        let cause = format!("this announces {size} edges, but the file has only {}", edges.len());
        return Err(ModelError::on_line(head, cause));
    }
    Ok(Graph::from_numbers((1..=order).map(|it| it.to_string()).collect(), edges.into_iter()))
}
