//! Drawing samples of a whole problem, in rounds: each is a sample of every part, put together.

use std::ops::ControlFlow;

use num_traits::Zero;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    descent::{self, Node},
    survey::{self, Prospect, Survey},
};
use crate::{Batch, ItemKind, OptionId, Problem, StopReason, count::Counter, reduce::Reduced};

/// The most options in the samples of one round. Rounds are long if each repeats counts or sweeps.
const SHORT_ROUND: usize = 1 << 15;
const LONG_ROUND: usize = 1 << 23;

/// What a sample takes up beyond its options, while it descends.
const OVERHEAD: usize = 32;

pub(super) fn run(
    counter: &Counter,
    mut wanted: u64,
    sink: &mut dyn FnMut(&Batch) -> ControlFlow<()>,
) -> Result<(), StopReason> {
    let settings = &counter.job.settings;
    let problem = settings.solver.problem();
    let Some(reduced) = Reduced::new(problem, &settings.cube).filter(|_| wanted > 0) else {
        return Ok(());
    };
    let (mut tables, mut others, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
    for part in survey::parts(counter, &reduced) {
        match survey::survey(counter, &part.problem, Prospect::Unknown, 1)? {
            Survey::NoSolution => return Ok(()),
            Survey::Table(table) => tables.push((table, part.options)),
            Survey::Large(large) => others.push((large, part.options)),
        }
    }
    for (large, names) in others {
        let node = Node::new(counter, large, names, None)?;
        if node.total.is_zero() {
            return Ok(());
        }
        nodes.push(node);
    }
    let is_slow = !nodes.is_empty() || tables.iter().any(|(table, _)| table.is_slow_to_open());
    let affordable = settings.memory.map_or(u64::MAX, |bytes| bytes / 32);
    let room = if is_slow {
        affordable.clamp(SHORT_ROUND as u64, LONG_ROUND as u64) as usize
    } else {
        SHORT_ROUND
    };
    let round =
        (room / (OVERHEAD + reduced.taken.len() + longest_solution(&reduced.problem))).max(1);
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(settings.seed);
    let (mut samples, mut batch) = (Vec::<Vec<OptionId>>::new(), Batch::default());
    while wanted > 0 {
        samples.resize(wanted.min(round as u64) as usize, Vec::new());
        wanted -= samples.len() as u64;
        samples.iter_mut().for_each(|sample| sample.clone_from(&reduced.taken));
        for (table, names) in &tables {
            let draws = samples.len();
            let take = |draw: usize, option: OptionId| samples[draw].push(names[option.index()]);
            table.draw(draws, random, &|| counter.job.check(), take)?;
        }
        nodes.iter().try_for_each(|node| descent::run(counter, node, random, &mut samples))?;
        for (at, sample) in (1..).zip(&samples) {
            batch.push(sample);
            if batch.size() >= SHORT_ROUND || at == samples.len() {
                counter.job.check()?;
                if sink(&batch).is_break() {
                    return Ok(());
                }
                batch.truncate(0);
            }
        }
    }
    Ok(())
}

/// A bound on the number of options in a solution.
fn longest_solution(problem: &Problem) -> usize {
    let most = |item| match problem.kind(item) {
        ItemKind::Primary(times) => times.hi.map_or(usize::MAX, |hi| hi as usize),
        ItemKind::Secondary => 0,
    };
    problem.items().map(most).fold(0, usize::saturating_add).min(problem.option_count())
}
