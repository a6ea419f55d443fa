//! The search for shortcuts while a part is being walked, and the rules for what it may cost.
//!
//! All amounts are work, roughly in nanoseconds. A shortcut gets a small opening allowance and a
//! small share of the walk's work, so little is lost if it fails. A sweep's share grows with the
//! margin by which it is forecast to beat the walk, until it gets nearly everything.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Counter, forecast::Forecast, plan::Sum, sweeps::CubeSweeps};
use crate::{
    Cube, Group, Problem, StopReason,
    first::Doubt,
    sweep::Sweep,
    symmetry::{self, Aim, Effort, Errand},
};

/// What probes, and each shortcut, may spend before the walk has earned them anything.
const OPENING_PROBES: f64 = 500_000.0;
const OPENING: f64 = 2_000_000.0;

/// The shares of the walk's work that go to probes and to a shortcut that may or may not pay.
const PROBING: f64 = 0.015;
const SCOUTING: f64 = 0.04;

/// A sweep that is sure to win gets this many times the work of the walk.
const FAVOUR: f64 = 50.0;

/// The work without a solution after which it is doubted that there is one.
const FRUITLESS: f64 = 10_000_000.0;

/// How far the walk of the current sum has come.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub work: u64,
    pub nodes: u64,
    /// The share of the limit that it has found, if there is a limit.
    pub share_of_limit: Option<f64>,
    pub has_found: bool,
}

/// What came of a step.
pub(super) enum Find {
    Nothing,
    /// The count of one term of the current sum.
    Term(usize, BigUint),
    /// A sum that has the same value and is less work. The walk must go on with it.
    Sum(Sum),
}

/// The sweep that looks best.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    /// Whether it is that of the whole part, and not that of the terms.
    pub is_whole: bool,
    /// The work that it has left, and how many times as much the walk has.
    pub left: f64,
    pub margin: f64,
}

pub(super) struct Scouts<'a> {
    counter: &'a Counter,
    part: &'a Problem,
    forecast: Option<Forecast>,
    /// The sweep of the whole part, and that of the cubes that symmetry left. Either is given up
    /// when it runs out of memory.
    sweeps: [Option<CubeSweeps>; 2],
    symmetry: Symmetry,
    doubt: Option<Doubt<'a>>,
    has_found: bool,
    /// The work of the walk of the current sum, and of that before it.
    walked: f64,
    walked_before: f64,
    /// The work that earlier runs put into the current sum. It earns the scouts nothing, or they
    /// would start by spending their share of days.
    resumed: f64,
    /// The work that the walk is thought to have left.
    left: f64,
    /// The lowest mean work of a node so far. A walk's first slices also build its tables.
    node_work: f64,
    /// Whether to wait for the group however long it takes, so that the clock decides nothing.
    is_patient: bool,
}

enum Symmetry {
    Untried,
    Sought(Errand<Group>),
    Settled,
}

impl<'a> Scouts<'a> {
    pub fn new(counter: &'a Counter, part: &'a Problem, sum: &Sum) -> Self {
        let mut scouts = Self {
            counter,
            part,
            forecast: None,
            sweeps: [Some(CubeSweeps::whole(part)), None],
            symmetry: Symmetry::Untried,
            doubt: None,
            has_found: false,
            walked: 0.0,
            walked_before: 0.0,
            resumed: sum.work as f64,
            left: 0.0,
            node_work: f64::INFINITY,
            is_patient: false,
        };
        if sum.symmetry_cubes() > 0 {
            scouts.symmetry = Symmetry::Settled;
            scouts.turn_to(sum);
        }
        scouts
    }

    pub fn patient(self) -> Self {
        Self { is_patient: true, ..self }
    }

    /// Does a little of what is due. `None` if it is the walk's turn.
    pub fn step(&mut self, pace: Pace) -> Result<Option<Find>, StopReason> {
        self.counter.job.check()?;
        if self.probe(pace) {
            return Ok(Some(Find::Nothing));
        }
        if let Some(sum) = self.try_symmetry()? {
            return Ok(Some(Find::Sum(sum)));
        }
        self.has_found |= pace.has_found;
        Ok(self.try_refuting().or_else(|| self.try_sweeps()))
    }

    /// The work done and the work left, for whichever method is expected to win.
    pub fn outlook(&self) -> (f64, f64) {
        let of_sweep = |at: usize| {
            let sweep = self.sweeps[at].as_ref()?;
            Some((sweep.work() as f64, sweep.forecast()?))
        };
        self.favourite().and_then(of_sweep).unwrap_or((self.done(), self.left))
    }

    pub fn favour_a_sweep(&self) -> bool {
        self.favourite().is_some()
    }

    pub fn leading_sweep(&self) -> Option<Lead> {
        let lead = |at: usize| {
            let sweep = self.sweeps[at].as_ref()?;
            Some(Lead { is_whole: at == 0, left: sweep.forecast()?, margin: self.margin(sweep)? })
        };
        (0..2).filter_map(lead).max_by(|a, b| a.margin.total_cmp(&b.margin))
    }

    /// Gives up each sweep that is not forecast to win by the margin that its work so far calls for.
    pub fn give_up_sweeps(&mut self, needed: impl Fn(f64) -> f64) {
        for at in 0..2 {
            let is_weak = |sweep: &CubeSweeps| {
                self.margin(sweep).is_some_and(|it| it < needed(sweep.work() as f64))
            };
            if self.sweeps[at].as_ref().is_some_and(is_weak) {
                self.sweeps[at] = None;
            }
        }
    }

    /// The work that the walk is thought to have left.
    pub fn walk_left(&self) -> f64 {
        self.left
    }

    /// The work of all sweeps so far.
    pub fn swept(&self) -> f64 {
        self.sweeps.iter().flatten().map(CubeSweeps::work).sum::<u64>() as f64
    }

    /// Updates the guess at the walk's remaining work. True if that took a probe.
    fn probe(&mut self, pace: Pace) -> bool {
        self.walked = self.walked.max(pace.work as f64);
        let swept = self.swept();
        let forecast =
            self.forecast.get_or_insert_with(|| Forecast::new(self.part, vec![Cube::default()]));
        let probed = forecast.refine((OPENING_PROBES + PROBING * (self.walked + swept)) as u64);
        self.node_work = self.node_work.min(pace.work as f64 / pace.nodes.max(1) as f64);
        let whole = forecast.nodes() * self.node_work;
        let whole = match pace.share_of_limit {
            // Nothing says when the first solution will turn up.
            Some(0.0) => whole.min(10.0 * self.done()),
            Some(share) => whole.min(self.done() / share),
            None => whole,
        };
        // Probes tend to miss the few branches in which a lopsided tree has most of its nodes.
        self.left = (whole - self.done()).max(self.done() / 2.0);
        probed
    }

    fn earned(&self) -> f64 {
        self.walked + self.walked_before
    }

    fn done(&self) -> f64 {
        self.walked + self.resumed
    }

    /// What the walk has left, as far as costs may be staked on it. Early forecasts can be wild.
    fn trusted(&self) -> f64 {
        self.left.min(20.0 * self.earned())
    }

    /// How many times as much work the walk has left as a sweep. `None` without a forecast.
    fn margin(&self, sweep: &CubeSweeps) -> Option<f64> {
        let (done, left) = (sweep.work() as f64, sweep.forecast()?);
        // Early forecasts tend to be too low.
        Some(self.left / (left * (1.0 + 3.0 * left / (done + left))).max(1.0))
    }

    /// The work that a sweep deserves for each unit of the walk's. `None` without a forecast.
    fn share(&self, sweep: &CubeSweeps) -> Option<f64> {
        let (margin, left) = (self.margin(sweep)?, sweep.forecast()?);
        // The walk's forecast may be far too high, since probes learn nothing from failures. So it
        // keeps the lead for a thousandth of the time that the sweep would take.
        let patience = 1000.0 * self.earned() / left.max(1.0);
        let share = (margin / 2.0).min(patience);
        Some((share * share * share).clamp(SCOUTING, FAVOUR))
    }

    /// The sweep that is expected to finish first, if that is well before the walk does.
    fn favourite(&self) -> Option<usize> {
        let work = |at: usize| self.sweeps[at].as_ref().map_or(0, CubeSweeps::work);
        let left = |at: usize| {
            let sweep = self.sweeps[at].as_ref()?;
            // Forecasts rise as a sweep goes on, so two would take turns but for this handicap.
            let handicap = if work(at) < work(1 - at) { 2.0 } else { 1.0 };
            (self.share(sweep)? >= 1.0).then_some((handicap * sweep.forecast()?, at))
        };
        (0..2).filter_map(left).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }

    /// Until a solution turns up, the strategies of a search for one try to show that there is none.
    /// They get up to half of all work if no end is in sight.
    fn try_refuting(&mut self) -> Option<Find> {
        let work = self.earned() + self.swept();
        if self.has_found || work < FRUITLESS {
            self.doubt = None;
            return None;
        }
        let allowance = SCOUTING * work + work.min(self.prospect() / 50.0);
        let doubt = self.doubt.get_or_insert_with(|| Doubt::new(&self.counter.job, self.part));
        if doubt.is_proved() {
            return Some(Find::Sum(Sum::empty()));
        }
        doubt.advance(allowance as u64).then_some(Find::Nothing)
    }

    fn try_sweeps(&mut self) -> Option<Find> {
        let (earned, favourite) = (self.earned(), self.favourite());
        let due = |at: usize| {
            let sweep = self.sweeps[at].as_ref()?;
            let opening = OPENING.min(self.left / 4.0);
            let allowance = match sweep.forecast() {
                // The first forecast comes after about as much work as reading the problem.
                None => opening + earned / 5.0 + self.trusted() / 20.0,
                // A hopeless sweep still creeps on, in case a forecast is far out.
                Some(left) if left > 100.0 * self.left => {
                    ((OPENING * earned).sqrt() / 2.0).min((earned + self.trusted()) / 100.0)
                }
                Some(left) if left > 4.0 * self.left => SCOUTING * earned,
                Some(_) if favourite == Some(1 - at) => opening + SCOUTING * earned,
                Some(_) => opening + self.share(sweep)? * earned,
            };
            (allowance > sweep.work() as f64).then_some((at, Sweep::stride(sweep.work())))
        };
        let (at, stride) = (0..2).find_map(due)?;
        Some(match self.sweeps[at].as_mut()?.advance(self.counter, stride) {
            Ok(None) => Find::Nothing,
            Ok(Some((_, count))) if at == 0 => Find::Sum(Sum::counted(count)),
            Ok(Some((term, count))) => Find::Term(term, count),
            Err(_) => {
                self.sweeps[at] = None;
                Find::Nothing
            }
        })
    }

    fn try_symmetry(&mut self) -> Result<Option<Sum>, StopReason> {
        let Counter { job, memory, .. } = self.counter;
        let price = 200_000.0 + 150.0 * self.part.entry_count() as f64;
        let mut patience = Duration::ZERO;
        if matches!(self.symmetry, Symmetry::Untried) && self.can_afford(price) {
            self.symmetry = Symmetry::Sought(symmetry::find(self.part, memory));
            // Only a search that takes far longer than it should is left to finish by the clock.
            patience = Duration::from_nanos((20.0 * price) as u64) + Duration::from_millis(20);
        }
        let patience = if self.is_patient { Duration::MAX } else { patience };
        let Symmetry::Sought(errand) = &self.symmetry else { return Ok(None) };
        let group = match errand.wait(job, patience) {
            Ok(None) => return Ok(None),
            Err(StopReason::MemoryLimit) => None,
            found => found?,
        };
        self.symmetry = Symmetry::Settled;
        let Some(group) = group else { return Ok(None) };
        let budget = OPENING + 0.1 * self.prospect();
        let aim = Aim { expected: self.left + self.done(), budget: budget as u64 };
        let sum = symmetry::orbit_sum(&group, &Cube::default(), &[], aim, &mut Effort::new(job))?;
        if !self.is_worth_starting_over(&sum) {
            return Ok(None);
        }
        self.turn_to(&sum);
        (self.walked_before, self.resumed) = (std::mem::take(&mut self.walked), 0.0);
        Ok(Some(sum))
    }

    /// Sets the probes and a second sweep on the terms of a sum.
    fn turn_to(&mut self, sum: &Sum) {
        let cubes = sum.open_cubes();
        if !cubes.is_empty() {
            self.forecast = Some(Forecast::new(self.part, cubes.clone()));
        }
        self.sweeps[1] = Some(CubeSweeps::new(self.part, cubes));
    }

    /// The work that is left by the best means known so far, symmetry apart.
    fn prospect(&self) -> f64 {
        let sweep = self.sweeps[0].as_ref().and_then(CubeSweeps::forecast);
        sweep.map_or(self.left, |left| self.left.min(2.0 * left))
    }

    /// Whether to look for symmetry now, at this price.
    fn can_afford(&self, price: f64) -> bool {
        // Before much goes into symmetry, the sweep shows whether it makes that needless.
        let is_little = price < OPENING && self.left < 100.0 * OPENING;
        let is_turn = is_little || self.sweeps[0].as_ref().is_none_or(|it| it.forecast().is_some());
        let may_pay = self.prospect() > 4.0 * price || price < OPENING.min(self.walked);
        is_turn && may_pay && price < 1.5 * OPENING + self.walked / 10.0 + self.trusted() / 50.0
    }

    /// Whether walking all of a sum is less work than finishing the walk that is under way.
    fn is_worth_starting_over(&self, sum: &Sum) -> bool {
        // Most of a sum's solutions, and of its work, lie in its heaviest cubes.
        let Some(weight) = sum.terms.iter().map(|term| &term.weight).max() else { return true };
        let gain = ((weight << 10u32) / &sum.divisor).to_f64().unwrap_or(f64::MAX) / 1024.0;
        gain > 1.0 && (self.done() + self.left) / gain < self.left + OPENING
    }
}
