//! What one thread does with a packet: parse it if need be, answer each puzzle, and write.

use std::ops::Range;

use super::{Answer, Notice, Summary, Task};
use crate::{
    BadLine, Format, House, Outcome, Puzzle, RatingError, Rules,
    lanes::LaneSolver,
    rating,
    read::{Parser, Record, split_line},
    solve::Run,
};

/// After a line that the lane solver cannot read, this many are parsed before it is tried again.
const PARSED_TOGETHER: usize = 512;

/// A share of the input, and then the answers to it.
#[derive(Default)]
pub(super) struct Packet {
    pub text: Vec<u8>,
    /// Lines of `text` that are still to be parsed, with the parser for them.
    pub unparsed: Option<(Parser, Range<usize>)>,
    pub records: Vec<Record>,
    pub output: Vec<u8>,
    pub notices: Vec<Notice>,
    pub summary: Summary,
}

pub(super) struct Worker<'s> {
    run: Run<'s>,
    task: Task,
    format: Format,
    lanes: LaneSolver,
    /// The houses of the last grid that was checked.
    houses: Option<(Rules, Vec<House>)>,
}

impl<'s> Worker<'s> {
    pub fn new(run: Run<'s>, task: Task, format: Format) -> Self {
        Self { run, task, format, lanes: run.lanes(), houses: None }
    }

    pub fn work(&mut self, packet: &mut Packet) {
        let Some((mut parser, lines)) = packet.unparsed.take() else {
            return self.answer_records(packet);
        };
        let text = std::mem::take(&mut packet.text);
        let mut rest = &text[lines];
        while !rest.is_empty() {
            self.solve_plain_lines(&mut parser, &mut rest, packet);
            while packet.records.len() < self.lanes.batch_size(PARSED_TOGETHER)
                && let Some(line) = split_line(&mut rest)
            {
                parser.feed(line);
                packet.records.extend(std::iter::from_fn(|| parser.take_record()));
            }
            self.answer_records(packet);
        }
        packet.text = text;
    }

    /// The short way, on which puzzles go from text to text in vector code.
    fn solve_plain_lines(&mut self, parser: &mut Parser, text: &mut &[u8], packet: &mut Packet) {
        let plain = (self.task, self.format) == (Task::Solve, Format::Lines);
        if plain && self.run.shares_lanes() && parser.takes_bare_lines() {
            let stop = || self.run.must_stop();
            let solved = self.lanes.solve_lines(text, self.run.goal(), &stop, &mut packet.output);
            *text = &text[solved.bytes..];
            parser.skip_lines(solved.lines);
            packet.summary += Summary {
                puzzles: solved.lines as u64,
                multiple: solved.multiple as u64,
                none: solved.none as u64,
                unknown: solved.unknown as u64,
                ..Summary::default()
            };
        }
    }

    fn answer_records(&mut self, packet: &mut Packet) {
        let Packet { records, output, notices, summary, .. } = packet;
        let good: Vec<_> = records.iter().flatten().collect();
        let mut answers = self.answers(&good).into_iter();
        for record in &*records {
            let (line, puzzle, answer) = match record {
                Ok((line, puzzle)) => {
                    (*line, Some(puzzle), answers.next().expect("each puzzle has an answer"))
                }
                Err(bad) => (bad.line, None, Answer::Error(bad.clone())),
            };
            self.format.write(self.task, puzzle, &answer, output);
            summary.puzzles += 1;
            match answer {
                Answer::Solved(Outcome::Multiple(_)) => summary.multiple += 1,
                Answer::Solved(Outcome::None) | Answer::Checked(Err(_)) => summary.none += 1,
                Answer::Solved(Outcome::Unknown) => summary.unknown += 1,
                Answer::Counted(Err(count)) => {
                    summary.unknown += 1;
                    notices.extend(
                        (count.found.bits() > 0).then_some(Notice::Unfinished(line, count)),
                    );
                }
                Answer::Error(bad) => {
                    summary.errors += 1;
                    notices.push(Notice::BadLine(bad));
                }
                _ => {}
            }
        }
        records.clear();
    }

    fn answers(&mut self, records: &[&(u64, Puzzle)]) -> Vec<Answer> {
        let (run, puzzles) = (self.run, records.iter().map(|(_, puzzle)| puzzle));
        match self.task {
            Task::Check => puzzles.map(|puzzle| self.check(puzzle)).collect(),
            Task::Count(limit) => run
                .count_all(&mut self.lanes, puzzles, limit)
                .into_iter()
                .map(Answer::Counted)
                .collect(),
            Task::Solve => {
                run.solve_all(&mut self.lanes, puzzles).into_iter().map(Answer::Solved).collect()
            }
            Task::Rate | Task::Hint => {
                let solved = records.iter().zip(run.solve_all(&mut self.lanes, puzzles));
                solved
                    .map(|((line, puzzle), outcome)| self.reason(*line, puzzle, outcome))
                    .collect()
            }
        }
    }

    fn check(&mut self, puzzle: &Puzzle) -> Answer {
        if self.run.must_stop() {
            return Answer::Solved(Outcome::Unknown);
        }
        let rules = puzzle.rules();
        self.houses.take_if(|(known, _)| known != rules);
        let (_, houses) = self.houses.get_or_insert_with(|| (rules.clone(), rules.houses()));
        Answer::Checked(puzzle.check_with(houses))
    }

    /// Rates or hints at a puzzle that has been solved.
    fn reason(&self, line: u64, puzzle: &Puzzle, outcome: Outcome) -> Answer {
        let run = self.run.for_one_puzzle();
        let stop = || run.must_stop();
        let answer = match self.task {
            _ if matches!(outcome, Outcome::Unique(_)) && stop() => Err(RatingError::Stopped),
            Task::Rate => rating::rate_solved(puzzle, &outcome, &stop).map(Answer::Rated),
            _ => rating::hint_solved(puzzle, &outcome, &stop).map(Answer::Hinted),
        };
        answer.unwrap_or_else(|error| match error {
            RatingError::NoSolution | RatingError::MultipleSolutions => Answer::Solved(outcome),
            RatingError::Stopped => Answer::Solved(Outcome::Unknown),
            RatingError::Cages => Answer::Error(BadLine::new(line, error)),
        })
    }
}
