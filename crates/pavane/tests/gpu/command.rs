//! The command with `--engine gpu`.

use std::io::{BufRead, BufReader, Write};

use crate::{
    harness::{finish, pavane, run},
    sudoku,
};

const ASKING: [&str; 6] = [
    "count examples/queens.dlx",
    "solve examples/queens.dlx",
    "best examples/queens.dlx",
    "queens 6 --count",
    "sudoku solve examples/sudoku/puzzles.txt",
    "sudoku generate 1 --seed 1 --size 4",
];

pub fn devices_are_listed() {
    let listed = run("devices", "");
    assert_eq!(listed.code, Some(0));
    let devices = pavane::devices().unwrap();
    assert_eq!(listed.stdout.lines().count(), devices.len());
    assert_eq!(listed.stdout.matches("*\t").count(), 1);
    for (line, device) in listed.stdout.lines().zip(devices) {
        assert!(line.contains(&format!("\t{}\t{}\t", device.kind, device.name)), "{line}");
    }
}

pub fn sudoku_prints_the_same_bytes() {
    let lines = sudoku::lines(&sudoku::puzzles(300));
    let mixed =
        format!("{lines}# smaller\n.23.........4..1\nnonsense\n{}", lines.replace('\n', " x\r\n"));
    for arguments in [
        "sudoku solve -",
        "sudoku solve - --first --format csv --threads 1",
        "sudoku count - --limit 20",
        "sudoku generate 70 --seed 2 --format json",
        "sudoku generate 2 --seed 2 --size 6",
    ] {
        let [cpu, gpu] =
            ["auto", "gpu"].map(|it| run(&format!("{arguments} --engine {it}"), &mixed));
        assert!(!cpu.stdout.is_empty());
        assert_eq!((gpu.code, gpu.stdout), (cpu.code, cpu.stdout), "{arguments}: {}", gpu.stderr);
    }
    let stats = run("sudoku generate 70 --seed 2 --engine gpu --stats", "").stderr;
    assert!(stats.contains("gpu        1"), "{stats}");
}

pub fn counts_tell_the_gpus_share() {
    let counted = run("queens 11 --count --engine gpu --stats", "");
    assert_eq!(counted.stdout, "2680\n");
    assert!(counted.stderr.contains("gpu        9"), "{}", counted.stderr);
}

pub fn a_pipe_is_answered_as_it_comes() {
    let mut child = pavane("sudoku count - --limit 1 --engine gpu").spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for _ in 0..3 {
        input.write_all(format!("{:.<81}\n", "123").repeat(100).as_bytes()).unwrap();
        assert!(answers.by_ref().take(100).all(|answer| answer.unwrap() == "1"));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

pub fn checkpoints_and_parts_pass_between_gpu_and_cpu() {
    let folder = tempfile::tempdir().unwrap();
    let count = "queens 13 --count --method walk";
    let resumable = |engine, seconds| {
        let mut command = pavane(&format!("{count} --engine {engine} --timeout {seconds}"));
        finish(command.arg("--checkpoint").arg(folder.path().join("saved")), "")
    };
    // Where these stop is up to the clock. Wherever it is, the count must come out right.
    for (engine, seconds) in [("gpu", 0.4), ("links", 0.05), ("gpu", 0.4)] {
        assert!(matches!(resumable(engine, seconds).code, Some(0 | 3)));
    }
    assert_eq!(resumable("gpu", 100.0).stdout, "73712\n");

    let part = |(part, engine)| {
        run(&format!("queens 11 --count --part {part}/2 --engine {engine}"), "").stdout
    };
    assert_eq!(run("merge -", [(1, "gpu"), (2, "bits")].map(part).concat()).answer(), "2680\n");
}

pub fn an_adapter_that_is_not_there_is_an_error() {
    for name in ["99", "0", "the fast one"] {
        let mut command = pavane("count examples/queens.dlx --engine gpu");
        finish(command.env("PAVANE_GPU", name), "").fails(4, &["PAVANE_GPU", "pavane devices"]);
    }
}

/// Only Vulkan's drivers can be hidden. Elsewhere this names an adapter that no machine has.
pub fn no_adapter_is_an_error_only_for_those_who_ask() {
    let is_vulkan = cfg!(target_os = "linux");
    let hidden =
        if is_vulkan { ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"] } else { ["PAVANE_GPU"; 2] };
    let without =
        |arguments: &str| finish(pavane(arguments).envs(hidden.map(|it| (it, "none"))), "");
    for arguments in ASKING {
        without(&format!("{arguments} --engine gpu")).fails(4, &["adapter"]);
        assert!(!without(arguments).stdout.is_empty());
    }
    assert_eq!(without("devices").code, Some(0));
}
