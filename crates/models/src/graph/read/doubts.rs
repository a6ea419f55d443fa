//! Signs that a file with no known header is more, or other, than one edge on each line.

use super::list::{Row, Tail};
use crate::{ModelError, graph::value};

pub(super) fn check(rows: &[Row<'_>]) -> Result<(), ModelError> {
    let Some((first, rest)) = rows.split_first() else { return Ok(()) };
    let fault = |row: &Row<'_>, cause: &str| Err(ModelError::on_line(row.line, cause));
    let is_weighted = |row: &Row<'_>| matches!(row.tail, Tail::Bit | Tail::Weight);
    if rest.len() > 1 && first.names().all(|it| value(it).is_none()) && rest.iter().all(is_numbered)
    {
        return fault(first, "all other vertices are numbers; if this is a title, put # before it");
    }
    if rest.len() > 1 && rows.iter().all(|row| is_weighted(row) && row.names().next() == Some("e"))
    {
        return fault(first, "a DIMACS file needs the line `p edge VERTICES EDGES`");
    }
    if let Some((row, cause)) = other_notation(rows) {
        return fault(row, cause);
    }
    // More vertices would be a list of neighbours, which must not pass for one edge.
    if let Some(row) = rows.iter().find(|row| row.tail == Tail::Other) {
        let cause =
            "expected two vertices, and perhaps a weight; a title or a comment starts with #";
        return fault(row, cause);
    }
    if may_be_heading(first, rest) {
        let names = Vec::from_iter(first.names()).join("` or `");
        let cause = format!(
            "no other line has `{names}`, so this may be a header or a title. If it is, put # \
             before it; if not, put a header with `from` and `to` above it"
        );
        return fault(first, &cause);
    }
    Ok(())
}

fn is_numbered(row: &Row<'_>) -> bool {
    row.names().all(|name| value(name).is_some())
}

/// Headings come in any language, so they show only by being joined to nothing. Numbers among
/// numbers are vertices, and so are the first letters among single letters.
fn may_be_heading(first: &Row<'_>, rest: &[Row<'_>]) -> bool {
    let others = || rest.iter().flat_map(Row::names);
    let is_first_letter =
        |name: &str| name.len() == 1 && others().all(|it| it.len() == 1 && it > name);
    rest.iter().any(|row| row.edge().is_some())
        && first.tail == Tail::Nothing
        && !others().any(|other| first.names().any(|name| name == other))
        && !(is_numbered(first) && rest.iter().all(is_numbered))
        && !first.names().all(is_first_letter)
}

/// The first sign that rows give a graph in some other way than as one edge on each.
fn other_notation<'r, 'a>(rows: &'r [Row<'a>]) -> Option<(&'r Row<'a>, &'static str)> {
    let (first, rest) = rows.split_first()?;
    let with_name = |test: fn(&str) -> bool| rows.iter().find(|row| row.names().any(test));
    let is_fragment = |name: &str| {
        name.ends_with(':')
            || name.matches(['(', '[', '{']).count() != name.matches([')', ']', '}']).count()
    };
    if let Some(row) = with_name(is_fragment) {
        return Some((row, "expected two vertices, with no brackets or colon around them"));
    }
    if rows.iter().all(|row| row.edge().is_none())
        && let Some(row) = with_name(|name| !name.chars().all(char::is_alphanumeric))
    {
        return Some((row, "no line has two vertices; set them apart by a blank or a comma"));
    }
    let is_bits =
        |row: &Row<'_>| row.tail == Tail::Bit && row.names().all(|it| it == "0" || it == "1");
    if rows.len() == 3 && rows.iter().all(is_bits) {
        return Some((first, "this looks like an adjacency matrix; list the edges instead"));
    }
    let [order, size] = first.edge().filter(|_| first.tail == Tail::Nothing)?;
    let (order, size) = (value(order)?, value(size)? as usize);
    let is_within = |name: &str| value(name).is_some_and(|vertex| vertex <= order);
    let announces = size == rest.len() && rest.iter().all(|row| row.names().all(is_within));
    let cause = "this may be an edge, or the numbers of vertices and edges; put the header \
                 `from to` above it, or # before it";
    (announces && size > 0).then_some((first, cause))
}
