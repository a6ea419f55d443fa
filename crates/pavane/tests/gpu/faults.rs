//! A device that fails gives an error, never a wrong answer, and the next search starts afresh.

use std::{
    io::{self, Read},
    ops::ControlFlow,
    sync::Once,
};

use pavane::{
    DeviceError, Engine, SearchError,
    sudoku::{Format, GenerateError, Generator, Puzzle, Reader, Solver, StreamError, Task},
};
use pavane_gpu::{faults, sudoku::Reply};

use crate::{counting::on_gpu, sudoku, support::problems};

pub fn a_lost_device_ends_a_count_with_an_error() {
    let endless = on_gpu(&problems::queens(24)).threads(2);
    let once = Once::new();
    let mut endless = endless.on_progress(move |progress| {
        if progress.statistics.gpu_nodes > 0 {
            once.call_once(|| faults::lose_device().unwrap());
        }
    });
    assert_eq!(endless.count(), Err(SearchError::Device(DeviceError::Lost)));
    assert_eq!(on_gpu(&problems::queens(8)).count().unwrap(), 92u32.into());
}

/// Nothing, but the device is lost when it is read.
struct Mishap;

impl Read for Mishap {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        faults::lose_device().map(|()| 0).map_err(io::Error::other)
    }
}

pub fn a_lost_device_ends_sudoku_with_an_error() {
    let (text, mut out) = (sudoku::lines(&sudoku::puzzles(20)), Vec::new());
    let reader = Reader::new(text.as_bytes().chain(Mishap).chain(text.as_bytes()));
    let solver = Solver::new().engine(Engine::Gpu).threads(1);
    let ended = solver.stream(reader, Task::Solve, Format::Lines, &mut out, drop);
    assert!(matches!(ended, Err(StreamError::Device(DeviceError::Lost))), "{ended:?}");
    assert_eq!(solver.device_error(), Some(DeviceError::Lost));
    let out = String::from_utf8(out).unwrap();
    assert!(out.lines().count() == 21 && !out.contains("unknown"), "{out}");

    let generator = Generator::new(1).grade(pavane::sudoku::Grade::Easy).engine(Engine::Gpu);
    let ended = generator.threads(1).stream(50, |_| {
        faults::lose_device().unwrap();
        ControlFlow::Continue(())
    });
    assert_eq!(ended, Err(GenerateError::Device(DeviceError::Lost)));
}

/// Lavapipe ends a slice of this many rounds without a word. Other drivers may let it run.
pub fn a_kernel_that_is_cut_short_is_noticed() {
    let puzzle: Puzzle =
        format!("{:.<81}", "123456789456789123789123456231564897").parse().unwrap();
    let cells = puzzle.givens().values().try_into().unwrap();
    let (mut batcher, mut count) = (faults::hasty_batcher(1_000_000).unwrap(), None);
    let outcome = batcher.solve(&[cells], (40_000, false), &|| false, &mut |_, reply| {
        count = Some(if let Reply::Done(count, _) = reply { count } else { 0 });
    });
    assert!(matches!(
        (outcome, count),
        (Err(DeviceError::CutShort), None) | (Ok(()), Some(40_000))
    ));
}
