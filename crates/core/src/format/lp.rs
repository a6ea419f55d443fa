//! The CPLEX LP format, which HiGHS, SCIP, CBC, GLPK and Gurobi read too.
//!
//! The program is the [`Model`] of the relaxation with whole variables. The format allows few
//! characters in a name, so variables and rows are numbered, and items are named in comments.

use std::{
    fmt::Display,
    io::{self, Write},
};

use crate::{
    Problem,
    relax::{Model, Row},
};

/// Readers limit the length of a line, some to 255 bytes.
const TERMS_PER_LINE: usize = 6;
const NAME_LENGTH: usize = 20;

/// A variable that is always 0, since the format has no empty sum.
const ZERO: &str = "zero";

pub(super) fn write(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let model = Model::new(problem, |option| problem.cost(option));
    let variable = |column: usize| match column.checked_sub(model.options) {
        None => format!("x{}", column + 1),
        Some(class) => format!("y{}", class + 1),
    };
    writeln!(out, "\\ Exact cover. Variable xN says that option N is chosen.")?;
    write!(out, "Minimize\n cost:")?;
    let term = |(column, cost): (usize, &i64)| {
        format!(
            "{} {} {}",
            if *cost < 0 { '-' } else { '+' },
            cost.unsigned_abs(),
            variable(column)
        )
    };
    write_sum(model.costs[..model.options].iter().enumerate().map(term), out)?;

    write!(out, "\nSubject To\n never: + {ZERO}")?;
    let unchoosable = problem.unchoosable();
    write_terms(unchoosable.map(|option| format!("+ {}", variable(option.index()))), out)?;
    writeln!(out, " = 0")?;
    for (index, (row, columns)) in model.rows.iter().zip(model.holders().iter()).enumerate() {
        let name = problem.item_name(row.item);
        let short: String = name.chars().take(NAME_LENGTH).collect();
        let rest = if short.len() < name.len() { "..." } else { "" };
        writeln!(out, "\\ item {}{rest}", short.escape_debug())?;
        for (suffix, relation, bound) in constraints(row, columns.len()) {
            write!(out, " r{}{suffix}:", index + 1)?;
            write_sum(columns.iter().map(|&it| format!("+ {}", variable(it as usize))), out)?;
            writeln!(out, " {relation} {bound}")?;
        }
    }
    write!(out, "Binary\n {ZERO}")?;
    write_terms((0..model.columns.len()).map(variable), out)?;
    writeln!(out, "\nEnd")
}

/// Not every reader takes a range, so that becomes two rows.
fn constraints(row: &Row, length: usize) -> impl Iterator<Item = (&str, &str, u32)> {
    let is_exact = row.lo == row.hi;
    let lower = (!is_exact && row.lo > 0).then_some(("_lo", ">=", row.lo));
    let upper = (!is_exact && (row.hi as usize) < length).then_some(("_hi", "<=", row.hi));
    [is_exact.then_some(("", "=", row.lo)), lower, upper].into_iter().flatten()
}

fn write_sum(terms: impl ExactSizeIterator<Item = String>, out: &mut impl Write) -> io::Result<()> {
    if terms.len() == 0 { write!(out, " + {ZERO}") } else { write_terms(terms, out) }
}

fn write_terms(terms: impl Iterator<Item = impl Display>, out: &mut impl Write) -> io::Result<()> {
    terms.enumerate().try_for_each(|(at, term)| {
        let space = if at > 0 && at % TERMS_PER_LINE == 0 { "\n   " } else { " " };
        write!(out, "{space}{term}")
    })
}
