//! How a count follows from tallies that may still have to be made. The results of parts hold one.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::product;
use crate::checkpoint::stored::digits;

/// Its value never falls when a tally rises, so unfinished tallies give a lower bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Formula {
    Number(#[serde(with = "digits")] BigUint),
    /// The tally at this position.
    Tally(usize),
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
    /// It is rounded down.
    Quotient(Box<Formula>, #[serde(with = "digits")] BigUint),
    /// The ways to pick so many things, of this many kinds, in no order.
    Multisets(usize, Box<Formula>),
}

impl Formula {
    pub fn number(number: impl Into<BigUint>) -> Self {
        Self::Number(number.into())
    }

    pub fn times(self, factor: impl Into<BigUint>) -> Self {
        Self::Product(vec![self, Self::number(factor)])
    }

    pub fn over(self, divisor: BigUint) -> Self {
        Self::Quotient(Box::new(self), divisor)
    }

    pub fn value(&self, tallies: &[BigUint]) -> BigUint {
        match self {
            Self::Number(number) => number.clone(),
            Self::Tally(at) => tallies[*at].clone(),
            Self::Sum(terms) => terms.iter().map(|term| term.value(tallies)).sum(),
            Self::Product(factors) => product(factors.iter().map(|it| it.value(tallies)).collect()),
            Self::Quotient(dividend, divisor) => dividend.value(tallies) / divisor,
            Self::Multisets(things, kinds) => {
                let kinds = kinds.value(tallies);
                product((0..*things).map(|thing| &kinds + thing).collect()) / factorial(*things)
            }
        }
    }
}

pub(crate) fn factorial(n: usize) -> BigUint {
    product((2..=n).map(BigUint::from).collect())
}
