//! The clauses of each item.
//!
//! The first variables are the options, in order, and the next are the colours. The options that
//! are true in a model are a solution, and every solution is part of a model.

use super::formula::{Formula, Literal};
use crate::{ColourId, ItemId, ItemKind, OptionId, Problem, reduce::Lists};

/// The variable that says that an option is chosen.
pub(crate) fn literal(option: OptionId) -> Literal {
    option.index() as Literal + 1
}

/// A problem's formula, handed out an item at a time so that a long one can be paused.
pub(crate) struct Encoding {
    problem: Problem,
    /// Each item's options, with the colours that they give it.
    uses: Lists<(Option<ColourId>, OptionId)>,
    /// Each item's colours, in ascending order.
    palettes: Vec<Vec<ColourId>>,
    next_item: usize,
    variables: Literal,
}

impl Encoding {
    pub fn new(problem: &Problem) -> Self {
        let pairs =
            |option| problem.entries(option).map(move |it| (it.item.index(), (it.colour, option)));
        let uses = Lists::group(problem.item_count(), || problem.options().flat_map(pairs));
        let palette = |uses: &[(Option<ColourId>, OptionId)]| {
            let mut colours: Vec<_> = uses.iter().filter_map(|&(colour, _)| colour).collect();
            colours.sort_unstable();
            colours.dedup();
            colours
        };
        Self {
            problem: problem.clone(),
            palettes: uses.iter().map(palette).collect(),
            uses,
            next_item: 0,
            variables: (problem.option_count() + problem.colour_count()) as Literal,
        }
    }

    /// The highest variable so far.
    pub fn variables(&self) -> Literal {
        self.variables
    }

    /// Passes some more clauses to `sink`. False once they have all been passed, after which it
    /// must not be called again.
    pub fn advance(&mut self, sink: &mut dyn FnMut(&[Literal])) -> bool {
        let (problem, item) = (&self.problem, ItemId::new(self.next_item));
        if item.index() == problem.item_count() {
            problem.unchoosable().for_each(|option| sink(&[-literal(option)]));
            return false;
        }
        let mut variables = self.variables;
        let formula = &mut Formula { variables: &mut variables, sink };
        match problem.kind(item) {
            ItemKind::Primary(times) => {
                let options = self.uses[item.index()].iter().map(|&(_, option)| literal(option));
                let hi = times.hi.map_or(usize::MAX, |hi| hi as usize);
                formula.between(&options.collect::<Vec<_>>(), times.lo as usize, hi);
                if times.lo > 0 && problem.colour_count() > 0 {
                    self.supports(item, formula);
                }
            }
            ItemKind::Secondary => self.secondary(item, formula),
        }
        (self.variables, self.next_item) = (variables, self.next_item + 1);
        true
    }

    fn colour(&self, colour: ColourId) -> Literal {
        (self.problem.option_count() + colour.index()) as Literal + 1
    }

    /// A colour is true exactly if an option that gives it is. The colours and the options that
    /// give none exclude each other.
    fn secondary(&self, item: ItemId, formula: &mut Formula<'_>) {
        let mut uses = self.uses[item.index()].to_vec();
        uses.sort_unstable();
        let mut rivals = Vec::new();
        for alike in uses.chunk_by(|a, b| a.0 == b.0) {
            let options = alike.iter().map(|&(_, option)| literal(option));
            let Some(colour) = alike[0].0.map(|colour| self.colour(colour)) else {
                rivals.extend(options);
                continue;
            };
            options.clone().for_each(|option| formula.add(&[-option, colour]));
            formula.add(&options.chain([-colour]).collect::<Vec<_>>());
            rivals.push(colour);
        }
        formula.at_most_one(&rivals);
    }

    /// If all options of a needed item colour some item, each colour of that one needs one of them.
    /// These clauses follow from the others, but let a letter die when a slot has no word for it.
    fn supports(&self, needed: ItemId, formula: &mut Formula<'_>) {
        let options = &self.uses[needed.index()];
        let mut coloured = Vec::new();
        for &(_, option) in options {
            let entries = self.problem.entries(option);
            coloured.extend(entries.filter_map(|it| Some((it.item, it.colour?, option))));
        }
        coloured.sort_unstable();
        for mut rest in coloured.chunk_by(|a, b| a.0 == b.0) {
            let palette = &self.palettes[rest[0].0.index()];
            // The second test keeps the formula linear in the problem.
            if rest.len() < options.len() || palette.len() > 4 * options.len() {
                continue;
            }
            for &colour in palette {
                let alike;
                (alike, rest) = rest.split_at(rest.partition_point(|it| it.1 == colour));
                let supports = alike.iter().map(|it| literal(it.2));
                formula.add(&supports.chain([-self.colour(colour)]).collect::<Vec<_>>());
            }
        }
    }
}
