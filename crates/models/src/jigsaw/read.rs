//! Reading a jigsaw: a few settings, and a line for each tile.

use std::str::FromStr;

use hashbrown::{HashMap, HashSet};

use super::{Edge, Jigsaw, Joint, Tile};
use crate::{
    ModelError, limits,
    lines::{COMMENTS, keyword, numbered, yes_or_no},
};

/// What a header may call the sides, clockwise from the top.
const SIDES: [[&str; 3]; 4] = [
    ["top", "north", "up"],
    ["right", "east", "right"],
    ["bottom", "south", "down"],
    ["left", "west", "left"],
];

/// What a header may call the column of names, which need not have such a heading if it is first.
const NAMES: [&str; 5] = ["name", "tile", "piece", "id", "label"];

/// The columns of a table.
#[derive(Clone, Copy)]
struct Header {
    sides: [usize; 4],
    names: Option<usize>,
    width: usize,
}

/// The settings are `board 4x6`, `border white` and `turn no`. A tile is its edges, clockwise from
/// the top, perhaps after a name and a colon: four words, or one word of four letters. A header
/// may give the sides in another order.
impl FromStr for Jigsaw {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        limits::check_bytes("a jigsaw's file", text.len(), limits::PUZZLE_BYTES)?;
        let (mut size, mut border, mut turns, mut header) = (None, None, None, None);
        let (mut tiles, mut spellings) = (Vec::new(), HashMap::new());
        for (number, line) in numbered(text).filter(|it| !it.1.trim_start().starts_with("# ")) {
            let fault = |cause: &str| ModelError::on_line(number, cause);
            let (word, rest) = keyword(line);
            let (value, all) = (words(rest), words(line));
            let is_repeated = match (&*word, &value[..]) {
                _ if all.is_empty() || number == 1 && line.starts_with("sep=") => false,
                ("board", _) => size
                    .replace(
                        sides(rest).ok_or_else(|| fault("expected rows and columns, as in 4x6"))?,
                    )
                    .is_some(),
                ("border", &[edge]) => border.replace((number, Edge::from(edge))).is_some(),
                ("turn", &[value]) => turns
                    .replace(yes_or_no(value).ok_or_else(|| fault("expected yes or no"))?)
                    .is_some(),
                ("turn", []) => return Err(fault("expected yes or no")),
                _ if tiles.is_empty() && header.is_none() && Header::read(line).is_some() => {
                    header = Header::read(line);
                    false
                }
                _ => {
                    let Some(tile) = tile(line, tiles.len(), header) else {
                        return Err(fault(&format!(
                            "expected board, border, turn, or a tile's four edges; {COMMENTS}"
                        )));
                    };
                    check_case(&tile, &mut spellings).map_err(|cause| fault(&cause))?;
                    tiles.push(tile);
                    false
                }
            };
            if is_repeated {
                return Err(fault(&format!("`{word}` is set a second time")));
            }
        }
        mark_tabs(&mut tiles);
        let border = border.map(|(number, edge)| {
            let colour = spellings.remove(&edge.colour.to_lowercase());
            let missing =
                || ModelError::on_line(number, format_args!("no tile has an edge `{edge}`"));
            Ok::<_, ModelError>(Edge { colour: colour.ok_or_else(missing)?, joint: edge.joint })
        });
        let side = tiles.len().isqrt();
        let (rows, columns) =
            size.or((side * side == tiles.len()).then_some((side, side))).ok_or_else(|| {
                ModelError::invalid(format_args!(
                    "{} tiles make no square; add a line such as `board 4x6`",
                    tiles.len()
                ))
            })?;
        Ok(Self::new(rows, columns, tiles)?
            .with_border(border.transpose()?)
            .turning(turns.unwrap_or(true)))
    }
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    words.filter(|word| !word.is_empty()).collect()
}

fn sides(text: &str) -> Option<(usize, usize)> {
    match words(&text.replace(['x', 'X', '×'], " "))[..] {
        [rows, columns] => Some((rows.parse().ok()?, columns.parse().ok()?)),
        _ => None,
    }
}

/// The cells of a spreadsheet's row, with the empty ones.
fn fields(line: &str) -> Option<Vec<&str>> {
    let separator = [';', '\t', ','].into_iter().find(|&separator| line.contains(separator))?;
    Some(line.split(separator).map(|field| field.trim().trim_matches('"')).collect())
}

impl Header {
    fn read(line: &str) -> Option<Self> {
        let read = |headings: Vec<&str>| {
            let column = |names: &[&str]| {
                headings.iter().position(|heading| names.contains(&&*heading.to_lowercase()))
            };
            let [top, right, bottom, left] = SIDES.map(|side| column(&side));
            let sides = [top?, right?, bottom?, left?];
            let names = column(&NAMES).or((!sides.contains(&0)).then_some(0));
            let width = headings.iter().rposition(|heading| !heading.is_empty())? + 1;
            Some(Self { sides, names, width })
        };
        fields(line).and_then(read).or_else(|| read(words(line)))
    }

    /// The name, which may be empty, and the edges in a row of cells.
    fn pick<'a>(self, cells: &[&'a str]) -> Option<(&'a str, [&'a str; 4])> {
        let cell = |column: usize| cells.get(column).copied().unwrap_or("");
        let edges = self.sides.map(cell);
        let fits = cells.iter().skip(self.width).all(|cell| cell.is_empty());
        let is_edge = |edge: &&str| !edge.is_empty() && !edge.contains(':');
        (fits && edges.iter().all(is_edge)).then(|| (self.names.map_or("", cell), edges))
    }
}

fn tile(line: &str, index: usize, header: Option<Header>) -> Option<Tile> {
    let row = header.zip(fields(line)).and_then(|(header, fields)| header.pick(&fields));
    let (name, edges) = match (row, header, line.split_once(':')) {
        (Some(row), ..) => row,
        (_, Some(header), None) if header.width > 4 => {
            header.pick(&Some(words(line)).filter(|words| words.len() == header.width)?)?
        }
        (.., named) => {
            let (name, edges) = named.unwrap_or(("", line));
            let mut words = words(edges);
            if let [word] = words[..] {
                words = word.split_inclusive(|_| true).collect();
            }
            let words: [&str; 4] = words.try_into().ok()?;
            let sides = header.map_or([0, 1, 2, 3], |header| header.sides);
            (name.trim(), sides.map(|side| words[sides.iter().filter(|&&it| it < side).count()]))
        }
    };
    let name = if name.is_empty() { (index + 1).to_string() } else { name.to_owned() };
    Some(Tile { name, edges: edges.map(Edge::from) })
}

/// `A` and `a` could be one colour, two colours, or a tab and its socket.
fn check_case(tile: &Tile, spellings: &mut HashMap<String, String>) -> Result<(), String> {
    for Edge { colour, .. } in &tile.edges {
        let known = spellings.entry(colour.to_lowercase()).or_insert_with(|| colour.clone());
        if known != colour {
            return Err(format!(
                "`{known}` and `{colour}` differ only in case; spell a colour in one way, and \
                 write a tab and its socket as +{known} and -{known}"
            ));
        }
    }
    Ok(())
}

/// Where `-1` appears and `+1` does not, `1` is its tab.
fn mark_tabs(tiles: &mut [Tile]) {
    let edges: HashSet<Edge> = tiles.iter().flat_map(|tile| tile.edges.clone()).collect();
    for edge in tiles.iter_mut().flat_map(|tile| &mut tile.edges) {
        let tab = Edge { joint: Joint::Tab, ..edge.clone() };
        if edge.joint == Joint::Straight && edges.contains(&tab.mate()) && !edges.contains(&tab) {
            *edge = tab;
        }
    }
}
