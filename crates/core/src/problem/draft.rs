//! An option under construction, and the ways to name its items.

use super::{ColourId, ItemId, OptionId, Parts, Problem, ProblemBuilder, ProblemError, UNCOLOURED};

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

impl<'a> OptionDraft<'a> {
    pub(super) fn new(builder: &'a mut ProblemBuilder) -> Self {
        let start = builder.parts.entries.len();
        Self { builder, start, cost: None, label: String::new(), error: None }
    }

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

    /// Includes an item with or without a colour.
    #[inline]
    pub fn entry(&mut self, item: impl ItemRef, colour: Option<&str>) -> &mut Self {
        let item = item.resolve(self.builder);
        if let Err(error) = item.and_then(|item| self.builder.push_entry(item, colour)) {
            self.error.get_or_insert(error);
        }
        self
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

impl ProblemBuilder {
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
