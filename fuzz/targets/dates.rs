//! Fuzzes [`pavane_fuzz::dates`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::dates(bytes));
