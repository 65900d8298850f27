//! The options of an exact-cover problem, as its search engines read them.

use crate::lists::Lists;

/// The colour of an item that an option shares with no other.
pub(crate) const EXCLUSIVE: u32 = 0;

#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    /// Items below this are primary.
    pub primary: usize,
    pub items: usize,
    /// The primary items of each option.
    pub covers: Lists<u32>,
    /// The secondary items of each option, with their colours.
    pub claims: Lists<(u32, u32)>,
}

impl Matrix {
    pub fn new(primary: usize, items: usize) -> Matrix {
        Matrix {
            primary,
            items,
            covers: Lists::new(),
            claims: Lists::new(),
        }
    }

    pub fn options(&self) -> usize {
        self.covers.len()
    }
}
