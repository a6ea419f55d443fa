//! Cutting cubes into many of about one size.
//!
//! A cube's size is judged by the choices that its items have left. That takes no probes, so there
//! is time to make thousands of cubes. The largest are always cut next, and all are dealt in order
//! of size, so every hand gets the same mix and the errors even out. Only integers decide.
//!
//! Looking at a cube costs every part as much as starting it costs one. So the last cuts are blind:
//! they name the children of the largest cubes without going there.

use std::collections::BinaryHeap;

use super::deck::{Deck, Leaf, Node, Step};
use crate::{
    Cube, OptionId, Problem, StopReason,
    engine::Pile,
    reduce::{Mark, Trail},
    search::job::Job,
};

/// An item with more options than this is halved, since each option's child kills all the others.
const WIDE: usize = 128;

/// Each round makes one cut for so many that have been made. Within a round, cubes are cut in the
/// order of the tree, so that neighbours share most of their way from the root.
const ROUND: usize = 4;

/// Cuts cubes until there are `more` further ones, or that has taken `budget` work.
pub(super) fn split(
    problem: &Problem,
    mut cubes: Pile,
    (more, budget): (usize, u64),
    job: Option<&Job>,
) -> Result<Deck, StopReason> {
    let Some(trail) = Trail::new(problem, &Cube::default()) else { return Ok(Deck::default()) };
    let (nodes, path, leaves) = (vec![Node::default()], Vec::new(), BinaryHeap::new());
    let mut splitter = Splitter { trail, nodes, path, leaves, unseen: Vec::new() };
    while let Some((number, cube)) = cubes.pop() {
        if splitter.enter(&cube) {
            splitter.add_leaf(number);
        }
    }
    let before = splitter.leaves.len();
    splitter.split(Splitter::cut, before + more / 3, budget / 2, job)?;
    splitter.split(Splitter::cut_blindly, before + more, budget / 2, job)?;
    let mut leaves = splitter.unseen;
    leaves.extend(splitter.leaves.into_sorted_vec().into_iter().rev());
    Ok(Deck { nodes: splitter.nodes, leaves })
}

/// Deals cubes into at most so many piles of about equal work, none of them empty.
pub(super) fn divide(problem: &Problem, cubes: Pile, piles: usize) -> Vec<Pile> {
    /// The cubes that are made for each pile, and the most work that this may take.
    const CUBES: usize = 32;
    const WORK: u64 = 2_000_000;
    let budget = (WORK + 10 * problem.entry_count() as u64).saturating_mul(piles as u64);
    let deck = split(problem, cubes, (CUBES * piles, budget), None);
    let deck = deck.expect("nothing can stop it");
    (0..piles).map(|hand| deck.hand(hand, piles)).filter(|pile| !pile.is_empty()).collect()
}

struct Splitter {
    trail: Trail,
    nodes: Vec<Node>,
    /// The nodes below the root that lead to the current one, each with the mark that undoes it.
    path: Vec<(u32, Mark)>,
    leaves: BinaryHeap<Leaf>,
    unseen: Vec<Leaf>,
}

impl Splitter {
    /// Cuts the largest cubes until there are so many in all, or that has taken `budget` work.
    fn split(
        &mut self,
        cut: fn(&mut Self, Leaf),
        cubes: usize,
        budget: u64,
        job: Option<&Job>,
    ) -> Result<(), StopReason> {
        self.trail.sets.updates = 0;
        let is_done = |it: &Self| {
            it.leaves.len() + it.unseen.len() >= cubes || 2 * it.trail.sets.updates >= budget
        };
        let mut cuts = 0;
        while !is_done(self) && self.leaves.peek().is_some_and(|largest| largest.size > 0) {
            let mut largest: Vec<Leaf> =
                (0..=cuts / ROUND).map_while(|_| self.leaves.pop()).collect();
            cuts += largest.len();
            largest.sort_unstable_by_key(|leaf| (leaf.node, leaf.number));
            for leaf in largest {
                job.map_or(Ok(()), Job::check)?;
                if leaf.size == 0 || is_done(self) {
                    self.leaves.push(leaf)
                } else {
                    cut(self, leaf)
                }
            }
        }
        Ok(())
    }

    /// Replaces a leaf with its children, apart from those that plainly have no solution.
    fn cut(&mut self, leaf: Leaf) {
        self.go_to(leaf.node);
        let depth = self.path.len();
        for (options, takes) in self.branches(WIDE) {
            if options.into_iter().all(|option| self.extend(Step { option, takes })) {
                self.add_leaf(leaf.number);
            }
            self.retreat(depth);
        }
    }

    /// Replaces a leaf with all its children, which are not cut again.
    fn cut_blindly(&mut self, leaf: Leaf) {
        self.go_to(leaf.node);
        for (options, takes) in self.branches(usize::MAX) {
            self.nodes.push(self.child(Step { option: options[0], takes }));
            self.unseen.push(Leaf { node: self.nodes.len() as u32 - 1, ..leaf });
        }
    }

    /// The options that each child of the current node takes, or else bars. Only an item with more
    /// than `wide` options gives a child more than one.
    fn branches(&mut self, wide: usize) -> Vec<(Vec<OptionId>, bool)> {
        let sets = &mut self.trail.sets;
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
        let sets = &mut self.trail.sets;
        let choices = sets.needy().iter().map(|&item| logarithm(sets.degree(item)));
        let size = choices.sum::<u64>() + logarithm(1 + sets.live_count() as u32);
        sets.updates += 100 + sets.needy().len() as u64;
        self.leaves.push(Leaf { size, node: self.here(), number });
    }

    /// Moves to the root of a cube. False if it plainly has no solution.
    fn enter(&mut self, cube: &Cube) -> bool {
        let taken = cube.taken.iter().map(|&option| Step { option, takes: true });
        let steps = taken.chain(cube.barred.iter().map(|&option| Step { option, takes: false }));
        let gone = self.path.iter().map(|at| self.nodes[at.0 as usize].step);
        let shared = gone.zip(steps.clone()).take_while(|(a, b)| a == b).count();
        self.retreat(shared);
        steps.skip(shared).all(|step| self.extend(step))
    }

    fn go_to(&mut self, mut node: u32) {
        let mut way = Vec::new();
        let depth = loop {
            let Node { parent, depth, .. } = self.nodes[node as usize];
            if depth == 0 || self.path.get(depth as usize - 1).is_some_and(|at| at.0 == node) {
                break depth;
            }
            way.push(std::mem::replace(&mut node, parent));
        };
        self.retreat(depth as usize);
        for node in way.into_iter().rev() {
            let is_viable = self.apply(node);
            assert!(is_viable, "the way to a leaf has been gone before");
        }
    }

    /// Takes a new step. False if that is a dead end, and it is taken back.
    fn extend(&mut self, step: Step) -> bool {
        let depth = self.path.len();
        self.nodes.push(self.child(step));
        let is_viable = self.apply(self.nodes.len() as u32 - 1);
        if !is_viable {
            self.retreat(depth);
            self.nodes.pop();
        }
        is_viable
    }

    fn apply(&mut self, node: u32) -> bool {
        let Step { option, takes } = self.nodes[node as usize].step;
        self.path.push((node, self.trail.mark()));
        match (self.trail.sets.is_live(option), takes) {
            (false, _) => self.trail.holds(option) == takes,
            (true, true) => self.trail.take(&[option]),
            (true, false) => self.trail.bar(option),
        }
    }

    fn retreat(&mut self, depth: usize) {
        if let Some(&(_, mark)) = self.path.get(depth) {
            self.trail.return_to(mark);
            self.path.truncate(depth);
        }
    }

    fn child(&self, step: Step) -> Node {
        Node { step, parent: self.here(), depth: self.path.len() as u32 + 1 }
    }

    fn here(&self) -> u32 {
        self.path.last().map_or(0, |at| at.0)
    }
}

/// About 2²³ × log₂ of a number above 0: a float's bits, less those of 1.
fn logarithm(number: u32) -> u64 {
    ((number as f32).to_bits() - 1f32.to_bits()).into()
}
