//! Proper colourings: no edge joins two vertices of one colour.
//!
//! An option gives a vertex a colour. For each colour, each clique of an edge cover is an item,
//! which is primary if the clique has to use every colour.

use pavane_core::{BigUint, Group, ItemId, ItemKind, Multiplicity, OptionId, Problem};
use serde_json::{Value, json};

use super::{Graph, cliques::Cliques, picture};
use crate::{
    Aim, Answer, Encoding, Medium, Model, ModelError, Searcher,
    arrange::nth_order,
    draw::{Colour, Figure},
};

/// Colouring a graph with so many colours, not all of which need be used. Distinct answers differ
/// by more than the names of the colours.
#[derive(Clone)]
pub struct Colouring {
    pub(super) graph: Graph,
    pub(super) colours: usize,
}

/// The vertices that a problem is about, each with the colours that it may have.
type Choices = Vec<(usize, std::ops::Range<usize>)>;

impl Colouring {
    /// The puzzle of a graph and a number of colours.
    pub fn new(graph: &Graph, colours: usize) -> Self {
        Self { graph: graph.clone(), colours }
    }

    /// A problem that has a solution if there is a colouring.
    ///
    /// A vertex with fewer neighbours than colours can wait until they have theirs, so it is left
    /// out. Colours can be named in order of first use, so the nth vertex needs only n of them.
    pub(super) fn for_one(&self, cliques: &Cliques) -> Result<Encoding<Colours>, ModelError> {
        let easy = cliques.removals.iter().take_while(|it| it.1 < self.colours).count();
        let (easy, hard) = cliques.removals.split_at(easy);
        let mut links = vec![None; self.graph.order()];
        hard.iter().for_each(|&(vertex, _)| links[vertex] = Some(0));
        let within =
            |it: &Vec<usize>| it.iter().copied().filter(|&it| links[it].is_some()).collect();
        let clique: Vec<_> =
            cliques.cover.iter().map(within).max_by_key(Vec::len).unwrap_or_default();

        let mut choices = Choices::new();
        let rest = || hard.iter().map(|&(vertex, _)| vertex);
        for nth in 0..self.colours.min(hard.len()) {
            let closest = || rest().max_by_key(|&it| (links[it], self.graph.degree(it)));
            let vertex = clique.get(nth).copied().or_else(closest).expect("some vertex is left");
            choices.push((vertex, if nth < clique.len() { nth } else { 0 }..nth + 1));
            links[vertex] = None;
            for &neighbour in self.graph.neighbours(vertex) {
                links[neighbour] = links[neighbour].map(|count| count + 1);
            }
        }
        choices
            .extend(rest().rev().filter(|&it| links[it].is_some()).map(|it| (it, 0..self.colours)));
        let waiting: Vec<_> = easy.iter().rev().map(|&(vertex, _)| vertex).collect();
        Ok(self.build(cliques, &choices)?.map(move |colours| colours.completed(&waiting).tidied()))
    }

    /// Every vertex, with the nth colour for the nth of a clique.
    fn fixing(&self, clique: &[usize]) -> Choices {
        let mut choices: Choices = self.graph.vertices().map(|it| (it, 0..self.colours)).collect();
        for (nth, &vertex) in clique.iter().enumerate() {
            choices[vertex].1 = nth..self.colours.min(nth + 1);
        }
        choices
    }

    /// Vertices that have no choices listed get [`UNSET`].
    fn build(&self, cliques: &Cliques, choices: &Choices) -> Result<Encoding<Colours>, ModelError> {
        let (graph, colours) = (self.graph.clone(), self.colours);
        let mut memberships = vec![None; graph.order()];
        choices.iter().for_each(|&(vertex, _)| memberships[vertex] = Some(Vec::new()));
        let (mut sizes, mut entries) = (Vec::new(), choices.len());
        for clique in &cliques.cover {
            let size = clique.iter().filter(|&&vertex| memberships[vertex].is_some()).count();
            // With no item, a lone vertex would have equal options, which every group interchanges.
            if size > 1 || size == clique.len() {
                for &vertex in clique {
                    memberships[vertex].iter_mut().for_each(|list| list.push(sizes.len()));
                }
                sizes.push(size);
                entries += size;
            }
        }
        Encoding::check_size(entries as f64 * colours as f64)?;

        let mut builder = Problem::builder();
        for (vertex, _) in choices {
            builder.primary(&format!("v{}", vertex + 1))?;
        }
        for (number, &size) in (1..).zip(&sizes) {
            let once = ItemKind::Primary(Multiplicity::ONCE);
            let kind = if size >= colours { once } else { ItemKind::Secondary };
            for colour in 1..=colours {
                builder.item(&format!("q{number}c{colour}"), kind)?;
            }
        }
        let mut meanings = Vec::new();
        for (slot, (vertex, range)) in choices.iter().enumerate() {
            for colour in range.clone().filter(|_| graph.0.looped != Some(*vertex)) {
                let shared = memberships[*vertex].iter().flatten();
                let shared = shared.map(|clique| choices.len() + clique * colours + colour);
                builder.add_option([slot].into_iter().chain(shared).map(ItemId::new))?;
                meanings.push((*vertex, colour));
            }
        }
        Ok(Encoding::new(builder.build(), move |options| {
            let mut colours = vec![UNSET; graph.order()];
            for &(vertex, colour) in options.iter().map(|option| &meanings[option.index()]) {
                colours[vertex] = colour;
            }
            Colours { graph: graph.clone(), colours }
        }))
    }

    /// All colourings that give a clique the first colours. The other colours can change names.
    fn symmetric(
        &self,
        cliques: &Cliques,
        clique: &[usize],
    ) -> Result<Encoding<Colours>, ModelError> {
        let (choices, fixed) = (self.fixing(clique), clique.len());
        let free = self.colours.saturating_sub(fixed);
        Ok(self.build(cliques, &choices)?.with_symmetries(move |group, _| {
            let colours: Vec<_> = choices.into_iter().flat_map(|(_, range)| range).collect();
            for image in Group::shuffles(free) {
                // A vertex's options are in the order of their colours.
                group.add_option_map(|option| {
                    match colours[option.index()].checked_sub(fixed) {
                        Some(nth) => OptionId::new(option.index() - nth + image[nth]),
                        None => option,
                    }
                })?;
            }
            Ok(())
        }))
    }
}

impl Model for Colouring {
    type Answer = Colours;

    /// An option for each vertex and colour, vertex by vertex.
    fn encode(&self) -> Result<Encoding<Colours>, ModelError> {
        self.symmetric(self.graph.cliques(&Searcher::default())?, &[])
    }

    fn obstacle(&self) -> Option<String> {
        if let Some(vertex) = self.graph.0.looped {
            return Some(format!("vertex {} is joined to itself", self.graph.word(vertex)));
        }
        // This does not look for cliques, since it could not be stopped.
        let clique = &self.graph.0.cliques.get()?.largest;
        let names: Vec<_> = clique.iter().map(|&vertex| self.graph.word(vertex)).collect();
        (clique.len() > self.colours.max(1)).then(|| {
            format!(
                "the {} vertices {} are all joined to each other",
                names.len(),
                names.join(", ")
            )
        })
    }

    fn guess(&self, searcher: &mut Searcher) -> Result<Option<Colours>, ModelError> {
        Ok(Some(Colours::greedy(&self.graph, searcher)?).filter(|it| it.count() <= self.colours))
    }

    fn condense(
        &self,
        aim: Aim,
        searcher: &mut Searcher,
    ) -> Result<Option<Encoding<Colours>>, ModelError> {
        let (cliques, colours) = (self.graph.cliques(searcher)?, self.colours);
        let clique = &cliques.largest;
        Ok(Some(match aim {
            _ if clique.len() > colours => {
                self.build(cliques, &vec![(clique[0], 0..0)])?.with_all_symmetries()
            }
            Aim::One => self.for_one(cliques)?,
            Aim::Distinct => self.symmetric(cliques, clique)?,
            Aim::List | Aim::Count => {
                let ways = (0..clique.len()).map(|nth| BigUint::from(colours - nth)).product();
                self.symmetric(cliques, clique)?.with_variants(ways, move |mut answer, mut nth| {
                    // The lowest digits of the number pick the first colours, which are the clique's.
                    let names = nth_order(colours, &mut nth);
                    answer.colours.iter_mut().for_each(|colour| *colour = names[*colour]);
                    answer
                })
            }
        }))
    }
}

/// The colour of a vertex that has none yet.
pub(super) const UNSET: usize = usize::MAX;

/// A proper colouring.
#[derive(Clone, Debug)]
pub struct Colours {
    pub(super) graph: Graph,
    pub(super) colours: Vec<usize>,
}

impl Colours {
    /// The colour of each vertex, counting from 0.
    pub fn of_vertices(&self) -> &[usize] {
        &self.colours
    }

    /// How many colours are in use.
    pub fn count(&self) -> usize {
        self.colours.iter().collect::<hashbrown::HashSet<_>>().len()
    }

    /// Gives each of these vertices in turn the first colour that its neighbours lack.
    pub(super) fn completed(mut self, vertices: &[usize]) -> Self {
        for &vertex in vertices {
            let mut is_taken = vec![false; self.graph.degree(vertex) + 1];
            for &neighbour in self.graph.neighbours(vertex) {
                is_taken.get_mut(self.colours[neighbour]).into_iter().for_each(|it| *it = true);
            }
            self.colours[vertex] = is_taken.iter().take_while(|&&taken| taken).count();
        }
        self
    }

    /// Numbers the colours in order of first use.
    pub(super) fn tidied(mut self) -> Self {
        let mut names = hashbrown::HashMap::new();
        for colour in &mut self.colours {
            let next = names.len();
            *colour = *names.entry(*colour).or_insert(next);
        }
        self
    }
}

impl Answer for Colours {
    fn text(&self, medium: Medium) -> String {
        let line = |(vertex, &colour): (usize, &usize)| {
            (format!("{} {}", self.graph.word(vertex), colour + 1), Colour::nth(colour))
        };
        picture::lines(self.colours.iter().enumerate().map(line), medium)
    }

    fn figure(&self) -> Figure {
        picture::draw(&self.graph, |vertex| Colour::nth(self.colours[vertex]), &[], |_| false)
    }

    fn json(&self) -> Value {
        let vertices: Vec<_> = self.graph.vertices().map(|it| self.graph.json(it)).collect();
        let colours: Vec<_> = self.colours.iter().map(|colour| colour + 1).collect();
        json!({ "vertices": vertices, "colours": colours })
    }
}
