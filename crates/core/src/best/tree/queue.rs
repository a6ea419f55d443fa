//! The nodes that wait, lowest bound first.

use std::{cmp::Reverse, collections::BTreeMap};

use super::node::Node;
use crate::relax::ceiling;

/// The bytes that waiting nodes may take, unless the search has a lower limit.
const MEMORY: u64 = 1 << 29;

/// More nodes than this take a noticeable time to free.
const MANY: usize = 10_000;

pub(super) struct Queue {
    /// Of equal bounds the newest comes first, so that ties are searched depth first.
    nodes: BTreeMap<(i128, Reverse<u64>), Node>,
    pushes: u64,
    /// Nodes that found no room. They are taken first, newest first, so there are never many.
    overflow: Vec<Node>,
    memory: u64,
}

impl Queue {
    pub fn new(memory: Option<u64>) -> Self {
        let memory = memory.map_or(MEMORY, |bytes| bytes.min(MEMORY));
        Self { nodes: BTreeMap::new(), pushes: 0, overflow: Vec::new(), memory }
    }

    pub fn push(&mut self, node: Node) {
        self.pushes += 1;
        if (self.nodes.len() * node.bytes()) as u64 >= self.memory {
            self.overflow.push(node);
        } else {
            self.nodes.insert((ceiling(node.bound), Reverse(self.pushes)), node);
        }
    }

    /// The next node, after those beyond the cutoff have been dropped.
    pub fn pop(&mut self, cutoff: i128) -> Option<Node> {
        while self.nodes.len() > 1 && self.nodes.last_key_value()?.0.0 > cutoff {
            self.nodes.pop_last();
        }
        self.overflow.pop().or_else(|| Some(self.nodes.pop_first()?.1))
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.values().rev().chain(&self.overflow)
    }

    /// The lowest bound of any node.
    pub fn bound(&self) -> i128 {
        let lowest = self.nodes.first_key_value().map_or(i128::MAX, |(key, _)| key.0);
        self.overflow.iter().map(|node| ceiling(node.bound)).fold(lowest, i128::min)
    }
}

impl Drop for Queue {
    /// A search that is stopped has to hand over its solutions at once.
    fn drop(&mut self) {
        if self.nodes.len() > MANY {
            crate::search::solver::drop_elsewhere(std::mem::take(&mut self.nodes));
        }
    }
}
