//! Edge lists: the names of two vertices on each line, perhaps under a header.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{Graph, Line, doubts};
use crate::ModelError;

/// The usual headings of an edge list's two columns, without case or punctuation.
const HEADINGS: [[&str; 2]; 9] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["from", "to"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["id1", "id2"],
    ["fromnodeid", "tonodeid"],
];

/// How many lines may stand above a header.
const MOST_TITLES: usize = 20;

/// The most fields on a line.
const MOST_FIELDS: usize = 10_000;

/// A line that names an edge or a vertex.
pub(super) struct Row<'a> {
    pub line: usize,
    /// One that is not there is empty.
    ends: [Cow<'a, str>; 2],
    pub tail: Tail,
}

/// What follows the two names on a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tail {
    Nothing,
    /// A weight of 0 or 1.
    Bit,
    Weight,
    /// Attributes in braces, as NetworkX writes them.
    Attributes,
    Other,
}

impl<'a> Row<'a> {
    /// A row whose first fields that are not empty are the names.
    fn headless(line: usize, fields: &mut [Cow<'a, str>]) -> Self {
        let margin = fields.iter().take_while(|field| field.is_empty()).count();
        let tail = match fields.get(margin + 2..).unwrap_or_default() {
            [] => Tail::Nothing,
            [first, ..] if first.starts_with('{') => Tail::Attributes,
            [bit] if bit == "0" || bit == "1" => Tail::Bit,
            [weight] if weight.replace(',', ".").parse::<f64>().is_ok() => Tail::Weight,
            _ => Tail::Other,
        };
        Self { tail, ..Self::of_columns(line, fields, [margin, margin + 1]) }
    }

    fn of_columns(line: usize, fields: &mut [Cow<'a, str>], columns: [usize; 2]) -> Self {
        let ends = columns.map(|at| fields.get_mut(at).map(std::mem::take).unwrap_or_default());
        Self { line, ends, tail: Tail::Nothing }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.ends.iter().map(|name| &**name).filter(|name| !name.is_empty())
    }

    pub fn edge(&self) -> Option<[&str; 2]> {
        let mut names = self.names();
        Some([names.next()?, names.next()?])
    }
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Graph, ModelError> {
    let (separator, count) = separator(lines.clone());
    let (mut rows, mut fields) = (Vec::with_capacity(count), Vec::new());
    let mut header = None::<(Vec<Cow<'a, str>>, [usize; 2])>;
    for (number, line) in lines {
        split(line, separator, &mut fields).map_err(|cause| ModelError::on_line(number, cause))?;
        match &header {
            _ if fields.is_empty() => {}
            Some((headings, _)) if *headings == fields => {}
            Some((_, columns)) => rows.push(Row::of_columns(number, &mut fields, *columns)),
            None => match (rows.len() < MOST_TITLES).then(|| ends(&fields)).flatten() {
                Some(columns) => {
                    header = Some((fields.clone(), columns));
                    rows.clear();
                }
                None => rows.push(Row::headless(number, &mut fields)),
            },
        }
    }
    if header.is_none() {
        doubts::check(&rows)?;
    }
    Graph::new(rows.iter().flat_map(Row::names), rows.iter().filter_map(Row::edge))
}

/// The separator that most lines have, and the number of lines. Blanks part the names unless at
/// least half have another.
fn separator<'a>(lines: impl Iterator<Item = Line<'a>>) -> (u8, usize) {
    let (mut counts, mut total) = ([(0, b','), (0, b';'), (0, b'\t')], 0);
    for (_, line) in lines {
        let before_attributes = line.split('{').next().unwrap_or(line).as_bytes();
        counts.iter_mut().for_each(|it| it.0 += usize::from(before_attributes.contains(&it.1)));
        total += 1;
    }
    let most = counts.into_iter().max_by_key(|&(count, _)| count);
    (most.filter(|&(count, _)| 2 * count >= total).map_or(b' ', |(_, separator)| separator), total)
}

/// Sets `fields` to those of a line, with no empty ones at the end.
fn split<'a>(line: &'a str, separator: u8, fields: &mut Vec<Cow<'a, str>>) -> Result<(), String> {
    // A line that lacks the file's tabs was typed with spaces.
    let is_blank = separator == b' ' || separator == b'\t' && !line.contains('\t');
    let (separator, comment) = if is_blank { (b' ', " #") } else { (separator, " # ") };
    let gap = char::from(separator);
    if line.len() >= MOST_FIELDS
        && line.matches(|c: char| c == gap || c.is_whitespace()).nth(MOST_FIELDS).is_some()
    {
        return Err(format!("too large: a line has at most {MOST_FIELDS} words or fields"));
    }
    fields.clear();
    if line.bytes().all(|byte| byte == separator || matches!(byte, b' ' | b'!' | b'$'..=b'~')) {
        fields.extend(line.split(gap).map(|field| field.trim().into()));
    } else {
        let line = line.replace(|c: char| c != gap && (c.is_whitespace() || c.is_control()), " ");
        let tidy = |field: &str| field.trim().nfc().collect::<String>().into();
        match line.matches('"').count() {
            0 => fields.extend(line.split(comment).next().unwrap_or_default().split(gap).map(tidy)),
            quotes if quotes % 2 == 1 => return Err("a quotation mark is not closed".into()),
            _ => {
                let line = line.replace(&format!("{gap} \""), &format!("{gap}\""));
                let mut builder = csv::ReaderBuilder::new();
                let mut reader =
                    builder.has_headers(false).delimiter(separator).from_reader(line.as_bytes());
                fields.extend(reader.records().flatten().next().iter().flatten().map(tidy));
            }
        }
    }
    if is_blank {
        fields.retain(|field| !matches!(&**field, "" | "--" | "-" | "->"));
    }
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    Ok(())
}

/// The columns of an edge's ends, if these fields are a header.
fn ends(fields: &[Cow<'_, str>]) -> Option<[usize; 2]> {
    let bare = |field: &str| field.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let column = |heading: &str| fields.iter().position(|field| bare(field) == heading);
    HEADINGS.iter().find_map(|[a, b]| Some([column(a)?, column(b)?]))
}
