//! The bundled problems.

use std::fs;

use crate::harness::{root, run};

const COUNTS: [(&str, u32); 8] = [
    ("colours.dlx", 2),
    ("flights.spp", 4),
    ("knuth.csv", 1),
    ("pentominoes.dlx", 9356),
    ("pizza.json", 7),
    ("queens.dlx", 92),
    ("talks.dlx", 4),
    ("word-square.dlx", 4),
];

#[test]
fn each_example_has_its_solutions() {
    let entries = fs::read_dir(root().join("examples")).unwrap();
    assert_eq!(entries.flatten().filter(|entry| entry.path().is_file()).count(), COUNTS.len());
    for (name, count) in COUNTS {
        assert_eq!(
            run(&format!("count examples/{name}"), "").answer(),
            format!("{count}\n"),
            "{name}"
        );
    }
}
