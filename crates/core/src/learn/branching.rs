//! The choice of a branching rule, and what it comes to for one problem.

use std::str::FromStr;

use super::{BranchingModel, audit, structure::Structure};
use crate::{Cube, Problem, Search, engine::Rule, search::job::Settings, simd::InstructionSet};

/// How a walk picks the item to branch on. All rules find the same solutions.
///
/// [`Engine::Links`](crate::Engine::Links) always takes the fewest options.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Branching {
    /// Few options and a high failure rate. A walk of over a minute also learns weights for itself.
    #[default]
    Auto,
    /// The item with the fewest options, and the first of the problem among equals.
    Fewest,
    /// Like `Auto`, but starting from a model's weights.
    Learned(BranchingModel),
}

/// A name that is not that of a [`Branching`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a branching rule; the rules are auto and fewest")]
pub struct UnknownBranching(String);

impl From<BranchingModel> for Branching {
    fn from(model: BranchingModel) -> Self {
        Self::Learned(model)
    }
}

impl FromStr for Branching {
    type Err = UnknownBranching;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "fewest" => Ok(Self::Fewest),
            _ => Err(UnknownBranching(name.to_owned())),
        }
    }
}

impl Search {
    /// Names the rule for branching, or gives a [`BranchingModel`], in place of [`Branching::Auto`].
    pub fn branching(mut self, branching: impl Into<Branching>) -> Self {
        self.settings.branching = branching.into();
        self
    }

    /// Whether the search has a model that it will not use, because the problem is unlike those that
    /// the model was trained on, or because a quick estimate finds the default rule faster.
    pub fn rejects_model(&self) -> bool {
        let Settings { branching, solver, simd, .. } = &self.settings;
        matches!(branching, Branching::Learned(model) if solver.rule(model, *simd).is_none())
    }
}

impl BranchingModel {
    /// The model's rule for a problem. `None` if there is reason to think the usual one faster.
    pub(crate) fn rule(&self, problem: &Problem, simd: InstructionSet) -> Option<Rule> {
        let structure = (!self.is_neutral()).then(|| Structure::new(problem, &Cube::default()));
        let Some(structure) = structure.flatten() else { return Some(Rule::Usual) };
        let passes =
            || audit::passes(structure.problem(), &structure.rule(&self.coefficients), simd);
        let suits = self.family.includes(&structure) && (!self.audit || passes());
        suits.then(|| structure.original_rule(&self.coefficients))
    }
}
