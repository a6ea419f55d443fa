//! Estimating a search by Knuth's random probes.
//!
//! A probe walks down from the root through random children. A node that it reaches stands for as
//! many nodes as the inverse of its chance of being reached. Once the subtree is small, the real engine
//! searches it whole, which removes most of the variance. The time is the nodes at the engine's speed
//! over all its runs: a tiny subtree's own time would be mostly that of starting.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{SearchError, job::Job, solver::Loan};
use crate::engine::{Cells, Slice, Status, Walker};

const PROBES: usize = 400;

/// The most work that a probe spends on trying to finish one subtree.
const SUBTREE_BUDGET: u64 = 1_000_000;

/// A mean over random probes. It is infinite beyond the range of a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approximation {
    /// The estimate, which is unbiased.
    pub mean: f64,
    /// Its standard error. In a very lopsided tree both tend to come out too low.
    pub standard_error: f64,
}

/// The expected size of a search that visits every solution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of solutions.
    pub solutions: Approximation,
    /// The number of nodes.
    pub nodes: Approximation,
    /// The time on the clock, with the threads that the search would use.
    pub seconds: Approximation,
    /// How many probes were made. After just one, the search was small enough to run whole.
    pub probes: usize,
}

pub(super) fn estimate(job: &Job) -> Result<Estimate, SearchError> {
    let mut prober = Prober::new(job);
    while prober.samples.len() < PROBES && !prober.is_exact {
        let mut slice = prober.probe(job).map_err(SearchError::from)?;
        job.commit(&mut slice);
    }
    let threads = if prober.is_exact { 1 } else { job.settings.thread_count() };
    let each = prober.run_time.as_secs_f64() / prober.run_nodes.max(1) as f64 / threads as f64;
    Ok(Estimate {
        solutions: prober.approximate(|sample| sample.solutions),
        nodes: prober.nodes(),
        seconds: prober.approximate(|sample| sample.nodes * each),
        probes: prober.samples.len(),
    })
}

/// What one probe says of the whole search.
struct Sample {
    solutions: f64,
    nodes: f64,
}

pub(super) struct Prober {
    guide: Cells,
    engine: Loan,
    random: Xoshiro256PlusPlus,
    /// The depth at which the next probe first tries to finish its subtree. No estimate is biased
    /// by it, since it is fixed before the probe starts.
    first_try: usize,
    samples: Vec<Sample>,
    is_exact: bool,
    /// The totals of the engine's runs, finished or not.
    run_time: Duration,
    run_nodes: u64,
}

impl Prober {
    pub fn new(job: &Job) -> Self {
        let mut guide = Cells::new(job.settings.solver.problem());
        guide.steer(&job.settings.rule());
        Self {
            guide,
            engine: job.cpu_engine(),
            random: Xoshiro256PlusPlus::seed_from_u64(job.settings.seed),
            first_try: 0,
            samples: Vec::new(),
            is_exact: false,
            run_time: Duration::ZERO,
            run_nodes: 0,
        }
    }

    /// Adds a sample, and returns the slice in which its subtree was finished.
    pub fn probe(&mut self, job: &Job) -> Result<Slice, super::StopReason> {
        if let Some(rule) = self.engine.follow(&job.tuner) {
            // The samples so far are of another tree.
            self.guide.steer(rule);
            self.samples.clear();
        }
        let (mut weight, mut nodes_above, mut depth) = (1.0, 0.0, 0);
        let (mut next_try, mut stride) = (self.first_try, 1);
        let mut slice = Slice::new(false);
        self.guide.start(&job.settings.cube);
        loop {
            job.check()?;
            if depth == next_try {
                if self.finish(job, &mut slice, SUBTREE_BUDGET) {
                    let roomy = depth == self.first_try && slice.work < SUBTREE_BUDGET / 8;
                    self.first_try = depth.saturating_sub(usize::from(roomy));
                    break;
                }
                (next_try, stride) = (depth + stride, 2 * stride);
            }
            let before = self.guide.depth();
            self.guide.make_forced_moves();
            let chosen = self.guide.depth();
            if chosen > before {
                nodes_above += weight * (chosen - before) as f64;
            }
            let Some(odds) = self.guide.descend_at_random(&mut self.random) else {
                self.first_try = if stride > 1 { next_try - stride / 2 } else { self.first_try };
                self.finish(job, &mut slice, u64::MAX);
                break;
            };
            weight *= odds;
            if self.guide.depth() > chosen {
                nodes_above += weight;
            }
            depth += 1;
        }
        // An infinite weight times nothing is nothing.
        let scaled = |amount: f64| if amount == 0.0 { 0.0 } else { weight * amount };
        self.is_exact = depth == 0;
        self.samples.push(Sample {
            solutions: scaled(slice.solutions as f64),
            nodes: scaled(slice.nodes as f64) + nodes_above,
        });
        Ok(slice)
    }

    pub fn nodes(&self) -> Approximation {
        self.approximate(|sample| sample.nodes)
    }

    /// Searches the guide's subtree. False if it cannot be finished within the budget.
    fn finish(&mut self, job: &Job, slice: &mut Slice, budget: u64) -> bool {
        // The guide's path stops short of the job's cube if that cube has no solution.
        let mut cube = self.guide.cube();
        cube.taken.extend(&job.settings.cube.taken);
        cube.barred.extend(&job.settings.cube.barred);
        self.engine.start(&cube);
        slice.renew(budget, u64::MAX);
        let started = Instant::now();
        let status = self.engine.run(slice);
        self.run_time += started.elapsed();
        self.run_nodes += slice.nodes;
        status == Status::Finished
    }

    fn approximate(&self, value: impl Fn(&Sample) -> f64) -> Approximation {
        // Scaled by the largest value, so that the squares do not overflow.
        let scale = self.samples.iter().map(&value).fold(0.0, f64::max);
        if scale == 0.0 || scale.is_infinite() {
            return Approximation { mean: scale, standard_error: scale };
        }
        let values = self.samples.iter().map(|sample| value(sample) / scale);
        let count = self.samples.len() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
        let variance = squares / (count - 1.0).max(1.0);
        Approximation { mean: mean * scale, standard_error: (variance / count).sqrt() * scale }
    }
}
