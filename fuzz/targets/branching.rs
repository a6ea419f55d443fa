//! Fuzzes [`pavane_fuzz::branching`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::branching(bytes));
