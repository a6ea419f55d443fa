//! Choosing how to answer a question: by an obstacle, by a guess, or by a search of an encoding.

use pavane_core::{BigUint, Group, Method, OptionId, Search, SearchError};

use super::{Query, Searcher};
use crate::{
    Aim, Answer, Encoding, ModelError,
    encoding::{Decoder, Settled, Symmetries},
};

pub(super) enum Plan<A> {
    /// All the answers that were asked for.
    Known(Option<A>),
    Search(Box<Search>, Reading<A>),
}

/// How a search's solutions turn into answers.
pub(super) struct Reading<A> {
    decode: Decoder<A>,
    variants: BigUint,
    repeats: BigUint,
    /// The most answers that are wanted; `u64::MAX` is no limit.
    pub limit: u64,
}

impl<A> Reading<A> {
    /// How many of the wanted answers so many solutions amount to.
    pub fn count(&self, solutions: &BigUint) -> BigUint {
        let answers = solutions * &self.variants / &self.repeats;
        if self.limit == u64::MAX { answers } else { answers.min(self.limit.into()) }
    }

    /// The answers for each solution, as a numerator and a denominator.
    pub fn fraction(&self) -> [BigUint; 2] {
        [self.variants.clone(), self.repeats.clone()]
    }

    /// How many answers can be read from each solution.
    pub fn variants(&self) -> u64 {
        u64::try_from(&self.variants).unwrap_or(u64::MAX)
    }

    pub fn answer(&self, solution: &[OptionId], variant: u64) -> A {
        (self.decode)(solution, variant)
    }

    /// How many solutions it takes to reach the limit.
    fn solution_limit(&self) -> u64 {
        let needed = (&self.repeats * self.limit + &self.variants - 1u32) / &self.variants;
        if self.limit == u64::MAX { u64::MAX } else { u64::try_from(needed).unwrap_or(u64::MAX) }
    }
}

impl<A: Answer> Query<A> {
    /// Prepares to list or count at most `limit` answers.
    pub(super) fn plan(&mut self, aim: Aim, limit: u64) -> Result<Plan<A>, ModelError> {
        self.searcher = Searcher::new(&self.pattern);
        if limit == 0 || self.model.obstacle().is_some() {
            return Ok(Plan::Known(None));
        }
        let aim = match limit {
            1 => Aim::One,
            _ if self.distinct => Aim::Distinct,
            _ => aim,
        };
        let mut condensed = None;
        if *self.pattern.cube() == Default::default()
            && self.pattern.counting_method() != Method::Walk
        {
            if aim == Aim::One
                && let Some(answer) = self.model.guess(&mut self.searcher)?
            {
                return Ok(Plan::Known(Some(answer)));
            }
            condensed = self.model.condense(aim, &mut self.searcher)?;
        }
        if self.pattern.checkpoint_file().is_some() && aim == Aim::List {
            // A save falls between two solutions, and the variants of one may take years to list.
            condensed = condensed.filter(|encoding| encoding.variants == 1u32.into());
        }
        let plain = std::mem::take(&mut self.plain).into_inner().unwrap_or_default();
        let (search, reading) = if aim == Aim::Distinct {
            self.search_classes(condensed.map_or_else(|| self.model.encode(), Ok)?, limit)?
        } else {
            let Settled { problem, decode, variants, repeats } = match (condensed, plain) {
                (Some(encoding), _) => encoding.settled()?,
                (None, Some(plain)) => plain,
                (None, None) => self.model.encode()?.settled()?,
            };
            let search = self.searcher.main_search(&problem).within(self.pattern.cube());
            (search, Reading { decode, variants, repeats, limit })
        };
        Ok(Plan::Search(Box::new(search.limit(reading.solution_limit())), reading))
    }

    /// The symmetries act on all options, also on those that the puzzle's given ones rule out.
    fn search_classes(
        &mut self,
        encoding: Encoding<A>,
        limit: u64,
    ) -> Result<(Search, Reading<A>), ModelError> {
        let (mut cube, open) = (self.pattern.cube().clone(), encoding.open_options());
        for option in cube.taken.iter_mut().chain(&mut cube.barred) {
            let stray = SearchError::NoSuchOption { option: *option, options: open.len() };
            *option = *open.get(option.index()).ok_or(stray)?;
        }
        let Encoding { problem, decode, given, symmetries, .. } = encoding;
        let group = match symmetries {
            Symmetries::Undefined => {
                return Err(ModelError::invalid(
                    "distinct answers are not defined for this question",
                ));
            }
            Symmetries::All => None,
            Symmetries::Generated(generate) => {
                let mut group = Group::new(&problem);
                generate(&mut group, &mut self.searcher)?;
                Some(group)
            }
        };
        let search = self.searcher.main_search(&problem).within(&cube).given(given);
        let reading = Reading { decode, variants: 1u32.into(), repeats: 1u32.into(), limit };
        Ok((group.into_iter().fold(search, Search::group), reading))
    }
}
