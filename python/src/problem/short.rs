//! The short way: one call that builds a problem and asks it one question.

use pavane::Glance;
use pyo3::{IntoPyObjectExt, exceptions::PyTypeError, intern, prelude::*};

use super::{Problem, Solutions, draft::Terms, names::Labels, options};
use crate::{
    settings::{Keywords, Settings},
    values::Any,
};

/// One solution, as a list of option indices or labels, or None if there is none.
///
/// `options` is a list of iterables of hashable items, a dict from labels to those, a 2-D array of
/// 0s and 1s, a SciPy sparse matrix or a `Problem`. `primary` and `secondary` name the items;
/// whichever is left out is inferred. `Problem` explains these, `multiplicities`, and settings
/// such as `given`, `threads` and `timeout`.
///
/// >>> solve({"A": [1, 4], "B": [2, 3], "C": [1, 2]})
/// ['A', 'B']
#[pyfunction]
#[pyo3(signature = (options, *, primary=None, secondary=None, multiplicities=None, **settings))]
pub fn solve<'py>(
    options: &Any<'py>,
    primary: Option<&Any<'py>>,
    secondary: Option<&Any<'py>>,
    multiplicities: Option<&Any<'py>>,
    settings: Option<&Keywords<'py>>,
) -> PyResult<Any<'py>> {
    ask(
        Question::Solve,
        options,
        Terms { primary, secondary, multiplicities, costs: None },
        settings,
    )
}

/// A lazy iterator over the solutions. It takes what `solve` does, `limit` and `distinct`.
///
/// >>> sorted(solutions([["a", "s"], ["b", "s"], ["a"], ["b"]], secondary=["s"]))
/// [[0, 3], [1, 2], [2, 3]]
#[pyfunction]
#[pyo3(signature = (options, *, primary=None, secondary=None, multiplicities=None, **settings))]
pub fn solutions<'py>(
    options: &Any<'py>,
    primary: Option<&Any<'py>>,
    secondary: Option<&Any<'py>>,
    multiplicities: Option<&Any<'py>>,
    settings: Option<&Keywords<'py>>,
) -> PyResult<Any<'py>> {
    ask(
        Question::Solutions,
        options,
        Terms { primary, secondary, multiplicities, costs: None },
        settings,
    )
}

/// The exact number of solutions. It takes what `solve` and `Problem.count` do.
///
/// >>> count([[item] for item in range(64)] * 2)
/// 18446744073709551616
#[pyfunction]
#[pyo3(signature = (options, *, primary=None, secondary=None, multiplicities=None, **settings))]
pub fn count<'py>(
    options: &Any<'py>,
    primary: Option<&Any<'py>>,
    secondary: Option<&Any<'py>>,
    multiplicities: Option<&Any<'py>>,
    settings: Option<&Keywords<'py>>,
) -> PyResult<Any<'py>> {
    ask(
        Question::Count,
        options,
        Terms { primary, secondary, multiplicities, costs: None },
        settings,
    )
}

#[derive(Clone, Copy)]
enum Question {
    Solve,
    Solutions,
    Count,
}

impl Question {
    fn answer<'py>(
        self,
        py: Python<'py>,
        glance: &Glance,
        labels: Option<&Labels>,
    ) -> PyResult<Any<'py>> {
        match self {
            Self::Solve => {
                let first = glance.solutions().next().map(|it| Labels::solution(labels, py, it));
                first.transpose()?.into_bound_py_any(py)
            }
            Self::Solutions => {
                Solutions::of_glance(py, glance, labels, None)?.into_bound_py_any(py)
            }
            Self::Count => glance.solutions().len().into_bound_py_any(py),
        }
    }
}

fn ask<'py>(
    question: Question,
    options: &Any<'py>,
    terms: Terms<'_, 'py>,
    settings: Option<&Keywords<'py>>,
) -> PyResult<Any<'py>> {
    let py = options.py();
    let problem = if let Ok(problem) = options.cast_exact::<Problem>() {
        if terms.primary.or(terms.secondary).or(terms.multiplicities).is_some() {
            return Err(PyTypeError::new_err("a Problem already says what its items are"));
        }
        problem.clone()
    } else {
        let draft = options::read(options, terms)?;
        // With other keywords, the problem has a glance of its own, after it has read them.
        let is_bare = terms.multiplicities.is_none() && Settings::are_only_threads(settings);
        if is_bare && let Some(glance) = draft.glance() {
            return question.answer(py, &glance, draft.labels.map(Labels::new).as_ref());
        }
        Bound::new(py, Problem::from(draft.finish(py, terms)?))?
    };
    match question {
        Question::Solve => problem.get().solve(py, settings)?.into_bound_py_any(py),
        Question::Solutions => problem.call_method(intern!(py, "solutions"), (), settings),
        Question::Count => problem.call_method(intern!(py, "count"), (), settings),
    }
}
