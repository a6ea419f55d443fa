//! Taking clues out of full grids. Many grids go in step, so that their questions fill the lanes.

use std::ops::Range;

use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    Generated, Generator,
    prover::{Halt, Prover},
};
use crate::{Grade, Puzzle, Rules, rating::grade_up_to};

pub(super) type Random = Xoshiro256PlusPlus;

/// What the attempts of one call have in common.
pub(super) struct Recipe {
    pub rules: Rules,
    /// The seed of the first attempt. The user's is scrambled, so that near seeds share no puzzles.
    first_seed: u64,
    /// For each symmetry that a puzzle may have, the sets of cells that go together.
    orbits: Vec<Vec<Vec<usize>>>,
    grade: Option<Grade>,
}

/// A grid on its way to being a puzzle.
pub(super) struct Dig<'r> {
    pub solution: Vec<u8>,
    /// With `gap` filled in from `solution`, these have that solution alone.
    pub clues: Vec<u8>,
    /// The cells that have been emptied on trial.
    pub gap: &'r [usize],
    /// Whether the trial has failed.
    pub gap_is_needed: bool,
    /// The sets of cells that go together, and the numbers of those that have yet to be tried.
    orbits: &'r [Vec<usize>],
    untried: Vec<u16>,
}

impl Dig<'_> {
    /// The gaps that have yet to be tried, in their order.
    pub fn trials(&self) -> impl Iterator<Item = &[usize]> {
        self.untried.iter().rev().map(|&orbit| &self.orbits[usize::from(orbit)][..])
    }

    /// Takes the clues that all those trials have left.
    pub fn finish(&mut self, clues: &[u8]) {
        self.clues.copy_from_slice(clues);
        self.untried.clear();
    }

    /// Settles the last trial and starts the next. Returns false if there is none.
    fn next_trial(&mut self) -> bool {
        if std::mem::take(&mut self.gap_is_needed) {
            self.gap.iter().for_each(|&cell| self.clues[cell] = self.solution[cell]);
        }
        self.gap = self.untried.pop().map_or(&[], |orbit| &self.orbits[usize::from(orbit)]);
        self.gap.iter().for_each(|&cell| self.clues[cell] = 0);
        !self.gap.is_empty()
    }
}

impl Recipe {
    pub fn new(generator: &Generator) -> Self {
        let &Generator { seed, ref rules, symmetry, grade, .. } = generator;
        let shape = rules.shape();
        Self {
            rules: rules.clone(),
            first_seed: Random::seed_from_u64(seed).next_u64(),
            orbits: symmetry.choices().iter().map(|symmetry| symmetry.orbits(shape)).collect(),
            grade,
        }
    }

    /// Makes these attempts. Gives the first that has the grade, or the end, and all such puzzles.
    ///
    /// One pass over the clues is enough: a clue that is needed stays so as others go.
    pub fn attempt(
        &self,
        attempts: Range<u64>,
        prover: &mut Prover,
        stop: &dyn Fn() -> bool,
    ) -> Result<(u64, Vec<Generated>), Halt> {
        let seeds = attempts.clone().map(|attempt| self.first_seed.wrapping_add(attempt));
        let mut randoms: Vec<Random> = seeds.map(Random::seed_from_u64).collect();
        let solutions = prover.full_grids(&mut randoms, stop)?;
        let mut digs: Vec<Dig> = solutions
            .into_iter()
            .zip(randoms)
            .map(|(grid, random)| self.dig(grid, random))
            .collect();

        prover.dig_on_gpu(&mut digs, stop);
        let mut open: Vec<&mut Dig> =
            digs.iter_mut().filter(|dig| !dig.untried.is_empty()).collect();
        while open.iter_mut().fold(false, |any, dig| dig.next_trial() | any) {
            prover.try_gaps(&mut open, stop)?;
            if let Some(ceiling) = self.ceiling() {
                for dig in open.iter_mut().filter(|dig| !dig.gap_is_needed) {
                    dig.gap_is_needed = grade_up_to(&self.rules, &dig.clues, ceiling).is_none();
                }
            }
        }

        let (mut first_hit, mut made) = (attempts.end, Vec::with_capacity(digs.len()));
        let listed = prover.shortlist(&digs, self.grade);
        for ((attempt, dig), _) in attempts.zip(digs).zip(listed).filter(|&(_, listed)| listed) {
            if let Some(grade) = self.grade {
                if stop() {
                    return Err(Halt::Stopped);
                }
                if grade_up_to(&self.rules, &dig.clues, grade) != Some(grade) {
                    continue;
                }
            }
            let puzzle = Puzzle::under(&self.rules, dig.clues);
            let solution = puzzle.givens().refilled(dig.solution);
            first_hit = first_hit.min(attempt);
            made.push(Generated { puzzle, solution });
        }
        Ok((first_hit, made))
    }

    fn dig(&self, solution: Vec<u8>, mut random: Random) -> Dig<'_> {
        let orbits = self.orbits.choose(&mut random).map_or(&[][..], Vec::as_slice);
        let mut untried: Vec<u16> = (0..orbits.len() as u16).collect();
        untried.shuffle(&mut random);
        Dig { clues: solution.clone(), solution, gap: &[], gap_is_needed: false, orbits, untried }
    }

    /// The grade that digging must not pass. Small minimal puzzles come in every grade that their
    /// size has, but large ones are nearly all extreme.
    fn ceiling(&self) -> Option<Grade> {
        self.grade.filter(|&grade| grade < Grade::Extreme && self.rules.shape().size() > 9)
    }
}
