//! What remains of the problem at the node where the bit engine takes over, renumbered densely.

use std::cmp::Reverse;

use super::vector::LANES;
use crate::{
    ItemId, OptionId,
    engine::{
        cells::{Sets, Steering},
        quota::Quota,
    },
};

/// The most options, and the most items, that the bit engine takes. Lanes number them in two
/// bytes, and keep a few numbers for themselves.
pub(super) const MAX_SIZE: usize = 65_000;

/// The most bytes that the rows of a table may take, and that its stack could take.
const MAX_ROW_BYTES: usize = 8 << 20;
const MAX_STACK_BYTES: usize = 64 << 20;

/// The largest bound that a lane can count up to.
const MAX_BOUND: i32 = u8::MAX as i32 - 1;

const UNSEEN: u32 = u32::MAX;

/// An entry, as two rows of a table.
#[derive(Clone, Copy)]
pub(super) struct Use {
    /// The row of the options that hold the item.
    pub item: u32,
    /// The row of those that give it the same colour, or the blank row.
    pub agreeing: u32,
}

/// Rows are numbered with the items first, then one blank row, then the colours.
#[derive(Default)]
pub(super) struct Residual {
    /// The problem's number for each option. Neighbours share many items.
    pub options: Vec<OptionId>,
    /// The problem's number for each item.
    pub items: Vec<ItemId>,
    /// Each item's quota at the root of the newest table.
    pub quotas: Vec<Quota>,
    /// The binary logarithm of each item's weight. Empty under a rule that has none.
    pub weights: Vec<f32>,
    pub row_count: usize,
    uses: Vec<Use>,
    starts: Vec<u32>,
    /// The row of each item and each colour of the problem. `UNSEEN` between loads.
    item_rows: Vec<u32>,
    colour_rows: Vec<u32>,
}

impl Residual {
    #[inline(always)]
    pub fn uses(&self, option: u16) -> &[Use] {
        let option = usize::from(option);
        &self.uses[self.starts[option] as usize..self.starts[option + 1] as usize]
    }

    pub fn blank_row(&self) -> usize {
        self.items.len()
    }

    pub fn has_colours(&self) -> bool {
        self.row_count > self.blank_row() + 1
    }

    pub fn entry_count(&self) -> usize {
        self.uses.len()
    }

    /// Counts an option against its items' quotas, or gives that back.
    #[inline(always)]
    pub fn adjust_quotas(&mut self, option: u16, adjust: impl Fn(&mut Quota)) {
        let option = usize::from(option);
        for entry in &self.uses[self.starts[option] as usize..self.starts[option + 1] as usize] {
            adjust(&mut self.quotas[entry.item as usize]);
        }
    }

    /// Copies the live options of `sets`. False if they are too much for the bit engine.
    pub fn load(&mut self, sets: &Sets, steering: &Steering) -> bool {
        let problem = sets.problem();
        self.item_rows.resize(problem.item_count(), UNSEEN);
        self.colour_rows.resize(problem.colour_count(), UNSEEN);
        sets.list_live(&mut self.options);
        self.collect_items(sets);
        steering.sort(&mut self.items);
        self.number_items();
        self.sort_options(sets);
        self.items.sort_by_cached_key(|&item| Reverse(steering.rates.urgency(item)));
        steering.weigh(&self.items, &mut self.weights);
        self.number_items();
        self.quotas.clear();
        self.quotas.extend(self.items.iter().map(|&item| sets.quota(item)));

        let blank = self.blank_row() as u32;
        let mut colours = Vec::new();
        self.uses.clear();
        self.starts.clear();
        self.starts.push(0);
        for &option in &self.options {
            for entry in problem.entries(option) {
                let item = self.item_rows[entry.item.index()];
                if item == UNSEEN {
                    continue;
                }
                let agreeing = entry.colour.map_or(blank, |colour| {
                    let row = &mut self.colour_rows[colour.index()];
                    if *row == UNSEEN {
                        colours.push(colour);
                        *row = blank + colours.len() as u32;
                    }
                    *row
                });
                self.uses.push(Use { item, agreeing });
            }
            self.starts.push(self.uses.len() as u32);
        }
        self.row_count = blank as usize + 1 + colours.len();
        colours.iter().for_each(|colour| self.colour_rows[colour.index()] = UNSEEN);
        self.items.iter().for_each(|item| self.item_rows[item.index()] = UNSEEN);
        self.fits(sets)
    }

    /// Lists the items of the live options, leaving out those whose colour is settled.
    fn collect_items(&mut self, sets: &Sets) {
        self.items.clear();
        for &item in self.options.iter().flat_map(|&option| sets.problem().option_items(option)) {
            if self.item_rows[item.index()] == UNSEEN && sets.quota(item).room > 0 {
                self.item_rows[item.index()] = 0;
                self.items.push(item);
            }
        }
    }

    fn number_items(&mut self) {
        for (row, &item) in self.items.iter().enumerate() {
            self.item_rows[item.index()] = row as u32;
        }
    }

    /// Orders the options by their first few items in need. A node costs one operation for each
    /// byte of options in which an item appears, and this puts an item's options into few bytes.
    fn sort_options(&mut self, sets: &Sets) {
        let mut rows = Vec::new();
        self.options.sort_by_cached_key(|&option| {
            let items = sets.problem().option_items(option).iter();
            let needy = items.filter(|&&item| sets.quota(item).need > 0);
            rows.clear();
            rows.extend(needy.map(|item| self.item_rows[item.index()] as u16));
            rows.sort_unstable();
            rows.resize(6, u16::MAX);
            rows.iter().fold(0, |key, &row| key << 16 | u128::from(row)) << 32
                | u128::from(option.0)
        });
    }

    fn fits(&self, sets: &Sets) -> bool {
        let (mut depth, mut counted) = (0, 0);
        for (&item, quota) in self.items.iter().zip(&self.quotas) {
            let size = sets.size(item) as i32;
            if quota.need > MAX_BOUND || (MAX_BOUND < quota.room && quota.room < size) {
                return false;
            }
            if sets.problem().kind(item).is_primary() {
                depth += quota.room.min(size) as usize;
                counted += usize::from(quota.room > 1);
            }
        }
        let row_bytes = (self.options.len() + self.items.len()) / 8;
        // A stack holds at most 64 nodes for each level of the tree.
        let stack_nodes = LANES * depth.min(self.options.len());
        self.items.len() <= MAX_SIZE
            && self.row_count.saturating_mul(row_bytes) <= MAX_ROW_BYTES
            && stack_nodes.saturating_mul(row_bytes + counted) <= MAX_STACK_BYTES
    }
}
