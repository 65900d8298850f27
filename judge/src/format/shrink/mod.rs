//! Making an input smaller while it stays valid.
//!
//! An [`Edit`] changes the tree carelessly: it lowers a count, or moves some values. [`mend`] then
//! makes the rest agree, and the reader has the last word on whether the result is valid.
//!
//! The passes go from coarse to fine, as in delta debugging (Zeller and Hildebrandt, 2002), so an
//! input with two guilty values among 200,000 halves every few runs.

mod cut;
mod edits;
mod graphs;
mod inventory;
mod mend;
mod passes;

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::hash::Quick;
use super::value::Block;
use super::{Format, Input};
use crate::descent::Shrinkable;
use edits::Edit;
use inventory::Inventory;
use passes::Pass;

/// An input on its way down, for a [`Descent`](crate::descent::Descent).
#[derive(Clone)]
pub struct Shrinking {
    format: Format,
    input: Input,
    inventory: Inventory,
    /// The hashes of the texts that have been offered.
    offered: HashSet<u64, Quick>,
}

impl Shrinking {
    /// `input` must have come from `format`.
    pub fn new(format: &Format, input: Input) -> Self {
        let inventory = Inventory::of(format, &input.values);
        Self { format: format.clone(), input, inventory, offered: HashSet::default() }
    }

    /// The smallest so far.
    pub fn input(&self) -> &Input {
        &self.input
    }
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

/// One way to make an input smaller.
#[derive(Clone)]
pub struct Step(Vec<Edit>);

impl Shrinkable for Shrinking {
    type Step = Step;
    type Candidate = Input;

    fn steps(&self, pass: usize) -> Option<Vec<Step>> {
        let steps = Pass::numbered(pass)?.steps(&self.inventory);
        Some(steps.into_iter().map(Step).collect())
    }

    fn apply(&mut self, step: &Step) -> Option<Input> {
        let text = edited(&self.format, &self.input.values, &step.0)?;
        if text == self.input.text || !self.offered.insert(Quick.hash_one(&text)) {
            return None;
        }
        let input = self.format.read(text).ok()?;
        (inventory::weigh(&self.format, &input.values) < self.inventory.weight).then_some(input)
    }

    fn accept(&mut self, input: Input) {
        self.inventory = Inventory::of(&self.format, &input.values);
        self.input = input;
    }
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

/// How many values it has, letters included; and then how far they are from the simplest.
pub(super) fn weight(format: &Format, input: &Input) -> (usize, u128) {
    inventory::weigh(format, &input.values)
}
