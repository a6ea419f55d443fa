//! Tasks on their way to the device and back.

use std::sync::mpsc::Sender;

/// The most words in a parcel, which is the size of the *bay* that holds it on the device.
pub(crate) const BAY_WORDS: usize = 1 << 16;

/// The first word of a task's record once the task has been given up.
pub(crate) const GIVEN_UP: u32 = u32::MAX;

/// A record for each task, and then whatever the records refer to. The kernel writes each result
/// over its record, and only the records come back.
#[derive(Debug, Default)]
pub(crate) struct Parcel {
    pub words: Vec<u32>,
    pub tasks: usize,
    /// The words in a record.
    pub stride: usize,
    /// The sender's own number for it.
    pub label: usize,
}

impl Parcel {
    pub fn records(&self) -> &[u32] {
        &self.words[..self.tasks * self.stride]
    }
}

/// A parcel with its return address.
pub(crate) struct Consignment {
    pub parcel: Parcel,
    pub sender: Sender<Parcel>,
}
