//! Making an input smaller while it stays valid.
//!
//! An [`Edit`] changes the tree carelessly: it lowers a count, or moves some values. [`crate::mend`] then
//! makes the rest agree, and the reader has the last word on whether the result is valid.
//!
//! The passes go from coarse to fine, as in delta debugging (Zeller and Hildebrandt, 2002), so an
//! input with two guilty values among 200,000 halves every few runs.

pub(crate) mod edits;
pub(crate) mod inventory;
mod passes;

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::hash::Quick;
use super::value::Block;
use super::{Format, Input};
use edits::Edit;
use inventory::Inventory;
use passes::Pass;

/// A small step can go on working where a bold one happened to fail, as after a repair. So the
/// bold ones get another turn after so many.
const LONGEST_CREEP: usize = 64;

/// A greedy descent to an input that fails while nothing next to it does.
///
/// It offers smaller inputs, as an iterator. Tell it of each one that [still fails](Self::accept).
pub struct Shrinking {
    format: Format,
    smallest: Input,
    inventory: Inventory,
    /// The hashes of the texts that have been offered.
    offered: HashSet<u64, Quick>,
    pass: usize,
    /// The steps of this pass, boldest first.
    steps: Vec<Vec<Edit>>,
    next_step: usize,
    /// Whether anything was accepted since the first pass began.
    has_moved: bool,
    accepted: usize,
}

impl Shrinking {
    /// `input` must have come from `format`.
    pub fn new(format: &Format, input: Input) -> Self {
        let inventory = Inventory::of(format, &input.values);
        Self {
            format: format.clone(),
            smallest: input,
            steps: steps_of(0, &inventory).unwrap_or_default(),
            inventory,
            offered: HashSet::default(),
            pass: 0,
            next_step: 0,
            has_moved: false,
            accepted: 0,
        }
    }

    /// The smallest input that is known to fail.
    pub fn smallest(&self) -> &Input {
        &self.smallest
    }

    /// The last candidate fails too. The pass goes on from the same place, where the step that
    /// worked may well work again.
    pub fn accept(&mut self, candidate: Input) {
        let values_before = self.inventory.weight.0;
        self.inventory = Inventory::of(&self.format, &candidate.values);
        self.smallest = candidate;
        self.steps = steps_of(self.pass, &self.inventory).unwrap_or_default();
        self.accepted += 1;
        self.next_step = match Pass::numbered(self.pass) {
            Some(Pass::Lower) if self.accepted.is_multiple_of(LONGEST_CREEP) => 0,
            // Its cut did nothing, and its change alone would creep down by one at a time.
            Some(Pass::CutAndChange) if self.inventory.weight.0 == values_before => self.next_step,
            _ => self.next_step.saturating_sub(1),
        };
        self.has_moved = true;
    }

    /// What a step gives, unless that is invalid, no smaller, or has been offered before.
    fn candidate(&mut self, step: usize) -> Option<Input> {
        let text = edited(&self.format, &self.smallest.values, &self.steps[step])?;
        if text == self.smallest.text || !self.offered.insert(Quick.hash_one(&text)) {
            return None;
        }
        let input = self.format.read(text).ok()?;
        (inventory::weigh(&self.format, &input.values) < self.inventory.weight).then_some(input)
    }
}

impl Iterator for Shrinking {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        loop {
            while self.next_step < self.steps.len() {
                self.next_step += 1;
                if let Some(candidate) = self.candidate(self.next_step - 1) {
                    return Some(candidate);
                }
            }
            self.pass = match Pass::numbered(self.pass + 1) {
                Some(_) => self.pass + 1,
                None if std::mem::take(&mut self.has_moved) => 0,
                None => return None,
            };
            self.steps = steps_of(self.pass, &self.inventory)?;
            self.next_step = 0;
        }
    }
}

fn steps_of(pass: usize, inventory: &Inventory) -> Option<Vec<Vec<Edit>>> {
    Some(Pass::numbered(pass)?.steps(inventory))
}

/// A smaller input of the same shape, from [`Format::scaled_to`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scaled {
    /// The smaller input.
    pub input: Input,
    /// The name of the largest count, or else of the largest value. It may be empty.
    pub name: String,
    /// What that name is worth now.
    pub size: f64,
    /// What it was worth before.
    pub full_size: f64,
}

fn edited(format: &Format, values: &Block, edits: &[Edit]) -> Option<Vec<u8>> {
    let mut values = values.clone();
    for edit in edits {
        edit.apply(format, &mut values)?;
    }
    Some(format.syntax.write(&values))
}

pub(super) fn scaled_to(format: &Format, input: &Input, size: u64) -> Option<Scaled> {
    let (edits, slot, sizes) = edits::scaling(&Inventory::of(format, &input.values), size.into())?;
    let input = format.read(edited(format, &input.values, &edits)?).ok()?;
    let [size, full_size] = sizes.map(|size| size as f64);
    Some(Scaled { input, name: format.syntax.names[slot].text.clone(), size, full_size })
}
