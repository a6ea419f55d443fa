//! A stack of nodes, stored byte by byte so that the top 64 load as vectors.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::vector::{LANES, Lanes, Packer};

#[derive(Default)]
pub(super) struct Stack {
    /// Byte `i` of node `n` is at `i * capacity + n`.
    bytes: Vec<u8>,
    width: usize,
    capacity: usize,
    len: usize,
}

/// The 64 places above the top of a stack, of which there are always that many.
pub(super) struct Above<'a> {
    bytes: &'a mut [u8],
    stride: usize,
}

impl Above<'_> {
    /// One byte of each of the places.
    #[inline(always)]
    pub fn byte(&mut self, byte: usize) -> &mut [u8; LANES] {
        let start = byte * self.stride;
        (&mut self.bytes[start..start + LANES]).try_into().expect("the range has 64 bytes")
    }
}

impl Stack {
    /// Empties the stack, for nodes of `width` bytes.
    pub fn reset(&mut self, width: usize) {
        (self.width, self.len) = (width, 0);
        self.capacity = (self.bytes.len() / width / LANES).clamp(3, 63).saturating_sub(1) | 1;
        self.capacity *= LANES;
        if self.bytes.len() < width * self.capacity {
            self.bytes.resize(width * self.capacity, 0);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Removes up to 64 nodes, which stay readable through [`above`](Self::above), and returns
    /// the mask of their lanes.
    #[inline(always)]
    pub fn pop_lanes(&mut self) -> u64 {
        let count = self.len.min(LANES);
        self.len -= count;
        u64::MAX.unbounded_shr((LANES - count) as u32)
    }

    #[inline(always)]
    pub fn above(&mut self) -> Above<'_> {
        Above { bytes: &mut self.bytes[self.len..], stride: self.capacity }
    }

    /// Pushes the nodes in the `chosen` lanes.
    #[inline(always)]
    pub fn push_lanes<S: Simd>(&mut self, simd: S, nodes: &[Lanes], chosen: u64) {
        if chosen == 0 {
            return;
        }
        let (packer, nodes) = (Packer::new(simd, chosen), &nodes[..self.width]);
        let mut above = self.above();
        for (at, lanes) in nodes.iter().enumerate() {
            packer.pack(lanes.load(simd), above.byte(at));
        }
        self.advance(chosen.count_ones() as usize);
    }

    /// Keeps, of each 64 nodes, those in the lanes of a new mask.
    #[inline(always)]
    pub fn retain<S: Simd>(&mut self, simd: S, mut mask: impl FnMut() -> u64) {
        let len = std::mem::take(&mut self.len);
        for first in (0..len).step_by(LANES) {
            let kept = mask() & u64::MAX >> (first + LANES).saturating_sub(len);
            let packer = Packer::new(simd, kept);
            for byte in 0..self.width {
                let start = byte * self.capacity + first;
                let lanes = u8x64::from_slice(simd, &self.bytes[start..start + LANES]);
                packer.pack(lanes, self.above().byte(byte));
            }
            self.len += kept.count_ones() as usize;
        }
    }

    /// Pushes the first `count` places above the top.
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.len += count;
        if self.len + LANES > self.capacity {
            self.grow();
        }
    }

    pub fn pop(&mut self, node: &mut Vec<u8>) -> bool {
        let Some(top) = self.len.checked_sub(1) else { return false };
        self.read(top, node);
        self.len = top;
        true
    }

    /// Removes the oldest node, which is the nearest to the root.
    pub fn pop_bottom(&mut self, node: &mut Vec<u8>) -> bool {
        if self.is_empty() {
            return false;
        }
        self.read(0, node);
        for column in self.bytes.chunks_exact_mut(self.capacity).take(self.width) {
            column.copy_within(1..self.len, 0);
        }
        self.len -= 1;
        true
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Copies a node, counting from the oldest.
    pub fn read(&self, index: usize, node: &mut Vec<u8>) {
        node.clear();
        node.extend((0..self.width).map(|byte| self.bytes[byte * self.capacity + index]));
    }

    /// The capacity stays an odd number of cache lines, so that the columns' tops fall into
    /// different sets of the cache.
    #[cold]
    fn grow(&mut self) {
        let capacity = 2 * self.capacity + LANES;
        let mut bytes = vec![0; self.width * capacity];
        for (new, old) in bytes.chunks_exact_mut(capacity).zip(self.bytes.chunks(self.capacity)) {
            new[..self.len].copy_from_slice(&old[..self.len]);
        }
        (self.bytes, self.capacity) = (bytes, capacity);
    }
}
