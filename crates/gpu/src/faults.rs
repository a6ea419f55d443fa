//! Real faults on demand, for tests of what follows from them.

use crate::{
    DeviceError,
    conveyor::{Conveyor, Port, with_device},
    kernel::{Build, Kernel},
    sudoku::Batcher,
};

/// Loses the open device. Searches under way fail, and later ones open it again.
pub fn lose_device() -> Result<(), DeviceError> {
    with_device(|open| {
        open.gpu.destroy();
        Ok(())
    })
}

/// A batcher that works for so many rounds in a slice, however long the driver lets a kernel run.
pub fn hasty_batcher(rounds: u32) -> Result<Batcher, DeviceError> {
    with_device(|open| {
        let usual = Kernel::Sudoku.build(open.gpu.kind());
        let build = Build { slice: rounds, patience: rounds, idle_patience: rounds, ..usual };
        Ok(Batcher::at(Port::at(Conveyor::new(&open.gpu, Kernel::Sudoku, build)?)))
    })
}
