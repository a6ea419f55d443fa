//! The parts of a count, as text.

use std::{fs, path::PathBuf};

use pavane::spread::{self, PartResult};
use pyo3::{prelude::*, types::PyString};

use crate::{
    errors::{self, at, invalid},
    problem::bytes_of,
    values::{self, Any},
};

/// The total of a count that was made in parts, by `count_part` or by the command's `--part`.
///
/// Each result is the text that was given, or the path of a file that holds one or more of those.
/// Raises ValueError if a part is missing, repeated, or from another count.
///
/// >>> problem = Problem([[0], [1], [0], [1]])
/// >>> merge(problem.count_part(f"{i}/3") for i in (1, 2, 3))
/// 4
#[pyfunction]
pub fn merge<'py>(results: &Any<'py>) -> PyResult<Any<'py>> {
    let (py, mut all) = (results.py(), Vec::new());
    for (index, result) in values::members("a list of results or paths", results)?.enumerate() {
        let (name, bytes) = contents(index, &result?)?;
        let text = pavane::format::decode(bytes).map_err(|error| at(py, &name, invalid(error)))?;
        let read = PartResult::read_all(&text).map_err(|error| at(py, &name, invalid(error)))?;
        all.extend(read.into_iter().map(|result| (name.clone(), result)));
    }
    values::count(py, spread::merge(&all).map_err(invalid)?)
}

/// What messages call a result, and its text.
fn contents(index: usize, result: &Any<'_>) -> PyResult<(String, Vec<u8>)> {
    let is_path = |text: &Bound<'_, PyString>| !text.to_string_lossy().trim().starts_with('{');
    if values::is_text(result) && !result.cast::<PyString>().is_ok_and(is_path) {
        return Ok((format!("result {index}"), bytes_of(result)?));
    }
    let path: PathBuf = result.extract()?;
    let bytes = fs::read(&path).map_err(|error| errors::of_file(error, result))?;
    Ok((path.display().to_string(), bytes))
}
