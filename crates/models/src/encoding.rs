//! A puzzle as an exact-cover problem, with the way back from solutions to answers.

use std::sync::Arc;

use pavane_core::{BigUint, Entry, Group, ItemKind, Multiplicity, OptionId, Problem};

use crate::{ModelError, Searcher};

/// Turns a solution, and the number of one of its variants, into an answer.
pub(crate) type Decoder<A> = Arc<dyn Fn(&[OptionId], u64) -> A + Send + Sync>;

type Generators = Box<dyn FnOnce(&mut Group, &mut Searcher) -> Result<(), ModelError>>;

/// The symmetries under which two answers count as the same.
pub(crate) enum Symmetries {
    /// The puzzle has no notion of distinct answers.
    Undefined,
    /// Those of the problem.
    All,
    Generated(Generators),
}

/// A problem, and what its solutions mean.
pub struct Encoding<A> {
    pub(crate) problem: Problem,
    pub(crate) decode: Decoder<A>,
    pub(crate) given: Vec<OptionId>,
    pub(crate) symmetries: Symmetries,
    /// How many answers each solution stands for.
    pub(crate) variants: BigUint,
    /// How many solutions stand for each answer.
    pub(crate) repeats: BigUint,
}

/// An encoding whose problem needs no given options, for questions that need no symmetries.
pub(crate) struct Settled<A> {
    pub problem: Problem,
    pub decode: Decoder<A>,
    pub variants: BigUint,
    pub repeats: BigUint,
}

impl Encoding<()> {
    /// The most entries that a model puts into a problem, which then takes a few gigabytes to solve.
    pub const MAX_ENTRIES: usize = 64_000_000;

    /// Refuses a puzzle that would take more than [`MAX_ENTRIES`](Self::MAX_ENTRIES).
    pub fn check_size(entries: f64) -> Result<(), ModelError> {
        if entries <= Self::MAX_ENTRIES as f64 {
            return Ok(());
        }
        Err(ModelError::TooLarge(format!(
            "too large: the options would hold over {} million items in all",
            Self::MAX_ENTRIES / 1_000_000
        )))
    }
}

impl<A: 'static> Encoding<A> {
    /// `decode` is given the options of a solution, in ascending order.
    pub fn new(
        problem: Problem,
        decode: impl Fn(&[OptionId]) -> A + Send + Sync + 'static,
    ) -> Self {
        Self {
            problem,
            decode: Arc::new(move |options, _| decode(options)),
            given: Vec::new(),
            symmetries: Symmetries::Undefined,
            variants: 1u32.into(),
            repeats: 1u32.into(),
        }
    }

    /// Options that the puzzle has chosen already. Each needs an item that is covered exactly once.
    /// They leave the symmetries as they are, and select the classes that have such a solution.
    pub fn with_given(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.given.extend(options);
        self
    }

    /// Names the puzzle's symmetries: `generate` adds them to a group, if they are ever needed.
    pub fn with_symmetries(
        self,
        generate: impl FnOnce(&mut Group, &mut Searcher) -> Result<(), ModelError> + 'static,
    ) -> Self {
        Self { symmetries: Symmetries::Generated(Box::new(generate)), ..self }
    }

    /// Says that the puzzle's symmetries are exactly those of the problem.
    pub fn with_all_symmetries(self) -> Self {
        Self { symmetries: Symmetries::All, ..self }
    }

    /// Lets each solution stand for `count` answers. `vary` turns the decoded one into the nth.
    pub fn with_variants<B>(
        self,
        count: BigUint,
        vary: impl Fn(A, u64) -> B + Send + Sync + 'static,
    ) -> Encoding<B> {
        let Self { problem, decode, given, symmetries, repeats, .. } = self;
        let decode = Arc::new(move |options: &[OptionId], nth| vary(decode(options, 0), nth));
        Encoding { problem, decode, given, symmetries, variants: count, repeats }
    }

    /// Says that `times` solutions stand for each answer, which is good enough for counting.
    pub fn repeating(self, times: BigUint) -> Self {
        Self { repeats: times, ..self }
    }

    /// Passes each answer through a function.
    pub fn map<B>(self, convert: impl Fn(A) -> B + Send + Sync + 'static) -> Encoding<B> {
        let Self { problem, decode, given, symmetries, variants, repeats } = self;
        let decode = Arc::new(move |options: &[OptionId], nth| convert(decode(options, nth)));
        Encoding { problem, decode, given, symmetries, variants, repeats }
    }

    /// The options that clash with no given one. Choosing among them forces the given ones.
    pub(crate) fn open_options(&self) -> Vec<OptionId> {
        let problem = &self.problem;
        let mut claims = vec![Vec::new(); problem.item_count()];
        for &given in &self.given {
            for Entry { item, colour } in problem.entries(given) {
                let kind = problem.kind(item);
                if matches!(kind, ItemKind::Secondary | ItemKind::Primary(Multiplicity::ONCE)) {
                    claims[item.index()].push((given, colour));
                }
            }
        }
        let is_open = |&option: &OptionId| {
            problem.entries(option).all(|entry| {
                let claims = &claims[entry.item.index()];
                claims.iter().all(|&(by, to)| by == option || to.is_some() && to == entry.colour)
            })
        };
        problem.options().filter(is_open).collect()
    }

    /// The same answers from the open options alone.
    pub(crate) fn settled(self) -> Result<Settled<A>, ModelError> {
        let open = (!self.given.is_empty()).then(|| self.open_options());
        let Self { problem, decode, variants, repeats, .. } = self;
        let Some(open) = open else { return Ok(Settled { problem, decode, variants, repeats }) };
        let mut builder = Problem::builder();
        for item in problem.items() {
            builder.item(problem.item_name(item), problem.kind(item))?;
        }
        for &option in &open {
            let mut copy = builder.option();
            for entry in problem.entries(option) {
                copy.entry(entry.item, problem.colour_of(entry));
            }
            if problem.has_costs() {
                copy.cost(problem.cost(option));
            }
            copy.add()?;
        }
        let decode = Arc::new(move |options: &[OptionId], nth| {
            decode(&options.iter().map(|option| open[option.index()]).collect::<Vec<_>>(), nth)
        });
        Ok(Settled { problem: builder.build(), decode, variants, repeats })
    }
}
