//! What is known of a case that `stress` saved, beyond its input and answer.

use std::path::PathBuf;

use judge::cases::Case;

/// Holds the cases that were made from a format that is still a guess.
pub const GUESSED_FOLDER: &str = "guessed";

/// What a case's [`checks_file`] says to whoever opens it.
pub const CHECKS_NOTE: &str =
    "While this file is here, `judge test` runs the case with --sanitize.\n";

pub fn rests_on_guess(case_name: &str) -> bool {
    case_name.split('/').rev().skip(1).any(|folder| folder == GUESSED_FOLDER)
}

/// This exists for a case that fails only in a build with checks.
pub fn checks_file(case: &Case) -> PathBuf {
    case.input.with_extension("sanitize")
}
