//! One problem of a plan, and how the cubes of its sum are counted.

use std::{sync::Mutex, time::Instant};

use num_bigint::BigUint;

use crate::{
    Batch, SearchError, Solver,
    count::{Counter, Sum, Tour},
    engine::Slice,
    search::{job::Job, solver::lock, team::Flow},
    symmetry::Classes,
};

/// The [`Batch::size`] at which a list is handed in.
const FULL_LIST: usize = 1 << 21;

pub(super) struct Subject {
    pub solver: Solver,
    pub means: Means,
}

pub(super) enum Means {
    /// Walking the question's own problem, for the number of solutions or for the solutions.
    Plain,
    List,
    /// Walking an independent part.
    Walk,
    /// Counting each cube of an independent part by all means, of which a sweep is expected to win.
    /// So the cubes are not divided.
    Sweep,
    /// Walking, and adding up the solutions' shares of their classes.
    Classes(Box<Classes>),
}

/// The terms on which a sum is worked at.
pub(super) struct Shift<'a> {
    pub counter: &'a Counter,
    /// When to hand back the rest of a walk.
    pub deadline: Option<Instant>,
    pub expected: f64,
    /// Is shown the sum when a save is due, and at the end.
    pub keep: Option<&'a (dyn Fn(&Sum) + Sync)>,
}

impl Subject {
    /// The kind of its page in a checkpoint. A count on one machine uses the same.
    pub fn kind(&self) -> &'static str {
        match self.means {
            Means::Plain | Means::List => "walk",
            Means::Walk | Means::Sweep => "part",
            Means::Classes(_) => "classes",
        }
    }

    pub fn is_divisible(&self) -> bool {
        !matches!(self.means, Means::Sweep)
    }

    /// Counts the rest of a sum, or some of it. Gives the solutions, if they are wanted.
    pub fn work(&self, sum: &mut Sum, shift: &Shift) -> Result<Batch, SearchError> {
        let Shift { counter, deadline, expected, keep } = *shift;
        if !self.is_divisible() {
            while let Some((term, cube)) = sum.rest.pop() {
                sum.terms[term].found += counter.count(&self.solver, &cube, u64::MAX)?;
                keep.inspect(|keep| keep(sum));
            }
            return Ok(Batch::default());
        }
        let list = Mutex::new(Batch::default());
        let appraise = |job: &Job, term: usize, slice: &Slice| {
            let mut is_over = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let amount: BigUint = match &self.means {
                Means::Classes(classes) => classes.shares(job, term, &slice.batch)?,
                _ => slice.solutions.into(),
            };
            if let Means::List = self.means {
                let list = &mut *lock(&list);
                slice.batch.iter().for_each(|solution| list.push(solution));
                is_over |= list.size() >= FULL_LIST;
            }
            Ok((amount, if is_over { Flow::Break } else { Flow::Continue }))
        };
        let (solver, listing) =
            (&self.solver, matches!(self.means, Means::List | Means::Classes(_)));
        counter.note(|approach| approach.symmetry_cubes += sum.symmetry_cubes());
        counter.note(|approach| approach.walks += 1);
        let end = Tour {
            counter,
            solver,
            listing,
            appraise: &appraise,
            found: &Sum::found,
            expected,
            keep,
        }
        .walk(sum);
        end.map_err(|reason| SearchError::stopped(reason, sum.found()))?;
        Ok(std::mem::take(&mut *lock(&list)))
    }
}
