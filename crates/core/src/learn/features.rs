//! What a model knows of an item, and the coefficients that make a weight of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A figure for each item that depends on no name and no position in a file. All but the last are
/// scaled to a mean of 0 and a standard deviation of 1 over a problem's items in need, so they mean
/// the same at any size. Stored models name them, so their meanings must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Feature {
    /// Its place in a narrow order of the items, as a sweep would take them.
    Place,
    /// The logarithm of the number of its options.
    Options,
    /// The logarithm of their mean size.
    OptionSize,
    /// The logarithm of how many options the other items of such an option have together.
    Rivals,
    /// The logarithm of the share of its options that one of those items loses to such an option,
    /// summed over them.
    Scarcity,
    /// The logarithm of the number of items with which it shares an option.
    Neighbours,
    /// The share of its options that hold a typical one of those.
    Overlap,
    /// The logarithm of how many options must hold it.
    Need,
    /// Its blame for recent failures, which is known only during a walk.
    Failures,
}

impl Feature {
    pub const ALL: [Self; 9] = [
        Self::Place,
        Self::Options,
        Self::OptionSize,
        Self::Rivals,
        Self::Scarcity,
        Self::Neighbours,
        Self::Overlap,
        Self::Need,
        Self::Failures,
    ];
}

/// How many doublings each feature adds to an item's weight. The default, with none, is the usual rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Coefficients(BTreeMap<Feature, f32>);

impl Coefficients {
    /// The greatest magnitude of a coefficient.
    pub const MAX: f32 = 16.0;

    pub fn get(&self, feature: Feature) -> f32 {
        self.0.get(&feature).copied().unwrap_or(0.0)
    }

    /// Those that are not zero.
    pub fn iter(&self) -> impl Iterator<Item = (Feature, f32)> {
        self.0.iter().map(|(&feature, &value)| (feature, value)).filter(|&(_, value)| value != 0.0)
    }

    pub fn is_neutral(&self) -> bool {
        self.iter().next().is_none()
    }

    /// These coefficients with one replaced.
    pub fn with(&self, feature: Feature, value: f32) -> Self {
        let others = self.iter().filter(|&(other, _)| other != feature);
        others.chain([(feature, value)]).collect()
    }

    pub fn scaled(&self, factor: f32) -> Self {
        self.iter().map(|(feature, value)| (feature, factor * value)).collect()
    }
}

impl FromIterator<(Feature, f32)> for Coefficients {
    fn from_iter<I: IntoIterator<Item = (Feature, f32)>>(values: I) -> Self {
        let values = values.into_iter().filter(|&(_, value)| value != 0.0);
        Self(values.map(|(feature, it)| (feature, it.clamp(-Self::MAX, Self::MAX))).collect())
    }
}
