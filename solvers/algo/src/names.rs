//! Numbers for names, so that the rest of a solver can work with indices.

use std::ops::Index;

use crate::hash::QuickHash;

/// The key of an empty slot. Not 0: lazily zeroed memory faults twice, when read and when written.
const FREE: u64 = u64::MAX;

/// Numbers distinct names from 0, in the order first seen. A look-up costs O(the name's length).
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
    /// An open-addressed table, at most half full, of keys and numbers.
    slots: Vec<(u64, u32)>,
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
        self.find(name).unwrap_or_else(|| {
            if 2 * self.len() >= self.slots.len() {
                let empty = vec![(FREE, 0); 4 * self.len().max(8)];
                let entries = std::mem::replace(&mut self.slots, empty).into_iter();
                entries.filter(|it| it.0 != FREE).for_each(|it| self.insert(it));
            }
            let number = self.len() as u32;
            self.insert((self.key(name), number));
            self.text.push_str(name);
            self.ends.push(self.text.len());
            number
        })
    }

    /// The number of `name`, if it was added.
    #[inline]
    pub fn find(&self, name: &str) -> Option<u32> {
        let key = self.key(name);
        let slots = self.probe(key).map_while(|slot| self.slots.get(slot));
        let mut taken = slots.take_while(|slot| slot.0 != FREE);
        Some(taken.find(|it| it.0 == key && (name.len() < 8 || &self[it.1] == name))?.1)
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// A short name is its own key, so finding it touches nothing but the table.
    #[inline]
    fn key(&self, name: &str) -> u64 {
        match name.len() {
            0..=7 => name.bytes().fold(1, |key, it| key << 8 | u64::from(it)),
            _ => self.hash.of(name) >> 2 | 1 << 62,
        }
    }

    #[inline]
    fn probe(&self, key: u64) -> impl Iterator<Item = usize> {
        let (start, mask) = (self.hash.of(key) as usize, self.slots.len().max(1) - 1);
        (start & mask..).map(move |slot| slot & mask)
    }

    fn insert(&mut self, entry: (u64, u32)) {
        let free = self.probe(entry.0).find(|&slot| self.slots[slot].0 == FREE);
        self.slots[free.expect("a free slot")] = entry;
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
