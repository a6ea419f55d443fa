//! The real shaders against the oracle and the CPU.
//!
//! On a machine with no adapter the tests are reported as skipped, unless `PAVANE_NEEDS_GPU` is set.

mod command;
mod counting;
mod faults;
#[allow(dead_code)]
#[path = "../cli/harness.rs"]
mod harness;
mod sudoku;
#[path = "../../../core/tests/support/mod.rs"]
mod support;

use libtest_mimic::{Arguments, Trial};

/// Tests with their names.
macro_rules! named {
    ($($test:path),* $(,)?) => { [$((stringify!($test), $test as fn())),*] };
}

fn main() {
    let with_adapter = named![
        counting::tiny_problems_agree_with_the_oracle,
        counting::larger_problems_with_colours_agree_with_the_cpu,
        counting::the_kernel_takes_tables_of_every_width,
        counting::a_long_count_takes_many_slices_on_any_threads,
        counting::subtrees_that_are_given_up_are_counted_once,
        counting::what_does_not_fit_runs_on_the_cpu,
        counting::limits_hold_and_the_solver_can_be_used_again,
        sudoku::solutions_are_the_cpus_also_among_several,
        sudoku::counts_are_the_cpus,
        sudoku::generated_puzzles_are_the_cpus,
        sudoku::a_stopped_batch_is_unknown,
        faults::a_lost_device_ends_a_count_with_an_error,
        faults::a_lost_device_ends_sudoku_with_an_error,
        faults::a_kernel_that_is_cut_short_is_noticed,
        command::devices_are_listed,
        command::sudoku_prints_the_same_bytes,
        command::counts_tell_the_gpus_share,
        command::a_pipe_is_answered_as_it_comes,
        command::checkpoints_and_parts_pass_between_gpu_and_cpu,
        command::an_adapter_that_is_not_there_is_an_error,
    ];
    let without = named![command::no_adapter_is_an_error_only_for_those_who_ask];

    let has_adapter = pavane::devices().is_ok_and(|devices| !devices.is_empty());
    let skips = !has_adapter && std::env::var_os("PAVANE_NEEDS_GPU").is_none();
    if skips {
        eprintln!("No GPU adapter was found, so the tests of the shaders are skipped.");
    }
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let trials = with_adapter.map(|test| trial(test).with_ignored_flag(skips));
    // Some tests lose the device, which a process has only one of.
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    libtest_mimic::run(&arguments, trials.into_iter().chain(without.map(trial)).collect()).exit();
}
