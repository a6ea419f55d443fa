//! A round of the tree in a checkpoint. A node is saved as its bound and the branches that lead to
//! it. Its basis, and all that followed from those branches, are found again when it is solved.

use std::sync::Arc;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::{Round, Tree, node::Node};
use crate::{
    OptionId,
    best::shortlist::Shortlist,
    checkpoint::{Entry, Page, stored::RELEASE},
    relax::{Fixing, ceiling, exact},
    search::solver::lock,
};

/// The branches from the root to a node. Nodes share those of their ancestors.
#[derive(Clone, Default)]
pub(super) struct Lineage(Option<Arc<Branch>>);

struct Branch {
    column: usize,
    is_in: bool,
    above: Lineage,
}

impl Lineage {
    pub fn then(&self, column: usize, is_in: bool) -> Self {
        Self(Some(Arc::new(Branch { column, is_in, above: self.clone() })))
    }

    /// A number that no other living lineage has; 0 for the root's.
    pub fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |branch| Arc::as_ptr(branch).addr())
    }

    /// From the node up.
    fn branches(&self) -> impl Iterator<Item = &Arc<Branch>> {
        std::iter::successors(self.0.as_ref(), |branch| branch.above.0.as_ref())
    }
}

impl Drop for Lineage {
    /// A long lineage must not be freed by recursion.
    fn drop(&mut self) {
        while let Some(mut branch) = self.0.take().and_then(Arc::into_inner) {
            self.0 = branch.above.0.take();
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    /// The first columns, and a bound on the solutions that hold any other option.
    options: Vec<OptionId>,
    outside: i128,
    /// Present if there are further columns, for colours. Another release may number them otherwise.
    release: Option<String>,
    /// The branch above, a column, and whether it is taken. They count from 1, and 0 is the root.
    branches: Vec<(usize, usize, bool)>,
    /// A bound, and the last branch.
    nodes: Vec<(i128, usize)>,
}

impl Tree<'_> {
    /// The nodes that wait, and those that threads are solving. `None` before the first round.
    pub fn entry(&self, page: &Page) -> Option<Entry> {
        let (list, open) = lock(&self.round).as_ref().map(|round| {
            let waiting = round.queue.nodes().map(|it| (ceiling(it.bound), it.lineage.clone()));
            (round.list.clone(), Vec::from_iter(waiting.chain(round.taken.iter().cloned())))
        })?;
        let (cutoff, mut branches, mut nodes) = (self.board.cutoff(), Vec::new(), Vec::new());
        let mut numbers: HashMap<usize, usize> = HashMap::from([(0, 0)]);
        for (bound, lineage) in open.iter().filter(|(bound, _)| *bound <= cutoff) {
            let is_new = |it: &&Arc<Branch>| !numbers.contains_key(&Arc::as_ptr(it).addr());
            let new: Vec<_> = lineage.branches().take_while(is_new).collect();
            for branch in new.into_iter().rev() {
                branches.push((numbers[&branch.above.identity()], branch.column, branch.is_in));
                numbers.insert(Arc::as_ptr(branch).addr(), branches.len());
            }
            nodes.push((*bound, numbers[&lineage.identity()]));
        }
        let release = (list.fixings.len() > list.options.len()).then(|| RELEASE.to_owned());
        let (options, outside) = (list.options.clone(), list.outside);
        Some(page.entry("tree", &Saved { options, outside, release, branches, nodes }))
    }

    pub(super) fn saved_round(&self) -> Option<Round> {
        let saved: Saved = self.board.page.as_ref()?.read("tree")?;
        if saved.release.is_some_and(|release| release != RELEASE) {
            return None;
        }
        let (mut round, root) =
            self.open_round(Shortlist::of(self.root, saved.options, saved.outside));
        let mut lineages = vec![Lineage::default()];
        for (above, column, is_in) in saved.branches {
            lineages.push(lineages[above].then(column, is_in));
        }
        for (bound, last) in saved.nodes {
            let mut node: Node = root.clone();
            (node.bound, node.lineage) = (root.bound.max(exact(bound)), lineages[last].clone());
            for branch in lineages[last].branches() {
                let fixing = &mut node.fixings[branch.column];
                if *fixing == Fixing::Free {
                    *fixing = if branch.is_in { Fixing::In } else { Fixing::Out };
                }
            }
            round.queue.push(node);
        }
        Some(round)
    }
}
