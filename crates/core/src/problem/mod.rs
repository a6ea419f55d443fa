//! The problem model: items, and options that are sets of items.

mod builder;
mod draft;
mod error;
mod ids;
mod item;
mod names;

use std::{
    fmt,
    ops::Range,
    sync::{Arc, OnceLock},
};

pub use builder::ProblemBuilder;
pub use draft::{ItemRef, OptionDraft};
pub use error::ProblemError;
pub use ids::{ColourId, ItemId, OptionId};
pub use item::{Entry, ItemKind, Multiplicity};
use names::{Names, Strings};

/// An exact-cover problem. It is always valid, never changes, and is cheap to clone.
///
/// A solution is a set of options in which every primary item appears as often as its
/// [`Multiplicity`] says, and no two options clash on a secondary item.
///
/// Methods that take an [`ItemId`] or an [`OptionId`] panic if the problem does not have it.
#[derive(Clone)]
pub struct Problem(Arc<Parts>);

/// Stands for "no colour" in the compact list of colours.
const UNCOLOURED: ColourId = ColourId(u32::MAX);

/// The lists marked *short* stop after their last element that says anything.
#[derive(Clone, Default)]
struct Parts {
    /// Empty if the items are only columns.
    item_names: Names,
    /// The names of columns, which take longer to make than a small problem takes to solve.
    column_names: OnceLock<Box<Names>>,
    kinds: Vec<ItemKind>,
    /// The item of each entry. The entries of one option are adjacent.
    entries: Vec<ItemId>,
    /// Where each option's entries start, and at last where they all end.
    starts: Vec<u32>,
    /// The colour of each entry (short).
    entry_colours: Vec<ColourId>,
    /// For each colour, its item and the number of its name.
    colours: Vec<(ItemId, u32)>,
    colour_names: Names,
    /// The cost of each option (short).
    costs: Vec<i64>,
    /// The label of each option, empty if it has none (short).
    labels: Strings,
}

impl Parts {
    #[inline]
    fn item_names(&self) -> &Names {
        if self.item_names.strings.len() == self.kinds.len() {
            return &self.item_names;
        }
        self.column_names.get_or_init(|| Box::new(Names::of_columns(self.kinds.len())))
    }
}

impl Problem {
    /// The most items, options or entries that a problem can have.
    pub const MAX_SIZE: usize = 1_000_000_000;

    /// Starts a problem that is described item by item and option by option.
    pub fn builder() -> ProblemBuilder {
        ProblemBuilder::default()
    }

    /// A problem from sparse rows: each option lists the indices of its items. The first `primary`
    /// indices are primary items and the next `secondary` are secondary. The items are named
    /// `c1`, `c2` and so on, for the columns of the matrix.
    ///
    /// ```
    /// # use pavane_core::Problem;
    /// let problem = Problem::from_rows(3, 0, [vec![0, 1], vec![2], vec![1, 2]])?;
    /// assert_eq!(problem.option_count(), 3);
    /// # Ok::<(), pavane_core::ProblemError>(())
    /// ```
    pub fn from_rows(
        primary: usize,
        secondary: usize,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self, ProblemError> {
        let items = primary.saturating_add(secondary);
        if items > Self::MAX_SIZE {
            return Err(ProblemError::TooLarge("items"));
        }
        let mut kinds = vec![ItemKind::Primary(Multiplicity::ONCE); primary];
        kinds.resize(items, ItemKind::Secondary);
        let mut builder = ProblemBuilder::of_columns(kinds, 0, 0)?;
        for row in rows {
            builder.add_option(row.into_iter().map(ItemId::new))?;
        }
        Ok(builder.build())
    }

    /// How many items there are, primary and secondary.
    pub fn item_count(&self) -> usize {
        self.0.kinds.len()
    }

    /// How many options there are.
    pub fn option_count(&self) -> usize {
        self.0.starts.len() - 1
    }

    /// The sum of the options' sizes: the number of 1s in the matrix.
    pub fn entry_count(&self) -> usize {
        self.0.entries.len()
    }

    /// How many colours there are, counting each item's separately.
    pub fn colour_count(&self) -> usize {
        self.0.colours.len()
    }

    /// Every item, in order.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = ItemId> + ExactSizeIterator + use<> {
        (0..self.item_count()).map(ItemId::new)
    }

    /// Every option, in order.
    pub fn options(&self) -> impl DoubleEndedIterator<Item = OptionId> + ExactSizeIterator + use<> {
        (0..self.option_count()).map(OptionId::new)
    }

    /// The item that has this name.
    pub fn find_item(&self, name: &str) -> Option<ItemId> {
        self.0.item_names().find(name).map(ItemId)
    }

    /// The name of an item.
    pub fn item_name(&self, item: ItemId) -> &str {
        self.0.item_names().strings.get(item.index())
    }

    /// Whether an item is primary or secondary, with its bounds.
    #[inline]
    pub fn kind(&self, item: ItemId) -> ItemKind {
        self.0.kinds[item.index()]
    }

    /// The name of a colour.
    pub fn colour_name(&self, colour: ColourId) -> &str {
        self.0.colour_names.strings.get(self.0.colours[colour.index()].1 as usize)
    }

    /// The name of an entry's colour, if it has one.
    pub fn colour_of(&self, entry: Entry) -> Option<&str> {
        entry.colour.map(|colour| self.colour_name(colour))
    }

    /// The items of an option, in the order in which they were given.
    #[inline]
    pub fn option_items(&self, option: OptionId) -> &[ItemId] {
        &self.0.entries[self.span(option)]
    }

    /// The items of an option with their colours, in the order in which they were given.
    #[inline]
    pub fn entries(&self, option: OptionId) -> impl ExactSizeIterator<Item = Entry> + Clone {
        self.span(option).map(|at| Entry { item: self.0.entries[at], colour: self.colour_at(at) })
    }

    /// Whether an option has a primary item. One that has none is never chosen.
    pub fn is_choosable(&self, option: OptionId) -> bool {
        self.option_items(option).iter().any(|&item| self.kind(item).is_primary())
    }

    /// The options that have no primary item.
    pub(crate) fn unchoosable(&self) -> impl Iterator<Item = OptionId> {
        self.options().filter(|&option| !self.is_choosable(option))
    }

    /// Whether any option was given a cost.
    pub fn has_costs(&self) -> bool {
        !self.0.costs.is_empty()
    }

    /// The cost of an option. One that was given none costs 0, or 1 if no option has a cost.
    /// No sum of different options' costs overflows.
    pub fn cost(&self, option: OptionId) -> i64 {
        self.0.costs.get(option.index()).copied().unwrap_or(i64::from(!self.has_costs()))
    }

    /// The label of an option, if it has one.
    pub fn label(&self, option: OptionId) -> Option<&str> {
        let labels = &self.0.labels;
        let label = (option.index() < labels.len()).then(|| labels.get(option.index()));
        label.filter(|label| !label.is_empty())
    }

    /// The same problem with these costs, no sum of which may overflow.
    pub(crate) fn with_costs(mut self, costs: Vec<i64>) -> Self {
        Arc::make_mut(&mut self.0).costs = costs;
        self
    }

    /// Where an option's entries lie among those of the whole problem.
    #[inline]
    pub(crate) fn span(&self, option: OptionId) -> Range<usize> {
        self.0.starts[option.index()] as usize..self.0.starts[option.index() + 1] as usize
    }

    /// The item of the entry at this place in a [`span`](Self::span).
    #[inline]
    pub(crate) fn item_at(&self, entry: usize) -> ItemId {
        self.0.entries[entry]
    }

    /// The colour of the entry at this place in a [`span`](Self::span).
    #[inline]
    pub(crate) fn colour_at(&self, entry: usize) -> Option<ColourId> {
        self.0.entry_colours.get(entry).copied().filter(|&colour| colour != UNCOLOURED)
    }
}

/// Problems are equal if they have the same items and options, in the same order and with the
/// same names, colours, costs and labels.
impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        fn named(it: &Problem, option: OptionId) -> impl Iterator<Item = (ItemId, Option<&str>)> {
            it.entries(option).map(|entry| (entry.item, it.colour_of(entry)))
        }
        self.0.item_names().strings == other.0.item_names().strings
            && self.0.kinds == other.0.kinds
            && self.option_count() == other.option_count()
            && self.options().all(|option| {
                named(self, option).eq(named(other, option))
                    && self.cost(option) == other.cost(option)
                    && self.label(option) == other.label(option)
            })
    }
}

impl Eq for Problem {}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem")
            .field("items", &self.item_count())
            .field("options", &self.option_count())
            .field("entries", &self.entry_count())
            .finish()
    }
}
