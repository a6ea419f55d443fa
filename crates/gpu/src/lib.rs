//! The GPU kernels of Pavane.
