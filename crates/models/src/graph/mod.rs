//! Graphs: proper colourings, perfect matchings and perfect dominating sets.
//!
//! ```
//! use pavane_models::{Query, Searcher, graph::{Colouring, Graph, Matching}};
//!
//! let ring: Graph = "a b\nb c\nc d\nd a".parse()?;
//! assert_eq!(Query::new(Matching::new(&ring)).count()?, 2u32.into());
//! assert_eq!(Query::new(Colouring::new(&ring, 3)).count()?, 18u32.into());
//! let fewest = Colouring::fewest(&ring, &mut Searcher::default())?.finished()?;
//! assert_eq!(fewest.expect("no vertex is joined to itself").colours.count(), 2);
//! # Ok::<(), pavane_models::ModelError>(())
//! ```

mod cliques;
mod colouring;
mod domination;
mod fewest;
mod layout;
mod matching;
mod picture;
mod read;

use std::sync::{Arc, OnceLock};

pub use colouring::{Colouring, Colours};
pub use domination::{Centres, Domination};
pub use fewest::Fewest;
use hashbrown::HashMap;
pub use matching::{Matching, Pairs};
use pavane_core::{ItemId, ProblemBuilder, ProblemError};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::{ModelError, draw::Point};

/// An undirected graph with named vertices. It is cheap to clone.
///
/// [`parse`](str::parse) reads a DIMACS file or an edge list. Vertices count from 0: in order of
/// value if all names are whole numbers, and else in order of appearance.
#[derive(Clone, Debug)]
pub struct Graph(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    names: Vec<String>,
    /// Whether every name is a number.
    is_numbered: bool,
    /// In ascending order, and without the vertex itself.
    neighbours: Vec<Vec<usize>>,
    /// A vertex that is joined to itself.
    looped: Option<usize>,
    layout: OnceLock<Vec<Point>>,
    cliques: OnceLock<cliques::Cliques>,
}

impl Graph {
    /// The most vertices.
    pub const MAX_VERTICES: usize = 5_000_000;

    /// A graph of these vertices and of the ends of these edges. Repeats do no harm.
    pub fn new<'a>(
        vertices: impl IntoIterator<Item = &'a str>,
        edges: impl IntoIterator<Item = [&'a str; 2]>,
    ) -> Result<Self, ModelError> {
        let (mut numbers, mut names) = (HashMap::new(), Vec::new());
        let mut number = |name: &'a str| {
            let number = *numbers.entry(name).or_insert_with(|| {
                names.push(name);
                names.len() - 1
            });
            Self::check_size(names.len()).map(|()| number)
        };
        vertices.into_iter().try_for_each(|name| number(name).map(drop))?;
        let edges = edges.into_iter().map(|[a, b]| Ok([number(a)?, number(b)?]));
        let edges: Vec<_> = edges.collect::<Result<_, ModelError>>()?;
        let mut order: Vec<_> = (0..names.len()).collect();
        if let Some(values) = names.iter().map(|name| value(name)).collect::<Option<Vec<_>>>() {
            order.sort_by_key(|&vertex| values[vertex]);
        }
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex] = rank);
        let names = order.iter().map(|&vertex| names[vertex].to_owned()).collect();
        Ok(Self::from_numbers(names, edges.into_iter().map(|edge| edge.map(|end| ranks[end]))))
    }

    /// The name of each vertex.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// The other vertices that share an edge with this one, in ascending order.
    pub fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.0.neighbours[vertex]
    }

    /// Each edge between two vertices once, with the lower end first.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let all = self.vertices().flat_map(|a| self.neighbours(a).iter().map(move |&b| [a, b]));
        all.filter(|[a, b]| a < b)
    }

    /// Two vertices whose names differ only in case, in the width of their letters or in a last
    /// full stop, which may be a slip. Single letters do not count.
    pub fn lookalikes(&self) -> Option<[&str; 2]> {
        let mut seen = HashMap::new();
        let mut words =
            self.names().iter().filter(|it| !self.0.is_numbered && it.chars().count() > 1);
        words.find_map(|name| {
            let plain = name.trim_end_matches('.').nfkc().collect::<String>().to_lowercase();
            Some([seen.insert(plain, name.as_str())?, name])
        })
    }

    fn from_numbers(names: Vec<String>, edges: impl Iterator<Item = [usize; 2]>) -> Self {
        let (mut neighbours, mut looped) = (vec![Vec::new(); names.len()], None);
        for [a, b] in edges {
            if a == b {
                looped = looped.or(Some(a));
            } else {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        let is_numbered = names.iter().all(|name| value(name).is_some());
        let (layout, cliques) = Default::default();
        Self(Arc::new(Parts { names, is_numbered, neighbours, looped, layout, cliques }))
    }

    fn check_size(vertices: usize) -> Result<(), ModelError> {
        let most = Self::MAX_VERTICES;
        let refusal =
            || ModelError::TooLarge(format!("too large: a graph has at most {most} vertices"));
        if vertices > most { Err(refusal()) } else { Ok(()) }
    }

    fn order(&self) -> usize {
        self.0.names.len()
    }

    fn vertices(&self) -> std::ops::Range<usize> {
        0..self.order()
    }

    fn degree(&self, vertex: usize) -> usize {
        self.neighbours(vertex).len()
    }

    /// The vertices that a vertex is connected to, nearest first. It sets their `distances`, and
    /// takes those that have one for absent.
    fn explore(&self, from: usize, distances: &mut [Option<u32>]) -> Vec<usize> {
        let (mut reached, mut done) = (vec![from], 0);
        distances[from] = Some(0);
        while let Some(&vertex) = reached.get(done) {
            for &next in self.neighbours(vertex) {
                if distances[next].is_none() {
                    distances[next] = distances[vertex].map(|distance| distance + 1);
                    reached.push(next);
                }
            }
            done += 1;
        }
        reached
    }

    /// A primary item for each vertex.
    fn vertex_items(&self, builder: &mut ProblemBuilder) -> Result<Vec<ItemId>, ProblemError> {
        self.vertices().map(|vertex| builder.primary(&format!("v{}", vertex + 1))).collect()
    }

    /// A name as one word of a line.
    fn word(&self, vertex: usize) -> String {
        let name = &self.0.names[vertex];
        if name.contains([' ', '"']) {
            format!("\"{}\"", name.replace('"', "\"\""))
        } else {
            name.clone()
        }
    }

    /// A name as a number, if all are, or else as a string.
    fn json(&self, vertex: usize) -> Value {
        let name = &self.0.names[vertex];
        value(name).filter(|_| self.0.is_numbered).map_or_else(|| name.as_str().into(), Value::from)
    }
}

/// The number that a name is the usual spelling of.
fn value(name: &str) -> Option<u32> {
    name.parse().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']))
}
