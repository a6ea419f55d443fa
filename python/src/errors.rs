//! The library's failures as Python's exceptions.

use std::{
    fmt::Display,
    io,
    panic::{self, AssertUnwindSafe},
};

use pavane::{BigUint, CheckpointError, DeviceError, SearchError, Solution, StopReason};
use pyo3::{
    exceptions::{PyOSError, PyRuntimeError, PyValueError},
    prelude::*,
};

/// Bad input, in the library's own words.
pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The same kind of exception, with the place of the fault in front. Only the package's own kinds
/// are rewritten: any other came from the caller's code.
pub fn at(py: Python<'_>, place: impl Display, error: PyErr) -> PyErr {
    let kind = error.get_type(py);
    if !kind.is(py.get_type::<PyValueError>())
        && !kind.is(py.get_type::<pyo3::exceptions::PyTypeError>())
    {
        return error;
    }
    let placed = PyErr::from_type(kind, format!("{place}: {}", error.value(py)));
    placed.set_traceback(py, error.traceback(py));
    placed
}

/// The `OSError` that `open` would raise.
pub fn of_file(error: io::Error, path: &Bound<'_, PyAny>) -> PyErr {
    let described = |code: i32| -> PyResult<PyErr> {
        let os = path.py().import("os")?;
        let (cause, name) =
            (os.call_method1("strerror", (code,))?, os.call_method1("fspath", (path,))?);
        Ok(PyOSError::new_err((code, cause.unbind(), name.unbind())))
    };
    let code = error.raw_os_error().filter(|_| cfg!(unix));
    code.map_or_else(|| error.into(), |code| described(code).unwrap_or_else(|failure| failure))
}

/// `ValueError` for a checkpoint that is refused, and `OSError` for one that cannot be used.
pub fn of_checkpoint(error: CheckpointError) -> PyErr {
    if error.is_refusal() { invalid(error) } else { PyOSError::new_err(error.to_string()) }
}

/// The exception for a GPU that is missing or has failed.
pub fn of_device(py: Python<'_>, error: DeviceError) -> PyErr {
    let errors = py.import("pavane._errors");
    let error = errors.and_then(|errors| errors.call_method1("DeviceError", (error.to_string(),)));
    error.map_or_else(|failure| failure, PyErr::from_value)
}

/// The exception for a search that was cut short, with what it had found.
pub fn stopped<'py>(
    py: Python<'py>,
    reason: StopReason,
    found: BigUint,
    solutions: impl IntoPyObject<'py>,
    bound: Option<i64>,
) -> PyErr {
    let class = match reason {
        StopReason::TimeLimit => "TimeLimitError",
        StopReason::MemoryLimit => "MemoryLimitError",
        StopReason::Device(error) => return of_device(py, error),
        _ => "StoppedError",
    };
    cut_short(py, class, reason.to_string(), found, solutions, bound)
}

/// As [`stopped`], with a class and a message of its own.
pub fn cut_short<'py>(
    py: Python<'py>,
    class: &str,
    message: String,
    found: BigUint,
    solutions: impl IntoPyObject<'py>,
    bound: Option<i64>,
) -> PyErr {
    let error = py.import("pavane._errors").and_then(|errors| {
        let error = errors.call_method1(class, (message,))?;
        error.setattr("found", found)?;
        error.setattr("solutions", solutions)?;
        error.setattr("bound", bound)?;
        Ok(PyErr::from_value(error))
    });
    error.unwrap_or_else(|failure| failure)
}

/// The exception for a search that failed. `convert` turns the solutions that it had into a list.
pub fn of_search<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    error: SearchError,
    convert: impl FnOnce(&[Solution]) -> PyResult<T>,
) -> PyErr {
    match error {
        SearchError::Stopped { reason, found, solutions, bound, .. } => match convert(&solutions) {
            Ok(solutions) => stopped(py, reason, found, solutions, bound),
            Err(failure) => failure,
        },
        SearchError::Device(error) => of_device(py, error),
        SearchError::Checkpoint(error) => of_checkpoint(error),
        other => invalid(other),
    }
}

/// Turns a panic into an ordinary exception. PyO3's own would slip past `except Exception`.
pub fn catch<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
        PyRuntimeError::new_err(format!("internal error in Pavane: {cause}"))
    })
}
