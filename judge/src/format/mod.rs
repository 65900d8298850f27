//! Input formats: a few lines that say what a problem's input looks like.
//!
//! ```
//! use judge::format::Format;
//!
//! let format = Format::parse("format.txt", "n: 1..2e5\na[n]: -1e9..1e9")?;
//! assert!(format.validate(b"2\n5 -7\n").is_ok());
//! let invalid = format.validate(b"0\n").unwrap_err();
//! assert_eq!(invalid.to_string(), "line 1: n is 0, outside 1..200000");
//! # anyhow::Ok(())
//! ```

#![allow(dead_code)]

mod class;
mod components;
mod error;
mod expression;
mod guess;
mod hash;
mod interval;
mod parse;
mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

pub use error::{Invalid, Mistake};
pub use guess::guess;

use crate::text;
use class::Alphabet;
use syntax::{Name, Part, Place, Sum};

const LARGEST_FILE: u64 = 1 << 20;

/// A parsed format.
#[derive(Clone, Debug)]
pub struct Format {
    file: String,
    syntax: Syntax,
}

#[derive(Clone, Debug)]
struct Syntax {
    body: Vec<Part>,
    names: Vec<Name>,
    sums: Vec<Sum>,
    alphabet: Alphabet,
    lines: Vec<String>,
    has_guess: bool,
}

impl Format {
    /// Parses `text`. Mistakes name `file` as their place.
    pub fn parse(file: &str, text: &str) -> Result<Self, Mistake> {
        let syntax = parse::parse(text).map_err(|mistake| mistake.in_file(file))?;
        Ok(Self { file: file.to_owned(), syntax })
    }

    /// Reads and parses a file, in whichever encoding an editor saved it.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
            ensure!((bytes.len() as u64) < LARGEST_FILE, "it is too long to be a format");
            text::normalise(bytes)
        };
        let bytes = read().with_context(|| format!("cannot read the format {}", path.display()))?;
        Ok(Self::parse(&path.display().to_string(), &String::from_utf8_lossy(&bytes))?)
    }

    /// The name that it was parsed under.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Whether some line still ends with `# guessed`.
    pub fn is_guessed(&self) -> bool {
        self.syntax.has_guess
    }

    /// Checks an input. Untidy white space passes.
    pub fn validate(&self, input: &[u8]) -> Result<(), Invalid> {
        read::read(&self.syntax, input).map(drop)
    }
}

impl Syntax {
    /// The slots below this belong to the sums.
    fn sum_slots(&self) -> usize {
        2 * self.sums.len()
    }

    /// The text from `place` to the end of its line, for a message.
    fn quote(&self, place: Place) -> String {
        let line = self.lines.get(place.line - 1).map_or("", String::as_str);
        let mut is_quoted = false;
        let code = line.chars().skip(place.column - 1).take_while(|&character| {
            is_quoted ^= character == '"';
            is_quoted || !"#;{}".contains(character)
        });
        text::shorten(&text::escape(code.collect::<String>().trim()), 60)
    }
}
