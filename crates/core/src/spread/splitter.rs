//! Cutting cubes into many of about one size.
//!
//! A cube's size is judged by the choices that its items have left. That takes no probes, so there
//! is time to make thousands of cubes. The largest are always cut next, and all are dealt in order
//! of size, so every hand gets the same mix and the errors even out. Only integers decide.
//!
//! Looking at a cube costs every part as much as starting it costs one. So the last cuts are blind:
//! they name the children of the largest cubes without going there. Where a single step is dear,
//! all cuts are.

use std::collections::{BinaryHeap, VecDeque};

use super::{
    deck::{Deck, Leaf, Step},
    rivals::Rivals,
    tree::Tree,
};
use crate::{OptionId, Problem, StopReason, engine::Pile, search::job::Job};

/// An item with more options than this is halved, since each option's child kills all the others.
const WIDE: usize = 128;

/// Each round makes one cut for so many that have been made. Within a round, cubes are cut in the
/// order of the tree, so that neighbours share most of their way from the root.
const ROUND: usize = 4;

/// With fewer cubes than this for each hand, any of them may be too large.
const FEW: usize = 4;

/// How far cubes are to be cut.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// Among how many hands they will be dealt.
    pub hands: usize,
    /// Cutting ends at so many cubes, or after so much work.
    pub cubes: usize,
    pub budget: u64,
}

/// Cuts cubes until there are as many further ones as the aim says, or its budget is spent.
pub(super) fn split(
    problem: &Problem,
    mut cubes: Pile,
    aim: Aim,
    job: Option<&Job>,
) -> Result<Deck, StopReason> {
    let Some(tree) = Tree::new(problem) else { return Ok(Deck::default()) };
    let (rivals, leaves, unseen) = (Rivals::new(problem), BinaryHeap::new(), VecDeque::new());
    let mut splitter = Splitter { tree, rivals, leaves, unseen, aim, only_halves: false };
    while let Some((number, cube)) = cubes.pop() {
        if splitter.tree.enter(&cube) {
            splitter.add_leaf(number);
        }
    }
    let before = splitter.leaves.len();
    splitter.tree.trail.sets.updates = 0;
    splitter.aim = Aim { cubes: before + aim.cubes / 3, budget: aim.budget / 2, ..aim };
    splitter.split(Splitter::cut, job)?;
    splitter.aim = Aim { cubes: before + aim.cubes, ..aim };
    if splitter.only_halves {
        splitter.split(Splitter::cut, job)?;
    } else {
        splitter.split_blindly(job)?;
    }
    let mut leaves = Vec::from(splitter.unseen);
    leaves.extend(splitter.leaves.into_sorted_vec().into_iter().rev());
    Ok(Deck { nodes: splitter.tree.nodes, leaves })
}

/// Deals cubes into at most so many piles of about equal work, none of them empty.
pub(super) fn divide(problem: &Problem, cubes: Pile, piles: usize) -> Vec<Pile> {
    /// The cubes that are made for each pile, and the most work that this may take.
    const CUBES: usize = 32;
    const WORK: u64 = 2_000_000;
    let budget = (WORK + 10 * problem.entry_count() as u64).saturating_mul(piles as u64);
    let deck = split(problem, cubes, Aim { hands: piles, cubes: CUBES * piles, budget }, None);
    let deck = deck.expect("nothing can stop it");
    (0..piles).map(|hand| deck.hand(hand, piles)).filter(|pile| !pile.is_empty()).collect()
}

struct Splitter {
    tree: Tree,
    rivals: Rivals,
    leaves: BinaryHeap<Leaf>,
    /// The children of blind cuts, the oldest first.
    unseen: VecDeque<Leaf>,
    aim: Aim,
    /// Whether items are so wide that a child for each option would be far too many.
    only_halves: bool,
}

impl Splitter {
    /// Cuts the largest cubes until the aim is met, or `cut` declines one.
    fn split(
        &mut self,
        cut: fn(&mut Self, Leaf) -> bool,
        job: Option<&Job>,
    ) -> Result<(), StopReason> {
        let (mut cuts, mut goes_on) = (0, true);
        while goes_on && !self.is_done() && self.leaves.peek().is_some_and(|top| top.size > 0) {
            let mut largest: Vec<Leaf> =
                (0..=cuts / ROUND).map_while(|_| self.leaves.pop()).collect();
            cuts += largest.len();
            largest.sort_unstable_by_key(|leaf| (leaf.node, leaf.number));
            for leaf in largest {
                job.map_or(Ok(()), Job::check)?;
                let is_due = goes_on && leaf.size > 0 && !self.is_done();
                goes_on &= !is_due || cut(self, leaf);
                if !(is_due && goes_on) {
                    self.leaves.push(leaf);
                }
            }
        }
        Ok(())
    }

    /// Cuts blindly until the aim is met, and then the children of those cuts if need be.
    fn split_blindly(&mut self, job: Option<&Job>) -> Result<(), StopReason> {
        if self.has_few() {
            while let Some(leaf) = self.leaves.peek().copied().filter(|top| top.size > 0) {
                job.map_or(Ok(()), Job::check)?;
                self.leaves.pop();
                self.cut_blindly(leaf);
            }
        }
        loop {
            self.split(Self::cut_blindly, job)?;
            job.map_or(Ok(()), Job::check)?;
            let next = if self.is_done() { None } else { self.unseen.pop_front() };
            let Some(leaf) = next else { return Ok(()) };
            if self.tree.try_going_to(leaf.node) {
                self.add_leaf(leaf.number);
            }
        }
    }

    fn has_few(&self) -> bool {
        self.leaves.len() < FEW * self.aim.hands
    }

    fn is_done(&self) -> bool {
        self.leaves.len() + self.unseen.len() >= self.aim.cubes || self.work_left() == 0
    }

    fn work_left(&self) -> u64 {
        self.aim.budget.saturating_sub(2 * self.tree.trail.sets.updates)
    }

    /// Replaces a leaf with its children, apart from those that plainly have no solution. Declines
    /// if there is no time to look at them all.
    fn cut(&mut self, leaf: Leaf) -> bool {
        self.tree.go_to(leaf.node);
        let (depth, branches) = (self.tree.depth(), self.branches(usize::MAX));
        let price: u64 = branches.iter().map(|(options, _)| self.price(options[0])).sum();
        let is_dear = price > self.work_left();
        // The aim is a third of all cubes at first, so this is four times as many as are wanted.
        let is_flood = branches.len() * (self.leaves.len() + 1) > 12 * self.aim.cubes;
        self.only_halves |= is_flood && self.has_few() && (is_dear || branches.len() > WIDE);
        if is_dear && !self.only_halves {
            return false;
        }
        let wide = if self.only_halves { 2 } else { WIDE };
        let branches = if branches.len() > wide { self.branches(wide) } else { branches };
        for (options, takes) in branches {
            if options.into_iter().all(|option| self.tree.extend(Step { option, takes })) {
                self.add_leaf(leaf.number);
            }
            self.tree.retreat(depth);
        }
        true
    }

    /// About the work of taking an option at the current node.
    fn price(&self, option: OptionId) -> u64 {
        let (sets, problem) = (&self.tree.trail.sets, self.tree.trail.sets.problem());
        let (live, options) = (sets.live_count() as u64, problem.option_count() as u64);
        let kills = self.rivals.of(option).min(options) * live / options;
        2 * kills * problem.entry_count() as u64 / options
    }

    /// Replaces a leaf with all its children. Those that rule out least come first.
    fn cut_blindly(&mut self, leaf: Leaf) -> bool {
        self.tree.go_to(leaf.node);
        let mut branches = self.branches(usize::MAX);
        branches.sort_by_key(|(options, _)| self.rivals.of(options[0]));
        for (options, takes) in branches {
            let node = self.tree.add_child(Step { option: options[0], takes });
            self.unseen.push_back(Leaf { node, ..leaf });
        }
        true
    }

    /// The options that each child of the current node takes, or else bars. Only an item with more
    /// than `wide` options gives a child more than one.
    fn branches(&mut self, wide: usize) -> Vec<(Vec<OptionId>, bool)> {
        let sets = &mut self.tree.trail.sets;
        let item = sets.needy().iter().copied().min_by_key(|&item| (sets.degree(item), item));
        let mut options = Vec::new();
        match item {
            Some(item) => options.extend((0..sets.size(item)).map(|at| sets.option(item, at))),
            None => sets.list_live(&mut options),
        }
        options.sort_unstable();
        sets.updates += (sets.needy().len() + options.len()) as u64;
        if !item.is_some_and(|item| sets.quota(item).is_exactly_one()) {
            vec![(vec![options[0]], true), (vec![options[0]], false)]
        } else if options.len() > wide {
            let half = |first| options.iter().copied().skip(first).step_by(2).collect();
            vec![(half(0), false), (half(1), false)]
        } else {
            options.into_iter().map(|option| (vec![option], true)).collect()
        }
    }

    /// Makes a leaf of the current node.
    fn add_leaf(&mut self, number: usize) {
        let sets = &mut self.tree.trail.sets;
        let choices = sets.needy().iter().map(|&item| logarithm(sets.degree(item)));
        let size = choices.sum::<u64>() + logarithm(1 + sets.live_count() as u32);
        sets.updates += 100 + sets.needy().len() as u64;
        self.leaves.push(Leaf { size, node: self.tree.here(), number });
    }
}

/// About 2²³ × log₂ of a number above 0: a float's bits, less those of 1.
fn logarithm(number: u32) -> u64 {
    ((number as f32).to_bits() - 1f32.to_bits()).into()
}
