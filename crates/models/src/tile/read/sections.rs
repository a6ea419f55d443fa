//! Cutting a text into sections: a line that starts with a keyword, and the rows below it.

use std::fmt::Display;

use crate::{
    ModelError,
    lines::{COMMENTS, keyword, numbered, yes_or_no},
    tile::piece::{MOST_PIECES, too_many_pieces},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    Grid,
    Board,
    Piece,
    Pieces,
    Turn,
    Flip,
    Gaps,
}

pub(super) struct Section<'a> {
    pub keyword: Keyword,
    /// `None` if it does not come from the text.
    pub line: Option<usize>,
    /// What follows the keyword on its line.
    pub rest: &'a str,
    /// The rows of its picture, with their line numbers. An empty one stands for any gap.
    pub rows: Vec<(usize, &'a str)>,
}

impl<'a> Section<'a> {
    pub fn named(keyword: Keyword, rest: &'a str) -> Self {
        Self { keyword, line: None, rest, rows: Vec::new() }
    }

    /// The first word after the keyword, and what follows that.
    pub fn name(&self) -> (&'a str, &'a str) {
        let (name, rest) = self.rest.split_once(char::is_whitespace).unwrap_or((self.rest, ""));
        (name.trim_end_matches(':'), rest.trim())
    }

    pub fn yes_or_no(&self) -> Result<bool, ModelError> {
        yes_or_no(self.rest).ok_or_else(|| self.fault("expected yes or no"))
    }

    pub fn fault(&self, cause: impl Display) -> ModelError {
        self.line.map_or_else(|| ModelError::invalid(&cause), |it| ModelError::on_line(it, &cause))
    }

    /// Puts a fault that has no line on this section's.
    pub fn blame<T>(&self, result: Result<T, ModelError>) -> Result<T, ModelError> {
        result.map_err(|error| match error {
            ModelError::Invalid { line: None, cause } => self.fault(cause),
            other => other,
        })
    }
}

/// Rows before the first keyword draw the board.
pub(super) fn split(text: &str) -> Result<Vec<Section<'_>>, ModelError> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    for (number, line) in numbered(text) {
        let (word, rest) = keyword(line);
        let keyword = match &*word {
            "grid" => Some(Keyword::Grid),
            "board" => Some(Keyword::Board),
            "piece" => Some(Keyword::Piece),
            "pieces" => Some(Keyword::Pieces),
            "turn" => Some(Keyword::Turn),
            "flip" => Some(Keyword::Flip),
            "gaps" => Some(Keyword::Gaps),
            _ => None,
        };
        let start = |keyword, rest| Section { line: Some(number), ..Section::named(keyword, rest) };
        // Every other keyword comes once at most.
        if sections.len() > MOST_PIECES + 5 {
            return Err(too_many_pieces());
        }
        match (keyword, sections.last_mut()) {
            (Some(keyword), _) => {
                sections.push(start(keyword, rest));
            }
            (None, last) if line.is_empty() => {
                let rows = last.map(|section| &mut section.rows);
                if let Some(rows) =
                    rows.filter(|rows| rows.last().is_some_and(|it| !it.1.is_empty()))
                {
                    rows.push((number, line));
                }
            }
            (None, None) => {
                sections.push(Section { rows: vec![(number, line)], ..start(Keyword::Board, "") });
            }
            (None, Some(section)) if matches!(section.keyword, Keyword::Board | Keyword::Piece) => {
                section.rows.push((number, line));
            }
            (None, Some(_)) => {
                return Err(ModelError::on_line(
                    number,
                    format_args!("expected {KEYWORDS}; {COMMENTS}"),
                ));
            }
        }
    }
    for section in &mut sections {
        section.rows.pop_if(|row| row.1.is_empty());
    }
    Ok(sections)
}

const KEYWORDS: &str = "grid, board, piece, pieces, turn, flip or gaps";
