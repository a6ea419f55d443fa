//! What `pavane.cluster` passes to Dask and back: a search's [`ledger`] and its tasks, and
//! [`shares`] of a file of Sudoku. Also the merging of a count's [`parts`].

pub mod ledger;
pub mod parts;
pub mod shares;
