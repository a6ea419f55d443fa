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

/// Has the system supply the pages for so many further bytes at once, which spares a fault for each.
///
/// Huge pages would be faster on some machines, but five times slower in a virtual one that hands
/// free memory back to its host.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables, clippy::ptr_arg))]
pub fn prepare(list: &mut Vec<u8>, bytes: usize) {
    #[cfg(target_os = "linux")]
    {
        /// No system has larger small pages.
        const PAGE: usize = 64 << 10;
        let spare = list.spare_capacity_mut();
        let start = spare.as_ptr().align_offset(PAGE).min(spare.len());
        let length = bytes.next_multiple_of(PAGE).min(spare.len() - start);
        let first = spare[start..].as_mut_ptr().cast();
        // SAFETY: the range lies within the list, and the advice leaves its contents alone.
        unsafe { libc::madvise(first, length, libc::MADV_POPULATE_WRITE) };
    }
}
