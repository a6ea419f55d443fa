//! Problems that fall into independent parts. One search of them all would take the product of
//! their times, so each gets a search of its own.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{
    board::{Board, Watcher},
    root::Program,
    stages,
};
use crate::{
    Cube, OptionId, SearchError, Solution, Solver, StopReason,
    reduce::Reduced,
    relax::Fixing,
    search::{
        job::{Job, Settings},
        solver::lock,
    },
};

/// The work after which a part that has a solution makes way, until every part has one.
const GLANCE: u64 = 10_000_000;

pub(super) struct Parts {
    taken: Vec<OptionId>,
    /// The smallest comes first.
    parts: Vec<Part>,
}

struct Part {
    reduced: Reduced,
    /// The cheapest solutions so far, by the part's own numbers, and a bound on all.
    solutions: Vec<Solution>,
    bound: i64,
    is_finished: bool,
}

impl Parts {
    /// The parts, if there are several.
    pub fn new(board: &Board, program: &Program) -> Option<Self> {
        if is_connected(program) {
            return None;
        }
        let whole = Reduced::new(board.problem, &board.job.settings.cube)?;
        let part = |mut reduced: Reduced| {
            let costs: Vec<_> = reduced.options.iter().map(|&it| board.problem.cost(it)).collect();
            let bound = costs.iter().map(|&cost| cost.min(0)).sum();
            reduced.problem = reduced.problem.with_costs(costs);
            Part { reduced, solutions: Vec::new(), bound, is_finished: false }
        };
        let mut parts: Vec<_> = whole.parts().into_iter().map(part).collect();
        parts.sort_by_key(|part| part.reduced.options.len());
        (parts.len() > 1).then_some(Self { taken: whole.taken, parts })
    }

    /// Searches until the board's job has ended.
    pub fn search(mut self, board: &Board) {
        let mut are_finished = true;
        for at in 0..self.parts.len() {
            // If only the largest is left, no other waits for it.
            if !(board.is_over() || are_finished && at + 1 == self.parts.len()) {
                self.parts[at].glance(board);
                are_finished &= self.parts[at].is_finished;
            }
        }
        for at in 0..self.parts.len() {
            if !(self.parts[at].is_finished || board.is_over()) {
                self.finish(board, at);
            }
        }
        if self.parts.iter().all(|part| part.is_finished && !part.solutions.is_empty()) {
            self.combine(board);
            // If it was cut short, a checkpoint must not say that nothing is left.
            if !board.job.has_ended() {
                board.raise(i128::MAX);
            }
        } else {
            let (options, bound) = self.all_but(board, usize::MAX);
            options.inspect(|options| board.keep(options));
            board.raise_to_cost(bound);
        }
    }

    /// Searches a part to its end, and keeps the board up to date meanwhile.
    fn finish(&mut self, board: &Board, at: usize) {
        let ((others, bound), part) = (self.all_but(board, at), &self.parts[at]);
        let shown = Mutex::new(None);
        let relay = |own: &Board, _| {
            let range = own.range();
            let is_better = std::mem::replace(&mut *lock(&shown), range.best) != range.best;
            if let (true, Some(others), Some(leader)) = (is_better, &others, own.leader()) {
                board.keep(
                    &others.iter().copied().chain(part.original(&leader)).collect::<Vec<_>>(),
                );
            }
            board.raise_to_cost(bound + range.bound.max(part.bound));
            if board.is_over() {
                own.job.end(Err(StopReason::Cancelled));
            }
        };
        let outcome = part.search(board, board.job.settings.threads, &relay);
        self.parts[at].settle(board, outcome);
    }

    /// The cheapest options so far, if each part has some, and a bound, leaving out one part.
    fn all_but(&self, board: &Board, left_out: usize) -> (Option<Vec<OptionId>>, i64) {
        let mut options = Some(self.taken.clone());
        let mut bound = self.taken.iter().map(|&option| board.problem.cost(option)).sum();
        for (_, part) in self.parts.iter().enumerate().filter(|&(at, _)| at != left_out) {
            bound += part.bound;
            match (&mut options, part.solutions.first()) {
                (Some(options), Some(solution)) => options.extend(part.original(solution)),
                _ => options = None,
            }
        }
        (options, bound)
    }

    /// Shows the board the cheapest ways to take a solution of each part.
    ///
    /// A way lists the parts that do not give their cheapest, each with the rank of what it gives.
    /// With the parts in the order of what their second solution adds, every way follows from
    /// exactly one that is no dearer.
    fn combine(&mut self, board: &Board) {
        let extra = |part: &Part, rank: usize| {
            let cost = |solution: &Solution| i128::from(solution.cost(&part.reduced.problem));
            Some(cost(part.solutions.get(rank)?) - cost(&part.solutions[0]))
        };
        self.parts.sort_by_cached_key(|part| extra(part, 1).unwrap_or(i128::MAX));
        let mut ways = BinaryHeap::from([Reverse((0, Vec::<(usize, usize)>::new()))]);
        for _ in 0..board.wanted {
            let Some(Reverse((_, way))) = ways.pop() else { break };
            let (mut options, mut ranks) = (self.taken.clone(), vec![0; self.parts.len()]);
            way.iter().for_each(|&(at, rank)| ranks[at] = rank);
            for (part, rank) in self.parts.iter().zip(ranks) {
                options.extend(part.original(&part.solutions[rank]));
            }
            board.keep(&options);
            if board.wanted > 1 && board.is_over() {
                break;
            }
            let mut push = |kept: &[(usize, usize)], next: (usize, usize)| {
                let way = [kept, &[next]].concat();
                let extras = way.iter().map(|&(at, rank)| extra(self.parts.get(at)?, rank));
                ways.extend(extras.sum::<Option<i128>>().map(|sum| Reverse((sum, way.clone()))));
            };
            push(&way, (way.last().map_or(0, |last| last.0 + 1), 1));
            if let Some((&(at, rank), earlier)) = way.split_last() {
                push(earlier, (at, rank + 1));
                if rank == 1 {
                    push(earlier, (at + 1, 1));
                }
            }
        }
    }
}

impl Part {
    /// Searches until the part is finished, or has a solution and has had some work.
    fn glance(&mut self, board: &Board) {
        let spent = AtomicU64::new(0);
        let hurry = |own: &Board, work| {
            if spent.fetch_add(work, Ordering::Relaxed) + work > GLANCE && own.has_solution() {
                own.job.end(Err(StopReason::Cancelled));
            }
        };
        self.settle(board, self.search(board, 1, &hurry));
    }

    fn search(
        &self,
        board: &Board,
        threads: usize,
        watcher: Watcher,
    ) -> Result<Vec<Solution>, SearchError> {
        let solver = Solver::new(&self.reduced.problem);
        let settings =
            Settings { solver, cube: Cube::default(), threads, ..board.inner_settings() };
        let job = Job::new(settings, u64::MAX)?;
        let own = Board::new(&job, board.wanted, watcher);
        self.solutions.iter().for_each(|solution| own.keep(solution));
        stages::run(&own);
        board.visit(job.statistics().nodes);
        board.count_threads(job.statistics().threads);
        own.into_outcome()
    }

    fn settle(&mut self, board: &Board, outcome: Result<Vec<Solution>, SearchError>) {
        match outcome {
            Ok(solutions) => {
                match solutions.first() {
                    Some(cheapest) => self.bound = cheapest.cost(&self.reduced.problem),
                    None => board.raise(i128::MAX),
                }
                (self.solutions, self.is_finished) = (solutions, true);
            }
            Err(SearchError::Stopped { solutions, bound: Some(bound), .. }) => {
                (self.solutions, self.bound) = (solutions, bound.max(self.bound));
            }
            Err(error) => unreachable!("a part has no cube to be wrong: {error}"),
        }
    }

    fn original(&self, solution: &Solution) -> impl Iterator<Item = OptionId> {
        solution.iter().map(|option| self.reduced.options[option.index()])
    }
}

/// Whether the free columns all hang together. This is much faster than finding the parts.
fn is_connected(program: &Program) -> bool {
    fn root(parents: &mut [u32], mut row: u32) -> u32 {
        while parents[row as usize] != row {
            parents[row as usize] = parents[parents[row as usize] as usize];
            row = parents[row as usize];
        }
        row
    }
    let mut parents: Vec<u32> = (0..program.model.rows.len() as u32).collect();
    let columns = program.model.columns.iter().zip(&program.fixings);
    let free = || columns.clone().filter(|it| *it.1 == Fixing::Free).map(|it| it.0);
    let mut groups = parents.len();
    for rows in free() {
        let first = root(&mut parents, rows[0]);
        for &row in &rows[1..] {
            let other = root(&mut parents, row);
            parents[other as usize] = first;
            groups -= usize::from(other != first);
        }
        if groups == 1 {
            return true;
        }
    }
    let mut roots = free().map(|rows| root(&mut parents, rows[0]));
    roots.next().is_none_or(|first| roots.all(|other| other == first))
}
