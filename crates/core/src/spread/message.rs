//! What passes between a ledger and its workers. Both must be of the same release.

use std::time::Duration;

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use crate::{
    Batch, OptionId,
    checkpoint::stored::{self, Flaw, RELEASE, digits},
    engine::Pile,
};

/// Bytes or text that are not what they should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(pub(super) String);

/// Some cubes for a [`Worker`](super::Worker) to count or list.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub(super) id: u64,
    /// The fingerprint of the brief, and the position of the problem in it.
    pub(super) brief: String,
    pub(super) account: usize,
    pub(super) cubes: Pile,
    /// Into how many tasks its rest is to be divided.
    pub(super) heirs: usize,
}

/// What a task found, and what is left of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub(super) id: u64,
    pub(super) found: Vec<Found>,
    pub(super) rest: Vec<Pile>,
    pub(super) work: u64,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    #[serde(serialize_with = "write_batch", deserialize_with = "read_batch")]
    pub(super) solutions: Batch,
}

/// The position of a term, and what to add to its count.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Found(pub usize, #[serde(with = "digits")] pub BigUint);

impl Task {
    /// A number that no other task has.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The task, for another process.
    pub fn to_bytes(&self) -> Vec<u8> {
        pack("task", self)
    }

    /// Undoes [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        unpack("task", bytes)
    }
}

impl Report {
    /// That of its task.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The solutions, if the goal is to list them. They are new only if the ledger
    /// [records](super::Ledger::record) this report.
    pub fn solutions(&self) -> &Batch {
        &self.solutions
    }

    /// The time that the worker took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The report, for another process.
    pub fn to_bytes(&self) -> Vec<u8> {
        pack("report", self)
    }

    /// Undoes [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        unpack("report", bytes)
    }
}

pub(super) fn pack(kind: &str, value: &impl Serialize) -> Vec<u8> {
    stored::seal(kind, RELEASE, value)
}

pub(super) fn unpack<T: DeserializeOwned>(kind: &str, bytes: &[u8]) -> Result<T, Unreadable> {
    stored::unseal(kind, RELEASE, bytes).map_err(|flaw| {
        Unreadable(match flaw {
            Flaw::OtherKind => format!("this is not a {kind}"),
            Flaw::Damaged => format!("the {kind} is damaged"),
            Flaw::Version(other) => {
                format!("the {kind} comes from Pavane {other}, and this is Pavane {RELEASE}")
            }
        })
    })
}

fn write_batch<S: Serializer>(batch: &Batch, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(batch.iter())
}

fn read_batch<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Batch, D::Error> {
    let mut batch = Batch::default();
    Vec::<Vec<OptionId>>::deserialize(deserializer)?.iter().for_each(|it| batch.push(it));
    Ok(batch)
}
