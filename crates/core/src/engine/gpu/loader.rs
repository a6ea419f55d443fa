//! Copying what remains of the problem at a node of `cells` into a table for the GPU.

use pavane_gpu::cover::Table;

use crate::{ColourId, ItemId, ItemKind, Multiplicity, OptionId, Problem, engine::cells::Sets};

const NO_ROW: u16 = u16::MAX;

/// Whether the kernel can search the problem: no item may be held twice, colours apart, and every
/// option has an item that must be held. So a node is a solution as soon as no item is in need.
pub(super) fn fits(problem: &Problem) -> bool {
    let is_simple = |item| match problem.kind(item) {
        ItemKind::Primary(times) => times.hi.is_some_and(|hi| hi <= 1),
        ItemKind::Secondary => true,
    };
    let is_needed = |&item: &ItemId| problem.kind(item) == ItemKind::Primary(Multiplicity::ONCE);
    let is_led = |option| problem.option_items(option).iter().any(is_needed);
    problem.items().all(is_simple)
        && problem.options().all(|option| !problem.is_choosable(option) || is_led(option))
}

pub(super) struct Loader {
    table: Table,
    options: Vec<OptionId>,
    /// The row of each item and each colour of the problem. `NO_ROW` between loads.
    item_rows: Vec<u16>,
    colour_rows: Vec<u16>,
    /// Those that have rows. A colour comes with its item's row.
    items: Vec<ItemId>,
    colours: Vec<(ColourId, u16)>,
    rows: Vec<u16>,
}

impl Loader {
    pub fn new(problem: &Problem) -> Self {
        Self {
            table: Table::default(),
            options: Vec::new(),
            item_rows: vec![NO_ROW; problem.item_count()],
            colour_rows: vec![NO_ROW; problem.colour_count()],
            items: Vec::new(),
            colours: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// The table of a node that branches, and how many entries it has. `None` if it is too large.
    pub fn load(&mut self, sets: &Sets) -> Option<(&Table, usize)> {
        sets.list_live(&mut self.options);
        let lengths = self.options.iter().map(|&option| sets.problem().span(option).len());
        let longest = lengths.max().unwrap_or(0);
        if !self.table.begin(self.options.len(), sets.needy().len(), longest) {
            return None;
        }
        // The kernel branches on the first row at the root, and later prefers the earlier rows.
        self.items.extend(sets.needy());
        self.items.sort_unstable_by_key(|&item| (sets.size(item), item));
        for (row, item) in self.items.iter().enumerate() {
            self.item_rows[item.index()] = row as u16;
        }
        let fits = (0..self.options.len()).all(|option| self.load_option(sets, option));
        for (colour, item_row) in self.colours.drain(..) {
            // Choosing a colour rules out the item's options that do not have it.
            let row = std::mem::replace(&mut self.colour_rows[colour.index()], NO_ROW);
            self.table.complement(row, item_row);
        }
        self.items.drain(..).for_each(|item| self.item_rows[item.index()] = NO_ROW);
        fits.then_some((&self.table, self.options.len() * longest))
    }

    /// Enters the option with this number in the table. False if the rows have become too many.
    #[inline]
    fn load_option(&mut self, sets: &Sets, option: usize) -> bool {
        self.rows.clear();
        for entry in sets.problem().entries(self.options[option]) {
            let mut row = self.item_rows[entry.item.index()];
            if row == NO_ROW {
                // An item rules nothing out if its colour is settled, or if no other option has it.
                if sets.quota(entry.item).room <= 0 || sets.size(entry.item) == 1 {
                    continue;
                }
                row = self.table.add_row();
                self.item_rows[entry.item.index()] = row;
                self.items.push(entry.item);
            }
            self.table.set(row, option);
            if let Some(colour) = entry.colour {
                let colour_row = &mut self.colour_rows[colour.index()];
                if *colour_row == NO_ROW {
                    *colour_row = self.table.add_row();
                    self.colours.push((colour, row));
                }
                row = *colour_row;
                self.table.set(row, option);
            }
            self.rows.push(row);
        }
        self.table.add_option(&self.rows);
        self.table.fits()
    }
}
