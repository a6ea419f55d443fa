//! Fuzzes [`pavane_fuzz::rota`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::rota(bytes));
