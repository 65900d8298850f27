//! Algorithm X for problems of any size: each item counts its live options.
//!
//! A step costs only as much as the options that it removes. An item whose count falls to one
//! joins a queue, so forced moves need no scan.

use crate::collections::lists::Lists;
use crate::exact_cover::engine::matrix::{EXCLUSIVE, Matrix};

/// A state to come back to: the lengths of `removed`, `chosen` and `held`.
pub(crate) type Checkpoint = [usize; 3];

pub(crate) struct Counters<'a> {
    matrix: &'a Matrix,
    /// The options of each item, with their shades.
    options: Lists<(u32, u32)>,
    pub is_live: Vec<bool>,
    pub is_held: Vec<bool>,
    /// How many live options each primary item has.
    counts: Vec<u32>,
    /// The primary items, with the `open` ones first, and where each is in that list.
    items: Vec<u32>,
    places: Vec<u32>,
    pub open: usize,
    /// Items that may have fewer than two options.
    pub scarce: Vec<u32>,
    removed: Vec<u32>,
    held: Vec<u32>,
    pub chosen: Vec<u32>,
    /// The primary items of all live options together.
    pub entries: usize,
    /// The entries touched so far, and the items scanned.
    pub work: u64,
    pub scanned: u64,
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
            is_held: vec![false; matrix.items],
            scarce: items.clone(),
            places: items.clone(),
            items,
            open: matrix.primary,
            removed: Vec::new(),
            held: Vec::new(),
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

    pub fn largest_count(&self) -> usize {
        let open = self.items[..self.open].iter();
        open.fold(0, |most, &it| most.max(self.counts[it as usize] as usize))
    }

    /// Makes every forced move. Fails with an item that has no option left.
    pub fn propagate(&mut self) -> Result<(), u32> {
        while let Some(item) = self.scarce.pop() {
            if !self.is_held[item as usize] && self.counts[item as usize] < 2 {
                let only = self.live_options(item).next().ok_or(item)?;
                self.choose(only);
            }
        }
        Ok(())
    }

    /// Adds `option` to the solution, and removes the options that clash with it.
    pub fn choose(&mut self, option: u32) {
        self.chosen.push(option);
        self.work += 1;
        for (item, shade) in self.matrix.entries(option) {
            self.hold(item, shade);
        }
    }

    /// Takes `item` out of play, with the options that want it in another shade.
    pub fn hold(&mut self, item: u32, shade: u32) {
        let (index, first_removed) = (item as usize, self.removed.len());
        if std::mem::replace(&mut self.is_held[index], true) {
            return;
        }
        self.held.push(item);
        if index < self.matrix.primary {
            self.open -= 1;
            let last = self.items[self.open] as usize;
            self.items.swap(self.places[index] as usize, self.open);
            self.places.swap(index, last);
            if self.counts[index] == 0 {
                return;
            }
        }
        self.work += self.options[index].len() as u64;
        for &(other, wanted) in &self.options[index] {
            if self.is_live[other as usize] && (shade == EXCLUSIVE || wanted != shade) {
                self.is_live[other as usize] = false;
                self.removed.push(other);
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
        [self.removed.len(), self.chosen.len(), self.held.len()]
    }

    /// Goes back to a checkpoint, and forgets which items were scarce.
    pub fn rewind(&mut self, [removed, chosen, held]: Checkpoint) {
        self.scarce.clear();
        for option in self.removed.drain(removed..) {
            self.is_live[option as usize] = true;
            for &item in &self.matrix.covers[option as usize] {
                self.counts[item as usize] += 1;
                self.entries += 1;
            }
        }
        self.chosen.truncate(chosen);
        for item in self.held.drain(held..) {
            self.is_held[item as usize] = false;
            self.open += usize::from((item as usize) < self.matrix.primary);
        }
    }
}
