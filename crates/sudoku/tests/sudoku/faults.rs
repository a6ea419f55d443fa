//! A bad line is named, and costs no other line its answer.

use pavane_sudoku::{Puzzle, Reader};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{PUZZLE, SMALL, SOLUTION, read, rows};

/// The puzzles, with each error cut down to its line.
fn outline(text: &str) -> Vec<String> {
    read(text).iter().map(|read| read.split(':').next().unwrap().to_owned()).collect()
}

fn bad_lines() -> Vec<String> {
    let cut = [1, 3, 4, 9, 16, 25, 36, 40, 49, 64, 80].map(|length| PUZZLE[..length].to_owned());
    let spoilt = ["?", "A", "é", " ", ",", "\0", "77"].map(|with| PUZZLE.replacen('7', with, 1));
    let other = [
        "not a puzzle".to_owned(),
        "none".to_owned(),
        format!("{} 7", &PUZZLE[..80]),
        format!("{},{SOLUTION}", &PUZZLE[..80]),
        "z".repeat(81),
        "1".repeat(729),
        "1".repeat(1_000_000),
    ];
    [&cut[..], &spoilt, &other].concat()
}

#[test]
fn a_bad_line_anywhere_among_lines() {
    for bad in bad_lines() {
        let shown = &bad[..bad.len().min(90)];
        for good in [PUZZLE, SMALL, ".2.4.4.221434321"] {
            let between = outline(&format!("{good}\n{bad}\n{good}\n"));
            assert_eq!(between, [good, "line 2", good], "{shown}");
            let around = outline(&format!("{bad}\n\n{good}\n{bad}"));
            assert_eq!(around, ["line 1", good, "line 4"], "{shown}");
        }
        assert_eq!(outline(&bad), ["line 1"], "{shown}");
    }
}

#[test]
fn each_of_many_bad_lines_is_named() {
    let mut lines = bad_lines();
    lines.extend(vec!["what".to_owned(); 200]);
    for order in [lines.clone(), lines.into_iter().rev().collect()] {
        let named = (1..=order.len()).map(|line| format!("line {line}"));
        let expected: Vec<_> = named.chain([PUZZLE.to_owned()]).collect();
        assert_eq!(outline(&format!("{}\n{PUZZLE}", order.join("\n"))), expected);
    }
}

#[test]
fn a_spoilt_grid_is_one_error() {
    let grid = rows(PUZZLE, "");
    for row in ["8...6...", "8...6...33", "8..?6...3", "eight"] {
        let spoilt = grid.replace("8...6...3", row);
        assert_eq!(outline(&format!("{grid}{spoilt}{grid}")), [PUZZLE, "line 13", PUZZLE], "{row}");
    }
    let short = grid.replace("8...6...3\n", "");
    for gap in ["\n", "Grid 02\n"] {
        let read = outline(&format!("{short}{gap}{grid}{gap}{grid}"));
        assert!(read[0].starts_with("line") && read[1..] == [PUZZLE, PUZZLE], "{read:?}");
    }
    assert_eq!(read(&short), ["line 1: the grid that starts here has 8 rows of 9 cells"]);
}

#[test]
fn a_solution_never_stands_in_for_a_spoilt_puzzle() {
    let text = format!("puzzle,solution\n,{SOLUTION}\n5.3E+80,{SOLUTION}\n{PUZZLE},{SOLUTION}\n");
    assert_eq!(outline(&text), ["line 2", "line 3", PUZZLE]);
    assert_eq!(outline(&format!("givens,solution\n,{SOLUTION}\n")), ["line 2"]);
}

#[test]
fn each_spoilt_row_of_a_table_is_named() {
    let first = format!("1,{},easy one\n2,{PUZZLE},easy one\n", &PUZZLE[..30]);
    assert_eq!(outline(&first), ["line 1", PUZZLE]);
    let missing = format!("id,puzzle,solution,level\n1,,,\n2,,,\n3,,,\n4,,,\n5,{PUZZLE},,\n");
    assert_eq!(outline(&missing), ["line 2", "line 3", "line 4", "line 5", PUZZLE]);
}

#[test]
fn a_list_on_one_line_does_not_pass_for_its_first_puzzle() {
    for entry in [format!("\"{PUZZLE}\""), format!("{{\"puzzle\": \"{PUZZLE}\"}}")] {
        assert_eq!(read(format!("[{entry}]")), [PUZZLE]);
        assert_eq!(read(format!("[{entry}, {entry}]")), [PUZZLE; 2]);
        assert!(read(format!("[{entry}, {entry}]").replace('"', "'"))[0].contains("several"));
    }
}

#[test]
fn a_grid_with_a_strange_blank_does_not_pass_for_a_note() {
    let grid = rows(PUZZLE, "");
    for blank in ["?", "o"] {
        let odd = PUZZLE.replace('.', blank);
        let between = format!("{grid}\n{}\n{grid}", rows(&odd, " "));
        assert_eq!(outline(&between), [PUZZLE, "line 11", PUZZLE]);
        assert_eq!(outline(&format!("{grid}{odd}\n")), [PUZZLE, "line 10"]);
    }
}

#[test]
fn a_word_in_a_blocks_first_row_is_no_title() {
    let block = rows(PUZZLE, ",").replace('.', "");
    let read = read(format!("{},,,,,,,,\n{block}", block.replacen('7', "seven", 1)));
    assert!(read[0].starts_with("line 1: the text in cell 5 is neither"), "{read:?}");
    assert_eq!(read[1..], [PUZZLE]);
}

#[test]
fn empty_rows_that_could_belong_to_a_block_are_not_guessed_at() {
    let block = rows(&format!("{}.........", &PUZZLE[..72]), ",").replace('.', "");
    let read = read(format!(",,,,,,,,\n{block}"));
    assert!(matches!(&read[..], [error] if error.contains("empty rows")), "{read:?}");
}

#[test]
fn nor_are_empty_columns() {
    let block = rows(PUZZLE, ",").replace('.', "");
    let narrow = block.lines().map(|row| format!(",{},\n", row.rsplit_once(',').unwrap().0));
    let read = read(format!(",,,,,,,,,\n{}", narrow.collect::<String>()));
    assert!(matches!(&read[..], [error] if error.contains("empty columns")), "{read:?}");
}

#[test]
fn messages_name_the_cause() {
    let cause = |text: &str| text.parse::<Puzzle>().unwrap_err().to_string();
    assert_eq!(cause(&PUZZLE[1..]), "line 1: there are 80 cells; a 9×9 grid has 81");
    assert!(cause(&PUZZLE.replacen('7', "?", 1)).starts_with("line 1: `?` in cell 5 is neither"));
    assert_eq!(cause(""), "line 1: there is no puzzle");
    assert_eq!(cause(&format!("{PUZZLE}\n{PUZZLE}")), "line 2: a second puzzle starts here");
    assert!(cause(&".".repeat(37 * 37)).contains("4 to 36 rows"));
}

fn pieces() -> impl Strategy<Value = String> {
    let words = [
        "\n",
        "\n",
        "\n",
        "\r",
        " ",
        ",",
        "\t",
        "|",
        "-",
        ".",
        "0",
        "12",
        "A",
        "é",
        "\"",
        "#",
        "rules:",
        "regions:",
        "cages:",
        "a=3",
        "aabb\n",
        "1...\n",
        ",,,\n",
        "----\n",
        "53..7....\n",
        ",,,,,,,,\n",
        "puzzle,solution\n",
        SMALL,
        PUZZLE,
    ];
    let piece =
        (prop::sample::select(words.to_vec()), prop::sample::select(vec![1, 1, 1, 4, 9, 16]));
    let piece = piece.prop_map(|(word, times)| word.repeat(times));
    prop::collection::vec(piece, 0..25).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_costs_the_next_line_its_puzzle(text in pieces()) {
        let last = Reader::new(format!("{text}\n{PUZZLE}\n").as_bytes()).last().unwrap();
        if !text.contains(':') && !text.contains("puzzle") {
            prop_assert_eq!(last.unwrap().to_string(), PUZZLE);
        }
    }
}
