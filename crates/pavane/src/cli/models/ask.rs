//! The options that every ready-made problem takes, and the questions that they stand for.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    sync::OnceLock,
};

use clap::Args;
use pavane::{
    Checkpoint, Problem, Search,
    format::{self, Format, WriteError},
    models::{Answer, AnyAnswer, Model, ModelError, Query, Searcher},
};

use super::gallery::{AnswerFormat, Gallery};
use crate::cli::{
    console,
    count::{Counting, Share},
    exit::{Exit, Failure, Outcome},
    output::{Destination, Output},
    resume::Resume,
    search::SearchOptions,
    stop,
};

/// What to ask about a puzzle, and how to show the answer.
#[derive(Args)]
pub struct Question {
    /// Print the number of solutions
    #[arg(long, conflicts_with = "all", help_heading = "Question")]
    count: bool,

    /// Print every solution
    #[arg(long, conflicts_with = "limit", help_heading = "Question")]
    all: bool,

    /// Print or count at most N solutions
    #[arg(long, value_name = "N", help_heading = "Question")]
    limit: Option<u64>,

    /// Leave out solutions that the puzzle's symmetries turn into another
    #[arg(long, help_heading = "Question")]
    distinct: bool,

    /// Print the problem as DLX text, and solve nothing
    #[arg(long, help_heading = "Question")]
    #[arg(conflicts_with_all = ["count", "all", "limit", "distinct", "format", "given", "bar"])]
    #[arg(conflicts_with_all = ["checkpoint", "part"])]
    emit: bool,

    #[command(flatten, next_help_heading = "Search")]
    counting: Counting,

    #[command(flatten)]
    pub search: SearchOptions,

    /// How to show a solution [default: colour on a terminal, unless NO_COLOR is set; else text]
    #[arg(long, help_heading = "Output")]
    format: Option<AnswerFormat>,

    #[command(flatten)]
    destination: Destination,

    #[command(flatten)]
    pub resume: Resume,

    #[command(flatten)]
    share: Share,
}

impl Question {
    /// Starts the clock, has `build` make the model, and answers the question.
    pub fn ask<M: Model>(&self, build: impl FnOnce() -> Result<M, Failure>) -> Outcome {
        self.search.timeout.start();
        self.answer(Query::erased(build()?))
    }

    /// How many answers are wanted, if the question can be taken to ask for the best ones.
    pub fn ranks(&self) -> Option<u64> {
        let is_other =
            self.count || self.all || self.emit || self.distinct || self.share.part.is_some();
        Gallery::limit(self.format, self.limit.or(Some(1))).filter(|_| !is_other)
    }

    /// For a command that runs its own searches. `--given` and `--bar` name options of `numbered`.
    pub fn searcher(
        &self,
        numbered: &Problem,
        task: &'static str,
        checkpoint: Option<Checkpoint>,
    ) -> Result<Searcher, Failure> {
        let mut pattern = self.counting.apply(self.search.search(numbered)?).checkpoint(checkpoint);
        if io::stderr().is_terminal() {
            let started = std::time::Instant::now();
            pattern =
                pattern.on_progress(move |_| console::show_progress(None, started.elapsed(), task));
        }
        stop::wait_for_results();
        Ok(Searcher::new(&pattern))
    }

    /// The checkpoint and the output, for results that are printed at the end.
    pub fn open(&self) -> Result<(Option<Checkpoint>, Output), Failure> {
        self.resume.open(&self.destination)
    }

    /// Shows the answers that a command has found by itself.
    pub fn show(
        &self,
        answers: impl IntoIterator<Item = impl Answer>,
        output: &Output,
    ) -> Result<(), Failure> {
        let gallery = Gallery::new(self.format, output);
        gallery.show(&Vec::from_iter(answers.into_iter().map(|it| Box::new(it) as AnyAnswer)))?;
        gallery.finish().map(drop)
    }

    fn answer(&self, query: Query<AnyAnswer>) -> Outcome {
        if self.emit {
            let problem = query.problem().map_err(failure)?;
            let output = self.destination.open()?;
            format::write(&problem, Format::Dlx, &output).map_err(|error| match error {
                WriteError::Io(error) => output.failure(&error),
                unfit => Failure::bad_input(unfit),
            })?;
            return output.finish().map(|()| Exit::Answered);
        }
        if self.share.part.is_some() && !self.count {
            return Err(Failure::bad_input("--part needs --count"));
        }
        // Encoding may be needless, or out of reach, unless options' numbers have to be checked.
        let numbered = if self.search.names_options() {
            query.problem().map_err(failure)?
        } else {
            Problem::builder().build()
        };
        let limit = if self.count || self.all { self.limit } else { self.limit.or(Some(1)) };
        let limit = if self.count { limit } else { Gallery::limit(self.format, limit) };
        let pattern = self.counting.apply(self.search.walk(&numbered, limit)?);
        let (checkpoint, output) = if self.count { self.open()? } else { self.open_list()? };
        let mut query = query.configure(|_| pattern.checkpoint(checkpoint)).distinct(self.distinct);
        if !self.count {
            return self.list(query, output);
        }
        if let Some(part) = self.share.part {
            let end = query.count_part(part);
            output.write(conclude(&self.search, query.last_search(), end)?.to_json() + "\n")?;
            return output.finish().map(|()| Exit::Answered);
        }
        let end = query.count();
        let count = conclude(&self.search, query.last_search(), end)?;
        query.obstacle().inspect(|reason| console::say(format_args!("no solution: {reason}")));
        output.write(match self.format {
            Some(AnswerFormat::Json) => format!("{{\"count\":{count}}}\n"),
            _ => format!("{count}\n"),
        })?;
        output.finish().map(|()| Exit::Answered)
    }

    fn open_list(&self) -> Result<(Option<Checkpoint>, Output), Failure> {
        if self.resume.is_wanted() && self.format == Some(AnswerFormat::Svg) {
            return Err(Failure::bad_input(
                "--checkpoint cannot resume an SVG sheet, which is drawn at the end; use text or json",
            ));
        }
        self.resume.open_list(&self.destination, self.format.unwrap_or(AnswerFormat::Text))
    }

    fn list(&self, mut query: Query<AnyAnswer>, output: Output) -> Outcome {
        let (gallery, failed) = (Gallery::new(self.format, &output), OnceLock::new());
        let end = query.stream(|answers| match gallery.show(&answers) {
            Ok(()) => ControlFlow::Continue(()),
            Err(failure) => {
                failed.get_or_init(|| failure);
                ControlFlow::Break(())
            }
        });
        conclude(&self.search, query.last_search(), end)?;
        failed.into_inner().map_or(Ok(()), Err)?;
        let has_answer = gallery.finish()? > 0 || output.is_resumed();
        output.finish()?;
        if has_answer || self.limit == Some(0) {
            return Ok(Exit::Answered);
        }
        match query.obstacle() {
            Some(reason) => console::say(format_args!("no solution: {reason}")),
            None => console::say("no solution"),
        }
        Ok(Exit::NoSolution)
    }
}

/// Prints the statistics of the last search if they were asked for, and turns an error into a failure.
pub fn conclude<T>(
    options: &SearchOptions,
    search: &Search,
    end: Result<T, ModelError>,
) -> Result<T, Failure> {
    match end {
        Ok(answer) => options.conclude(search, Ok(answer)),
        Err(ModelError::Search(error)) => options.conclude(search, Err(error)),
        Err(error) => Err(failure(error)),
    }
}

/// What an error outside a search means for the run.
pub fn failure(error: ModelError) -> Failure {
    match error {
        ModelError::GaveUp(_) => {
            Failure { exit: Exit::Limit, message: format!("stopped: {error}") }
        }
        ModelError::Search(pavane::SearchError::Checkpoint(error)) => error.into(),
        _ => Failure::bad_input(error),
    }
}
