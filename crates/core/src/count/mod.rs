//! Counting by the cheapest means.
//!
//! A count starts as a plain walk, which settles most problems. If that goes on, the problem is
//! split into independent parts, whose counts multiply. Each part is a [`race`] between the walk and
//! the [`scouts`], which try a sweep and symmetry on a share of the work.

mod approach;
mod counter;
mod forecast;
mod formula;
mod method;
mod plan;
mod preview;
mod race;
mod scouts;
mod sweeps;
mod tour;

pub use approach::Approach;
pub(crate) use counter::{Counter, Trial};
pub(crate) use forecast::Forecast;
pub(crate) use formula::{Formula, factorial};
pub use method::{Method, UnknownMethod};
pub(crate) use plan::{Sum, Term, product};
pub(crate) use preview::Preview;
pub(crate) use tour::{Appraiser, Tour};
