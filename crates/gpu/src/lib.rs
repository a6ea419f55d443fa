//! The GPU kernels of Pavane, and the conveyor that feeds them.
//!
//! Programs should depend on the `pavane` crate, and choose `Engine::Gpu` there.
//!
//! A kernel runs small independent *tasks*: a [`sudoku`] puzzle, or a [`cover`] table. Tasks travel
//! in parcels to the device, where workers take them from a queue. A task either finishes or is
//! given up whole, so the caller never has to know how far it came.

#![cfg_attr(not(feature = "wgpu"), allow(dead_code))]

mod adapter;
mod conveyor;
pub mod cover;
#[cfg_attr(not(feature = "wgpu"), path = "no_device.rs")]
mod device;
mod error;
#[cfg(feature = "wgpu")]
#[doc(hidden)]
pub mod faults;
mod kernel;
mod parcel;
pub mod sudoku;

pub use adapter::{Device, DeviceKind, devices};
pub use conveyor::open;
pub use error::DeviceError;
