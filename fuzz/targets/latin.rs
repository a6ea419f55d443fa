//! Fuzzes [`pavane_fuzz::latin`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::latin(bytes));
