//! `count --part` and `merge`.

use std::fs;

use crate::harness::{finish, pavane, run};

fn parts(command: &str, count: usize) -> Vec<String> {
    (1..=count).map(|part| run(&format!("{command} --part {part}/{count}"), "").answer()).collect()
}

#[test]
fn the_parts_add_up() {
    for (command, total) in [
        ("count examples/queens.dlx --method walk", "92\n"),
        ("count examples/queens.dlx --distinct", "12\n"),
        ("queens 11 --count", "2680\n"),
        ("queens 3 --count", "0\n"),
        ("latin 6 --count", "812851200\n"),
    ] {
        assert_eq!(run("merge -", parts(command, 3).concat()).answer(), total, "{command}");
    }
}

#[test]
fn the_split_is_the_same_on_every_machine() {
    let command = "queens 12 --count --part 2/5";
    let result = run(&format!("{command} --threads 1"), "").answer();
    let mut other = pavane(&format!("{command} --threads 3 --seed 7 --branch fewest --memory 1M"));
    assert_eq!(finish(other.env("PAVANE_SIMD", "baseline"), "").answer(), result);
}

#[test]
fn merge_names_what_is_wrong() {
    let (folder, queens) = (tempfile::tempdir().unwrap(), "count examples/queens.dlx");
    let good = parts(queens, 5);
    let merge = |last: &str| {
        let texts = [good[0].as_str(), good[1].as_str(), last];
        (["a", "b", "c"].iter().zip(texts))
            .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        finish(pavane("merge c a b").current_dir(&folder), "")
    };
    merge(&good[4]).fails(2, &["parts 3-4 of 5 are missing"]);
    merge(&good[1]).fails(2, &["part 2 of 5 is repeated: it is in c and in b"]);
    merge(&parts("count examples/knuth.csv", 5)[2]).fails(2, &["c does not go", "another problem"]);
    merge(&parts(queens, 3)[2]).fails(2, &["c does not go", "one of 3 parts, not of 5"]);
    merge(&parts(&format!("{queens} --bar 1"), 5)[2]).fails(2, &["c does not go", "question"]);
    merge(&parts(&format!("{queens} --method walk"), 5)[2])
        .fails(2, &["c does not", "another way"]);
    merge(&good[2].replace("\"part\":3", "\"part\":4")).fails(2, &["c: the result is damaged"]);
    merge(&good[2][..50]).fails(2, &["c: ", "cut short"]);
    merge("").fails(2, &["c: it is empty"]);
    merge("92\n").fails(2, &["c: this is not the result of a part"]);
    let laid_out = format!("\u{feff}{}", good[2..].concat().replace(",\"", ",\r\n  \""));
    assert_eq!(merge(&laid_out).answer(), "92\n");
}

#[test]
fn a_part_is_checked() {
    for part in ["0/4", "5/4", "3", "1/0", "1/9999999"] {
        run(&format!("count examples/queens.dlx --part {part}"), "").fails(2, &["I/N"]);
    }
    run("count examples/queens.dlx --part 1/2 --limit 5", "").fails(2, &["--limit"]);
    run("queens 8 --part 1/2", "").fails(2, &["--part needs --count"]);
}

#[test]
fn version_1_still_merges() {
    assert_eq!(run("merge crates/pavane/tests/stored/parts-1.json", "").answer(), "1787\n");
}
