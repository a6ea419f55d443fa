//! The plan of a count: a product of sums of weighted cubes. It is plain data, and at every moment
//! it says how many solutions are known. A checkpoint stores the sums as they are here.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::{
    Cube,
    checkpoint::stored::{StoredCube, digits},
    engine::{Pile, Slice},
};

/// One sum for each independent part, in the order of [`Reduced::parts`](crate::reduce::Reduced).
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub sums: Vec<Sum>,
}

/// The count of one part is the sum of weight × count over the terms, divided by `divisor`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sum {
    pub terms: Vec<Term>,
    #[serde(with = "digits")]
    pub divisor: BigUint,
    /// The pieces of the terms that are still to be counted, each with the position of its term.
    pub rest: Pile,
    /// What the walk has taken so far.
    pub work: u64,
    pub nodes: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Term {
    #[serde(with = "digits")]
    pub weight: BigUint,
    /// It names options by their numbers in the part.
    #[serde(with = "StoredCube")]
    pub cube: Cube,
    /// The count of all of the cube but the rest.
    #[serde(with = "digits")]
    pub found: BigUint,
}

impl Plan {
    /// The solutions that are known. Once every sum is counted, that is all of them.
    pub fn found(&self) -> BigUint {
        product(self.sums.iter().map(Sum::found).collect())
    }
}

impl Sum {
    /// A sum of which nothing is counted. The first term is on top.
    pub fn new(terms: Vec<Term>, divisor: BigUint) -> Self {
        let mut rest = Pile::default();
        terms.iter().enumerate().rev().for_each(|(at, term)| rest.push(at, &term.cube));
        Self { terms, divisor, rest, work: 0, nodes: 0 }
    }

    /// The sum that is just one cube.
    pub fn of(cube: Cube) -> Self {
        Self::new(vec![Term::new(1u32.into(), cube)], 1u32.into())
    }

    /// The sum that is just the whole part.
    pub fn whole() -> Self {
        Self::of(Cube::default())
    }

    /// The sum of a part that has no solution.
    pub fn empty() -> Self {
        Self::new(Vec::new(), 1u32.into())
    }

    /// The sum of a part whose count is known.
    pub fn counted(count: BigUint) -> Self {
        let mut sum = Self::whole();
        sum.settle(0, count);
        sum
    }

    /// The same terms, with nothing found and only these pieces to count.
    pub fn share(&self, rest: Pile) -> Self {
        let terms = self.terms.iter().map(|term| Term::new(term.weight.clone(), term.cube.clone()));
        Self { terms: terms.collect(), divisor: self.divisor.clone(), rest, work: 0, nodes: 0 }
    }

    /// Takes the count of a whole term in place of what its pieces have given.
    pub fn settle(&mut self, term: usize, count: BigUint) {
        self.terms[term].found = count;
        self.rest.retain(|other| other != term);
    }

    /// Adds the effort of a slice.
    pub fn charge(&mut self, slice: &Slice) {
        self.work = self.work.saturating_add(slice.work);
        self.nodes = self.nodes.saturating_add(slice.nodes);
    }

    /// The solutions that are known, with their weights.
    pub fn total(&self) -> BigUint {
        self.terms.iter().map(Term::total).sum()
    }

    pub fn found(&self) -> BigUint {
        self.total() / &self.divisor
    }

    pub fn is_counted(&self) -> bool {
        self.rest.is_empty()
    }

    /// How many terms it has, if it comes from symmetry, and else 0.
    pub fn symmetry_cubes(&self) -> usize {
        if self.terms.iter().any(|term| term.cube != Cube::default()) {
            self.terms.len()
        } else {
            0
        }
    }

    /// The cubes of the terms, up to the last that has pieces left.
    pub fn open_cubes(&self) -> Vec<Cube> {
        let end = self.rest.numbers().max().map_or(0, |last| last + 1);
        self.terms[..end].iter().map(|term| term.cube.clone()).collect()
    }
}

impl Term {
    pub fn new(weight: BigUint, cube: Cube) -> Self {
        Self { weight, cube, found: BigUint::ZERO }
    }

    /// The solutions that are known, with their weight.
    pub fn total(&self) -> BigUint {
        &self.weight * &self.found
    }
}

/// Multiplies in pairs, since a long product takes quadratic time from left to right.
pub(crate) fn product(mut factors: Vec<BigUint>) -> BigUint {
    while factors.len() > 1 {
        factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
    }
    factors.pop().unwrap_or_else(|| 1u32.into())
}
