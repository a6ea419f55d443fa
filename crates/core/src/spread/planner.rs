//! Making a plan by going through the steps of a count, and putting off each long one.

use std::sync::Mutex;

use num_bigint::BigUint;

use super::{
    Goal,
    subject::{Means, Subject},
};
use crate::{
    Cube, Method, SearchError, Solver,
    checkpoint::Fingerprint,
    count::{Counter, Formula, Preview, Sum, Trial, product},
    reduce::Reduced,
    search::{job::Settings, solver::lock},
    symmetry::{self, Classes},
};

/// A formula, and a sum for each of its tallies.
pub(super) struct Plan {
    pub formula: Formula,
    pub accounts: Vec<Account>,
}

pub(super) struct Account {
    pub subject: Subject,
    pub sum: Sum,
    /// The work that it is thought to take; 0 for sweeps.
    pub expected: f64,
}

impl Plan {
    /// The plan for so many workers. Of the settings, only the question and the limits apply.
    pub fn new(asked: &Settings, goal: Goal, workers: usize) -> Result<Self, SearchError> {
        let settings = Settings {
            cube: asked.cube.clone(),
            group: asked.group.clone(),
            method: if Counter::only_walks(asked) { Method::Walk } else { asked.method },
            timeout: asked.timeout,
            cancel: asked.cancel.clone(),
            threads: 1,
            // The work is bounded, and so is the memory that it can fill.
            memory: Some(u64::MAX / 2),
            ..Settings::new(asked.solver.clone())
        };
        let planner = Planner { workers: workers.max(1), accounts: Mutex::default() };
        let counter = Counter::new(&settings)?.planning(planner);
        let planner = counter.planner.as_ref().expect("the counter plans");
        let Settings { solver, cube, method, .. } = &settings;
        let walk = |means| {
            let preview = Preview::of_walk(&counter, solver, Sum::of(cube.clone()))?;
            Ok(planner.open(Subject { solver: solver.clone(), means }, preview))
        };
        let formula = match goal {
            Goal::List => walk(Means::List),
            Goal::Count if *method == Method::Walk => walk(Means::Plain),
            Goal::Count => planner.count(&counter, solver, cube),
            Goal::CountDistinct => symmetry::count_classes(&counter),
        }?;
        let accounts = std::mem::take(&mut *lock(&planner.accounts));
        Ok(Self { formula, accounts: accounts.into_iter().map(|(_, it)| it).collect() })
    }
}

/// Stands in for the long steps of a [`Counter`].
pub(crate) struct Planner {
    workers: usize,
    /// Each with the fingerprint of its problem.
    accounts: Mutex<Vec<(String, Account)>>,
}

impl Planner {
    /// Stands in for [`Counter::count`].
    pub fn count(
        &self,
        counter: &Counter,
        solver: &Solver,
        cube: &Cube,
    ) -> Result<Formula, SearchError> {
        let Some(reduced) = Reduced::new(solver.problem(), cube) else {
            return Ok(Formula::number(0u32));
        };
        let only_sweeps = counter.job.settings.method == Method::Sweep;
        let (mut known, mut hard) = (Vec::new(), Vec::new());
        for part in reduced.parts() {
            let solver = Solver::new(&part.problem);
            let trial = (!only_sweeps).then(|| counter.trial(&solver, &Cube::default(), u64::MAX));
            match trial.transpose().map_err(SearchError::without_count)? {
                Some(Trial::Counted(0)) => return Ok(Formula::number(0u32)),
                Some(Trial::Counted(count)) => known.push(BigUint::from(count)),
                _ => hard.push(solver),
            }
        }
        let mut factors = vec![Formula::Number(product(known))];
        for solver in hard {
            let preview = match only_sweeps {
                true => Preview { sum: Sum::whole(), walk: None },
                false => Preview::new(counter, &solver, self.workers)?,
            };
            let means = if preview.walk.is_some() { Means::Walk } else { Means::Sweep };
            factors.push(self.open(Subject { solver, means }, preview));
        }
        Ok(Formula::Product(factors))
    }

    /// Stands in for adding up the shares of classes.
    pub fn classes(&self, counter: &Counter, classes: Classes) -> Result<Formula, SearchError> {
        let preview = Preview::of_walk(counter, &classes.solver, classes.sum.clone())?;
        let solver = classes.solver.clone();
        Ok(self.open(Subject { solver, means: Means::Classes(Box::new(classes)) }, preview))
    }

    /// The value of a sum. A checkpoint has one page for equal problems, so they get one account.
    fn open(&self, subject: Subject, Preview { sum, walk }: Preview) -> Formula {
        if sum.is_counted() {
            return Formula::Number(sum.found());
        }
        let key = subject.kind().to_owned() + &Fingerprint::of_problem(subject.solver.problem());
        let accounts = &mut *lock(&self.accounts);
        let at = accounts.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            accounts.push((key, Account { subject, sum, expected: walk.unwrap_or(0.0) }));
            accounts.len() - 1
        });
        Formula::Tally(at)
    }
}
