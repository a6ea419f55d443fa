//! The options that every search takes, and how a search's end is reported.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use clap::Args;
use indicatif::HumanCount;
use pavane::{
    CancelToken, Cube, Engine, OptionId, Problem, Progress, Search, SearchError, Solver,
    Statistics, StopReason,
};

use super::{
    console,
    exit::{Exit, Failure},
    learn::BranchOptions,
    options::{Threads, Timeout, one_of},
    stop,
};

/// The options `--given` and `--bar`.
#[derive(Args)]
pub struct Restrictions {
    /// Options that must be chosen, by their numbers from 1, as in 3,7
    #[arg(long, value_name = "OPTIONS", value_delimiter = ',', help_heading = "Search")]
    given: Vec<usize>,

    /// Options that must not be chosen
    #[arg(long, value_name = "OPTIONS", value_delimiter = ',', help_heading = "Search")]
    bar: Vec<usize>,
}

impl Restrictions {
    /// The part of the problem to search. This also tells of the options that no search chooses.
    pub fn cube(&self, problem: &Problem) -> Result<Cube, Failure> {
        let options = problem.option_count();
        let find = |flag: &str, numbers: &[usize]| -> Result<Vec<OptionId>, Failure> {
            match numbers.iter().find(|number| !(1..=options).contains(number)) {
                None => Ok(numbers.iter().map(|number| OptionId::new(number - 1)).collect()),
                Some(number) => Err(Failure::bad_input(format_args!(
                    "{flag}: there is no option {number}: the problem has {options}, numbered from 1"
                ))),
            }
        };
        let mut cube = Cube::default();
        cube.taken = find("--given", &self.given)?;
        cube.barred = find("--bar", &self.bar)?;
        match problem.options().filter(|&option| !problem.is_choosable(option)).count() {
            0 => {}
            1 => console::say("note: 1 option has no primary item, so it is never chosen"),
            n => console::say(format_args!(
                "note: {n} options have no primary item, so they are never chosen"
            )),
        }
        Ok(cube)
    }
}

/// The options that are common to searches.
#[derive(Args)]
pub struct SearchOptions {
    #[command(flatten)]
    threads: Threads,

    /// The engine; all of them find the same solutions
    #[arg(long, default_value = "auto", help_heading = "Search")]
    #[arg(value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,

    #[command(flatten)]
    branching: BranchOptions,

    #[command(flatten)]
    restrictions: Restrictions,

    #[command(flatten)]
    pub timeout: Timeout,

    /// The seed of random choices, such as the probes that estimate a search [default: 0]
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub seed: Option<u64>,

    /// Print the nodes, the time, the method and the number of symmetries to standard error
    #[arg(long, help_heading = "Output")]
    stats: bool,
}

impl SearchOptions {
    /// Whether `--given` or `--bar` is in use.
    pub fn names_options(&self) -> bool {
        !(self.restrictions.given.is_empty() && self.restrictions.bar.is_empty())
    }

    /// A search with these options, which signals and the time limit stop.
    pub fn search(&self, problem: &Problem) -> Result<Search, Failure> {
        let token = CancelToken::new();
        let search = Solver::new(problem)
            .search()
            .within(&self.restrictions.cube(problem)?)
            .engine(self.engine)
            .threads(self.threads.chosen().unwrap_or(0))
            .seed(self.seed.unwrap_or(0))
            .cancel_token(token.clone());
        stop::listen(move || token.cancel());
        self.branching.apply(search)
    }

    /// A search for at most `limit` solutions, with a progress bar if somebody is there to see it.
    pub fn walk(&self, problem: &Problem, limit: Option<u64>) -> Result<Search, Failure> {
        let search = self.search(problem)?.limit(limit.unwrap_or(u64::MAX));
        let show = move |progress: &Progress| {
            let Statistics { solutions, elapsed, .. } = progress.statistics;
            let tally = match limit {
                Some(1) => "unless a solution turns up".to_owned(),
                _ => format!("{} found", HumanCount(solutions)),
            };
            console::show_progress(progress.fraction, elapsed, tally);
        };
        Ok(if io::stderr().is_terminal() { search.on_progress(show) } else { search })
    }

    /// Prints the statistics if they were asked for, and turns an error into a failure.
    pub fn conclude<T>(&self, search: &Search, end: Result<T, SearchError>) -> Result<T, Failure> {
        console::hide_progress();
        if self.stats {
            console::say(statistics(search, self.engine, end.is_ok()));
        }
        let resume = search.checkpoint_file().map_or(String::new(), |checkpoint| {
            format!("; the same command resumes from {}", checkpoint.path().display())
        });
        end.map_err(|error| match (error, stop::reason()) {
            (SearchError::Stopped { found, .. }, Some(reason)) => {
                let mut failure = Failure::from(reason);
                if failure.exit != Exit::Answered {
                    failure.message +=
                        &format!("; the search is unfinished, with {found} found so far{resume}");
                }
                failure
            }
            (SearchError::Stopped { reason, found, .. }, None) => {
                let hint = if reason == StopReason::MemoryLimit { " (see --memory)" } else { "" };
                let message = format!(
                    "stopped: {reason}{hint}; the search is unfinished, with {found} found so far{resume}"
                );
                Failure { exit: Exit::Limit, message }
            }
            (SearchError::Device(error), _) => Failure::device(error),
            (SearchError::Checkpoint(error), _) => error.into(),
            (error, _) => Failure::bad_input(error),
        })
    }
}

/// The least time that `--stats` allows for finding a group that the answer did not need.
const GROUP_PATIENCE: Duration = Duration::from_millis(500);

/// The lines of `--stats`.
fn statistics(search: &Search, engine: Engine, is_answered: bool) -> String {
    let Statistics { solutions, nodes, gpu_nodes, elapsed, threads, .. } = search.statistics();
    let approach = search.approach();
    let is_plain = approach.is_none_or(|approach| approach.is_plain_walk());
    let mut lines = vec![
        (if is_plain { "solutions" } else { "visited" }, solutions.to_string()),
        ("nodes", nodes.to_string()),
        ("seconds", format!("{:.6}", elapsed.as_secs_f64())),
        ("threads", threads.to_string()),
    ];
    if search.statistics().is_tuned {
        lines.push(("branching", "tuned during the walk".to_owned()));
    }
    if engine == Engine::Gpu {
        let share = 100.0 * gpu_nodes as f64 / nodes.max(1) as f64;
        lines.push(("gpu", format!("{share:.2}% of the nodes")));
    }
    if let Some(approach) = approach {
        lines.push(("method", approach.to_string()));
        let amounts = [
            ("parts", approach.parts as u64),
            ("cubes", approach.symmetry_cubes as u64),
            ("states", approach.states),
        ];
        lines.extend(amounts.iter().filter(|it| it.1 > 0).map(|it| (it.0, it.1.to_string())));
        let patience = GROUP_PATIENCE.max(elapsed / 10);
        let find = || search.clone().checkpoint(None).timeout(patience).symmetries().ok();
        let order = approach.symmetries.clone().or_else(|| is_answered.then(find)?);
        lines.push(("symmetries", order.map_or("unknown".to_owned(), |order| order.to_string())));
    }
    let lines: Vec<_> = lines.iter().map(|(name, value)| format!("{name:<10} {value}")).collect();
    lines.join("\n")
}
