//! The headings `rules:`, `regions:` and `cages:`, which state a puzzle's extra rules.

use std::str::FromStr;

use super::{BadLine, source::MAX_LINE};
use crate::{Cage, PuzzleError, Rules, Shape};

const HEADINGS: [&str; 3] = ["rules", "regions", "cages"];

/// Extra rules as a text states them, before the shape of the grid is known.
///
/// ```
/// # use pavane_sudoku::{Shape, Variants};
/// let variants: Variants = "
///     rules: diagonal
///     cages:
///     aa..
///     ....
///     ...b
///     ..bb
///     a=3 b=9".parse()?;
/// let rules = variants.rules(Shape::of_size(4)?)?;
/// assert_eq!((rules.houses().len(), rules.cages().len()), (14, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variants {
    /// Both long diagonals hold each value once.
    pub diagonal: bool,
    /// So do windoku's extra boxes.
    pub windoku: bool,
    regions: Option<Picture>,
    cages: Option<(usize, Vec<Cage>)>,
}

impl Variants {
    /// The rules for a grid of this shape.
    pub fn rules(&self, shape: Shape) -> Result<Rules, PuzzleError> {
        let mut rules = Rules::classic(shape);
        if self.diagonal {
            rules = rules.with_diagonals();
        }
        if self.windoku {
            rules = rules.with_windows()?;
        }
        if let Some(regions) = &self.regions {
            rules = rules.with_regions(&regions.labels)?;
        }
        match &self.cages {
            Some((size, _)) if *size != shape.size() => {
                Err(PuzzleError::CellCount { found: size * size, size: shape.size() })
            }
            Some((_, cages)) => rules.with_cages(cages.clone()),
            None => Ok(rules),
        }
    }

    /// The size of the grid, if regions or cages show it.
    pub fn size(&self) -> Option<usize> {
        let cages = self.cages.as_ref().map(|cages| cages.0);
        self.regions.as_ref().map(|regions| regions.size).or(cages)
    }

    pub(super) fn has_regions(&self) -> bool {
        self.regions.is_some()
    }
}

impl FromStr for Variants {
    type Err = BadLine;

    fn from_str(text: &str) -> Result<Self, BadLine> {
        let mut headings = Headings::default();
        let end = if text.contains('\n') { '\n' } else { '\r' };
        for (number, line) in (1..).zip(text.split_terminator(end)) {
            if line.len() > MAX_LINE {
                return Err(BadLine::overlong(number));
            }
            if !words(line).is_empty() && !headings.take(number, line) {
                return Err(BadLine::new(number, "expected rules:, regions: or cages:, once each"));
            }
        }
        if headings.lines == [None; 3] {
            return Err(BadLine::new(1, "there is no rules:, regions: or cages:"));
        }
        headings.added_to(&Self::default())
    }
}

/// A label for each cell of a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Picture {
    /// 0 until the first row is read.
    size: usize,
    rows: usize,
    labels: Vec<String>,
}

/// A group of headings, as far as it has been read.
#[derive(Clone, Debug, Default)]
pub(super) struct Headings {
    /// The line of each of the [`HEADINGS`] that has come.
    lines: [Option<u64>; 3],
    pictures: [Picture; 3],
    /// The heading whose picture lacks rows.
    open: Option<usize>,
    diagonal: bool,
    windoku: bool,
    sums: Vec<(String, u32)>,
    fault: Option<BadLine>,
}

/// The heading that a line starts with, and the rest of the line.
pub(super) fn heading(line: &str) -> Option<(usize, &str)> {
    let (name, rest) = line.trim_start().split_once(':')?;
    Some((HEADINGS.iter().position(|known| known.eq_ignore_ascii_case(name))?, rest))
}

/// Whether a text may hold a heading.
pub(super) fn may_have_heading(text: &[u8]) -> bool {
    memchr::memchr_iter(b':', text).any(|colon| {
        let before = |length| &text[colon.saturating_sub(length)..colon];
        HEADINGS.iter().any(|name| before(name.len()).eq_ignore_ascii_case(name.as_bytes()))
    })
}

fn words(line: &str) -> Vec<&str> {
    let bare = line.split('#').next().unwrap_or_default();
    let words = bare.split(|c: char| c.is_whitespace() || ",;|\"".contains(c));
    words.filter(|word| !word.trim_matches(['-', '+']).is_empty()).collect()
}

impl Headings {
    pub fn first_line(&self) -> u64 {
        self.lines.iter().flatten().copied().min().unwrap_or(1)
    }

    /// The size of the grid, if there are cages, which can state a puzzle with no givens.
    pub fn caged_size(&self) -> Option<usize> {
        self.lines[2].map(|_| self.pictures[2].size)
    }

    /// Reads a line if it belongs to the group. A heading that has come before does not.
    pub fn take(&mut self, number: u64, line: &str) -> bool {
        let taken = match (heading(line), self.open) {
            (Some((index, _)), _) if self.lines[index].is_some() => return false,
            (Some((index, rest)), _) => {
                self.lines[index] = Some(number);
                self.open = (index > 0).then_some(index);
                if index == 0 { self.names(rest) } else { self.row(index, rest, true) }
            }
            _ if self.lines[2].is_some() && is_sums(line) => self.sums(line),
            (None, Some(index)) => self.row(index, line, false),
            (None, None) => return false,
        };
        if let Err(cause) = taken {
            self.fault.get_or_insert(BadLine::new(number, cause));
        }
        true
    }

    fn names(&mut self, text: &str) -> Result<(), String> {
        for name in words(text) {
            match name.to_ascii_lowercase().as_str() {
                "diagonal" | "diagonals" | "x" => self.diagonal = true,
                "windoku" | "hyper" => self.windoku = true,
                "classic" => {}
                _ => return Err(format!("`{name}` is not one of classic, diagonal and windoku")),
            }
        }
        Ok(())
    }

    /// Reads a row of a picture or, on the line of its heading, the whole of it.
    fn row(&mut self, index: usize, text: &str, whole: bool) -> Result<(), String> {
        let words = words(text);
        let labels: Vec<_> = match words.len() {
            0 => return Ok(()),
            Shape::MIN_SIZE.. => words.into_iter().map(str::to_owned).collect(),
            _ => words.concat().chars().map(String::from).collect(),
        };
        let (picture, found) = (&mut self.pictures[index], labels.len());
        if found > Shape::MAX_SIZE * Shape::MAX_SIZE {
            return Err(format!("{found} labels are too many for any grid"));
        }
        let whole = whole || found > Shape::MAX_SIZE;
        if picture.size == 0 {
            picture.size = if whole { found.isqrt() } else { found };
        }
        let size = picture.size;
        picture.rows += if whole { size } else { 1 };
        picture.labels.extend(labels);
        self.open = self.open.filter(|_| picture.rows < size);
        match if whole { size * size } else { size } {
            wanted if wanted == found => Ok(()),
            _ => Err(format!("{found} labels do not fit a {size}×{size} picture")),
        }
    }

    fn sums(&mut self, text: &str) -> Result<(), String> {
        for word in words(text) {
            let pair = word.split_once('=').and_then(|(l, sum)| Some((l, sum.parse().ok()?)));
            let (label, sum) = pair.ok_or_else(|| format!("`{word}` is not a sum such as a=12"))?;
            if !self.pictures[2].labels.iter().any(|known| known == label) {
                return Err(format!("no cage above has the label `{label}`"));
            }
            if self.sums.iter().any(|(known, _)| known == label) {
                return Err(format!("cage `{label}` has two sums"));
            }
            self.sums.push((label.to_owned(), sum));
        }
        Ok(())
    }

    /// The rules that hold once these headings are added to those given beforehand.
    pub fn added_to(&self, base: &Variants) -> Result<Variants, BadLine> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let mut variants = base.clone();
        variants.diagonal |= self.diagonal;
        variants.windoku |= self.windoku;
        if let Some((_, picture)) = self.picture(1)? {
            variants.regions = Some(picture.clone());
        }
        if let Some((line, Picture { labels, size, .. })) = self.picture(2)? {
            let has_sum = |label: &String| self.sums.iter().any(|(known, _)| known == label);
            if let Some(label) = labels.iter().find(|&label| label != "." && !has_sum(label)) {
                return Err(BadLine::new(line, format!("cage `{label}` has no sum")));
            }
            let cages = self.sums.iter().map(|(label, sum)| Cage {
                sum: *sum,
                cells: (0..labels.len()).filter(|&cell| labels[cell] == *label).collect(),
            });
            variants.cages = Some((*size, cages.collect()));
        }
        if let Some(size) = variants.size() {
            let rules = Shape::of_size(size).and_then(|shape| variants.rules(shape));
            rules.map_err(|error| BadLine::new(self.first_line(), error))?;
        }
        Ok(variants)
    }

    fn picture(&self, index: usize) -> Result<Option<(u64, &Picture)>, BadLine> {
        let picture = &self.pictures[index];
        match self.lines[index] {
            Some(line) if picture.size == 0 || picture.rows != picture.size => Err(BadLine::new(
                line,
                format!("the picture of the {} is not square", HEADINGS[index]),
            )),
            line => Ok(line.map(|line| (line, picture))),
        }
    }
}

/// Whether a line starts with a cage's sum, unlike a puzzle with `ED=7.2` after it.
fn is_sums(line: &str) -> bool {
    words(line).first().is_some_and(|word| word.find('=').is_some_and(|at| at > 0))
}
