//! The engine for large sparse problems: sparse sets, a queue of forced moves, and failure rates.
//!
//! Branching is binary. An option is first chosen and then barred, and after either the best item
//! is looked for afresh.

mod failures;
mod guide;
mod probe;
mod sets;
mod steering;
mod subtree;
mod wide;

pub(crate) use failures::FailureRates;
pub(crate) use guide::Guide;
pub(crate) use sets::Sets;
pub(crate) use steering::Steering;
pub(super) use subtree::Subtree;
use wide::{MANY_BRANCHES, TOO_MANY_BRANCHES};

use super::{
    Cube, Rule, Slice, Status, Walker,
    path::{Decision, Path, Step},
};
use crate::{ItemId, OptionId, Problem};

/// The most items that are compared for one branch, which keeps deep searches from being quadratic.
const WINDOW: usize = 1 << 14;

/// The state before a step.
#[derive(Clone, Copy)]
struct Undo {
    mark: u32,
    first_live: u32,
    total: Subtree,
}

pub(crate) struct Cells<G = Steering> {
    sets: Sets,
    pub guide: G,
    /// Nodes with more live options than this are halved if they have too many branches. That
    /// overrides the guide's order of options, so by default none is.
    pub(super) halves_above: usize,
    path: Path<Undo>,
    /// No option before this one is live.
    first_live: u32,
    finished: bool,
    total: Subtree,
    /// The subtree of the option that was last barred, until the next branch.
    elder_sibling: Subtree,
}

impl Cells {
    pub fn new(problem: &Problem) -> Self {
        Self::guided(problem, Steering::new(problem.item_count()))
    }
}

impl<G: Guide> Cells<G> {
    pub fn guided(problem: &Problem, guide: G) -> Self {
        Self {
            sets: Sets::new(problem),
            guide,
            halves_above: usize::MAX,
            path: Path::new(),
            first_live: 0,
            finished: true,
            total: Subtree::default(),
            elder_sibling: Subtree::default(),
        }
    }

    pub(super) fn sets(&self) -> &Sets {
        &self.sets
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finished
    }

    /// Drops whatever is left of the cube.
    pub(super) fn abandon(&mut self) {
        self.finished = true;
    }

    /// Whether the current node has live options and no forced move.
    #[inline]
    pub(super) fn is_at_branch(&mut self) -> bool {
        self.sets.next_forced().is_none() && self.sets.live_count() > 0
    }

    /// The cube of the current node.
    pub fn cube(&self) -> Cube {
        self.path.cube()
    }

    /// Shows the branches that are left beside the current node.
    pub(super) fn untried(&self, each: &mut dyn FnMut(&Cube)) {
        self.path.untried(each);
    }

    /// How many options are chosen at the current node.
    pub fn depth(&self) -> usize {
        self.path.chosen().len()
    }

    /// Visits the current node, and moves to the next one.
    #[inline]
    pub(super) fn advance(&mut self, slice: &mut Slice) {
        let nodes_before = slice.nodes;
        if !self.descend(slice) {
            self.backtrack();
        }
        let work = 10 + 2 * std::mem::take(&mut self.sets.updates);
        slice.work += work;
        self.total.work = self.total.work.wrapping_add(work);
        self.total.nodes += slice.nodes - nodes_before;
    }

    /// Moves to the first child. False if there is none, or if it is a dead end.
    #[inline]
    fn descend(&mut self, slice: &mut Slice) -> bool {
        let (forced, elders) = (self.sets.next_forced(), self.elder_sibling);
        let decision = if forced.is_some() { Decision::Taken } else { Decision::Tried };
        if forced.is_none() {
            self.guide.inspect(&self.sets);
            self.elder_sibling = Subtree::default();
        }
        if let Some(item) = forced.or_else(|| self.choose_item()) {
            if self.sets.live_count() > self.halves_above && self.is_wide(item, TOO_MANY_BRANCHES) {
                return self.bar_half(item);
            }
            slice.nodes += 1;
            let option = self.guide.option(&self.sets, item);
            let is_wide = self.sets.size(item) >= MANY_BRANCHES;
            let outcome = self.take(option, decision);
            if is_wide && let Some(Undo { total, .. }) = self.path.last_undo() {
                total.nodes = total.nodes.saturating_sub(elders.nodes);
                total.work = total.work.wrapping_sub(elders.work);
            }
            self.guide.record(item, outcome);
            outcome.is_ok()
        } else if let Some(option) = self.spare_option() {
            slice.nodes += 1;
            self.take(option, decision).is_ok()
        } else {
            slice.found(self.path.chosen());
            false
        }
    }

    /// The item in need with the lowest score.
    #[inline]
    fn choose_item(&mut self) -> Option<ItemId> {
        let needy = self.sets.needy();
        let window = &needy[..needy.len().min(WINDOW)];
        // Positive floats are ordered like their bits, so one minimum also breaks ties by number.
        let key = |&item: &ItemId| {
            let score = self.guide.score(&self.sets, item);
            u64::from(score.to_bits()) << 32 | u64::from(item.0)
        };
        let best = window.iter().map(key).min();
        self.sets.updates += window.len() as u64 / 2;
        best.map(|key| ItemId(key as u32))
    }

    /// Any live option. When no item is in need, each may still be chosen or not.
    fn spare_option(&mut self) -> Option<OptionId> {
        if self.sets.live_count() == 0 {
            return None;
        }
        while !self.sets.is_live(OptionId(self.first_live)) {
            self.first_live += 1;
            self.sets.updates += 1;
        }
        Some(OptionId(self.first_live))
    }

    /// Leaves the current node for the nearest untried branch, or finishes.
    #[inline]
    pub(super) fn backtrack(&mut self) {
        while let Some(step) = self.undo() {
            if step.decision == Decision::Tried {
                self.sets.forget_forced();
                if self.bar(step.option).is_ok() {
                    let (now, then) = (self.total, step.undo.total);
                    self.elder_sibling = Subtree {
                        nodes: now.nodes - then.nodes,
                        work: now.work.wrapping_sub(then.work),
                    };
                    return;
                }
            } else if step.decision == Decision::Halved {
                self.sets.forget_forced();
                let kept = self.path.halves.pop().expect("a halved step has its other half");
                if self.bar_all(&kept) {
                    self.elder_sibling = Subtree::default();
                    return;
                }
            }
        }
        self.finished = true;
    }

    #[inline]
    fn take(&mut self, option: OptionId, decision: Decision) -> Result<(), ItemId> {
        self.push(option, decision);
        self.sets.take(option)
    }

    fn bar(&mut self, option: OptionId) -> Result<(), ItemId> {
        self.push(option, Decision::Barred);
        self.sets.kill(option)
    }

    #[inline]
    fn push(&mut self, option: OptionId, decision: Decision) {
        self.path.push(
            option,
            decision,
            Undo { mark: self.sets.mark(), first_live: self.first_live, total: self.total },
        );
    }

    #[inline]
    fn undo(&mut self) -> Option<Step<Undo>> {
        let step = self.path.pop()?;
        self.sets.revive(step.undo.mark);
        self.first_live = step.undo.first_live;
        if step.decision.chooses() {
            self.sets.untake(step.option);
        }
        Some(step)
    }
}

impl<G: Guide> Walker for Cells<G> {
    fn start(&mut self, cube: &Cube) {
        while self.undo().is_some() {}
        self.path.halves.clear();
        (self.first_live, self.elder_sibling) = (0, Subtree::default());
        let taken = super::cube::distinct(&cube.taken);
        let mut viable = cube.barred.iter().all(|option| taken.binary_search(option).is_err());
        for &option in &taken {
            viable =
                viable && self.sets.is_live(option) && self.take(option, Decision::Taken).is_ok();
        }
        for &option in &cube.barred {
            viable = viable && (!self.sets.is_live(option) || self.bar(option).is_ok());
        }
        self.finished = !(viable && self.sets.review());
    }

    fn run(&mut self, slice: &mut Slice) -> Status {
        while !self.finished {
            if slice.is_spent() {
                return Status::Paused;
            }
            self.advance(slice);
        }
        Status::Finished
    }

    fn split(&mut self) -> Option<Cube> {
        if self.finished { None } else { self.path.split() }
    }

    fn halve(&mut self) -> Option<Cube> {
        if self.finished || !self.is_at_branch() {
            return None;
        }
        let item = self.choose_item()?;
        if !self.is_wide(item, MANY_BRANCHES) {
            return None;
        }
        self.finished = !self.bar_half(item);
        self.path.split()
    }

    fn rest(&self, each: &mut dyn FnMut(&Cube)) {
        if !self.finished {
            self.path.rest(each);
        }
    }

    fn steer(&mut self, rule: &Rule) {
        self.guide.steer(rule);
    }

    fn reset(&mut self) {
        while self.path.pop().is_some() {}
        self.sets.refill();
        self.guide.reset();
        self.total = Subtree::default();
        self.finished = true;
    }
}
