//! A group of symmetries of a problem, given by its generators.

use std::{fmt, sync::Arc};

use canonaut::group::PermutationGroup;
use hashbrown::HashMap;
use num_bigint::BigUint;

use super::{
    effort::Errand,
    permutation::{Orbits, Permutation},
    shape::Shape,
};
use crate::{Entry, ItemId, OptionId, Problem, StopReason, search::job::Job, sweep::Memory};

/// The symmetries that make two solutions count as the same, for
/// [`Search::group`](crate::Search::group).
///
/// Add a few symmetries, and the group is everything that they generate, however large. Each is
/// checked against the problem. Equal options are interchangeable in every group.
///
/// ```
/// # use pavane_core::{Group, ItemId, Problem, Solver};
/// // Dominoes on a ring of six cells, with the three chords across it.
/// let ring = (0..6).map(|cell| [cell, (cell + 1) % 6]);
/// let problem = Problem::from_rows(6, 0, ring.chain([[0, 3], [1, 4], [2, 5]]))?;
/// let mut turns = Group::new(&problem);
/// turns.add_item_map(|cell| ItemId::new((cell.index() + 1) % 6))?;
///
/// let solver = Solver::new(&problem);
/// assert_eq!(solver.search().count()?, 6u32.into());
/// assert_eq!(solver.search().group(turns).count_distinct()?, 3u32.into());
/// assert_eq!(solver.search().count_distinct()?, 1u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Group {
    pub(super) shape: Arc<Shape>,
    pub(super) generators: Vec<Permutation>,
    /// The order of what they generate, once it is known. That leaves out swaps of twins.
    pub(super) order: Option<BigUint>,
    /// Whether swaps of twin items, which move no option, belong to the group.
    pub(super) swaps_items: bool,
}

/// A map that does not turn the problem into itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the map is not a symmetry: it must turn options into options, and keep kinds and bounds")]
#[non_exhaustive]
pub struct NotASymmetry;

impl Group {
    /// The group that moves nothing.
    pub fn new(problem: &Problem) -> Self {
        let shape = Arc::new(Shape::new(problem));
        Self { shape, generators: Vec::new(), order: None, swaps_items: false }
    }

    /// Adds the symmetry that takes each option to its `image`. Items and colours follow.
    pub fn add_option_map(
        &mut self,
        image: impl Fn(OptionId) -> OptionId,
    ) -> Result<&mut Self, NotASymmetry> {
        self.add(self.shape.symmetry(image))
    }

    /// Adds the symmetry that takes each item to its `image`. Colours keep their names.
    pub fn add_item_map(
        &mut self,
        image: impl Fn(ItemId) -> ItemId,
    ) -> Result<&mut Self, NotASymmetry> {
        self.add_item_and_colour_map(image, |_, colour| colour.to_owned())
    }

    /// Adds the symmetry that gives each item a new name. Colours keep theirs.
    pub fn add_renaming(
        &mut self,
        rename: impl Fn(&str) -> String,
    ) -> Result<&mut Self, NotASymmetry> {
        let problem = self.shape.problem.clone();
        let image = |item| problem.find_item(&rename(problem.item_name(item)));
        self.add_item_map(|item| image(item).unwrap_or(ItemId::new(usize::MAX)))
    }

    /// Adds the symmetry that takes each item to its `image`. `recolour` is given an item and one
    /// of its colours, and names the colour of the image that this becomes.
    pub fn add_item_and_colour_map(
        &mut self,
        image: impl Fn(ItemId) -> ItemId,
        recolour: impl Fn(ItemId, &str) -> String,
    ) -> Result<&mut Self, NotASymmetry> {
        let problem = self.shape.problem.clone();
        let items: Vec<ItemId> = problem.items().map(image).collect();
        let entries = problem.options().flat_map(|option| problem.entries(option));
        let named = |Entry { item, colour }| Some(((item, problem.colour_name(colour?)), colour?));
        let known: HashMap<_, _> = entries.filter_map(named).collect();
        let mut colours = vec![None; problem.colour_count()];
        for (&(item, name), colour) in &known {
            let name = recolour(item, name);
            colours[colour.index()] = known.get(&(items[item.index()], name.as_str())).copied();
        }
        let symmetry = self.shape.symmetry_of_entries(|Entry { item, colour }| {
            let colour = colour.map_or(Some(None), |colour| colours[colour.index()].map(Some))?;
            Some(Entry { item: items[item.index()], colour })
        });
        self.add(symmetry)
    }

    /// Two permutations of `0..n` that generate all `n!` of them, as lists of images. Add the
    /// symmetry that each stands for, and the names of those `n` things no longer matter.
    ///
    /// ```
    /// # use pavane_core::{Group, ItemId, Problem, Solver};
    /// // The partitions of ten nameless things.
    /// let subset = |bits: usize| (0..10).filter(move |thing| bits >> thing & 1 == 1);
    /// let problem = Problem::from_rows(10, 0, (1..1 << 10).map(subset))?;
    /// let mut group = Group::new(&problem);
    /// for image in Group::shuffles(10) {
    ///     group.add_item_map(|thing| ItemId::new(image[thing.index()]))?;
    /// }
    /// assert_eq!(Solver::new(&problem).search().group(group).count_distinct()?, 42u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shuffles(n: usize) -> [Vec<usize>; 2] {
        let cycle = |length: usize| (1..length).chain((0..n).take(1)).chain(length..n).collect();
        [cycle(n.min(2)), cycle(n)]
    }

    fn add(&mut self, symmetry: Option<Permutation>) -> Result<&mut Self, NotASymmetry> {
        let symmetry = symmetry.ok_or(NotASymmetry)?;
        if !symmetry.is_identity() {
            self.generators.push(symmetry);
            self.order = None;
        }
        Ok(self)
    }

    /// The images of the options under each generator.
    pub(crate) fn option_maps(&self) -> Vec<Vec<u32>> {
        let options = self.shape.problem.option_count();
        self.generators.iter().map(|generator| generator[..options].to_vec()).collect()
    }

    /// The same group with its order worked out, by the Schreier–Sims method if need be.
    pub(super) fn measured(self, job: &Job, memory: &Memory) -> Result<Self, StopReason> {
        if self.order.is_some() {
            return Ok(self);
        }
        // Without colours, the images of the items settle those of the options, and are fewer.
        let (problem, degree) = (&self.shape.problem, self.shape.degree());
        let options = problem.option_count();
        let points = if problem.colour_count() == 0 { options..degree } else { 0..options };
        let restrict = |generator: &Permutation| {
            generator[points.clone()].iter().map(|image| image - points.start as u32).collect()
        };
        let generators: Vec<Vec<u32>> = self.generators.iter().map(restrict).collect();
        // It keeps two permutations for each point of each orbit down the chain.
        let orbits = Orbits::all(&self.generators, degree);
        let widest = points.clone().map(|point| orbits.size(point as u32)).max().unwrap_or(0);
        let claim = memory.claim((64 * widest as usize).saturating_mul(points.len()))?;
        let order = Errand::start(move |_| {
            let chain = PermutationGroup::from_generators(points.len(), &generators);
            drop(claim);
            Ok(chain.orbit_lengths().into_iter().product())
        });
        Ok(Self { order: Some(order.finish(job)?), ..self })
    }

    /// The order of what the generators generate. The group must have been found or measured.
    pub(super) fn generated_order(&self) -> &BigUint {
        self.order.as_ref().expect("a question measures its group first")
    }

    /// The order of the whole group, swaps of twins included.
    pub(super) fn order_with_twins(&self) -> BigUint {
        let order = self.generated_order() * self.shape.options.swaps();
        if self.swaps_items { order * self.shape.items.swaps() } else { order }
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = f.debug_struct("Group");
        group.field("problem", &self.shape.problem).field("generators", &self.generators.len());
        group.finish_non_exhaustive()
    }
}
