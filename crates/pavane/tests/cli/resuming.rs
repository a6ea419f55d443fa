//! `--checkpoint`: runs that are killed or stopped, disks that fill up, and files that are refused.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::{
    harness::{Ended, ends_unread, eventually, finish, pavane, root, run, start},
    problems,
};

/// A folder in which commands run with the checkpoint `saved`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the problem of so many queens in the file `queens`.
    fn with_queens(size: usize) -> Self {
        Self::new().with("queens", &run(&format!("queens {size} --emit"), "").answer())
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = pavane(&format!("{arguments} --checkpoint saved"));
        command.current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &str) -> Ended {
        finish(&mut self.command(arguments), "")
    }

    /// Starts a run and kills it soon after a save, again and again, until one finishes.
    fn run_with_kills(&self, arguments: &str) -> Ended {
        for kills in 0..u32::MAX {
            let options = format!("--checkpoint-every 0.002 --threads {}", 1 + kills % 3);
            let before = self.read("saved");
            let mut child = start(&mut self.command(&format!("{arguments} {options}")), "");
            eventually(|| self.read("saved") != before || child.try_wait().unwrap().is_some());
            thread::sleep(Duration::from_millis(3) * kills * kills);
            child.kill().unwrap();
            let ended = Ended::from(child.wait_with_output().unwrap());
            if ended.code.is_some() {
                assert!(kills > 0, "{arguments} was never killed: {ended:?}");
                return ended;
            }
        }
        unreachable!()
    }
}

/// The solutions in a text, in order.
fn sorted(text: &str, separator: &str) -> Vec<String> {
    let mut solutions: Vec<_> = text.trim_end().split(separator).map(String::from).collect();
    solutions.sort();
    solutions
}

#[test]
fn a_count_survives_kills() {
    for (arguments, count) in [
        ("count queens", "365596\n"),
        ("count queens --method walk", "365596\n"),
        ("queens 14 --count --distinct", "45752\n"),
    ] {
        assert_eq!(Folder::with_queens(14).run_with_kills(arguments).answer(), count);
    }
    let (folder, part) = (Folder::with_queens(14), "count queens --method walk --part 2/2");
    let whole = finish(pavane(part).current_dir(&folder.0), "").answer();
    assert_eq!(folder.run_with_kills(part).answer(), whole);
}

#[test]
fn a_list_survives_kills() {
    for (arguments, separator) in [
        ("solve queens --all --format indices", "\n"),
        ("solve queens --all", "\n\n"),
        ("queens 12 --all", "\n\n"),
    ] {
        let folder = Folder::with_queens(13);
        let whole = finish(pavane(arguments).current_dir(&folder.0), "").answer();
        let arguments = format!("{arguments} --output list");
        assert_eq!(folder.run_with_kills(&arguments).answer(), "");
        let list = folder.read("list");
        assert!(sorted(&list, separator) == sorted(&whole, separator), "{arguments}");

        // A finished run changes nothing, unless it was killed just before it renamed its output.
        assert_eq!(folder.run(&arguments).answer(), "");
        fs::rename(folder.path("list"), folder.path("list.partial")).unwrap();
        assert_eq!(folder.run(&arguments).answer(), "");
        assert!(folder.read("list") == list && !folder.path("list.partial").exists());
    }
}

#[test]
fn the_best_survive_kills() {
    let queens = run("queens 14 --emit", "").answer();
    let priced = |(at, line): (usize, &str)| match at {
        0 => format!("{line}\n"),
        _ => format!("{line} |{}\n", at * at * at * 7919 % 100_003),
    };
    let lines = queens.lines().filter(|line| !line.starts_with('|')).enumerate();
    let folder = Folder::new().with("priced", &lines.map(priced).collect::<String>());
    let costs = |ended: Ended| {
        Vec::from_iter(
            ended.answer().lines().filter(|it| it.starts_with("| cost")).map(String::from),
        )
    };
    let whole = costs(finish(pavane("best priced --limit 30").current_dir(&folder.0), ""));
    assert_eq!(whole.len(), 30);
    for engine in ["auto", "bits"] {
        assert_eq!(
            costs(folder.run_with_kills(&format!("best priced --limit 30 --engine {engine}"))),
            whole
        );
        fs::remove_file(folder.path("saved")).unwrap();
    }
}

#[test]
fn a_stopped_run_saves_and_a_second_is_kept_out() {
    let folder = Folder::new().with("endless", &problems::endless());
    let (arguments, mut found) = ("count endless --method walk", 0);
    let mut assert_saved = |ended: Ended, code| {
        ended.fails(code, &["the same command resumes from saved"]);
        let count = ended.stderr.split(' ').skip_while(|&word| word != "with").nth(1).unwrap();
        assert!(folder.read("saved").contains(&format!("\"found\":\"{count}\"")));
        let count: u64 = count.parse().unwrap();
        assert!(count >= std::mem::replace(&mut found, count));
    };
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let before = folder.read("saved");
        let child = start(&mut folder.command(&format!("{arguments} --checkpoint-every 0.05")), "");
        assert!(eventually(|| folder.read("saved") != before));
        folder.run(arguments).fails(2, &["saved: ", "in use by another run"]);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_saved(ends_unread(child), code);
    }
    assert_saved(folder.run(&format!("{arguments} --timeout 0.5")), 3);
}

#[test]
fn a_full_disk_leaves_the_last_checkpoint() {
    let folder = Folder::with_queens(12);
    let arguments = "solve queens --all --format indices --output list";
    // Past this limit on the size of a file, a write fails as it does on a full disk.
    let script = format!(
        "trap '' XFSZ; ulimit -f 200; exec \"$0\" {arguments} --checkpoint saved --checkpoint-every 0.001"
    );
    let mut cramped = Command::new("sh");
    cramped.args(["-c", &script, env!("CARGO_BIN_EXE_pavane")]).current_dir(&folder.0);
    let ended = Ended::from(cramped.stdin(Stdio::null()).output().unwrap());
    ended.fails(4, &["cannot write to list"]);

    if cfg!(target_os = "linux") {
        let saved = folder.read("saved");
        std::os::unix::fs::symlink("/dev/full", folder.path("saved.saving")).unwrap();
        folder.run(arguments).fails(4, &["saved: cannot save the checkpoint", "No space"]);
        assert_eq!(folder.read("saved"), saved);
    }

    assert_eq!(folder.run(arguments).answer(), "");
    let mut solutions = sorted(&folder.read("list"), "\n");
    assert_eq!(solutions.len(), 14_200);
    solutions.dedup();
    assert_eq!(solutions.len(), 14_200);
}

#[test]
fn a_place_that_cannot_be_written_is_reported_at_once() {
    let folder = Folder::new().with("endless", &problems::endless());
    for (path, cause) in [("nowhere/saved", "cannot create"), (".", "not a regular file")] {
        let mut command = pavane(&format!("count endless --method walk --checkpoint {path}"));
        finish(command.current_dir(&folder.0), "").fails(4, &[path, cause]);
    }
}

#[test]
fn a_file_that_does_not_fit_is_refused_and_left() {
    let folder = Folder::new().with("endless", &problems::endless()).with("other", "a\na\n");
    let list = "solve endless --all --output list --threads 1";
    let mut child = start(&mut folder.command(&format!("{list} --checkpoint-every 0.001")), "");
    assert!(eventually(|| folder.read("saved").contains("\"found\"")));
    child.kill().unwrap();
    child.wait().unwrap();
    let files = || [folder.read("saved"), folder.read("list.partial")];
    let refuses = |arguments: &str, cause: &str| {
        let before = files();
        folder.run(arguments).fails(2, &["saved: ", cause]);
        assert!(files() == before);
    };
    refuses("solve other --all --output list", "another problem");
    refuses(
        &format!("{list} --format json"),
        "`list, to a file, as text`, and this is `list, to a file, as json`",
    );
    refuses(&format!("{list} --given 1"), "another question");
    refuses("solve endless --limit 9 --output list", "limit 9");
    refuses("count endless", "another question");
    refuses("count endless --output list", "another question");
    refuses("solve endless --all --output elsewhere", "elsewhere.partial is not the output");
    let [saved, partial] = files();
    fs::write(folder.path("list.partial"), partial.replace('i', "j")).unwrap();
    refuses(list, "list.partial is not the output");
    fs::write(folder.path("saved"), &saved[..saved.len() / 2]).unwrap();
    refuses(list, "damaged");
    fs::write(folder.path("saved"), "a b c\n").unwrap();
    refuses(list, "not a checkpoint");
}

#[test]
fn an_answer_that_needs_no_search_does_not_pass_for_another() {
    let folder = Folder::new();
    for _ in 0..2 {
        assert_eq!(folder.run("latin 5 --output square").answer(), "");
        assert_eq!(folder.read("square").lines().count(), 5);
    }
    folder.run("latin 6 --output square").fails(2, &["another problem"]);
}

#[test]
fn what_cannot_be_resumed_is_refused() {
    let folder = Folder::with_queens(6).with("graph", "a b\n");
    for (arguments, cause) in [
        ("solve queens --all", "needs --output"),
        ("solve queens --all --output /dev/null", "needs --output"),
        ("solve queens --all --output saved", "a file of its own"),
        ("count queens --per-option", "--checkpoint"),
        ("sample queens --limit 1", "--checkpoint"),
        ("queens 6 --all --format svg --output sheet", "SVG"),
        ("queens 6 --emit", "--checkpoint"),
        ("graph colour graph", "--colours"),
    ] {
        folder.run(arguments).fails(2, &[cause]);
        assert!(!folder.path("saved").exists());
    }
}

/// Each was saved part of the way through. In the counts, the first cube was then given a million
/// more solutions, so a run that started again would show.
#[test]
fn version_1_still_resumes() {
    let stored = |name: &str| {
        fs::read_to_string(root().join("crates/pavane/tests/stored").join(name)).unwrap()
    };
    let resume = |name: &str, arguments: &str| {
        let folder = Folder::new().with("queens", &stored("queens-13.dlx"));
        folder.with("saved", &stored(name)).run(arguments).answer()
    };
    assert_eq!(resume("walk-1.checkpoint", "count queens --method walk"), "1073712\n");
    assert_eq!(resume("count-1.checkpoint", "count queens"), "4073712\n");
    assert_eq!(resume("classes-1.checkpoint", "count queens --distinct"), "1009233\n");
    let best = resume("best-1.checkpoint", "best queens --limit 3000");
    assert!(best.ends_with("| cost 5193\n") && best.matches("| cost").count() == 3000);

    // This list is finished, and lacks only its name.
    let folder = Folder::new().with("queens", &stored("queens-13.dlx"));
    let folder = folder.with("saved", &stored("list-1.checkpoint"));
    let folder = folder.with("list.partial", &stored("list-1.txt"));
    assert_eq!(folder.run("solve queens --limit 3 --format indices --output list").answer(), "");
    assert_eq!(folder.read("list"), stored("list-1.txt"));
}
