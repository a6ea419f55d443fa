//! The engine that counts on a GPU. The CPU expands the top of the tree into small tables, and the
//! GPU searches those with the method of `bits`.
//!
//! The kernel only counts, and knows no multiplicities. Any other walk is left to the CPU.

mod feeder;
mod loader;
mod reach;

use feeder::Feeder;

use super::{Cube, Handover, Hybrid, Rule, Slice, Status, Walker};
use crate::{Problem, simd::InstructionSet};

pub(super) struct Gpu {
    problem: Problem,
    simd: InstructionSet,
    fits: bool,
    /// The rule for the CPU's share. The kernel always takes the fewest options.
    rule: Rule,
    /// A cube that has been started. Only its first slice tells whether it is to be listed.
    undecided: Option<Cube>,
    /// Each is built when it is first needed. At most one has work.
    feeder: Option<Feeder>,
    cpu: Option<Hybrid>,
    is_on_gpu: bool,
}

impl Gpu {
    pub fn new(problem: &Problem, simd: InstructionSet) -> Self {
        let (problem, fits) = (problem.clone(), loader::fits(problem));
        Self {
            problem,
            simd,
            fits,
            rule: Rule::Usual,
            undecided: None,
            feeder: None,
            cpu: None,
            is_on_gpu: false,
        }
    }
}

impl Walker for Gpu {
    fn start(&mut self, cube: &Cube) {
        self.undecided = Some(cube.clone());
    }

    fn run(&mut self, slice: &mut Slice) -> Status {
        let cube = self.undecided.take();
        if cube.is_some() {
            self.is_on_gpu = self.fits && !slice.is_listing();
        }
        if self.is_on_gpu {
            assert!(!slice.is_listing(), "a cube is either counted or listed");
            let feeder = self.feeder.get_or_insert_with(|| Feeder::new(&self.problem));
            cube.into_iter().for_each(|cube| feeder.start(&cube, &self.rule));
            feeder.run(slice)
        } else {
            let new = || Hybrid::new(&self.problem, self.simd, Handover::WhenItPays);
            let cpu = self.cpu.get_or_insert_with(new);
            if let Some(cube) = cube {
                cpu.steer(&self.rule);
                cpu.start(&cube);
            }
            cpu.run(slice)
        }
    }

    fn split(&mut self) -> Option<Cube> {
        match self.is_on_gpu {
            _ if self.undecided.is_some() => None,
            true => self.feeder.as_mut()?.split(),
            false => self.cpu.as_mut()?.split(),
        }
    }

    fn top_up(&mut self, more: &mut dyn Iterator<Item = Cube>) {
        if self.is_on_gpu && self.undecided.is_none() {
            self.feeder.iter_mut().for_each(|feeder| feeder.top_up(more));
        }
    }

    fn rest(&self, each: &mut dyn FnMut(&Cube)) {
        match self.is_on_gpu {
            _ if self.undecided.is_some() => self.undecided.iter().for_each(each),
            true => self.feeder.iter().for_each(|feeder| feeder.rest(each)),
            false => self.cpu.iter().for_each(|cpu| cpu.rest(each)),
        }
    }

    /// It takes effect at the next cube.
    fn steer(&mut self, rule: &Rule) {
        self.rule = rule.clone();
    }

    fn reset(&mut self) {
        self.undecided = None;
        self.feeder.iter_mut().for_each(Feeder::reset);
        self.cpu.iter_mut().for_each(Hybrid::reset);
    }
}
