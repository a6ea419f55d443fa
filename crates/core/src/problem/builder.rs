//! Building a problem, with every rule checked as each item and option arrives.

use std::{hint::black_box, sync::Arc};

use hashbrown::HashMap;

use super::{
    ColourId, ItemId, ItemKind, Multiplicity, OptionId, Parts, Problem, ProblemError, UNCOLOURED,
};

/// Collects items and options. One that is refused leaves the builder usable.
///
/// ```
/// # use pavane_core::{Multiplicity, Problem};
/// let mut builder = Problem::builder();
/// builder.primary("monday")?;
/// builder.primary_with("tuesday", Multiplicity::between(1, 2))?;
/// builder.secondary("van")?;
/// builder.add_option(["monday", "tuesday"])?;
/// builder.option().item("tuesday").coloured("van", "north").cost(40).label("late run").add()?;
/// let problem = builder.build();
/// assert_eq!((problem.item_count(), problem.option_count()), (3, 2));
/// # Ok::<(), pavane_core::ProblemError>(())
/// ```
#[derive(Clone)]
pub struct ProblemBuilder {
    parts: Parts,
    colour_ids: HashMap<(ItemId, u32), ColourId>,
    /// Which items the option being drafted holds.
    in_draft: Vec<bool>,
    /// The least and the greatest that a sum of costs can be.
    cost_range: (i64, i64),
}

impl Default for ProblemBuilder {
    fn default() -> Self {
        Self::of_columns(Vec::new(), 0, 0).expect("there is no item to refuse")
    }
}

impl ProblemBuilder {
    /// A builder with items of these kinds, named `c1`, `c2` and so on, and with room for so many
    /// options and entries. This is the quickest way to start.
    pub fn of_columns(
        kinds: Vec<ItemKind>,
        options: usize,
        entries: usize,
    ) -> Result<Self, ProblemError> {
        if kinds.len() > Problem::MAX_SIZE {
            return Err(ProblemError::TooLarge("items"));
        }
        for (index, &kind) in kinds.iter().enumerate() {
            check_bounds(kind, || format!("c{}", index + 1))?;
        }
        let (mut starts, entries) = (Vec::with_capacity(options + 1), Vec::with_capacity(entries));
        starts.push(0);
        Ok(Self {
            in_draft: vec![false; kinds.len()],
            parts: Parts { kinds, entries, starts, ..Parts::default() },
            colour_ids: HashMap::new(),
            cost_range: (0, 0),
        })
    }

    /// Declares an item that must be in exactly one chosen option.
    pub fn primary(&mut self, name: &str) -> Result<ItemId, ProblemError> {
        self.primary_with(name, Multiplicity::ONCE)
    }

    /// Declares an item that must be in a given number of chosen options.
    pub fn primary_with(
        &mut self,
        name: &str,
        times: Multiplicity,
    ) -> Result<ItemId, ProblemError> {
        self.item(name, ItemKind::Primary(times))
    }

    /// Declares an item that chosen options may share only if they give it the same colour.
    pub fn secondary(&mut self, name: &str) -> Result<ItemId, ProblemError> {
        self.item(name, ItemKind::Secondary)
    }

    /// Declares an item of either kind.
    pub fn item(&mut self, name: &str, kind: ItemKind) -> Result<ItemId, ProblemError> {
        let item = ItemId::new(self.parts.kinds.len());
        if name.is_empty() {
            return Err(ProblemError::EmptyName);
        }
        if item.index() == Problem::MAX_SIZE {
            return Err(ProblemError::TooLarge("items"));
        }
        check_bounds(kind, || name.to_owned())?;
        if self.parts.item_names.strings.len() < item.index() {
            self.parts.item_names = self.parts.item_names().clone();
        }
        if self.parts.item_names.intern(name) != item.0 {
            return Err(ProblemError::DeclaredTwice(name.to_owned()));
        }
        self.parts.kinds.push(kind);
        self.in_draft.push(false);
        Ok(item)
    }

    /// The item that was declared with this name.
    #[inline]
    pub fn find_item(&self, name: &str) -> Option<ItemId> {
        self.parts.item_names().find(name).map(ItemId)
    }

    /// Whether the items are too many for the cache, so that [`preload`](Self::preload) pays.
    pub(crate) fn has_many_items(&self) -> bool {
        self.parts.kinds.len() > 100_000
    }

    /// Makes it quicker to find these items soon. Names of no item do no harm.
    pub(crate) fn preload<'a>(&self, names: impl Iterator<Item = &'a str>) {
        let items = self.parts.item_names.preload(names);
        black_box(items.iter().filter(|&&item| self.in_draft[item as usize]).count());
    }

    /// Makes room for more items.
    pub(crate) fn reserve_items(&mut self, more: usize) {
        self.parts.item_names.reserve(more);
    }

    /// Adds an option with no colour, cost or label. Items are given by name or by [`ItemId`].
    pub fn add_option(
        &mut self,
        items: impl IntoIterator<Item = impl ItemRef>,
    ) -> Result<OptionId, ProblemError> {
        self.option().items(items).add()
    }

    /// Starts an option that may have colours, a cost and a label.
    pub fn option(&mut self) -> OptionDraft<'_> {
        let start = self.parts.entries.len();
        OptionDraft { builder: self, start, cost: None, label: String::new(), error: None }
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        Problem(Arc::new(self.parts))
    }

    fn push_entry(&mut self, item: ItemId, colour: Option<&str>) -> Result<(), ProblemError> {
        let Self { parts, colour_ids, in_draft, .. } = self;
        let item_name = |parts: &Parts| parts.item_names().strings.get(item.index()).to_owned();
        if in_draft[item.index()] {
            return Err(ProblemError::RepeatedItem(item_name(parts)));
        }
        if parts.entries.len() == Problem::MAX_SIZE {
            return Err(ProblemError::TooLarge("entries"));
        }
        if let Some(colour) = colour {
            if parts.kinds[item.index()].is_primary() {
                return Err(ProblemError::ColouredPrimary(item_name(parts)));
            }
            if colour.is_empty() {
                return Err(ProblemError::EmptyName);
            }
            let key = (item, parts.colour_names.intern(colour));
            let id = *colour_ids.entry(key).or_insert_with(|| {
                parts.colours.push(key);
                ColourId::new(parts.colours.len() - 1)
            });
            parts.entry_colours.resize(parts.entries.len(), UNCOLOURED);
            parts.entry_colours.push(id);
        }
        in_draft[item.index()] = true;
        parts.entries.push(item);
        Ok(())
    }

    fn push_cost(&mut self, option: OptionId, cost: i128) -> Result<(), ProblemError> {
        let cost = i64::try_from(cost).map_err(|_| ProblemError::CostOverflow)?;
        let extreme = if cost < 0 { &mut self.cost_range.0 } else { &mut self.cost_range.1 };
        *extreme = extreme.checked_add(cost).ok_or(ProblemError::CostOverflow)?;
        self.parts.costs.resize(option.index(), 0);
        self.parts.costs.push(cost);
        Ok(())
    }
}

fn check_bounds(kind: ItemKind, name: impl FnOnce() -> String) -> Result<(), ProblemError> {
    match kind {
        ItemKind::Primary(Multiplicity { lo, hi: Some(hi) }) if lo > hi => {
            Err(ProblemError::EmptyRange { item: name(), lo, hi })
        }
        _ => Ok(()),
    }
}

/// An option under construction. [`add`](Self::add) reports the first fault in it.
#[must_use = "the option is not part of the problem until `add` is called"]
pub struct OptionDraft<'a> {
    builder: &'a mut ProblemBuilder,
    /// Where the draft's entries start.
    start: usize,
    cost: Option<i128>,
    label: String,
    error: Option<ProblemError>,
}

impl OptionDraft<'_> {
    /// Includes an item, without a colour.
    #[inline]
    pub fn item(&mut self, item: impl ItemRef) -> &mut Self {
        self.entry(item, None)
    }

    /// Includes several items, without colours.
    pub fn items(&mut self, items: impl IntoIterator<Item = impl ItemRef>) -> &mut Self {
        items.into_iter().fold(self, Self::item)
    }

    /// Includes a secondary item and gives it a colour.
    pub fn coloured(&mut self, item: impl ItemRef, colour: &str) -> &mut Self {
        self.entry(item, Some(colour))
    }

    /// Adds to the option's cost.
    pub fn cost(&mut self, cost: i64) -> &mut Self {
        *self.cost.get_or_insert(0) += i128::from(cost);
        self
    }

    /// Gives the option a label. Labels need not differ, and an empty one is none.
    pub fn label(&mut self, label: &str) -> &mut Self {
        label.clone_into(&mut self.label);
        self
    }

    /// Adds the option to the problem, or refuses it. Either way the draft is then empty.
    pub fn add(&mut self) -> Result<OptionId, ProblemError> {
        let added = self.commit();
        self.clear();
        added
    }

    #[inline]
    fn entry(&mut self, item: impl ItemRef, colour: Option<&str>) -> &mut Self {
        let item = item.resolve(self.builder);
        if let Err(error) = item.and_then(|item| self.builder.push_entry(item, colour)) {
            self.error.get_or_insert(error);
        }
        self
    }

    fn commit(&mut self) -> Result<OptionId, ProblemError> {
        let option = OptionId::new(self.builder.parts.starts.len() - 1);
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        if option.index() == Problem::MAX_SIZE {
            return Err(ProblemError::TooLarge("options"));
        }
        if let Some(cost) = self.cost {
            self.builder.push_cost(option, cost)?;
        }
        let parts = &mut self.builder.parts;
        if !self.label.is_empty() {
            (parts.labels.len()..option.index()).for_each(|_| parts.labels.push(""));
            parts.labels.push(&self.label);
        }
        parts.starts.push(parts.entries.len() as u32);
        Ok(option)
    }

    /// Forgets the draft, and drops its entries unless they were committed.
    fn clear(&mut self) {
        let ProblemBuilder { parts, in_draft, .. } = &mut *self.builder;
        parts.entries[self.start..].iter().for_each(|item| in_draft[item.index()] = false);
        self.start = parts.starts[parts.starts.len() - 1] as usize;
        parts.entries.truncate(self.start);
        parts.entry_colours.truncate(self.start);
        self.cost = None;
        self.label.clear();
    }
}

impl Drop for OptionDraft<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}

/// A way to refer to a declared item: its name or its [`ItemId`].
pub trait ItemRef {
    /// The item, if `builder` has it.
    fn resolve(&self, builder: &ProblemBuilder) -> Result<ItemId, ProblemError>;
}

impl ItemRef for ItemId {
    #[inline]
    fn resolve(&self, builder: &ProblemBuilder) -> Result<ItemId, ProblemError> {
        let (index, items) = (self.index(), builder.parts.kinds.len());
        if index < items { Ok(*self) } else { Err(ProblemError::NoSuchItem { index, items }) }
    }
}

impl ItemRef for str {
    #[inline]
    fn resolve(&self, builder: &ProblemBuilder) -> Result<ItemId, ProblemError> {
        builder.find_item(self).ok_or_else(|| ProblemError::UnknownItem(self.to_owned()))
    }
}

impl ItemRef for String {
    fn resolve(&self, builder: &ProblemBuilder) -> Result<ItemId, ProblemError> {
        self.as_str().resolve(builder)
    }
}

impl<T: ItemRef + ?Sized> ItemRef for &T {
    #[inline]
    fn resolve(&self, builder: &ProblemBuilder) -> Result<ItemId, ProblemError> {
        (**self).resolve(builder)
    }
}
