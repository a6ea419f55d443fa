//! Puzzles in JSON.

use pavane_sudoku::{Format, Task};
use serde_json::{Value, json};

use crate::{PUZZLE, SMALL, SOLUTION, answers, read};

fn cells(line: &str) -> Vec<u32> {
    line.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect()
}

fn rows(line: &str) -> Value {
    cells(line).chunks(line.len().isqrt()).collect()
}

#[test]
fn the_layout_of_a_document_does_not_matter() {
    let strings: Vec<_> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    let nulls: Vec<_> = cells(PUZZLE).into_iter().map(|it| Some(it).filter(|&it| it > 0)).collect();
    for (value, expected) in [
        (json!({"id": 7, "answer": SOLUTION, "puzzle": PUZZLE, "tags": ["a{"]}), vec![PUZZLE]),
        (json!({"end": SOLUTION, "start": PUZZLE, "title": "One for a Monday"}), vec![PUZZLE]),
        (json!({"solution": SOLUTION}), vec![SOLUTION]),
        (json!({"answer": rows(SOLUTION), "board": rows(PUZZLE)}), vec![PUZZLE]),
        (json!({"data": {"solution": rows(SOLUTION), "value": rows(PUZZLE)}}), vec![PUZZLE]),
        (json!({"grid": nulls}), vec![PUZZLE]),
        (json!({"grid": strings}), vec![PUZZLE]),
        (json!({"puzzles": [PUZZLE, SMALL]}), vec![PUZZLE, SMALL]),
        (json!({"easy": [SMALL], "hard": [PUZZLE]}), vec![SMALL, PUZZLE]),
        (json!([{"puzzle": PUZZLE, "solution": SOLUTION}, {"puzzle": SMALL}]), vec![PUZZLE, SMALL]),
        (json!([rows(PUZZLE), rows(SMALL)]), vec![PUZZLE, SMALL]),
        (rows(PUZZLE), vec![PUZZLE]),
    ] {
        for text in [format!("{value}\n"), format!("{value:#}\n")] {
            assert_eq!(read(&text), expected, "{text}");
            assert_eq!(read(format!("// two\n{text}{text}")), expected.repeat(2), "{text}");
        }
    }
}

#[test]
fn answers_keep_the_order_of_a_long_document() {
    let text = format!("{:#}\n", json!({"puzzle": PUZZLE, "solution": SOLUTION})).repeat(3000);
    assert_eq!(answers(Task::Solve, Format::Lines, &text), format!("{SOLUTION}\n").repeat(3000));
    assert_eq!(read(format!(r#"{{"z": "{PUZZLE}", "a": "{SMALL}"}}"#)), [PUZZLE, SMALL]);
}

#[test]
fn faults_name_their_lines() {
    let entry = format!("{{\"puzzle\": \"{PUZZLE}\"}}");
    let read_list = read(format!("[\n{entry},\n{{\"id\": 2}},\n{entry}\n]"));
    assert_eq!(read_list, [PUZZLE, "line 3: this holds no puzzle", PUZZLE]);
    assert_eq!(read(format!("[\n{entry},\n]")), ["line 3: not valid JSON: expected value"]);
    assert!(read(format!("[\n{entry},\n"))[0].starts_with("line 2: not valid JSON: EOF"));
    assert!(read(format!("{}{entry}{}", "[\n".repeat(9999), "]".repeat(9999)))[0].contains("32"));
    // A line that was cut short costs its neighbours nothing.
    assert_eq!(read(format!("{entry}\n{{\"puzzle\": \"53..7\n{entry}"))[2], PUZZLE);
}
