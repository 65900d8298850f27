//! What the judge and a spec say to each other.
//!
//! As a checker, a spec speaks the ICPC protocol behind [`CHECK_FLAG`]. Everything else is one JSON
//! request and one JSON reply, in files, so that a spec is free to print.
//!
//! A workspace keeps the copy of this library that `judge init` gave it, while the command line
//! moves on. So a message may gain optional fields, but must not otherwise change, and a spec is
//! sent only what its [`VERSION`] knows.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Rules;
use crate::check::Checker;
use crate::run::Program;

/// Version 2 adds [`Greeting`]'s own fields, programs with a working folder, and checkers' limits.
pub(super) const VERSION: u32 = 2;
pub(super) const CHECK_FLAG: &str = "--as-checker";
pub(super) const REQUEST_FLAG: &str = "--request";

/// The spec that this program is, called as a checker.
pub(super) fn as_checker(spec: &Program) -> Checker {
    Checker::icpc(spec.with([CHECK_FLAG]), Vec::new())
}

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    #[serde(rename = "Contents")]
    Greeting,
    Search {
        property: usize,
        search: Box<Search>,
    },
    Solve {
        input: PathBuf,
    },
    Draw {
        input: PathBuf,
        output: PathBuf,
    },
}

/// A spec's reply to the first request.
#[derive(Serialize, Deserialize)]
pub(super) struct Greeting {
    /// Version 1 does not say.
    pub version: Option<u32>,
    #[serde(flatten)]
    pub capabilities: Capabilities,
    /// The indices of the generators whose inputs come with an answer.
    pub planted: Option<Vec<usize>>,
}

/// What a spec has.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Capabilities {
    /// Whether it decides on outputs.
    pub has_checker: bool,
    /// Whether it can give answers.
    pub has_reference: bool,
    /// Whether it draws.
    pub has_picture: bool,
    /// Its generators and properties, in order.
    pub properties: Vec<PropertyInfo>,
}

/// A generator or a property.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PropertyInfo {
    /// As the spec names it.
    pub name: String,
    /// How many inputs one seed gives.
    pub runs: u32,
    /// Whether each input is judged like a case, so that a failing one can be saved as one.
    pub is_generator: bool,
}

/// How to look for an input that fails a property.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    /// The program under test.
    pub program: Program,
    /// Its limits and comparison. A checker here overrides the spec's own.
    pub rules: Rules,
    /// Decides the inputs.
    pub seed: u64,
    /// Start no further input after this long.
    pub time: Option<Duration>,
}
