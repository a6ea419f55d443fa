//! Counts of exact-cover problems.

use std::time::Duration;

use pavane::{
    BigUint, Engine, Method, Problem, Search, SearchError, Solver, StopReason, verify::Verifier,
};
use pavane_gpu::cover::{Counter, Table};

use crate::support::{
    oracle,
    problems::{self, Planted},
};

pub fn on_gpu(problem: &Problem) -> Search {
    Solver::new(problem).search().engine(Engine::Gpu).threads(1)
}

/// Checks a count against the CPU's, and gives the GPU's share of the nodes.
#[track_caller]
fn share(mut search: Search) -> f64 {
    let expected = search.clone().engine(Engine::Auto).method(Method::Walk).count().unwrap();
    assert_eq!(search.count().unwrap(), expected);
    search.statistics().gpu_nodes as f64 / search.statistics().nodes as f64
}

pub fn tiny_problems_agree_with_the_oracle() {
    // While one solver holds the device's memory, the others need not make it anew.
    let mut holder = on_gpu(&problems::queens(6));
    assert_eq!(holder.count().unwrap(), 4u32.into());
    let mut gpu_nodes = 0;
    for seed in 0..1500 {
        let problem = problems::tiny(seed);
        let (all, cube) = (oracle::solutions(&problem), problems::cube(&problem, seed));
        let mut search = on_gpu(&problem);
        assert_eq!(search.count().unwrap(), all.len().into(), "seed {seed}");
        gpu_nodes += search.statistics().gpu_nodes;
        let expected = oracle::within(&all, &cube).len();
        assert_eq!(search.within(&cube).count().unwrap(), expected.into(), "seed {seed}");
    }
    assert!(gpu_nodes > 500, "only {gpu_nodes} nodes were the GPU's");
}

pub fn larger_problems_with_colours_agree_with_the_cpu() {
    let shapes =
        [(30, 0, 14, 4), (40, 6, 24, 6), (64, 12, 40, 10), (96, 4, 60, 16), (120, 2, 110, 22)];
    for (seed, (primary, secondary, solutions, width)) in (0..).zip(shapes) {
        let problem = Planted { primary, counted: 0, secondary, solutions, width }.problem(seed);
        assert!(share(on_gpu(&problem)) > 0.0, "shape {seed}");
        share(on_gpu(&problem).within(&problems::cube(&problem, seed)));
    }
}

/// Tables go to the kernel whole here, since the engine might cut them small.
pub fn the_kernel_takes_tables_of_every_width() {
    let mut counter = Counter::open().unwrap();
    for (seed, (primary, options)) in
        (0..).zip([(20, 128), (31, 129), (33, 300), (64, 512), (96, 700), (96, 1024), (120, 768)])
    {
        let planted =
            Planted { primary, counted: 0, secondary: 0, solutions: 400, width: primary / 3 };
        let planted = planted.problem(seed);
        let items = |option| planted.option_items(option).iter().map(|item| item.index());
        let rows =
            planted.options().rev().take(options).map(|option| items(option).collect::<Vec<_>>());
        let (rows, mut table) = (rows.collect::<Vec<_>>(), Table::default());
        assert!(rows.len() == options && table.begin(options, primary, primary / 3));
        for (option, row) in rows.iter().enumerate() {
            let row: Vec<u16> = row.iter().map(|&item| item as u16).collect();
            row.iter().for_each(|&item| table.set(item, option));
            table.add_option(&row);
        }
        counter.add(
            &table,
            Solver::new(&Problem::from_rows(primary, 0, rows).unwrap()).search().count().unwrap(),
        );
    }
    let mut finished = 0;
    while !counter.is_empty() {
        counter.turn(true).unwrap();
        for (expected, count) in counter.receive().into_iter().flatten() {
            assert_eq!(count.solutions.map(BigUint::from), Some(expected));
            finished += 1;
        }
    }
    assert_eq!(finished, 7);
}

pub fn a_long_count_takes_many_slices_on_any_threads() {
    for threads in [1, 3] {
        let mut search = on_gpu(&problems::queens(12)).threads(threads);
        assert_eq!(search.count().unwrap(), 14_200u32.into());
        assert!(search.statistics().gpu_nodes > search.statistics().nodes / 10 * 9);
    }
    assert!(share(on_gpu(&problems::dominoes(6, 7))) > 0.9);
}

/// Few options make a large tree here, so the first table is the whole problem, and too much.
pub fn subtrees_that_are_given_up_are_counted_once() {
    let items: Vec<_> = (0..13).map(|item| format!("i{item}")).collect();
    let options = items.iter().map(|item| format!("{item}\n").repeat(3));
    let problem = problems::dlx(&(items.join(" ") + "\n" + &options.collect::<String>()));
    let mut search = on_gpu(&problem);
    assert_eq!(search.count().unwrap(), BigUint::from(3u32).pow(13));
    assert!(search.statistics().gpu_nodes > 1_000_000);
}

pub fn what_does_not_fit_runs_on_the_cpu() {
    let counted = Planted { primary: 16, counted: 3, secondary: 2, solutions: 5, width: 4 };
    assert_eq!(share(on_gpu(&counted.problem(1))), 0.0);
    let many_items = Planted { primary: 200, counted: 0, secondary: 0, solutions: 4, width: 8 };
    assert!(share(on_gpu(&many_items.problem(2))) < 1.0);

    let queens = problems::queens(8);
    let listed = on_gpu(&queens).all().unwrap();
    assert_eq!(listed.len(), 92);
    assert!(listed.iter().all(|solution| Verifier::new(&queens).check(solution).is_ok()));
    assert_eq!(on_gpu(&queens).count_distinct().unwrap(), 12u32.into());
}

pub fn limits_hold_and_the_solver_can_be_used_again() {
    let search = on_gpu(&problems::queens(24));
    assert_eq!(search.clone().limit(5).count().unwrap(), 5u32.into());
    let late = search.clone().timeout(Duration::from_millis(50)).count();
    assert!(matches!(late, Err(SearchError::Stopped { reason: StopReason::TimeLimit, .. })));
    // Subtrees of those searches are still on the device, and must not be counted here.
    let start = search.clone().engine(Engine::Auto).first().unwrap().unwrap();
    share(search.given(start[..11].iter().copied()));
}
