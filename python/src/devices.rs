//! The GPUs that `engine="gpu"` can use.

use pyo3::prelude::*;

use crate::{
    errors,
    run::{Watch, run_apart},
    values::{self, Any},
};

/// The adapters that `engine="gpu"` can use, the most able first; none if there is no driver.
///
/// Searches use the first, or the one whose number, from 1, is in the variable PAVANE_GPU.
#[pyfunction]
pub fn devices(py: Python<'_>) -> PyResult<Vec<Any<'_>>> {
    let found = run_apart(py, &Watch::default(), |_| pavane::devices())?;
    let record = |it: pavane::Device| {
        let fields = (it.name, it.kind.to_string(), it.backend, it.driver, it.is_chosen);
        values::record(py, "Device", fields)
    };
    found.map_err(|error| errors::of_device(py, error))?.into_iter().map(record).collect()
}
