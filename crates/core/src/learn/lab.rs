//! Where rules are measured, and the account of the work that this takes.
//!
//! Learning is written as `async` code only so that it can pause after each measurement. That lets
//! a walk go on between the pauses, on the same thread. Nothing here ever waits.

use std::{
    future::poll_fn,
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    task::{Context, Poll, Waker},
    thread,
};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{
    Cube, Problem,
    engine::{Handover, Hybrid, Rule, Slice, Status, Walker},
    simd::InstructionSet,
};

/// The most work that learning takes.
pub(super) const MAX_BUDGET: u64 = 20_000_000_000;

/// The work of preparing an engine, for each entry of the problem.
const PREPARING: u64 = 15;

/// The work between two looks at the clock.
const STRIDE: u64 = 1_000_000;

/// The work or the time has run out, or the caller has cancelled.
pub(super) struct Spent;

/// Says whether to stop, given the share of the time that may have passed by now.
pub(super) type Alarm = Box<dyn Fn(f64) -> bool + Send + Sync>;

/// How to find the cost of a rule.
#[derive(Clone)]
pub(super) enum Gauge {
    /// Estimate it from samples of so many nodes.
    Survey(usize),
    /// Walk the cube.
    Walk(Cube),
}

#[derive(Clone, Copy)]
pub(super) struct Measurement {
    /// The work of the walk. `None` if measuring it would have passed the limit.
    pub cost: Option<f64>,
    /// The work of measuring, and how much of it `cells` did.
    pub work: u64,
    pub cells_work: u64,
}

impl Measurement {
    /// Whether failures had too little say in a walk for a survey to miss them.
    pub fn is_mostly_bits(self) -> bool {
        10 * self.cells_work <= self.work
    }
}

pub(super) struct Lab {
    pub random: Xoshiro256PlusPlus,
    pub threads: usize,
    pub simd: InstructionSet,
    pub budget: u64,
    /// The share of the budget and of the time that may be gone at the end of the present stage.
    pub share: f64,
    pub spent: Arc<AtomicU64>,
    pub alarm: Alarm,
    has_run_out: AtomicBool,
}

impl Lab {
    /// A lab with one thread and no clock.
    pub fn new(budget: u64, seed: u64, simd: InstructionSet) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            threads: 1,
            simd,
            budget,
            share: 1.0,
            spent: Arc::default(),
            alarm: Box::new(|_| false),
            has_run_out: false.into(),
        }
    }

    pub fn charge(&self, work: u64) {
        self.spent.fetch_add(work, Relaxed);
    }

    /// Fails unless this stage has time left, and so much work.
    pub fn afford(&self, work: u64) -> Result<(), Spent> {
        let is_short = (self.spent.load(Relaxed) + work) as f64 > self.share * self.budget as f64;
        if is_short || (self.alarm)(self.share) {
            self.has_run_out.store(true, Relaxed);
            return Err(Spent);
        }
        Ok(())
    }

    /// Whether anything could not be afforded.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out.load(Relaxed)
    }

    /// Measures each rule, with up to `limit` work. The threads have no effect on the results.
    pub async fn measure(
        &mut self,
        problem: &Problem,
        gauge: &Gauge,
        rules: &[Rule],
        limit: u64,
    ) -> Result<Vec<Measurement>, Spent> {
        let tasks: Vec<_> = rules.iter().map(|rule| (rule, self.random.next_u64())).collect();
        let lab = &*self;
        let run = |&(rule, seed): &(&Rule, u64)| lab.measure_one(problem, gauge, rule, limit, seed);
        let mut measurements = Vec::new();
        for tasks in tasks.chunks(self.threads) {
            for measurement in side_by_side(tasks, &run) {
                // One thread would have looked again before each of these.
                self.afford(limit)?;
                let measurement = measurement?;
                self.charge(measurement.work + PREPARING * problem.entry_count() as u64);
                measurements.push(measurement);
            }
            pause().await;
        }
        Ok(measurements)
    }

    fn measure_one(
        &self,
        problem: &Problem,
        gauge: &Gauge,
        rule: &Rule,
        limit: u64,
        seed: u64,
    ) -> Result<Measurement, Spent> {
        self.afford(limit)?;
        let mut engine = Hybrid::new(problem, self.simd, Handover::WhenItPays);
        engine.steer(rule);
        match gauge {
            &Gauge::Survey(width) => {
                let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
                let survey = engine.survey(width, limit, random);
                Ok(Measurement { cost: survey.estimate, work: survey.work, cells_work: 0 })
            }
            Gauge::Walk(cube) => {
                engine.start(cube);
                let (mut slice, mut work, mut status) = (Slice::new(false), 1, Status::Paused);
                while status == Status::Paused && work < limit {
                    self.afford(0)?;
                    slice.renew(STRIDE.min(limit - work), u64::MAX);
                    status = engine.run(&mut slice);
                    work += slice.work;
                }
                let cost = (status == Status::Finished).then_some(work as f64);
                Ok(Measurement { cost, work, cells_work: engine.cells_work() })
            }
        }
    }
}

/// Runs each task on a thread of its own, the first on this one, as are those that get none.
fn side_by_side<T: Sync, R: Send>(tasks: &[T], run: &(impl Fn(&T) -> R + Sync)) -> Vec<R> {
    thread::scope(|scope| {
        let spawn = |task| (task, thread::Builder::new().spawn_scoped(scope, move || run(task)));
        let others: Vec<_> = tasks[1..].iter().map(spawn).collect();
        let mut results = vec![run(&tasks[0])];
        results.extend(others.into_iter().map(|(task, thread)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => run(task),
        }));
        results
    })
}

/// Returns to whoever called [`resume`].
pub(super) async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

/// Runs a task until it next pauses. Its result, if it ends instead.
pub(super) fn resume<F: Future + ?Sized>(task: Pin<&mut F>) -> Option<F::Output> {
    match task.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}
