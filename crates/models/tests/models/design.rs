//! Block designs.

use std::collections::HashSet;

use pavane_models::{
    ModelError, Query,
    design::{Blocks, Design},
};

use crate::support::{all, classes, count, distinct, first};

/// The parameters, and whether it is resolvable.
type Case = (usize, usize, u32, bool);

fn design((v, k, lambda, is_resolvable): Case) -> Design {
    Design::new(v, k, lambda).unwrap().resolvable(is_resolvable)
}

fn assert_balanced(case @ (v, k, lambda, is_resolvable): Case, found: &Blocks) {
    let mut seen = HashSet::new();
    for block in found.blocks() {
        assert!(
            block.len() == k && block.is_sorted_by(|a, b| a < b) && block[k - 1] < v,
            "{case:?}"
        );
        assert!(seen.insert(block), "{case:?}");
    }
    for (a, b) in (0..v).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let together = found.blocks().filter(|block| block.contains(&a) && block.contains(&b));
        assert_eq!(together.count(), lambda as usize, "{case:?}");
    }
    for class in found.classes().iter().filter(|_| is_resolvable) {
        let mut points = class.concat();
        points.sort_unstable();
        assert!(points.into_iter().eq(0..v), "{case:?}");
    }
}

#[test]
fn small_designs_have_their_known_counts() {
    for (case, labelled, kinds) in [
        ((7, 3, 1, false), 30, 1),
        ((7, 4, 2, false), 30, 1),
        ((6, 3, 2, false), 12, 1),
        ((7, 3, 2, false), 120, 1),
        ((9, 3, 1, false), 840, 1),
        ((3, 3, 1, false), 1, 1),
        ((9, 3, 1, true), 840, 1),
        ((6, 2, 1, true), 6, 1),
        ((6, 3, 2, true), 0, 0),
        ((6, 3, 4, true), 1, 1),
        ((8, 4, 3, true), 30, 1),
        ((2, 2, 1, true), 1, 1),
    ] {
        let (every, different) = (all(&design(case)), classes(&design(case)));
        every.iter().chain(&different).for_each(|found| assert_balanced(case, found));
        assert_eq!((every.len(), different.len()), (labelled, kinds), "{case:?}");
    }
    let tournaments = design((8, 2, 1, true));
    assert_eq!((count(tournaments), distinct(tournaments)), (6240, 6));
    assert_eq!(distinct(design((8, 4, 3, false))), 4);
}

#[test]
fn larger_designs_are_found() {
    let plain = [
        (11, 5, 2),
        (11, 6, 3),
        (21, 5, 1),
        (37, 4, 1),
        (25, 5, 1),
        (19, 9, 4),
        (57, 8, 1),
        (10, 4, 2),
        (120, 119, 118),
    ];
    let resolvable = [(15, 3, 1), (16, 4, 1), (20, 2, 1), (12, 4, 3)];
    let with = |is_resolvable| move |(v, k, lambda)| (v, k, lambda, is_resolvable);
    for case in plain.map(with(false)).into_iter().chain(resolvable.map(with(true))) {
        assert_balanced(case, &first(design(case)));
    }
}

#[test]
fn failed_conditions_are_named() {
    for (case, reason) in [
        ((8, 3, 1, false), "λ(v−1)/(k−1) = 7/2"),
        ((11, 3, 1, false), "λv(v−1)/(k(k−1)) = 55/3"),
        ((7, 3, 1, true), "v/k = 7/3"),
        ((7, 3, 6, false), "λ is at most 5"),
        ((16, 6, 1, false), "Fisher"),
        ((10, 5, 4, true), "Bose"),
        ((22, 7, 2, false), "Bruck–Ryser–Chowla"),
        ((43, 7, 1, false), "Bruck–Ryser–Chowla"),
        ((36, 6, 1, false), "(43,7,1)"),
        ((15, 5, 2, false), "(22,7,2)"),
    ] {
        let mut query = Query::new(design(case));
        assert!(query.obstacle().unwrap().contains(reason), "{:?}", query.obstacle());
        assert_eq!(query.first(), Ok(None));
    }
}

#[test]
fn the_planes_that_are_ruled_out_are_those_of_bruck_and_ryser() {
    let is_out =
        |&n: &usize| Query::new(design((n * n + n + 1, n + 1, 1, false))).obstacle().is_some();
    assert_eq!((2..=31).filter(is_out).collect::<Vec<_>>(), [6, 14, 21, 22, 30]);
}

#[test]
fn senseless_and_vast_parameters_are_refused() {
    for (v, k, lambda) in [(1, 1, 1), (5, 6, 1), (5, 1, 1), (7, 3, 0), (2000, 3, 1)] {
        assert!(Design::new(v, k, lambda).is_err());
    }
    assert!(matches!(Query::new(design((57, 8, 1, false))).count(), Err(ModelError::TooLarge(_))));
}
