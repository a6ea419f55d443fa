//! A pass of the walk in a checkpoint. Its nodes name options by their numbers in the problem, so
//! they fit the table of any prices.

use serde::{Deserialize, Serialize};

use super::{Passes, Walk, frame::Frame};
use crate::{
    OptionId,
    checkpoint::{Entry, Page},
    relax::Meter,
    search::solver::lock,
};

#[derive(Serialize, Deserialize)]
struct Saved {
    limit: i128,
    /// The options that each unfinished node has taken, and those that it may still take.
    nodes: Vec<[Vec<OptionId>; 2]>,
    /// What the passes before have proved, and what sets the pace of those after.
    bound: i128,
    work: [u64; 2],
    step: f64,
}

impl Walk<'_> {
    /// The nodes that wait, and those from which threads are walking. `None` without a pass.
    pub fn entry(&self, page: &Page) -> Option<Entry> {
        let passes = &*lock(&self.passes);
        let Passes { bound, work, step, .. } = *passes;
        let limit = passes.limit.filter(|_| !passes.is_retired)?;
        let frames = passes.frames.iter().chain(passes.held.values());
        let nodes =
            frames.filter_map(|frame| Some(frame.options(passes.table.as_ref()?))).collect();
        Some(page.entry(self.name, &Saved { limit, nodes, bound, work, step }))
    }

    /// Takes up the saved pass, if there is one.
    pub(super) fn resume(&self) {
        let saved = self.board.page.as_ref().and_then(|page| page.read(self.name));
        let Some(Saved { limit, nodes, bound, work, step }) = saved else { return };
        let passes = &mut *lock(&self.passes);
        passes.bound = passes.bound.max(bound);
        self.open_pass(passes, limit, &mut Meter::new(0, &|| false));
        (passes.work, passes.step) = (work, step);
        if let Some(table) = passes.table.clone() {
            passes.frames =
                nodes.iter().filter_map(|node| Frame::with_options(&table, node)).collect();
            self.finish_pass(passes);
        }
    }
}
