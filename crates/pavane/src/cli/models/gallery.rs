//! Showing a puzzle's answers: text and JSON as they come, SVG on one sheet at the end.

use std::{
    env,
    sync::{Mutex, PoisonError},
};

use clap::ValueEnum;
use pavane::models::{Answer, AnyAnswer, Medium, draw::Figure};

use crate::cli::{exit::Failure, output::Output};

/// The most answers on an SVG sheet.
const MOST_FIGURES: u64 = 2_500;

/// Text goes out once it is this long.
const FULL: usize = 1 << 16;

/// The values of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AnswerFormat {
    /// Characters only
    Text,
    /// Characters in a terminal's colours
    #[value(alias = "color")]
    Colour,
    /// One drawing of all the solutions
    Svg,
    /// An object on a line for each solution
    Json,
}

/// Writes the answers of one puzzle to one output.
pub struct Gallery<'a> {
    format: AnswerFormat,
    output: &'a Output,
    shown: Mutex<Shown>,
}

#[derive(Default)]
struct Shown {
    count: u64,
    figures: Vec<Figure>,
}

impl<'a> Gallery<'a> {
    pub fn new(format: Option<AnswerFormat>, output: &'a Output) -> Self {
        let has_colour = output.is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
        let usual = if has_colour { AnswerFormat::Colour } else { AnswerFormat::Text };
        Self { format: format.unwrap_or(usual), output, shown: Mutex::default() }
    }

    /// The most answers that are worth finding: one more than a sheet takes shows that it is full.
    pub fn limit(format: Option<AnswerFormat>, asked: Option<u64>) -> Option<u64> {
        match format {
            Some(AnswerFormat::Svg) => Some(asked.unwrap_or(u64::MAX).min(MOST_FIGURES + 1)),
            _ => asked,
        }
    }

    /// Shows answers, or keeps them for the sheet.
    pub fn show(&self, answers: &[AnyAnswer]) -> Result<(), Failure> {
        let (mut text, mut gap, mut count) = (String::new(), 0, 0);
        for (index, answer) in answers.iter().enumerate() {
            let shown = match self.format {
                AnswerFormat::Text => answer.text(Medium::Plain),
                AnswerFormat::Colour => answer.text(Medium::Terminal),
                AnswerFormat::Json => answer.json().to_string() + "\n",
                AnswerFormat::Svg => {
                    self.keep(answer.figure())?;
                    continue;
                }
            };
            // The gap between answers is wider than any within them.
            let before = match self.format {
                AnswerFormat::Json => "",
                _ if shown.contains("\n\n") => "\n\n",
                _ => "\n",
            };
            if text.is_empty() {
                gap = before.len();
            }
            text.extend([before, &shown]);
            count += 1;
            if text.len() >= FULL || index + 1 == answers.len() {
                let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
                let is_first = shown.count == 0 && !self.output.is_resumed();
                self.output.write(&text[if is_first { gap } else { 0 }..])?;
                shown.count += std::mem::take(&mut count);
                text.clear();
            }
        }
        Ok(())
    }

    /// Draws the sheet, if there is to be one, and says how many answers were shown.
    pub fn finish(self) -> Result<u64, Failure> {
        let Shown { count, figures } =
            self.shown.into_inner().unwrap_or_else(PoisonError::into_inner);
        match &figures[..] {
            [] => {}
            [only] => self.output.write(only.svg())?,
            _ => self.output.write(Figure::sheet(&figures).svg())?,
        }
        Ok(count)
    }

    fn keep(&self, figure: Figure) -> Result<(), Failure> {
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        if shown.count == MOST_FIGURES {
            return Err(Failure::bad_input(format_args!(
                "an SVG sheet takes at most {MOST_FIGURES} solutions; ask for fewer with --limit"
            )));
        }
        shown.count += 1;
        shown.figures.push(figure);
        Ok(())
    }
}
