//! Fuzzes [`pavane_fuzz::spp`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::spp(bytes));
