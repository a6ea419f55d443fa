//! The books of a question that is spread over workers: what waits, what is out, and what is known.

use std::{
    collections::{BTreeMap, VecDeque},
    fmt,
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use num_bigint::BigUint;

use super::{
    Goal, Report, Task,
    message::Found,
    planner::{Account, Plan},
    splitter::divide,
    worker,
};
use crate::{
    Search, SearchError,
    checkpoint::{Fingerprint, Journal, Page, Question},
    count::{Formula, Sum},
    engine::Pile,
};

/// Into how many tasks the rest of one is divided while few tasks wait.
const HEIRS: usize = 4;

/// Hands out the [`Task`]s of a question, and adds up each one's [`Report`] exactly once.
pub struct Ledger {
    formula: Formula,
    limit: u64,
    /// The rest of their sums lies in the lots.
    accounts: Vec<Account>,
    brief: Vec<u8>,
    fingerprint: String,
    /// The oldest come first, since they have been divided least.
    waiting: VecDeque<Lot>,
    out: BTreeMap<u64, Lot>,
    next_id: u64,
    /// With a page for each account.
    journal: Option<(Arc<Journal>, Vec<Page>)>,
}

/// The position of an account, and some of its cubes.
struct Lot(usize, Pile);

impl Search {
    /// Plans a question for about so many workers.
    ///
    /// With a [`checkpoint`](Self::checkpoint) it goes on from there. A count can move between a
    /// ledger and [`count`](Self::count) at any save.
    pub fn ledger(&mut self, goal: Goal, workers: usize) -> Result<Ledger, SearchError> {
        let settings = Journal::begin(&self.settings, Question::Goal(goal))?;
        let Plan { formula, mut accounts } = Plan::new(&settings, goal, workers)?;
        let (mut pages, mut waiting) = (Vec::new(), VecDeque::new());
        for (at, Account { subject, sum, .. }) in accounts.iter_mut().enumerate() {
            let page = Page::new(&settings, subject.kind(), subject.solver.problem());
            // What a walk has done is of no use to a sweep.
            let serves = |it: &Sum| subject.is_divisible() || it.is_counted() || it.work == 0;
            if let Some(saved) = page.as_ref().and_then(|page| page.read("sum")).filter(serves) {
                *sum = saved;
            }
            pages.extend(page);
            let mut rest = std::mem::take(&mut sum.rest);
            if !subject.is_divisible() {
                let cubes = std::iter::from_fn(|| rest.pop());
                waiting.extend(cubes.map(|(term, cube)| Lot(at, Pile::of(term, &cube))));
            } else if !rest.is_empty() {
                waiting.push_back(Lot(at, rest));
            }
        }
        let brief = worker::brief(&accounts, workers);
        Ok(Ledger {
            formula,
            limit: settings.limit,
            accounts,
            fingerprint: Fingerprint::of_bytes(&brief),
            brief,
            waiting,
            out: BTreeMap::new(),
            // A report from an earlier run must never pass for one of this.
            next_id: RandomState::new().hash_one(0) >> 2,
            journal: settings.journal.map(|journal| (journal, pages)),
        })
    }
}

impl Ledger {
    /// All that a [`Worker`](super::Worker) needs, the problem included.
    pub fn brief(&self) -> Vec<u8> {
        self.brief.clone()
    }

    /// Up to `count` new tasks. If fewer wait, they are divided first. A task is *out* until it is
    /// recorded or released.
    pub fn take(&mut self, count: usize) -> Vec<Task> {
        if self.is_complete() {
            return Vec::new();
        }
        self.divide_into(count);
        let lots: Vec<Lot> = self.waiting.drain(..count.min(self.waiting.len())).collect();
        let heirs = if self.waiting.len() > self.out.len() + lots.len() { 1 } else { HEIRS };
        let issue = |lot: Lot| {
            self.next_id += 1;
            let (id, brief) = (self.next_id, self.fingerprint.clone());
            let task = Task { id, brief, account: lot.0, cubes: lot.1.clone(), heirs };
            self.out.insert(id, lot);
            task
        };
        lots.into_iter().map(issue).collect()
    }

    /// Adds what a task found, and lets its rest wait. False, and nothing is changed, if the task
    /// is not out: as when it was run twice.
    pub fn record(&mut self, report: &Report) -> bool {
        let Some(Lot(at, _)) = self.out.remove(&report.id) else { return false };
        let sum = &mut self.accounts[at].sum;
        report.found.iter().for_each(|Found(term, count)| sum.terms[*term].found += count);
        sum.work = sum.work.saturating_add(report.work);
        sum.nodes = sum.nodes.saturating_add(report.nodes);
        self.waiting.extend(report.rest.iter().map(|cubes| Lot(at, cubes.clone())));
        true
    }

    /// Gives up on a task that is out. Its cubes wait again, and its report will be ignored.
    pub fn release(&mut self, id: u64) {
        self.out.remove(&id).into_iter().for_each(|lot| self.waiting.push_front(lot));
    }

    /// Whether nothing is left to do, or the search's limit is reached.
    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty() && self.out.is_empty()
            || self.limit < u64::MAX && self.found() == self.limit.into()
    }

    /// The answer, once the ledger [is complete](Self::is_complete). Until then it is a lower bound.
    pub fn found(&self) -> BigUint {
        let tallies: Vec<_> = self.accounts.iter().map(|account| account.sum.found()).collect();
        let found = self.formula.value(&tallies);
        if self.limit < u64::MAX { found.min(self.limit.into()) } else { found }
    }

    /// The estimated share of the work that is done. `None` if the work has outrun the estimate.
    pub fn fraction(&self) -> Option<f64> {
        let done: f64 = self.accounts.iter().map(|account| account.sum.work as f64).sum();
        let expected: f64 = self.accounts.iter().map(|account| account.expected).sum();
        (done < expected).then(|| done / expected)
    }

    /// Makes the answer `times` ÷ `divisor` of the count, with this limit: for a puzzle whose
    /// solutions each stand for several answers.
    pub fn scaled(self, times: BigUint, divisor: BigUint, limit: u64) -> Self {
        Self { formula: self.formula.times(times).over(divisor), limit, ..self }
    }

    /// Writes the search's checkpoint, if it has one. Tasks that are out are saved as not begun.
    pub fn save(&self) -> Result<(), SearchError> {
        let Some((journal, pages)) = &self.journal else { return Ok(()) };
        let mut sums: Vec<Sum> = self.accounts.iter().map(|account| account.sum.clone()).collect();
        for Lot(at, cubes) in self.waiting.iter().chain(self.out.values()) {
            sums[*at].rest.append(cubes.clone());
        }
        journal.post(pages.iter().zip(&sums).map(|(page, sum)| page.entry("sum", sum)));
        journal.save()
    }

    /// Like [`save`](Self::save), once the checkpoint's interval has passed.
    pub fn save_if_due(&self) -> Result<(), SearchError> {
        if self.journal.as_ref().is_some_and(|it| it.0.is_stale()) { self.save() } else { Ok(()) }
    }

    /// Divides the waiting lots, if there are fewer than `count`.
    fn divide_into(&mut self, count: usize) {
        let pieces = count.min(1 << 20).div_ceil(self.waiting.len().max(1));
        for _ in 0..self.waiting.len() {
            if self.waiting.len() >= count {
                break;
            }
            let Some(Lot(at, cubes)) = self.waiting.pop_front() else { break };
            let subject = &self.accounts[at].subject;
            let piles = match subject.is_divisible() {
                true => divide(subject.solver.problem(), cubes, pieces),
                false => vec![cubes],
            };
            self.waiting.extend(piles.into_iter().map(|cubes| Lot(at, cubes)));
        }
    }
}

impl fmt::Debug for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ledger = f.debug_struct("Ledger");
        ledger.field("waiting", &self.waiting.len()).field("out", &self.out.len());
        ledger.finish_non_exhaustive()
    }
}
