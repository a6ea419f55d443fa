//! Fuzzes [`pavane_fuzz::json`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::json(bytes));
