//! The options of an exact-cover problem, as the searches read them.

use crate::collections::hash::QuickHash;
use crate::collections::lists::Lists;

/// The shade of an item that an option shares with no other.
pub(crate) const EXCLUSIVE: u32 = 0;

#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    pub primary: usize,
    pub items: usize,
    /// A shade is one colour of one item. They are numbered from 1.
    pub shades: usize,
    /// Each option's primary items, and its secondary ones with their shades.
    pub covers: Lists<u32>,
    pub claims: Lists<(u32, u32)>,
}

impl Matrix {
    pub fn mean_length(&self) -> usize {
        (self.covers.total() + self.claims.total()) / self.covers.len().max(1) + 1
    }

    #[inline]
    pub fn entries(&self, option: u32) -> impl Iterator<Item = (u32, u32)> + Clone + '_ {
        let covers = self.covers[option as usize].iter();
        let claims = self.claims[option as usize].iter().copied();
        covers.map(|&item| (item, EXCLUSIVE)).chain(claims)
    }

    /// Visits the items of `option`, and its shades, numbered on from the items.
    #[inline]
    pub fn features(&self, option: u32, mut visit: impl FnMut(usize)) {
        self.entries(option).for_each(|(item, shade)| {
            visit(item as usize);
            if shade != EXCLUSIVE {
                visit(self.items + shade as usize);
            }
        });
    }

    /// For each option, the sum of a random number for each feature. Sets of options with equal
    /// sums leave the same subproblem.
    pub fn keys(&self) -> Vec<u128> {
        let (high, low) = (QuickHash::default(), QuickHash::default());
        let random = |it| u128::from(high.of(it)) << 64 | u128::from(low.of(it));
        let mut keys = vec![0u128; self.covers.len()];
        for (option, key) in (0..).zip(&mut keys) {
            self.features(option, |it| *key = key.wrapping_add(random(it)));
        }
        keys
    }
}
