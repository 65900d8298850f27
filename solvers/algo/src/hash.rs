//! A hash of one multiplication a word. Its seed is random, so no fixed input makes it collide.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};

/// Both the hasher and, holding only the seed, its builder.
#[derive(Clone, Copy)]
pub(crate) struct QuickHash(u64);

impl Default for QuickHash {
    fn default() -> QuickHash {
        QuickHash(RandomState::new().build_hasher().finish())
    }
}

impl QuickHash {
    #[inline]
    pub fn of(mut self, bytes: &[u8]) -> u64 {
        self.write(bytes);
        self.finish()
    }
}

impl BuildHasher for QuickHash {
    type Hasher = QuickHash;

    #[inline]
    fn build_hasher(&self) -> QuickHash {
        *self
    }
}

impl Hasher for QuickHash {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let chunks = bytes.chunks_exact(8);
        let rest = chunks.remainder().iter();
        for chunk in chunks {
            let mut word = [0; 8];
            word.copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
        self.write_u64(rest.fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(u64::from(word));
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }

    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0)
    }
}

/// Spreads every bit of `word` over the result.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}
