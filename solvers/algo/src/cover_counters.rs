//! Algorithm X for large, sparse problems: each item counts its live options.
//!
//! A step costs only as much as the options that it removes. An item whose count falls to one
//! joins a queue, so forced moves need no scan. A trail records what to undo.

use std::ops::ControlFlow;

use crate::cover_matrix::{Matrix, EXCLUSIVE};
use crate::lists::Lists;

/// Added to the count of a covered item, so that it never looks scarce.
const COVERED: u32 = 1 << 31;

pub(crate) struct Counters<'a> {
    matrix: &'a Matrix,
    /// The options of each primary item.
    covering: Lists<u32>,
    /// The options of each secondary item, with their colours.
    claiming: Lists<(u32, u32)>,
    is_live: Vec<bool>,
    /// How many chosen options hold each secondary item.
    holders: Vec<u32>,
    counts: Vec<u32>,
    /// The primary items, with the `open` uncovered ones first, and where each is in that list.
    items: Vec<u32>,
    places: Vec<u32>,
    open: usize,
    /// Items that may have fewer than two options.
    scarce: Vec<u32>,
    removed: Vec<u32>,
    pub chosen: Vec<u32>,
    /// How many entries of the matrix the search has touched.
    pub work: u64,
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    removed: usize,
    chosen: usize,
}

impl<'a> Counters<'a> {
    pub fn new(matrix: &'a Matrix) -> Counters<'a> {
        let options = (0..matrix.options() as u32)
            .filter(|&option| !matrix.covers[option as usize].is_empty());
        let covers = options.clone().flat_map(|option| {
            matrix.covers[option as usize]
                .iter()
                .map(move |&item| (item, option))
        });
        let claims = options.flat_map(|option| {
            let claims = matrix.claims[option as usize].iter();
            claims.map(move |&(item, colour)| (item, (option, colour)))
        });
        let covering = Lists::group(matrix.primary, covers);
        let items: Vec<u32> = (0..matrix.primary as u32).collect();
        let counts: Vec<u32> = (0..matrix.primary)
            .map(|item| covering[item].len() as u32)
            .collect();
        Counters {
            matrix,
            covering,
            claiming: Lists::group(matrix.items, claims),
            is_live: vec![true; matrix.options()],
            holders: vec![0; matrix.items],
            scarce: items
                .iter()
                .copied()
                .filter(|&item| counts[item as usize] < 2)
                .collect(),
            counts,
            places: items.clone(),
            items,
            open: matrix.primary,
            removed: Vec::new(),
            chosen: Vec::new(),
            work: 0,
        }
    }

    /// The primary items still to cover, in no order.
    pub fn open_items(&self) -> &[u32] {
        &self.items[..self.open]
    }

    pub fn is_open(&self, item: u32) -> bool {
        self.count(item) < COVERED
    }

    pub fn count(&self, item: u32) -> u32 {
        self.counts[item as usize]
    }

    pub fn live_options(&self, item: u32) -> impl Iterator<Item = u32> + '_ {
        let options = self.covering[item as usize].iter().copied();
        options.filter(move |&option| self.is_live[option as usize])
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            removed: self.removed.len(),
            chosen: self.chosen.len(),
        }
    }

    /// Makes every forced move. Fails with an item that has no option left.
    pub fn propagate(&mut self) -> Result<(), u32> {
        while let Some(item) = self.scarce.pop() {
            if self.count(item) < 2 {
                let only = self.live_options(item).next().ok_or(item)?;
                self.choose(only);
            }
        }
        Ok(())
    }

    /// Adds `option` to the solution, and removes the options that clash with it.
    pub fn choose(&mut self, option: u32) {
        let matrix = self.matrix;
        self.chosen.push(option);
        let first_removed = self.removed.len();
        for &item in &matrix.covers[option as usize] {
            self.counts[item as usize] += COVERED;
            self.open -= 1;
            let (place, last) = (self.places[item as usize], self.items[self.open]);
            self.items.swap(place as usize, self.open);
            self.places.swap(item as usize, last as usize);
            self.work += self.covering[item as usize].len() as u64;
            for &other in &self.covering[item as usize] {
                if std::mem::take(&mut self.is_live[other as usize]) {
                    self.removed.push(other);
                }
            }
        }
        for &(item, colour) in &matrix.claims[option as usize] {
            self.holders[item as usize] += 1;
            if self.holders[item as usize] == 1 {
                for &(other, wanted) in &self.claiming[item as usize] {
                    let clashes = colour == EXCLUSIVE || wanted != colour;
                    if clashes && std::mem::take(&mut self.is_live[other as usize]) {
                        self.removed.push(other);
                    }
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
            for &item in items {
                let count = &mut self.counts[item as usize];
                *count -= 1;
                if *count < 2 {
                    self.scarce.push(item);
                }
            }
        }
    }

    /// Goes back to a checkpoint that was taken when no move was forced.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.scarce.clear();
        for option in self.removed.drain(checkpoint.removed..) {
            self.is_live[option as usize] = true;
            for &item in &self.matrix.covers[option as usize] {
                self.counts[item as usize] += 1;
            }
        }
        for option in self.chosen.drain(checkpoint.chosen..) {
            for &item in &self.matrix.covers[option as usize] {
                self.counts[item as usize] -= COVERED;
                self.open += 1;
            }
            for &(item, _) in &self.matrix.claims[option as usize] {
                self.holders[item as usize] -= 1;
            }
        }
    }

    /// Visits every solution, without recursion: each level takes an option, then forbids it.
    pub fn search(&mut self, visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut decisions = Vec::new();
        loop {
            if self.propagate().is_ok() {
                let scarcest = self
                    .open_items()
                    .iter()
                    .min_by_key(|&&item| self.count(item));
                if let Some(option) = scarcest.and_then(|&item| self.live_options(item).next()) {
                    decisions.push((self.checkpoint(), option));
                    self.choose(option);
                    continue;
                }
                visit(&self.chosen)?;
            }
            match decisions.pop() {
                Some((checkpoint, option)) => {
                    self.rewind(checkpoint);
                    self.forbid(option);
                }
                None => return ControlFlow::Continue(()),
            }
        }
    }
}
