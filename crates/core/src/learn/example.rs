//! A problem to learn from, and the way to compare rules on it.
//!
//! | The walk is | Rules are compared by |
//! |---|---|
//! | mostly that of `bits` | surveys, which cost the same at any size |
//! | steered by failures, and short | walking it |
//! | steered by failures, and long | walking random pieces of it |

use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    features::{Coefficients, Feature},
    lab::{Gauge, Lab, Measurement, Spent},
    structure::Structure,
};
use crate::{
    Cube, Problem,
    engine::{Cells, Rule, Walker},
};

/// The fewest and the most nodes that a survey samples at each depth.
pub(super) const WIDTHS: (usize, usize) = (128, 8192);

/// A measurement is given up once it has taken this many times the work of the usual rule's.
const PATIENCE: u64 = 6;

/// The work of making a shuffled copy, for each entry.
const SHUFFLING: u64 = 50;

/// How many random paths are tried for a piece of a good size.
const PATHS: usize = 8;

/// What an example is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Many rough comparisons.
    Training,
    /// A few careful ones, with the real engine where that can be afforded.
    Checking,
}

enum Kind {
    Surveyed(usize),
    Whole,
    Pieces,
}

pub(super) struct Example<'a> {
    structure: &'a Structure,
    kind: Kind,
    /// The work of measuring the usual rule.
    work: u64,
    /// The work of the usual rule's walk, or as much of it as is known.
    pub length: f64,
}

impl<'a> Example<'a> {
    /// Finds out what kind of walk the problem has.
    pub async fn new(
        structure: &'a Structure,
        purpose: Purpose,
        lab: &mut Lab,
    ) -> Result<Self, Spent> {
        let (longest_walk, survey_work) = match purpose {
            Purpose::Training => (lab.budget / 1000, lab.budget / 1500),
            Purpose::Checking => (lab.budget / 80, lab.budget / 400),
        };
        let problem = structure.problem();
        let walk = rehearse(lab, problem, longest_walk).await?;
        let (kind, work, length) = match walk.cost {
            Some(cost) => (Kind::Whole, walk.work, cost),
            None => (Kind::Pieces, longest_walk, walk.work as f64),
        };
        let walked = Self { structure, kind, work, length };
        let is_surveyable = match walk.cost {
            Some(_) => purpose == Purpose::Training,
            None => walk.is_mostly_bits(),
        };
        if !is_surveyable {
            return Ok(walked);
        }
        let survey = usual(lab, problem, &Gauge::Survey(WIDTHS.0), lab.budget / 100).await?;
        // A survey knows nothing of failures, and so comes out far too high where they matter.
        let is_apt = |&estimate: &f64| walk.cost.is_none_or(|cost| estimate < 2.0 * cost);
        let Some(estimate) = survey.cost.filter(is_apt) else { return Ok(walked) };
        let times = (survey_work / survey.work).clamp(1, (WIDTHS.1 / WIDTHS.0) as u64);
        let kind = Kind::Surveyed(WIDTHS.0 * times as usize);
        Ok(Self { structure, kind, work: times * survey.work, length: estimate.max(length) })
    }

    pub fn is_surveyed(&self) -> bool {
        matches!(self.kind, Kind::Surveyed(_))
    }

    /// Whether a feature's coefficient can make a difference to what is measured.
    pub fn tells_of(&self, feature: Feature) -> bool {
        self.structure.varies(feature) || feature == Feature::Failures && !self.is_surveyed()
    }

    /// The cost of each candidate in one trial, which is a new one unless the example is walked
    /// whole and not `shuffled`.
    pub async fn costs(
        &self,
        candidates: &[&Coefficients],
        shuffled: bool,
        lab: &mut Lab,
    ) -> Result<Vec<f64>, Spent> {
        lab.afford(0)?;
        let copy = shuffled.then(|| shuffle(self.structure.problem(), &mut lab.random));
        lab.charge(copy.as_ref().map_or(0, |copy| SHUFFLING * copy.entry_count() as u64));
        let copy = copy.and_then(|copy| Structure::new(&copy, &Cube::default()));
        let structure = copy.as_ref().unwrap_or(self.structure);
        let rules: Vec<Rule> = candidates.iter().map(|it| structure.rule(it)).collect();
        lab.charge(structure.take_work());
        let gauge = match self.kind {
            Kind::Surveyed(width) => Gauge::Survey(width),
            Kind::Whole => Gauge::Walk(Cube::default()),
            Kind::Pieces => Gauge::Walk(self.piece(structure.problem(), lab).await?),
        };
        let limit = PATIENCE * self.work;
        let measurements = lab.measure(structure.problem(), &gauge, &rules, limit).await?;
        let costs = || measurements.iter().map(|measurement| measurement.cost);
        // What could not be measured counts as a little worse than all that could.
        let worst = costs().flatten().fold(limit as f64, f64::max);
        Ok(costs().map(|cost| cost.unwrap_or(1.25 * worst)).collect())
    }

    /// A random subtree that takes the usual rule no more than this example's work, and if possible
    /// not far less.
    async fn piece(&self, problem: &Problem, lab: &mut Lab) -> Result<Cube, Spent> {
        let (mut guide, mut best) = (Cells::new(problem), (0, Cube::default()));
        for _ in 0..PATHS {
            guide.start(&Cube::default());
            let mut depth = 0;
            let (mut path, random) = (Vec::new(), &mut lab.random);
            while guide.descend_at_random(random).is_some() {
                depth += 1;
                // Long paths are thinned out, since each cube repeats all above it.
                path.extend((depth % (1 + depth / 64) == 0).then(|| guide.cube()));
            }
            lab.charge(20 * problem.entry_count() as u64);
            for cube in path.into_iter().rev() {
                let walk = usual(lab, problem, &Gauge::Walk(cube.clone()), self.work).await?;
                if walk.cost.is_none() {
                    break;
                }
                if walk.work > best.0 {
                    best = (walk.work, cube);
                }
            }
            if 8 * best.0 >= self.work {
                break;
            }
        }
        Ok(best.1)
    }
}

/// Walks by the usual rule for `work`, or for as long as it takes to reach the mix of engines that
/// the walk will keep.
pub(super) async fn rehearse(
    lab: &mut Lab,
    problem: &Problem,
    work: u64,
) -> Result<Measurement, Spent> {
    let settled = (20_000_000 + 500 * problem.entry_count() as u64).min(lab.budget / 30);
    usual(lab, problem, &Gauge::Walk(Cube::default()), work.max(settled)).await
}

/// Measures the usual rule.
async fn usual(
    lab: &mut Lab,
    problem: &Problem,
    gauge: &Gauge,
    limit: u64,
) -> Result<Measurement, Spent> {
    Ok(lab.measure(problem, gauge, &[Rule::Usual], limit).await?[0])
}

/// The problem with its items and its options in a random order. Ties are broken by that order, and
/// can make a walk twice as long, so no rule is judged by one order alone.
fn shuffle(problem: &Problem, random: &mut Xoshiro256PlusPlus) -> Problem {
    const VALID: &str = "a copy of a valid problem is valid";
    let mut items: Vec<_> = problem.items().collect();
    let mut options: Vec<_> = problem.options().collect();
    items.shuffle(random);
    options.shuffle(random);
    let (mut builder, mut copies) = (Problem::builder(), items.clone());
    for item in items {
        let copy = builder.item(problem.item_name(item), problem.kind(item));
        copies[item.index()] = copy.expect(VALID);
    }
    for option in options {
        let mut draft = builder.option();
        for entry in problem.entries(option) {
            draft.entry(copies[entry.item.index()], problem.colour_of(entry));
        }
        draft.add().expect(VALID);
    }
    builder.build()
}
