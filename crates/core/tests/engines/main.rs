//! Every engine, instruction set and thread count against the naive oracle.

mod agreement;
mod branching;
mod budgets;
mod estimates;
mod extremes;
mod stopping;
#[path = "../support/mod.rs"]
mod support;

use pavane_core::{Engine, Search, Solver, simd::InstructionSet};
use support::oracle::{self, Solutions};

/// The engines that walk every node themselves, on one thread.
fn searches(solver: &Solver) -> impl Iterator<Item = Search> {
    Engine::ON_CPU.iter().map(|&engine| solver.search().engine(engine).threads(1))
}

/// Checks the solutions and the count of one search.
#[track_caller]
fn assert_finds(mut search: Search, expected: &Solutions, case: &str) {
    let found = oracle::sorted(search.all().unwrap().iter().map(|solution| &solution[..]));
    assert!(found == *expected, "{case}: {} for {}: {search:?}", found.len(), expected.len());
    assert_eq!(search.count().unwrap(), expected.len().into(), "{case}: {search:?}");
}

/// Checks every engine, and that the instruction set does not even change the order.
#[track_caller]
fn assert_all_find(solver: &Solver, expected: &Solutions, case: &str) {
    for search in searches(solver) {
        assert_finds(search.clone(), expected, case);
        assert_finds(search.threads(3), expected, case);
    }
    for engine in [Engine::Auto, Engine::Bits] {
        let list = |simd| solver.search().engine(engine).threads(1).instruction_set(simd).all();
        let [baseline, avx2, avx512] = InstructionSet::ALL.map(list);
        assert!(baseline == avx2 && avx2 == avx512, "{case}: the order varies under {engine}");
    }
}
