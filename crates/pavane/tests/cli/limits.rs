//! Requests past the limits get a clear refusal, and no failure costs an earlier result.

use std::{fs, process::Command};

use crate::harness::{finish, pavane};

/// The command, with so many KiB of address space where the system can cap that.
fn capped(arguments: &str, kibibytes: u32) -> Command {
    let mut command = pavane(arguments);
    if cfg!(target_os = "linux") {
        let (program, piped) = (command.get_program().to_owned(), std::process::Stdio::piped);
        command = Command::new("sh");
        command.args(["-c", &format!("ulimit -v {kibibytes}; exec \"$0\" \"$@\"")]).arg(program);
        command.args(arguments.split(' ')).env_remove("RUST_BACKTRACE");
        command.stdin(piped()).stdout(piped()).stderr(piped());
    }
    command
}

/// Asserts how a run fails, and that it leaves its `--output` as it was.
#[track_caller]
fn assert_fails(mut command: Command, input: &str, code: i32, part: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("result");
    fs::write(&path, "earlier").unwrap();
    finish(command.arg("--output").arg(&path), input).fails(code, &[part]);
    assert_eq!(fs::read_to_string(path).unwrap(), "earlier");
}

#[test]
fn vast_requests_are_refused_in_little_memory() {
    let nested = format!("{{\"version\":1,\"items\":{}", "[".repeat(50_000));
    for (arguments, input, part) in [
        ("queens 1000000", "", "to 4000 rows"),
        ("design 1000 10 1 --threads 1", "", "at most 5000"),
        ("design 1000 10 1 --count", "", "64 million"),
        ("design 1000000 3 1", "", "to 1000 points"),
        ("latin 1000000", "", "to 256 rows"),
        ("latin 200 --mate --count", "", "64 million"),
        ("tile --pieces pentominoes --board 100000x100000", "", "4 million cells"),
        ("jigsaw -", "board 100000x100000\na b c d", "64 million"),
        ("graph match -", "p edge 1000000000000 0", "5000000 vertices"),
        ("graph colour - --colours 1000000000000 --count", "a b", "64 million"),
        ("sudoku generate 1 --size 100000", "", "to 36 rows"),
        ("sudoku generate 1000000 --format svg", "", "600 puzzles"),
        ("solve - --from spp", "3 1000000000000", "claims 1000000000000 columns"),
        ("count -", "1000000000000|a\na", "exceeds 4294967295"),
        ("count - --from json", &nested, "not valid JSON"),
    ] {
        assert_fails(capped(arguments, 1 << 20), input, 2, part);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn input_without_end_is_refused() {
    for command in ["tile", "jigsaw", "latin", "schedule /dev/zero", "sudoku generate 1 --rules"] {
        assert_fails(capped(&format!("{command} /dev/zero"), 1 << 20), "", 2, " MiB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_lack_of_memory_is_a_limit_and_no_crash() {
    for arguments in ["queens 4000", "count /dev/zero"] {
        assert_fails(capped(arguments, 200 << 10), "", 3, "stopped: out of memory");
    }
}

#[test]
fn a_file_that_holds_no_sudoku_replaces_no_answers() {
    assert_fails(pavane("sudoku solve -"), "Dear reader,\n", 2, "is left as it was");
}
