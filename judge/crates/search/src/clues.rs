//! What a search can learn before it starts, from the user's cases and programs.

use std::sync::Arc;

use judge_core::store::CaseData;
use judge_format::{Format, Input};

use crate::constants::Constants;

/// A search starts from no more cases than this.
const MOST_CASES: usize = 24;

#[derive(Default)]
pub struct Clues {
    pub(super) cases: Vec<KnownCase>,
    pub(super) constants: Constants,
    pub(super) last_saved: Option<Arc<[u8]>>,
}

/// A sample or a stored case that fits the format.
pub(super) struct KnownCase {
    pub input: Arc<Input>,
    pub answer: Option<Vec<u8>>,
}

impl Clues {
    /// In bytes. A longer input is slow to mutate and to answer, and one change does little to it.
    pub const LONGEST_INPUT: usize = 4096;

    /// `sources` are the texts of the solver and the reference.
    pub fn new(format: &Format, cases: impl Iterator<Item = CaseData>, sources: &[String]) -> Self {
        let read = |CaseData { input, answer }| {
            Some(KnownCase { input: format.read(input).ok()?.into(), answer })
        };
        let cases: Vec<_> = cases.filter_map(read).take(MOST_CASES).collect();
        let texts = cases.iter().flat_map(|case| [Some(case.input.text()), case.answer.as_deref()]);
        let constants = Constants::new(sources, texts.flatten());
        Self { cases, constants, last_saved: None }
    }

    /// With the input that a search saved last, of any size.
    #[must_use]
    pub fn with_last_saved(self, input: Option<Vec<u8>>) -> Self {
        Self { last_saved: input.map(Arc::from), ..self }
    }
}

/// As much of an answer as tells its kind.
pub(super) fn start_of(answer: &[u8]) -> String {
    String::from_utf8_lossy(&answer[..answer.len().min(Clues::LONGEST_INPUT)]).into_owned()
}

/// By size. A longer row of digits is more likely a word than a number.
pub(super) fn largest_number(answer: &str) -> f64 {
    let whole_parts = answer.split_ascii_whitespace().filter_map(|token| token.split('.').next());
    let numbers = whole_parts.filter_map(|digits| digits.parse::<i64>().ok());
    numbers.map(i64::unsigned_abs).max().unwrap_or(0) as f64
}
