//! Random full grids.

use rand::{RngExt, seq::SliceRandom};

use super::{dig::Random, prover::Halt};
use crate::{
    Candidates, Puzzle, Rules, Shape,
    cover::Cover,
    lanes::{CELLS, Cells, Goal, LaneSolver},
    solve::Run,
};

/// Swaps for each cell of a grid, so that every cell changes many times over.
const SWAPS_PER_CELL: usize = 16;

/// Fills the three boxes of a diagonal at random, and solves. Those boxes share no house, and every
/// way to fill them has a solution. `None` if it was stopped.
pub(super) fn by_solving(
    lanes: &mut LaneSolver,
    randoms: &mut [Random],
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Vec<u8>>> {
    let start = |random: &mut Random| {
        let mut cells = [0; CELLS];
        for corner in [0, 30, 60] {
            for (place, value) in shuffled_values(9, random).into_iter().enumerate() {
                cells[corner + place / 3 * 9 + place % 3] = value;
            }
        }
        cells
    };
    let starts: Vec<Cells> = randoms.iter_mut().map(start).collect();
    let answers = lanes.solve(&starts, Goal::First, stop);
    let grids = answers.iter().zip(randoms).map(|(answer, random)| {
        assert!(answer.count > 0 || !answer.finished, "the diagonal boxes have a solution");
        answer.finished.then(|| shuffled(Shape::CLASSIC, &answer.solution, random))
    });
    grids.collect()
}

/// A full grid of a variant, whose lines cannot be reordered: the first solution of a problem whose
/// options come in a random order.
pub(super) fn by_searching(rules: &Rules, random: &mut Random, run: Run) -> Result<Vec<u8>, Halt> {
    // The values can be renamed, so any first row will do. Fixing it shortens a proof of no grid.
    let mut values = shuffled_values(rules.shape().size(), random);
    values.resize(rules.shape().cell_count(), 0);
    let start = Puzzle::under(rules, values);
    let cover = Cover::reordered(&start, |placings| placings.shuffle(random));
    let found = run.limited(cover.search(&start)).first().map_err(|_| Halt::Stopped)?;
    Ok(cover.decode(&start, &found.ok_or(Halt::NoGrid)?).values().to_vec())
}

/// A full grid of any shape, with no search, so that the time is short at any size.
pub(super) fn directly(shape: Shape, random: &mut Random) -> Vec<u8> {
    let has_boxes = shape.box_rows() > 1 && shape.box_columns() > 1;
    let grid = if has_boxes { by_swapping(shape, random) } else { by_rows(shape.size(), random) };
    shuffled(shape, &grid, random)
}

/// Starts from a regular pattern and swaps values.
///
/// Two rows of a band may trade their values in any column without harm to columns or boxes. That
/// doubles a value in each row, which the next column's trade puts right, until the cycle closes.
/// Two columns of a stack may do the same.
fn by_swapping(shape: Shape, random: &mut Random) -> Vec<u8> {
    let (size, tall, wide) = (shape.size(), shape.box_rows(), shape.box_columns());
    let regular = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        ((row % tall * wide + row / tall + column) % size + 1) as u8
    };
    let mut grid: Vec<u8> = (0..shape.cell_count()).map(regular).collect();
    for _ in 0..SWAPS_PER_CELL * shape.cell_count() {
        let (group, across, along) =
            if random.random() { (tall, size, 1) } else { (wide, 1, size) };
        let line = random.random_range(0..size);
        let other = line / group * group + (line + random.random_range(1..group)) % group;
        let at = |line: usize, place: usize| line * across + place * along;
        let mut doubled = Some(random.random_range(0..size));
        while let Some(place) = doubled {
            grid.swap(at(line, place), at(other, place));
            let value = grid[at(line, place)];
            doubled = (0..size).find(|&next| next != place && grid[at(line, next)] == value);
        }
    }
    grid
}

/// A Latin square, for sizes whose boxes are mere lines, where every cycle of swaps would be a whole
/// line. By Hall's theorem there is always a next row.
fn by_rows(size: usize, random: &mut Random) -> Vec<u8> {
    let mut unused: Vec<Vec<u8>> = (0..size).map(|_| shuffled_values(size, random)).collect();
    let mut grid = vec![0; size * size];
    for row in grid.chunks_mut(size) {
        for column in 0..size {
            give_value(column, row, &unused, &mut Candidates::all(size));
        }
        for (unused, value) in unused.iter_mut().zip(row) {
            unused.retain(|other| other != value);
        }
    }
    grid
}

/// Gives a column one of its unused values, and finds another for the column that had it.
fn give_value(column: usize, row: &mut [u8], unused: &[Vec<u8>], untried: &mut Candidates) -> bool {
    for &value in &unused[column] {
        if untried.contains(value) {
            *untried = *untried - Candidates::only(value);
            let holder = row.iter().position(|&held| held == value);
            if holder.is_none_or(|holder| give_value(holder, row, unused, untried)) {
                row[column] = value;
                return true;
            }
        }
    }
    false
}

/// The grid with its values renamed and its lines reordered, which hides how it was made.
fn shuffled(shape: Shape, grid: &[u8], random: &mut Random) -> Vec<u8> {
    let size = shape.size();
    let mut lines = |group: usize| {
        let mut groups: Vec<usize> = (0..size / group).collect();
        groups.shuffle(random);
        let mut lines: Vec<usize> =
            (0..size).map(|n| groups[n / group] * group + n % group).collect();
        lines.chunks_mut(group).for_each(|lines| lines.shuffle(random));
        lines
    };
    let (rows, columns) = (lines(shape.box_rows()), lines(shape.box_columns()));
    let names = shuffled_values(size, random);
    let mut values = Vec::with_capacity(grid.len());
    for row in rows {
        values
            .extend(columns.iter().map(|column| names[usize::from(grid[row * size + column]) - 1]));
    }
    values
}

fn shuffled_values(size: usize, random: &mut Random) -> Vec<u8> {
    let mut values: Vec<u8> = (1..=size as u8).collect();
    values.shuffle(random);
    values
}
