//! The options that are live at one node, renumbered from 0 and laid out for the lanes.
//!
//! A node under this table is a string of bytes:
//!
//! | Part | Holds |
//! |---|---|
//! | `live` | a bit for each option that is not ruled out |
//! | `open` | a bit for each item that needs one more option |
//! | `used` | for each counted item, how many chosen options hold it |
//! | `taken` | a bit for each chosen option; in a tight table, just their number |
//! | `branch` | the item to branch on, in two bytes, and how many options it needs |
//!
//! A table is *tight* if all its items in need want exactly one option, and every option has such
//! an item. There a chosen option simply stays live: its rivals are gone, so it is told apart by
//! its items being covered, and at a solution the live options are the chosen ones.

use std::ops::Range;

use fearless_simd::Simd;

use super::{
    count::Segments,
    curve::Curve,
    lookup::Lookup,
    residual::Residual,
    rows::{Rows, fill_ones},
    vector::{LANES, Lanes, ones},
};

/// An item that can be branched on.
pub(super) struct Branch {
    pub segments: Range<u32>,
    /// How many options must hold it.
    pub need: u8,
    /// How many may, unless all of several may.
    pub room: Option<u8>,
    /// How many children it gives the root, or its score there if the table has curves.
    degree: u32,
    row: u32,
}

#[derive(Default)]
pub(super) struct Table {
    /// The residual's number for each option.
    pub options: Vec<u16>,
    /// The items that need one option and have a bit in `open`, and then the counted ones.
    pub branches: Vec<Branch>,
    pub open_count: usize,
    /// The curve of each branch. Empty if their weights are too close to do more than break ties.
    pub curves: Vec<Curve>,
    pub segments: Segments,
    /// The options of each branch; then a row of all options and a row of none.
    pub candidates: Lookup,
    pub is_tight: bool,
    /// Whether the table is tight and options clash on items in need alone. Then a node in which
    /// each of those has one option is a solution already.
    pub is_pure: bool,
    pub layout: Layout,
    /// For each item, the bits of `live` and `open` that covering it clears; for each colour, its
    /// options. A counted item has a bit after the others in `open`, which no node sets.
    pub rows: Rows,
    counted: Vec<Branch>,
}

/// Where each part of a node starts; `live` starts at 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub open: usize,
    pub used: usize,
    pub taken: usize,
    pub branch: usize,
    /// The length of a node. Bytes of `branch` that cannot vary in this table lie beyond it.
    pub width: usize,
}

impl Table {
    /// The branch whose candidates are all live options, for nodes with no item in need.
    pub fn any_branch(&self) -> usize {
        self.branches.len()
    }

    /// The branch with no candidates, for idle lanes.
    pub fn no_branch(&self) -> usize {
        self.branches.len() + 1
    }

    /// Lays out the table for its `options`, under the residual's present quotas.
    #[inline(always)]
    pub fn build<S: Simd>(&mut self, simd: S, residual: &Residual) {
        let live_bytes = self.options.len().div_ceil(8);
        self.fill_rows(residual, live_bytes);
        self.classify_items(simd, residual, live_bytes);
        self.curves.clear();
        if !residual.weights.is_empty() {
            self.weigh(&residual.weights);
        }

        let used = live_bytes + self.branches.len().div_ceil(8);
        let taken = used + self.branches.len() - self.open_count;
        let branch = taken + if self.is_tight { 1 } else { live_bytes };
        let extra = if self.is_tight { 1 + usize::from(self.no_branch() > 255) } else { 3 };
        self.layout = Layout { open: live_bytes, used, taken, branch, width: branch + extra };

        self.candidates.rows.reset(self.no_branch() + 1, live_bytes);
        fill_ones(self.candidates.rows.row_mut(self.branches.len()), self.options.len());
        for (index, branch) in self.branches.iter().enumerate() {
            let row = &mut self.rows.row_mut(branch.row as usize)[..live_bytes];
            self.candidates.rows.row_mut(index)[..live_bytes].copy_from_slice(row);
            // Unless the item has room for just one option, choosing one kills no other outright.
            if index >= self.open_count || branch.room.is_none() {
                row.fill(0);
            }
            self.rows.set(branch.row as usize, 8 * live_bytes + index);
        }
        self.candidates.seal(simd, self.no_branch() + 1);
    }

    /// Writes the root to `nodes`, and returns the mask of its lanes. If it branches on an item
    /// that takes just one option, its candidates are dealt out over many lanes, which fills them
    /// from the first step on.
    #[inline(always)]
    pub fn write_root(&self, bytes: &mut Vec<u8>, nodes: &mut [Lanes]) -> u64 {
        let Layout { open, used, branch: field, .. } = self.layout;
        let in_need = self.branches.iter().enumerate().filter(|(_, branch)| branch.need > 0);
        let best = in_need.min_by_key(|(_, branch)| branch.degree);
        let (index, need) =
            best.map_or((self.any_branch(), 0), |(index, branch)| (index, branch.need));
        bytes.clear();
        bytes.resize(field, 0);
        fill_ones(&mut bytes[..open], self.options.len());
        fill_ones(&mut bytes[open..used], self.open_count);
        bytes.extend([index as u8, (index >> 8) as u8, need]);
        nodes.iter_mut().zip(bytes).for_each(|(lanes, byte)| *lanes = Lanes([*byte; LANES]));

        let Some((_, branch)) = best.filter(|(_, branch)| branch.room == Some(1)) else { return 1 };
        let mut dealt = 0;
        for segment in self.segments.of(&branch.segments) {
            let lanes = &mut nodes[segment.byte()].0;
            lanes.iter_mut().for_each(|byte| *byte &= !segment.mask());
            for bit in ones(segment.mask().into()) {
                lanes[dealt % LANES] |= 1 << bit;
                dealt += 1;
            }
        }
        u64::MAX >> LANES.saturating_sub(dealt)
    }

    /// Measures each weight from the lightest that is still in need, so that a byte holds the
    /// differences that matter here.
    fn weigh(&mut self, weights: &[f32]) {
        let weight = |branch: &Branch| weights[branch.row as usize];
        let in_need = self.branches.iter().filter(|branch| branch.need > 0);
        let lightest = in_need.map(weight).fold(f32::MAX, f32::min);
        self.curves.extend(self.branches.iter().map(|it| Curve::new(weight(it) - lightest)));
        if self.curves.iter().all(|&curve| curve == Curve::LIGHTEST) {
            self.curves.clear();
        }
        for (branch, curve) in self.branches.iter_mut().zip(&self.curves) {
            branch.degree = curve.score(branch.degree);
        }
    }

    #[inline(always)]
    fn fill_rows(&mut self, residual: &Residual, live_bytes: usize) {
        self.rows.reset(residual.row_count, live_bytes + residual.items.len().div_ceil(8));
        for (option, &source) in self.options.iter().enumerate() {
            for entry in residual.uses(source) {
                self.rows.set(entry.item as usize, option);
            }
        }
        if residual.has_colours() {
            for (option, &source) in self.options.iter().enumerate() {
                for entry in residual.uses(source) {
                    self.rows.set(entry.agreeing as usize, option);
                }
            }
            self.rows.row_mut(residual.blank_row()).fill(0);
        }
    }

    /// Decides what each item is in this table, from its quota and how many options it has.
    #[inline(always)]
    fn classify_items<S: Simd>(&mut self, simd: S, residual: &Residual, live_bytes: usize) {
        self.branches.clear();
        self.segments.reset(live_bytes);
        let (mut all_exact, mut side_clashes) = (true, false);
        for (row, quota) in residual.quotas.iter().enumerate().filter(|(_, quota)| quota.room > 0) {
            let words = self.rows.row(row).as_chunks::<8>().0;
            let size: i32 =
                words.iter().map(|&word| u64::from_le_bytes(word).count_ones() as i32).sum();
            let (need, is_binding) = (quota.need.max(0), quota.room < size);
            if need == 0 && !is_binding {
                self.rows.row_mut(row).fill(0);
            } else if need == 0 && quota.room == 1 {
                side_clashes = true;
            } else {
                let is_exact = need == 1 && quota.room.min(size) == 1;
                let room = (is_binding || is_exact).then_some(quota.room.min(size) as u8);
                let segments = self.segments.add(simd, self.rows.rest(row));
                let degree = if need > 0 { quota.degree(size as u32) } else { u32::MAX };
                let branch = Branch { degree, segments, need: need as u8, room, row: row as u32 };
                let is_counted = need != 1 || room.is_some_and(|room| room > 1);
                if is_counted { &mut self.counted } else { &mut self.branches }.push(branch);
                all_exact &= is_exact;
            }
        }
        self.open_count = self.branches.len();
        self.branches.append(&mut self.counted);
        let is_needed = |&source: &u16| {
            residual.uses(source).iter().any(|entry| residual.quotas[entry.item as usize].need > 0)
        };
        self.is_tight = all_exact && self.options.iter().all(is_needed);
        self.is_pure = self.is_tight && !side_clashes;
    }
}
