//! The kernel: one step of the search in each of 64 lanes, with no branch that depends on a node.
//!
//! A step pops 64 nodes. Each takes the first live option of its branch to make a child, and goes
//! back on the stack without that option if it has others to try. Each child then counts the live
//! options of every item, to find that it is dead, or solved, or which item it should branch on.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64};

use super::{
    effects::Effects,
    lookup::Numbers,
    residual::Residual,
    stack::{Above, Stack},
    table::{Layout, Table},
    vector::{CHUNK, LANES, Lanes, Packer},
};

/// How many bytes of `live` share the high byte of their options' numbers.
const PAGE: usize = 32;

/// What became of the children, as masks of lanes.
pub(super) struct Children {
    pub all: u64,
    pub solved: u64,
    /// Those that are neither solved nor dead.
    pub open: u64,
}

/// The first candidate in each lane.
struct Pick<S: Simd> {
    page: u8x64<S>,
    /// Its byte within the page, times 8.
    byte: u8x64<S>,
    /// Its bit within the byte, as a mask; 0 if there was no candidate.
    bit: u8x64<S>,
    /// Whether the node has enough other candidates to be tried again.
    again: u64,
}

#[derive(Default)]
pub(super) struct Kernel {
    /// The children of the last step.
    pub nodes: Vec<Lanes>,
    gathered: Vec<Lanes>,
}

impl Kernel {
    pub fn make_room(&mut self, table: &Table) {
        let width = table.layout.branch + CHUNK;
        if self.nodes.len() < width {
            self.nodes.resize(width, Lanes::ZERO);
            self.gathered.resize(width, Lanes::ZERO);
        }
    }

    #[inline(always)]
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        table: &Table,
        effects: &mut Effects,
        residual: &Residual,
        stack: &mut Stack,
    ) -> Children {
        let (nodes, gathered) = (&mut self.nodes[..], &mut self.gathered[..]);
        let all = stack.pop_lanes();
        let pick = pick(simd, table, stack.above(), all, nodes, gathered);
        let option = Numbers { low: pick.byte + (pick.bit - 1).count_ones(), high: pick.page };
        let option = option.or(pick.bit.simd_ne(0), Numbers::splat(simd, table.options.len()));
        effects.fetch(table, residual, option, all, gathered);
        make_children(simd, table, stack.above(), &pick, nodes, gathered);
        stack.advance(pick.again.count_ones() as usize);
        if !table.is_tight {
            count_uses(simd, table, nodes, gathered);
        }
        if table.curves.is_empty() {
            choose::<S, false>(simd, table, all, nodes)
        } else {
            choose::<S, true>(simd, table, all, nodes)
        }
    }

    /// The number of undecided options in each lane.
    #[inline(always)]
    pub fn sizes<S: Simd>(&self, simd: S, table: &Table) -> [u16; LANES] {
        let mut sizes = [0u16; LANES];
        // A byte can add up the bits of 31 others.
        for bytes in self.nodes[..table.layout.open].chunks(31) {
            let mut sum = u8x64::splat(simd, 0);
            for lanes in bytes {
                sum += lanes.load(simd).count_ones();
            }
            sizes.iter_mut().zip(sum.to_array()).for_each(|(size, sum)| *size += u16::from(sum));
        }
        if table.is_tight {
            let chosen = self.nodes[table.layout.taken].0;
            sizes
                .iter_mut()
                .zip(chosen)
                .for_each(|(size, chosen)| *size = size.wrapping_sub(chosen.into()));
        }
        sizes
    }

    /// The lanes whose nodes have a number of undecided options within a range.
    #[inline(always)]
    pub fn sized_within<S: Simd>(&self, simd: S, table: &Table, least: u16, most: u16) -> u64 {
        let mut within = [0; LANES];
        for (within, size) in within.iter_mut().zip(self.sizes(simd, table)) {
            *within = u8::from(least <= size && size <= most);
        }
        u8x64::load_array(simd, within).simd_ne(0).to_bitmask()
    }
}

/// Finds each parent's first candidate, and copies its live options to `nodes`.
#[inline(always)]
fn pick<S: Simd>(
    simd: S,
    table: &Table,
    mut parents: Above<'_>,
    all: u64,
    nodes: &mut [Lanes],
    gathered: &mut [Lanes],
) -> Pick<S> {
    let Layout { open, branch, width, .. } = table.layout;
    let zero = u8x64::splat(simd, 0);
    let mut field = [zero, zero, u8x64::splat(simd, 1)];
    for (at, value) in field.iter_mut().enumerate() {
        if branch + at < width {
            *value = u8x64::load_array_ref(simd, parents.byte(branch + at));
        }
    }
    let [low, high, need] = field;
    let idle = Numbers::splat(simd, table.no_branch());
    let branch = Numbers { low, high }.or(mask8x64::from_bitmask(simd, all), idle);
    table.candidates.fetch(simd, branch, open, gathered);

    // From the last byte to the first, so that the first one with a candidate wins.
    let (nodes, gathered) = (&mut nodes[..open], &gathered[..open]);
    let (mut page, mut byte, mut bits, mut count) = (zero, zero, zero, zero);
    for first in (0..open.div_ceil(PAGE)).rev().map(|page| page * PAGE) {
        let mut in_page = zero;
        for at in (first..open.min(first + PAGE)).rev() {
            let live = u8x64::load_array_ref(simd, parents.byte(at));
            nodes[at].store(live);
            let candidates = live & gathered[at].load(simd);
            let some = candidates.simd_ne(zero);
            byte = some.select(u8x64::splat(simd, (8 * at) as u8), byte);
            bits = some.select(candidates, bits);
            in_page = in_page.saturating_add(candidates.count_ones());
        }
        page = in_page.simd_ne(zero).select(u8x64::splat(simd, (first / PAGE) as u8), page);
        count = count.saturating_add(in_page);
    }
    Pick { page, byte, bit: bits & (zero - bits), again: count.simd_gt(need).to_bitmask() & all }
}

/// Applies the effects, and packs together the parents that have more to try.
#[inline(always)]
fn make_children<S: Simd>(
    simd: S,
    table: &Table,
    mut parents: Above<'_>,
    pick: &Pick<S>,
    nodes: &mut [Lanes],
    effects: &[Lanes],
) {
    let Layout { open, used, taken, width, .. } = table.layout;
    let (zero, packer) = (u8x64::splat(simd, 0), Packer::new(simd, pick.again));
    for at in open..width {
        let bytes = parents.byte(at);
        let parent = u8x64::load_array_ref(simd, bytes);
        packer.pack(parent, bytes);
        let effect = if at < used { effects[at].load(simd) } else { zero };
        nodes[at].store(parent & !effect);
    }
    let (live, rest) = nodes.split_at_mut(open);
    let (effects, is_tight) = (&effects[..open], table.is_tight);
    if is_tight {
        let chosen = &mut rest[taken - open];
        chosen.store(chosen.load(simd).saturating_add(1));
    }
    for first in (0..open).step_by(PAGE) {
        let bit = pick.page.simd_eq((first / PAGE) as u8).select(pick.bit, zero);
        for at in first..open.min(first + PAGE) {
            let picked = pick.byte.simd_eq((8 * at) as u8).select(bit, zero);
            let parent = live[at].load(simd);
            packer.pack(parent ^ picked, parents.byte(at));
            live[at].store(parent & !effects[at].load(simd));
            if !is_tight {
                let chosen = &mut rest[taken - open + at];
                chosen.store(chosen.load(simd) | picked);
            }
        }
    }
}

/// Counts the chosen option against counted items, and kills the options of those now full.
#[inline(always)]
fn count_uses<S: Simd>(simd: S, table: &Table, nodes: &mut [Lanes], effects: &[Lanes]) {
    let Layout { open, used, .. } = table.layout;
    for (index, branch) in table.branches.iter().enumerate().skip(table.open_count) {
        let holds = has_bit(simd, &effects[open..], index);
        let counter = &mut nodes[used + index - table.open_count];
        let count = holds.select(counter.load(simd).saturating_add(1), counter.load(simd));
        counter.store(count);
        let Some(room) = branch.room else { continue };
        let full = holds & count.simd_eq(room);
        if full.any_true() {
            for segment in table.segments.of(&branch.segments) {
                let lanes = &mut nodes[segment.byte()];
                // Complemented before the splat: after it, LLVM 22 can loop for ever on AVX-512.
                let others = u8x64::splat(simd, !segment.mask());
                lanes.store(full.select(lanes.load(simd) & others, lanes.load(simd)));
            }
        }
    }
}

/// Finds each child's item with the fewest ways to go on, or with the lowest score by the table's
/// curves if it is `WEIGHTED`; the first among equals.
#[inline(always)]
fn choose<S: Simd, const WEIGHTED: bool>(
    simd: S,
    table: &Table,
    all: u64,
    nodes: &mut [Lanes],
) -> Children {
    let Layout { open, used, branch: field, .. } = table.layout;
    let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
    let Numbers { mut low, mut high } = Numbers::splat(simd, table.any_branch());
    let (mut fewest, mut need, mut all_counts) = (!zero, zero, zero);
    let (live, rest) = nodes.split_at(open);
    let counter = table.segments.over(live);

    // Each choice is a minimum, not a selection by `better`, to keep the chain of latencies short.
    for (index, branch) in table.branches.iter().enumerate().skip(table.open_count).rev() {
        let so_far = rest[used - open + index - table.open_count].load(simd);
        let missing = u8x64::splat(simd, branch.need).saturating_sub(so_far);
        let degree = counter.count(simd, &branch.segments).saturating_sub(missing - one);
        let score = if WEIGHTED { table.curves[index].scores(degree) } else { degree };
        let is_open = missing.simd_ne(zero);
        let better = is_open & score.simd_le(fewest);
        fewest = is_open.select(fewest.min(score), fewest);
        need = better.select(missing, need);
        Numbers { low, high } = Numbers::splat(simd, index).or(better, Numbers { low, high });
    }
    for (byte, branches) in table.branches[..table.open_count].chunks(8).enumerate().rev() {
        // The branches' bits pass through the sign bit, last first. One that is found is never 8.
        let mut bits = rest[byte].load(simd) << (8 - branches.len() as u32);
        let (mut found, mut index) =
            (u8x64::splat(simd, 8), u8x64::splat(simd, branches.len() as u8));
        let curves = if WEIGHTED { &table.curves[8 * byte..][..branches.len()] } else { &[] };
        for (at, branch) in branches.iter().enumerate().rev() {
            let degree = counter.count(simd, &branch.segments);
            let score = if WEIGHTED { curves[at].scores(degree) } else { degree };
            let is_open = bits.cast_signed().simd_lt(0);
            (bits, index) = (bits + bits, index - one);
            found = (is_open & score.simd_le(fewest)).select(index, found);
            fewest = is_open.select(fewest.min(score), fewest);
            all_counts |= degree;
        }
        let (better, first) = (found.simd_ne(8), Numbers::splat(simd, 8 * byte));
        need = better.select(one, need);
        Numbers { low, high } =
            Numbers { low: first.low + found, ..first }.or(better, Numbers { low, high });
    }

    let mut solved = need.simd_eq(zero).to_bitmask();
    let alive = all & fewest.simd_ne(zero).to_bitmask();
    if table.is_pure {
        solved |= all_counts.simd_eq(one).to_bitmask();
    } else if !table.is_tight {
        let mut undecided = zero;
        for lanes in live {
            undecided |= lanes.load(simd);
        }
        solved &= undecided.simd_eq(zero).to_bitmask();
    }
    nodes[field].store(low);
    nodes[field + 1].store(high);
    nodes[field + 2].store(need);
    Children { all, solved: alive & solved, open: alive & !solved }
}

#[inline(always)]
fn has_bit<S: Simd>(simd: S, bytes: &[Lanes], bit: usize) -> mask8x64<S> {
    (bytes[bit / 8].load(simd) & (1 << (bit % 8))).simd_ne(0)
}
