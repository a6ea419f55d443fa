//! Asking for much memory in ways that can fail with `MemoryError`. Rust's own way is to abort.

use pyo3::{exceptions::PyMemoryError, prelude::*};

/// Less than this is taken for granted: without it, the interpreter could not go on either.
const MUCH: usize = 4 << 20;

/// Makes room for more elements, which are these `nouns`.
#[inline]
pub fn reserve<T>(list: &mut Vec<T>, more: usize, nouns: &str) -> PyResult<()> {
    let refusal = |_| PyMemoryError::new_err(format!("there is no room for so many {nouns}"));
    list.try_reserve(more).map_err(refusal)
}

/// Fails unless the system would grant so many bytes, which the library is about to ask for.
pub fn check(bytes: usize, nouns: &str) -> PyResult<()> {
    let mut trial = Vec::<u8>::new();
    reserve(&mut trial, if bytes < MUCH { 0 } else { bytes }, nouns)?;
    // An allocation that is never used could be optimised away.
    std::hint::black_box(&trial);
    Ok(())
}

/// As [`check`], for a problem of this size and one engine.
pub fn for_problem(items: usize, options: usize, entries: usize) -> PyResult<()> {
    let parts = [(items, 64), (options, 16), (entries, 16)];
    let bytes =
        parts.iter().fold(0usize, |sum, &(n, each)| sum.saturating_add(n.saturating_mul(each)));
    check(bytes, "items and options")
}

/// An empty list with room for the bytes of a large array.
///
/// Like NumPy, this asks for huge pages. Filling small ones takes half as long as solving easy Sudoku.
pub fn for_array(bytes: usize) -> PyResult<Vec<u8>> {
    let mut room = Vec::<u8>::new();
    reserve(&mut room, bytes, "cells")?;
    #[cfg(target_os = "linux")]
    if bytes >= MUCH {
        const HUGE_PAGE: usize = 2 << 20;
        let skipped = room.as_ptr().align_offset(HUGE_PAGE);
        let pages = &mut room.spare_capacity_mut()[skipped..];
        // SAFETY: the range lies within the list, and the advice leaves its contents alone.
        unsafe { libc::madvise(pages.as_mut_ptr().cast(), pages.len(), libc::MADV_HUGEPAGE) };
    }
    Ok(room)
}
