//! The decisions that lead from the root to the current node, and the cubes that they leave.

use super::Cube;
use crate::OptionId;

/// What was decided about an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    /// It is chosen, and the branch that bars it is still to be searched.
    Tried,
    /// It is chosen, and no other branch is left here.
    Taken,
    /// It is not chosen.
    Barred,
    /// It is the first to be barred of half an item's options, and the branch that bars the other
    /// half instead is still to be searched.
    Halved,
}

impl Decision {
    #[inline]
    pub fn chooses(self) -> bool {
        matches!(self, Self::Tried | Self::Taken)
    }

    /// The same decision with its untried branch given up.
    pub fn without_alternative(self) -> Self {
        if self == Self::Tried { Self::Taken } else { self }
    }
}

/// A decision, with what the engine needs in order to undo it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step<U> {
    pub option: OptionId,
    pub decision: Decision,
    pub undo: U,
}

impl<U> Step<U> {
    fn narrow(&self, cube: &mut Cube) {
        if self.decision.chooses() { &mut cube.taken } else { &mut cube.barred }.push(self.option);
    }
}

/// The explicit stack of an engine that visits one node at a time.
#[derive(Debug)]
pub(super) struct Path<U> {
    steps: Vec<Step<U>>,
    chosen: Vec<OptionId>,
    /// The other half, for each step that is [`Decision::Halved`]. Whoever pushes or pops such a
    /// step does so here too.
    pub halves: Vec<Vec<OptionId>>,
}

impl<U> Path<U> {
    pub fn new() -> Self {
        Self { steps: Vec::new(), chosen: Vec::new(), halves: Vec::new() }
    }

    /// The options chosen so far, oldest first.
    #[inline]
    pub fn chosen(&self) -> &[OptionId] {
        &self.chosen
    }

    #[inline]
    pub fn push(&mut self, option: OptionId, decision: Decision, undo: U) {
        if decision.chooses() {
            self.chosen.push(option);
        }
        self.steps.push(Step { option, decision, undo });
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Step<U>> {
        let step = self.steps.pop()?;
        if step.decision.chooses() {
            self.chosen.pop();
        }
        Some(step)
    }

    /// What undoes the last step.
    pub fn last_undo(&mut self) -> Option<&mut U> {
        self.steps.last_mut().map(|step| &mut step.undo)
    }

    /// The cube of the current node.
    pub fn cube(&self) -> Cube {
        self.cube_after(self.steps.len())
    }

    /// Gives up the untried branch that is nearest to the root.
    pub fn split(&mut self) -> Option<Cube> {
        let is_open = |step: &Step<U>| matches!(step.decision, Decision::Tried | Decision::Halved);
        let depth = self.steps.iter().position(is_open)?;
        let (mut cube, step) = (self.cube_after(depth), &mut self.steps[depth]);
        if step.decision == Decision::Halved {
            cube.barred.extend(self.halves.remove(0));
            step.decision = Decision::Barred;
        } else {
            cube.barred.push(step.option);
            step.decision = Decision::Taken;
        }
        Some(cube)
    }

    /// Shows every untried branch, and the current node as the last cube.
    pub fn rest(&self, each: &mut dyn FnMut(&Cube)) {
        self.untried(each);
        each(&self.cube());
    }

    /// Shows every untried branch, from the root down.
    pub fn untried(&self, each: &mut dyn FnMut(&Cube)) {
        let (mut cube, mut halves) = (Cube::default(), self.halves.iter());
        for step in &self.steps {
            let other = match step.decision {
                Decision::Tried => Some(std::slice::from_ref(&step.option)),
                Decision::Halved => halves.next().map(Vec::as_slice),
                Decision::Taken | Decision::Barred => None,
            };
            if let Some(other) = other {
                cube.barred.extend(other);
                each(&cube);
                cube.barred.truncate(cube.barred.len() - other.len());
            }
            step.narrow(&mut cube);
        }
    }

    fn cube_after(&self, depth: usize) -> Cube {
        let mut cube = Cube::default();
        self.steps[..depth].iter().for_each(|step| step.narrow(&mut cube));
        cube
    }
}
