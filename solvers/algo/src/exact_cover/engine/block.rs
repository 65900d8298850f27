//! Sixteen byte lanes. At opt-level 3, loops over them become vector instructions.

use std::slice::IterMut;

pub(crate) const LANES: usize = 16;
/// The size that a covered item shows.
pub(crate) const COVERED: u8 = u8::MAX;
pub(crate) const BITS: usize = 8 * LANES;
pub(crate) const EMPTY: Block = Block([0; LANES]);
pub(crate) const FULL: Block = Block([!0; LANES]);

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Block(pub [u8; LANES]);

impl Block {
    #[inline(always)]
    pub fn zip(mut self, other: Block, combine: impl Fn(u8, u8) -> u8) -> Block {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// The lanes that hold `size`, numbered on from those of the groups before `group`.
    ///
    /// XOR turns those bytes into 0. Adding 127 to the low seven bits of any other carries into its
    /// top bit, unless that is set already; so the inverse has one bit in each byte that was equal.
    #[inline(always)]
    pub fn lanes(self, group: usize, size: u8) -> impl Iterator<Item = usize> {
        const LOW: u128 = u128::MAX / 255 * 127;
        let difference = u128::from_le_bytes(self.0) ^ u128::from_le_bytes([size; LANES]);
        let mut equal = !(((difference & LOW) + LOW) | difference | LOW);
        std::iter::from_fn(move || {
            let lane = group * LANES + equal.trailing_zeros() as usize / 8;
            equal &= equal.checked_sub(1)?;
            Some(lane)
        })
    }
}

/// Counts the options in each lane, as the blocks of a state go by.
pub(crate) struct Sizer<'a> {
    sum: Block,
    least: Block,
    sizes: IterMut<'a, Block>,
}

impl Sizer<'_> {
    pub fn new(sizes: &mut [Block]) -> Sizer<'_> {
        Sizer { sum: EMPTY, least: FULL, sizes: sizes.iter_mut() }
    }

    #[inline(always)]
    pub fn add(&mut self, block: Block, ends_group: bool) {
        self.sum = self.sum.zip(block, |a, b| a.saturating_add(b.count_ones() as u8));
        if ends_group {
            // Taking off the open bit wraps an empty lane round to `COVERED`.
            let size = self.sum.zip(FULL, u8::wrapping_add);
            self.sum = EMPTY;
            self.least = self.least.zip(size, u8::min);
            *self.sizes.next().expect("a place for each group") = size;
        }
    }

    #[inline(always)]
    pub fn least(&self) -> u8 {
        self.least.0.iter().copied().fold(COVERED, u8::min)
    }
}

/// Sets `bit` of the vector that begins at block `start`.
#[inline(always)]
pub(crate) fn set(blocks: &mut [Block], start: usize, bit: usize) {
    blocks[start + bit / BITS].0[bit / 8 % LANES] |= 1 << (bit % 8);
}
