//! Working the factors and the vertex out afresh, which clears the errors that pivots pile up.

use super::{Basic, DUAL_TOLERANCE, Simplex, Vertex, eliminate::OPEN};
use crate::{reduce::Lists, relax::Meter};

impl Simplex {
    /// Lists the free columns by row, when there is no list or much of it has been fixed since.
    pub(super) fn list_free_columns(&mut self, meter: &mut Meter) {
        let is_free = |&column: &u32| self.bounds[column as usize] == (0.0, 1.0);
        let rows = self.matrix.len() - self.columns;
        meter.add(self.listed.len());
        if self.by_row.len() != rows || rows == 0 {
            self.listed = (0..self.columns as u32).filter(is_free).collect();
        } else if 3 * self.listed.iter().filter(|it| is_free(it)).count() < 2 * self.listed.len() {
            self.listed.retain(is_free);
        } else {
            return;
        }
        let entries = |&column: &u32| {
            self.matrix[column as usize].iter().map(move |&row| (row as usize, column))
        };
        self.by_row = Lists::group(rows, || self.listed.iter().flat_map(entries));
        meter.add(self.by_row.iter().map(|row| 2 + 3 * row.len()).sum());
    }

    /// Factors the basis, mending it if it is singular, and computes the vertex afresh.
    pub(super) fn factor(&mut self, meter: &mut Meter) -> bool {
        let (before, rows) = (meter.work, self.matrix.len() - self.columns);
        let basics = &self.vertex.basics;
        let rows_at =
            |at| basics.get(at).map_or(&[][..], |it: &Basic| &self.matrix[it.variable as usize]);
        self.is_factored = self.elimination.run((0..rows).map(rows_at), &mut self.factors, meter);
        if !self.is_factored {
            return false;
        }
        let slack = |row| Basic::new((self.columns + row) as u32, 1.0);
        let mut placed: Vec<Basic> = (0..rows).map(slack).collect();
        for (basic, &row) in basics.iter().zip(&self.elimination.pivot_rows) {
            let (lo, hi) = self.bounds[basic.variable as usize];
            self.vertex.moves[basic.variable as usize] = i8::from(lo < hi);
            if row != OPEN {
                placed[row as usize] = *basic;
            }
        }
        placed.iter().for_each(|basic| self.vertex.moves[basic.variable as usize] = 0);
        self.vertex.basics = placed;
        self.compute_reduced_costs(meter);
        self.compute_values(meter);
        (self.factoring_work, self.update_work) = (meter.work - before, 0);
        true
    }

    /// Also puts each variable at the bound that makes the vertex dual feasible.
    fn compute_reduced_costs(&mut self, meter: &mut Meter) {
        let Vertex { basics, moves, reduced } = &mut self.vertex;
        let cost = |variable: usize| self.costs[variable] + self.nudges[variable];
        let mut duals: Vec<f64> = basics.iter().map(|it| cost(it.variable as usize)).collect();
        self.factors.solve_transposed(&mut duals, meter);
        let slacks = self.columns..self.matrix.len();
        for variable in self.listed.iter().map(|&column| column as usize).chain(slacks) {
            if moves[variable] != 0 {
                let rows = &self.matrix[variable];
                let paid: f64 = rows.iter().map(|&row| duals[row as usize]).sum();
                reduced[variable] = cost(variable) - paid;
                if reduced[variable] * f64::from(moves[variable]) < -10.0 * DUAL_TOLERANCE {
                    moves[variable] = -moves[variable];
                }
                meter.add(6 + rows.len());
            }
        }
    }

    pub(super) fn compute_values(&mut self, meter: &mut Meter) {
        let mut levels: Vec<f64> = (self.bounds.iter().zip(&self.vertex.moves))
            .map(|(&(lo, hi), &way)| if way < 0 { hi } else { lo })
            .collect();
        self.vertex.basics.iter().for_each(|basic| levels[basic.variable as usize] = 0.0);
        let mut values = vec![0.0; self.vertex.basics.len()];
        for (variable, &level) in levels.iter().enumerate().filter(|(_, level)| **level != 0.0) {
            self.matrix[variable].iter().for_each(|&row| values[row as usize] -= level);
        }
        meter.add(levels.len() + 4 * values.len());
        self.factors.solve(&mut values, meter);
        self.vertex.basics.iter_mut().zip(values).for_each(|(basic, value)| basic.value = value);
        self.copy_bounds();
    }

    pub(super) fn copy_bounds(&mut self) {
        for basic in &mut self.vertex.basics {
            (basic.lo, basic.hi) = self.bounds[basic.variable as usize];
        }
    }
}
