//! Problems beyond the sizes at which the engines change their ways.

use pavane_core::{Cube, Engine, Multiplicity, Problem, SearchError, Solver};

use crate::{
    assert_all_find, searches,
    support::{oracle, problems},
};

#[track_caller]
fn assert_count(problem: &Problem, expected: u64) {
    for mut search in searches(&Solver::new(problem)) {
        assert_eq!(search.count().unwrap(), expected.into(), "{search:?}");
    }
}

/// One item with these bounds, in `options` options.
fn choose(times: Multiplicity, options: usize) -> Problem {
    let mut builder = Problem::builder();
    let item = builder.primary_with("a", times).unwrap();
    (0..options).for_each(|_| _ = builder.add_option([item]).unwrap());
    builder.build()
}

#[test]
fn more_options_for_an_item_than_a_lane_can_count() {
    for options in [254, 255, 256, 257, 600, 9000] {
        assert_count(&choose(Multiplicity::ONCE, options), options as u64);
    }
    assert_count(&choose(Multiplicity::ONCE, 150_000), 150_000);
    assert_count(&choose(Multiplicity::exactly(2), 600), 600 * 599 / 2);
    assert_count(&choose(Multiplicity::between(0, 2), 300), 1 + 300 + 300 * 299 / 2);
}

#[test]
fn bounds_around_what_a_lane_can_hold() {
    for lo in [253, 254, 255, 256] {
        let options = u64::from(lo) + 2;
        let pairs = options * (options - 1) / 2;
        assert_count(&choose(Multiplicity::exactly(lo), options as usize), pairs);
        assert_count(&choose(Multiplicity::between(lo, lo + 1), options as usize), pairs + options);
        assert_count(&choose(Multiplicity::at_least(lo), options as usize), pairs + options + 1);
    }
    assert_count(&choose(Multiplicity::between(1, u32::MAX), 10), 1023);
    assert_count(&choose(Multiplicity::exactly(u32::MAX), 10), 0);
}

#[test]
fn tables_too_large_to_keep_every_effect() {
    for per_item in [300, 4200] {
        // Two options go together only if they give the secondary item the same colour.
        let mut builder = Problem::builder();
        let items = ["a", "b"].map(|name| builder.primary(name).unwrap());
        let shared = builder.secondary("x").unwrap();
        for (item, option) in items.iter().flat_map(|&item| (0..per_item).map(move |n| (item, n))) {
            builder.option().item(item).coloured(shared, &(option / 3).to_string()).add().unwrap();
        }
        assert_count(&builder.build(), 3 * per_item);
    }
}

#[test]
fn threads_share_a_root_with_hundreds_of_branches() {
    let solver = Solver::new(&problems::partitions(10));
    for search in searches(&solver) {
        let mut search = search.threads(4);
        let mut found = search.all().unwrap();
        assert_eq!(found.len(), 115_975, "{search:?}");
        found.sort_unstable();
        assert!(found.windows(2).all(|pair| pair[0] != pair[1]), "{search:?}");
    }
}

#[test]
fn a_wide_node_that_is_halved_can_be_handed_back() {
    let solver = Solver::new(&problems::partitions(9));
    let (mut cubes, mut found) = (vec![Cube::default()], 0);
    while let Some(cube) = cubes.pop() {
        let portion = solver.search().engine(Engine::Cells).within(&cube).advance(9000).unwrap();
        found += portion.solutions.len();
        cubes.extend(portion.rest);
    }
    assert_eq!(found, 21_147);
}

#[test]
fn solutions_of_any_length_are_in_ascending_order() {
    for length in [15, 16, 17, 32, 33, 127, 128, 129] {
        // The later an item, the earlier its options. The first three items have two each.
        let rows = (0..length).rev().chain(0..3).map(|item| [item]);
        let problem = Problem::from_rows(length, 0, rows).unwrap();
        assert_all_find(&Solver::new(&problem), &oracle::solutions(&problem), "a long solution");
        for solution in Solver::new(&problem).search().engine(Engine::Bits).all().unwrap() {
            assert!(solution.len() == length && solution.is_sorted());
        }
    }
}

#[test]
fn a_search_deeper_than_the_machine_stack() {
    let items = 200_000;
    let forced = Problem::from_rows(items, 0, (0..items).map(|item| [item])).unwrap();
    assert_count(&forced, 1);
    let mut strip = Solver::new(&problems::dominoes(2, 3000)).search().threads(1);
    for &engine in Engine::ON_CPU {
        strip = strip.engine(engine);
        assert_eq!(strip.first().unwrap().unwrap().len(), 3000);
    }
}

#[test]
fn an_option_that_does_not_exist_is_an_error() {
    let solver = Solver::new(&problems::queens(4));
    for mut search in [solver.search().given([16]), solver.search().bar([99])] {
        assert!(matches!(search.count(), Err(SearchError::NoSuchOption { options: 16, .. })));
        assert!(matches!(search.solutions().next(), Some(Err(SearchError::NoSuchOption { .. }))));
    }
}
