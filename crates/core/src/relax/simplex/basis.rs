//! A basis apart from its program, so that it can be kept and carried over to another.

/// A basis to start from: the basic variables, columns before slacks, with their edge weights.
#[derive(Clone, Debug)]
pub(crate) struct Basis(pub(super) Vec<(u32, f32)>);

impl Basis {
    /// The basis of all slacks.
    pub fn of_slacks(columns: usize, rows: usize) -> Self {
        Self((columns..columns + rows).map(|slack| (slack as u32, 1.0)).collect())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// This basis of a program with `old` columns, for one with `new` columns. `column` gives the
    /// new numbers. A column that has none is replaced by some slack.
    pub fn renumbered(
        &self,
        old: usize,
        new: usize,
        column: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        let renumber = |&(variable, weight): &(u32, f32)| {
            let variable = variable as usize;
            let slack = variable.checked_sub(old).map(|row| new + row);
            Some((slack.or_else(|| column(variable))? as u32, weight))
        };
        Self(self.0.iter().filter_map(renumber).collect())
    }
}
