//! Algorithm X on Dancing Links: the reference engine, written to be read.
//!
//! At each node, choose the item with the fewest options and cover it. Try each of its options in
//! turn: cover the option's other items, search on, and uncover them. Then uncover the item.
//!
//! An item with a multiplicity cannot be covered up front, since its other options may still be
//! chosen. There the search takes the item's first option alone, and later bars it and chooses an
//! item afresh, so that no set of options is found in two orders.

mod matrix;
mod trace;

use matrix::{Link, Matrix};
use trace::Observer;
pub use trace::{TraceEvent, TraceState, trace};

use super::{
    Cube, Slice, Status, Walker,
    cube::distinct,
    path::{Decision, Path, Step},
    quota::is_usable,
};
use crate::{ColourId, ItemId, Problem};

/// How many items are looked at before a forced one ends the scan. Looking further could only
/// find a dead end sooner, and would make long chains of forced moves quadratic.
const PATIENCE: usize = 1024;

/// How a step of the path changed the matrix.
#[derive(Clone, Copy)]
enum Undo {
    /// The node's item was covered, and its options are being tried in turn.
    InTurn(Link),
    /// The node's option was removed by itself.
    Alone(Link),
    /// The option was out of the matrix already.
    Nothing,
}

pub(super) struct Links<O> {
    matrix: Matrix,
    path: Path<Undo>,
    /// The colour of each covered item, if it was covered with one.
    colours: Vec<Option<ColourId>>,
    finished: bool,
    observer: O,
}

impl<O: Observer> Links<O> {
    pub fn new(problem: &Problem, observer: O) -> Self {
        let colours = vec![None; problem.item_count()];
        Self { matrix: Matrix::new(problem), path: Path::new(), colours, finished: true, observer }
    }

    /// Moves to the root of a cube, or finishes if its options clash.
    fn enter(&mut self, cube: &Cube) {
        while let Some(step) = self.path.pop() {
            self.undo(Step { decision: step.decision.without_alternative(), ..step });
        }
        let problem = self.matrix.problem.clone();
        let (taken, barred) = (distinct(&cube.taken), distinct(&cube.barred));
        for &option in barred.iter().filter(|&&option| is_usable(&problem, option)) {
            let node = self.matrix.first_node(option);
            self.matrix.remove(node);
            self.path.push(option, Decision::Barred, Undo::Alone(node));
        }
        self.finished = !taken.into_iter().all(|option| {
            let live = is_usable(&problem, option)
                && barred.binary_search(&option).is_err()
                && problem.entries(option).all(|entry| {
                    self.matrix.quota(entry.item).room > 0
                        || entry.colour.is_some()
                            && entry.colour == self.colours[entry.item.index()]
                });
            if live {
                self.take_alone(self.matrix.first_node(option), Decision::Taken);
            }
            live
        });
    }

    /// Visits the current node, and moves to the next one.
    #[inline(always)]
    fn advance(&mut self, slice: &mut Slice) {
        match self.choose_item() {
            Some((item, degree)) => {
                self.tell(TraceEvent::Choose { item, degree: degree as usize });
                if let Some(node) = self.matrix.top(item).filter(|_| degree > 0) {
                    slice.nodes += 1;
                    return self.branch(node);
                }
            }
            None => {
                slice.found(self.path.chosen());
                self.tell(TraceEvent::Solution);
            }
        }
        while let Some(step) = self.path.pop() {
            if self.undo(step) {
                slice.nodes += 1;
                return;
            }
        }
        self.finished = true;
    }

    /// The item in need with the fewest ways to go on, and their number. If none is in need, any
    /// item that has an option left, which may be taken or not. `None` at a solution.
    #[inline(always)]
    fn choose_item(&mut self) -> Option<(ItemId, u32)> {
        let matrix = &self.matrix;
        // An item's slack is how many options it has beyond those that it needs.
        let (mut best, mut least_slack, mut seen) = (None, i32::MAX, 0);
        for item in matrix.required_items() {
            let need = matrix.quota(item).need;
            let slack = matrix.length(item) as i32 - need.max(0);
            if slack < least_slack && need > 0 {
                (best, least_slack) = (Some(item), slack);
                if slack < 0 {
                    break;
                }
            }
            seen += 1;
            if seen >= PATIENCE && least_slack == 0 {
                break;
            }
        }
        let spare = || {
            let mut items = matrix.required_items().chain(matrix.optional_items());
            items.find(|&item| matrix.length(item) > 0)
        };
        let choice = match best {
            Some(item) => Some((item, (least_slack + 1).max(0) as u32)),
            None => spare().map(|item| (item, matrix.length(item) + 1)),
        };
        self.matrix.updates += seen as u64;
        choice
    }

    /// Descends through the first node of the chosen item.
    #[inline(always)]
    fn branch(&mut self, node: Link) {
        if self.matrix.quota(self.matrix.item(node)).is_exactly_one() {
            self.commit(node);
            self.take_in_turn(node);
        } else {
            self.take_alone(node, Decision::Tried);
        }
    }

    /// Chooses the option of a node whose item is covered already.
    #[inline(always)]
    fn take_in_turn(&mut self, node: Link) {
        let decision = self.matrix.below(node).map_or(Decision::Taken, |_| Decision::Tried);
        self.path.push(self.matrix.option(node), decision, Undo::InTurn(node));
        self.tell(TraceEvent::Take(self.matrix.option(node)));
        self.commit_others(node);
    }

    /// Chooses the option of a node whose item is not covered.
    fn take_alone(&mut self, node: Link, decision: Decision) {
        self.matrix.remove(node);
        self.path.push(self.matrix.option(node), decision, Undo::Alone(node));
        self.tell(TraceEvent::Take(self.matrix.option(node)));
        self.commit(node);
        self.commit_others(node);
    }

    /// Undoes a step that was popped from the path. If it has an untried branch, enters that and
    /// returns true.
    #[inline(always)]
    fn undo(&mut self, Step { option, decision, undo }: Step<Undo>) -> bool {
        match (undo, decision) {
            (Undo::Nothing, _) => {}
            (Undo::Alone(node), Decision::Barred) => self.matrix.restore(node),
            (Undo::Alone(node), _) => {
                self.uncommit_others(node);
                self.uncommit(node);
                self.tell(TraceEvent::Retract(option));
                if decision == Decision::Tried {
                    self.path.push(option, Decision::Barred, undo);
                    self.tell(TraceEvent::Bar(option));
                    return true;
                }
                self.matrix.restore(node);
            }
            (Undo::InTurn(node), _) => {
                self.uncommit_others(node);
                self.tell(TraceEvent::Retract(option));
                if let (Decision::Tried, Some(next)) = (decision, self.matrix.below(node)) {
                    self.path.push(option, Decision::Barred, Undo::Nothing);
                    self.take_in_turn(next);
                    return true;
                }
                self.uncommit(node);
            }
        }
        false
    }

    /// Commits the other nodes of a node's option, from left to right.
    #[inline(always)]
    fn commit_others(&mut self, node: Link) {
        let mut other = self.matrix.right(node);
        while other != node {
            self.commit(other);
            other = self.matrix.right(other);
        }
    }

    #[inline(always)]
    fn uncommit_others(&mut self, node: Link) {
        let mut other = self.matrix.left(node);
        while other != node {
            self.uncommit(other);
            other = self.matrix.left(other);
        }
    }

    /// Counts a node's option against its item, and covers the item if that leaves it no room.
    #[inline(always)]
    fn commit(&mut self, node: Link) {
        let item = self.matrix.item(node);
        self.matrix.quota_mut(item).spend();
        if self.matrix.quota(item).room == 0 {
            let colour = self.matrix.colour(node);
            self.colours[item.index()] = colour;
            self.matrix.cover(item, colour);
            self.tell(TraceEvent::Cover { item, colour });
        }
    }

    #[inline(always)]
    fn uncommit(&mut self, node: Link) {
        let item = self.matrix.item(node);
        self.matrix.quota_mut(item).refund();
        if self.matrix.quota(item).room == 1 {
            let colour = self.colours[item.index()];
            self.matrix.uncover(item, colour);
            self.tell(TraceEvent::Uncover { item, colour });
        }
    }

    #[inline(always)]
    fn tell(&mut self, event: TraceEvent) {
        self.observer.observe(event, &self.matrix, self.path.chosen());
    }
}

impl Walker for Links<()> {
    fn start(&mut self, cube: &Cube) {
        self.enter(cube);
    }

    fn run(&mut self, slice: &mut Slice) -> Status {
        while !self.finished {
            if slice.is_spent() {
                return Status::Paused;
            }
            self.advance(slice);
            slice.work += 10 + 2 * std::mem::take(&mut self.matrix.updates);
        }
        Status::Finished
    }

    fn split(&mut self) -> Option<Cube> {
        if self.finished { None } else { self.path.split() }
    }

    fn rest(&self, each: &mut dyn FnMut(&Cube)) {
        if !self.finished {
            self.path.rest(each);
        }
    }

    /// Undoing restores every link, and nothing is learnt, so the next cube finds no trace.
    fn reset(&mut self) {
        self.finished = true;
    }
}
