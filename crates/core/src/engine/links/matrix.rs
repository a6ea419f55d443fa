//! The sparse matrix of Dancing Links.
//!
//! Every 1 of the matrix is a node in one pool, and a link is an index into it. The nodes of an
//! item form a circular list, up and down, through a header; those of an option form another,
//! left and right, which never changes. A node that leaves its list keeps its own links, and can go
//! back in so long as everything is undone in reverse order. That is the dance.

use crate::{
    ColourId, ItemId, ItemKind, OptionId, Problem,
    engine::quota::{Quota, is_usable},
};

/// An index into the pool. The items' headers come first, then the entries of the problem.
pub(super) type Link = u32;

#[derive(Clone, Copy)]
struct Node {
    up: Link,
    down: Link,
    right: Link,
    item: ItemId,
}

/// The rest of a node, kept apart because the innermost loops never read it.
#[derive(Clone, Copy, Default)]
struct Margin {
    left: Link,
    option: OptionId,
}

/// An item. Primary ones that have room are in a circular list, left and right, through a root.
/// Those with a lower bound of 0 have a root of their own, since most nodes need not look at them.
#[derive(Clone, Copy, Default)]
struct Column {
    left: u32,
    right: u32,
    /// How many nodes its list holds.
    length: u32,
    quota: Quota,
}

pub(in crate::engine) struct Matrix {
    pub problem: Problem,
    nodes: Vec<Node>,
    margins: Vec<Margin>,
    /// The items, then the root of the required ones, then that of the optional ones.
    columns: Vec<Column>,
    /// How many nodes have been unlinked and columns looked at, as a measure of work.
    pub updates: u64,
}

impl Matrix {
    pub fn new(problem: &Problem) -> Self {
        let (required, optional) = (problem.item_count() as u32, problem.item_count() as u32 + 1);
        let alone = |column| Column { left: column, right: column, ..Column::default() };
        let blank = Node { up: 0, down: 0, right: 0, item: ItemId(0) };
        let pool = problem.item_count() + problem.entry_count();
        let mut matrix = Self {
            problem: problem.clone(),
            nodes: vec![blank; pool],
            margins: vec![Margin::default(); pool],
            columns: (0..=optional).map(alone).collect(),
            updates: 0,
        };
        for item in problem.items() {
            matrix.nodes[item.index()] = Node { up: item.0, down: item.0, item, ..blank };
            let quota = Quota::new(problem.kind(item));
            let right = match problem.kind(item) {
                ItemKind::Primary(_) if quota.need > 0 => required,
                ItemKind::Primary(_) => optional,
                ItemKind::Secondary => item.0,
            };
            let left = matrix.columns[right as usize].left;
            matrix.columns[item.index()] = Column { left, right, length: 0, quota };
            matrix.relink_column(item);
        }
        for option in problem.options().filter(|&option| is_usable(problem, option)) {
            let (first, size) = (matrix.first_node(option), problem.span(option).len() as Link);
            for (at, &item) in (0..size).zip(problem.option_items(option)) {
                let left = first + if at == 0 { size - 1 } else { at - 1 };
                let right = first + if at == size - 1 { 0 } else { at + 1 };
                let (node, up) = (first + at, matrix.nodes[item.index()].up);
                matrix.nodes[node as usize] = Node { up, down: item.0, right, item };
                matrix.margins[node as usize] = Margin { left, option };
                matrix.lists().relink(node);
            }
        }
        matrix
    }

    #[inline]
    pub fn item(&self, node: Link) -> ItemId {
        self.nodes[node as usize].item
    }

    #[inline]
    pub fn option(&self, node: Link) -> OptionId {
        self.margins[node as usize].option
    }

    #[inline]
    pub fn colour(&self, node: Link) -> Option<ColourId> {
        colour_of(&self.problem, node)
    }

    #[inline]
    pub fn length(&self, item: ItemId) -> u32 {
        self.columns[item.index()].length
    }

    #[inline]
    pub fn quota(&self, item: ItemId) -> Quota {
        self.columns[item.index()].quota
    }

    #[inline]
    pub fn quota_mut(&mut self, item: ItemId) -> &mut Quota {
        &mut self.columns[item.index()].quota
    }

    /// The primary items that have a lower bound and still have room, from left to right.
    #[inline]
    pub fn required_items(&self) -> impl Iterator<Item = ItemId> {
        self.items_around(self.columns.len() as u32 - 2)
    }

    /// Likewise, those whose lower bound is 0.
    #[inline]
    pub fn optional_items(&self) -> impl Iterator<Item = ItemId> {
        self.items_around(self.columns.len() as u32 - 1)
    }

    #[inline]
    fn items_around(&self, root: u32) -> impl Iterator<Item = ItemId> {
        let mut column = root;
        std::iter::from_fn(move || {
            column = self.columns[column as usize].right;
            (column != root).then_some(ItemId(column))
        })
    }

    /// The first node in an item's list.
    #[inline]
    pub fn top(&self, item: ItemId) -> Option<Link> {
        self.below(item.0)
    }

    /// The next node in the same item's list.
    #[inline]
    pub fn below(&self, node: Link) -> Option<Link> {
        let Node { down, item, .. } = self.nodes[node as usize];
        (down != item.0).then_some(down)
    }

    /// The leftmost node of an option.
    pub fn first_node(&self, option: OptionId) -> Link {
        (self.problem.item_count() + self.problem.span(option).start) as Link
    }

    /// The next node of the same option, wrapping round.
    #[inline]
    pub fn right(&self, node: Link) -> Link {
        self.nodes[node as usize].right
    }

    /// The previous node of the same option, wrapping round.
    #[inline]
    pub fn left(&self, node: Link) -> Link {
        self.margins[node as usize].left
    }

    /// Takes an item out of the matrix, with every option that holds it. With a colour, the options
    /// that agree on it stay, which Knuth calls purifying. The item's own list is left as it is.
    #[inline(always)]
    pub fn cover(&mut self, item: ItemId, colour: Option<ColourId>) {
        self.unlink_column(item);
        let mut lists = Lists { nodes: &mut self.nodes, columns: &mut self.columns };
        let (mut node, mut updates) = (lists.nodes[item.index()].down, 0);
        while node != item.0 {
            let next = lists.nodes[node as usize].down;
            if colour.is_none() || colour_of(&self.problem, node) != colour {
                updates += lists.hide(node);
            }
            node = next;
        }
        self.updates += updates;
    }

    /// Undoes [`cover`](Self::cover), from the bottom up.
    #[inline(always)]
    pub fn uncover(&mut self, item: ItemId, colour: Option<ColourId>) {
        let mut lists = Lists { nodes: &mut self.nodes, columns: &mut self.columns };
        let mut node = lists.nodes[item.index()].up;
        while node != item.0 {
            let next = lists.nodes[node as usize].up;
            if colour.is_none() || colour_of(&self.problem, node) != colour {
                lists.unhide(node);
            }
            node = next;
        }
        self.relink_column(item);
    }

    /// Takes a node's option out of all its lists.
    pub fn remove(&mut self, node: Link) {
        self.lists().unlink(node);
        self.updates += self.lists().hide(node);
    }

    /// Undoes [`remove`](Self::remove).
    pub fn restore(&mut self, node: Link) {
        self.lists().unhide(node);
        self.lists().relink(node);
    }

    fn lists(&mut self) -> Lists<'_> {
        Lists { nodes: &mut self.nodes, columns: &mut self.columns }
    }

    #[inline]
    fn unlink_column(&mut self, item: ItemId) {
        let Column { left, right, .. } = self.columns[item.index()];
        self.columns[left as usize].right = right;
        self.columns[right as usize].left = left;
    }

    #[inline]
    fn relink_column(&mut self, item: ItemId) {
        let Column { left, right, .. } = self.columns[item.index()];
        self.columns[left as usize].right = item.0;
        self.columns[right as usize].left = item.0;
    }
}

#[inline]
fn colour_of(problem: &Problem, node: Link) -> Option<ColourId> {
    problem.colour_at(node as usize - problem.item_count())
}

/// The parts that dance, borrowed so that a loop can keep their addresses in registers.
struct Lists<'a> {
    nodes: &'a mut [Node],
    columns: &'a mut [Column],
}

impl Lists<'_> {
    /// Takes a node's option out of the lists of its other items, and returns their number.
    #[inline(always)]
    fn hide(&mut self, node: Link) -> u64 {
        let (mut other, mut count) = (self.nodes[node as usize].right, 0);
        while other != node {
            other = self.unlink(other);
            count += 1;
        }
        count
    }

    /// An option's nodes are all in different lists, so here their order does not matter.
    #[inline(always)]
    fn unhide(&mut self, node: Link) {
        let mut other = self.nodes[node as usize].right;
        while other != node {
            other = self.relink(other);
        }
    }

    /// Takes a node out of its item's list, and returns the node on its right.
    #[inline(always)]
    fn unlink(&mut self, node: Link) -> Link {
        let Node { up, down, right, item } = self.nodes[node as usize];
        self.nodes[up as usize].down = down;
        self.nodes[down as usize].up = up;
        self.columns[item.index()].length -= 1;
        right
    }

    /// Puts a node back where its own links say that it was, and returns the node on its right.
    #[inline(always)]
    fn relink(&mut self, node: Link) -> Link {
        let Node { up, down, right, item } = self.nodes[node as usize];
        self.nodes[up as usize].down = node;
        self.nodes[down as usize].up = node;
        self.columns[item.index()].length += 1;
        right
    }
}
