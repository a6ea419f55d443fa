//! The dual simplex method, for a 0/1 matrix whose every variable has two bounds.
//!
//! Each row has a *slack* variable, which is minus the row's sum. With both bounds finite, any
//! basis is dual feasible once each other variable is at the bound that its reduced cost prefers.
//! So there is no first phase, the method can start from any basis, and wherever it is stopped
//! its prices give a bound. Its answers are only advice: [`Prices`](super::Prices) checks them.

mod basis;
mod eliminate;
mod factors;
mod pivot;
mod ratio;
mod refresh;

pub(crate) use basis::Basis;
use eliminate::Elimination;
use factors::Factors;
use pivot::Scratch;

use super::{Fixing, Meter, Model, Objective, scramble};
use crate::reduce::Lists;

/// How far a value may lie beyond its bound, and a reduced cost on the wrong side of zero.
const PRIMAL_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-8;

/// Each cost is raised by about this much, so that ties cannot make the method stall.
const NUDGE: f64 = 2e-5;

/// The most pivots between two factorings.
const MAX_UPDATES: usize = 200;

/// Why the method ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Optimal,
    /// There seems to be no solution: see [`Simplex::ray`].
    Infeasible,
    /// The objective has risen as far as was asked.
    Risen,
    /// The pivots or the meter ran out.
    Unfinished,
}

/// A basic variable.
#[derive(Clone, Copy)]
struct Basic {
    variable: u32,
    value: f64,
    lo: f64,
    hi: f64,
    /// The squared length of its row of the inverse, or an estimate.
    weight: f64,
}

/// All that a pivot changes, apart from the factors.
#[derive(Default)]
struct Vertex {
    basics: Vec<Basic>,
    /// For a variable that is not basic and not fixed, the way in which it can move: 1 at its lower
    /// bound, and -1 at its upper one. Otherwise 0.
    moves: Vec<i8>,
    /// The reduced costs of the variables that can move.
    reduced: Vec<f64>,
}

impl Vertex {
    fn copy(&mut self, other: &Self) {
        self.basics.clone_from(&other.basics);
        self.moves.clone_from(&other.moves);
        self.reduced.clone_from(&other.reduced);
    }
}

pub(crate) struct Simplex {
    /// The rows of each variable: the columns, and then the slacks.
    matrix: Lists<u32>,
    columns: usize,
    /// The columns that were free when they were last listed, and those of each row.
    listed: Vec<u32>,
    by_row: Lists<u32>,
    costs: Vec<f64>,
    nudges: Vec<f64>,
    bounds: Vec<(f64, f64)>,
    vertex: Vertex,
    saved: Vertex,
    factors: Factors,
    elimination: Elimination,
    /// The work of the last factoring, and that which its updates have cost since.
    factoring_work: u64,
    update_work: u64,
    is_factored: bool,
    /// How far the objective has risen since the last call of `solve` or `trial`.
    rise: f64,
    scratch: Scratch,
}

impl Simplex {
    /// A program with these columns of a model, all free, at the basis of slacks.
    pub fn new(model: &Model, objective: &Objective, columns: impl Iterator<Item = usize>) -> Self {
        let (mut matrix, mut costs, mut nudges) = (Lists::default(), Vec::new(), Vec::new());
        for column in columns {
            matrix.push(model.columns[column].iter().copied());
            costs.push(objective.column_cost(model, column));
            nudges.push(NUDGE * (0.5 + f64::from(scramble(column)) / f64::from(u32::MAX)));
        }
        let (columns, rows) = (matrix.len(), model.rows.len());
        let mut bounds = vec![(0.0, 1.0); columns];
        for (index, row) in model.rows.iter().enumerate() {
            matrix.push([index as u32]);
            costs.push(-objective.row_cost(model, index));
            bounds.push((-f64::from(row.hi), -f64::from(row.lo)));
        }
        nudges.resize(columns + rows, 0.0);
        let mut simplex = Self {
            matrix,
            columns,
            listed: Vec::new(),
            by_row: Lists::default(),
            costs,
            nudges,
            bounds,
            vertex: Vertex::default(),
            saved: Vertex::default(),
            factors: Factors::default(),
            elimination: Elimination::default(),
            factoring_work: 0,
            update_work: 0,
            is_factored: false,
            rise: 0.0,
            scratch: Scratch::new(columns, rows),
        };
        simplex.restart(&Basis::of_slacks(columns, rows));
        simplex
    }

    pub fn basis(&self) -> Basis {
        Basis(self.vertex.basics.iter().map(|it| (it.variable, it.weight as f32)).collect())
    }

    /// Frees every column, and moves to a basis.
    pub fn restart(&mut self, basis: &Basis) {
        self.bounds[..self.columns].fill((0.0, 1.0));
        let basic = |&(variable, weight): &(u32, f32)| Basic::new(variable, weight.into());
        self.vertex.basics = basis.0.iter().map(basic).collect();
        self.vertex.moves = self.bounds.iter().map(|(lo, hi)| i8::from(lo < hi)).collect();
        self.vertex.reduced.resize(self.bounds.len(), 0.0);
        (self.is_factored, self.by_row) = (false, Lists::default());
    }

    /// Fixes a column, unless `fixing` leaves it free.
    pub fn fix(&mut self, column: usize, fixing: Fixing) {
        if fixing != Fixing::Free {
            let value = f64::from(u8::from(fixing == Fixing::In));
            self.bounds[column] = (value, value);
            self.vertex.moves[column] = 0;
        }
    }

    /// Makes at most `pivots` pivots towards the optimum, until the objective has risen by `rise`.
    pub fn solve(&mut self, pivots: usize, rise: f64, meter: &mut Meter) -> End {
        self.rise = 0.0;
        self.list_free_columns(meter);
        if self.is_factored {
            self.compute_values(meter);
        }
        for _ in 0..pivots {
            let is_worn = self.update_work > self.factoring_work;
            let is_due = !self.is_factored || is_worn || self.factors.update_count() >= MAX_UPDATES;
            if is_due && !self.factor(meter) {
                break;
            }
            if let Some(end) = self.pivot(meter) {
                return end;
            }
            if self.rise >= rise {
                return End::Risen;
            }
            if meter.is_spent() {
                break;
            }
        }
        End::Unfinished
    }

    /// How far a few pivots raise the objective, up to `rise`, with a basic column fixed. The
    /// program must have been solved, and is left as it was.
    pub fn trial(
        &mut self,
        column: usize,
        fixing: Fixing,
        pivots: usize,
        rise: f64,
        meter: &mut Meter,
    ) -> f64 {
        let (updates, update_work) = (self.factors.update_count(), self.update_work);
        let was_factored = self.is_factored;
        self.saved.copy(&self.vertex);
        meter.add(self.bounds.len() / 2 + 2 * self.vertex.basics.len());
        self.fix(column, fixing);
        self.copy_bounds();
        self.rise = 0.0;
        for _ in 0..pivots {
            match self.pivot(meter) {
                Some(End::Infeasible) => self.rise = rise,
                None if self.rise < rise && self.is_factored && !meter.is_stopped() => continue,
                _ => {}
            }
            break;
        }
        std::mem::swap(&mut self.vertex, &mut self.saved);
        self.factors.truncate(updates);
        (self.update_work, self.is_factored) = (update_work, was_factored);
        self.bounds[column] = (0.0, 1.0);
        self.rise.min(rise)
    }

    /// The price of each row under the true costs. A basis that is optimal for the nudged costs
    /// nearly always is for these too.
    pub fn duals(&mut self, meter: &mut Meter) -> Vec<f64> {
        if !self.is_factored && !self.factor(meter) {
            return vec![0.0; self.matrix.len() - self.columns];
        }
        let cost = |basic: &Basic| self.costs[basic.variable as usize];
        let mut duals: Vec<f64> = self.vertex.basics.iter().map(cost).collect();
        self.factors.solve_transposed(&mut duals, meter);
        duals
    }

    /// After [`End::Infeasible`], the way in which the prices can move for ever.
    pub fn ray(&self) -> &[f64] {
        self.scratch.ray()
    }

    /// The columns that are not zero, with their values.
    pub fn values(&self) -> impl Iterator<Item = (usize, f64)> {
        let basics = self.vertex.basics.iter().map(|it| (it.variable as usize, it.value));
        let raised = self.listed.iter().filter(|&&it| self.vertex.moves[it as usize] < 0);
        let is_free = |&(column, value): &(usize, f64)| {
            column < self.columns && value > 1e-6 && self.bounds[column].0 < self.bounds[column].1
        };
        basics.chain(raised.map(|&column| (column as usize, 1.0))).filter(is_free)
    }
}

impl Basic {
    fn new(variable: u32, weight: f64) -> Self {
        Self { variable, value: 0.0, lo: 0.0, hi: 0.0, weight }
    }
}
