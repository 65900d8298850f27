//! Numbers for names, so that the rest of a solver can work with indices.

use std::ops::Index;

use crate::hash::QuickHash;

/// Numbers distinct names from 0, in the order first seen. A look-up costs O(the name's length).
///
/// ```
/// let mut names = algo::names::Names::new();
/// assert_eq!([names.add("Oslo"), names.add("Rome"), names.add("Oslo")], [0, 1, 0]);
/// assert_eq!(names.find("Paris"), None);
/// assert_eq!(&names[1], "Rome");
/// ```
#[derive(Clone)]
pub struct Names {
    /// All names joined: name `i` is `text[starts[i]..starts[i + 1]]`.
    text: String,
    starts: Vec<usize>,
    /// An open-addressed table, at most half full, of a hash and a number plus one.
    slots: Vec<(u32, u32)>,
    hash: QuickHash,
}

impl Default for Names {
    fn default() -> Names {
        Names::new()
    }
}

impl Names {
    /// No names yet.
    pub fn new() -> Names {
        Names {
            text: String::new(),
            starts: vec![0],
            slots: vec![(0, 0); 64],
            hash: QuickHash::default(),
        }
    }

    /// The number of `name`, which gets the next one if it is new.
    pub fn add(&mut self, name: &str) -> u32 {
        let hash = self.hash.of(name.as_bytes()) as u32;
        self.probe(name, hash).unwrap_or_else(|free| {
            self.text.push_str(name);
            self.starts.push(self.text.len());
            self.slots[free] = (hash, self.len() as u32);
            if 2 * self.len() > self.slots.len() {
                self.grow();
            }
            self.len() as u32 - 1
        })
    }

    /// The number of `name`, if it was added.
    pub fn find(&self, name: &str) -> Option<u32> {
        self.probe(name, self.hash.of(name.as_bytes()) as u32).ok()
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name's number, or else the free slot where it belongs.
    fn probe(&self, name: &str, hash: u32) -> Result<u32, usize> {
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot] {
                (_, 0) => return Err(slot),
                (stored, next) if stored == hash && &self[next - 1] == name => return Ok(next - 1),
                _ => slot += 1,
            }
        }
    }

    fn grow(&mut self) {
        let mut slots = vec![(0, 0); 2 * self.slots.len()];
        let mask = slots.len() - 1;
        for &entry in self.slots.iter().filter(|entry| entry.1 != 0) {
            let mut slot = entry.0 as usize & mask;
            while slots[slot].1 != 0 {
                slot = (slot + 1) & mask;
            }
            slots[slot] = entry;
        }
        self.slots = slots;
    }
}

impl Index<u32> for Names {
    type Output = str;

    #[inline]
    fn index(&self, number: u32) -> &str {
        &self.text[self.starts[number as usize]..self.starts[number as usize + 1]]
    }
}
