//! Expanding the top of the tree with `cells`, as fast as the GPU takes the subtrees.
//!
//! A subtree counts only once it has come back whole. Until then it is a cube of the rest, so a
//! checkpoint or a failure needs nothing from the device. One that the GPU gives up is expanded
//! further, and its pieces are sent again.

use pavane_gpu::{
    DeviceError,
    cover::{Count, Counter, MAX_ITEMS},
};

use super::{loader::Loader, reach::Reach};
use crate::{
    Cube, Problem,
    engine::{Cells, Rule, Slice, Status, Walker},
};

/// The work of copying one entry into a table.
const LOADING: u64 = 8;

/// How many further cubes are taken at a time.
const HELPING: usize = 256;

pub(super) struct Feeder {
    cells: Cells,
    /// The most live options that a subtree of the cube in `cells` may have.
    ceiling: usize,
    /// Whether a node of that cube has been beyond the reach.
    is_reach_felt: bool,
    /// Cubes that wait for `cells`, each with its ceiling.
    pile: Vec<(Cube, usize)>,
    reach: Reach,
    loader: Loader,
    counter: Option<Counter<Subtree>>,
}

/// A subtree that is on the device.
struct Subtree {
    cube: Cube,
    live: usize,
    /// The reach at the time, if that is what decided its size.
    reach: Option<usize>,
}

impl Feeder {
    pub fn new(problem: &Problem) -> Self {
        Self {
            cells: Cells::new(problem),
            ceiling: usize::MAX,
            is_reach_felt: false,
            pile: Vec::new(),
            reach: Reach::new(),
            loader: Loader::new(problem),
            counter: None,
        }
    }

    /// Drops whatever is left, and takes up this cube.
    pub fn start(&mut self, cube: &Cube, rule: &Rule) {
        self.cells.steer(rule);
        self.counter.iter_mut().for_each(Counter::forget);
        self.pile.clear();
        self.begin(cube, usize::MAX);
    }

    pub fn run(&mut self, slice: &mut Slice) -> Status {
        let outcome = self.counter.take().map_or_else(Counter::open, Ok).and_then(|mut counter| {
            let outcome = self.feed(&mut counter, slice);
            self.counter = Some(counter);
            outcome
        });
        slice.failure = outcome.err();
        outcome.unwrap_or(Status::Paused)
    }

    /// A cube that was given up is kept, since only here is it known to be too large.
    pub fn split(&mut self) -> Option<Cube> {
        match self.pile.iter().position(|&(_, ceiling)| ceiling == usize::MAX) {
            Some(oldest) => Some(self.pile.remove(oldest).0),
            None => self.cells.split(),
        }
    }

    /// A resumed run has thousands of small cubes, which would leave the device idle one by one.
    pub fn top_up(&mut self, more: &mut dyn Iterator<Item = Cube>) {
        if self.cells.is_finished() && self.pile.is_empty() {
            self.pile.extend(more.take(HELPING).map(|cube| (cube, usize::MAX)));
        }
    }

    pub fn rest(&self, each: &mut dyn FnMut(&Cube)) {
        self.pile.iter().for_each(|(cube, _)| each(cube));
        self.cells.rest(each);
        self.counter.iter().flat_map(Counter::tags).for_each(|subtree| each(&subtree.cube));
    }

    /// Also lets go of the device, which may have failed.
    pub fn reset(&mut self) {
        self.cells.reset();
        self.pile.clear();
        (self.reach, self.counter) = (Reach::new(), None);
    }

    fn begin(&mut self, cube: &Cube, ceiling: usize) {
        self.cells.start(cube);
        (self.ceiling, self.is_reach_felt) = (ceiling, false);
    }

    fn feed(
        &mut self,
        counter: &mut Counter<Subtree>,
        slice: &mut Slice,
    ) -> Result<Status, DeviceError> {
        while !slice.is_spent() && counter.is_hungry() {
            if !self.cells.is_finished() {
                self.step(counter, slice);
            } else if let Some((cube, ceiling)) = self.pile.pop() {
                slice.work += LOADING * self.cells.sets().problem().option_count() as u64;
                self.begin(&cube, ceiling);
            } else {
                break;
            }
        }
        counter.turn(!slice.is_spent())?;
        // Waiting counts as work, so that a job which only waits still gets its other threads.
        slice.use_up();
        while let Some(counts) = counter.receive() {
            self.book(counts, slice);
        }
        let is_left = !self.cells.is_finished() || !self.pile.is_empty() || !counter.is_empty();
        Ok(if is_left { Status::Paused } else { Status::Finished })
    }

    /// Sends off the node that `cells` is at, or else visits it.
    fn step(&mut self, counter: &mut Counter<Subtree>, slice: &mut Slice) {
        let (live, reach) = (self.cells.sets().live_count(), self.reach.live());
        if self.cells.sets().needy().len() <= MAX_ITEMS && self.cells.is_at_branch() {
            self.is_reach_felt |= live > reach;
            if live <= reach.min(self.ceiling) {
                if let Some((table, entries)) = self.loader.load(self.cells.sets()) {
                    slice.work += LOADING * entries as u64;
                    let reach = (self.is_reach_felt && reach <= self.ceiling).then_some(reach);
                    counter.add(table, Subtree { cube: self.cells.cube(), live, reach });
                    return self.cells.backtrack();
                }
                self.reach.note_misfit(live);
            }
        }
        self.cells.advance(slice);
    }

    fn book(&mut self, counts: Vec<(Subtree, Count)>, slice: &mut Slice) {
        let sized = counts.iter().filter_map(|(it, count)| Some((it.reach?, it.live, *count)));
        self.reach.learn(sized);
        for (Subtree { cube, live, .. }, count) in counts {
            let Some(solutions) = count.solutions else {
                self.set_aside();
                self.pile.push((cube, Reach::after_giving_up(live)));
                continue;
            };
            slice.solutions += u64::from(solutions);
            slice.nodes += u64::from(count.nodes);
            slice.gpu_nodes += u64::from(count.nodes);
        }
    }

    /// Puts the work of `cells` on the pile, so that subtrees which were given up cannot build up.
    fn set_aside(&mut self) {
        self.cells.rest(&mut |cube| self.pile.push((cube.clone(), self.ceiling)));
        self.cells.abandon();
    }
}
