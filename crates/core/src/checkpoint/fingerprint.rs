//! Hashes that stay the same on every machine and in every release: 128 bits of XXH3.

use twox_hash::XxHash3_128;

use crate::{ItemKind, Problem};

/// Bytes are hashed in blocks of about this size.
const BLOCK: usize = 1 << 14;

/// A hash in the making.
#[derive(Default)]
pub(crate) struct Fingerprint {
    hasher: XxHash3_128,
    pending: Vec<u8>,
}

impl Fingerprint {
    pub fn of_bytes(bytes: &[u8]) -> String {
        format!("{:032x}", XxHash3_128::oneshot(bytes))
    }

    /// That of the items, the options, their names and their costs.
    pub fn of_problem(problem: &Problem) -> String {
        let mut print = Self::default();
        print.number(problem.item_count() as u32);
        for item in problem.items() {
            print.text(problem.item_name(item));
            match problem.kind(item) {
                ItemKind::Primary(times) => print.list([times.lo].into_iter().chain(times.hi)),
                ItemKind::Secondary => print.list([]),
            }
        }
        for option in problem.options() {
            print.list(problem.option_items(option).iter().map(|item| item.0));
            if problem.colour_count() > 0 {
                for entry in problem.entries(option) {
                    print.text(entry.colour.map_or("", |colour| problem.colour_name(colour)));
                }
            }
            print.bytes(&problem.cost(option).to_le_bytes());
        }
        print.finish()
    }

    pub fn number(&mut self, number: u32) {
        self.bytes(&number.to_le_bytes());
    }

    /// Adds numbers, and a mark for their end.
    pub fn list(&mut self, numbers: impl IntoIterator<Item = u32>) {
        numbers.into_iter().for_each(|number| self.number(number));
        self.number(u32::MAX);
    }

    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u32);
        self.bytes(text.as_bytes());
    }

    pub fn finish(mut self) -> String {
        self.hasher.write(&self.pending);
        format!("{:032x}", self.hasher.finish_128())
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= BLOCK {
            self.hasher.write(&self.pending);
            self.pending.clear();
        }
    }
}
