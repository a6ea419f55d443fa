//! Fuzzes [`pavane_fuzz::sudoku`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pavane_fuzz::sudoku(bytes));
