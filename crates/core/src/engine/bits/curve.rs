//! Weighing an item's options in lanes of one byte, where nothing can be multiplied.
//!
//! The score is a logarithm of the options plus one of the weight. Each item has a table of it for
//! up to 15 options, which one shuffle looks up; every further option adds one point. A dead end
//! scores 0 and a forced move 1, whatever the weight.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64};

/// The points for twice the options, or twice the weight.
const DOUBLING: f32 = 12.0;

/// `DOUBLING * log2(options) - options`, since the options themselves are added again.
const UNWEIGHTED: [u8; 16] = [0, 0, 10, 16, 20, 23, 25, 27, 28, 29, 30, 31, 31, 31, 32, 32];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Curve([u8; 16]);

impl Curve {
    /// The curve of the lightest item.
    pub const LIGHTEST: Self = Self(UNWEIGHTED);

    /// The curve of an item whose weight is so many doublings above the lightest.
    #[inline(always)]
    pub fn new(doublings: f32) -> Self {
        let mut points = UNWEIGHTED.map(|it| it.saturating_add((DOUBLING * doublings) as u8));
        (points[0], points[1]) = (0, 0);
        Self(points)
    }

    pub fn score(self, degree: u32) -> u32 {
        degree.saturating_add(self.0[degree.min(15) as usize].into())
    }

    /// The score in each lane, up to 255.
    #[inline(always)]
    pub fn scores<S: Simd>(&self, degrees: u8x64<S>) -> u8x64<S> {
        let points = u8x64::block_splat(u8x16::load_array_ref(degrees.simd, &self.0));
        degrees.saturating_add(points.swizzle_dyn_within_blocks(degrees.min(15)))
    }
}
