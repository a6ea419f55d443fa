//! Telling whether a problem is of the kind that a model was trained on.
//!
//! Weights that suit one family can slow another down many times over, and a short walk has no time
//! to find that out. So a model keeps the range of a few traits that hardly change with size.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{features::Feature, structure::Structure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Trait {
    /// The mean of [`Feature::OptionSize`].
    OptionSize,
    /// The standard deviation of [`Feature::Options`].
    Unevenness,
    /// The mean of [`Feature::Overlap`], which is high on a board and low in a random problem.
    Overlap,
    /// The share of the entries whose items need no option.
    Optional,
    /// The share of the entries that have colours.
    Coloured,
}

impl Trait {
    const ALL: [Self; 5] =
        [Self::OptionSize, Self::Unevenness, Self::Overlap, Self::Optional, Self::Coloured];

    fn of(self, structure: &Structure) -> f32 {
        let problem = structure.problem();
        let entries = || problem.options().flat_map(|option| problem.entries(option));
        let share = |count: usize| count as f32 / problem.entry_count() as f32;
        match self {
            Self::OptionSize => structure.moments(Feature::OptionSize).0,
            Self::Unevenness => structure.moments(Feature::Options).1,
            Self::Overlap => structure.moments(Feature::Overlap).0,
            Self::Optional => share(entries().filter(|it| structure.need(it.item) == 0).count()),
            Self::Coloured => share(entries().filter(|it| it.colour.is_some()).count()),
        }
    }

    /// How far it may lie outside the range, if all the problems in training were alike in it.
    fn tolerance(self) -> f32 {
        match self {
            Self::OptionSize => 0.2,
            Self::Unevenness => 0.3,
            Self::Overlap | Self::Optional | Self::Coloured => 0.1,
        }
    }
}

/// The least and the greatest value of each trait. The default, with none, includes every problem.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Family(BTreeMap<Trait, (f32, f32)>);

impl Family {
    /// Widens the ranges to take in a problem.
    pub fn add(&mut self, structure: &Structure) {
        for which in Trait::ALL {
            let value = (1000.0 * which.of(structure)).round() / 1000.0;
            let range = self.0.entry(which).or_insert((value, value));
            *range = (range.0.min(value), range.1.max(value));
        }
    }

    /// A trait that drifted in training will drift on in larger problems, so it has more leeway.
    pub fn includes(&self, structure: &Structure) -> bool {
        self.0.iter().all(|(which, &(least, most))| {
            let leeway = which.tolerance() + (most - least);
            (least - leeway..=most + leeway).contains(&which.of(structure))
        })
    }

    pub fn is_valid(&self) -> bool {
        self.0.values().all(|&(least, most)| least <= most && (most - least).is_finite())
    }
}
