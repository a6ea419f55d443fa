//! Completions and manual pages.

use std::fs;

use crate::harness::{finish, pavane, run};

#[test]
fn every_shell_completes_inner_commands_and_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(&format!("completions {shell}"), "").answer();
        assert!(script.contains("dominate") && script.contains("resolvable"), "{shell}");
    }
}

#[test]
fn every_command_has_a_page_with_examples() {
    let folder = tempfile::tempdir().unwrap();
    finish(pavane("man --into").arg(folder.path()), "").answer();
    let page = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(page("pavane.1"), run("man", "").answer());
    assert!(page("pavane-graph-colour.1").contains(r"\-\-colours"));
    for entry in fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(page(&name).split_once(".SH EXAMPLES").unwrap().1.contains("pavane "), "{name}");
    }
}
