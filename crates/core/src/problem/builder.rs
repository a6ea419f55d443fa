//! Building a problem, with every rule checked as each item and option arrives.

use std::{hint::black_box, sync::Arc};

use hashbrown::HashMap;

use super::{
    ColourId, ItemId, ItemKind, ItemRef, Multiplicity, OptionDraft, OptionId, Parts, Problem,
    ProblemError,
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
    pub(super) parts: Parts,
    pub(super) colour_ids: HashMap<(ItemId, u32), ColourId>,
    /// Which items the option being drafted holds.
    pub(super) in_draft: Vec<bool>,
    /// The least and the greatest that a sum of costs can be.
    pub(super) cost_range: (i64, i64),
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
        OptionDraft::new(self)
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        Problem(Arc::new(self.parts))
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
