//! Knuth's DLX text: a line of items, then a line for each option.
//!
//! The grammar takes in those of DLX1, DLX2, DLX3 and DLX5. Labels, which these lack, travel in
//! comments.

use std::{
    io::{self, Write},
    num::IntErrorKind,
};

use super::{ReadError, lookahead::Lookahead, reader::Spans, text};
use crate::{ItemId, ItemKind, Multiplicity, Problem, ProblemBuilder};

/// Starts a comment that gives the next option its label.
const LABEL: &str = "| label: ";

pub(super) fn read(text: &str, spans: &mut Spans) -> Result<Problem, ReadError> {
    let mut lines = text::lines(text).filter(|line| !line.is_empty());
    let Some(items) = lines.find(|line| !line.starts_with('|')) else {
        return Err(ReadError::at(text, 0, "there is no line of items, only blanks and comments"));
    };
    let mut builder = Problem::builder();
    read_items(items, &mut builder).map_err(|cause| ReadError::within(text, items, cause))?;
    let mut label = "";
    let mut lookahead = Lookahead::new(text, &builder);
    for line in lines {
        if line.starts_with('|') {
            label = line.strip_prefix(LABEL).unwrap_or(label);
            continue;
        }
        lookahead.reach(line, &builder, |byte| text::is_blank(byte) || byte == b':');
        read_option(line, std::mem::take(&mut label), &mut builder)
            .map_err(|cause| ReadError::within(text, line, cause))?;
        spans.push(text::span(text, line));
    }
    Ok(builder.build())
}

fn read_items(line: &str, builder: &mut ProblemBuilder) -> Result<(), String> {
    builder.reserve_items(text::words(line).count());
    let mut secondary = false;
    for mut word in text::words(line) {
        // The bar needs no blank after it.
        if let Some(rest) = word.strip_prefix('|') {
            if std::mem::replace(&mut secondary, true) {
                return Err("the line of items has a second `|`".into());
            }
            if rest.is_empty() {
                continue;
            }
            word = rest;
        }
        let (kind, name) = match word.split_once('|') {
            None if secondary => (ItemKind::Secondary, word),
            None => (ItemKind::Primary(Multiplicity::ONCE), word),
            Some(_) if secondary => {
                return Err(format!("`{word}` is secondary, and only primary items take bounds"));
            }
            Some((bounds, name)) => (ItemKind::Primary(read_bounds(bounds, word)?), name),
        };
        if name.is_empty() || name.contains([':', '|']) {
            return Err(format!("`{word}` is not an item: it needs a name without `:` or `|`"));
        }
        builder.item(name, kind).map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn read_bounds(bounds: &str, word: &str) -> Result<Multiplicity, String> {
    let number = |digits: &str| match digits.parse::<u32>() {
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err(format!("a bound of `{word}` exceeds {}", u32::MAX))
        }
        Err(_) => Err(format!(
            "`{word}` needs bounds such as `2|a` or `2:3|a`, or a blank before its `|` if \
             secondary items start there"
        )),
    };
    let optional = |digits: &str| (!digits.is_empty()).then(|| number(digits)).transpose();
    match bounds.split_once(':') {
        Some((lo, hi)) => Ok(Multiplicity { lo: optional(lo)?.unwrap_or(0), hi: optional(hi)? }),
        None => number(bounds).map(Multiplicity::exactly),
    }
}

fn read_option(line: &str, label: &str, builder: &mut ProblemBuilder) -> Result<(), String> {
    let mut option = builder.option();
    for word in text::words(line) {
        if let Some(cost) = word.strip_prefix('|') {
            option.cost(cost.parse().map_err(|_| {
                format!("`{word}` is not a cost: `|` needs a signed 64-bit integer right after it")
            })?);
        } else if let Some(colon) = word.bytes().position(|byte| byte == b':') {
            let (item, colour) = (&word[..colon], &word[colon + 1..]);
            if item.is_empty() || colour.is_empty() {
                return Err(format!("`{word}` needs an item before its `:` and a colour after it"));
            }
            option.coloured(item, colour);
        } else {
            option.item(word);
        }
    }
    option.label(label).add().map(drop).map_err(|error| error.to_string())
}

/// Finds what DLX text would lose of a problem.
pub(super) fn check(problem: &Problem) -> Result<(), String> {
    let breaks_word = |byte| byte == 0 || text::is_blank(byte);
    let Some(first) = problem.items().find(|&item| problem.kind(item).is_primary()) else {
        return Err("it has no primary item, so its line of items would read as a comment".into());
    };
    if problem.item_name(first).starts_with('\u{feff}') {
        return Err("its first name starts with a byte-order mark".into());
    }
    for name in problem.items().map(|item| problem.item_name(item)) {
        if name.bytes().any(|byte| breaks_word(byte) || byte == b':' || byte == b'|') {
            return Err(format!("the name {name:?} has a blank, a NUL, `:` or `|`"));
        }
    }
    for colour in (0..problem.colour_count()).map(|colour| problem.colour_name(colour.into())) {
        if colour.bytes().any(breaks_word) {
            return Err(format!("the colour {colour:?} has a blank or a NUL"));
        }
    }
    for option in problem.options() {
        if let Some(label) = problem.label(option)
            && (label.contains(['\n', '\r', '\0']) || label.bytes().last().is_some_and(breaks_word))
        {
            return Err(format!("the label {label:?} has a line break, a NUL or a final blank"));
        }
    }
    Ok(())
}

pub(super) fn write(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    write_items(problem, out)?;
    for option in problem.options() {
        if let Some(label) = problem.label(option) {
            writeln!(out, "{LABEL}{label}")?;
        }
        for (place, entry) in problem.entries(option).enumerate() {
            if place > 0 {
                out.write_all(b" ")?;
            }
            out.write_all(problem.item_name(entry.item).as_bytes())?;
            if let Some(colour) = entry.colour {
                write!(out, ":{}", problem.colour_name(colour))?;
            }
        }
        if problem.has_costs() {
            write!(out, " |{}", problem.cost(option))?;
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

fn write_items(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let (primary, secondary): (Vec<ItemId>, Vec<ItemId>) =
        problem.items().partition(|&item| problem.kind(item).is_primary());
    for (place, &item) in primary.iter().chain(&secondary).enumerate() {
        if place > 0 {
            out.write_all(if place == primary.len() { b" | " } else { b" " })?;
        }
        match problem.kind(item) {
            ItemKind::Secondary | ItemKind::Primary(Multiplicity::ONCE) => {}
            ItemKind::Primary(Multiplicity { lo, hi: None }) => write!(out, "{lo}:|")?,
            ItemKind::Primary(Multiplicity { lo, hi: Some(hi) }) if lo < hi => {
                write!(out, "{lo}:{hi}|")?;
            }
            ItemKind::Primary(Multiplicity { lo, .. }) => write!(out, "{lo}|")?,
        }
        out.write_all(problem.item_name(item).as_bytes())?;
    }
    out.write_all(b"\n")
}
