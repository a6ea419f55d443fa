//! Trying options, each with the moves that it forces, and taking them back.

use crate::{
    Cube, OptionId, Problem,
    engine::{cells::Sets, distinct},
};

/// A cube, further choices, and all that these force.
pub(crate) struct Trail {
    pub sets: Sets,
    /// The options taken, oldest first.
    taken: Vec<OptionId>,
}

/// A moment to which a [`Trail`] can return. No forced move may be pending at it.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    dead: u32,
    taken: usize,
}

impl Trail {
    /// `None` if the cube's forced moves fail.
    pub fn new(problem: &Problem, cube: &Cube) -> Option<Self> {
        let mut trail = Self { sets: Sets::new(problem), taken: Vec::new() };
        let Self { sets, .. } = &mut trail;
        let is_viable = cube.barred.iter().all(|&it| !sets.is_live(it) || sets.kill(it).is_ok())
            && sets.review()
            && trail.take(&distinct(&cube.taken));
        is_viable.then_some(trail)
    }

    /// Takes some options. False if that leaves an item uncoverable, and then it must be undone.
    #[inline]
    pub fn take(&mut self, options: &[OptionId]) -> bool {
        options.iter().all(|&option| self.sets.is_live(option) && self.choose(option))
            && self.make_forced_moves()
    }

    /// Bars a live option. False as for [`take`](Self::take).
    pub fn bar(&mut self, option: OptionId) -> bool {
        self.sets.kill(option).is_ok() && self.make_forced_moves()
    }

    /// Whether an option is taken, by choice or by force.
    pub fn holds(&self, option: OptionId) -> bool {
        self.taken.iter().rev().any(|&taken| taken == option)
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { dead: self.sets.mark(), taken: self.taken.len() }
    }

    #[inline]
    pub fn return_to(&mut self, mark: Mark) {
        self.sets.revive(mark.dead);
        self.taken.drain(mark.taken..).rev().for_each(|option| self.sets.untake(option));
        self.sets.forget_forced();
    }

    #[inline]
    fn choose(&mut self, option: OptionId) -> bool {
        self.taken.push(option);
        self.sets.take(option).is_ok()
    }

    fn make_forced_moves(&mut self) -> bool {
        while let Some(item) = self.sets.next_forced() {
            if !self.choose(self.sets.option(item, 0)) {
                return false;
            }
        }
        true
    }
}
