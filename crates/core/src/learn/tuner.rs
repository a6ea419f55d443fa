//! A long walk learns weights for itself, between its slices.
//!
//! All of it rests on work counters, so on one thread the rule changes at the same node in every run.

use std::{
    pin::Pin,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use super::{
    Branching,
    climb::Trials,
    example::{Example, Purpose, WIDTHS, rehearse},
    features::Coefficients,
    lab::{Gauge, Lab, MAX_BUDGET, pause, resume},
    structure::Structure,
};
use crate::{CancelToken, Engine, Problem, engine::Rule, search::job::Settings};

/// When a walk tunes itself, in units of work.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// The work after which its length is estimated, and how much more for each entry of the problem.
    pub first_look: (u64, u64),
    /// The least length that is worth it.
    pub long: u64,
    /// The share of the length that learning may take.
    pub share: f64,
    /// The walk does this many times the work that learning does meanwhile, since a search may end
    /// long before its tree does.
    pub pace: u64,
}

impl Schedule {
    /// The work that learning may take in a walk that is this long, or just long enough.
    fn budget(self, length: f64) -> u64 {
        MAX_BUDGET.min((self.share * length.max(self.long as f64)) as u64)
    }
}

/// A long walk takes about a minute: surveys price ideal tables and full lanes, and on tilings,
/// labellings and queens they come to between a third and three quarters of its nanoseconds.
const SCHEDULE: Schedule =
    Schedule { first_look: (2_000_000_000, 10_000), long: 30_000_000_000, share: 0.03, pace: 3 };

type Task = Pin<Box<dyn Future<Output = Option<Rule>> + Send>>;

enum Stage {
    NotBegun,
    Learning { task: Task, walked: Arc<AtomicU64>, spent: Arc<AtomicU64> },
    Over,
}

pub(crate) struct Tuner {
    schedule: Schedule,
    /// Whether the job walks all of its cube. If not, no estimate of the cube tells its length.
    is_whole: bool,
    deadline: Option<Instant>,
    walked: AtomicU64,
    /// The value of `walked` at which learning has its next turn.
    due: AtomicU64,
    stage: Mutex<Stage>,
    rule: OnceLock<Rule>,
}

impl Tuner {
    /// A tuner for a walk of all of its cube, or of some of it.
    pub fn new(settings: &Settings, is_whole: bool) -> Self {
        Self { is_whole, ..Self::on_schedule(settings, SCHEDULE) }
    }

    /// A tuner for one of the workers that share a walk. Each learns for itself, so together they
    /// keep to the share of one.
    pub fn for_one_of(workers: usize, settings: &Settings) -> Self {
        let share = SCHEDULE.share / workers.max(1) as f64;
        Self::on_schedule(settings, Schedule { share, ..SCHEDULE })
    }

    pub(super) fn on_schedule(settings: &Settings, schedule: Schedule) -> Self {
        let tunes = settings.engine == Engine::Auto && settings.branching != Branching::Fewest;
        let entries = settings.solver.problem().entry_count() as u64;
        let first_look = schedule.first_look.0 + schedule.first_look.1 * entries;
        Self {
            schedule,
            is_whole: true,
            deadline: settings.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            walked: 0.into(),
            due: (if tunes { first_look } else { u64::MAX }).into(),
            stage: Mutex::new(Stage::NotBegun),
            rule: OnceLock::new(),
        }
    }

    /// The rule that was learnt, once there is one.
    pub fn rule(&self) -> Option<&Rule> {
        self.rule.get()
    }

    /// Notes a slice of the walk, and takes one measurement if that is due.
    #[inline]
    pub fn follow(&self, work: u64, settings: &Settings) {
        let walked = self.walked.fetch_add(work, Relaxed) + work;
        if walked >= self.due.load(Relaxed) {
            self.take_turn(walked, settings);
        }
    }

    #[cold]
    fn take_turn(&self, now: u64, settings: &Settings) {
        let Ok(mut stage) = self.stage.try_lock() else { return };
        if let Stage::NotBegun = *stage {
            let mut lab = Lab::new(self.schedule.budget(0.0), settings.seed, settings.simd);
            // A measurement can take seconds. Only what ends the walk too may cut it short.
            let (deadline, cancel) = (self.deadline, settings.cancel.clone());
            lab.alarm = Box::new(move |_| {
                deadline.is_some_and(|deadline| Instant::now() >= deadline)
                    || cancel.as_ref().is_some_and(CancelToken::is_cancelled)
            });
            let (walked, spent) = (Arc::<AtomicU64>::default(), lab.spent.clone());
            let walk =
                Walk { settings: settings.clone(), is_whole: self.is_whole, done: walked.clone() };
            let task = Box::pin(walk.tune(self.schedule, lab));
            *stage = Stage::Learning { task, walked, spent };
        }
        let Stage::Learning { task, walked, spent } = &mut *stage else { return };
        walked.store(now, Relaxed);
        let before = spent.load(Relaxed);
        match resume(task.as_mut()) {
            None => {
                let rest = self.schedule.pace * (spent.load(Relaxed) - before);
                self.due.store(now + rest, Relaxed);
            }
            Some(rule) => {
                *stage = Stage::Over;
                self.due.store(u64::MAX, Relaxed);
                if let Some(rule) = rule {
                    self.rule.get_or_init(|| rule);
                }
            }
        }
    }
}

/// The walk, as learning sees it.
struct Walk {
    settings: Settings,
    is_whole: bool,
    done: Arc<AtomicU64>,
}

impl Walk {
    /// A rule that beats the present one, if the walk is long and one can be found.
    async fn tune(self, schedule: Schedule, mut lab: Lab) -> Option<Rule> {
        let structure = Structure::new(self.settings.solver.problem(), &self.settings.cube)?;
        let start = self.present_coefficients();
        let rule = structure.rule(&start);
        lab.charge(structure.take_work());
        let length = match self.is_whole {
            true => estimate(structure.problem(), rule, schedule.long, &mut lab).await,
            false => None,
        };
        // Whatever the estimate, a walk that has been long is long.
        while length.is_none() && self.done.load(Relaxed) < schedule.long {
            pause().await;
        }
        lab.budget = schedule.budget(length.unwrap_or(0.0));
        let lab = &mut lab;
        let training = [Example::new(&structure, Purpose::Training, lab).await.ok()?];
        let best = Trials::new(&training, false).climb(start.clone(), lab).await;
        if best == start {
            return None;
        }
        let checking = [Example::new(&structure, Purpose::Checking, lab).await.ok()?];
        let gains = Trials::new(&checking, false).duel([&start, &best], 0, lab).await;
        gains.is_proved().then(|| structure.original_rule(&best))
    }

    fn present_coefficients(&self) -> Coefficients {
        match (&self.settings.branching, self.settings.rule()) {
            (Branching::Learned(model), Rule::Weighted(_)) => model.coefficients.clone(),
            _ => Coefficients::default(),
        }
    }
}

/// The work of a walk, if surveys can tell it and it is at least `long`.
async fn estimate(problem: &Problem, rule: Rule, long: u64, lab: &mut Lab) -> Option<f64> {
    let (mut length, rules) = (0.0, [rule]);
    // Every walk of a few seconds pays for the first survey, so that one is narrow. It then mostly
    // comes out too low, and only rules out what is far too short.
    for (width, least, share) in [(WIDTHS.0, long / 6, 50), (16 * WIDTHS.0, long, 8)] {
        let survey = lab.measure(problem, &Gauge::Survey(width), &rules, lab.budget / share).await;
        length = survey.ok()?[0].cost.filter(|&cost| cost >= least as f64)?;
    }
    rehearse(lab, problem, 0).await.ok()?.is_mostly_bits().then_some(length)
}
