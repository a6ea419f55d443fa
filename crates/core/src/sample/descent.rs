//! Samples of a part that has no table. Each picks a branch with a chance in proportion to its
//! count, and goes on there, until what is left has a table or is soon walked.
//!
//! The samples descend together, so that no branch is counted twice and none is entered in vain.

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use rand::Rng;

use super::{
    branch::Branching,
    large::Large,
    survey::{SHORT_WALK, Survey, survey},
    table::below,
};
use crate::{Batch, Cube, OptionId, StopReason, count::Counter, reduce::Reduced};

/// About the least work that it costs a sample to descend on its own. A walk serves any number.
const WALK_PER_SAMPLE: f64 = 3e6;

/// A walk is given up when it has taken so many times what was allowed.
const OVERRUN: f64 = 4.0;

/// A part of what remains under some choices.
pub(super) struct Node {
    large: Large,
    /// The number that each option has in the samples. They ascend.
    names: Vec<OptionId>,
    pub total: BigUint,
}

impl Node {
    /// Counts the part, unless its total is known.
    pub fn new(
        counter: &Counter,
        mut large: Large,
        names: Vec<OptionId>,
        total: Option<BigUint>,
    ) -> Result<Rc<Self>, StopReason> {
        let known = total.or(large.swept.take().map(|(total, _)| total));
        let total = known.map_or_else(|| large.count(counter, &Cube::default()), Ok)?;
        Ok(Rc::new(Self { large, names, total }))
    }
}

/// The position of a sample in the list.
type Slot = usize;

enum Task {
    /// Give each of the samples a solution of a cube, which has `total` of them.
    Enter { node: Rc<Node>, cube: Cube, total: BigUint, slots: Vec<Slot> },
    /// Each of these samples chose an option, and has been given a solution with its model instead.
    Carry { node: Rc<Node>, choices: Vec<(Slot, OptionId)> },
}

struct Descent<'a, R> {
    counter: &'a Counter,
    random: &'a mut R,
    samples: &'a mut [Vec<OptionId>],
    /// The last is done first.
    tasks: Vec<Task>,
}

/// Adds a solution of the part, which must have one, to each sample.
pub(super) fn run(
    counter: &Counter,
    root: &Rc<Node>,
    random: &mut impl Rng,
    samples: &mut [Vec<OptionId>],
) -> Result<(), StopReason> {
    let slots: Vec<Slot> = (0..samples.len()).collect();
    let mut descent = Descent { counter, random, samples, tasks: Vec::new() };
    descent.visit(root, &slots)?;
    while let Some(task) = descent.tasks.pop() {
        match task {
            Task::Enter { node, cube, total, slots } => {
                descent.enter(&node, &cube, &total, &slots)?
            }
            Task::Carry { node, choices } => descent.carry(&node, &choices)?,
        }
    }
    Ok(())
}

impl<R: Rng> Descent<'_, R> {
    fn enter(
        &mut self,
        node: &Node,
        cube: &Cube,
        total: &BigUint,
        slots: &[Slot],
    ) -> Result<(), StopReason> {
        const SOLVABLE: &str = "samples only enter cubes that have solutions";
        let name = |option: &OptionId| node.names[option.index()];
        let reduced = Reduced::new(node.large.problem(), cube).expect(SOLVABLE);
        slots.iter().for_each(|&slot| self.samples[slot].extend(reduced.taken.iter().map(name)));
        let parts = reduced.parts();
        for part in &parts {
            let names: Vec<OptionId> = part.options.iter().map(name).collect();
            match survey(self.counter, &part.problem, node.large.prospect(cube), 1)? {
                Survey::NoSolution => unreachable!("{SOLVABLE}"),
                Survey::Table(table) => {
                    let take = |draw: usize, option: OptionId| {
                        self.samples[slots[draw]].push(names[option.index()])
                    };
                    table.draw(slots.len(), self.random, &|| self.counter.job.check(), take)?;
                }
                Survey::Large(large) => {
                    let total = (parts.len() == 1).then(|| total.clone());
                    self.visit(&Node::new(self.counter, large, names, total)?, slots)?;
                }
            }
        }
        Ok(())
    }

    fn visit(&mut self, node: &Rc<Node>, slots: &[Slot]) -> Result<(), StopReason> {
        let branching = Branching::new(&node.large);
        let allowance = match Counter::only_walks(&self.counter.job.settings) {
            true => f64::INFINITY,
            false if branching.is_symmetric() => SHORT_WALK,
            false => SHORT_WALK + WALK_PER_SAMPLE * slots.len() as f64,
        };
        // No walk takes less than a unit of work for each solution.
        let work = node.large.work.max(node.total.to_f64().unwrap_or(f64::INFINITY));
        if work <= allowance && self.walk(node, slots, OVERRUN * allowance)? {
            return Ok(());
        }
        self.branch(node, branching, slots)
    }

    /// A number below `bound` for each sample, in ascending order.
    fn ranks(&mut self, bound: &BigUint, slots: &[Slot]) -> Vec<(BigUint, Slot)> {
        let mut ranks: Vec<_> =
            slots.iter().map(|&slot| (below(bound, self.random), slot)).collect();
        ranks.sort_unstable();
        ranks
    }

    /// Picks the samples out of a walk. False if that ran out of its budget.
    ///
    /// The walk goes on after the last of them: if its success depended on their ranks, early
    /// solutions would be favoured.
    fn walk(&mut self, node: &Node, slots: &[Slot], budget: f64) -> Result<bool, StopReason> {
        let ranks = self.ranks(&node.total, slots);
        let mut wanted = ranks.iter().map(|(rank, _)| rank.to_u64().unwrap_or(u64::MAX)).peekable();
        let (mut picked, mut passed) = (Batch::default(), 0);
        let walk = node.large.walk_alone(self.counter, budget, |batch| {
            while let Some(rank) = wanted.next_if(|&rank| rank - passed < batch.len() as u64) {
                picked.push(batch.get((rank - passed) as usize).expect("it lies in the batch"));
            }
            passed += batch.len() as u64;
        })?;
        if walk.is_complete {
            for (solution, &(_, slot)) in picked.iter().zip(&ranks) {
                self.samples[slot].extend(solution.iter().map(|option| node.names[option.index()]));
            }
        }
        Ok(walk.is_complete)
    }

    fn branch(
        &mut self,
        node: &Rc<Node>,
        branching: Branching,
        slots: &[Slot],
    ) -> Result<(), StopReason> {
        if branching.is_symmetric() {
            self.counter.note(|approach| approach.symmetry_cubes += branching.branches.len());
        }
        let whole = &node.total * branching.times;
        let ranks = self.ranks(&whole, slots);
        let (mut ranks, mut start) = (&ranks[..], BigUint::zero());
        let mut branches = branching.branches.into_iter();
        while !ranks.is_empty() {
            let branch = branches.next().expect("the counts of the branches add up");
            let total = match branches.len() {
                0 => (&whole - &start) / branch.weight(),
                _ => node.large.count(self.counter, &branch.cube)?,
            };
            start += &total * branch.weight();
            let inside;
            (inside, ranks) = ranks.split_at(ranks.partition_point(|(rank, _)| *rank < start));
            if inside.is_empty() {
                continue;
            }
            if !branch.alike.is_empty() {
                // The ranks of a branch are a run of whole rounds through its options.
                let option =
                    |rank: &BigUint| branch.alike[(rank % branch.weight()).to_usize().unwrap_or(0)];
                let choices = inside.iter().map(|(rank, slot)| (*slot, option(rank))).collect();
                self.tasks.push(Task::Carry { node: node.clone(), choices });
            }
            let slots = inside.iter().map(|&(_, slot)| slot).collect();
            self.tasks.push(Task::Enter { node: node.clone(), cube: branch.cube, total, slots });
        }
        Ok(())
    }

    fn carry(&mut self, node: &Node, choices: &[(Slot, OptionId)]) -> Result<(), StopReason> {
        for &(slot, option) in choices {
            self.counter.job.check()?;
            let symmetry = node.large.likeness.symmetry_to(option);
            for name in &mut self.samples[slot] {
                if let Ok(own) = node.names.binary_search(name) {
                    *name = node.names[symmetry(OptionId::new(own)).index()];
                }
            }
        }
        Ok(())
    }
}
