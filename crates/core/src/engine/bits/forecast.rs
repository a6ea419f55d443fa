//! Deciding when a node deserves a table of its own.
//!
//! A smaller table makes every node below cheaper, but building it costs as much as thousands of
//! nodes. So it is built where subtrees with about as many live options have been large enough.

use std::ops::Range;

/// The steps at the start and the end of a subtree, which have few lanes in use.
const RAMP: f32 = 16.0;

/// A table is at most this share of the one above it.
const SHRINK: f32 = 0.6;

/// The same under weights, which keep a walk to one part of a problem while the rest stays live.
/// It holds for tables of over so many options, since smaller ones gain too little by shrinking.
const WEIGHTED_SHRINK: (f32, usize) = (0.75, 512);

/// One part in this many of the work goes into trying each size of table that seems not to pay.
const EXPLORE: f32 = 300.0;

/// What a table costs, in units of work.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Costs {
    /// Building it.
    pub build: f32,
    /// One step of its 64 lanes.
    pub step: f32,
}

/// The part of each cost that does not shrink with the table.
const FIXED: Costs = Costs { build: 400.0, step: 40.0 };

impl Costs {
    /// The costs of a table with these numbers of options, entries, items in need and segments.
    pub fn new(options: usize, entries: usize, items: usize, segments: usize) -> Self {
        let (options, entries) = (options as f32, entries as f32);
        Self {
            build: FIXED.build + 4.0 * options + entries * (2.0 + options.min(2048.0) / 1000.0),
            step: FIXED.step + 0.35 * options + items as f32 + 0.3 * segments as f32,
        }
    }

    /// The work of searching a subtree in this table, building included.
    pub fn of_subtree(self, nodes: f32) -> f32 {
        self.build + self.step * (RAMP + nodes / 64.0)
    }

    /// The costs if so many items have weights.
    pub fn with_curves(self, curves: usize) -> Self {
        Self { build: self.build + 2.0 * curves as f32, step: self.step + 0.25 * curves as f32 }
    }

    /// The costs of a table that is this share of the size.
    pub fn scaled(self, share: f32) -> Self {
        Self {
            build: FIXED.build + (self.build - FIXED.build) * share,
            step: FIXED.step + (self.step - FIXED.step) * share,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    subtrees: f32,
    mean_nodes: f32,
    /// With the building. It cannot be told from the nodes: a long row of leaves fills just one lane.
    mean_work: f32,
}

/// Sizes are sorted into four classes for each doubling.
const CLASSES: usize = 64;

/// The sizes of past subtrees, by the class of their number of live options.
pub(in crate::engine) struct Forecast {
    records: [Record; CLASSES],
    pub is_weighted: bool,
}

impl Forecast {
    pub fn new() -> Self {
        Self { records: [Record::default(); CLASSES], is_weighted: false }
    }

    pub fn record(&mut self, live: usize, nodes: u64, work: u64) {
        let record = &mut self.records[class(live)];
        record.subtrees += 1.0;
        record.mean_nodes += (nodes as f32 - record.mean_nodes) / record.subtrees.min(256.0);
        record.mean_work += (work as f32 - record.mean_work) / record.subtrees.min(256.0);
    }

    /// The mean size of past subtrees with about this many live options; 0 if there were none.
    pub fn nodes(&self, live: usize) -> f32 {
        self.records[class(live)].mean_nodes
    }

    /// The numbers of live options at which a node should leave a table for one of its own. A small
    /// share of the `work` done so far may go into trying tables that seem not to pay.
    pub fn worthwhile(&self, options: usize, costs: Costs, work: u64) -> Range<usize> {
        let (gentle, above) = WEIGHTED_SHRINK;
        let shrink = if self.is_weighted && options > above { gentle } else { SHRINK };
        let most = (options as f32 * shrink) as usize;
        let mut least = most;
        for class in (class(MIN_OPTIONS)..=class(most)).rev() {
            let (record, size) = (self.records[class], smallest_in(class));
            let own = costs.scaled(1.1 * size as f32 / options as f32);
            let is_unknown = record.subtrees < 1.0 + work as f32 / (EXPLORE * own.of_subtree(0.0));
            // Both costs take the lanes to be full, which only a wide gap can refute.
            let apart = own.of_subtree(record.mean_nodes).max(record.mean_work / 2.0);
            if !is_unknown && apart > costs.step * record.mean_nodes / 64.0 {
                break;
            }
            least = size;
        }
        least..most
    }
}

/// No table is built for fewer options than this, unless it is the first.
const MIN_OPTIONS: usize = 24;

fn class(live: usize) -> usize {
    let octave = live.max(4).ilog2() as usize - 2;
    (4 * octave + (live.max(4) >> octave & 3)).min(CLASSES - 1)
}

fn smallest_in(class: usize) -> usize {
    (4 + class % 4) << (class / 4)
}
