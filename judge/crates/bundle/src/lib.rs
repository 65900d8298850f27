//! One source file from many, which fits a site and compiles as it would there.
//!
//! Each language has a folder. [`rust::draft`] makes a [`Draft`] of a crate for a [`Site`], and a
//! [`Request`] makes a [`Bundle`] of a source file in any other.

mod cpp;
mod file;
mod java;
mod place;
mod python;
pub mod rust;
mod site;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use judge_host::events;

pub use self::file::{Bundle, Request};
pub use self::site::{Site, SizeUnit};

#[derive(Default)]
pub struct Options {
    pub rustc: Option<PathBuf>,
    /// The site's name for the language, if the user chose one.
    pub language: Option<String>,
    /// Whether to go on, with a warning, where the site may well take the bundle.
    pub force: bool,
}

impl Options {
    pub fn refuse_unless_forced(&self, objection: String) -> Result<()> {
        ensure!(self.force, "{objection}\n--force goes on all the same");
        events::warn(objection);
        Ok(())
    }
}

/// A bundle that compiles, but has not been run.
pub struct Draft {
    pub source: String,
    /// One for each edition.
    pub programs: Vec<PathBuf>,
}
