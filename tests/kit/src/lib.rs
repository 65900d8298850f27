//! What the specs of two or more puzzles share.
//!
//! The searches here are the plainest that will do. They share no code with `algo`, so that a
//! fault there cannot hide by appearing on both sides of a comparison.

pub mod grid;
pub mod hanoi;
pub mod queries;
pub mod random;
pub mod rings;
pub mod search;
pub mod sudoku;

use std::fmt::Display;

use itertools::Itertools;
use judge::picture::{Colour, Point, Shape};
use judge::spec::{Attempt, Fault};

/// Each item on a line of its own.
pub fn to_lines(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).join("")
}

/// A word of `length` letters, which are the last digits of `number` in the alphabet's base.
pub fn spell(number: usize, length: usize, alphabet: &[char]) -> String {
    let rests = itertools::iterate(number, |rest| rest / alphabet.len());
    rests.take(length).map(|rest| alphabet[rest % alphabet.len()]).collect()
}

/// [`Attempt::minimises`], with the reference's answer standing in where none is stored.
pub fn minimises(
    attempt: &Attempt,
    reference: fn(&str) -> Result<String, Fault>,
    verify: &dyn Fn(&str) -> Result<Option<u64>, Fault>,
) -> Result<(), Fault> {
    if attempt.answer.is_some() {
        return attempt.minimises(verify);
    }
    Attempt { answer: Some(&reference(attempt.input)?), ..*attempt }.minimises(verify)
}

/// The cross that marks a mistake.
pub fn cross(at: Point, radius: f32) -> Shape {
    let disc = Shape::circle((0.0, 0.0), 1.0).fill(Colour::Mistake).stroke(Colour::Paper, 0.15);
    let strokes = Shape::path("M-.4-.4l.8.8m0-.8l-.8.8").stroke(Colour::Paper, 0.24);
    Shape::group(at, radius, [disc, strokes]).in_front()
}
