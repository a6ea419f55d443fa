//! Counting, for each option, the solutions that hold it.

use std::sync::Mutex;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{
    branch::Branching,
    large::Large,
    survey::{self, Prospect, Survey},
};
use crate::{
    Batch, Cube, OptionId, Problem, StopReason,
    count::{Counter, product},
    reduce::Reduced,
    search::solver::lock,
};

/// The deepest that symmetry is followed, which bounds the recursion.
const MAX_DEPTH: usize = 100;

/// How many solutions hold each option: see [`Search::count_per_option`](crate::Search::count_per_option).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionCounts {
    /// The number of solutions.
    pub total: BigUint,
    /// For each option of the problem, in order, how many of them hold it.
    pub per_option: Vec<BigUint>,
}

impl OptionCounts {
    /// The options that are in every solution. None are if there is no solution.
    pub fn forced(&self) -> impl Iterator<Item = OptionId> {
        self.options_where(|count| !count.is_zero() && *count == self.total)
    }

    /// The options that are in no solution.
    pub fn impossible(&self) -> impl Iterator<Item = OptionId> {
        self.options_where(BigUint::is_zero)
    }

    fn options_where(&self, test: impl Fn(&BigUint) -> bool) -> impl Iterator<Item = OptionId> {
        let options = self.per_option.iter().enumerate();
        options.filter(move |(_, count)| test(count)).map(|(index, _)| OptionId::new(index))
    }

    fn none(problem: &Problem) -> Self {
        Self { total: BigUint::ZERO, per_option: vec![BigUint::ZERO; problem.option_count()] }
    }
}

pub(super) fn of_cube(
    counter: &Counter,
    problem: &Problem,
    cube: &Cube,
    prospect: Prospect,
    depth: usize,
) -> Result<OptionCounts, StopReason> {
    let Counter { job, memory, .. } = counter;
    let mut whole = OptionCounts::none(problem);
    let Some(reduced) = Reduced::new(problem, cube) else { return Ok(whole) };
    let (mut tallies, mut others) = (Vec::new(), Vec::new());
    for part in survey::parts(counter, &reduced) {
        match survey::survey(counter, &part.problem, prospect, job.settings.threads)? {
            Survey::NoSolution => return Ok(whole),
            Survey::Table(table) => {
                let per_option = table.count_per_option(part.options.len(), &|| job.check())?;
                tallies.push((OptionCounts { total: table.total, per_option }, part.options));
            }
            Survey::Large(large) => others.push((large, part.options)),
        }
    }
    for (large, names) in others {
        let tally = of_large(counter, &large, depth)?;
        if tally.total.is_zero() {
            return Ok(whole);
        }
        tallies.push((tally, names));
    }
    whole.total = product(tallies.iter().map(|(tally, _)| tally.total.clone()).collect());
    // A count that fits in a word takes no more room than the option does.
    let bytes = (whole.total.bits() / 64 * 8) as usize;
    let _claim = memory.claim(bytes.saturating_mul(problem.option_count()))?;
    for (tally, names) in tallies {
        let elsewhere = &whole.total / tally.total;
        for (count, name) in tally.per_option.into_iter().zip(names) {
            job.check()?;
            whole.per_option[name.index()] = count * &elsewhere;
        }
    }
    reduced.taken.iter().for_each(|name| whole.per_option[name.index()] = whole.total.clone());
    Ok(whole)
}

fn of_large(counter: &Counter, large: &Large, depth: usize) -> Result<OptionCounts, StopReason> {
    let options = large.problem().options();
    let models = options.filter(|&option| large.likeness.model(option) == option).count();
    if let Some((total, work)) = &large.swept
        && work * (models as f64) < large.work / large.likeness.order
    {
        return one_by_one(counter, large, total.clone());
    }
    let branching = Branching::new(large);
    if branching.is_symmetric() && depth < MAX_DEPTH {
        return by_symmetry(counter, large, &branching, depth);
    }
    by_walking(counter, large)
}

/// Counts the solutions with each option taken, once for all the options that are alike.
fn one_by_one(
    counter: &Counter,
    large: &Large,
    total: BigUint,
) -> Result<OptionCounts, StopReason> {
    let mut per_option: Vec<BigUint> = Vec::new();
    for option in large.problem().options() {
        let count = match per_option.get(large.likeness.model(option).index()) {
            Some(known) => known.clone(),
            None => large.count(counter, &Cube { taken: vec![option], ..Cube::default() })?,
        };
        per_option.push(count);
    }
    Ok(OptionCounts { total, per_option })
}

/// Alike branches differ in their counts for each option, but agree in the sum over a set of alike
/// options. In the whole part, those options then have equal shares of that sum.
fn by_symmetry(
    counter: &Counter,
    large: &Large,
    branching: &Branching,
    depth: usize,
) -> Result<OptionCounts, StopReason> {
    counter.note(|approach| approach.symmetry_cubes += branching.branches.len());
    let (problem, likeness) = (large.problem(), &large.likeness);
    let mut sums = OptionCounts::none(problem);
    for branch in &branching.branches {
        let tally =
            of_cube(counter, problem, &branch.cube, large.prospect(&branch.cube), depth + 1)?;
        sums.total += tally.total * branch.weight();
        for (option, count) in problem.options().zip(tally.per_option) {
            sums.per_option[likeness.model(option).index()] += count * branch.weight();
        }
    }
    let share = |option| {
        &sums.per_option[likeness.model(option).index()] / likeness.alike(option) / branching.times
    };
    Ok(OptionCounts {
        per_option: problem.options().map(share).collect(),
        total: sums.total / branching.times,
    })
}

fn by_walking(counter: &Counter, large: &Large) -> Result<OptionCounts, StopReason> {
    let options = large.problem().option_count();
    // A thread takes a sheet for the time of a batch, so there are no more sheets than threads.
    let sheets = Mutex::new(Vec::new());
    let mark = |batch: &Batch| {
        let spare = lock(&sheets).pop();
        let mut sheet = spare.unwrap_or_else(|| vec![0u64; options]);
        batch.iter().flatten().for_each(|option| sheet[option.index()] += 1);
        lock(&sheets).push(sheet);
    };
    let total = large.walk_together(counter, &Cube::default(), Some(&mark))?.into();
    let sheets = lock(&sheets);
    let count = |option: usize| sheets.iter().map(|sheet| sheet[option]).sum::<u64>().into();
    Ok(OptionCounts { total, per_option: (0..options).map(count).collect() })
}
