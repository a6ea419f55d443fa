//! A branching model, and its JSON file.

use serde::{Deserialize, Serialize};

use super::{family::Family, features::Coefficients};

const VERSION: u64 = 1;

/// A rule for branching that a [`Learner`](super::Learner) has fitted to a family of problems.
///
/// It changes how long a walk takes and the order of its solutions, but never a count or the set of
/// all solutions. The default model changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BranchingModel {
    pub(super) coefficients: Coefficients,
    pub(super) family: Family,
    /// Whether surveys can judge rules in this family, and so [audit](super::audit) the model.
    pub(super) audit: bool,
}

/// Text that is not a [`BranchingModel`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DamagedModel {
    /// It is not JSON, or not the JSON of a model.
    #[error("not a branching model: {0}")]
    Malformed(String),
    /// It has a version that this release does not know.
    #[error("the model has version {0}, and this release reads only version {VERSION}")]
    UnknownVersion(u64),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u64,
    weights: Coefficients,
    #[serde(default)]
    family: Family,
    #[serde(default)]
    audit: bool,
}

/// What every version of the format has in common.
#[derive(Deserialize)]
#[serde(expecting = "an object with a \"version\" and \"weights\"")]
struct AnyFile {
    version: u64,
}

impl BranchingModel {
    /// Reads what [`to_json`](Self::to_json) wrote, in this release or an earlier one.
    pub fn from_json(text: &str) -> Result<Self, DamagedModel> {
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |error: serde_json::Error| DamagedModel::Malformed(error.to_string());
        let AnyFile { version } = serde_json::from_str(text).map_err(malformed)?;
        if version != VERSION {
            return Err(DamagedModel::UnknownVersion(version));
        }
        let File { weights, family, audit, .. } = serde_json::from_str(text).map_err(malformed)?;
        if let Some((_, weight)) = weights.iter().find(|it| it.1.abs() > Coefficients::MAX) {
            let most = Coefficients::MAX;
            let cause = format!("the weight {weight} is not between -{most} and {most}");
            return Err(DamagedModel::Malformed(cause));
        }
        if !family.is_valid() {
            let cause = "a range in \"family\" is not two finite numbers, the lesser first";
            return Err(DamagedModel::Malformed(cause.to_owned()));
        }
        Ok(Self { coefficients: weights, family, audit })
    }

    /// The model as a small JSON document, with a line end.
    pub fn to_json(&self) -> String {
        let Self { coefficients: weights, family, audit } = self.clone();
        let file = File { version: VERSION, weights, family, audit };
        serde_json::to_string_pretty(&file).expect("the keys are names") + "\n"
    }

    /// Whether the model changes nothing.
    pub fn is_neutral(&self) -> bool {
        self.coefficients.is_neutral()
    }
}
