//! Visiting a few solutions of each class, and picking out one of them or adding up their shares.
//!
//! A class has |group| ÷ |stabiliser| solutions, and that is also the total weight of those that
//! the cubes of an orbit sum hold. So each visited solution is weight × |stabiliser| ÷ |group| of
//! a class, and these shares add up without any table. Only listing needs one.

use std::sync::Mutex;

use num_bigint::BigUint;

use super::{
    Aim, Effort, Group, branching::MOST_WORK, canonical::Canoniser, forms::Forms, orbit_sum, twins,
};
use crate::{
    Batch, Cube, NotASymmetry, OptionId, Problem, Solver, StopReason,
    checkpoint::Page,
    count::{Counter, Sum},
    search::{job::Job, solver::lock},
    sweep::Memory,
};

pub(crate) struct Classes {
    group: Group,
    memory: Memory,
    /// What to walk. Its problem may have further options, which are no part of a solution.
    pub solver: Solver,
    /// Its cubes hold a solution of each class. Its divisor is the sum of weight × |stabiliser| over
    /// one class.
    pub sum: Sum,
    /// Where the sum is saved.
    pub page: Option<Page>,
    /// Whether the cubes meet every class in full. Given and barred options can cut classes.
    pub is_uncut: bool,
    idle: Mutex<Vec<Canoniser>>,
    listed: Mutex<Forms>,
}

impl Classes {
    pub fn new(counter: &Counter, solver: &Solver, group: Group) -> Result<Self, StopReason> {
        let (job, cube) = (&counter.job, &counter.job.settings.cube);
        let searched = twins::without_spare_twins(&group, cube);
        let is_uncut = *cube == Cube::default();
        let may_skip_twins = is_uncut && !Counter::only_walks(&job.settings);
        let ordered = may_skip_twins.then(|| twins::in_order(&group, &searched)).flatten();
        let solver = ordered.map_or_else(|| solver.clone(), |problem| Solver::new(&problem));
        // With a limit, one run lists the classes, while a ledger adds up their shares.
        let kind = if job.settings.limit < u64::MAX { "some classes" } else { "classes" };
        let page = Page::new(&job.settings, kind, solver.problem());
        let whole = |sum: Sum| Sum { divisor: group.generated_order() * &sum.divisor, ..sum };
        let sum = if let Some(saved) = page.as_ref().and_then(|page| page.read("sum")) {
            saved
        } else if Counter::only_walks(&job.settings) {
            whole(Sum::of(searched))
        } else {
            // A canonical form costs much more than a node, so every cube is worth branching on.
            // But one who wants a few classes should not wait long for the first.
            let budget = job.settings.limit.saturating_mul(1_000_000).min(MOST_WORK);
            let fixed = [&cube.taken[..], &cube.barred].concat();
            let aim = Aim { expected: f64::INFINITY, budget };
            whole(orbit_sum(&group, &searched, &fixed, aim, &mut Effort::new(job))?)
        };
        Ok(Self { page, is_uncut, ..Self::uncut(group, solver, sum, counter.memory.clone()) })
    }

    /// The group's problem, the images of its options under each generator, and its order.
    pub fn group(&self) -> (&Problem, Vec<Vec<u32>>, BigUint) {
        (&self.group.shape.problem, self.group.option_maps(), self.group.generated_order().clone())
    }

    /// Uncut classes in another process, from what [`group`](Self::group) gave.
    pub fn rebuild(
        (problem, maps, order): (&Problem, Vec<Vec<u32>>, BigUint),
        solver: Solver,
        sum: Sum,
    ) -> Result<Self, NotASymmetry> {
        let mut group = Group::new(problem);
        for map in maps {
            group.add_option_map(|option| OptionId(map[option.index()]))?;
        }
        Ok(Self::uncut(Group { order: Some(order), ..group }, solver, sum, Memory::new(None)))
    }

    fn uncut(group: Group, solver: Solver, sum: Sum, memory: Memory) -> Self {
        let (idle, listed) = Default::default();
        Self { group, memory, solver, sum, page: None, is_uncut: true, idle, listed }
    }

    /// Whether the cubes leave out any solutions.
    pub fn saves_work(&self) -> bool {
        let order = self.group.generated_order();
        self.sum.terms.first().is_some_and(|first| &first.weight * order > self.sum.divisor)
    }

    /// The canonical forms of the classes that have been listed.
    pub fn forms(&self) -> Vec<Vec<u32>> {
        lock(&self.listed).iter().map(Vec::from).collect()
    }

    /// Notes the classes of these solutions as listed.
    pub fn recall(
        &self,
        job: &Job,
        sets: &[Vec<u32>],
        are_canonical: bool,
    ) -> Result<(), StopReason> {
        let (mut canoniser, effort) = (self.canoniser()?, &mut Effort::new(job));
        for set in sets {
            if !are_canonical {
                canoniser.examine(set, effort)?;
            }
            let form = if are_canonical { set } else { canoniser.form() };
            lock(&self.listed).insert(form, &self.memory)?;
        }
        Ok(())
    }

    /// The sum of |stabiliser| over some solutions of a term. Classes must be uncut.
    pub fn shares(&self, job: &Job, term: usize, batch: &Batch) -> Result<BigUint, StopReason> {
        let (mut plain, mut symmetric) = (0u64, BigUint::ZERO);
        self.examine(job, term, batch, |_, canoniser| {
            match canoniser.and_then(Canoniser::stabiliser) {
                Some(order) => symmetric += order,
                None => plain += 1,
            }
            Ok(())
        })?;
        Ok(symmetric + plain)
    }

    /// Those of some solutions of a term whose classes have not been met before.
    pub fn newcomers(&self, job: &Job, term: usize, batch: &Batch) -> Result<Batch, StopReason> {
        let mut newcomers = Batch::default();
        self.examine(job, term, batch, |solution, canoniser| {
            let enlist = |it: &Canoniser| lock(&self.listed).insert(it.form(), &self.memory);
            if canoniser.map_or(Ok(true), enlist)? {
                newcomers.push(solution);
            }
            Ok(())
        })?;
        Ok(newcomers)
    }

    /// Passes on each solution that matters, with a canoniser that has examined it. There is none
    /// if the weight alone shows that no other solution of the class is visited.
    fn examine(
        &self,
        job: &Job,
        term: usize,
        batch: &Batch,
        mut each: impl FnMut(&[OptionId], Option<&Canoniser>) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        let is_alone = self.is_uncut && self.sum.terms[term].weight == self.sum.divisor;
        let (shape, effort) = (&self.group.shape, &mut Effort::new(job));
        let mut canoniser = self.canoniser()?;
        let has_twins = shape.options.members.len() < shape.problem.option_count();
        let (mut solution, mut set) = (Vec::<OptionId>::new(), Vec::new());
        for options in batch.iter() {
            solution.clear();
            solution.extend(options.iter().filter(|it| it.index() < shape.problem.option_count()));
            set.clear();
            set.extend(solution.iter().map(|option| option.0));
            // Of the solutions that differ only in twins, the one with the first twins stands for all.
            if has_twins && self.take_first_twins(&mut set) && self.is_uncut {
                continue;
            }
            if !is_alone {
                canoniser.examine(&set, effort)?;
            }
            each(&solution, (!is_alone).then_some(&canoniser))?;
        }
        lock(&self.idle).push(canoniser);
        Ok(())
    }

    fn canoniser(&self) -> Result<Canoniser, StopReason> {
        let (Group { generators, shape, .. }, order) = (&self.group, self.group.generated_order());
        let idle = lock(&self.idle).pop();
        idle.map_or_else(|| Canoniser::new(generators, shape.degree(), order, &self.memory), Ok)
    }

    /// Replaces options with the first of their twins. True if that changed any.
    fn take_first_twins(&self, set: &mut [u32]) -> bool {
        let twins = &self.group.shape.options;
        set.sort_unstable_by_key(|&option| (twins.classes[option as usize], option));
        let are_twins = |a: &u32, b: &u32| twins.classes[*a as usize] == twins.classes[*b as usize];
        let mut changed = false;
        for chosen in set.chunk_by_mut(are_twins) {
            let first = &twins.of(chosen[0])[..chosen.len()];
            changed |= chosen != first;
            chosen.copy_from_slice(first);
        }
        changed
    }
}
