//! Fuzzes [`pavane_fuzz::matrix`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::matrix(bytes));
