//! A problem as a 0/1 matrix with a range for the sum of each row.
//!
//! The first columns are the options and the first rows are the items, under their own numbers.
//! Colours add rows and columns after those. The options that hold a coloured item fall into
//! *classes*, one for each colour and one for no colour, of which at most one is in use. Each
//! class gets a column that is 1 if it is not in use, and the item's row asks for all of those but
//! one. A class is cut into *groups* of options that exclude each other, and each group shares a
//! row with the class's column.

use std::sync::OnceLock;

use crate::{ColourId, ItemId, ItemKind, OptionId, Problem, reduce::Lists};

/// What is known of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixing {
    Out,
    Free,
    In,
}

/// The range of a row's sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub lo: u32,
    pub hi: u32,
    /// The item whose rule this row is, or is a part of.
    pub item: ItemId,
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// The rows of each column.
    pub columns: Lists<u32>,
    pub rows: Vec<Row>,
    /// The cost of each column.
    pub costs: Vec<i64>,
    /// How many of the columns are options.
    pub options: usize,
    holders: OnceLock<Lists<u32>>,
}

/// An entry of a coloured item. Sorting brings classes together, and the groups within them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    item: ItemId,
    colour: Option<ColourId>,
    group: Group,
    entry: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    /// The options that hold this item, which only one chosen option can.
    Holding(ItemId),
    Alone(OptionId),
}

impl Model {
    /// The model of a problem, in which each option costs what `cost` says.
    pub fn new(problem: &Problem, cost: impl Fn(OptionId) -> i64) -> Self {
        let range = |item| {
            let times = problem.kind(item).bounds();
            Row { lo: times.lo, hi: times.hi.unwrap_or(u32::MAX), item }
        };
        let mut model = Self {
            columns: Lists::default(),
            rows: problem.items().map(range).collect(),
            costs: problem.options().map(cost).collect(),
            options: problem.option_count(),
            holders: OnceLock::new(),
        };
        if problem.colour_count() == 0 {
            for option in problem.options() {
                model.columns.push(problem.option_items(option).iter().map(|item| item.0));
            }
        } else {
            model.add_coloured(problem);
        }
        model.cap_rows();
        model
    }

    /// The model with only these options, in this order. The rows stay as they are.
    pub fn restricted(&self, options: &[OptionId]) -> Self {
        let kept = || self.kept_columns(options);
        let mut columns = Lists::default();
        kept().for_each(|column| columns.push(self.columns[column].iter().copied()));
        let costs = kept().map(|column| self.costs[column]).collect();
        let (rows, holders) = (self.rows.clone(), OnceLock::new());
        Self { columns, rows, costs, options: options.len(), holders }
    }

    /// The number here of each column of the [`restricted`](Self::restricted) model.
    pub fn kept_columns<'a>(
        &self,
        options: &'a [OptionId],
    ) -> impl Iterator<Item = usize> + use<'a> {
        options.iter().map(|option| option.index()).chain(self.options..self.columns.len())
    }

    /// The model without its classes, in which their items have no rule, if it has any.
    pub fn colourless(&self, items: usize) -> Option<Self> {
        let is_classed = (self.rows.len() > items).then(|| self.classed_items(items))?;
        let mut model = Self {
            columns: Lists::default(),
            rows: self.rows[..items].to_vec(),
            costs: self.costs[..self.options].to_vec(),
            options: self.options,
            holders: OnceLock::new(),
        };
        model.rows.iter_mut().filter(|row| is_classed[row.item.index()]).for_each(|row| row.lo = 0);
        for rows in self.columns.iter().take(self.options) {
            model.columns.push(rows.iter().copied().filter(|&row| (row as usize) < items));
        }
        Some(model)
    }

    /// The columns of each row, which are listed on first use.
    pub fn holders(&self) -> &Lists<u32> {
        let entries = |column: usize| {
            self.columns[column].iter().map(move |&row| (row as usize, column as u32))
        };
        let all = || (0..self.columns.len()).flat_map(entries);
        self.holders.get_or_init(|| Lists::group(self.rows.len(), all))
    }

    /// Whether each of the problem's `items` has its options in classes, and not in its own row.
    pub fn classed_items(&self, items: usize) -> Vec<bool> {
        let mut is_classed = vec![false; items];
        self.rows[items..].iter().for_each(|row| is_classed[row.item.index()] = true);
        is_classed
    }

    /// The options that are fixed in, and the free ones whose values are over a half.
    pub fn rounded(
        &self,
        fixings: &[Fixing],
        values: impl Iterator<Item = (usize, f64)>,
    ) -> impl Iterator<Item = usize> {
        let high = values.filter(|&(column, value)| column < self.options && value > 0.5);
        (0..self.options).filter(|&it| fixings[it] == Fixing::In).chain(high.map(|it| it.0))
    }

    /// The number of 1s in the matrix.
    pub fn entry_count(&self) -> usize {
        self.columns.total()
    }

    fn add_coloured(&mut self, problem: &Problem) {
        let mut row_of_entry: Vec<u32> =
            (0..problem.entry_count()).map(|entry| problem.item_at(entry).0).collect();
        let mut class_columns = Vec::new();
        for members in members(problem).chunk_by(|a, b| a.item == b.item) {
            let item = members[0].item;
            let classes = || members.chunk_by(|a, b| a.colour == b.colour);
            // Where no two options can share a colour, the item is an ordinary secondary one.
            if classes().all(|class| class[0].group == class[class.len() - 1].group) {
                continue;
            }
            let count = classes().count() as u32;
            self.rows[item.index()] = Row { lo: count - 1, hi: count, item };
            for class in classes() {
                let mut column = vec![item.0];
                for group in class.chunk_by(|a, b| a.group == b.group) {
                    let row = self.rows.len() as u32;
                    self.rows.push(Row { lo: 0, hi: 1, item });
                    group.iter().for_each(|member| row_of_entry[member.entry as usize] = row);
                    column.push(row);
                }
                class_columns.push(column);
            }
        }
        for option in problem.options() {
            self.columns.push(row_of_entry[problem.span(option)].iter().copied());
        }
        class_columns.into_iter().for_each(|column| self.columns.push(column));
        self.costs.resize(self.columns.len(), 0);
    }

    /// Keeps every range within reach of the row's length, so that all numbers stay small.
    fn cap_rows(&mut self) {
        if self.rows.iter().all(|row| row.hi <= 1) {
            return;
        }
        let mut lengths = vec![0; self.rows.len()];
        self.columns.iter().flatten().for_each(|&row| lengths[row as usize] += 1);
        for (row, length) in self.rows.iter_mut().zip(lengths) {
            row.lo = row.lo.min(length + 1);
            row.hi = row.hi.min(length).max(row.lo);
        }
    }
}

/// Every entry of every item that takes colours, sorted.
fn members(problem: &Problem) -> Vec<Member> {
    let mut is_coloured = vec![false; problem.item_count()];
    for entry in (0..problem.entry_count()).filter(|&entry| problem.colour_at(entry).is_some()) {
        is_coloured[problem.item_at(entry).index()] = true;
    }
    let is_exclusive =
        |&&item: &&ItemId| matches!(problem.kind(item), ItemKind::Primary(it) if it.hi == Some(1));
    let mut members = Vec::new();
    for option in problem.options() {
        let exclusive = problem.option_items(option).iter().find(is_exclusive);
        let group = exclusive.map_or(Group::Alone(option), |&item| Group::Holding(item));
        for entry in problem.span(option) {
            let (item, colour) = (problem.item_at(entry), problem.colour_at(entry));
            if is_coloured[item.index()] {
                let group = if colour.is_some() { group } else { Group::Holding(item) };
                members.push(Member { item, colour, group, entry: entry as u32 });
            }
        }
    }
    members.sort_unstable();
    members
}
