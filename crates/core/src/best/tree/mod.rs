//! Branch and bound, with a relaxation at each node.
//!
//! The tree keeps to a shortlist, and starts again with a longer one when its bound reaches that of
//! the options left out. A thread takes the node with the lowest bound, and plunges from there for
//! as long as the bound stays low, since a child starts from its parent's factors.

mod branch;
mod dive;
mod node;
mod queue;
mod saved;

use std::sync::{Arc, Mutex};

use branch::History;
use dive::Diver;
use node::{Node, Relaxation};
use queue::Queue;
use saved::Lineage;

use super::{
    board::Board,
    root::{Optimum, Root},
    shortlist::Shortlist,
};
use crate::{
    OptionId,
    relax::{Meter, ceiling},
    search::solver::lock,
};

/// The first shortlist has this many options for each row, and each later one so many times more.
const BREADTH: usize = 24;
const WIDENING: usize = 4;

pub(super) struct Tree<'a> {
    board: &'a Board<'a>,
    root: &'a Root<'a>,
    optimum: Optimum,
    round: Mutex<Option<Round>>,
}

/// The search of one shortlist.
struct Round {
    list: Arc<Shortlist>,
    queue: Queue,
    /// The nodes that threads have taken, with their bounds.
    taken: Vec<(i128, Lineage)>,
}

impl Round {
    /// A bound on the solutions within the shortlist that have not been seen.
    fn bound(&self) -> i128 {
        self.taken.iter().map(|taken| taken.0).fold(self.queue.bound(), i128::min)
    }
}

/// What one thread keeps from turn to turn.
#[derive(Default)]
pub(super) struct Climber {
    plunge: Option<Plunge>,
    relaxation: Option<Relaxation>,
    history: History,
    diver: Diver,
}

/// A line of descendants of a node that has been taken from the queue.
struct Plunge {
    /// The next node, and whether its parent was the last to be solved.
    node: Node,
    is_descending: bool,
}

impl<'a> Tree<'a> {
    pub fn new(board: &'a Board<'a>, root: &'a Root<'a>, optimum: Optimum) -> Self {
        let tree = Self { board, root, optimum, round: Mutex::new(None) };
        Self { round: Mutex::new(tree.saved_round()), ..tree }
    }

    /// The bound of the root.
    pub fn start(&self) -> i128 {
        ceiling(self.root.prices.bound)
    }

    /// The bound that the tree has proved by itself.
    pub fn bound(&self) -> i128 {
        let bound = |round: &Round| round.bound().min(round.list.outside);
        lock(&self.round).as_ref().map_or(self.start(), bound)
    }

    /// Solves nodes until the meter is spent. False if there is no node for this thread.
    pub fn turn(&self, climber: &mut Climber, meter: &mut Meter) -> bool {
        let Climber { plunge, relaxation, history, diver } = climber;
        if plunge.is_none() {
            let Some((list, mut node)) = self.take(meter) else { return false };
            node.fix_by_root(&list, self.root, self.board.cutoff());
            if relaxation.as_ref().is_none_or(|it| !Arc::ptr_eq(&it.list, &list)) {
                *relaxation = Some(Relaxation::new(list, &node, meter));
            }
            diver.consider(self.board, &node);
            *plunge = Some(Plunge { node, is_descending: false });
        }
        let relaxation = relaxation.as_mut().expect("a plunge has a relaxation");
        // The budget is looked at between nodes, since a relaxation cannot pause.
        let limit = std::mem::replace(&mut meter.limit, u64::MAX).max(meter.work + 1);
        while plunge.is_some() && meter.work < limit && !meter.is_stopped() {
            if !diver.step(self.board, relaxation, meter) {
                let start = meter.work;
                *plunge = plunge.take().and_then(|it| self.step(it, relaxation, history, meter));
                diver.earn(meter.work - start);
            }
        }
        self.board.raise(self.bound());
        true
    }

    fn take(&self, meter: &mut Meter) -> Option<(Arc<Shortlist>, Node)> {
        let mut round = lock(&self.round);
        let breadth = match &*round {
            None => Some(BREADTH * self.root.model.rows.len()),
            Some(round) if round.bound() < round.list.outside => None,
            Some(round) if !round.taken.is_empty() => return None,
            Some(round) => Some(WIDENING * round.list.options.len()),
        };
        if let Some(breadth) = breadth {
            *round = Some(self.start_round(breadth.max(1), meter));
        }
        let round = round.as_mut()?;
        let node = round.queue.pop(self.board.cutoff())?;
        round.taken.push((ceiling(node.bound), node.lineage.clone()));
        Some((round.list.clone(), node))
    }

    fn start_round(&self, breadth: usize, meter: &mut Meter) -> Round {
        let limit = self.root.limit_for(breadth).max(self.board.bound()).min(self.board.cutoff());
        let list = Shortlist::new(self.root, limit);
        meter.add(10 * self.root.fixings.len() + 3 * list.model.entry_count());
        let (mut round, root) = self.open_round(list);
        round.queue.push(root);
        round
    }

    /// A round with no node, and the root of its shortlist.
    fn open_round(&self, list: Shortlist) -> (Round, Node) {
        let (model, kept) = (self.root.model, list.options.len());
        let renumber = |column: usize| match column.checked_sub(model.options) {
            Some(class) => Some(kept + class),
            None => list.options.binary_search(&OptionId::new(column)).ok(),
        };
        let basis =
            self.optimum.basis.renumbered(model.columns.len(), list.fixings.len(), renumber);
        let root = Node::root(&list, self.root, basis, self.optimum.objective.clone());
        let queue = Queue::new(self.board.job.settings.memory);
        (Round { list: Arc::new(list), queue, taken: Vec::new() }, root)
    }

    /// Solves a plunge's next node, and gives what is left of the plunge.
    fn step(
        &self,
        Plunge { mut node, is_descending }: Plunge,
        relaxation: &mut Relaxation,
        history: &mut History,
        meter: &mut Meter,
    ) -> Option<Plunge> {
        if !is_descending {
            relaxation.restart(&node, meter);
        }
        let identity = node.lineage.identity();
        let is_open = relaxation.solve(self.board, &mut node, meter);
        history.learn(&mut node);
        let children = is_open.then(|| history.branch(self.board, relaxation, node, meter));
        if meter.is_stopped() {
            // The node is dropped unfinished, so it has to stay among those that are taken.
            return None;
        }
        let mut round = lock(&self.round);
        let round = round.as_mut().expect("a round lasts while nodes are taken");
        let at = round.taken.iter().position(|taken| taken.1.identity() == identity);
        round.taken.swap_remove(at.expect("the node was taken"));
        let [node, sibling] = children.flatten()?;
        round.queue.push(sibling);
        let (bound, lowest) = (ceiling(node.bound), round.bound());
        if bound - lowest > (self.board.cutoff().min(round.list.outside) - lowest) / 2 {
            round.queue.push(node);
            return None;
        }
        round.taken.push((bound, node.lineage.clone()));
        Some(Plunge { node, is_descending: true })
    }
}
