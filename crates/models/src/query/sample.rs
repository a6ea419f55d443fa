//! Answers drawn at random.

use pavane_core::{BigUint, Search};
use rand::RngExt;

use super::{Query, Searcher};
use crate::{Aim, Answer, Encoding, ModelError, encoding::Settled};

impl<A: Answer> Query<A> {
    /// So many answers, each drawn independently and with the same chance as every other, as by
    /// [`Search::sample`]. The limit and [`distinct`](Self::distinct) do not apply.
    ///
    /// ```
    /// # use pavane_models::{Query, queens::Queens};
    /// let mut query = Query::new(Queens::new(8)?).configure(|search| search.seed(7));
    /// assert_eq!(query.sample(3)?.len(), 3);
    /// # Ok::<(), pavane_models::ModelError>(())
    /// ```
    pub fn sample(&mut self, samples: usize) -> Result<Vec<A>, ModelError> {
        self.searcher = Searcher::new(&self.pattern);
        if self.model.obstacle().is_some() {
            return Ok(Vec::new());
        }
        let mut condensed = None;
        if *self.pattern.cube() == Default::default() {
            // Variants are numbered in 64 bits, so any beyond would never be drawn.
            let is_numbered = |it: &Encoding<A>| it.variants <= BigUint::from(u64::MAX);
            condensed = self.model.condense(Aim::List, &mut self.searcher)?.filter(is_numbered);
        }
        let encoding = condensed.map_or_else(|| self.model.encode(), Ok)?;
        let Settled { problem, decode, variants, .. } = encoding.settled()?;
        let search = self.searcher.search(&problem).within(self.pattern.cube());
        let drawn = self.searcher.ask(search, |search: &mut Search| search.sample(samples))?;
        let (variants, mut random) =
            (u64::try_from(variants).unwrap_or(u64::MAX), self.searcher.random());
        // The search starts from the same seed.
        random.long_jump();
        Ok(drawn.iter().map(|it| decode(it, random.random_range(0..variants))).collect())
    }
}
