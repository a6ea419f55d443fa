//! Whether the plain walk looks set to finish the job by itself.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::finds::FEW;
use crate::{
    Cube,
    engine::{Cells, Slice, Walker},
    search::job::Job,
};

/// The walk does this many times the work of the probes that size up its tree.
const PROBING: u64 = 32;
/// The work of a probe, for each entry of the problem.
const PROBE: u64 = 3;
/// Fewer probes say nothing, and more say nothing new.
const PROBES: (u64, u64) = (2, 64);

/// The end is in sight if the whole tree takes no more work than this, or than this many times the
/// work so far.
const SHORT: f64 = 1e9;
const SIGHT: f64 = 10.0;

/// The estimate leaves out forced moves, and tends to be low. It is given up once the walk has
/// visited this many times as many nodes.
const CREDIBLE: f64 = 20.0;

pub(super) struct Outlook<'a> {
    job: &'a Job,
    pub patience: u64,
    nodes: u64,
    work: u64,
    /// The work that had been done when the walk last found a solution.
    last_find: Option<u64>,
    /// The root of the walk, if it is not the job's.
    cube: Option<Cube>,
    prober: Option<(Cells, Xoshiro256PlusPlus)>,
    probes: u64,
    /// The sum of the probes' estimates of the number of nodes.
    sum: f64,
}

impl<'a> Outlook<'a> {
    /// A walk that does `patience` work without a solution has stalled.
    pub fn new(job: &'a Job, patience: u64) -> Self {
        let (last_find, cube, prober) = (None, None, None);
        Self { job, patience, nodes: 0, work: 0, last_find, cube, prober, probes: 0, sum: 0.0 }
    }

    pub fn record(&mut self, slice: &Slice) {
        (self.nodes, self.work) = (self.nodes + slice.nodes, self.work + slice.work);
        if slice.solutions > 0 {
            self.last_find = Some(self.work);
        }
    }

    /// Notes, before any probe, that the walk has begun again.
    pub fn start_over(&mut self, cube: &Cube) {
        self.cube = Some(cube.clone());
    }

    pub fn is_young(&self) -> bool {
        self.work < self.patience
    }

    /// Whether the walk finds solutions or is near its end. A long list falls to it anyway, once
    /// that is known not to be empty.
    pub fn is_good(&mut self) -> bool {
        self.job.limit() > FEW as u64 && self.job.statistics().solutions > 0
            || self.last_find.is_some_and(|then| self.work - then < self.patience)
            || self.is_end_in_sight()
    }

    fn is_end_in_sight(&mut self) -> bool {
        let cost = PROBE * (self.job.settings.solver.problem().entry_count() as u64 + 100);
        let due = (self.work / (PROBING * cost)).min(PROBES.1);
        if due < PROBES.0 {
            return false;
        }
        while self.probes < due {
            self.probe();
        }
        let (nodes, work) = (self.nodes.max(1) as f64, self.work as f64);
        let tree = self.sum / self.probes as f64;
        nodes < CREDIBLE * tree && work * tree / nodes <= SHORT.max(SIGHT * work)
    }

    /// Knuth's estimate: a node on a random path stands for the product of the degrees above it.
    fn probe(&mut self) {
        let settings = &self.job.settings;
        let (cells, random) = self.prober.get_or_insert_with(|| {
            (Cells::new(settings.solver.problem()), Xoshiro256PlusPlus::seed_from_u64(0))
        });
        cells.start(self.cube.as_ref().unwrap_or(&settings.cube));
        let mut weight = 1.0;
        while let Some(degree) = cells.descend_at_random(random) {
            weight *= degree;
            self.sum += weight;
        }
        self.probes += 1;
    }
}
