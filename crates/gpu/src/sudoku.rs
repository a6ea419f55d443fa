//! Batches of classic 9×9 Sudoku: solving, counting, and taking clues out of full grids.

use crate::{
    DeviceError, DeviceKind,
    conveyor::Port,
    kernel::{self, Build, GROUP, Kernel},
    parcel::{BAY_WORDS, GIVEN_UP, Parcel},
};

/// A grid in reading order: 0 for a blank, else a digit from 1 to 9.
pub type Cells = [u8; 81];

/// In a dig's order, this is added to the last of the cells that must go together.
pub const ENDS_GAP: u8 = 128;

/// The guesses that a thread can have open. Only nearly empty grids need more.
const DEPTH: usize = 32;

/// A thread's memory in vectors of four words: its state, its stack and two more nodes.
const THREAD_VECTORS: usize = 3 + 9 * (DEPTH + 2);

/// The words that hold a byte for each cell.
const CELL_WORDS: usize = 21;

const MODE_SHIFT: u32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Count,
    Solve,
    Dig,
}

pub(crate) fn build(kind: DeviceKind) -> Build {
    let is_software = kind == DeviceKind::Software;
    Build {
        sources: &[include_str!("shaders/grid.wgsl"), include_str!("shaders/sudoku.wgsl")],
        constants: vec![
            ("DEPTH", DEPTH),
            ("THREAD_VECTORS", THREAD_VECTORS),
            ("ENDS_GAP", ENDS_GAP.into()),
            ("MODE_SHIFT", MODE_SHIFT as usize),
            ("SOLVE", Mode::Solve as usize),
            ("DIG", Mode::Dig as usize),
        ],
        groups: kernel::groups(1024, kind),
        tasks_per_group: GROUP,
        memory_per_group: 16 * THREAD_VECTORS * GROUP,
        // A round has fewer than 60 turns of loops, so a slice stays within lavapipe's limit.
        slice: 256,
        patience: if is_software { 1 << 13 } else { 1 << 17 },
        idle_patience: 1 << 11,
    }
}

/// What became of one task of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply<'a> {
    /// It found so many solutions, and left these cells: the first solution, or a dig's clues.
    Done(u32, &'a Cells),
    /// It is too long or too deep for one thread of a GPU.
    GivenUp,
}

/// One thread's means to run batches. Batches of all threads share the device.
pub struct Batcher {
    port: Port,
    /// Parcels that have come back, kept for their memory.
    spare: Vec<Parcel>,
}

/// Is asked every few milliseconds whether to stop. Tasks that are left by then get no reply.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Is told the index of each task and its reply, in no particular order.
pub type Replies<'a> = &'a mut dyn FnMut(usize, Reply<'_>);

impl Batcher {
    /// Opens the device, if it is not open.
    pub fn open() -> Result<Self, DeviceError> {
        Port::open(Kernel::Sudoku).map(Self::at)
    }

    pub(crate) fn at(port: Port) -> Self {
        Self { port, spare: Vec::new() }
    }

    /// Counts each puzzle's solutions up to `limit`, which is not 0. With `keeps_first`, the reply
    /// has the solution that comes first in the search tree of the CPU's lane solver.
    pub fn solve(
        &mut self,
        puzzles: &[Cells],
        (limit, keeps_first): (u64, bool),
        stop: Stop,
        replies: Replies,
    ) -> Result<(), DeviceError> {
        // A task finds at most one solution in a round, and is given up long before this many.
        let limit = limit.min((1 << MODE_SHIFT) - 1) as u32;
        let mode = if keeps_first { Mode::Solve } else { Mode::Count };
        self.run(
            puzzles.iter().map(|puzzle| [puzzle]),
            (mode as u32) << MODE_SHIFT | limit,
            stop,
            replies,
        )
    }

    /// Takes from each full grid the clues that uniqueness does not need, trying the cells in the
    /// order that comes with it. See [`ENDS_GAP`].
    pub fn dig(
        &mut self,
        digs: &[[Cells; 2]],
        stop: Stop,
        replies: Replies,
    ) -> Result<(), DeviceError> {
        self.run(
            digs.iter().map(<[Cells; 2]>::each_ref),
            (Mode::Dig as u32) << MODE_SHIFT | 1,
            stop,
            replies,
        )
    }

    fn run<'c, const GRIDS: usize>(
        &mut self,
        mut tasks: impl ExactSizeIterator<Item = [&'c Cells; GRIDS]>,
        goal: u32,
        stop: Stop,
        replies: Replies,
    ) -> Result<(), DeviceError> {
        let (count, stride) = (tasks.len(), 1 + GRIDS * CELL_WORDS);
        let mut under_way = 0;
        for first in (0..count).step_by(BAY_WORDS / stride).take_while(|_| !stop()) {
            let mut words = self.spare.pop().unwrap_or_default().words;
            let length = (count - first).min(BAY_WORDS / stride);
            words.resize(length * stride, 0);
            for (record, grids) in words.chunks_exact_mut(stride).zip(&mut tasks) {
                record[0] = goal;
                for (words, grid) in record[1..].chunks_exact_mut(CELL_WORDS).zip(grids) {
                    bytemuck::cast_slice_mut(words)[..grid.len()].copy_from_slice(grid);
                }
            }
            self.port.send(Parcel { words, tasks: length, stride, label: first });
            under_way += 1;
        }
        while under_way > 0 && !stop() {
            let Some(parcel) = self.port.receive() else {
                self.port.turn(true)?;
                continue;
            };
            for (index, record) in (parcel.label..).zip(parcel.records().chunks_exact(stride)) {
                let cells = bytemuck::cast_slice(&record[1..]).first_chunk();
                let done = cells.filter(|_| record[0] != GIVEN_UP);
                replies(index, done.map_or(Reply::GivenUp, |cells| Reply::Done(record[0], cells)));
            }
            self.spare.push(parcel);
            under_way -= 1;
        }
        self.port.forget();
        Ok(())
    }
}
