//! Reading single Python values strictly, and quoting them in messages.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use pavane::BigUint;
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyOverflowError, PyTypeError},
    prelude::*,
    sync::PyOnceLock,
    types::{
        PyBool, PyByteArray, PyBytes, PyFrozenSet, PyInt, PyIterator, PyList, PyMapping, PySet,
        PyString, PyTuple,
    },
};

use crate::{
    errors::{at, invalid},
    problem::Coloured,
};

pub type Any<'py> = Bound<'py, PyAny>;

/// The version of the state in pickles.
pub const PICKLE_VERSION: u32 = 1;

/// Refuses a pickle that was written in another format.
#[pyfunction]
pub fn check_pickle(version: u32) -> PyResult<()> {
    if version == PICKLE_VERSION {
        return Ok(());
    }
    Err(invalid(format_args!(
        "the pickle has format {version}, and this version of Pavane reads format {PICKLE_VERSION}"
    )))
}

/// A value's `repr`, cut short if it is long.
pub fn show(value: &Any<'_>) -> String {
    let mut text = format!("{value:?}");
    if let Some((end, _)) = text.char_indices().nth(80) {
        text.replace_range(end.., "…");
    }
    text
}

/// The error for a value that is not what is `wanted`.
pub fn wrong_type(wanted: &str, value: &Any<'_>) -> PyErr {
    PyTypeError::new_err(format!("expected {wanted}, not {}", show(value)))
}

/// An integer in a range. `True` is none, although Python says that it equals 1.
pub fn whole<T>(value: &Any<'_>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let number = match value.extract::<i64>() {
        Ok(number) if !is_bool(value) => Some(number.into()),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            value.extract::<u64>().ok().map(i128::from)
        }
        _ => return Err(wrong_type("an integer", value)),
    };
    let number = number.and_then(|number| T::try_from(number).ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        invalid(format_args!("{} is not from {} to {}", show(value), range.start(), range.end()))
    })
}

/// As [`whole`], for the argument with this name.
pub fn argument<T>(name: &str, value: &Any<'_>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    whole(value, range).map_err(|error| at(value.py(), name, error))
}

/// One of the library's named choices, such as an engine.
pub fn choice<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(invalid)
}

/// Whether this is Python's truth value or NumPy's.
pub fn is_bool(value: &Any<'_>) -> bool {
    let is_plain = value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyTuple>();
    !is_plain && (value.is_instance_of::<PyBool>() || value.extract::<bool>().is_ok())
}

/// Whether a value has an attribute. PyO3's own test would raise and catch an exception.
pub fn has(value: &Any<'_>, attribute: &Bound<'_, PyString>) -> PyResult<bool> {
    static HASATTR: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    HASATTR.import(value.py(), "builtins", "hasattr")?.call1((value, attribute))?.is_truthy()
}

/// Whether iterating would take a text apart.
pub fn is_text(value: &Any<'_>) -> bool {
    value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
}

pub fn is_set(value: &Any<'_>) -> bool {
    value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>()
}

/// The elements of a collection whose order matters. A text, a set or a dict is refused.
pub fn sequence<'py>(wanted: &str, value: &Any<'py>) -> PyResult<Bound<'py, PyIterator>> {
    if is_set(value) {
        return Err(PyTypeError::new_err(format!("expected {wanted}, and a set has no order")));
    }
    members(wanted, value)
}

/// The elements of a collection. A text or a dict is refused, since iterating would misread it.
///
/// A set is sorted. The order of a set of strings changes from run to run, and with it the order
/// of solutions would.
pub fn members<'py>(wanted: &str, value: &Any<'py>) -> PyResult<Bound<'py, PyIterator>> {
    let py = value.py();
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return value.try_iter();
    }
    if is_set(value) {
        let list = py.get_type::<PyList>().call1((value,))?.cast_into::<PyList>()?;
        // Sorting succeeds on a partial order too, such as that of frozensets.
        let ascends = |(a, b): (Any<'_>, Any<'_>)| a.lt(b).unwrap_or(false);
        if list.sort().is_err() || !list.iter().zip(list.iter().skip(1)).all(ascends) {
            let mut keyed: Vec<_> = list.iter().map(|it| (sort_key(&it), it)).collect();
            keyed.sort_by(|a, b| a.0.cmp(&b.0));
            return PyList::new(py, keyed.into_iter().map(|(_, member)| member))?.try_iter();
        }
        return list.try_iter();
    }
    if is_text(value) || value.cast::<PyMapping>().is_ok() {
        return Err(wrong_type(wanted, value));
    }
    value.try_iter().map_err(|error| {
        if error.is_instance_of::<PyTypeError>(py) { wrong_type(wanted, value) } else { error }
    })
}

/// Like a value's `repr`, but with the members of any set in an order that hashes do not affect.
fn sort_key(value: &Any<'_>) -> String {
    if let Ok(set) = value.cast::<PyFrozenSet>() {
        let mut keys: Vec<_> = set.iter().map(|it| sort_key(&it)).collect();
        keys.sort();
        format!("{{{}}}", keys.join(", "))
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        format!("({})", tuple.iter().map(|it| sort_key(&it)).collect::<Vec<_>>().join(", "))
    } else if let Ok(Coloured { item, colour }) = value.cast::<Coloured>().map(Bound::get) {
        [item, colour].map(|part| sort_key(part.bind(value.py()))).join(":")
    } else {
        format!("{value:?}")
    }
}

/// A count as an `int`. PyO3 takes a detour through bytes, which small counts are spared.
pub fn count<'py>(py: Python<'py>, count: BigUint) -> PyResult<Any<'py>> {
    match u64::try_from(&count) {
        Ok(small) => small.into_bound_py_any(py),
        Err(_) => count.into_bound_py_any(py),
    }
}

/// Lets Ctrl-C into a long conversion, given the number of the step that it is at.
#[inline]
pub fn breathe(py: Python<'_>, step: usize) -> PyResult<()> {
    if step % 256 == 255 { py.check_signals() } else { Ok(()) }
}

/// An instance of one of the package's named tuples.
pub fn record<'py>(
    py: Python<'py>,
    name: &str,
    fields: impl pyo3::call::PyCallArgs<'py>,
) -> PyResult<Any<'py>> {
    py.import("pavane._records")?.call_method1(name, fields)
}
