//! Fuzzes [`pavane_fuzz::jigsaw`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::jigsaw(bytes));
