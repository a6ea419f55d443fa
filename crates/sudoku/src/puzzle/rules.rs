//! The rules of a puzzle: the houses that hold each value once, and the cages that have sums.

use std::{fmt, sync::Arc};

use super::{Cage, Cell, PuzzleError, Shape};

/// The rules of classic Sudoku, and any variants added to them. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    shape: Shape,
    diagonals: bool,
    windows: bool,
    /// The region of each cell, numbered in order of first appearance.
    regions: Option<Arc<[u8]>>,
    cages: Option<Arc<[Cage]>>,
}

/// Cells that hold each value exactly once. It is shown as `row 1`, `box 5` and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    /// What sort of house it is.
    pub kind: HouseKind,
    /// Its place among the houses of its kind, from 0.
    pub index: usize,
    /// The numbers of its cells, ascending.
    pub cells: Vec<usize>,
}

/// A sort of [`House`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A rectangular box.
    Box,
    /// An irregular region, in place of a box.
    Region,
    /// One of the two long diagonals; the first starts at the top left.
    Diagonal,
    /// One of windoku's extra boxes.
    Window,
}

impl Rules {
    /// Each row, column and box holds each value once.
    pub fn classic(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }

    /// Both long diagonals also hold each value once.
    pub fn with_diagonals(self) -> Self {
        Self { diagonals: true, ..self }
    }

    /// Windoku: so do extra boxes, set one cell from the edge and from each other.
    pub fn with_windows(self) -> Result<Self, PuzzleError> {
        if self.shape.box_rows().min(self.shape.box_columns()) == 1 {
            return Err(PuzzleError::NoWindows(self.shape));
        }
        Ok(Self { windows: true, ..self })
    }

    /// Irregular regions replace the boxes. Each cell has a label, and equal labels make a region.
    pub fn with_regions<T: PartialEq>(self, labels: &[T]) -> Result<Self, PuzzleError> {
        let size = self.shape.size();
        if labels.len() != self.shape.cell_count() {
            return Err(PuzzleError::CellCount { found: labels.len(), size });
        }
        let (mut seen, mut regions) = (Vec::new(), Vec::new());
        for (index, label) in labels.iter().enumerate() {
            let region = seen.iter().position(|&known| known == label).unwrap_or(seen.len());
            if region == seen.len() {
                let found = labels.iter().filter(|&other| other == label).count();
                if found != size {
                    let cell = self.shape.cell(index);
                    return Err(PuzzleError::RegionSize { cell, found, size });
                }
                seen.push(label);
            }
            regions.push(region as u8);
        }
        Ok(Self { regions: Some(regions.into()), ..self })
    }

    /// Killer Sudoku. Cages may not overlap, and need not cover the grid.
    pub fn with_cages(self, mut cages: Vec<Cage>) -> Result<Self, PuzzleError> {
        let mut caged = vec![false; self.shape.cell_count()];
        for cage in &mut cages {
            if cage.cells.is_empty() {
                return Err(PuzzleError::EmptyCage);
            }
            cage.cells.sort_unstable();
            for &index in &cage.cells {
                match caged.get_mut(index) {
                    None => return Err(PuzzleError::CageOutside(self.shape.cell(index))),
                    Some(true) => return Err(PuzzleError::CagedTwice(self.shape.cell(index))),
                    Some(caged) => *caged = true,
                }
            }
        }
        let mut sets = cages.iter().flat_map(|cage| cage.sets(self.shape.size()));
        if sets.nth(Cage::MAX_SETS).is_some() {
            return Err(PuzzleError::CagesTooLarge);
        }
        Ok(Self { cages: (!cages.is_empty()).then(|| cages.into()), ..self })
    }

    /// The size of the grid and of its boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether no variant has been added.
    pub fn is_classic(&self) -> bool {
        !self.diagonals && !self.windows && self.regions.is_none() && self.cages.is_none()
    }

    /// Whether irregular regions replace the boxes.
    pub fn has_regions(&self) -> bool {
        self.regions.is_some()
    }

    /// The irregular region that holds a cell or, if there are none, its box.
    pub fn region_of(&self, cell: usize) -> usize {
        self.regions.as_ref().map_or_else(|| self.shape.box_of(cell), |all| all[cell].into())
    }

    /// The killer cages.
    pub fn cages(&self) -> &[Cage] {
        self.cages.as_deref().unwrap_or_default()
    }

    /// Every house: the rows, the columns, the boxes or regions, the diagonals and the windows.
    /// The list is made afresh on each call.
    pub fn houses(&self) -> Vec<House> {
        let (shape, size) = (self.shape, self.shape.size());
        let mut houses = Vec::new();
        // `home` names the one among `count` new houses that a cell is in.
        let mut add = |kind, count, home: &dyn Fn(Cell) -> Option<usize>| {
            let first = houses.len();
            let index = houses.iter().filter(|house: &&House| house.kind == kind).count();
            let house = |index| House { kind, index, cells: Vec::with_capacity(size) };
            houses.extend((index..index + count).map(house));
            for at in 0..shape.cell_count() {
                home(shape.cell(at)).inspect(|nth| houses[first + nth].cells.push(at));
            }
        };
        add(HouseKind::Row, size, &|cell| Some(cell.row));
        add(HouseKind::Column, size, &|cell| Some(cell.column));
        let kind = if self.regions.is_some() { HouseKind::Region } else { HouseKind::Box };
        add(kind, size, &|cell| Some(self.region_of(shape.index(cell))));
        if self.diagonals {
            add(HouseKind::Diagonal, 1, &|cell| (cell.row == cell.column).then_some(0));
            add(HouseKind::Diagonal, 1, &|cell| (cell.row + cell.column == size - 1).then_some(0));
        }
        if self.windows {
            // Each window takes up its own length and the gap before it.
            let (tall, wide) = (shape.box_rows() + 1, shape.box_columns() + 1);
            let (down, across) = ((size - 1) / tall, (size - 1) / wide);
            let nth =
                |at, pitch, count| Some(at / pitch).filter(|&it| it < count && at % pitch != 0);
            add(HouseKind::Window, down * across, &|cell| {
                Some(nth(cell.row, tall, down)? * across + nth(cell.column, wide, across)?)
            });
        }
        houses
    }
}

impl HouseKind {
    /// The kind's name in lower case, such as `row`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
            Self::Window => "window",
        }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.index + 1)
    }
}
