//! Algorithm X for problems of any size: each item counts its live options.
//!
//! A step costs only as much as the options that it removes. An item whose count falls to one
//! joins a queue, so forced moves need no scan.

use crate::cover_matrix::{Matrix, EXCLUSIVE};
use crate::lists::Lists;

/// Added to the count of a covered item, so that it never looks scarce.
const COVERED: u32 = 1 << 31;

/// A state to come back to: how many options were removed, and how many chosen.
pub(crate) type Checkpoint = (usize, usize);

pub(crate) struct Counters<'a> {
    matrix: &'a Matrix,
    /// The options of each item, with their shades.
    options: Lists<(u32, u32)>,
    pub is_live: Vec<bool>,
    /// How many chosen options hold each item, and how many live ones each primary item.
    pub holders: Vec<u32>,
    counts: Vec<u32>,
    /// The primary items, with the `open` ones first, and where each is in that list.
    items: Vec<u32>,
    places: Vec<u32>,
    pub open: usize,
    /// Items that may have fewer than two options.
    scarce: Vec<u32>,
    removed: Vec<u32>,
    pub chosen: Vec<u32>,
    /// The primary items of all live options together.
    pub entries: usize,
    /// The entries touched so far, and the items scanned.
    pub work: u64,
    scanned: u64,
}

impl<'a> Counters<'a> {
    pub fn new(matrix: &'a Matrix) -> Counters<'a> {
        let is_usable = |option| !matrix.covers[option].is_empty();
        let entries = (0..matrix.covers.len() as u32).flat_map(|option| {
            let entries = matrix.entries(option);
            entries.map(move |(item, shade)| (item, (option, shade)))
        });
        let options = Lists::group(matrix.items, entries);
        let items: Vec<u32> = (0..matrix.primary as u32).collect();
        let count = |item| options[item].len() as u32;
        Counters {
            matrix,
            counts: (0..matrix.primary).map(count).collect(),
            options,
            is_live: (0..matrix.covers.len()).map(is_usable).collect(),
            holders: vec![0; matrix.items],
            scarce: items.clone(),
            places: items.clone(),
            items,
            open: matrix.primary,
            removed: Vec::new(),
            chosen: Vec::new(),
            entries: matrix.covers.total(),
            work: 0,
            scanned: 0,
        }
    }

    pub fn live_options(&self, item: u32) -> impl Iterator<Item = u32> + '_ {
        let options = self.options[item as usize].iter().map(|entry| entry.0);
        options.filter(move |&option| self.is_live[option as usize])
    }

    /// The open item with the least `rank(item, count)`. If such scans come to outweigh the rest
    /// of the search, they look at only some items.
    pub fn best_item(&mut self, rank: impl Fn(u32, u32) -> u32) -> Option<u32> {
        let allowed = ((1 << 27) + 32 * self.work).saturating_sub(self.scanned);
        let items = &self.items[self.open.saturating_sub(allowed.max(64) as usize)..self.open];
        self.scanned += items.len() as u64;
        let ranked =
            |&it: &u32| u64::from(rank(it, self.counts[it as usize])) << 32 | u64::from(it);
        Some(items.iter().map(ranked).min()? as u32)
    }

    /// Makes every forced move. Fails with an item that has no option left.
    pub fn propagate(&mut self) -> Result<(), u32> {
        while let Some(item) = self.scarce.pop() {
            if self.counts[item as usize] < 2 {
                let only = self.live_options(item).next().ok_or(item)?;
                self.choose(only);
            }
        }
        Ok(())
    }

    /// Adds `option` to the solution, and removes the options that clash with it.
    pub fn choose(&mut self, option: u32) {
        self.chosen.push(option);
        let first_removed = self.removed.len();
        for (item, shade) in self.matrix.entries(option) {
            let item = item as usize;
            self.holders[item] += 1;
            if item < self.matrix.primary {
                self.counts[item] += COVERED;
                self.open -= 1;
                let last = self.items[self.open] as usize;
                self.items.swap(self.places[item] as usize, self.open);
                self.places.swap(item, last);
            } else if self.holders[item] > 1 {
                continue;
            }
            self.work += self.options[item].len() as u64;
            for &(other, wanted) in &self.options[item] {
                if self.is_live[other as usize] && (shade == EXCLUSIVE || wanted != shade) {
                    self.is_live[other as usize] = false;
                    self.removed.push(other);
                }
            }
        }
        self.discount(first_removed);
    }

    /// Rules out a live option.
    pub fn forbid(&mut self, option: u32) {
        self.is_live[option as usize] = false;
        self.removed.push(option);
        self.discount(self.removed.len() - 1);
    }

    fn discount(&mut self, first_removed: usize) {
        for &option in &self.removed[first_removed..] {
            let items = &self.matrix.covers[option as usize];
            self.work += items.len() as u64;
            self.entries -= items.len();
            for &item in items {
                self.counts[item as usize] -= 1;
                if self.counts[item as usize] < 2 {
                    self.scarce.push(item);
                }
            }
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        (self.removed.len(), self.chosen.len())
    }

    /// Goes back to a checkpoint that was taken when no move was forced.
    pub fn rewind(&mut self, (removed, chosen): Checkpoint) {
        self.scarce.clear();
        for option in self.removed.drain(removed..) {
            self.is_live[option as usize] = true;
            for &item in &self.matrix.covers[option as usize] {
                self.counts[item as usize] += 1;
                self.entries += 1;
            }
        }
        for option in self.chosen.drain(chosen..) {
            for (item, _) in self.matrix.entries(option) {
                self.holders[item as usize] -= 1;
                if let Some(count) = self.counts.get_mut(item as usize) {
                    *count -= COVERED;
                    self.open += 1;
                }
            }
        }
    }
}
