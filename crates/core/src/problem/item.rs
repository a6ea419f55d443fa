//! What an item asks of a solution.

use super::{ColourId, ItemId};

/// How many chosen options must hold a primary item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multiplicity {
    /// The fewest.
    pub lo: u32,
    /// The most, or `None` if there is no upper bound.
    pub hi: Option<u32>,
}

impl Multiplicity {
    /// Exactly once, as in plain exact cover.
    pub const ONCE: Self = Self::exactly(1);

    /// Exactly `times` times.
    pub const fn exactly(times: u32) -> Self {
        Self::between(times, times)
    }

    /// From `lo` to `hi` times, both included.
    pub const fn between(lo: u32, hi: u32) -> Self {
        Self { lo, hi: Some(hi) }
    }

    /// `lo` times or more.
    pub const fn at_least(lo: u32) -> Self {
        Self { lo, hi: None }
    }

    /// Whether an item may be in `times` chosen options.
    pub fn allows(self, times: usize) -> bool {
        self.lo as usize <= times && self.hi.is_none_or(|hi| times <= hi as usize)
    }
}

/// Whether an item must be covered or only may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    /// The item is in as many chosen options as its multiplicity says.
    Primary(Multiplicity),
    /// The item is in at most one chosen option, or in several that all give it the same colour.
    Secondary,
}

impl ItemKind {
    /// Whether this is [`ItemKind::Primary`].
    pub fn is_primary(self) -> bool {
        matches!(self, Self::Primary(_))
    }

    /// How many chosen options may hold the item, where those that share a colour count as one.
    #[inline]
    pub(crate) fn bounds(self) -> Multiplicity {
        match self {
            Self::Primary(times) => times,
            Self::Secondary => Multiplicity::between(0, 1),
        }
    }

    /// How many chosen options hold the item, if that is the same in every solution.
    pub(crate) fn exact_times(self) -> Option<u32> {
        self.bounds().hi.filter(|&hi| hi == self.bounds().lo)
    }
}

/// One item of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The item.
    pub item: ItemId,
    /// The colour that the option gives it. Only a secondary item can have one.
    pub colour: Option<ColourId>,
}
