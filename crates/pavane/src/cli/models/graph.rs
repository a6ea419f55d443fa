//! `pavane graph`: colourings, perfect matchings and perfect dominating sets.

use clap::{Args, Subcommand};
use pavane::{
    Problem,
    models::{
        graph::{Colouring, Domination, Fewest, Graph, Matching},
        limits::GRAPH_BYTES,
    },
};

use super::ask::{Question, conclude};
use crate::cli::{
    console,
    exit::{Exit, Failure, Outcome},
    input::Source,
};

const EXAMPLES: &str = "\
Examples:
  pavane graph colour examples/models/europe.csv
  pavane graph colour examples/models/petersen.col --colours 3 --count
  pavane graph match examples/models/petersen.col --all
  pavane graph dominate examples/models/grid.edges --format svg --output grid.svg

A file is in DIMACS format, or has the names of an edge's two ends on each line.";

const COLOUR_EXAMPLES: &str = "\
Examples:
  pavane graph colour examples/models/europe.csv
  pavane graph colour examples/models/petersen.col --colours 3 --count";

const MATCH_EXAMPLES: &str = "\
Examples:
  pavane graph match examples/models/petersen.col --all
  printf 'a b\\nb c\\nc d\\n' | pavane graph match -";

const DOMINATE_EXAMPLES: &str = "\
Examples:
  pavane graph dominate examples/models/grid.edges
  pavane graph dominate examples/models/grid.edges --count --distinct";

/// Colour a graph, pair off its vertices, or dominate it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Colour the vertices so that no edge joins two of one colour
    ///
    /// It prints a line `VERTEX COLOUR` for each vertex. With --distinct, solutions that differ only
    /// in the names of the colours are the same.
    #[command(alias = "color", after_help = COLOUR_EXAMPLES)]
    Colour {
        /// How many colours there are; not all need be used [default: the fewest that will do]
        #[arg(long, alias = "colors", value_name = "K")]
        colours: Option<usize>,

        #[command(flatten)]
        puzzle: Puzzle,
    },
    /// Find a perfect matching: edges that hold each vertex once
    ///
    /// It prints an edge a line. With --distinct, solutions that an automorphism of the graph turns
    /// into each other are the same.
    #[command(after_help = MATCH_EXAMPLES)]
    Match(Puzzle),
    /// Find a perfect dominating set: each vertex is in it or next to one member, and never both
    ///
    /// It prints a vertex a line. With --distinct, solutions that an automorphism of the graph turns
    /// into each other are the same.
    #[command(after_help = DOMINATE_EXAMPLES)]
    Dominate(Puzzle),
}

#[derive(Args)]
struct Puzzle {
    /// The graph: a DIMACS file or an edge list; - is standard input
    file: Source,

    #[command(flatten)]
    question: Question,
}

impl Puzzle {
    fn graph(&self) -> Result<Graph, Failure> {
        let text = self.file.read_text_within(GRAPH_BYTES)?;
        let graph: Graph = text.parse().map_err(|it| self.file.failure(it))?;
        if let Some([one, other]) = graph.lookalikes() {
            console::say(format_args!("note: `{one}` and `{other}` are different vertices"));
        }
        Ok(graph)
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    match &arguments.task {
        Task::Colour { colours: None, puzzle } => fewest(puzzle),
        Task::Colour { colours: Some(colours), puzzle } => {
            puzzle.question.ask(|| Ok(Colouring::new(&puzzle.graph()?, *colours)))
        }
        Task::Match(puzzle) => puzzle.question.ask(|| Ok(Matching::new(&puzzle.graph()?))),
        Task::Dominate(puzzle) => puzzle.question.ask(|| Ok(Domination::new(&puzzle.graph()?))),
    }
}

/// Finds the fewest colours, and answers the question for that many.
fn fewest(puzzle: &Puzzle) -> Outcome {
    let question = &puzzle.question;
    if question.search.names_options() {
        return Err(Failure::bad_input(
            "--given and --bar need --colours, which numbers the options",
        ));
    }
    if question.resume.is_wanted() && question.ranks() == Some(1) {
        return Err(Failure::bad_input(
            "--checkpoint cannot resume the search for the fewest colours; name them with --colours",
        ));
    }
    question.search.timeout.start();
    let graph = puzzle.graph()?;
    let output = (question.ranks() == Some(1)).then(|| question.open()).transpose()?.map(|it| it.1);
    let mut searcher =
        question.searcher(&Problem::builder().build(), "seeking the fewest colours", None)?;
    let found = Colouring::fewest(&graph, &mut searcher);
    let found =
        found.or_else(|error| conclude(&question.search, searcher.last_search(), Err(error)))?;
    let Some(Fewest { colours, bound, .. }) = found.best else {
        return question.ask(|| Ok(Colouring::new(&graph, 0)));
    };
    console::hide_progress();
    let count = colours.count();
    if let Some(output) = &output {
        question.show([colours], output)?;
    }
    let noun = if count == 1 { "colour" } else { "colours" };
    console::say(match found.stopped {
        None => format!("{count} {noun}, proved to be the fewest"),
        Some(_) => {
            format!("{count} {noun}, not proved to be the fewest; at least {bound} are needed")
        }
    });
    if output.is_some() || found.stopped.is_some() {
        conclude(&question.search, searcher.last_search(), found.stopped.map_or(Ok(()), Err))?;
    }
    match output {
        Some(output) => output.finish().map(|()| Exit::Answered),
        None => question.ask(|| Ok(Colouring::new(&graph, count))),
    }
}
