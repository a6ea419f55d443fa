//! Every page of the manual as the documentation of a module, so that its Rust examples are tests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
