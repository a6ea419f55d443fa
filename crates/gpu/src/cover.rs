//! Counting the solutions of small exact-cover tables.

use crate::{
    DeviceError, DeviceKind,
    conveyor::Port,
    kernel::{self, Build, Kernel},
    parcel::{BAY_WORDS, GIVEN_UP, Parcel},
};

/// The most options of a table.
pub const MAX_OPTIONS: usize = 128 * WIDTHS[WIDTHS.len() - 1];

/// The most primary items of a table. A node has them in one vector, beside a byte of its own.
pub const MAX_ITEMS: usize = 120;

/// The most entries of an option, which keeps a step short.
const MAX_ENTRIES: usize = 256;

/// The widths of a row, in vectors of 128 options, for which the kernel has a version.
const WIDTHS: [usize; 6] = [1, 2, 3, 4, 6, 8];

/// The vectors that all rows together may take: 12 KB of a workgroup's memory.
const ROW_VECTORS: usize = 768;

/// The stacks of a workgroup, in vectors: 21 of the widest nodes for each thread, or 95 of the
/// narrowest. A search that outgrows one is given up.
const GROUP_VECTORS: usize = 12 << 10;

/// The words of a task's record, and of the head of its table.
const RECORD: usize = 4;
const HEAD: usize = 4;

/// The most tasks in a parcel. They come back together, when the slowest has ended.
const PARCEL_TASKS: usize = 32;

/// The unfinished tasks, for each workgroup, that keep a device busy while the news travels.
const LOAD: f32 = 3.0;

/// The work that a task should take: enough for one CPU thread to keep up with a large card.
fn ideal_work(kind: DeviceKind) -> u32 {
    if kind == DeviceKind::Software { 40_000 } else { 600_000 }
}

pub(crate) fn build(kind: DeviceKind) -> Build {
    let is_software = kind == DeviceKind::Software;
    Build {
        sources: &[include_str!("shaders/cover.wgsl")],
        constants: vec![
            ("GROUP_VECTORS", GROUP_VECTORS),
            ("ROW_VECTORS", ROW_VECTORS),
            ("MAX_WIDTH", MAX_OPTIONS / 128),
        ],
        groups: kernel::groups(1024, kind),
        tasks_per_group: 1,
        memory_per_group: 16 * GROUP_VECTORS,
        // Work bounds the turns of loops, so a slice stays within lavapipe's limit.
        slice: if is_software { 30_000 } else { 100_000 },
        // A thread makes one node in 28 turns at best, so a task's counts fit in 32 bits.
        patience: 64 * ideal_work(kind),
        idle_patience: 4 * ideal_work(kind),
    }
}

/// A problem whose primary items are each to be covered once, as rows of bits over its options.
///
/// The first rows hold the options of the primary items, and the search starts by branching on row
/// 0, which must have one. Choosing an option rules out every option in each of its rows.
#[derive(Default)]
pub struct Table {
    items: usize,
    /// The words in a row.
    width: usize,
    rows: Vec<u32>,
    /// The rows of each option, `stride` for each. Shorter lists repeat their first row.
    entries: Vec<u16>,
    stride: usize,
}

impl Table {
    /// Starts a table with empty rows for its primary items. False if it would be too large.
    pub fn begin(&mut self, options: usize, items: usize, longest_option: usize) -> bool {
        let Some(width) = WIDTHS.into_iter().find(|width| options <= 128 * width) else {
            return false;
        };
        (self.items, self.width, self.stride) =
            (items, 4 * width, longest_option.next_multiple_of(2));
        self.rows.clear();
        self.rows.resize(items * self.width, 0);
        self.entries.clear();
        let most_words = RECORD + HEAD + 4 * ROW_VECTORS + options * self.stride / 2;
        items <= MAX_ITEMS
            && longest_option <= MAX_ENTRIES
            && most_words <= BAY_WORDS
            && self.fits()
    }

    /// Whether the rows fit a workgroup's memory.
    pub fn fits(&self) -> bool {
        self.rows.len() <= 4 * ROW_VECTORS
    }

    /// Adds an empty row, and gives its number.
    pub fn add_row(&mut self) -> u16 {
        let row = self.rows.len() / self.width;
        self.rows.resize(self.rows.len() + self.width, 0);
        row as u16
    }

    /// Puts an option into a row.
    #[inline]
    pub fn set(&mut self, row: u16, option: usize) {
        self.rows[usize::from(row) * self.width + option / 32] |= 1 << (option % 32);
    }

    /// Makes a row hold those options of `whole` that it did not hold.
    pub fn complement(&mut self, row: u16, whole: u16) {
        let [row, whole] = [row, whole].map(|it| usize::from(it) * self.width);
        for word in 0..self.width {
            self.rows[row + word] = self.rows[whole + word] & !self.rows[row + word];
        }
    }

    /// Gives the rows of the next option. One of them must be a primary item's.
    #[inline]
    pub fn add_option(&mut self, rows: &[u16]) {
        self.entries.extend((0..self.stride).map(|entry| *rows.get(entry).unwrap_or(&rows[0])));
    }

    fn words(&self) -> usize {
        HEAD + self.rows.len() + self.entries.len() / 2
    }

    fn write(&self, words: &mut Vec<u32>) {
        let head = [self.width / 4, self.items, self.rows.len() / self.width, self.stride / 2];
        words.extend(head.map(|it| it as u32));
        words.extend_from_slice(&self.rows);
        words.extend(
            self.entries.chunks_exact(2).map(|it| u32::from(it[0]) | u32::from(it[1]) << 16),
        );
    }
}

/// What became of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    /// Its solutions, unless it was given up for being too long or too deep.
    pub solutions: Option<u32>,
    /// The nodes that were visited.
    pub nodes: u32,
    /// The work that it took, as a multiple of what suits the device best.
    pub size: f32,
}

/// One thread's means to have tables counted. Each comes with a tag, and is returned with it.
pub struct Counter<T> {
    port: Port,
    /// The tables of the parcel that is being filled, and where each starts.
    tables: Vec<u32>,
    starts: Vec<usize>,
    filling: Vec<T>,
    /// The tags of the parcels that are under way, by their labels. Free labels have none.
    sent: Vec<Vec<T>>,
}

impl<T> Counter<T> {
    /// Opens the device, if it is not open.
    pub fn open() -> Result<Self, DeviceError> {
        let port = Port::open(Kernel::Cover)?;
        Ok(Self {
            port,
            tables: Vec::new(),
            starts: Vec::new(),
            filling: Vec::new(),
            sent: Vec::new(),
        })
    }

    /// Whether the device could soon run out of tables, counting those of all threads.
    pub fn is_hungry(&self) -> bool {
        self.port.load() < LOAD
    }

    /// Whether every table has been returned.
    pub fn is_empty(&self) -> bool {
        self.tags().next().is_none()
    }

    /// The tags of the tables that have not been returned.
    pub fn tags(&self) -> impl Iterator<Item = &T> {
        self.filling.iter().chain(self.sent.iter().flatten())
    }

    /// Has a table counted. It leaves when its parcel is full, or at a wait while the device is hungry.
    pub fn add(&mut self, table: &Table, tag: T) {
        let words = RECORD * (self.starts.len() + 1) + self.tables.len() + table.words();
        if self.starts.len() == PARCEL_TASKS || words > BAY_WORDS {
            self.send();
        }
        self.starts.push(self.tables.len());
        table.write(&mut self.tables);
        self.filling.push(tag);
    }

    fn send(&mut self) {
        let tasks = self.starts.len();
        if tasks == 0 {
            return;
        }
        let mut words = Vec::with_capacity(RECORD * tasks + self.tables.len());
        for (task, start) in self.starts.drain(..).enumerate() {
            words.extend([0, 0, 0, (RECORD * (tasks - task) + start) as u32]);
        }
        words.append(&mut self.tables);
        let label = self.sent.iter().position(Vec::is_empty).unwrap_or(self.sent.len());
        self.sent.resize_with(self.sent.len().max(label + 1), Vec::new);
        std::mem::swap(&mut self.sent[label], &mut self.filling);
        self.port.send(Parcel { words, tasks, stride: RECORD, label });
    }

    /// Keeps the device busy. If `waits`, it waits for a slice to end.
    pub fn turn(&mut self, waits: bool) -> Result<(), DeviceError> {
        if waits && self.is_hungry() {
            self.send();
        }
        self.port.turn(waits)
    }

    /// Tables that were added one after another, and have come back together.
    pub fn receive(&mut self) -> Option<Vec<(T, Count)>> {
        let (parcel, ideal) = (self.port.receive()?, ideal_work(self.port.kind()) as f32);
        let counts = parcel.records().chunks_exact(RECORD).map(|record| Count {
            solutions: Some(record[0]).filter(|&it| it != GIVEN_UP),
            nodes: record[1],
            size: record[2] as f32 / ideal,
        });
        Some(self.sent[parcel.label].drain(..).zip(counts).collect())
    }

    /// Disowns the tables that have not been returned.
    pub fn forget(&mut self) {
        self.port.forget();
        self.tables.clear();
        self.starts.clear();
        self.filling.clear();
        self.sent.clear();
    }
}
