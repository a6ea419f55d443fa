//! Counting one of several fixed shares of a plan.

use std::{fmt, str::FromStr};

use super::{
    Goal, PartResult,
    planner::{Account, Plan},
    splitter::{Aim, split},
    subject::Shift,
};
use crate::{
    Search, SearchError, StopReason,
    checkpoint::{Fingerprint, Page, Question},
    count::{Counter, Sum},
    engine::Pile,
};

/// Every part cuts all the cubes. That may take this share of a part's work, within these bounds.
const CUTTING: f64 = 0.01;
const CUTTING_WORK: (f64, f64) = (1e7, 2e10);

/// Starting a cube costs little beside this much work, and this much for each entry of the problem.
const CUBE_WORK: (f64, f64) = (4e6, 300.0);

/// A part gets as many cubes as this much work would bear, within these bounds. More work gets
/// more, up to so many.
const LEAST_SHARE: f64 = 1e9;
const LEAST_CUBES: (f64, f64) = (24.0, 100.0);
const CUBES: f64 = 4000.0;

/// Each takes under a hundred bytes.
const MOST_CUBES: f64 = 4e6;

/// One of several shares of a count. It prints and parses as `3/64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    number: usize,
    parts: usize,
}

/// Text that does not name a [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N, such as 3/64, with I from 1 to N and N up to {}", Part::MOST)]
#[non_exhaustive]
pub struct NotAPart;

impl Part {
    /// The most parts that a count can have.
    pub const MOST: usize = 1_000_000;

    /// Share `number`, counting from 1, of so many. `None` if there is no such share.
    pub fn new(number: usize, parts: usize) -> Option<Self> {
        ((1..=parts).contains(&number) && parts <= Self::MOST).then_some(Self { number, parts })
    }

    /// Which share it is, counting from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// How many shares there are.
    pub fn parts(self) -> usize {
        self.parts
    }

    /// This part's cubes of an account. All that decides the others' goes into `print`. The first
    /// cube goes to the part after `turn`, so that no part gets the first of every account.
    fn cubes(
        self,
        account: &Account,
        turn: &mut usize,
        print: &mut Fingerprint,
        counter: &Counter,
    ) -> Result<Pile, StopReason> {
        let mut all = account.sum.rest.clone();
        let hand = (self.number - 1 + self.parts - *turn % self.parts) % self.parts;
        if !account.subject.is_divisible() || self.parts == 1 {
            *turn += all.len();
            all.retain(|term| term % self.parts == hand);
            return Ok(all);
        }
        *turn += 1;
        let problem = account.subject.solver.problem();
        let aim = aim(self.parts, account.expected, problem.entry_count() as f64);
        let deck = split(problem, all, aim, Some(&counter.job))?;
        deck.sign(print);
        Ok(deck.hand(hand, self.parts))
    }
}

/// How far to cut a walk that is thought to take so much work, in a problem of so many entries.
fn aim(hands: usize, expected: f64, entries: f64) -> Aim {
    let (parts, share) = (hands as f64, expected / hands as f64);
    let cube_work = CUBE_WORK.0.max(CUBE_WORK.1 * entries);
    // The estimate may be far too low, so cubes that are cheap to start are made in any case.
    let least = (LEAST_SHARE / cube_work).clamp(LEAST_CUBES.0, LEAST_CUBES.1);
    let cubes = ((share / cube_work).clamp(least, CUBES) * parts).min(MOST_CUBES);
    // However large the problem, every part should get some cubes.
    let budget = (CUTTING * share).clamp(CUTTING_WORK.0, CUTTING_WORK.1).max(parts * entries);
    Aim { hands, cubes: cubes as usize, budget: budget as u64 }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.parts)
    }
}

impl FromStr for Part {
    type Err = NotAPart;

    fn from_str(text: &str) -> Result<Self, NotAPart> {
        let number = |text: &str| text.trim().parse().ok();
        let part = text.split_once('/').and_then(|(i, n)| Self::new(number(i)?, number(n)?));
        part.ok_or(NotAPart)
    }
}

impl Search {
    /// Counts one share of the work. [`merge`](super::merge()) adds up the results of all shares.
    ///
    /// The shares are the same on every machine, for one release of Pavane. Each can have its own
    /// threads and [`checkpoint`](Self::checkpoint). There must be no [`limit`](Self::limit).
    pub fn count_part(&mut self, goal: Goal, part: Part) -> Result<PartResult, SearchError> {
        if goal == Goal::List || self.settings.limit < u64::MAX {
            return Err(SearchError::Unsupported("only a count with no limit has parts"));
        }
        self.keeping(Question::Part(goal, part), |search| {
            search.with_counter(|counter| count(counter, goal, part))
        })
    }
}

fn count(counter: &Counter, goal: Goal, part: Part) -> Result<PartResult, SearchError> {
    let settings = &counter.job.settings;
    let Plan { formula, accounts } = Plan::new(settings, goal, part.parts)?;
    let (mut print, mut turn, mut shares) = (Fingerprint::default(), 0, Vec::new());
    for account in &accounts {
        print.text(&Fingerprint::of_problem(account.subject.solver.problem()));
        print.text(&serde_json::to_string(&account.sum).expect("a sum has only text as keys"));
        print.number(account.subject.is_divisible().into());
        let cubes = part.cubes(account, &mut turn, &mut print, counter)?;
        shares.push(match part.number {
            // What planning has counted is the first part's to report.
            1 => Sum { rest: cubes, ..account.sum.clone() },
            _ => account.sum.share(cubes),
        });
    }
    let plan = print.finish();
    for (Account { subject, expected, .. }, share) in accounts.iter().zip(&mut shares) {
        let kind = format!("share {plan} {}", subject.kind());
        let page = Page::new(settings, &kind, subject.solver.problem());
        if let Some(saved) = page.as_ref().and_then(|page| page.read("sum")) {
            *share = saved;
        }
        let post = |sum: &Sum| page.iter().for_each(|page| page.post("sum", sum));
        let (keep, expected) = (page.is_some().then_some(&post as _), expected / part.parts as f64);
        subject.work(share, &Shift { counter, deadline: None, expected, keep })?;
    }
    Ok(PartResult::new(settings, goal, part, plan, formula, &shares))
}
