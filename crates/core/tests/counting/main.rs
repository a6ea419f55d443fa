//! Every way to count, and to tell solutions apart, against the naive oracle.

mod distinct;
mod groups;
mod limits;
mod methods;
mod resuming;
mod spreading;
#[path = "../support/mod.rs"]
mod support;

use pavane_core::{BigUint, Problem, Search, Solver};

fn search(problem: &Problem) -> Search {
    Solver::new(problem).search().threads(1)
}

fn number(digits: &str) -> BigUint {
    digits.parse().unwrap()
}
