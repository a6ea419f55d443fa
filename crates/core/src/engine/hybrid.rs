//! `cells` at the top of the tree and `bits` below it, and the rule for handing a subtree over.

use super::{
    Cells, Cube, Slice, Status, Walker,
    bits::{Bits, Costs},
    cells::Subtree,
};
use crate::{Problem, simd::InstructionSet};

/// When `bits` takes a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handover {
    /// As soon as it fits.
    Always,
    /// When it would be faster, to judge by the subtrees so far.
    WhenItPays,
}

pub(super) struct Hybrid {
    cells: Cells,
    bits: Bits,
    handover: Handover,
    /// The most live options that are worth offering. It falls when `bits` refuses a node.
    max_live: usize,
    /// How many solutions `cells` has found by itself.
    solutions: u64,
    entries_per_option: f32,
}

impl Hybrid {
    pub fn new(problem: &Problem, simd: InstructionSet, handover: Handover) -> Self {
        Self {
            cells: Cells::new(problem),
            bits: Bits::new(simd),
            handover,
            solutions: 0,
            max_live: Bits::MAX_OPTIONS,
            entries_per_option: problem.entry_count() as f32 / problem.option_count().max(1) as f32,
        }
    }

    /// Whether `bits` should take the node that `cells` is about to branch on.
    ///
    /// A subtree is expected to be like its elder sibling, or like those of its size that `bits`
    /// has had. So a search that ends early never builds a table, and one that goes on soon does.
    fn should_hand_over(&self) -> bool {
        let (live, items) = (self.cells.sets().live_count(), self.cells.sets().needy().len());
        if live > self.max_live || self.handover == Handover::Always {
            return live <= self.max_live;
        }
        let entries = (live as f32 * self.entries_per_option) as usize;
        let costs = Costs::new(live, entries, items, entries / 2);
        let failures = self.cells.guide.failures() as f32;
        let inflation = 1.0 + BLINDNESS * failures / (failures + self.solutions as f32 + 1.0);
        let pays = |subtree: Subtree| {
            let nodes = subtree.nodes as f32;
            subtree.work as f32 > costs.of_subtree(nodes * inflation) + LOADING * entries as f32
        };
        let total = self.cells.total();
        let nodes = self.bits.expected_nodes(live) as u64;
        let like_others = Subtree { nodes, work: nodes * (total.work / total.nodes.max(1)) };
        pays(self.cells.elder_sibling()) || pays(like_others)
    }
}

/// The work of copying one entry out of `cells`.
const LOADING: f32 = 10.0;

/// `bits` learns nothing from failures. Where nearly every leaf is one, its tree is taken to be
/// larger by this multiple.
const BLINDNESS: f32 = 4.0;

impl Walker for Hybrid {
    fn start(&mut self, cube: &Cube) {
        self.bits.abandon();
        self.cells.start(cube);
    }

    fn run(&mut self, slice: &mut Slice) -> Status {
        while !self.cells.is_finished() {
            if slice.is_spent() {
                return Status::Paused;
            }
            if !self.bits.is_busy() && self.cells.is_at_branch() && self.should_hand_over() {
                let live = self.cells.sets().live_count();
                slice.work += (LOADING * self.entries_per_option * live as f32) as u64;
                let urgency = |item| self.cells.guide.urgency(item);
                if !self.bits.start(self.cells.sets(), self.cells.cube(), urgency) {
                    self.max_live = live * 3 / 4;
                }
            }
            if self.bits.is_busy() {
                let nodes_before = slice.nodes;
                let status = self.bits.run(slice);
                self.cells.credit(slice.nodes - nodes_before);
                if status == Status::Finished {
                    self.cells.backtrack();
                }
            } else {
                let before = slice.solutions;
                self.cells.halves_above = self.max_live;
                self.cells.advance(slice);
                self.solutions += slice.solutions - before;
            }
        }
        Status::Finished
    }

    fn split(&mut self) -> Option<Cube> {
        self.cells.split().or_else(|| self.bits.split())
    }

    fn halve(&mut self) -> Option<Cube> {
        self.cells.halve()
    }

    fn rest(&self, each: &mut dyn FnMut(&Cube)) {
        if self.bits.is_busy() {
            self.cells.untried(each);
            self.bits.rest(each);
        } else {
            self.cells.rest(each);
        }
    }

    fn reset(&mut self) {
        self.cells.reset();
        self.bits.reset();
        (self.max_live, self.solutions) = (Bits::MAX_OPTIONS, 0);
    }
}
