//! What can be wrong with a format, and with an input.

use thiserror::Error;

use super::syntax::Place;

/// A mistake in a format, or the reason why it gives no input.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{file}:{line}:{column}: {message}")]
#[non_exhaustive]
pub struct Mistake {
    /// The format's file, or whatever else it was given as a name.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// What was expected there.
    pub message: String,
}

impl Mistake {
    pub(super) fn at(place: Place, message: impl Into<String>) -> Self {
        Self {
            file: String::new(),
            line: place.line,
            column: place.column,
            message: message.into(),
        }
    }

    pub(super) fn in_file(self, file: &str) -> Self {
        Self { file: file.to_owned(), ..self }
    }
}

/// The point, edge or row to blame, if any, and what is wrong.
pub(crate) type Flaw = (Option<usize>, String);

/// Where and how an input breaks a format.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct Invalid {
    /// The input's line, counted from 1.
    pub line: usize,
    /// The format's line that it breaks.
    pub format_line: usize,
    /// Names the value and the bound.
    pub message: String,
}
