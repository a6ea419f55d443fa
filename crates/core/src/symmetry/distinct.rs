//! The questions that treat solutions as the same if a symmetry takes one to the other.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{DistinctSolutions, Group, burnside, classes::Classes, components, twins, visit};
use crate::{
    Batch, Cube, Search, SearchError, Solution, Solver,
    checkpoint::Question,
    count::{Counter, Formula, Trial},
    reduce::Reduced,
    spread::Goal,
};

/// Up to this limit, classes are counted by listing them, which needs the fewest solutions.
const SHORT_LIST: u64 = 1000;

/// Two solutions are in one *class* if a symmetry of the [`group`](Self::group) takes one to the
/// other. Given and barred options leave the group as it is, and select the classes that have a
/// solution which keeps to them.
impl Search {
    /// Names the symmetries that matter, in place of all those of the problem. This affects only
    /// the questions about distinct solutions.
    pub fn group(mut self, group: Group) -> Self {
        self.settings.group = Some(group.into());
        self
    }

    /// How many symmetries there are, the identity included: the order of the group.
    pub fn symmetries(&mut self) -> Result<BigUint, SearchError> {
        self.with_counter(|counter| Ok(group_of(counter)?.order_with_twins()))
    }

    /// The number of classes, or the [`limit`](Self::limit) if that is less.
    ///
    /// ```
    /// # use pavane_core::{Problem, Solver};
    /// let square = |at: usize| (at / 8, at % 8);
    /// let queens = (0..64).map(square).map(|(y, x)| [y, 8 + x, 16 + y + x, 38 + y - x]);
    /// let mut search = Solver::new(&Problem::from_rows(16, 30, queens)?).search();
    /// assert_eq!(search.count()?, 92u32.into());
    /// assert_eq!(search.symmetries()?, 8u32.into());
    /// assert_eq!(search.count_distinct()?, 12u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_distinct(&mut self) -> Result<BigUint, SearchError> {
        self.keeping(Question::Goal(Goal::CountDistinct), |search| match search.settings.limit {
            0 | 1 => search.count(),
            limit => {
                let classes = search.with_counter(count)?.value(&[]);
                Ok(if limit < u64::MAX { classes.min(limit.into()) } else { classes })
            }
        })
    }

    /// One solution of each class, up to the [`limit`](Self::limit).
    pub fn all_distinct(&mut self) -> Result<Vec<Solution>, SearchError> {
        self.gather(|search, keep| search.stream_distinct(keep))
    }

    /// Like [`stream`](Self::stream), with one solution of each class.
    ///
    /// It may keep a canonical form of each, within the [`memory`](Self::memory) limit.
    pub fn stream_distinct(
        &mut self,
        sink: impl Fn(&Batch) -> ControlFlow<()> + Sync,
    ) -> Result<(), SearchError> {
        self.keeping_list(Question::StreamDistinct, &sink, |search, sink| {
            if search.settings.limit < 2 {
                // Any solution will do, so all the means of finding one apply.
                return search.stream(sink);
            }
            search.with_counter(|it| visit::list(it, &classes_of(it)?, sink).map(drop))
        })
    }

    /// An iterator over one solution of each class. It searches on the thread that reads it, and
    /// only as far as it is read.
    pub fn distinct_solutions(&self) -> DistinctSolutions {
        DistinctSolutions::new(&self.settings)
    }
}

fn supplied_group(counter: &Counter) -> Result<Option<&Group>, SearchError> {
    let settings = &counter.job.settings;
    match settings.group.as_deref() {
        Some(group) if group.shape.problem != *settings.solver.problem() => {
            Err(SearchError::ForeignGroup)
        }
        group => Ok(group),
    }
}

/// The group of a question, with its order worked out.
fn group_of(counter: &Counter) -> Result<Group, SearchError> {
    let Counter { job, memory, .. } = counter;
    let group = match supplied_group(counter)? {
        Some(group) => group.clone().measured(job, memory)?,
        None => super::find(job.settings.solver.problem(), memory).finish(job)?,
    };
    counter.note(|approach| approach.symmetries = Some(group.order_with_twins()));
    Ok(group)
}

/// The count, if it is plainly 0 or 1. Such a problem may have a vast group, and needs none.
fn none_or_one(counter: &Counter) -> Result<Option<u64>, SearchError> {
    let settings = &counter.job.settings;
    supplied_group(counter)?;
    match counter.trial(&settings.solver, &settings.cube, settings.limit.min(2)) {
        Ok(Trial::Counted(count @ 0..2)) => Ok(Some(count)),
        Ok(_) => {
            counter.note(|approach| approach.walks = 0);
            Ok(None)
        }
        Err(error) => Err(error.without_count()),
    }
}

/// The classes of a question, ready to be listed.
pub(super) fn classes_of(counter: &Counter) -> Result<Classes, SearchError> {
    let trivial = || Group::new(counter.job.settings.solver.problem());
    let group = match none_or_one(counter)? {
        Some(_) => Group { order: Some(1u32.into()), ..trivial() },
        None => group_of(counter)?,
    };
    Ok(Classes::new(counter, &counter.job.settings.solver, group)?)
}

/// The number of classes, or at least as many as the limit.
pub(crate) fn count(counter: &Counter) -> Result<Formula, SearchError> {
    let settings = &counter.job.settings;
    if let Some(count) = none_or_one(counter)? {
        return Ok(Formula::number(count));
    }
    if settings.group.is_none()
        && settings.cube == Cube::default()
        && !Counter::only_walks(settings)
        && let Some(pieces) = Reduced::components(settings.solver.problem())
    {
        return components::count(counter, pieces);
    }
    count_under(counter, &settings.solver, group_of(counter)?)
}

/// The number of classes of the solver's problem under a measured group, up to the limit.
pub(super) fn count_under(
    counter: &Counter,
    solver: &Solver,
    group: Group,
) -> Result<Formula, SearchError> {
    let settings = &counter.job.settings;
    let is_uncut = settings.cube == Cube::default();
    let spares = twins::without_spare_twins(&group, &settings.cube);
    if is_uncut
        && settings.limit > SHORT_LIST
        && !Counter::only_walks(settings)
        && !twins::has_rival_twins(&group, &spares)
        && let Some(count) = burnside::count(counter, solver, &group, &spares)?
    {
        return Ok(count);
    }
    if !is_uncut && counter.planner.is_some() {
        return Err(SearchError::Unsupported(
            "distinct solutions with given or barred options have to be counted in one run",
        ));
    }
    let classes = Classes::new(counter, solver, group)?;
    match &counter.planner {
        Some(planner) => planner.classes(counter, classes),
        None if is_uncut && settings.limit == u64::MAX => {
            visit::add_shares(counter, &classes).map(Formula::Number)
        }
        None => visit::list(counter, &classes, &|_| ControlFlow::Continue(())).map(Formula::number),
    }
}
