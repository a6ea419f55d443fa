//! The canonical forms of the classes that have been listed.

use std::mem;

use hashbrown::{HashMap, HashSet};

use crate::{
    StopReason,
    sweep::{Claim, Memory},
};

/// Forms are charged to the memory limit in lots of this many bytes.
const LOT: usize = 1 << 12;

/// What a form takes in the table apart from its options, also while the table grows.
const BYTES_PER_FORM: usize = 80;

/// The size beyond which a table takes milliseconds to free.
const BULKY: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Forms {
    /// One large set would take longer to grow than a search may take to stop.
    shelves: HashMap<u8, HashSet<Box<[u32]>>>,
    bytes: usize,
    claims: Vec<Claim>,
}

impl Forms {
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.shelves.values().flatten().map(|form| &**form)
    }

    /// Adds a form. False if it is there already.
    pub fn insert(&mut self, form: &[u32], memory: &Memory) -> Result<bool, StopReason> {
        let mix = |hash: u32, &option: &u32| (hash ^ option).wrapping_mul(0x9e37_79b9);
        let shelf = self.shelves.entry((form.iter().fold(0, mix) >> 24) as u8).or_default();
        if shelf.contains(form) {
            return Ok(false);
        }
        self.bytes += size_of_val(form) + BYTES_PER_FORM;
        while self.claims.len() * LOT < self.bytes {
            self.claims.push(memory.claim(LOT)?);
        }
        Ok(shelf.insert(form.into()))
    }
}

impl Drop for Forms {
    /// Millions of forms take longer to free than a search may take to stop.
    fn drop(&mut self) {
        if self.bytes > BULKY {
            crate::search::solver::drop_elsewhere(mem::take(&mut self.shelves));
        }
    }
}
