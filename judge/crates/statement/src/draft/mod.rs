//! The third step: from facts and samples to a format.
//!
//! Every claim either ends up in the format, or has its sentence quoted there. Where a sample
//! breaks a claim, the sample wins.

mod bounds;
mod comparisons;
mod conditions;
mod distinct;
mod edges;
mod expression;
mod graphs;
mod hints;
mod implied;
mod items;

mod marks;
mod narrow;
mod plan;

mod rearrange;
mod samples;
mod shapes;
mod spelling;
mod trial;
mod values;
mod walk;
mod words;
mod write;

use itertools::Itertools;

use crate::facts::{Evidence, Facts};
use crate::page::Sections;
use trial::Trial;

/// Guessing from a longer one takes seconds.
const LARGEST_GUESSED_SAMPLE: usize = 256 << 10;
/// Each arrangement of the values that is tried reads all the samples again.
const MOST_BYTES_TO_REARRANGE: usize = 8 << 10;

/// The text of a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// It parses, and every sample satisfies it.
    pub text: String,
    /// How far it can be trusted.
    pub basis: Basis,
}

/// What a draft rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The statement, of which everything was understood. No line is marked.
    Statement,
    /// The statement, but some lines end with `# guessed`.
    PartOfStatement,
    /// The samples alone, since the statement's layout could not be followed.
    Samples,
}

impl Draft {
    /// Whether no line is marked `# guessed`.
    pub fn is_read_in_full(&self) -> bool {
        self.basis == Basis::Statement
    }
}

pub fn draft(sections: &Sections, mut samples: Vec<&str>) -> Option<Draft> {
    samples.retain(|sample| !sample.trim().is_empty());
    let samples = samples.into_iter().sorted_by_key(|sample| sample.len()).dedup().collect_vec();
    from_wording(sections, &samples).or_else(|| from_bounds(sections, &samples)).or_else(|| {
        samples.first().filter(|smallest| smallest.len() <= LARGEST_GUESSED_SAMPLE)?;
        Some(Draft { text: judge_format::guess(&samples)?, basis: Basis::Samples })
    })
}

fn from_wording(sections: &Sections, samples: &[&str]) -> Option<Draft> {
    let facts = Facts::of(sections, Evidence::Wording);
    Trial { facts: &facts, fit: &samples::fit(&facts.layout, samples)?, samples }.draft()
}

/// The values and their bounds are the statement's, but their layout is a guess.
fn from_bounds(sections: &Sections, samples: &[&str]) -> Option<Draft> {
    let size = samples.iter().map(|sample| sample.len()).sum();
    (1..=MOST_BYTES_TO_REARRANGE).contains(&size).then_some(())?;
    let facts = Facts::of(sections, Evidence::Bounds);
    let mut arrangements = rearrange::arrangements(&facts.layout);
    let mut fit = arrangements.find_map(|layout| samples::fit(&layout, samples))?;
    fit.guessed = (0..fit.layout.fields.len()).collect();
    Trial { facts: &facts, fit: &fit, samples }.draft()
}
