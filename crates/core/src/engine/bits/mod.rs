//! The engine for dense problems: nodes are bit sets, and 64 of them are searched at once.
//!
//! A child is its parent less the options that clash with the chosen one, so nothing is ever
//! undone. Nodes lie across vectors, a byte of each in a lane, so one AND and one population count
//! serve eight options in all 64. As the live options thin out, a node gets a smaller [`Table`]
//! of its own, and the tables in use form a stack of [`Level`]s.

mod count;
mod curve;
mod effects;
mod forecast;
mod list;
mod lookup;
mod node;
mod residual;
mod rows;
mod stack;
mod step;
mod survey;
mod table;
mod vector;

use std::ops::Range;

use effects::Effects;
use fearless_simd::{Simd, dispatch};
pub(super) use forecast::Costs;
use forecast::Forecast;
use node::Node;
use residual::Residual;
use rows::for_each_in;
use stack::Stack;
use step::Kernel;
pub(crate) use survey::Survey;
use table::Table;
use vector::ones;

use super::{
    Cube, Slice, Status,
    cells::{Sets, Steering},
    quota::Quota,
};
use crate::{OptionId, simd::InstructionSet};

/// How many steps may pass before a level looks at the forecast again.
const STEPS_PER_FORECAST: u64 = 256;

/// A table with its unfinished nodes.
#[derive(Default)]
struct Level {
    table: Table,
    effects: Effects,
    /// Nodes that are searched in this table.
    stack: Stack,
    /// Nodes that wait for tables of their own.
    waiting: Stack,
    /// The node whose table is the next level's.
    delegated: Node,
    costs: Costs,
    /// The numbers of live options at which a node gets a table of its own.
    worthwhile: Range<usize>,
    /// The engine's counts of nodes and work when this level began.
    before: (u64, u64),
}

pub(super) struct Bits {
    simd: fearless_simd::Level,
    residual: Residual,
    /// The first `depth` are in use. The others keep their memory for later.
    levels: Vec<Level>,
    depth: usize,
    /// Whether the residual still has no table.
    is_fresh: bool,
    kernel: Kernel,
    forecast: Forecast,
    /// The cube of the first level's root.
    base: Cube,
    /// The options chosen above the root of the last level.
    chosen: Vec<OptionId>,
    bytes: Vec<u8>,
    steps: u64,
    nodes: u64,
    work: u64,
}

impl Bits {
    /// The most live options that a node may have for this engine to take it.
    pub const MAX_OPTIONS: usize = residual::MAX_SIZE;

    pub fn new(simd: InstructionSet) -> Self {
        Self {
            simd: simd.level(),
            residual: Residual::default(),
            levels: Vec::new(),
            depth: 0,
            is_fresh: false,
            kernel: Kernel::default(),
            forecast: Forecast::new(),
            base: Cube::default(),
            chosen: Vec::new(),
            bytes: Vec::new(),
            steps: 0,
            nodes: 0,
            work: 0,
        }
    }

    /// Takes over the node that `sets` is at, whose cube is `base`, unless it is too large. No
    /// item may have fewer options than it needs. The weights of the items, and their order for
    /// breaking ties, are those that `steering` has now.
    pub fn start(&mut self, sets: &Sets, base: Cube, steering: &Steering) -> bool {
        self.abandon();
        self.is_fresh = self.residual.load(sets, steering);
        self.forecast.is_weighted = !self.residual.weights.is_empty();
        self.chosen.clone_from(&base.taken);
        self.base = base;
        self.is_fresh
    }

    pub fn is_busy(&self) -> bool {
        self.is_fresh || self.depth > 0
    }

    pub fn abandon(&mut self) {
        (self.depth, self.is_fresh) = (0, false);
    }

    /// Abandons the search, and forgets what earlier ones taught.
    pub fn reset(&mut self) {
        self.abandon();
        self.forecast = Forecast::new();
        (self.steps, self.nodes, self.work) = (0, 0, 0);
    }

    /// The mean size of past subtrees with about this many live options; 0 if there were none.
    pub fn expected_nodes(&self, live: usize) -> f32 {
        self.forecast.nodes(live)
    }

    /// Takes at least one step that makes a child, whatever the slice has left.
    pub fn run(&mut self, slice: &mut Slice) -> Status {
        dispatch!(self.simd, simd => self.search(simd, slice))
    }

    /// Gives up the unfinished node that is nearest to the root.
    pub fn split(&mut self) -> Option<Cube> {
        let Self { levels, depth, bytes, .. } = self;
        let mut levels = levels[..*depth].iter_mut();
        let depth = levels.position(|it| it.stack.pop_bottom(bytes) || it.waiting.pop(bytes))?;
        Some(dispatch!(fearless_simd::Level::baseline(), simd => self.cube(simd, depth)))
    }

    /// Shows the cubes of all unfinished nodes. The engine must have run since it was started.
    pub fn rest(&self, each: &mut dyn FnMut(&Cube)) {
        dispatch!(fearless_simd::Level::baseline(), simd => self.show_nodes(simd, each))
    }

    fn show_nodes<S: Simd>(&self, simd: S, each: &mut dyn FnMut(&Cube)) {
        let (mut above, mut cube) = (self.base.clone(), Cube::default());
        let (mut node, mut bytes) = (Node::default(), Vec::new());
        for (depth, level) in self.levels[..self.depth].iter().enumerate() {
            for stack in [&level.stack, &level.waiting] {
                for index in 0..stack.len() {
                    stack.read(index, &mut bytes);
                    node.decode(&level.table, &bytes);
                    cube.clone_from(&above);
                    node.narrow(simd, &level.table, &self.residual, &mut cube);
                    each(&cube);
                }
            }
            if depth + 1 < self.depth {
                level.delegated.narrow(simd, &level.table, &self.residual, &mut above);
            }
        }
    }

    /// The cube of the node in `bytes`, which belongs to the level at `depth`.
    fn cube<S: Simd>(&self, simd: S, depth: usize) -> Cube {
        let (mut cube, mut node) = (self.base.clone(), Node::default());
        for level in &self.levels[..depth] {
            level.delegated.narrow(simd, &level.table, &self.residual, &mut cube);
        }
        node.decode(&self.levels[depth].table, &self.bytes);
        node.narrow(simd, &self.levels[depth].table, &self.residual, &mut cube);
        cube
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, slice: &mut Slice) -> Status {
        let nodes_before = self.nodes;
        while self.is_busy() && !(slice.is_spent() && self.nodes > nodes_before) {
            let work_before = self.work;
            if self.is_fresh || !self.levels[self.depth - 1].waiting.is_empty() {
                self.enter_level_apart(simd);
            } else if self.levels[self.depth - 1].stack.is_empty() {
                self.leave_level();
                continue;
            }
            self.step(simd, slice);
            slice.work += self.work - work_before;
        }
        slice.nodes += self.nodes - nodes_before;
        if self.is_busy() { Status::Paused } else { Status::Finished }
    }

    /// Runs the kernel once on the last level, and deals with the children.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, slice: &mut Slice) {
        let Level { table, effects, stack, waiting, costs, worthwhile, .. } =
            &mut self.levels[self.depth - 1];
        let children = self.kernel.step(simd, table, effects, &self.residual, stack);
        let nodes = &self.kernel.nodes;
        self.nodes += u64::from(children.all.count_ones());
        self.work += costs.step as u64;
        self.steps += 1;

        if slice.is_listing() {
            let taken = &nodes[if table.is_tight { 0 } else { table.layout.taken }..];
            let (taken, names) = (&taken[..table.layout.open], &self.residual.options);
            for lane in ones(children.solved) {
                list::report(simd, taken, lane, &table.options, names, &mut self.chosen, slice);
            }
        } else {
            slice.solutions += u64::from(children.solved.count_ones());
        }

        if self.steps.is_multiple_of(STEPS_PER_FORECAST) {
            *worthwhile = self.forecast.worthwhile(table.options.len(), *costs, self.work);
        }
        let mut leaving = 0;
        if worthwhile.start < worthwhile.end {
            let (least, most) = (worthwhile.start as u16, worthwhile.end as u16 - 1);
            leaving = children.open & self.kernel.sized_within(simd, table, least, most);
            waiting.push_lanes(simd, nodes, leaving);
        }
        stack.push_lanes(simd, nodes, children.open & !leaving);
    }

    /// Kept out of line, so that the kernel's loop has the registers to itself.
    #[inline(never)]
    fn enter_level_apart<S: Simd>(&mut self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || self.enter_level(simd),
        );
    }

    /// Builds a table for the next waiting node, or for the residual, and stacks its root.
    #[inline(always)]
    fn enter_level<S: Simd>(&mut self, simd: S) {
        if self.levels.len() == self.depth {
            self.levels.push(Level::default());
        }
        let (above, below) = self.levels.split_at_mut(self.depth);
        let Level { table, effects, stack, waiting, costs, worthwhile, before, .. } = &mut below[0];
        table.options.clear();
        if let Some(Level { table: source, waiting, delegated, .. }) = above.last_mut() {
            waiting.pop(&mut self.bytes);
            delegated.decode(source, &self.bytes);
            for_each_in(&delegated.undecided, |option| table.options.push(source.options[option]));
            for_each_in(&delegated.taken, |option| {
                self.chosen.push(self.residual.options[usize::from(source.options[option])]);
                self.residual.adjust_quotas(source.options[option], Quota::spend);
            });
        } else {
            table.options.extend(0..self.residual.options.len() as u16);
        }
        table.build(simd, &self.residual);
        effects.prepare(simd, table, &self.residual);
        self.kernel.make_room(table);
        waiting.reset(table.layout.width);
        stack.reset(table.layout.width);
        let lanes = table.write_root(&mut self.bytes, &mut self.kernel.nodes);
        stack.push_lanes(simd, &self.kernel.nodes, lanes);

        let options = table.options.len();
        let entries = options * self.residual.entry_count() / self.residual.options.len().max(1);
        *costs = Costs::new(options, entries, table.branches.len(), table.segments.len());
        *costs = costs.with_curves(table.curves.len());
        *worthwhile = self.forecast.worthwhile(options, *costs, self.work);
        *before = (self.nodes, self.work);
        self.work += costs.build as u64;
        (self.depth, self.is_fresh) = (self.depth + 1, false);
    }

    fn leave_level(&mut self) {
        self.depth -= 1;
        let finished = &self.levels[self.depth];
        let (nodes, work) = (self.nodes - finished.before.0, self.work - finished.before.1);
        self.forecast.record(finished.table.options.len(), nodes, work);
        if let Some(Level { table, delegated, costs, worthwhile, .. }) =
            self.levels[..self.depth].last_mut()
        {
            for_each_in(&delegated.taken, |option| {
                self.chosen.pop();
                self.residual.adjust_quotas(table.options[option], Quota::refund);
            });
            *worthwhile = self.forecast.worthwhile(table.options.len(), *costs, self.work);
        }
    }
}
