//! Cubes as the leaves of a tree of steps, and dealing them out. Only a hand's own are spelt in full.

use std::cmp::Reverse;

use crate::{Cube, OptionId, checkpoint::Fingerprint, engine::Pile};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Step {
    pub option: OptionId,
    pub takes: bool,
}

/// A step, and the position of the one before it. The root is at 0, and is no step.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub step: Step,
    pub parent: u32,
    pub depth: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leaf {
    /// A logarithm of its size; 0 if it has no choice left.
    pub size: u64,
    pub node: u32,
    /// What it is a piece of.
    pub number: usize,
}

/// The children of blind cuts, and then the other cubes from the largest down.
#[derive(Default)]
pub(super) struct Deck {
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
}

impl Deck {
    /// The cubes of one of so many hands, dealt to and fro. The smallest of the first term lie on top.
    pub fn hand(&self, hand: usize, hands: usize) -> Pile {
        let turns = self.leaves.chunks(hands).enumerate();
        let place = |turn: usize| if turn.is_multiple_of(2) { hand } else { hands - 1 - hand };
        let mut own: Vec<_> = turns.filter_map(|(turn, leaves)| leaves.get(place(turn))).collect();
        own.sort_by_key(|leaf| Reverse(leaf.number));
        let mut pile = Pile::default();
        own.into_iter().for_each(|leaf| pile.push(leaf.number, &self.cube(leaf.node)));
        pile
    }

    /// Adds all that decides the hands.
    pub fn sign(&self, print: &mut Fingerprint) {
        let node = |it: &Node| [it.parent, it.step.option.0, it.step.takes.into()];
        print.list(self.nodes.iter().flat_map(node));
        print.list(self.leaves.iter().flat_map(|leaf| [leaf.node, leaf.number as u32]));
    }

    fn cube(&self, mut node: u32) -> Cube {
        let mut cube = Cube::default();
        while node > 0 {
            let Node { step, parent, .. } = self.nodes[node as usize];
            if step.takes { &mut cube.taken } else { &mut cube.barred }.push(step.option);
            node = parent;
        }
        cube.taken.reverse();
        cube.barred.reverse();
        cube
    }
}
