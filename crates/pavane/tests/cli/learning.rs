//! `learn`, `--model` and `--branch`.

use std::fs;

use crate::{harness::run, problems};

const Y_MODEL: &str = "crates/core/tests/engines/model-1.json";

#[test]
fn a_model_is_written_reported_and_applied() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for side in [2, 4, 6] {
        fs::write(path(&format!("{side}.dlx")), problems::dominoes(side)).unwrap();
    }
    let [small, medium, large, model] = ["2.dlx", "4.dlx", "6.dlx", "model.json"].map(path);
    let ended = run(&format!("learn {small} {large} {medium} --output {model} --threads 2"), "");
    ended.fails(0, &[&format!("held back {large}"), "the default rule"]);
    assert_eq!(run(&format!("count {large} --model {model}"), "").answer(), "6728\n");

    let hurried = run("learn examples/pentominoes.dlx --timeout 0.001", "");
    assert_eq!(hurried.code, Some(0));
    assert!(hurried.stderr.contains("time limit") && hurried.stderr.contains("changes nothing"));
    assert_eq!(run("count examples/queens.dlx --model -", hurried.stdout).answer(), "92\n");
}

#[test]
fn rules_change_no_answer() {
    let model = r#"{"version": 1, "weights": {"rivals": -2, "place": 1}}"#;
    for command in ["solve examples/queens.dlx --all --format indices", "queens 7 --count"] {
        let expected = run(command, "").lines();
        assert_eq!(run(&format!("{command} --branch fewest"), "").lines(), expected);
        assert_eq!(run(&format!("{command} --model -"), model).lines(), expected);
    }
    let unsuited = run(&format!("count examples/queens.dlx --model {Y_MODEL}"), "");
    assert_eq!((unsuited.code, &*unsuited.stdout), (Some(0), "92\n"));
    assert!(unsuited.stderr.contains("does not suit"), "{unsuited:?}");
}

#[test]
fn bad_models_and_arguments_are_refused() {
    let count = |more: &str, input| run(&format!("count examples/queens.dlx {more}"), input);
    count("--model -", r#"{"version": 1, "weights": {"#).fails(2, &["not a branching model"]);
    count("--model -", r#"{"version": 7}"#).fails(2, &["version 7"]);
    count("--model examples/pizza.json", "").fails(2, &["pizza.json", "not a branching model"]);
    count("--model absent.json", "").fails(2, &["absent.json"]);
    count("--branch most", "").fails(2, &["auto and fewest"]);
    count(&format!("--branch fewest --model {Y_MODEL}"), "").fails(2, &["cannot be used with"]);
    run("learn", "").fails(2, &["FILE"]);
    run("learn examples/queens.dlx absent.dlx", "").fails(2, &["absent.dlx"]);
    run("learn examples/queens.dlx --output absent/model.json", "").fails(4, &["cannot write"]);
}
