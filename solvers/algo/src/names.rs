//! Numbers for names, so that the rest of a solver can work with indices.

use std::ops::Index;

use crate::collections::hash::QuickHash;

/// An empty slot. Not 0: lazily zeroed memory faults twice, when read and when written.
const FREE: u128 = u128::MAX;
/// A name of up to this many bytes is its own key, so finding it touches nothing but the table.
const SHORT: usize = 11;
/// `add_all` looks up so many names together.
const BATCH: usize = 128;

/// Numbers distinct names from 0, in the order first seen. A look-up costs O(the name's length).
///
/// Indexing by a number gives its name back, and panics if no name has it.
///
/// ```
/// let mut names = algo::names::Names::new();
/// assert_eq!([names.add("Oslo"), names.add("Rome"), names.add("Oslo")], [0, 1, 0]);
/// assert_eq!((names.find("Paris"), &names[1]), (None, "Rome"));
/// ```
#[derive(Clone, Default)]
pub struct Names {
    /// All names joined, and where each ends.
    text: String,
    ends: Vec<usize>,
    /// An open-addressed table, at most five eighths full. A slot is a key, then 32 bits of number.
    slots: Vec<u128>,
    hash: QuickHash,
}

impl Names {
    /// No names yet.
    pub fn new() -> Names {
        Names::default()
    }

    /// The number of `name`, which gets the next one if it is new.
    #[inline]
    pub fn add(&mut self, name: &str) -> u32 {
        self.add_with_key(name, self.key(name))
    }

    #[inline]
    fn add_with_key(&mut self, name: &str, key: u128) -> u32 {
        if 8 * self.len() >= 5 * self.slots.len() {
            self.grow();
        }
        let slot = self.slot(key, name);
        if self.slots[slot] == FREE {
            self.slots[slot] = key << 32 | self.len() as u128;
            self.text.push_str(name);
            self.ends.push(self.text.len());
        }
        self.slots[slot] as u32
    }

    /// Like [`add`](Names::add) on each in turn, but faster on millions of names: it looks several
    /// up before using any, so that their cache misses overlap.
    pub fn add_all<'a>(
        &mut self,
        names: impl IntoIterator<Item = &'a str>,
        numbers: &mut Vec<u32>,
    ) {
        let mut names = names.into_iter();
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            batch.extend(names.by_ref().take(BATCH).map(|name| {
                let key = self.key(name);
                (name, key, self.home(key) as u128)
            }));
            if batch.is_empty() {
                return;
            }
            // This loop does nothing but read, so that many reads are under way at once.
            for (_, _, entry) in &mut batch {
                *entry = self.slots.get(*entry as usize).map_or(FREE, |&entry| entry);
            }
            numbers.extend(batch.drain(..).map(|(name, key, entry)| {
                let is_known = entry >> 32 == key && name.len() <= SHORT;
                if is_known { entry as u32 } else { self.add_with_key(name, key) }
            }));
        }
    }

    /// The number of `name`, if it was added.
    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        let entry = (!self.is_empty()).then(|| self.slots[self.slot(self.key(name), name)])?;
        (entry != FREE).then_some(entry as u32)
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// A short name after a leading 1 bit, or else the hash of the name with a higher bit set.
    #[inline]
    fn key(&self, name: &str) -> u128 {
        match name.len() {
            0..=SHORT => name.bytes().fold(1, |key, byte| key << 8 | u128::from(byte)),
            _ => u128::from(self.hash.of(name)) | 1 << 90,
        }
    }

    /// Where `name` is, or else the free slot where it belongs.
    #[inline]
    fn slot(&self, key: u128, name: &str) -> usize {
        self.probe(key, |entry| {
            entry >> 32 == key && (name.len() <= SHORT || &self[entry as u32] == name)
        })
    }

    #[inline]
    fn probe(&self, key: u128, is_match: impl Fn(u128) -> bool) -> usize {
        let mut slot = self.home(key);
        while self.slots[slot] != FREE && !is_match(self.slots[slot]) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline]
    fn home(&self, key: u128) -> usize {
        let hash = self.hash.of_word(self.hash.of_word((key >> 64) as u64) ^ key as u64);
        hash as usize & self.slots.len().wrapping_sub(1)
    }

    #[cold]
    fn grow(&mut self) {
        // While the table is small, moving its entries costs more than spare room does.
        let factor = if self.len() < 1 << 12 { 4 } else { 2 };
        let empty = vec![FREE; factor * self.slots.len().max(8)];
        for entry in std::mem::replace(&mut self.slots, empty) {
            if entry != FREE {
                let slot = self.probe(entry >> 32, |_| false);
                self.slots[slot] = entry;
            }
        }
    }
}

impl Index<u32> for Names {
    type Output = str;

    #[inline]
    fn index(&self, number: u32) -> &str {
        let start = number.checked_sub(1).map_or(0, |it| self.ends[it as usize]);
        &self.text[start..self.ends[number as usize]]
    }
}
