//! Sudoku in all its forms, with the headings of variants.

use std::io::Read;

use pavane_sudoku::{Format, Puzzle, ReadOptions, Reader, Shape, Solver, Task, Variants};

use crate::assert_well_formed;

/// A text must read the same in two pieces as in one, each puzzle must read back from its own
/// line, and a stream must have one answer for each.
pub fn sudoku(bytes: &[u8]) {
    let _ = String::from_utf8_lossy(bytes).parse::<Variants>();
    let mut options = ReadOptions::default();
    options.size = [None, None, Some(4), Some(9)][bytes.len() % 4];
    let whole = read(bytes, &options);
    let (front, back) = bytes.split_at(bytes.len() / 2);
    assert_eq!(read(front.chain(back), &options), whole);

    if let Some(puzzle) = whole.iter().flatten().next() {
        let mut told = ReadOptions::default();
        (told.shape, told.symbols) = (Some(puzzle.shape()), Some(*puzzle.givens().symbols()));
        let again = read(puzzle.to_string().as_bytes(), &told);
        assert!(matches!(&again[..], [Ok(it)] if it.givens() == puzzle.givens()), "{again:?}");
        if puzzle.shape().size() <= Shape::CLASSIC.size() {
            assert_well_formed(&puzzle.svg(None));
            let _ = puzzle.givens().picture(puzzle.rules());
        }
    }

    let (reader, mut answers) = (Reader::with_options(bytes, options), Vec::new());
    Solver::new().threads(1).stream(reader, Task::Check, Format::Json, &mut answers, drop).unwrap();
    let answers = serde_json::Deserializer::from_slice(&answers).into_iter::<serde_json::Value>();
    let errors = answers.map(|answer| answer.unwrap()["status"] == "error");
    assert!(errors.eq(whole.iter().map(Result::is_err)));
}

fn read(input: impl Read, options: &ReadOptions) -> Vec<Result<Puzzle, String>> {
    let reader = Reader::with_options(input, options.clone());
    reader.map(|read| read.map_err(|error| error.to_string())).collect()
}
