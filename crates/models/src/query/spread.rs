//! Spreading the count of a puzzle's answers over processes and machines.

use pavane_core::{
    BigUint, Search,
    spread::{Goal, Ledger, Part, PartResult},
};

use super::{Query, plan::Plan};
use crate::{Aim, Answer, ModelError};

impl<A: Answer> Query<A> {
    /// One share of the [`count`](Self::count), as by [`Search::count_part`].
    pub fn count_part(&mut self, part: Part) -> Result<PartResult, ModelError> {
        let (search, goal, [times, divisor]) = self.spread()?;
        let search = search.limit(self.pattern.solution_limit());
        Ok(self.searcher.ask(search, |it| it.count_part(goal, part))?.scaled(times, divisor))
    }

    /// The tasks of the [`count`](Self::count), as by [`Search::ledger`].
    pub fn ledger(&mut self, workers: usize) -> Result<Ledger, ModelError> {
        let (search, goal, [times, divisor]) = self.spread()?;
        let ledger = self.searcher.ask(search, |search| search.ledger(goal, workers))?;
        Ok(ledger.scaled(times, divisor, self.pattern.solution_limit()))
    }

    /// A search, what to count in it, and the fraction that turns that into the number of answers.
    fn spread(&mut self) -> Result<(Search, Goal, [BigUint; 2]), ModelError> {
        let limit = self.pattern.solution_limit();
        Ok(match self.plan(Aim::Count, limit)? {
            Plan::Known(answer) => {
                (self.searcher.token(answer.as_ref()), Goal::Count, [1u32; 2].map(Into::into))
            }
            Plan::Search(search, reading) => {
                let goal =
                    if self.tells_classes(limit) { Goal::CountDistinct } else { Goal::Count };
                (*search, goal, reading.fraction())
            }
        })
    }
}
