//! Input formats: a few lines that say what a problem's input looks like.
//!
//! From a [`Format`] this crate validates inputs, generates them to a [`Plan`] or in a [`Listing`],
//! mutates them, and offers ever smaller ones while [`Shrinking`]. [`guess()`] drafts a format from
//! samples. It reads no file and starts no process: running programs on the inputs is the judge's job.
//!
//! Inside, `parse` gives the `syntax`, and `implied` works out the limits that it only implies. An
//! input is a tree of `value`s, which `read` and `generate` make while they keep a `scope` of names.
//! `shrink` and `mutate` edit that tree carelessly. `mend` then brings its counts and ranges back in
//! line, and calls on `repair` for a `require` that fails.
//!
//! ```
//! use judge_format::Format;
//!
//! let format = Format::parse("format.txt", "n: 1..2e5\na[n]: -1e9..1e9")?;
//! assert!(format.validate(b"2\n5 -7\n").is_ok());
//! let invalid = format.validate(b"0\n").unwrap_err();
//! assert_eq!(invalid.to_string(), "line 1: n is 0, outside 1..200000");
//! # Ok::<(), judge_format::Mistake>(())
//! ```

mod arrays;
mod automaton;
mod class;
mod components;
mod domain;
mod error;
mod expression;
mod figure;
mod generate;
mod guess;
mod hash;
mod implied;
mod interval;
mod listing;
mod mend;
mod mutate;
pub mod outline;
mod parse;
mod primes;
mod random;
mod read;
mod repair;
mod scope;
mod shrink;
mod split;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod value_map;

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

pub use error::{Invalid, Mistake};
pub use generate::{Plan, Size};
pub use guess::{guess, guess_class, guess_pattern};
pub use listing::Listing;
pub use mutate::Constant;
pub use shrink::{Scaled, Shrinking};

use implied::Insight;
use interval::Knowledge;
use syntax::{Kind, Syntax, all_parts};
use value::Block;

/// How long a generator tries before it gives up.
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// A parsed format.
#[derive(Clone, Debug)]
pub struct Format {
    file: String,
    syntax: Arc<Syntax>,
    /// By slot.
    insights: Arc<[Insight]>,
}

/// A valid input.
#[derive(Clone, Debug)]
pub struct Input {
    values: Block,
    text: Vec<u8>,
    shape: String,
    is_scaled_down: bool,
}

impl Input {
    /// As a program reads it.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// How it was generated, such as `n = 200000, a all equal`. Empty if it was read or shrunk.
    pub fn shape(&self) -> &str {
        &self.shape
    }

    /// Whether its counts are lower than planned, since it would have been too large to hold.
    pub fn is_scaled_down(&self) -> bool {
        self.is_scaled_down
    }
}

impl Format {
    /// Parses `text`. Mistakes name `file` as their place.
    pub fn parse(file: &str, text: &str) -> Result<Self, Mistake> {
        Self::parse_within(file, text, &[])
    }

    /// The same format under further conditions, such as `n <= 1000` or `sum n <= 5000`.
    pub fn within(&self, bounds: &[String]) -> Result<Self, Mistake> {
        // In `sum <= 5` it is a name.
        let is_sum = |bound: &String| {
            let term = bound.trim_start().strip_prefix("sum ").unwrap_or_default().trim_start();
            term.starts_with(|first: char| first.is_alphanumeric() || "_(".contains(first))
        };
        let (sums, conditions): (Vec<_>, Vec<_>) = bounds.iter().cloned().partition(is_sum);
        let text = self.syntax.lines.iter().chain(&sums).map(|line| format!("{line}\n")).join("");
        Self::parse_within(&self.file, &text, &conditions)
    }

    fn parse_within(file: &str, text: &str, bounds: &[String]) -> Result<Self, Mistake> {
        let syntax = parse::parse(text, bounds).map_err(|mistake| mistake.in_file(file))?;
        let insights = implied::analyse(&syntax).map_err(|mistake| mistake.in_file(file))?;
        Ok(Self { file: file.to_owned(), syntax: syntax.into(), insights: insights.into() })
    }

    /// The name that it was parsed under.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Whether some line still ends with `# guessed`.
    pub fn is_guessed(&self) -> bool {
        !self.syntax.guesses.is_empty()
    }

    /// The comments on its `# guessed` lines: the sentences of the statement that it may not say.
    pub fn doubts(&self) -> impl Iterator<Item = &str> {
        self.syntax.guesses.iter().map(String::as_str).filter(|comment| !comment.is_empty())
    }

    /// No count in any input is above this.
    pub fn largest_count(&self) -> u64 {
        let parts = all_parts(&self.syntax.body);
        let ranges = parts.iter().filter_map(|part| match &part.kind {
            Kind::Words(item) => Some(&item.element.length.high),
            Kind::Repeat(repeat) => Some(&repeat.count.high),
            _ => None,
        });
        let counts = ranges.chain(parts.iter().flat_map(|part| part.counts()));
        let largest = counts.map(|count| self.syntax.bounds(count).high).max().unwrap_or(0);
        u64::try_from(largest.max(0)).unwrap_or(u64::MAX)
    }

    /// Whether an input is a file of tests that have counts of their own.
    pub fn has_tests(&self) -> bool {
        self.insights.iter().any(|insight| insight.role == implied::Role::Tests)
    }

    /// Checks an input. Untidy white space passes.
    pub fn validate(&self, input: &[u8]) -> Result<(), Invalid> {
        read::read(&self.syntax, input).map(drop)
    }

    /// Checks an input, and keeps it for [`Shrinking`].
    pub fn read(&self, text: Vec<u8>) -> Result<Input, Invalid> {
        let values = read::read(&self.syntax, &text)?;
        Ok(Input { values, text, shape: String::new(), is_scaled_down: false })
    }

    /// A valid input; the same for the same seed. It gives up after 3 s without one.
    pub fn generate(&self, seed: u64, size: Size) -> Result<Input, Mistake> {
        self.follow(&Plan::new(seed, size), SEARCH_TIME)
    }

    /// An input whose counts and values are all uniform, as from a plain generator.
    pub fn uniform(&self, seed: u64) -> Result<Input, Mistake> {
        self.follow(&Plan::uniform(seed), SEARCH_TIME)
    }

    /// The input that `plan` describes. `time_limit` is how long it may search for a valid one.
    pub fn follow(&self, plan: &Plan, time_limit: Duration) -> Result<Input, Mistake> {
        generate::generate(self, plan, Instant::now() + time_limit)
            .map_err(|it| it.in_file(&self.file))
    }

    /// The plan with one of its choices made afresh: the pattern of an item, a count, or a shape.
    pub fn vary(&self, plan: &Plan, seed: u64) -> Plan {
        generate::vary(self, plan, seed)
    }

    /// A valid input that is a few changes away, if it finds one; the same for the same seed.
    pub fn mutate(&self, input: &Input, seed: u64) -> Option<Input> {
        mutate::mutate(self, input, seed)
    }

    /// A valid input that has an item, or the end of one, from `other`.
    pub fn cross(&self, input: &Input, other: &Input, seed: u64) -> Option<Input> {
        mutate::cross(self, input, other, seed)
    }

    /// The input with `constant` in some place whose range or class allows it, if there is one.
    pub fn plant(&self, input: &Input, constant: &Constant, seed: u64) -> Option<Input> {
        mutate::plant(self, input, constant, seed)
    }

    /// Each test as a file of its own. `None` unless the input is a file of at most so many tests,
    /// which are all valid alone.
    pub fn tests_alone(&self, input: &Input, most: usize) -> Option<Vec<Input>> {
        split::tests_alone(self, input, most)
    }

    /// Orders inputs as shrinking does: by their number of values, then by how large those are.
    pub fn weight(&self, input: &Input) -> (usize, u128) {
        shrink::inventory::weigh(self, &input.values)
    }

    /// The same shape with its largest count, or else its largest value, at about `size`: for
    /// measuring how time grows. `None` unless that is at most half of what it was.
    pub fn scaled_to(&self, input: &Input, size: u64) -> Option<Scaled> {
        shrink::scaled_to(self, input, size)
    }
}
