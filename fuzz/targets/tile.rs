//! Fuzzes [`pavane_fuzz::tile`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::tile(bytes));
