//! The short way from plain lines of text to the lines of `pavane sudoku solve`.
//!
//! A plain line is 81 characters, each a digit from 1 to 9 or the line's one kind of blank, and
//! then LF or CRLF. Every other line is left to the general reader.

use fearless_simd::{dispatch, prelude::*};

use super::{Answer, CELLS, Cells, Goal, LaneSolver, transpose::starts};

const BLANKS: &[u8] = b".0_*-xX";

/// Lines solved together: enough to keep the lanes full, and few enough to stay in the cache.
const BATCH: usize = 2048;

/// What [`LaneSolver::solve_lines`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LinesSolved {
    /// The length of the plain lines that the text starts with, line ends included.
    pub bytes: usize,
    /// The number of those lines. Each was a puzzle and has a line of output.
    pub lines: usize,
    /// How many of them have no solution.
    pub none: usize,
    /// How many have several.
    pub multiple: usize,
    /// How many were stopped.
    pub unknown: usize,
}

impl LaneSolver {
    /// Solves the plain lines at the start of `text`, and appends a line to `output` for each: the
    /// solution, the solution and ` multiple`, `none` or `unknown`. The goal is `First` or `Unique`.
    ///
    /// It returns at the first line of any other kind, which includes a last line with no line end.
    pub fn solve_lines(
        &mut self,
        text: &[u8],
        goal: Goal,
        stop: &dyn Fn() -> bool,
        output: &mut Vec<u8>,
    ) -> LinesSolved {
        let mut solved = LinesSolved::default();
        let (mut puzzles, batch) = (std::mem::take(&mut self.parsed), self.batch_size(BATCH));
        loop {
            puzzles.clear();
            let rest = &text[solved.bytes..];
            solved.bytes += dispatch!(self.level, s => read_lines(s, rest, batch, &mut puzzles));
            solved.lines += puzzles.len();
            self.solve(&puzzles, goal, stop);
            dispatch!(self.level, s => write_lines(s, &self.answers, &mut solved, output));
            if puzzles.len() < batch {
                self.parsed = puzzles;
                return solved;
            }
        }
    }
}

/// Reads up to a batch of plain lines, and returns their length.
#[inline(always)]
fn read_lines<S: Simd>(s: S, text: &[u8], batch: usize, puzzles: &mut Vec<Cells>) -> usize {
    let (mut rest, mut blank) = (text, BLANKS[0]);
    while puzzles.len() < batch
        && let Some((line, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
            rest.split_first_chunk()
    {
        let index = puzzles.len();
        puzzles.push([0; CELLS]);
        // A file seldom changes its blank, so the last line's is tried first.
        while !read_line(s, line, blank, &mut puzzles[index]) {
            match line.iter().find(|byte| !(b'1'..=b'9').contains(byte)) {
                Some(&other) if other != blank && BLANKS.contains(&other) => blank = other,
                _ => {
                    puzzles.pop();
                    return text.len() - rest.len();
                }
            }
        }
        rest = after;
    }
    text.len() - rest.len()
}

/// Fills `cells` and returns true if the line holds nothing but digits and this blank.
#[inline(always)]
fn read_line<S: Simd>(s: S, line: &[u8; CELLS], blank: u8, cells: &mut Cells) -> bool {
    let width = S::u8s::LEN;
    let mut plain = S::mask8s::splat(s, true);
    for start in starts(width) {
        let bytes = S::u8s::from_slice(s, &line[start..start + width]);
        let is_digit = (bytes - b'1').simd_lt(9);
        plain &= is_digit | bytes.simd_eq(blank);
        let values = is_digit.select(bytes - b'0', S::u8s::splat(s, 0));
        values.store_slice(&mut cells[start..start + width]);
    }
    plain.all_true()
}

#[inline(always)]
fn write_lines<S: Simd>(s: S, answers: &[Answer], solved: &mut LinesSolved, output: &mut Vec<u8>) {
    let width = S::u8s::LEN;
    for answer in answers {
        if !answer.finished {
            solved.unknown += 1;
            output.extend_from_slice(b"unknown\n");
        } else if answer.count == 0 {
            solved.none += 1;
            output.extend_from_slice(b"none\n");
        } else {
            let end = output.len();
            output.extend_from_slice(&[b'\n'; CELLS + 1]);
            let line = &mut output[end..end + CELLS];
            for start in starts(width) {
                let digits = S::u8s::from_slice(s, &answer.solution[start..start + width]);
                (digits + b'0').store_slice(&mut line[start..start + width]);
            }
            if answer.count > 1 {
                solved.multiple += 1;
                output.pop();
                output.extend_from_slice(b" multiple\n");
            }
        }
    }
}
