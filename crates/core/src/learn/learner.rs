//! Training a model on a family of problems, and checking it on some that were held back.

use std::{
    cmp::Reverse,
    fmt,
    pin::pin,
    time::{Duration, Instant},
};

use super::{
    BranchingModel,
    climb::Trials,
    example::{Example, Purpose},
    family::Family,
    features::Coefficients,
    gains::Gains,
    lab::{Lab, MAX_BUDGET, resume},
    structure::Structure,
};
use crate::{CancelToken, Cube, Problem, search::job::thread_count, simd::InstructionSet};

/// The most problems that are used. The largest are, since they are nearest to those to come.
const MAX_PROBLEMS: usize = 24;

/// One problem in this many is held back, starting with the largest.
const HELD_BACK: usize = 3;

/// A walk that is this many times shorter than the longest is too small to teach anything.
const TOO_SHORT: f64 = 100.0;

/// The work of about 10 ms. In shorter walks, setting up hides what a rule gains.
const INSTRUCTIVE: f64 = 1e7;

/// Trains a [`BranchingModel`] on problems of one family, for use on its other members.
///
/// Unless the time limit cuts it short, the same problems and settings give the same model on every
/// CPU and with any number of threads.
#[must_use = "a learner does nothing until it is asked to learn"]
#[derive(Clone, Debug)]
pub struct Learner {
    problems: Vec<Problem>,
    timeout: Option<Duration>,
    cancel: Option<CancelToken>,
    threads: usize,
    seed: u64,
}

/// A model, and how it did on the problems that training never saw. Its text is a report of that.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Learned {
    /// The model. It [changes nothing](BranchingModel::is_neutral) unless it beat the default rule.
    pub model: BranchingModel,
    /// How many times less work than the default rule the best weights took on the held-back
    /// problems: a geometric mean. It is 1 if no weights were found, or none were measured.
    pub gain: f64,
    /// The same on copies of them with their items and options shuffled.
    pub shuffled_gain: f64,
    /// The positions of the held-back problems, from 0. With just one problem there are none, and
    /// the model is checked on that one.
    pub held_back: Vec<usize>,
    /// Whether the time limit ended training or checking early.
    pub is_cut_short: bool,
    /// Whether no weights were kept, and every problem in training was too quick to teach much.
    pub needs_larger_problems: bool,
}

/// Why there is no model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// No problem was given.
    #[error("there is no problem to learn from")]
    NoProblems,
    /// The [`CancelToken`] was cancelled.
    #[error("learning was cancelled")]
    Cancelled,
}

impl Learner {
    /// A learner for these problems. Members that take from 10 ms to a few seconds to walk are
    /// best, but none is too large, since long walks are sampled.
    pub fn new(problems: impl IntoIterator<Item = Problem>) -> Self {
        let problems = problems.into_iter().collect();
        Self { problems, timeout: None, cancel: None, threads: 0, seed: 0 }
    }

    /// Plans to be done in this time, and settles for the best model so far when it has passed.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Stops with an error when the token is cancelled.
    pub fn cancel_token(mut self, token: CancelToken) -> Self {
        self.cancel = Some(token);
        self
    }

    /// Sets the number of threads. The default, 0, is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Seeds the samples and the shuffles. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Trains and checks a model. That mostly takes a few seconds, and rarely over half a minute.
    pub fn learn(&self) -> Result<Learned, LearnError> {
        if self.problems.is_empty() {
            return Err(LearnError::NoProblems);
        }
        let nanoseconds = self.timeout.map_or(u128::MAX, |timeout| timeout.as_nanos());
        let budget = nanoseconds.min(MAX_BUDGET.into()) as u64;
        let mut lab = Lab::new(budget, self.seed, InstructionSet::default());
        lab.threads = thread_count(self.threads);
        let (started, Self { timeout, cancel, .. }) = (Instant::now(), self.clone());
        lab.alarm = Box::new(move |share| {
            let elapsed = started.elapsed().as_secs_f64();
            timeout.is_some_and(|timeout| elapsed > share * timeout.as_secs_f64())
                || cancel.as_ref().is_some_and(CancelToken::is_cancelled)
        });
        let mut task = pin!(self.train_and_check(&mut lab));
        let learned = std::iter::repeat_with(|| resume(task.as_mut())).flatten().next();
        let is_cancelled = self.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
        learned.filter(|_| !is_cancelled).ok_or(LearnError::Cancelled)
    }

    async fn train_and_check(&self, lab: &mut Lab) -> Learned {
        let mut order: Vec<usize> = (0..self.problems.len()).collect();
        order.sort_by_key(|&at| Reverse(self.problems[at].entry_count()));
        let members: Vec<(usize, Structure)> = (order.into_iter())
            .take_while(|_| lab.afford(0).is_ok())
            .filter_map(|at| Some((at, Structure::new(&self.problems[at], &Cube::default())?)))
            .take(MAX_PROBLEMS)
            .collect();
        let is_alone = members.len() == 1;
        let those = |held_back: bool| {
            let ranked = members.iter().enumerate();
            ranked.filter(move |it| is_alone || (it.0 % HELD_BACK == 0) == held_back).map(|it| it.1)
        };

        let mut training = examples(those(false), Purpose::Training, lab).await;
        let longest = training.iter().map(|example| example.length).fold(0.0, f64::max);
        training.retain(|example| TOO_SHORT * example.length >= longest);
        let (usual, mut best) = (Coefficients::default(), Coefficients::default());
        if !training.is_empty() {
            best = Trials::new(&training, true).climb(best, lab).await;
        }

        let (mut gains, mut checked) = (Gains::default(), 0);
        if !best.is_neutral() {
            let checking = examples(those(true), Purpose::Checking, lab).await;
            checked = checking.len();
            if checked > 0 {
                gains = Trials::new(&checking, true).duel([&usual, &best], 2 * checked, lab).await;
            }
        }
        let (as_given, shuffled) = gains.split(checked);
        let mut model = BranchingModel::default();
        if gains.is_proved() && as_given.factor() > 1.0 {
            let mut family = Family::default();
            members.iter().for_each(|(_, structure)| family.add(structure));
            let audit = training.iter().all(Example::is_surveyed);
            model = BranchingModel { coefficients: best, family, audit };
        }
        let mut held_back: Vec<_> = those(true).map(|it| it.0).filter(|_| !is_alone).collect();
        held_back.sort_unstable();
        let (gain, shuffled_gain) = (as_given.factor(), shuffled.factor());
        // With a time limit the budget of work stands for it, and may be the first to run out.
        let is_cut_short = self.timeout.is_some() && lab.has_run_out();
        let needs_larger_problems = model.is_neutral() && !is_cut_short && longest < INSTRUCTIVE;
        Learned { model, gain, shuffled_gain, held_back, is_cut_short, needs_larger_problems }
    }
}

/// As many examples as the lab can afford to prepare.
async fn examples<'a>(
    members: impl Iterator<Item = &'a (usize, Structure)>,
    purpose: Purpose,
    lab: &mut Lab,
) -> Vec<Example<'a>> {
    let mut examples = Vec::new();
    for (_, structure) in members {
        examples.extend(Example::new(structure, purpose, lab).await.ok());
    }
    examples
}

impl fmt::Display for Learned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { gain, shuffled_gain, .. } = self;
        if self.is_cut_short {
            writeln!(f, "the time limit cut learning short")?;
        }
        let problems = match self.held_back.len() {
            0 => "the one problem, as none could be held back".to_owned(),
            1 => "1 held-back problem".to_owned(),
            count => format!("{count} held-back problems"),
        };
        if (*gain, *shuffled_gain) != (1.0, 1.0) {
            writeln!(f, "gain over the default rule: {gain:.2}× on {problems}")?;
            writeln!(f, "gain on shuffled copies: {shuffled_gain:.2}×")?;
        }
        f.write_str(match self.model.is_neutral() {
            true => "no weights clearly beat the default rule, so the model changes nothing",
            false => "the model beats the default rule",
        })?;
        if self.needs_larger_problems {
            f.write_str("\nthe problems in training are too quick to teach much: ")?;
            f.write_str("give three or more that take at least 10 ms each")?;
        }
        Ok(())
    }
}
