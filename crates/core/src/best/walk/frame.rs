//! The nodes of a pass. Each holds all of its state, so any thread can go on from it.
//!
//! Since options are in the order of their reduced costs, those that a node can no longer afford
//! are dropped by cutting its set short.

use hashbrown::HashSet;

use super::table::Table;
use crate::{
    OptionId,
    best::board::Board,
    relax::{Exact, Meter, exact},
};

/// The options that a node tries, each of which is barred once it has been.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Branch {
    /// The node has not been looked at.
    #[default]
    Unknown,
    /// Those of an item that needs another.
    Item(u32),
    /// All of them: the node is a solution, and more options may be added.
    Any,
}

#[derive(Clone, Default)]
pub(super) struct Frame {
    live: Vec<u64>,
    rooms: Vec<i32>,
    chosen: Vec<u32>,
    /// The penalties that are certain, apart from those for room that is left.
    spent: Exact,
    branch: Branch,
}

impl Frame {
    pub fn root(table: &Table) -> Self {
        let (live, rooms) = (vec![!0; table.words], table.rooms.clone());
        let mut frame = Self { live, rooms, spent: table.spent, ..Self::default() };
        frame.truncate(table.options.len());
        frame
    }

    /// The options that it has taken, and those that it may still take.
    pub fn options(&self, table: &Table) -> [Vec<OptionId>; 2] {
        let live = (0..64 * self.live.len()).filter(|&option| self.is_live(option));
        [solution(table, self), live.map(|option| table.options[option]).collect()]
    }

    /// Undoes [`options`](Self::options). `None` if no solution below is within the table's limit.
    pub fn with_options(table: &Table, [taken, live]: &[Vec<OptionId>; 2]) -> Option<Self> {
        let mut taken: HashSet<_> = taken.iter().collect();
        let allowed: HashSet<_> = taken.iter().copied().chain(live).collect();
        let (mut frame, mut child) = (Self::root(table), Self::default());
        for (at, option) in table.options.iter().enumerate() {
            if !allowed.contains(option) {
                frame.live[at / 64] &= !(1 << (at % 64));
                frame.spent -= table.reduced[at].min(0);
            }
        }
        for (at, _) in table.options.iter().enumerate().filter(|(_, option)| taken.remove(option)) {
            frame.is_live(at).then_some(())?;
            frame.split(table, at, exact(table.limit) - table.bound, &mut child);
            std::mem::swap(&mut frame, &mut child);
        }
        table.taken.iter().for_each(|option| _ = taken.remove(option));
        taken.is_empty().then_some(frame)
    }

    fn is_live(&self, option: usize) -> bool {
        self.live[option / 64] >> (option % 64) & 1 == 1
    }

    /// The cheapest option that is still to be tried.
    #[inline(always)]
    fn next_option(&self, table: &Table) -> Option<usize> {
        let set = match self.branch {
            Branch::Item(item) => table.set(item),
            Branch::Any | Branch::Unknown => &self.live,
        };
        let mut words = self.live.iter().zip(set).map(|(live, set)| live & set).enumerate();
        words
            .find(|&(_, word)| word != 0)
            .map(|(at, word)| 64 * at + word.trailing_zeros() as usize)
    }

    /// Makes `child` the node with an option chosen, and bars the option here.
    #[inline(always)]
    fn split(&mut self, table: &Table, option: usize, slack: Exact, child: &mut Self) {
        self.live[option / 64] &= !(1 << (option % 64));
        child.spent = self.spent + table.reduced[option].max(0);
        self.spent -= table.reduced[option].min(0);
        child.live.clone_from(&self.live);
        child.rooms.clone_from(&self.rooms);
        child.chosen.clone_from(&self.chosen);
        child.chosen.push(option as u32);
        for &(item, set) in &table.entries[option] {
            let item = item as usize;
            child.rooms[item] -= 1;
            let (room, spare) = (child.rooms[item], table.spares[item]);
            let mut is_closed = room <= 0;
            if spare > 0 && room <= spare && table.prices[item] > 0 {
                child.spent += if room < spare { table.prices[item] } else { 0 };
                is_closed |= child.spent + table.prices[item] > slack;
            }
            if is_closed {
                child.live.iter_mut().zip(table.set(set)).for_each(|(live, set)| *live &= !set);
            }
        }
        for at in 0..table.negatives.div_ceil(64).min(self.live.len()) {
            let mut died = self.live[at] & !child.live[at];
            while died != 0 {
                child.spent -= table.reduced[64 * at + died.trailing_zeros() as usize].min(0);
                died &= died - 1;
            }
        }
    }

    /// Chooses what to branch on. `None` if no solution below is within the slack.
    #[inline(always)]
    fn examine(&mut self, table: &Table, slack: Exact, counts: &mut [i32]) -> Option<Branch> {
        let mut left = slack - self.spent;
        if left < 0 {
            return None;
        }
        let listed = &table.reduced[..table.reduced.len().min(64 * self.live.len())];
        self.truncate(listed.partition_point(|&reduced| reduced <= left));
        counts.fill(0);
        for (at, &live) in self.live.iter().enumerate().filter(|(_, live)| **live != 0) {
            for (count, set) in counts.iter_mut().zip(table.word(at)) {
                *count += (set & live).count_ones() as i32;
            }
        }
        // One minimum finds the item with the fewest options beyond those that it needs.
        let key = |item: usize, excess: i32| i64::from(excess) << 32 | item as i64;
        let items = counts.iter().zip(&self.rooms).zip(&table.spares).enumerate();
        let keys =
            items.map(
                |(item, ((&count, &room), &spare))| {
                    if room > spare { key(item, count - (room - spare)) } else { i64::MAX }
                },
            );
        let mut best = keys.fold(i64::MAX, i64::min);
        let hungry = || table.hungry.iter().map(|&item| item as usize);
        for item in hungry().filter(|&item| self.rooms[item] > counts[item]) {
            left += table.prices[item] * Exact::from(self.rooms[item] - counts[item]);
        }
        for item in hungry() {
            let need = self.rooms[item].min(counts[item]);
            if need > 0 && left + table.prices[item] < 0 {
                best = best.min(key(item, counts[item] - need));
            }
        }
        let branch = if best == i64::MAX { Branch::Any } else { Branch::Item(best as u32) };
        (best >= 0 && left >= 0).then_some(branch)
    }

    /// Drops all options but the first `count`.
    #[inline(always)]
    fn truncate(&mut self, count: usize) {
        self.live.truncate(count.div_ceil(64));
        if let Some(last) = self.live.get_mut(count / 64) {
            *last &= (1 << (count % 64)) - 1;
        }
    }
}

/// A depth-first search from one node.
pub(super) struct Stack<'a> {
    table: &'a Table,
    /// Those beyond `depth` are kept for the sake of their memory.
    frames: Vec<Frame>,
    depth: usize,
}

impl<'a> Stack<'a> {
    pub fn new(table: &'a Table, frame: Frame) -> Self {
        Self { table, frames: vec![frame], depth: 1 }
    }

    /// Searches until nothing is left or the meter is spent, and gives the number of nodes.
    #[inline(always)]
    pub fn run(&mut self, board: &Board, meter: &mut Meter) -> u64 {
        let table = self.table;
        let allowed = || exact(table.limit.min(board.cutoff())) - table.bound;
        let (mut slack, mut counts, mut nodes) = (allowed(), vec![0; table.rooms.len()], 0);
        while self.depth > 0 && meter.work < meter.limit {
            if self.frames.len() == self.depth {
                self.frames.push(Frame::default());
            }
            let [frame, child, ..] = &mut self.frames[self.depth - 1..] else { unreachable!() };
            if frame.branch == Branch::Unknown {
                let branch = frame.examine(table, slack, &mut counts);
                meter.add(30 + (2 + frame.live.len()) * counts.len() / 6 + 4 * table.hungry.len());
                let Some(branch) = branch else {
                    self.depth -= 1;
                    continue;
                };
                frame.branch = branch;
                if branch == Branch::Any {
                    board.keep(&solution(table, frame));
                    meter.add(100 + 4 * (table.taken.len() + frame.chosen.len()));
                    slack = allowed();
                }
            }
            match frame.next_option(table) {
                Some(option) if frame.spent + table.reduced[option].max(0) <= slack => {
                    frame.split(table, option, slack, child);
                    meter.add(15 + table.entries[option].len() * (3 + frame.live.len() / 4));
                    child.branch = Branch::Unknown;
                    (self.depth, nodes) = (self.depth + 1, nodes + 1);
                }
                _ => self.depth -= 1,
            }
        }
        nodes
    }

    /// The unfinished nodes, with the one to go on from last.
    pub fn into_frames(self) -> impl Iterator<Item = Frame> {
        self.frames.into_iter().take(self.depth)
    }
}

fn solution(table: &Table, frame: &Frame) -> Vec<OptionId> {
    let chosen = frame.chosen.iter().map(|&option| table.options[option as usize]);
    chosen.chain(table.taken.iter().copied()).collect()
}
