//! Reading a tiling from names, from a text with pictures, or from a file of BurrTools.

mod burrtools;
mod picture;
mod sections;

use std::str::FromStr;

use pavane_core::format::decode;
use sections::{Keyword, Section};

use super::{
    Board, Grid, Piece, Role, Tiling, board::parse_name, named_pieces, parse_copies, piece::gather,
    sets::grid_of_set,
};
use crate::{ModelError, limits, lines::COMMENTS};

/// Reads tilings. What it is told takes the place of what a file says.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    board: Option<String>,
    pieces: Vec<String>,
    problem: usize,
}

impl Reader {
    /// A reader that takes everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses a [named board](Board::named).
    pub fn board(self, name: &str) -> Self {
        Self { board: Some(name.to_owned()), ..self }
    }

    /// Uses a set of [`named_pieces`], beside any that was named before.
    pub fn pieces(mut self, name: &str) -> Self {
        self.pieces.push(name.to_owned());
        self
    }

    /// Picks one of the problems in a BurrTools file, counting from 0. The default is the first.
    pub fn problem(self, problem: usize) -> Self {
        Self { problem, ..self }
    }

    /// Reads the bytes of a text or of a BurrTools file.
    pub fn read(&self, bytes: Vec<u8>) -> Result<Tiling, ModelError> {
        check_size(bytes.len())?;
        if !burrtools::recognises(&bytes) {
            return self.read_str(&decode(bytes)?);
        }
        if self.board.is_some() || !self.pieces.is_empty() {
            return Err(ModelError::invalid("a BurrTools file has its own board and pieces"));
        }
        burrtools::read(bytes, self.problem)
    }

    /// Reads a text.
    pub fn read_str(&self, text: &str) -> Result<Tiling, ModelError> {
        check_size(text.len())?;
        if self.problem > 0 {
            return Err(ModelError::invalid("only a BurrTools file has more than one problem"));
        }
        let mut sections = sections::split(text)?;
        if let Some(name) = &self.board {
            sections.retain(|section| section.keyword != Keyword::Board);
            sections.push(Section::named(Keyword::Board, name));
        }
        if !self.pieces.is_empty() {
            sections.retain(|section| !matches!(section.keyword, Keyword::Piece | Keyword::Pieces));
            sections.extend(self.pieces.iter().map(|name| Section::named(Keyword::Pieces, name)));
        }
        let grid = grid(&sections)?;
        let pieces = pieces(&sections, grid)?;
        let board = only(&sections, Keyword::Board)?;
        let board = board.ok_or_else(|| ModelError::invalid("there is no board"))?;
        let mut tiling = Tiling::new(board.blame(read_board(board, grid, &pieces))?, pieces)?;
        for (keyword, rule) in
            [(Keyword::Turn, &mut tiling.turns), (Keyword::Flip, &mut tiling.flips)]
        {
            if let Some(section) = only(&sections, keyword)? {
                *rule = section.yes_or_no()?;
            }
        }
        if let Some(section) = only(&sections, Keyword::Gaps)? {
            let gaps =
                section.rest.parse().map_err(|_| section.fault("expected a number of cells"));
            tiling.most_gaps = Some(gaps?);
        }
        Ok(tiling)
    }
}

impl FromStr for Tiling {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        Reader::new().read_str(text)
    }
}

fn check_size(bytes: usize) -> Result<(), ModelError> {
    limits::check_bytes("a tiling's file", bytes, limits::TABLE_BYTES)
}

/// The section with a keyword that may appear once.
fn only<'s, 'a>(
    sections: &'s [Section<'a>],
    keyword: Keyword,
) -> Result<Option<&'s Section<'a>>, ModelError> {
    let mut found = sections.iter().filter(|section| section.keyword == keyword);
    let first = found.next();
    match (first, found.next()) {
        (Some(first), Some(second)) => {
            let earlier = first.line.unwrap_or_default();
            let name = format!("{keyword:?}").to_lowercase();
            Err(second.fault(format_args!("line {earlier} has set `{name}` already; {COMMENTS}")))
        }
        _ => Ok(first),
    }
}

/// The grid that is stated, or else the one that the named pieces or the layers call for.
fn grid(sections: &[Section<'_>]) -> Result<Grid, ModelError> {
    if let Some(section) = only(sections, Keyword::Grid)? {
        // The first three letters tell, so that `hex`, `cube` and `triangles` will do.
        let word = section.rest.to_lowercase();
        let grid = Grid::ALL.iter().find(|grid| word.starts_with(&grid.name()[..3]));
        let expected = "the grids are square, cubic, hexagonal and triangular";
        return grid.copied().ok_or_else(|| section.fault(expected));
    }
    let mut grid = Grid::Square;
    for section in sections {
        let has_layers = section.rows.iter().any(|(_, row)| row.contains('|'))
            || section.keyword == Keyword::Board
                && parse_name(section.rest).is_ok_and(|(_, sides)| sides.len() == 3);
        if section.keyword == Keyword::Pieces {
            match section.blame(grid_of_set(section.name().0))? {
                Grid::Square => {}
                other => return Ok(other),
            }
        } else if has_layers {
            grid = Grid::Cubic;
        }
    }
    Ok(grid)
}

fn pieces(sections: &[Section<'_>], grid: Grid) -> Result<Vec<Piece>, ModelError> {
    let (mut count, mut drawn) = (0, hashbrown::HashSet::new());
    let sets = sections.iter().map(|section| {
        let (name, copies) = section.name();
        let mut set = match section.keyword {
            Keyword::Pieces => {
                let (own, set) = section.blame(named_pieces(name))?;
                if own != grid && (own, grid) != (Grid::Square, Grid::Cubic) {
                    return Err(
                        section.fault(format_args!("{name} are not for the {} grid", grid.name()))
                    );
                }
                set
            }
            Keyword::Piece if !name.is_empty() && !drawn.insert(name) => {
                return Err(section.fault(format_args!("two pieces are called {name}")));
            }
            Keyword::Piece => vec![read_piece(section, grid, count)?],
            _ => return Ok(Vec::new()),
        };
        if !copies.is_empty() {
            let copies = section.blame(parse_copies(copies))?;
            set.iter_mut().for_each(|piece| piece.copies = copies);
        }
        count += set.len();
        Ok(set)
    });
    gather(sets.flat_map(|set| match set {
        Ok(set) => set.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    }))
}

fn read_piece(section: &Section<'_>, grid: Grid, index: usize) -> Result<Piece, ModelError> {
    let name = section.name().0;
    let legend = "a piece is drawn with # for a cell and . for none";
    let cells =
        picture::read(section, grid, legend, |sign| name.starts_with(sign).then_some(()), ())?;
    let name = if name.is_empty() { (index + 1).to_string() } else { name.to_owned() };
    Ok(Piece::new(&name, cells.into_iter().map(|(cell, ())| cell)))
}

fn read_board(section: &Section<'_>, grid: Grid, pieces: &[Piece]) -> Result<Board, ModelError> {
    match (section.rest, &section.rows[..]) {
        ("", _) => {}
        (name, []) => return Board::named(grid, name),
        _ => return Err(section.fault("a board has a name or a picture, not both")),
    }
    let role = |sign: char| match sign {
        '+' => Some(Role::Optional),
        '*' => Some(Role::Filled),
        _ => pieces.iter().position(|piece| piece.name.chars().eq([sign])).map(Role::Held),
    };
    let legend = "a board is drawn with # for a cell, . for a hole, + for an optional cell, * for a \
                  filled one, and a piece's letter where that lies";
    Board::new(grid, picture::read(section, grid, legend, role, Role::Open)?)
}
