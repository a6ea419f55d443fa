//! A node of the tree, and solving its relaxation. Only exact prices close a node or fix a column.

use std::sync::Arc;

use super::{branch::Origin, saved::Lineage};
use crate::{
    best::{board::Board, root::Root, shortlist::Shortlist},
    relax::{
        Basis, End, Exact, Fixing, Meter, Objective, Prices, Simplex, exact, fix_by_cost, propagate,
    },
};

/// A value this near to 0 or 1 counts as that.
const WHOLE: f64 = 1e-5;

/// With a gap of fewer units, the simplex method may be blind to what would close the node.
const NARROW: f64 = 16.0;

/// The most pivots for each row. Beyond that the method is stuck, and branching takes over.
const MAX_PIVOTS: usize = 50;

#[derive(Clone)]
pub(super) struct Node {
    pub fixings: Vec<Fixing>,
    pub bound: Exact,
    /// The branch that made it, until the history has learnt from that.
    pub origin: Option<Origin>,
    pub lineage: Lineage,
    basis: Arc<Basis>,
    objective: Arc<Objective>,
}

impl Node {
    pub fn root(list: &Shortlist, root: &Root, basis: Basis, objective: Arc<Objective>) -> Self {
        let (fixings, bound) = (list.fixings.clone(), root.prices.bound);
        Self {
            fixings,
            bound,
            origin: None,
            lineage: Lineage::default(),
            basis: Arc::new(basis),
            objective,
        }
    }

    /// Fixes what the root's prices do, now that the cutoff may have fallen.
    pub fn fix_by_root(&mut self, list: &Shortlist, root: &Root, cutoff: i128) {
        fix_by_cost(&mut self.fixings, &list.reduced, (exact(cutoff) - root.prices.bound).max(0));
    }

    /// The children in which a free column has this fixing, and the other one.
    pub fn children(mut self, relaxation: &Relaxation, column: usize, fixing: Fixing) -> [Self; 2] {
        self.basis = Arc::new(relaxation.simplex.basis());
        let mut other = self.clone();
        self.fixings[column] = fixing;
        other.fixings[column] = if fixing == Fixing::In { Fixing::Out } else { Fixing::In };
        other.lineage = self.lineage.then(column, fixing != Fixing::In);
        self.lineage = self.lineage.then(column, fixing == Fixing::In);
        [self, other]
    }

    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>() + self.fixings.len() + self.basis.bytes()
    }
}

/// One thread's simplex method, and its solution at the node that it last solved.
pub(super) struct Relaxation {
    pub list: Arc<Shortlist>,
    pub objective: Arc<Objective>,
    pub simplex: Simplex,
    /// The free columns that are not zero, with their values.
    pub values: Vec<(usize, f64)>,
}

impl Relaxation {
    pub fn new(list: Arc<Shortlist>, node: &Node, meter: &mut Meter) -> Self {
        let objective = node.objective.clone();
        meter.add(6 * list.model.entry_count());
        let simplex = Simplex::new(&list.model, &objective, 0..list.fixings.len());
        Self { list, objective, simplex, values: Vec::new() }
    }

    /// Gets ready for a node that is not below the last one.
    pub fn restart(&mut self, node: &Node, meter: &mut Meter) {
        if !Arc::ptr_eq(&self.objective, &node.objective) {
            *self = Self::new(self.list.clone(), node, meter);
        }
        meter.add(2 * node.fixings.len());
        self.simplex.restart(&node.basis);
    }

    /// The columns whose values are neither 0 nor 1.
    pub fn fractional(&self) -> impl Iterator<Item = (usize, f64)> {
        self.values.iter().copied().filter(|&(_, value)| value > WHOLE && value < 1.0 - WHOLE)
    }

    /// Raises a node's bound, fixes what follows, and passes on a solution if one turns up. False
    /// if nothing else below the node is wanted, or if the meter was stopped.
    pub fn solve(&mut self, board: &Board, node: &mut Node, meter: &mut Meter) -> bool {
        let list = self.list.clone();
        let model = &list.model;
        board.visit(1);
        if node.bound > exact(board.cutoff()) || !propagate(model, &mut node.fixings, meter) {
            return false;
        }
        let mut rise = self.gap(board, node);
        loop {
            node.fixings.iter().enumerate().for_each(|(column, &it)| self.simplex.fix(column, it));
            let end = self.simplex.solve(MAX_PIVOTS * (model.rows.len() + 20), rise, meter);
            let free = node.fixings.iter().filter(|&&fixing| fixing != Fixing::Out).count();
            meter.add(4 * node.fixings.len() + 16 * free + 10 * model.rows.len());
            let is_refuted =
                || Prices::refutation(model, &node.fixings, self.simplex.ray()).is_some();
            if meter.is_stopped() || end == End::Infeasible && is_refuted() {
                return false;
            }
            let duals = self.objective.prices(&self.simplex.duals(meter));
            let prices = Prices::new(model, &node.fixings, duals);
            node.bound = node.bound.max(prices.bound);
            self.values = self.simplex.values().collect();
            if end == End::Optimal {
                self.offer(board, node, meter);
            }
            let cutoff = exact(board.cutoff());
            if node.bound > cutoff {
                return false;
            }
            let slack = cutoff - prices.bound;
            fix_by_cost(&mut node.fixings, &prices.reduced, slack);
            let is_narrow = self.objective.units(slack) < NARROW;
            if let Some(finer) =
                is_narrow.then(|| self.objective.refined(&prices, 4 * slack)).flatten()
            {
                (node.objective, node.basis) = (Arc::new(finer), Arc::new(self.simplex.basis()));
                self.restart(node, meter);
            } else if end != End::Risen {
                self.values.retain(|&(column, _)| node.fixings[column] == Fixing::Free);
                return true;
            }
            rise = f64::INFINITY;
        }
    }

    /// How many units the objective has to rise in order to close a node.
    pub fn gap(&self, board: &Board, node: &Node) -> f64 {
        self.objective.units(exact(board.cutoff()) - node.bound).max(0.0) * 1.001 + 0.01
    }

    /// Shows the board the node's solution, rounded.
    pub fn offer(&self, board: &Board, node: &Node, meter: &mut Meter) {
        let rounded = self.list.model.rounded(&node.fixings, self.values.iter().copied());
        if self.fractional().all(|(column, _)| column >= self.list.model.options) {
            board.keep(&rounded.map(|column| self.list.options[column]).collect::<Vec<_>>());
            meter.add(node.fixings.len() + 20 * self.values.len());
        }
    }
}
