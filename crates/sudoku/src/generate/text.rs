//! Generated puzzles as text. Each thread writes its own, so that none has to write them all.

use std::ops::ControlFlow;

use super::{GenerateError, Generated, Generator};
use crate::{Format, Outcome, Task, stream::Answer};

impl Generator {
    /// As [`stream`](Self::stream), but passes on the text of many puzzles at a time, with how many
    /// they are. This is the fastest way to write them.
    ///
    /// Lines and grids show the puzzles alone. CSV and JSON are as for [`Task::Solve`], with no header.
    pub fn stream_text(
        &self,
        count: u64,
        format: Format,
        mut sink: impl FnMut(&[u8], usize) -> ControlFlow<()> + Send,
    ) -> Result<(), GenerateError> {
        let render = |puzzles: Vec<Generated>| {
            let (mut text, mut ends) = (Vec::new(), Vec::with_capacity(puzzles.len()));
            for made in puzzles {
                write(made, format, &mut text);
                ends.push(text.len());
            }
            (text, ends)
        };
        self.in_shares(count, render, |(text, ends), wanted| {
            sink(&text[..ends[wanted - 1]], wanted)
        })
    }
}

fn write(Generated { puzzle, solution }: Generated, format: Format, text: &mut Vec<u8>) {
    match format {
        Format::Lines => puzzle.givens().write_line(text),
        Format::Grid => text.extend(puzzle.givens().picture(puzzle.rules()).bytes()),
        Format::Csv | Format::Json => {
            let answer = Answer::Solved(Outcome::Unique(solution));
            return format.write(Task::Solve, Some(&puzzle), &answer, text);
        }
    }
    text.push(b'\n');
}
