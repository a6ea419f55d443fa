//! `pavane schedule`: the best rota from two spreadsheets.

use clap::{Args, ValueEnum};
use pavane::{
    Problem,
    models::{
        Query, Searcher, SoFar,
        limits::TABLE_BYTES,
        schedule::{DateOrder, Rota, Schedule, Workbook},
    },
};

use super::ask::{Question, conclude, failure};
use crate::cli::{
    console,
    exit::{Exit, Failure, Outcome},
    input::Source,
    output::Output,
};

const EXAMPLES: &str = "\
Examples:
  pavane schedule examples/models/shifts.csv examples/models/people.csv --rest 11 --max-days 4
  pavane schedule examples/models/ward.xlsx examples/models/ward.xlsx --apart Ash,Elm --format svg

The two tables:
  shift,start,end,needed,role                       person,min,max,roles,Mon day,Mon night
  Mon day,2027-03-01 08:00,2027-03-01 20:00,2,      Ash,1,4,nurse,yes,prefer
  Mon night,2027-03-01 20:00,08:00,1,nurse          Elm,,,,pin,no";

/// Make the best rota from a table of shifts and a table of people
///
/// The best rota shares the shifts most evenly and, among those, grants the most preferences. It is
/// printed as CSV, and each person's load goes to standard error. --limit N prints the N best.
///
/// If there is no rota, the rules that conflict are named, the rota that fills the most places is
/// printed, and the exit code is 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// CSV or .xlsx, with the columns shift, start, end, needed and optionally role
    shifts: Source,

    /// CSV or .xlsx, with the columns person, optionally min, max and roles, and one for each shift
    /// that holds yes, no, prefer or pin
    people: Source,

    /// The least time between the end of a person's shift and the start of their next
    #[arg(long, value_name = "HOURS", help_heading = "Rules", allow_negative_numbers = true)]
    rest: Option<f64>,

    /// The most days in a row on which a person starts a shift
    #[arg(long, value_name = "N", help_heading = "Rules")]
    max_days: Option<usize>,

    /// People who work exactly the same shifts; write A;B if a name has a comma
    #[arg(long, value_name = "A,B", help_heading = "Rules")]
    together: Vec<String>,

    /// People of whom no two work the same shift
    #[arg(long, value_name = "A,B", help_heading = "Rules")]
    apart: Vec<String>,

    /// How to read a date such as 01/02/2027 [default: as the file's other dates show]
    #[arg(long, value_name = "ORDER", help_heading = "Input")]
    dates: Option<Dates>,

    #[command(flatten)]
    question: Question,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dates {
    /// The day comes first
    Dmy,
    /// The month comes first
    Mdy,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let question = &arguments.question;
    let Some(count) = question.ranks().filter(|&count| count > 0) else {
        return question.ask(|| read(arguments));
    };
    question.search.timeout.start();
    let schedule = read(arguments)?;
    let numbered = match question.search.names_options() {
        true => Query::new(schedule.clone()).problem().map_err(failure)?,
        false => Problem::builder().build(),
    };
    let (checkpoint, output) = question.open()?;
    let mut searcher = question.searcher(&numbered, "seeking the best rota", checkpoint)?;
    let found = schedule.ranked(usize::try_from(count).unwrap_or(usize::MAX), &mut searcher);
    let found = found.map_err(failure)?;
    if !found.best.is_empty() || found.stopped.is_some() {
        return show(question, found, "best", &searcher, output).map(|()| Exit::Answered);
    }
    if question.search.names_options() {
        console::say("no solution");
        return conclude(&question.search, searcher.last_search(), Ok(Exit::NoSolution));
    }

    // Naming the conflict can take far longer than this, so it comes second.
    let fullest = schedule.fullest(&mut searcher).map_err(failure)?;
    let conflict = schedule.conflict(&mut searcher);
    console::hide_progress();
    match &conflict {
        Ok(Some(conflict)) => console::say(format_args!("no solution: {conflict}\n")),
        _ => console::say("no solution, and no time left to find out why\n"),
    }
    let offer = SoFar { best: vec![fullest.best], stopped: fullest.stopped.or(conflict.err()) };
    show(question, offer, "the fullest", &searcher, output).map(|()| Exit::NoSolution)
}

fn read(arguments: &Arguments) -> Result<Schedule, Failure> {
    let open = |file: &Source| {
        Workbook::from_bytes(&file.to_string(), file.read_bytes_within(TABLE_BYTES)?)
            .map_err(failure)
    };
    let shifts = open(&arguments.shifts)?;
    let is_same = arguments.people.path() == arguments.shifts.path();
    let people = if is_same { shifts.clone() } else { open(&arguments.people)? };
    let order = arguments.dates.map(|dates| match dates {
        Dates::Dmy => DateOrder::DayFirst,
        Dates::Mdy => DateOrder::MonthFirst,
    });
    let mut schedule = Schedule::read(&shifts, &people, order).map_err(failure)?;
    schedule.notes().iter().for_each(|note| console::say(format_args!("note: {note}")));

    let refuse = |flag: String| move |error| Failure::bad_input(format_args!("{flag}: {error}"));
    if let Some(hours) = arguments.rest {
        schedule = schedule.with_rest(hours).map_err(refuse(format!("--rest {hours}")))?;
    }
    if let Some(days) = arguments.max_days {
        schedule = schedule.with_max_days(days).map_err(refuse(format!("--max-days {days}")))?;
    }
    for group in &arguments.together {
        schedule =
            schedule.together(&names(group)).map_err(refuse(format!("--together {group}")))?;
    }
    for group in &arguments.apart {
        schedule = schedule.apart(&names(group)).map_err(refuse(format!("--apart {group}")))?;
    }
    Ok(schedule)
}

fn names(group: &str) -> Vec<&str> {
    group.split(if group.contains(';') { ';' } else { ',' }).collect()
}

/// Prints the rotas, and tells of the first: its loads, its gaps, and whether it has this `merit`.
fn show(
    question: &Question,
    SoFar { best: rotas, stopped }: SoFar<Vec<Rota>>,
    merit: &str,
    searcher: &Searcher,
    output: Output,
) -> Result<(), Failure> {
    console::hide_progress();
    let report = rotas.first().map(|rota| {
        let gaps: String = rota.gaps().iter().map(|gap| format!("{gap}\n")).collect();
        let verdict = if rota.is_best() { "proved" } else { "not proved" };
        format!("{}\n{gaps}{}: {verdict} {merit}", rota.load_table(), rota.summary())
    });
    question.show(rotas, &output)?;
    report.into_iter().for_each(console::say);
    conclude(&question.search, searcher.last_search(), stopped.map_or(Ok(()), Err))?;
    output.finish()
}
