//! A hash of one multiplication a word. Its seed is random, so no fixed input makes it collide.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hash, Hasher};

/// Both the hasher and, holding only the seed, its builder.
#[derive(Clone, Copy)]
pub(crate) struct QuickHash(u64);

impl Default for QuickHash {
    fn default() -> QuickHash {
        QuickHash(RandomState::new().build_hasher().finish())
    }
}

impl QuickHash {
    pub fn of(mut self, value: impl Hash) -> u64 {
        value.hash(&mut self);
        self.finish()
    }

    /// Quicker than `of` for a single word, which it need not take apart into bytes.
    #[inline]
    pub fn of_word(self, word: u64) -> u64 {
        mix(mix(self.0 ^ word))
    }
}

impl BuildHasher for QuickHash {
    type Hasher = QuickHash;

    fn build_hasher(&self) -> QuickHash {
        *self
    }
}

impl Hasher for QuickHash {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rfold(0, |word, &it| word << 8 | u64::from(it));
            self.0 = mix(self.0 ^ word);
        }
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
