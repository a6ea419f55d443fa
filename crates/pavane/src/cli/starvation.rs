//! Ending with the exit code of a memory limit when the system refuses an allocation.
//!
//! Rust and C++ both abort then. Wrapping the allocator would not do: it cannot tell those
//! allocations from the ones whose failure a search recovers from.

use std::io;

use signal_hook::{consts::SIGABRT, low_level};

use super::exit::Exit;

const MESSAGE: &[u8] = b"stopped: out of memory; the run is unfinished\n";

/// Any other abort takes its course.
pub fn watch() -> io::Result<()> {
    let handler = || {
        // An abort runs this on its own thread, where the failed call has left its error number.
        if io::Error::last_os_error().kind() == io::ErrorKind::OutOfMemory {
            let _ = rustix::io::write(io::stderr(), MESSAGE);
            low_level::exit(Exit::Limit as i32);
        }
    };
    // SAFETY: The handler reads `errno` and calls `write` and `_exit`, which are safe in a signal
    // handler. It neither allocates nor panics.
    unsafe { low_level::register(SIGABRT, handler) }.map(drop)
}
