//! A growing tree of steps, and a place in it. Moving undoes only what two places do not share.

use super::deck::{Node, Step};
use crate::{
    Cube, Problem,
    reduce::{Mark, Trail},
};

pub(super) struct Tree {
    /// The state at the current node.
    pub trail: Trail,
    pub nodes: Vec<Node>,
    /// The nodes below the root that lead to the current one, each with the mark that undoes it.
    path: Vec<(u32, Mark)>,
}

impl Tree {
    /// `None` if the problem plainly has no solution.
    pub fn new(problem: &Problem) -> Option<Self> {
        let trail = Trail::new(problem, &Cube::default())?;
        Some(Self { trail, nodes: vec![Node::default()], path: Vec::new() })
    }

    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// Moves to the root of a cube. False if it plainly has no solution.
    pub fn enter(&mut self, cube: &Cube) -> bool {
        let taken = cube.taken.iter().map(|&option| Step { option, takes: true });
        let steps = taken.chain(cube.barred.iter().map(|&option| Step { option, takes: false }));
        let gone = self.path.iter().map(|at| self.nodes[at.0 as usize].step);
        let shared = gone.zip(steps.clone()).take_while(|(a, b)| a == b).count();
        self.retreat(shared);
        steps.skip(shared).all(|step| self.extend(step))
    }

    /// Moves to a node that it has been at before.
    pub fn go_to(&mut self, mut node: u32) {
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
    pub fn extend(&mut self, step: Step) -> bool {
        let node = self.add_child(step);
        let is_viable = self.try_going_to(node);
        if !is_viable {
            self.nodes.pop();
        }
        is_viable
    }

    /// Moves to a node whose parent it has been at. False if that is a dead end.
    pub fn try_going_to(&mut self, node: u32) -> bool {
        self.go_to(self.nodes[node as usize].parent);
        let depth = self.depth();
        let is_viable = self.apply(node);
        if !is_viable {
            self.retreat(depth);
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

    pub fn retreat(&mut self, depth: usize) {
        if let Some(&(_, mark)) = self.path.get(depth) {
            self.trail.return_to(mark);
            self.path.truncate(depth);
        }
    }

    /// Names a child of the current node, without going there.
    pub fn add_child(&mut self, step: Step) -> u32 {
        self.nodes.push(Node { step, parent: self.here(), depth: self.depth() as u32 + 1 });
        self.nodes.len() as u32 - 1
    }

    pub fn here(&self) -> u32 {
        self.path.last().map_or(0, |at| at.0)
    }
}
