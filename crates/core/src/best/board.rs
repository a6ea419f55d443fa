//! What all the searches share: the cheapest solutions so far, and the bound on the others.
//!
//! Costs here and in the searches are divided by their greatest common divisor, so that a better
//! solution is better by at least 1.

use std::{
    collections::BTreeSet,
    ops::ControlFlow,
    sync::{Arc, Mutex},
};

use super::CostRange;
use crate::{
    Batch, Cube, OptionId, Problem, SearchError, Solution,
    checkpoint::{Entry, Page},
    engine::Slice,
    search::{
        job::{Job, Settings},
        solver::lock,
    },
    verify::Verifier,
};

/// Is told of each turn of a search, with its work.
pub(super) type Watcher<'a> = &'a (dyn Fn(&Board, u64) + Sync);

pub(super) struct Board<'a> {
    pub job: &'a Job,
    pub problem: &'a Problem,
    /// How many solutions are wanted.
    pub wanted: usize,
    pub watcher: Watcher<'a>,
    /// Where the board and its searches are saved.
    pub page: Option<Page>,
    /// The unit of all costs and bounds here, and so of those in checkpoints.
    divisor: i64,
    /// No set of options costs more.
    dearest: i128,
    state: Mutex<State>,
}

struct State {
    kept: BTreeSet<(i128, Solution)>,
    /// Every solution that is cheaper, and is within the cutoff, has been kept.
    bound: i128,
    verifier: Verifier,
    /// A job that serves this one, and has to end with it.
    errand: Option<Arc<Job>>,
}

impl<'a> Board<'a> {
    pub fn new(job: &'a Job, wanted: usize, watcher: Watcher<'a>) -> Self {
        let problem = job.settings.solver.problem();
        let costs = || problem.options().map(|option| problem.cost(option));
        let divisor = costs().fold(0, |divisor, cost| gcd(divisor, cost.unsigned_abs()));
        let divisor = i64::try_from(divisor).unwrap_or(1).max(1);
        let sum = |part: fn(i64, i64) -> i64| {
            costs().map(|cost| i128::from(part(cost, 0))).sum::<i128>() / i128::from(divisor)
        };
        let (bound, verifier) = (sum(i64::min), Verifier::new(problem));
        let state = Mutex::new(State { kept: BTreeSet::new(), bound, verifier, errand: None });
        let page = Page::new(&job.settings, "best", problem);
        let board =
            Self { job, problem, wanted, watcher, page, divisor, dearest: sum(i64::max), state };
        let saved = board.page.as_ref().and_then(|page| page.read::<(Vec<Vec<_>>, _)>("board"));
        if let Some((solutions, bound)) = saved {
            solutions.iter().for_each(|solution| board.keep(solution));
            board.raise(bound);
        }
        board
    }

    /// Posts the solutions and the bound, along with the states of some searches. Those must be
    /// older, since they leave out what they have shown the board.
    pub fn save(&self, searches: impl IntoIterator<Item = Entry>) {
        let Some(page) = &self.page else { return };
        let state = lock(&self.state);
        let solutions: Vec<&[OptionId]> = state.kept.iter().map(|(_, it)| &**it).collect();
        page.journal
            .post(searches.into_iter().chain([page.entry("board", &(solutions, state.bound))]));
    }

    pub fn cost(&self, option: OptionId) -> i64 {
        let cost = self.problem.cost(option);
        if self.divisor == 1 { cost } else { cost / self.divisor }
    }

    /// The most that a solution can cost and still be of interest. It never rises.
    pub fn cutoff(&self) -> i128 {
        self.cutoff_of(&lock(&self.state))
    }

    pub fn bound(&self) -> i128 {
        lock(&self.state).bound
    }

    /// Whether there are as many solutions as are wanted.
    pub fn is_full(&self) -> bool {
        lock(&self.state).kept.len() == self.wanted
    }

    pub fn has_solution(&self) -> bool {
        !lock(&self.state).kept.is_empty()
    }

    /// The cheapest solution so far.
    pub fn leader(&self) -> Option<Solution> {
        lock(&self.state).kept.first().map(|(_, solution)| solution.clone())
    }

    /// Keeps these options of the cube, in any order, if they are a solution that is new and cheap
    /// enough. No search has to be trusted for that.
    pub fn keep(&self, options: &[OptionId]) {
        let cost = self.total(options);
        let mut state = lock(&self.state);
        if cost <= self.cutoff_of(&state) && state.verifier.check(options).is_ok() {
            let mut options = options.to_vec();
            options.sort_unstable();
            state.kept.insert((cost, Solution::new(&options)));
            if state.kept.len() > self.wanted {
                state.kept.pop_last();
            }
            self.end_if_proved(&state);
        }
    }

    pub fn keep_all(&self, solutions: &Batch) {
        let cutoff = self.cutoff();
        solutions.iter().filter(|it| self.total(it) <= cutoff).for_each(|it| self.keep(it));
    }

    /// Keeps the solutions of an ordinary search, and lets it go on.
    pub fn sink(&self, solutions: &Batch) -> ControlFlow<()> {
        self.keep_all(solutions);
        ControlFlow::Continue(())
    }

    /// The part of the job's cube that has only these options, which ascend.
    pub fn cube_of(&self, options: &[OptionId]) -> Cube {
        let (mut cube, mut listed) = (self.job.settings.cube.clone(), options.iter().peekable());
        cube.barred.extend(self.problem.options().filter(|it| listed.next_if_eq(&it).is_none()));
        cube
    }

    /// Notes that every solution below `bound` has been seen, or was beyond the cutoff.
    pub fn raise(&self, bound: i128) {
        let mut state = lock(&self.state);
        state.bound = state.bound.max(bound);
        self.end_if_proved(&state);
    }

    /// Like [`raise`](Self::raise), in the problem's own units.
    pub fn raise_to_cost(&self, bound: i64) {
        self.raise((bound / self.divisor).into());
    }

    /// The settings of a job that serves this one, and has the time that is left.
    pub fn inner_settings(&self) -> Settings {
        Settings { timeout: self.job.time_left(), ..self.job.settings.clone() }
    }

    /// Notes that so many threads have been at work together.
    pub fn count_threads(&self, threads: usize) {
        (self.job.statistics().threads..threads).for_each(|_| self.job.add_thread());
    }

    /// Adds nodes to the statistics.
    pub fn visit(&self, nodes: u64) {
        let mut slice = Slice::default();
        slice.nodes = nodes;
        self.job.commit(&mut slice);
    }

    /// Whether the search is finished or has to stop.
    pub fn is_over(&self) -> bool {
        if let Some(reason) = self.job.stop_reason() {
            self.job.end(Err(reason));
        }
        self.job.has_ended()
    }

    /// Makes a job end when the search is finished.
    pub fn watch_over(&self, errand: Option<Arc<Job>>) {
        let mut state = lock(&self.state);
        state.errand = errand;
        self.end_if_proved(&state);
    }

    /// What is known of the least cost, in the problem's own units.
    pub fn range(&self) -> CostRange {
        let state = lock(&self.state);
        let best = state.kept.first().map(|&(cost, _)| cost);
        // Both lie between two sums of costs, so they fit.
        let scaled = |cost: i128| (cost * i128::from(self.divisor)) as i64;
        CostRange {
            best: best.map(scaled),
            bound: scaled(state.bound.min(best.unwrap_or(self.dearest))),
        }
    }

    pub fn into_outcome(self) -> Result<Vec<Solution>, SearchError> {
        self.save([]);
        let bound = Some(self.range().bound);
        let kept = std::mem::take(&mut lock(&self.state).kept);
        let solutions: Vec<_> = kept.into_iter().map(|(_, solution)| solution).collect();
        match self.job.outcome() {
            Err(SearchError::Stopped { reason, .. }) => Err(SearchError::Stopped {
                reason,
                found: solutions.len().into(),
                solutions,
                bound,
            }),
            outcome => outcome.map(|()| solutions),
        }
    }

    fn total(&self, options: &[OptionId]) -> i128 {
        let sum: i64 = options.iter().map(|&option| self.problem.cost(option)).sum();
        (sum / self.divisor).into()
    }

    fn cutoff_of(&self, state: &State) -> i128 {
        let last = state.kept.last().filter(|_| state.kept.len() == self.wanted);
        last.map_or(self.dearest, |(cost, _)| cost - 1)
    }

    fn end_if_proved(&self, state: &State) {
        if state.bound > self.cutoff_of(state) {
            self.job.end(Ok(()));
            state.errand.iter().for_each(|errand| errand.end(Ok(())));
        }
    }
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while a > 1 {
        (a, b) = (b % a, a);
    }
    if a == 1 { 1 } else { b }
}
