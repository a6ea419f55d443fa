//! A part of the search, described so that any engine can run it.

use crate::OptionId;

/// The solutions that hold every option in `taken` and none in `barred`.
///
/// The default cube is the whole problem. Order and repetition within a list do not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cube {
    /// Options that must be chosen.
    pub taken: Vec<OptionId>,
    /// Options that must not be chosen.
    pub barred: Vec<OptionId>,
}

/// The options in ascending order, each once.
pub(crate) fn distinct(options: &[OptionId]) -> Vec<OptionId> {
    let mut options = options.to_vec();
    options.sort_unstable();
    options.dedup();
    options
}
