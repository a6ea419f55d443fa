//! Fuzzes [`pavane_fuzz::graph`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::graph(bytes));
