//! Fuzzes [`pavane_fuzz::dlx`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::dlx(bytes));
