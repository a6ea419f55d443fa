//! The region that is to be filled.

use super::grid::{Cell, Grid, bounds, minus};
use crate::ModelError;

/// The most cells in the box around a board, and the farthest that a cell is from the origin.
pub(super) const MOST_CELLS: i64 = 4_000_000;
pub(super) const FARTHEST: u32 = 4_000_000;

/// Stands for a hole in the table of cells.
const HOLE: u32 = u32::MAX;

/// What a cell of the board asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A piece must cover it.
    Open,
    /// A piece may cover it.
    Optional,
    /// It is filled already, by none of the pieces.
    Filled,
    /// The piece with this index covers it. Such cells that touch belong to one copy if they can.
    Held(usize),
}

/// A cell of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Site {
    pub cell: Cell,
    pub role: Role,
    /// It restricts the cells of pieces that have a colour too; 0 is none.
    pub colour: u16,
}

/// Cells of a grid, each with its role. Any other cell is a hole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) grid: Grid,
    /// The longest axis varies slowest, which is the best order to fill them in.
    pub(super) sites: Vec<Site>,
    pub(super) corner: Cell,
    pub(super) size: Cell,
    /// The index of the site at each cell of the box.
    table: Vec<u32>,
}

impl Board {
    /// A board of these cells.
    pub fn new(
        grid: Grid,
        cells: impl IntoIterator<Item = (Cell, Role)>,
    ) -> Result<Self, ModelError> {
        Self::of(
            grid,
            cells.into_iter().map(|(cell, role)| Site { cell, role, colour: 0 }).collect(),
        )
    }

    /// A board by its name: `6x10` is rows by columns, which makes a parallelogram of hexagons or
    /// of pairs of triangles, and `3x4x5` is layers by rows by columns. On the grids that have
    /// them, `hexagon:4` and `triangle:4` have sides of that length.
    pub fn named(grid: Grid, name: &str) -> Result<Self, ModelError> {
        let (shape, sides) = parse_name(name)?;
        let (size, has): (Cell, &dyn Fn(i32, i32) -> bool) = match (grid, &*shape, &sides[..]) {
            (Grid::Square | Grid::Cubic, "", &[rows, columns]) => {
                ([columns, rows, 1], &|_, _| true)
            }
            (Grid::Cubic, "", &[layers, rows, columns]) => ([columns, rows, layers], &|_, _| true),
            (Grid::Hexagonal | Grid::Triangular, "", &[rows, columns]) => {
                let lean = i32::from(grid == Grid::Triangular);
                let has = move |x, y| (0..2 * columns).contains(&(x - y - lean));
                ([2 * columns + rows, rows, 1], &{ has })
            }
            (Grid::Hexagonal | Grid::Triangular, "triangle", &[n]) => {
                let apex = n / 2 * 2;
                ([2 * n, n, 1], &move |x, y| (x - apex).abs() <= y)
            }
            (Grid::Hexagonal, "hexagon", &[n]) => {
                let middle = 2 * n - 2 + (n - 1) % 2;
                let has = move |x: i32, y: i32| (x - middle).abs() + (y - n + 1).abs() <= 2 * n - 2;
                ([4 * n, 2 * n - 1, 1], &{ has })
            }
            (Grid::Triangular, "hexagon", &[n]) => {
                let middle = 2 * n - n % 2;
                ([4 * n, 2 * n, 1], &move |x, y| (x - middle).abs() <= n + y.min(2 * n - 1 - y))
            }
            _ => {
                let cause = format!("the {} grid has no board `{name}`", grid.name());
                return Err(ModelError::invalid(cause));
            }
        };
        let [columns, rows, _] = size;
        let cell = |at: i32| [at % columns, at / columns % rows, at / columns / rows];
        let cells = (0..volume(size)? as i32).map(cell);
        let cells = cells.filter(|&cell| grid.has(cell) && has(cell[0], cell[1]));
        Self::new(grid, cells.map(|cell| (cell, Role::Open)))
    }

    /// The grid that it lies on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its cells, each with its role.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (Cell, Role)> + Clone {
        self.sites.iter().map(|site| (site.cell, site.role))
    }

    pub(super) fn of(grid: Grid, mut sites: Vec<Site>) -> Result<Self, ModelError> {
        check_cells(grid, "the board", sites.iter().map(|site| site.cell))?;
        let (corner, size) = bounds(sites.iter().map(|site| site.cell));
        let mut axes = [2, 1, 0];
        axes.sort_by_key(|&axis| -size[axis]);
        sites.sort_by_key(|site| axes.map(|axis| site.cell[axis]));
        let mut board = Self { grid, sites, corner, size, table: vec![HOLE; volume(size)?] };
        for (index, site) in (0..).zip(&board.sites) {
            let place = board.place(site.cell).expect("the box holds every cell");
            if std::mem::replace(&mut board.table[place], index) != HOLE {
                return Err(ModelError::invalid("the board has a cell twice"));
            }
        }
        Ok(board)
    }

    /// The index of the site at a cell.
    #[inline]
    pub(super) fn find(&self, cell: Cell) -> Option<usize> {
        Some(self.table[self.place(cell)?]).filter(|&index| index != HOLE).map(|it| it as usize)
    }

    /// The indices of the sites that share a side with this one.
    pub(super) fn neighbours(&self, site: usize) -> impl Iterator<Item = usize> {
        self.grid.neighbours(self.sites[site].cell).filter_map(|cell| self.find(cell))
    }

    /// How many cells must be covered, and how many more may be.
    pub(super) fn area(&self) -> (usize, usize) {
        let count = |role| self.sites.iter().filter(|site| site.role == role).count();
        let optional = count(Role::Optional);
        (self.sites.len() - optional - count(Role::Filled), optional)
    }

    /// A cell's layer if there are layers, its row and its column, counting from 1.
    pub(super) fn address(&self, [column, row, layer]: Cell) -> impl Iterator<Item = i32> {
        [layer + 1, row + 1, column + 1].into_iter().skip(usize::from(self.grid != Grid::Cubic))
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<usize> {
        let (at @ [x, y, z], size) = (minus(cell, self.corner), self.size);
        let is_inside = (0..3).all(|axis| (0..size[axis]).contains(&at[axis]));
        is_inside.then(|| (x + size[0] * (y + size[1] * z)) as usize)
    }
}

/// The word before a board's sides, which is empty for a box, and the sides.
pub(super) fn parse_name(name: &str) -> Result<(String, Vec<i32>), ModelError> {
    let text = name.to_lowercase();
    let (shape, sides) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let side = |side: &str| side.trim().parse::<u64>().ok().filter(|&side| side > 0);
    let sides: Option<Vec<_>> = sides.split(['x', '×']).map(side).collect();
    let sides = sides.ok_or_else(|| {
        ModelError::invalid(format_args!(
            "`{name}` is no board; expected one such as 6x10, 3x4x5, hexagon:4 or triangle:7"
        ))
    })?;
    let sides = sides.into_iter().map(|side| side.min(MOST_CELLS as u64 + 1) as i32);
    Ok((shape.trim_end_matches([':', ' ']).to_owned(), sides.collect()))
}

/// Refuses the cells of a board or a piece unless there are some, and all are on the grid.
pub(super) fn check_cells(
    grid: Grid,
    owner: &str,
    mut cells: impl ExactSizeIterator<Item = Cell>,
) -> Result<(), ModelError> {
    if cells.len() == 0 {
        return Err(ModelError::invalid(format_args!("{owner} has no cells")));
    }
    let is_far = |cell: &Cell| cell.iter().any(|at| at.unsigned_abs() > FARTHEST);
    cells.find(|cell| is_far(cell) || !grid.has(*cell)).map_or(Ok(()), |cell| {
        let grid = grid.name();
        Err(ModelError::invalid(format_args!("{owner} has {cell:?}, which is off the {grid} grid")))
    })
}

fn volume(size: Cell) -> Result<usize, ModelError> {
    match size.iter().fold(1i64, |volume, &side| volume.saturating_mul(side.into())) {
        volume @ ..=MOST_CELLS => Ok(volume as usize),
        _ => Err(too_many_cells("a board must fit in a box of")),
    }
}

/// The refusal of more than [`MOST_CELLS`], which the number ends.
pub(super) fn too_many_cells(rule: &str) -> ModelError {
    ModelError::TooLarge(format!("too large: {rule} {} million cells", MOST_CELLS / 1_000_000))
}
