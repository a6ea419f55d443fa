//! Looking for a design that has a prescribed group, after Kramer and Mesner.
//!
//! Few groups will do for given parameters, and some are hard to rule out, so all take turns with
//! growing budgets.

use pavane_core::Attempt;
use rand::seq::SliceRandom;

use super::{
    Blocks, Design, encode,
    group::Shifts,
    orbits::{Lister, PairOrbits},
    reduction::{Reduction, class_orbits},
};
use crate::{
    Encoding, ModelError, Searcher,
    arrange::{choose, subsets},
};

/// The work for each group in the first round, roughly in nanoseconds, and its growth in each round.
const FIRST_BUDGET: u64 = 300_000;
const GROWTH: u64 = 4;

/// A smaller budget is for the plain walk alone.
const HYBRID_BUDGET: u64 = 10_000_000;

/// The work in all for each entry of the full problem, and the most.
const WORK_PER_ENTRY: f64 = 20_000.0;
const MOST_WORK: f64 = 60e9;

/// Of the designs with more blocks than this, of more points than that, only a few with very large
/// groups are in reach. Those show at once, so the rest are refused after this much work.
const VAST: (usize, usize) = (5_000, 4);
const GLANCE: f64 = 0.5e9;

enum Trial {
    Found(Blocks),
    RuledOut,
    Open,
}

/// `None` leaves the question to the full search. It is an error if that is out of reach.
pub(super) fn search(
    design: Design,
    searcher: &mut Searcher,
) -> Result<Option<Blocks>, ModelError> {
    let Design { v, k, lambda, is_resolvable } = design;
    if !is_resolvable && 2 * k > v && v - k >= 2 {
        // The complements of the blocks are fewer points each, and a design too.
        let lambda = design.b() + lambda - 2 * design.r();
        let found = search(Design { k: v - k, lambda, ..design }, searcher)?;
        let complement = |block: &[usize]| (0..v).filter(|point| !block.contains(point)).collect();
        return Ok(found.map(|it| Blocks::new(design, vec![it.blocks().map(complement).collect()])));
    }
    Encoding::check_size((design.b() * k) as f64)?;
    if !is_resolvable && lambda as f64 == choose(v - 2, k - 2) {
        return Ok(Some(Blocks::new(design, vec![subsets(v, k).collect()])));
    }
    let (mut groups, size) = (Shifts::candidates(design), encode::size(design));
    let (mut budget, mut work) = (FIRST_BUDGET, 0);
    let is_vast = design.b() > VAST.0 && k > VAST.1;
    let most_work = if is_vast { GLANCE } else { MOST_WORK }.min(WORK_PER_ENTRY * size);
    let has_time = |work: u64| (work as f64) < most_work;
    while !groups.is_empty() && has_time(work) {
        for group in std::mem::take(&mut groups) {
            if has_time(work) {
                searcher.check()?;
                match try_group(design, &group, budget, &mut work, searcher)? {
                    Trial::Found(blocks) => return Ok(Some(blocks)),
                    Trial::RuledOut => {}
                    Trial::Open => groups.push(group),
                }
            }
        }
        budget *= GROWTH;
    }
    Encoding::check_size(size).map(|()| None).map_err(|_| {
        if is_vast {
            let (blocks, (most, points)) = (design.b(), VAST);
            return ModelError::TooLarge(format!(
                "too large: this design would have {blocks} blocks, and the search takes at most \
                 {most} of over {points} points"
            ));
        }
        let message = "no design was found with any of the groups that were tried, which proves \
                       nothing, and the blocks are too many for a full search";
        ModelError::GaveUp(message.to_owned())
    })
}

fn try_group(
    design: Design,
    group: &Shifts,
    budget: u64,
    work: &mut u64,
    searcher: &mut Searcher,
) -> Result<Trial, ModelError> {
    let pairs = PairOrbits::new(group);
    let mut lister = Lister::new(design, group, &pairs);
    let (mut orbits, is_complete) = lister.list(budget, searcher)?;
    *work += lister.work + 20 * (design.v * design.v) as u64;
    // In their natural order, the blocks that come first are too much alike.
    orbits.shuffle(&mut searcher.random());
    let lengths = class_orbits(design, group);
    let variants = orbits.len() * lengths.iter().sum::<usize>().max(1);
    let setting_up = (10 * variants * design.k * design.k) as u64;
    if setting_up > budget {
        return Ok(Trial::Open);
    }
    let reduction = Reduction { design, group, orbits, lengths };
    let (problem, choices) = reduction.problem(&pairs)?;
    let search = searcher.search(&problem);
    let (solution, is_refuted) = if budget < HYBRID_BUDGET {
        let portion = searcher.ask(search, |search| search.advance(budget))?;
        (portion.solutions.get(0).map(<[_]>::to_vec), portion.rest.is_empty())
    } else {
        match searcher.ask(search, |search| search.attempt(budget))? {
            Attempt::Solved(solution) => (Some(solution.to_vec()), false),
            attempt => (None, attempt == Attempt::Refuted),
        }
    };
    *work += setting_up + if is_refuted { 0 } else { budget };
    Ok(match solution {
        Some(options) => {
            Trial::Found(reduction.develop(options.iter().filter_map(|it| choices[it.index()])))
        }
        None if is_refuted && is_complete => Trial::RuledOut,
        None => Trial::Open,
    })
}
