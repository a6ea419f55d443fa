//! Cliques, which make the colouring problem both small and tight.
//!
//! Vertices are taken away one by one, always one of least degree. Each then has few neighbours
//! that are still there, and every clique lies among those of its first vertex. So all work is
//! done on small bit matrices, however large the graph.

use std::{cmp::Reverse, collections::BinaryHeap};

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;

use super::Graph;
use crate::{ModelError, Searcher};

/// The steps that the search for a largest clique may take, and how many more for each vertex.
const STEPS: (usize, usize) = (200_000, 20);

/// So much work is done between two looks at the clock.
const STRETCH: usize = 200_000;

#[derive(Debug)]
pub(super) struct Cliques {
    /// The vertices in the order of their removal, each with its degree by then.
    pub removals: Vec<(usize, usize)>,
    /// Every edge and every vertex is in one of these.
    pub cover: Vec<Vec<usize>>,
    /// The largest that was found.
    pub largest: Vec<usize>,
}

/// A vertex with its later neighbours, and the edges among those.
struct Star {
    centre: usize,
    members: Vec<usize>,
    rows: Vec<FixedBitSet>,
}

impl Graph {
    /// Found on first use, for all colourings of the graph.
    pub(super) fn cliques(&self, searcher: &Searcher) -> Result<&Cliques, ModelError> {
        match self.0.cliques.get() {
            Some(known) => Ok(known),
            None => Cliques::find(self, searcher).map(|it| self.0.cliques.get_or_init(|| it)),
        }
    }
}

impl Cliques {
    fn find(graph: &Graph, searcher: &Searcher) -> Result<Self, ModelError> {
        let removals = removals(graph);
        let mut later = vec![Vec::new(); graph.order()];
        for &(vertex, _) in removals.iter().rev() {
            // Only the vertices that are removed later have been seen, and those are marked.
            later[vertex].push(vertex);
            let kept = graph.neighbours(vertex).iter().filter(|&&it| !later[it].is_empty());
            let kept: Vec<_> = kept.copied().collect();
            later[vertex].extend(kept);
        }
        let mut cliques = Self { removals: Vec::new(), cover: Vec::new(), largest: Vec::new() };
        let (mut covered, mut slots) = (HashSet::new(), vec![None; graph.order()]);
        let (mut steps, mut work) = (STEPS.0, 0);
        for &(vertex, degree) in &removals {
            let star = Star::new(&later, vertex, &mut slots);
            star.cover(&mut covered, &mut cliques);
            steps += STEPS.1;
            // No star takes more than a share of what is left.
            let mut share = steps / 8;
            steps -= share;
            star.search(&mut Vec::new(), star.everyone(), &mut cliques.largest, &mut share);
            steps += share;
            work += 10 + degree * degree;
            if work > STRETCH {
                work = 0;
                searcher.check()?;
            }
        }
        cliques
            .cover
            .extend(graph.vertices().filter(|&it| graph.degree(it) == 0).map(|it| vec![it]));
        // The cover need not hold the largest clique whole, but it is the strongest rule of all.
        let mut largest = cliques.largest.clone();
        largest.sort_unstable();
        if largest.len() > 1 && !cliques.cover.contains(&largest) {
            cliques.cover.push(largest);
        }
        Ok(Self { removals, ..cliques })
    }
}

fn removals(graph: &Graph) -> Vec<(usize, usize)> {
    let mut degrees: Vec<_> = graph.vertices().map(|vertex| Some(graph.degree(vertex))).collect();
    let mut queue: BinaryHeap<_> =
        graph.vertices().map(|it| Reverse((graph.degree(it), it))).collect();
    let mut removals = Vec::new();
    while let Some(Reverse((degree, vertex))) = queue.pop() {
        if degrees[vertex].take_if(|current| *current == degree).is_none() {
            continue;
        }
        removals.push((vertex, degree));
        for &neighbour in graph.neighbours(vertex) {
            if let Some(degree) = &mut degrees[neighbour] {
                *degree -= 1;
                queue.push(Reverse((*degree, neighbour)));
            }
        }
    }
    removals
}

impl Star {
    /// `later` has each vertex and then its later neighbours. `slots` is scratch space.
    fn new(later: &[Vec<usize>], centre: usize, slots: &mut [Option<usize>]) -> Self {
        let members = later[centre][1..].to_vec();
        let mut rows = vec![FixedBitSet::with_capacity(members.len()); members.len()];
        members.iter().enumerate().for_each(|(slot, &member)| slots[member] = Some(slot));
        for (a, &member) in members.iter().enumerate() {
            for b in later[member][1..].iter().filter_map(|&other| slots[other]) {
                rows[a].insert(b);
                rows[b].insert(a);
            }
        }
        members.iter().for_each(|&member| slots[member] = None);
        Self { centre, members, rows }
    }

    fn everyone(&self) -> FixedBitSet {
        let mut all = FixedBitSet::with_capacity(self.members.len());
        all.insert_range(..);
        all
    }

    /// The centre and some members, as vertices in ascending order.
    fn vertices(&self, slots: &[usize]) -> Vec<usize> {
        let mut vertices: Vec<_> = slots.iter().map(|&slot| self.members[slot]).collect();
        vertices.push(self.centre);
        vertices.sort_unstable();
        vertices
    }

    /// Grows a clique from each of the centre's edges that is in none yet.
    fn cover(&self, covered: &mut HashSet<[u32; 2]>, cliques: &mut Cliques) {
        let edge = |a: usize, b: usize| [a.min(b) as u32, a.max(b) as u32];
        let mut bare = self.everyone();
        for (slot, &member) in self.members.iter().enumerate() {
            bare.set(slot, !covered.contains(&edge(self.centre, member)));
        }
        while let Some(first) = bare.minimum() {
            let (mut chosen, mut open) = (vec![first], self.rows[first].clone());
            let promise = |slot: usize, open: &FixedBitSet| {
                (bare[slot], self.rows[slot].intersection_count(open))
            };
            while let Some(next) = open.ones().max_by_key(|&slot| promise(slot, &open)) {
                chosen.push(next);
                open.intersect_with(&self.rows[next]);
            }
            chosen.iter().for_each(|&slot| bare.remove(slot));
            let clique = self.vertices(&chosen);
            covered.extend(crate::arrange::pairs(&clique).map(|(a, b)| edge(a, b)));
            if clique.len() > cliques.largest.len() {
                cliques.largest.clone_from(&clique);
            }
            cliques.cover.push(clique);
        }
    }

    /// Branch and bound, for as long as there are steps left.
    fn search(
        &self,
        chosen: &mut Vec<usize>,
        mut open: FixedBitSet,
        largest: &mut Vec<usize>,
        steps: &mut usize,
    ) {
        if chosen.len() >= largest.len() {
            *largest = self.vertices(chosen);
        }
        while *steps > 0
            && chosen.len() + open.count_ones(..) >= largest.len()
            && let Some(next) = open.minimum()
        {
            *steps -= 1;
            open.remove(next);
            chosen.push(next);
            self.search(chosen, &open & &self.rows[next], largest, steps);
            chosen.pop();
        }
    }
}
