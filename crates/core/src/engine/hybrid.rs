//! `cells` at the top of the tree and `bits` below it, and the rule for handing a subtree over.

use std::collections::VecDeque;

use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    Cells, Cube, Rule, Slice, Status, Survey, Walker,
    bits::{Bits, Costs},
    cells::Subtree,
};
use crate::{Problem, simd::InstructionSet};

/// When `bits` takes a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Handover {
    /// As soon as it fits.
    Always,
    /// When it would be faster, to judge by the subtrees so far.
    WhenItPays,
}

pub(crate) struct Hybrid {
    cells: Cells,
    bits: Bits,
    handover: Handover,
    /// The most live options that are worth offering. It falls when `bits` refuses a node.
    max_live: usize,
    /// How many solutions `cells` has found by itself.
    solutions: u64,
    entries_per_option: f32,
    /// Nodes that were taken back from `bits` when the rule changed, the largest first.
    postponed: VecDeque<Cube>,
    /// The work that `cells` has done by itself.
    cells_work: u64,
    /// The nodes of the subtree that `bits` is on. They are booked together when it ends, since
    /// rounding would otherwise let pauses affect the order.
    bits_nodes: u64,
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
            postponed: VecDeque::new(),
            cells_work: 0,
            bits_nodes: 0,
        }
    }

    /// The work since the last reset that was not done by `bits`, or in handing over to it.
    pub fn cells_work(&self) -> u64 {
        self.cells_work
    }

    /// Estimates the work that `bits` would take for the whole problem, from samples of `width`
    /// nodes. That tells nothing of a walk that is steered by failures.
    pub fn survey(&mut self, width: usize, budget: u64, random: &mut Xoshiro256PlusPlus) -> Survey {
        self.start(&Cube::default());
        self.cells.make_forced_moves();
        let mut survey = Survey { estimate: None, work: 0 };
        let fits = self.cells.sets().live_count() <= self.max_live;
        if fits && !self.cells.is_finished() && self.cells.is_at_branch() {
            let loading = self.hand_over();
            if self.bits.is_busy() {
                survey = self.bits.survey(width, budget, random);
            }
            survey.work += loading;
        }
        survey
    }

    /// Offers `bits` the node that `cells` is at, and returns the work of that.
    fn hand_over(&mut self) -> u64 {
        let live = self.cells.sets().live_count();
        self.bits_nodes = 0;
        if !self.bits.start(self.cells.sets(), self.cells.cube(), &self.cells.guide) {
            self.max_live = live * 3 / 4;
        }
        (LOADING * self.entries_per_option * live as f32) as u64
    }

    /// Whether there is a node to visit, after taking up a postponed one if need be.
    #[inline]
    fn has_node(&mut self) -> bool {
        while self.cells.is_finished() {
            let Some(cube) = self.postponed.pop_back() else { return false };
            self.cells.start(&cube);
        }
        true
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
        let failures = self.cells.guide.rates.failures() as f32;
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

/// The most nodes that a change of rule takes back from `bits`. Any others are small.
const MAX_POSTPONED: usize = 1024;

impl Walker for Hybrid {
    fn start(&mut self, cube: &Cube) {
        self.postponed.clear();
        self.bits.abandon();
        self.cells.start(cube);
    }

    fn run(&mut self, slice: &mut Slice) -> Status {
        while self.has_node() {
            if slice.is_spent() {
                return Status::Paused;
            }
            if !self.bits.is_busy() && self.cells.is_at_branch() && self.should_hand_over() {
                slice.work += self.hand_over();
            }
            if self.bits.is_busy() {
                let nodes_before = slice.nodes;
                let status = self.bits.run(slice);
                self.bits_nodes += slice.nodes - nodes_before;
                if status == Status::Finished {
                    self.cells.credit(self.bits_nodes);
                    self.cells.guide.pass(self.bits_nodes);
                    self.cells.backtrack();
                }
            } else {
                let before = (slice.solutions, slice.work);
                self.cells.halves_above = self.max_live;
                self.cells.advance(slice);
                self.solutions += slice.solutions - before.0;
                self.cells_work += slice.work - before.1;
            }
        }
        Status::Finished
    }

    fn split(&mut self) -> Option<Cube> {
        let own = self.cells.split().or_else(|| self.postponed.pop_front());
        own.or_else(|| self.bits.split())
    }

    fn halve(&mut self) -> Option<Cube> {
        self.cells.halve()
    }

    fn rest(&self, each: &mut dyn FnMut(&Cube)) {
        self.postponed.iter().for_each(&mut *each);
        if self.bits.is_busy() {
            self.cells.untried(each);
            self.bits.rest(each);
        } else {
            self.cells.rest(each);
        }
    }

    /// Tables are laid out for one rule, so what `bits` has yet to do starts afresh.
    fn steer(&mut self, rule: &Rule) {
        self.cells.steer(rule);
        self.postponed.extend(std::iter::from_fn(|| self.bits.split()).take(MAX_POSTPONED));
    }

    fn reset(&mut self) {
        self.cells.reset();
        self.bits.reset();
        self.postponed.clear();
        (self.max_live, self.solutions, self.cells_work) = (Bits::MAX_OPTIONS, 0, 0);
    }
}
