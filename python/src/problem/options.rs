//! Reading options from lists and dicts of Python objects.

use std::collections::HashSet;

use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::PyTypeError,
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyFrozenSet, PyList, PyMapping, PyRange, PyTuple, PyType},
};

use super::{
    draft::{Draft, Terms},
    items::Items,
    matrix::Form,
    register::Register,
};
use crate::{
    errors::{at, invalid},
    values::{self, Any, breathe, show},
};

/// A secondary item with a colour, as an element of an option.
///
/// Chosen options may share the item if they all give it equal colours.
#[pyclass(frozen, get_all, module = "pavane")]
pub struct Coloured {
    /// The item.
    pub item: Py<PyAny>,
    /// Its colour: any hashable object.
    pub colour: Py<PyAny>,
}

#[pymethods]
impl Coloured {
    #[new]
    fn new(item: Py<PyAny>, colour: Py<PyAny>) -> Self {
        Self { item, colour }
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Coloured{}", self.pair(py)?.repr()?))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.pair(py)?.eq(other.pair(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.pair(py)?.hash()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>(), self.pair(py)?))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.item)?;
        visit.call(&self.colour)
    }
}

impl Coloured {
    fn pair<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, [&self.item, &self.colour])
    }
}

/// Reads options in any of the forms that `Problem` takes.
pub fn read<'py>(options: &Any<'py>, terms: Terms<'_, 'py>) -> PyResult<Draft<'py>> {
    let py = options.py();
    let is_plain = options.is_instance_of::<PyList>() || options.is_exact_instance_of::<PyDict>();
    if !is_plain && let form @ (Form::Dense | Form::Sparse) = Form::of(options)? {
        return form.read(options, terms);
    }
    if values::is_text(options) || !is_plain && values::has(options, intern!(py, "__fspath__"))? {
        return Err(PyTypeError::new_err(
            "expected a list of options; Problem.read takes a file, and Problem.parse a text",
        ));
    }
    if !is_plain && is_labelled_pairs(options)? {
        return Err(PyTypeError::new_err(
            "expected options, not pairs of a label and an option; pass them as a dict",
        ));
    }
    let (mut are_pairs, mut has_label) = (true, terms.primary.is_some());
    let mut reader = Reader { draft: Draft::new(Items::new(py, terms, None)?), colours: None };
    let options = match options.cast_exact::<PyList>().err().map(|_| options.cast::<PyMapping>()) {
        Some(Ok(labelled)) => {
            reader.draft.labels = Some(labelled.keys()?);
            labelled.values()?.try_iter()?
        }
        _ => values::sequence("a list of options, a dict of them or a matrix", options)?,
    };
    for (index, option) in options.enumerate() {
        breathe(py, index)?;
        let option = option?;
        let pair = are_pairs.then(|| as_labelled(&option)).flatten();
        are_pairs = pair.is_some();
        has_label = has_label || pair.is_some_and(|(label, items)| !are_alike(&label, &items));
        reader.option(&option).map_err(|error| at(py, reader.draft.place(index), error))?;
    }
    let Reader { mut draft, colours } = reader;
    draft.colours = colours.map(|colours| colours.objects).unwrap_or_default();
    draft.items.check_spelt_colours(&draft.entries, !draft.colours.is_empty())?;
    if are_pairs && has_label && draft.labels.is_none() && are_keys_and_values(&draft) {
        return Err(invalid(
            "each option looks like (label, items); for labels, pass a dict, and for options with \
            two items, write them as lists",
        ));
    }
    if terms.primary.or(terms.secondary).is_none() && may_be_matrix(&draft) {
        return Err(invalid(
            "[0, 1] and [1, 0] could be rows or options; pass rows to Problem.from_matrix, and \
            options with primary=[0, 1]",
        ));
    }
    Ok(draft)
}

/// Whether this comes from a dict's `items` or from `enumerate`.
fn is_labelled_pairs(options: &Any<'_>) -> PyResult<bool> {
    static VIEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static ENUMERATE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = options.py();
    Ok(options.is_instance(VIEW.import(py, "collections.abc", "ItemsView")?)?
        || options.is_instance(ENUMERATE.import(py, "builtins", "enumerate")?)?)
}

/// The parts of an option that could be a pair of a label and a collection of items.
fn as_labelled<'py>(option: &Any<'py>) -> Option<(Any<'py>, Any<'py>)> {
    let pair = option.cast_exact::<PyTuple>().ok().filter(|pair| pair.len() == 2)?;
    let (label, items) = (pair.get_item(0).ok()?, pair.get_item(1).ok()?);
    let is_collection = items.is_instance_of::<PyTuple>()
        || items.is_instance_of::<PyFrozenSet>()
        || items.is_instance_of::<PyRange>();
    is_collection.then_some((label, items))
}

/// Whether two objects are built in the same way, as the two cells of a domino are.
fn are_alike(a: &Any<'_>, b: &Any<'_>) -> bool {
    let same_type = |a: &Any<'_>, b: &Any<'_>| a.get_type().is(b.get_type());
    match (a.cast::<PyTuple>(), b.cast::<PyTuple>()) {
        (Ok(a), Ok(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_type(&a, &b)),
        _ => same_type(a, b),
    }
}

/// Whether, as in a dict's items, no first part of these pairs recurs, and no second is declared.
fn are_keys_and_values(draft: &Draft<'_>) -> bool {
    let mut keys = HashSet::new();
    let fits = |pair: &[_]| keys.insert(pair[0]) && draft.items.is_inferred(pair[1]);
    !draft.entries.is_empty() && draft.entries.chunks(2).all(fits)
}

/// A wider matrix repeats an item in each row, which is an error. One with two columns need not.
fn may_be_matrix(draft: &Draft<'_>) -> bool {
    let mut rows = draft.entries.chunks(2);
    draft.ends.iter().enumerate().all(|(index, &end)| end == 2 * index + 2)
        && draft.items.are_bits()
        && rows.clone().all(|row| row[0] != row[1])
        && rows.any(|row| row[0] != draft.entries[0])
}

struct Reader<'py> {
    draft: Draft<'py>,
    colours: Option<Register<'py>>,
}

impl<'py> Reader<'py> {
    fn option(&mut self, option: &Any<'py>) -> PyResult<()> {
        if let Ok(list) = option.cast_exact::<PyList>() {
            list.iter().try_for_each(|entry| self.entry(&entry))?;
        } else if values::is_text(option) {
            return Err(PyTypeError::new_err(format!(
                "expected a list of items, not the text {}; split it, or put it in a list",
                show(option)
            )));
        } else {
            values::members("a list of items", option)?
                .try_for_each(|entry| self.entry(&entry?))?;
        }
        self.draft.end_option()
    }

    #[inline]
    fn entry(&mut self, entry: &Any<'py>) -> PyResult<()> {
        let (py, draft) = (entry.py(), &mut self.draft);
        breathe(py, draft.entries.len())?;
        let item = match entry.cast_exact::<Coloured>().map(Bound::get) {
            Ok(Coloured { item, colour }) => {
                let colours = self.colours.get_or_insert_with(|| Register::new("colour"));
                let known = colours.find(colour.bind(py))?;
                let colour = known.map_or_else(|| colours.add(colour.bind(py)), Ok)?;
                draft.painted.push((draft.entries.len(), colour));
                draft.items.used(item.bind(py), true)?
            }
            Err(_) => draft.items.used(entry, false)?,
        };
        draft.push_entry(item)
    }
}
