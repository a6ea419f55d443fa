//! What the conveyor must know of a kernel: its source, and its sizes on a sort of device.

use crate::DeviceKind;

/// The threads of a workgroup.
pub(crate) const GROUP: usize = 64;

/// The kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Cover,
    Sudoku,
}

/// A kernel as it is built for one sort of device.
///
/// Work is counted in the kernel's own unit. The sizes are fixed, not timed: a slice should take a few
/// milliseconds on a large GPU, and stays far below any driver's watchdog on a small one.
pub(crate) struct Build {
    pub sources: &'static [&'static str],
    /// Constants that the sources use and do not define.
    pub constants: Vec<(&'static str, usize)>,
    pub groups: usize,
    /// How many tasks a workgroup runs at a time.
    pub tasks_per_group: usize,
    /// The bytes in which a workgroup keeps its searches, from slice to slice.
    pub memory_per_group: usize,
    /// The work of one worker in one slice.
    pub slice: u32,
    /// The work after which a task is given up while the device is well occupied.
    pub patience: u32,
    /// The same while most workers are idle, when the caller can do better with the task.
    pub idle_patience: u32,
}

impl Kernel {
    pub fn build(self, kind: DeviceKind) -> Build {
        match self {
            Self::Cover => crate::cover::build(kind),
            Self::Sudoku => crate::sudoku::build(kind),
        }
    }
}

/// How many workgroups suit a device, if `large` fill the largest cards.
pub(crate) fn groups(large: usize, kind: DeviceKind) -> usize {
    match kind {
        DeviceKind::Discrete => large,
        DeviceKind::Integrated | DeviceKind::Other => large / 4,
        DeviceKind::Software => 4,
    }
}
