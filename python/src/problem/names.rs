//! What Python calls the items, colours and options that the library knows by number.

use std::collections::HashSet;

use pavane::{ColourId, Entry, ItemId, OptionId, Problem, Solution};
use pyo3::{
    IntoPyObjectExt, PyTraverseError, PyVisit,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyList},
};

use super::Coloured;
use crate::{
    errors::{at, invalid},
    values::{self, Any, breathe, show},
};

pub struct Names {
    pub vocabulary: Vocabulary,
    /// `None` if options go by their indices.
    pub labels: Option<Labels>,
}

/// The names of items and colours.
pub enum Vocabulary {
    /// The problem's own, as in a file.
    Text,
    /// Each item is the index of its column.
    Columns,
    /// The caller's objects. The problem names each colour by its index in the list.
    Objects { items: Py<PyList>, colours: Py<PyList> },
}

impl Vocabulary {
    pub fn objects(items: Bound<'_, PyList>, colours: Bound<'_, PyList>) -> Self {
        Self::Objects { items: items.unbind(), colours: colours.unbind() }
    }
}

/// A distinct label for each option.
pub struct Labels {
    pub list: Py<PyList>,
    /// The index of each label, made when one is first looked up.
    indices: PyOnceLock<Py<PyDict>>,
}

impl Labels {
    pub fn new(list: Bound<'_, PyList>) -> Self {
        Self { list: list.unbind(), indices: PyOnceLock::new() }
    }

    /// A list of these options' labels or, without labels, their indices.
    #[inline]
    pub fn solution<'py>(
        labels: Option<&Self>,
        py: Python<'py>,
        options: impl ExactSizeIterator<Item = OptionId>,
    ) -> PyResult<Bound<'py, PyList>> {
        let indices = options.map(OptionId::index);
        let Some(labels) = labels else { return PyList::new(py, indices) };
        let labels = indices.map(|index| labels.list.bind(py).get_item(index));
        PyList::new(py, labels.collect::<PyResult<Vec<_>>>()?)
    }

    /// The option that has this label or, without labels, this index.
    pub fn find(labels: Option<&Self>, options: usize, key: &Any<'_>) -> PyResult<OptionId> {
        let py = key.py();
        let Some(Self { list, indices }) = labels else {
            let index = usize::try_from(values::whole(key, i64::MIN..=i64::MAX)?).ok();
            return index.filter(|&index| index < options).map(OptionId::new).ok_or_else(|| {
                invalid(format_args!("there is no option {key}: there are {options}, from 0"))
            });
        };
        if indices.get(py).is_none() {
            // Hashing runs Python code, so this is done outside the cell's lock.
            let made = PyDict::new(py);
            list.bind(py).iter().enumerate().try_for_each(|(at, it)| made.set_item(it, at))?;
            let _ = indices.set(py, made.unbind());
        }
        match indices.get(py).map(|indices| indices.bind(py).get_item(key)).transpose()?.flatten() {
            Some(index) => index.extract().map(OptionId::new),
            None => Err(invalid(format_args!("no option has the label {}", show(key)))),
        }
    }
}

impl Names {
    /// The names that a problem has in itself. Its labels are used if each option has its own.
    pub fn of_text(py: Python<'_>, problem: &Problem) -> PyResult<Self> {
        let labels: Option<Vec<_>> =
            problem.options().map(|option| problem.label(option)).collect();
        let differ =
            |all: &Vec<_>| !all.is_empty() && HashSet::<_>::from_iter(all).len() == all.len();
        let labels = labels.filter(differ).map(|labels| PyList::new(py, labels)).transpose()?;
        Ok(Self { vocabulary: Vocabulary::Text, labels: labels.map(Labels::new) })
    }

    pub fn item<'py>(
        &self,
        py: Python<'py>,
        problem: &Problem,
        item: ItemId,
    ) -> PyResult<Any<'py>> {
        match &self.vocabulary {
            Vocabulary::Text => problem.item_name(item).into_bound_py_any(py),
            Vocabulary::Columns => item.index().into_bound_py_any(py),
            Vocabulary::Objects { items, .. } => items.bind(py).get_item(item.index()),
        }
    }

    pub fn colour<'py>(
        &self,
        py: Python<'py>,
        problem: &Problem,
        colour: ColourId,
    ) -> PyResult<Any<'py>> {
        let name = problem.colour_name(colour);
        match &self.vocabulary {
            Vocabulary::Objects { colours, .. } => colours.bind(py).get_item(name.parse()?),
            _ => name.into_bound_py_any(py),
        }
    }

    /// An item, or a `Coloured` one.
    pub fn entry<'py>(
        &self,
        py: Python<'py>,
        problem: &Problem,
        entry: Entry,
    ) -> PyResult<Any<'py>> {
        let item = self.item(py, problem, entry.item)?;
        let Some(colour) = entry.colour else { return Ok(item) };
        let colour = self.colour(py, problem, colour)?.unbind();
        Coloured { item: item.unbind(), colour }.into_bound_py_any(py)
    }

    /// An option's label or index.
    pub fn option<'py>(&self, py: Python<'py>, option: OptionId) -> PyResult<Any<'py>> {
        match &self.labels {
            Some(labels) => labels.list.bind(py).get_item(option.index()),
            None => option.index().into_bound_py_any(py),
        }
    }

    /// The options of a list of labels or indices, which is the argument called `name`.
    pub fn options(
        &self,
        problem: &Problem,
        name: &str,
        list: &Any<'_>,
    ) -> PyResult<Vec<OptionId>> {
        let find = |key: PyResult<Any<'_>>| {
            Labels::find(self.labels.as_ref(), problem.option_count(), &key?)
        };
        let options =
            values::members("a list of options", list).and_then(|it| it.map(find).collect());
        options.map_err(|error| at(list.py(), name, error))
    }

    #[inline]
    pub fn solution<'py>(
        &self,
        py: Python<'py>,
        options: &[OptionId],
    ) -> PyResult<Bound<'py, PyList>> {
        Labels::solution(self.labels.as_ref(), py, options.iter().copied())
    }

    pub fn solutions<'py>(
        &self,
        py: Python<'py>,
        solutions: &[Solution],
    ) -> PyResult<Vec<Bound<'py, PyList>>> {
        let convert = |(step, solution): (usize, &Solution)| {
            breathe(py, step)?;
            self.solution(py, solution)
        };
        solutions.iter().enumerate().map(convert).collect()
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        if let Vocabulary::Objects { items, colours } = &self.vocabulary {
            visit.call(items)?;
            visit.call(colours)?;
        }
        visit.call(self.labels.as_ref().map(|labels| &labels.list))
    }
}
