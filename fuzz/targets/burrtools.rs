//! Fuzzes [`pavane_fuzz::burrtools`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::burrtools(bytes));
