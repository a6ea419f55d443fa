//! Sharing the work among the searches, and the searches among the threads.
//!
//! Which search suits a problem shows only by trying, so all get turns. Each is charged for its
//! work at a rate that is lower the better it looks, and the one with the least charge goes next.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use super::{
    board::Board,
    census::Census,
    root::Pricing,
    scout::Scout,
    tree::{Climber, Tree},
    walk::Walk,
};
use crate::{relax::Meter, search::solver::lock};

/// The work of a turn, unless a search cannot pause that soon.
const TURN: u64 = 200_000;

/// The charges with which the tactics start, so that an easy problem needs only the walk.
const HEAD_STARTS: [u64; 4] = [0, 3_000_000, 10_000_000, 30_000_000];

/// The work that is done before a second thread joins.
const SOLO: u64 = 5_000_000;

/// How long a thread that has nothing to do waits before it looks again.
const NAP: Duration = Duration::from_micros(200);

#[derive(Clone, Copy)]
enum Tactic {
    Walk,
    Linear,
    Census,
    Scout,
}

enum Standing {
    WalkAhead,
    Level,
    TreeAhead,
}

/// The work on linear programs that a stage of the search is about.
pub(super) enum Linear<'a, 'b> {
    /// The stage ends when this is solved. During the first, the walk has only rough prices.
    Root {
        pricing: &'a Mutex<Pricing<'b>>,
        is_first: bool,
    },
    Tree(&'a Tree<'b>),
}

/// The searches that go on from one stage to the next.
pub(super) struct Regulars {
    census: Mutex<Census>,
    scout: Mutex<Scout>,
}

impl Regulars {
    pub fn new(board: &Board) -> Self {
        Self { census: Mutex::new(Census::new(board)), scout: Mutex::default() }
    }
}

pub(super) struct Stage<'a, 'b> {
    board: &'a Board<'a>,
    regulars: &'a Regulars,
    walk: &'a Walk<'a>,
    linear: Linear<'a, 'b>,
    charges: Mutex<[u64; 4]>,
    is_done: AtomicBool,
    /// Keeps an older state from being posted after a newer one.
    saving: Mutex<()>,
}

impl<'a, 'b> Stage<'a, 'b> {
    pub fn new(
        board: &'a Board<'a>,
        regulars: &'a Regulars,
        walk: &'a Walk<'a>,
        linear: Linear<'a, 'b>,
    ) -> Self {
        let (charges, is_done) = (Mutex::new(HEAD_STARTS), AtomicBool::new(false));
        Self { board, regulars, walk, linear, charges, is_done, saving: Mutex::default() }
    }

    /// Searches until the stage or the whole search is over.
    pub fn run(&self) {
        self.search();
        self.save();
    }

    /// Posts the state of each search. Each is true to its own moment, so no thread has to pause.
    fn save(&self) {
        let (Some(page), Ok(_saving)) = (&self.board.page, self.saving.try_lock()) else { return };
        let tree = match self.linear {
            Linear::Tree(tree) => tree.entry(page),
            Linear::Root { .. } => None,
        };
        let census = lock(&self.regulars.census).entry(page);
        self.board.save([tree, census, self.walk.entry(page)].into_iter().flatten());
    }

    fn search(&self) {
        let mut climber = Climber::default();
        self.work(&mut climber, SOLO);
        if self.is_over() {
            return;
        }
        thread::scope(|scope| {
            for helpers in 1..self.board.job.settings.thread_count() {
                // If the system refuses a thread, those that it gave do the work.
                let helper = || self.work(&mut Climber::default(), u64::MAX);
                if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                    break;
                }
                self.board.count_threads(helpers + 1);
            }
            self.work(&mut climber, u64::MAX);
        });
    }

    fn is_over(&self) -> bool {
        self.is_done.load(Ordering::Relaxed) || self.board.is_over()
    }

    /// Gives out turns until the stage is over, or they have taken `allowance` work.
    fn work(&self, climber: &mut Climber, mut allowance: u64) {
        while allowance > 0 && !self.is_over() {
            let mut tactics = [Tactic::Walk, Tactic::Linear, Tactic::Census, Tactic::Scout];
            let charges = *lock(&self.charges);
            tactics.sort_by_key(|&tactic| charges[tactic as usize]);
            match tactics.into_iter().find_map(|it| Some((it, self.turn(it, climber)?))) {
                Some((tactic, work)) => {
                    let charge = work.saturating_mul(self.rate(tactic));
                    lock(&self.charges)[tactic as usize] += charge;
                    (self.board.watcher)(self.board, work);
                    if self.board.page.as_ref().is_some_and(|page| page.journal.is_due()) {
                        self.save();
                    }
                    allowance = allowance.saturating_sub(work);
                }
                None => thread::sleep(NAP),
            }
        }
    }

    /// The work of a turn, or `None` if the tactic has nothing for this thread to do.
    fn turn(&self, tactic: Tactic, climber: &mut Climber) -> Option<u64> {
        let (board, root) = (self.board, self.walk.root);
        let should_stop = || board.is_over();
        let meter = &mut Meter::new(TURN, &should_stop);
        match (tactic, &self.linear) {
            (Tactic::Walk, _) => self.walk.turn(meter).then_some(())?,
            (Tactic::Linear, Linear::Tree(tree)) => tree.turn(climber, meter).then_some(())?,
            (Tactic::Linear, Linear::Root { pricing, .. }) => {
                let mut pricing = pricing.try_lock().ok()?;
                pricing.turn(board, meter);
                self.is_done.store(pricing.is_solved, Ordering::Relaxed);
            }
            (Tactic::Census, _) => self.regulars.census.try_lock().ok()?.turn(board, root, meter),
            (Tactic::Scout, _) => {
                // Its turns are long, so it must not fill in for the others.
                let [others @ .., scout] = *lock(&self.charges);
                let is_due = others.iter().any(|&other| scout <= other);
                self.regulars.scout.try_lock().ok().filter(|_| is_due)?.turn(board, root, meter);
            }
        }
        Some(meter.work + 1)
    }

    /// How much a tactic is charged for a unit of work.
    fn rate(&self, tactic: Tactic) -> u64 {
        match (tactic, &self.linear) {
            (Tactic::Walk, Linear::Root { is_first: true, .. }) => 8,
            (Tactic::Walk | Tactic::Linear, Linear::Root { .. }) => 1,
            (Tactic::Walk | Tactic::Linear, Linear::Tree(tree)) => {
                let [walk, tree] = match self.standing(tree) {
                    Standing::WalkAhead => [1, 4],
                    Standing::Level => [3, 1],
                    Standing::TreeAhead => [8, 1],
                };
                if matches!(tactic, Tactic::Walk) { walk } else { tree }
            }
            (Tactic::Census, _) => 16,
            (Tactic::Scout, _) if self.board.has_solution() => 16,
            (Tactic::Scout, _) => 2,
        }
    }

    /// The walk and the tree each prove a bound of their own. The walk is quick to take the first
    /// small steps, so its lead counts only if it is clear, also beside the bound or the gap.
    fn standing(&self, tree: &Tree) -> Standing {
        let (start, walk, tree) = (tree.start(), self.walk.bound(), tree.bound());
        if tree > walk {
            return Standing::TreeAhead;
        }
        let margin = (walk.abs() / 1000).min((self.board.cutoff() - walk).max(0) / 4);
        if walk - tree > margin + (tree - start) { Standing::WalkAhead } else { Standing::Level }
    }
}
