//! The entries of a journal that belong to one search.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};

use super::{Fingerprint, Journal};
use crate::{Problem, search::job::Settings};

pub(crate) struct Page {
    pub journal: Arc<Journal>,
    key: String,
}

/// A key and a value, ready to be posted.
pub(crate) struct Entry(pub(super) String, pub(super) Box<RawValue>);

impl Page {
    /// The page of one kind of search of a problem, if the settings have a journal.
    pub fn new(settings: &Settings, kind: &str, problem: &Problem) -> Option<Self> {
        let journal = settings.journal.clone()?;
        Some(Self { journal, key: format!("{kind} {}", Fingerprint::of_problem(problem)) })
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.journal.read(&format!("{} {name}", self.key))
    }

    pub fn entry(&self, name: &str, value: &impl Serialize) -> Entry {
        let value = to_raw_value(value).expect("stored values have only text as keys");
        Entry(format!("{} {name}", self.key), value)
    }

    pub fn post(&self, name: &str, value: &impl Serialize) {
        self.journal.post([self.entry(name, value)]);
    }
}
