//! Handing arrays to NumPy, with no copy and with no need of it at build time.

use std::sync::atomic::AtomicU8;

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::values::Any;

/// Memory that NumPy can use as an array without copying it.
#[pyclass(frozen, module = "pavane._native")]
pub struct Block {
    /// NumPy may write to it.
    bytes: Vec<AtomicU8>,
    shape: Vec<usize>,
    kind: &'static str,
}

impl Block {
    /// An array of this shape, whose `kind` of element has one byte.
    pub fn array<'py>(
        py: Python<'py>,
        bytes: Vec<u8>,
        shape: &[usize],
        kind: &'static str,
    ) -> PyResult<Any<'py>> {
        assert_eq!(bytes.len(), shape.iter().product::<usize>());
        let block = Self {
            bytes: bytes.into_iter().map(AtomicU8::new).collect(),
            shape: shape.into(),
            kind,
        };
        py.import("numpy")?.call_method1("asarray", (block,))
    }
}

#[pymethods]
impl Block {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", PyTuple::new(py, &self.shape)?)?;
        interface.set_item("typestr", self.kind)?;
        interface.set_item("data", (self.bytes.as_ptr().expose_provenance(), false))?;
        Ok(interface)
    }
}
