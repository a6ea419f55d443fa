//! Tables with a puzzle in each row: their fields, and which column the header picks.

/// Names for the puzzle's column, the likeliest first.
const PUZZLE_NAMES: &[&str] =
    &["puzzle", "quiz", "quizzes", "question", "problem", "sudoku", "grid", "board"];

const SOLUTION_NAMES: &[&str] = &["solution", "solved", "answer"];

const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The column that a header names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Column {
    pub separator: Option<char>,
    pub index: usize,
    /// It holds solutions, so any other column that holds grids has the puzzles.
    pub is_solved: bool,
    /// The number of columns, if each has a name. A title in a sheet's first cell leaves them none.
    pub width: Option<usize>,
}

impl Column {
    /// The column that this line names, if it is a header.
    pub fn of_header(line: &str) -> Option<Self> {
        let separator = separator(line);
        let names: Vec<_> = fields(line, separator).collect();
        let find = |known: &[&str]| {
            known.iter().find_map(|known| names.iter().position(|name| is_named(name, known)))
        };
        let puzzles = find(PUZZLE_NAMES);
        let index = puzzles.or_else(|| find(SOLUTION_NAMES))?;
        // An index often has no name, and some programs end each line with a separator.
        let all_named = names.iter().skip(1).rev().skip(1).all(|name| !name.is_empty());
        let width = all_named.then_some(names.len());
        Some(Self { separator, index, is_solved: puzzles.is_none(), width })
    }

    /// Whether a grid in the first field is the row's puzzle.
    pub fn leads(self) -> bool {
        (self.index == 0) != self.is_solved
    }

    /// The fields that may hold the row's puzzle, the likeliest first.
    pub fn candidates(self, line: &str) -> impl Iterator<Item = &str> {
        let all = move || fields(line, self.separator);
        let others = all().enumerate().filter(move |&(at, _)| at != self.index);
        let others = self.is_solved.then_some(others.map(|(_, field)| field));
        let stands_in = self.is_solved && all().take(self.index).any(str::is_empty);
        others.into_iter().flatten().chain(all().nth(self.index).filter(|_| !stands_in))
    }

    /// Whether the line has a field for each of the header's names.
    pub fn spans(self, line: &str) -> bool {
        self.separator.is_some() && self.width == Some(fields(line, self.separator).count())
    }
}

/// How unlikely a key is to hold the puzzle, if it is a name for one at all.
pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    PUZZLE_NAMES.iter().position(|known| is_named(name, known))
}

pub(super) fn names_solution(name: &str) -> bool {
    SOLUTION_NAMES.iter().any(|known| is_named(name, known))
}

fn is_named(name: &str, known: &str) -> bool {
    [name, name.trim_end_matches(['s', 'S'])].iter().any(|name| name.eq_ignore_ascii_case(known))
}

pub(super) fn separator(line: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| line.contains(separator))
}

/// The separator of a line that could be a header in any language: no field starts as data does.
pub(super) fn separator_of_names(line: &str) -> Option<char> {
    let separator = separator(line);
    let is_data = |field: &str| field.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    separator.filter(|_| !fields(line, separator).any(is_data))
}

/// The fields of a line, bare. A separator between quotes does not count.
fn fields(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let ends_field = move |character| {
        quoted ^= character == '"';
        !quoted && Some(character) == separator
    };
    line.split(ends_field).map(|field| field.trim().trim_matches('"').trim())
}
