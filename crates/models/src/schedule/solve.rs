//! The best rotas, and the fullest one where the rules cannot all be kept.

use pavane_core::SearchError;

use super::{
    Rota, Schedule,
    encode::{GOALS, Purpose},
};
use crate::{ModelError, Searcher, SoFar};

impl Schedule {
    /// The best rota, or `None` if it is proved that the rules cannot all be kept.
    pub fn best(&self, searcher: &mut Searcher) -> Result<SoFar<Option<Rota>>, ModelError> {
        Ok(self.ranked(1, searcher)?.map(|mut rotas| rotas.pop()))
    }

    /// The `count` best rotas, or all if there are fewer, from the best down.
    pub fn ranked(
        &self,
        count: usize,
        searcher: &mut Searcher,
    ) -> Result<SoFar<Vec<Rota>>, ModelError> {
        if self.plain_conflict().is_some() {
            return Ok(SoFar { best: Vec::new(), stopped: None });
        }
        // Given and barred options have the numbers of the plain encoding.
        let is_plain = count > 1 || *searcher.cube() != Default::default();
        let purpose = if is_plain { Purpose::Ranking } else { Purpose::Best };
        let found = self.cheapest(purpose, count, searcher)?;
        let (is_proved, least) = (found.stopped.is_none(), found.best.first().map(|it| it.1));
        let judge = |(rota, cost): (Rota, i64)| rota.judged(is_proved && Some(cost) == least);
        Ok(found.map(|rotas| rotas.into_iter().map(judge).collect()))
    }

    /// The rota that comes nearest to keeping the rules.
    ///
    /// It keeps as many pins as it can, then fills the most places, then leaves people the fewest
    /// shifts short of their minimums, and is the best of those. It breaks no other rule.
    pub fn fullest(&self, searcher: &mut Searcher) -> Result<SoFar<Rota>, ModelError> {
        let (mut scores, mut rota) = (Vec::new(), Rota::new(&self.roster, &[], &[]));
        loop {
            let SoFar { mut best, stopped } =
                self.cheapest(Purpose::Partial(&scores), 1, searcher)?;
            if let Some((found, cost)) = best.pop() {
                rota = found;
                scores.push(cost.unsigned_abs() as usize);
            }
            if stopped.is_some() || scores.len() > GOALS.len() {
                return Ok(SoFar { best: rota.judged(stopped.is_none()), stopped });
            }
        }
    }

    /// Rotas with their costs.
    fn cheapest(
        &self,
        purpose: Purpose<'_>,
        count: usize,
        searcher: &mut Searcher,
    ) -> Result<SoFar<Vec<(Rota, i64)>>, ModelError> {
        let encoded = self.encode_for(purpose)?;
        let mut search = match purpose {
            Purpose::Best | Purpose::Ranking => searcher.main_search(&encoded.problem),
            _ => searcher.search(&encoded.problem),
        };
        if purpose == Purpose::Ranking {
            search = search.within(searcher.cube());
        }
        // The error is kept whole, for the sake of the solutions in it.
        let (solutions, stopped) = match searcher.ask(search, |it| Ok(it.cheapest(count)))? {
            Ok(solutions) => (solutions, None),
            Err(mut error) => match &mut error {
                SearchError::Stopped { solutions, .. } => (std::mem::take(solutions), Some(error)),
                _ => return Err(error.into()),
            },
        };
        let rotas = solutions.iter().map(|solution| {
            (Rota::new(&self.roster, &encoded.places, solution), solution.cost(&encoded.problem))
        });
        Ok(SoFar { best: rotas.collect(), stopped: stopped.map(ModelError::from) })
    }
}
