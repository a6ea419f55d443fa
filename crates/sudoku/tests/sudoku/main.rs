//! Tests of reading, solving, streaming and writing Sudoku through the public API.

mod faults;
mod forms;
mod json;
mod solving;
mod stream;
mod variants;
mod writing;

use pavane_sudoku::{Format, Grid, Puzzle, ReadError, ReadOptions, Reader, Shape, Solver, Task};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const SMALL: &str = ".23.........4..1";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// Each puzzle on a line, or its error.
fn read_with(options: ReadOptions, text: impl AsRef<[u8]>) -> Vec<String> {
    let shown =
        |read: Result<Puzzle, ReadError>| read.map_or_else(|e| e.to_string(), |p| p.to_string());
    Reader::with_options(text.as_ref(), options).map(shown).collect()
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    read_with(ReadOptions::default(), text)
}

fn options(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    change(&mut options);
    options
}

fn answers(task: Task, format: Format, text: &str) -> String {
    let mut out = Vec::new();
    Solver::new().stream(Reader::new(text.as_bytes()), task, format, &mut out, drop).unwrap();
    String::from_utf8(out).unwrap()
}

/// A line of characters as rows, with `between` between cells.
fn rows(line: &str, between: &str) -> String {
    let cells: Vec<_> = line.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between) + "\n").collect()
}

/// A solved grid, and a puzzle made by blanking a third of it.
fn pattern(shape: Shape) -> (Grid, Grid) {
    let (size, tall) = (shape.size(), shape.box_rows());
    let value = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        ((row % tall * shape.box_columns() + row / tall + column) % size + 1) as u8
    };
    let given = |cell: usize| if (cell * cell + cell / 5) % 13 < 4 { 0 } else { value(cell) };
    let grid = |value: &dyn Fn(usize) -> u8| {
        Grid::new(shape, (0..size * size).map(value).collect::<Vec<_>>()).unwrap()
    };
    (grid(&value), grid(&given))
}
