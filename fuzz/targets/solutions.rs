//! Fuzzes [`pavane_fuzz::solutions`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::solutions(bytes));
