//! Turning a count into a smaller sum of weighted cubes.
//!
//! Say that an item needs exactly k more options. Each solution then holds k of them, so the counts
//! with each option taken add up to k times the whole. Options that the item's stabiliser takes to
//! each other have equal counts, so one of each orbit is enough. Its stabiliser goes on from there.

use std::{collections::VecDeque, rc::Rc};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{Group, effort::Effort, permutation::Permutation, position::Position, stabiliser};
use crate::{
    Cube, OptionId, StopReason,
    count::{Sum, Term},
};

/// The most work that goes into one sum. It bounds the sum's memory too.
pub(crate) const MOST_WORK: u64 = 1_000_000_000;

/// How far to branch.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    /// The work that the whole count is thought to take. Cheap cubes are left as they are.
    pub expected: f64,
    /// The work that branching may take.
    pub budget: u64,
}

/// A cube that may yet be branched on.
struct Node {
    taken: Vec<OptionId>,
    /// The group of its parent, which still has to fix the last option taken.
    generators: Rc<[Permutation]>,
    /// No less than the order of its own group.
    order: f64,
    /// The orbit of its last option under its parent's group is no smaller.
    orbit: u32,
    weight: BigUint,
    divisor: BigUint,
    expected: f64,
}

/// The children of one node.
struct Family {
    nodes: Vec<Node>,
    /// Every live option of the item, if exactly one of them is to be chosen.
    rivals: Option<Vec<OptionId>>,
}

/// A sum that counts the solutions of a cube, and in which each class of them appears. It uses the
/// symmetries that fix the options of `fixed`, and these must leave the cube as it is.
pub(crate) fn orbit_sum(
    group: &Group,
    cube: &Cube,
    fixed: &[OptionId],
    aim: Aim,
    effort: &mut Effort,
) -> Result<Sum, StopReason> {
    let mut generators = group.generators.clone();
    for option in fixed {
        generators = stabiliser::rough(&generators, option.0, effort)?;
    }
    if generators.is_empty() {
        return Ok(Sum::of(cube.clone()));
    }
    let root = Node {
        taken: Vec::new(),
        generators: generators.into(),
        order: group.order.as_ref().and_then(BigUint::to_f64).unwrap_or(f64::INFINITY),
        orbit: 1,
        weight: 1u32.into(),
        divisor: 1u32.into(),
        expected: aim.expected,
    };
    let Some(mut position) = Position::new(&group.shape.problem, cube) else {
        return Ok(Sum::empty());
    };
    let end = effort.work() + aim.budget.min(MOST_WORK);
    let (mut leaves, mut queue) = (Vec::new(), VecDeque::new());
    queue.push_back(Family { nodes: vec![root], rivals: None });
    // What the last node cost. A node that takes less to count is not worth looking at.
    let mut price = 0.0;
    while let Some(Family { nodes, rivals }) = queue.pop_front() {
        let mut childless = Vec::new();
        for node in nodes {
            let started = effort.work();
            if node.order < 1.5 || node.expected < 2.0 * price || started > end {
                childless.push(node);
                continue;
            }
            if position.go_to(&node.taken, effort)? {
                match node.branch(&mut position, effort)? {
                    Some(family) => queue.push_back(family),
                    None => childless.push(node),
                }
                price = (effort.work() - started) as f64;
            }
        }
        leaves.extend(merge(childless, rivals.as_deref(), cube));
    }
    let divisor = leaves.iter().fold(BigUint::from(1u32), |all, (_, divisor)| all.lcm(divisor));
    let scale =
        |(term, own): (Term, BigUint)| Term { weight: term.weight * &divisor / own, ..term };
    Ok(Sum::new(leaves.into_iter().map(scale).collect(), divisor))
}

impl Node {
    /// Its children, if symmetry saves some of them. `position` must be at this node.
    fn branch(
        &self,
        position: &mut Position,
        effort: &mut Effort,
    ) -> Result<Option<Family>, StopReason> {
        let generators: Rc<[_]> = match self.taken.last() {
            Some(option) => stabiliser::rough(&self.generators, option.0, effort)?.into(),
            None => self.generators.clone(),
        };
        let Some(choice) = position.choose(&generators, effort)? else { return Ok(None) };
        let share = f64::from(choice.need) / choice.options.len() as f64;
        let child = |&(option, orbit): &(OptionId, u32)| Node {
            taken: [&self.taken[..], &[option]].concat(),
            generators: generators.clone(),
            order: self.order / f64::from(orbit),
            orbit,
            weight: &self.weight * orbit,
            divisor: &self.divisor * choice.need,
            expected: self.expected * share,
        };
        let nodes: Vec<_> = choice.orbits.iter().map(child).collect();
        effort.spend(nodes.len() * (200 + 4 * self.taken.len()))?;
        Ok(Some(Family { nodes, rivals: (choice.need == 1).then_some(choice.options) }))
    }
}

/// The terms for some siblings, each with its own divisor.
///
/// Rivals of equal weight share a cube, which bars the item's other options. That leaves the engine
/// free to branch on the item when it sees fit, so a poor choice of item does little harm.
fn merge(mut nodes: Vec<Node>, rivals: Option<&[OptionId]>, base: &Cube) -> Vec<(Term, BigUint)> {
    nodes.sort_by_key(|node| std::cmp::Reverse(node.orbit));
    let term = |alike: &[Node]| {
        let mut cube = base.clone();
        cube.taken.extend(&alike[0].taken);
        if let (Some(rivals), [_, _, ..]) = (rivals, alike) {
            cube.taken.pop();
            let mut kept: Vec<_> = alike.iter().filter_map(|node| node.taken.last()).collect();
            kept.sort_unstable();
            cube.barred.extend(rivals.iter().filter(|rival| kept.binary_search(rival).is_err()));
        }
        (Term::new(alike[0].weight.clone(), cube), alike[0].divisor.clone())
    };
    nodes.chunk_by(|a, b| rivals.is_some() && a.orbit == b.orbit).map(term).collect()
}
