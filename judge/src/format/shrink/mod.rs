//! Making an input smaller while it stays valid.
//!
//! An [`Edit`] changes the tree carelessly: it lowers a count, or moves some values. [`mend`] then
//! makes the rest agree, and the reader has the last word on whether the result is valid.
//!
//! The passes go from coarse to fine, as in delta debugging (Zeller and Hildebrandt, 2002), so an
//! input with two guilty values among 200,000 halves every few runs.

mod edits;
mod graphs;
mod mend;
mod survey;

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::hash::Quick;
use super::value::Block;
use super::{Format, Input};
use crate::descent::Shrinkable;
use edits::{Edit, Pass};
use survey::Survey;

/// An input on its way down, for a [`Descent`](crate::descent::Descent).
#[derive(Clone)]
pub struct Shrinking {
    format: Format,
    input: Input,
    survey: Survey,
    /// The hashes of the texts that have been offered.
    offered: HashSet<u64, Quick>,
}

impl Shrinking {
    /// `input` must have come from `format`.
    pub fn new(format: &Format, input: Input) -> Self {
        let survey = Survey::of(format, &input.values);
        Self { format: format.clone(), input, survey, offered: HashSet::default() }
    }

    /// The smallest so far.
    pub fn input(&self) -> &Input {
        &self.input
    }
}

/// One way to make an input smaller.
#[derive(Clone)]
pub struct Step(Vec<Edit>);

impl Shrinkable for Shrinking {
    type Step = Step;
    type Candidate = Input;

    fn steps(&self, pass: usize) -> Option<Vec<Step>> {
        let steps = Pass::numbered(pass)?.steps(&self.survey);
        Some(steps.into_iter().map(Step).collect())
    }

    fn apply(&mut self, step: &Step) -> Option<Input> {
        let text = edited(&self.format, &self.input.values, &step.0)?;
        if text == self.input.text || !self.offered.insert(Quick.hash_one(&text)) {
            return None;
        }
        let input = self.format.read(text).ok()?;
        (survey::weigh(&self.format, &input.values) < self.survey.weight).then_some(input)
    }

    fn accept(&mut self, input: Input) {
        self.survey = Survey::of(&self.format, &input.values);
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

/// `input` with its large counts divided by `divisor`, or else its large values; and the name and
/// the new value of the largest of them.
pub(super) fn scaled_down(
    format: &Format,
    input: &Input,
    divisor: u32,
) -> Option<(Input, String, f64)> {
    let (edits, slot, value) = edits::scaling(&Survey::of(format, &input.values), divisor.into())?;
    let mut values = input.values.clone();
    for edit in edits {
        edit.apply(format, &mut values)?;
    }
    let scaled = format.read(format.syntax.write(&values)).ok()?;
    Some((scaled, format.syntax.names[slot].text.clone(), value as f64))
}

/// How many values it has, letters included; and then how far they are from the simplest.
pub(super) fn weight(format: &Format, input: &Input) -> (usize, u128) {
    survey::weigh(format, &input.values)
}
