//! The fewest colours: a clique bounds them from below, a greedy colouring from above, and searches
//! close the gap from both ends.

use std::{cmp::Reverse, collections::BinaryHeap};

use hashbrown::HashSet;
use pavane_core::{Attempt, Search, SearchError};

use super::{Colouring, Colours, Graph, colouring::UNSET};
use crate::{Encoding, ModelError, Searcher, SoFar};

/// The work of the first searches, and how many times more each round gets.
const FIRST_BUDGET: u64 = 30_000_000;
const GROWTH: u64 = 3;

/// So many vertices are coloured greedily between two looks at the clock.
const STRETCH: usize = 2_000;

/// A colouring with as few colours as were found to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fewest {
    /// The colouring.
    pub colours: Colours,
    /// No colouring has fewer colours than this. It is their count, unless the search was stopped.
    pub bound: usize,
}

impl Colouring {
    /// A colouring with the fewest colours, or `None` if a vertex is joined to itself.
    pub fn fewest(
        graph: &Graph,
        searcher: &mut Searcher,
    ) -> Result<SoFar<Option<Fewest>>, ModelError> {
        if graph.0.looped.is_some() {
            return Ok(SoFar { best: None, stopped: None });
        }
        let colours = Colours::greedy(graph, searcher)?;
        // The greedy colouring needs a third colour only if there is an odd cycle.
        let mut fewest = Fewest { bound: colours.count().min(3), colours };
        let mut stopped = match Self::close_gap(graph, &mut fewest, searcher) {
            Err(ModelError::TooLarge(cause)) => Some(ModelError::GaveUp(cause)),
            end => end.err(),
        };
        if let Some(ModelError::Search(SearchError::Stopped { found, .. })) = &mut stopped {
            *found = 1u32.into();
        }
        Ok(SoFar { best: Some(fewest), stopped })
    }

    /// A search at the lower bound can be far easier than those just above it, since there the
    /// largest cliques must use every colour. So the two ends take turns.
    fn close_gap(
        graph: &Graph,
        fewest: &mut Fewest,
        searcher: &mut Searcher,
    ) -> Result<(), ModelError> {
        if fewest.bound == fewest.colours.count() {
            return Ok(());
        }
        let cliques = graph.cliques(searcher)?;
        fewest.bound = fewest.bound.max(cliques.largest.len());
        let mut budget = FIRST_BUDGET;
        loop {
            for is_from_below in [true, false] {
                while fewest.bound < fewest.colours.count() {
                    let top = fewest.colours.count() - 1;
                    let colours = if is_from_below { fewest.bound } else { top };
                    let Encoding { problem, decode, .. } =
                        Self::new(graph, colours).for_one(cliques)?;
                    let is_last = fewest.bound == top;
                    let attempt = |search: &mut Search| match is_last {
                        true => Ok(search.first()?.map_or(Attempt::Refuted, Attempt::Solved)),
                        false => search.attempt(budget),
                    };
                    match searcher.ask(searcher.search(&problem), attempt)? {
                        Attempt::Solved(solution) => fewest.colours = decode(&solution, 0),
                        Attempt::Refuted => fewest.bound = colours + 1,
                        Attempt::Undecided => break,
                    }
                }
            }
            if fewest.bound == fewest.colours.count() {
                return Ok(());
            }
            budget = budget.saturating_mul(GROWTH);
        }
    }
}

impl Colours {
    /// Brélaz's rule: the next vertex is one whose neighbours have the most colours.
    pub(super) fn greedy(graph: &Graph, searcher: &Searcher) -> Result<Self, ModelError> {
        let mut answer = Self { graph: graph.clone(), colours: vec![UNSET; graph.order()] };
        let (mut seen, mut saturations) = (HashSet::new(), vec![0; graph.order()]);
        let rank = |vertex: usize, saturation| (saturation, graph.degree(vertex), Reverse(vertex));
        let mut queue: BinaryHeap<_> = graph.vertices().map(|vertex| rank(vertex, 0)).collect();
        let mut done = 0;
        while let Some((_, _, Reverse(vertex))) = queue.pop() {
            if answer.colours[vertex] != UNSET {
                continue;
            }
            answer = answer.completed(&[vertex]);
            for &next in graph.neighbours(vertex) {
                if answer.colours[next] == UNSET && seen.insert((next, answer.colours[vertex])) {
                    saturations[next] += 1;
                    queue.push(rank(next, saturations[next]));
                }
            }
            done += 1;
            if done % STRETCH == 0 {
                searcher.check()?;
            }
        }
        Ok(answer.tidied())
    }
}
