//! Compact storage for millions of short strings.

use std::{hash::BuildHasher, hint::black_box, ops::Range};

use hashbrown::{DefaultHashBuilder, HashTable, hash_table};

/// A list of strings in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Strings {
    text: String,
    ends: Vec<usize>,
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, string: &str) {
        self.text.push_str(string);
        self.ends.push(self.text.len());
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[self.span(index)]
    }

    #[inline]
    fn span(&self, index: usize) -> Range<usize> {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        start..self.ends[index]
    }
}

/// Distinct strings, numbered in order of arrival and found by their text.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    pub strings: Strings,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Names {
    /// `c1`, `c2` and so on.
    pub fn of_columns(columns: usize) -> Self {
        let mut names = Self::default();
        names.reserve(columns);
        for number in 1..=columns {
            names.intern(&format!("c{number}"));
        }
        names
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        let same = |&number: &u32| self.strings.get(number as usize) == name;
        self.numbers.find(self.hasher.hash_one(name), same).copied()
    }

    /// Brings into the cache what finding these names will read. Each step is taken for all the
    /// names before the next, so that the waits for memory overlap. Returns the likely numbers.
    pub fn preload<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<u32> {
        let hashes: Vec<u64> = names.map(|name| self.hasher.hash_one(name)).collect();
        let likely: Vec<&u32> =
            hashes.iter().filter_map(|&hash| self.numbers.iter_hash(hash).next()).collect();
        let numbers: Vec<u32> = likely.into_iter().copied().collect();
        let spans: Vec<_> = numbers.iter().map(|&n| self.strings.span(n as usize)).collect();
        // Comparing a short name loads a whole vector, which may reach into the next cache line.
        let byte = |at: usize| self.strings.text.as_bytes().get(at).copied().unwrap_or(0);
        black_box(spans.iter().fold(0, |sum, span| sum ^ byte(span.start) ^ byte(span.start + 31)));
        numbers
    }

    /// Makes room for more names, which spares hashing them again as the table grows.
    pub fn reserve(&mut self, more: usize) {
        let Self { strings, numbers, hasher } = self;
        strings.ends.reserve(more);
        strings.text.reserve(4 * more);
        numbers.reserve(more, |&number| hasher.hash_one(strings.get(number as usize)));
    }

    /// The number of `name`, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> u32 {
        let Self { strings, numbers, hasher } = self;
        let same = |&number: &u32| strings.get(number as usize) == name;
        let rehash = |&number: &u32| hasher.hash_one(strings.get(number as usize));
        match numbers.entry(hasher.hash_one(name), same, rehash) {
            hash_table::Entry::Occupied(known) => *known.get(),
            hash_table::Entry::Vacant(place) => {
                let number = *place.insert(strings.len() as u32).get();
                strings.push(name);
                number
            }
        }
    }
}
