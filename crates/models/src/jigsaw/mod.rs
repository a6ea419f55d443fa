//! Edge-matching puzzles: square tiles whose edges must agree in colour, or as tab and socket.
//!
//! ```
//! use pavane_models::{Query, jigsaw::Jigsaw};
//!
//! let jigsaw: Jigsaw = "board 1x2\nborder flat\nflat +a flat flat\n-a flat flat flat".parse()?;
//! assert_eq!(Query::new(jigsaw.clone()).count()?, 2u32.into());
//! assert_eq!(Query::new(jigsaw).distinct(true).count()?, 1u32.into());
//! # Ok::<(), pavane_models::ModelError>(())
//! ```

mod assembly;
mod encode;
mod read;

use std::{collections::BTreeMap, fmt};

pub use assembly::Assembly;

use crate::{Aim, Encoding, Model, ModelError, Searcher, limits};

/// The shape of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Joint {
    /// It meets a straight edge.
    Straight,
    /// It meets a socket.
    Tab,
    /// It meets a tab.
    Socket,
}

/// One side of a tile. Two edges match if their colours are equal and their joints fit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    /// Any name. That of a common colour, such as `red`, is drawn in it.
    pub colour: String,
    /// Its shape.
    pub joint: Joint,
}

impl Edge {
    /// The edge that matches this one.
    pub fn mate(&self) -> Self {
        let joint = match self.joint {
            Joint::Straight => Joint::Straight,
            Joint::Tab => Joint::Socket,
            Joint::Socket => Joint::Tab,
        };
        Self { colour: self.colour.clone(), joint }
    }
}

/// `+a` is a tab, `-a` is a socket, and `a` is straight. The sign may come last.
impl From<&str> for Edge {
    fn from(text: &str) -> Self {
        let strip = |signs: &[char]| text.strip_prefix(signs).or(text.strip_suffix(signs));
        let (colour, joint) = match (strip(&['+']), strip(&['-', '−', '–'])) {
            (Some(colour), _) if !colour.is_empty() => (colour, Joint::Tab),
            (_, Some(colour)) if !colour.is_empty() => (colour, Joint::Socket),
            _ => (text, Joint::Straight),
        };
        Self { colour: colour.to_owned(), joint }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", ["", "+", "-"][self.joint as usize], self.colour)
    }
}

/// A square tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// What pictures call it.
    pub name: String,
    /// Its top, right, bottom and left edges.
    pub edges: [Edge; 4],
}

impl Tile {
    /// Its edges after so many quarter turns clockwise.
    pub fn turned(&self, quarters: usize) -> [&Edge; 4] {
        [0, 1, 2, 3].map(|side| &self.edges[(side + 4 - quarters % 4) % 4])
    }
}

/// The puzzle. Distinct answers differ by more than turning the board and swapping equal tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jigsaw {
    rows: usize,
    columns: usize,
    tiles: Vec<Tile>,
    border: Option<Edge>,
    turns: bool,
}

impl Jigsaw {
    /// Tiles that may be turned, on a board whose border may have any edges.
    pub fn new(rows: usize, columns: usize, tiles: Vec<Tile>) -> Result<Self, ModelError> {
        if rows == 0 || columns == 0 || tiles.is_empty() {
            return Err(ModelError::invalid("a jigsaw needs a row, a column and a tile"));
        }
        let colours = tiles.iter().flat_map(|tile| &tile.edges).map(|edge| &edge.colour);
        let mut names = tiles.iter().map(|tile| &tile.name).chain(colours);
        names.try_for_each(|name| limits::check_name(name)).map_err(ModelError::invalid)?;
        // Each tile can lie in each place in four ways, and then holds six items.
        Encoding::check_size(24.0 * rows as f64 * columns as f64 * tiles.len() as f64)?;
        Ok(Self { rows, columns, tiles, border: None, turns: true })
    }

    /// MacMahon's squares: the 24 ways to give the edges three colours, in a white border.
    pub fn macmahon() -> Self {
        let colours = ["white", "red", "blue"];
        let digits = |number: usize| [27, 9, 3, 1].map(|place| number / place % 3);
        let turn = |number: usize| number / 3 + number % 3 * 27;
        let is_least = |&it: &usize| {
            [turn(it), turn(turn(it)), turn(turn(turn(it)))].iter().all(|&other| it <= other)
        };
        let tile = |(number, name): (usize, usize)| Tile {
            name: name.to_string(),
            edges: digits(number).map(|digit| colours[digit].into()),
        };
        let tiles = (0..81).filter(is_least).zip(1..).map(tile).collect();
        Self { rows: 4, columns: 6, tiles, border: Some(colours[0].into()), turns: true }
    }

    /// Sets the edge that must run all round the board. It may appear within the board too.
    pub fn with_border(self, border: Option<Edge>) -> Self {
        Self { border, ..self }
    }

    /// Sets whether tiles may be turned.
    pub fn turning(self, turns: bool) -> Self {
        Self { turns, ..self }
    }

    /// The tiles.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The numbers of quarter turns that give a tile different looks.
    fn turns_of(&self, tile: usize) -> std::ops::Range<usize> {
        let tile = &self.tiles[tile];
        let period = [1, 2].into_iter().find(|&turns| tile.turned(turns) == tile.turned(0));
        0..if self.turns { period.unwrap_or(4) } else { 1 }
    }

    /// The tiles, in sets of equal ones.
    fn kinds(&self) -> Vec<Vec<usize>> {
        let mut kinds = BTreeMap::<_, Vec<usize>>::new();
        for (index, tile) in self.tiles.iter().enumerate() {
            let least = self.turns_of(index).map(|turns| tile.turned(turns)).min();
            kinds.entry(least).or_default().push(index);
        }
        kinds.into_values().collect()
    }
}

impl Model for Jigsaw {
    type Answer = Assembly;

    fn encode(&self) -> Result<Encoding<Assembly>, ModelError> {
        encode::encode(self, (0..self.tiles.len()).map(|tile| vec![tile]).collect())
    }

    fn obstacle(&self) -> Option<String> {
        let (rows, columns, tiles) = (self.rows, self.columns, self.tiles.len());
        if rows * columns != tiles {
            return Some(format!(
                "a {rows}×{columns} board takes {} tiles, not {tiles}",
                rows * columns
            ));
        }
        let (border, around) = (self.border.as_ref()?, 2 * (rows + columns));
        let mut inner = BTreeMap::<&Edge, usize>::new();
        self.tiles
            .iter()
            .flat_map(|tile| &tile.edges)
            .for_each(|edge| *inner.entry(edge).or_default() += 1);
        let supply = inner.entry(border).or_default();
        if *supply < around {
            return Some(format!(
                "the border takes {around} edges `{border}`, and there are {supply}"
            ));
        }
        *supply -= around;
        inner.iter().find_map(|(&edge, &count)| {
            let (mate, straight) = (edge.mate(), edge.joint == Joint::Straight);
            let mates =
                if straight { count / 2 * 2 } else { inner.get(&mate).copied().unwrap_or(0) };
            (count > mates).then(|| format!("an edge `{edge}` is left with no `{mate}` to meet"))
        })
    }

    /// Equal tiles share an item, so that the search does not try them one after the other.
    fn condense(&self, _: Aim, _: &mut Searcher) -> Result<Option<Encoding<Assembly>>, ModelError> {
        let kinds = self.kinds();
        (kinds.len() < self.tiles.len()).then(|| encode::encode(self, kinds)).transpose()
    }
}
