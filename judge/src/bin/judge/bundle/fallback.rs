//! Lets the compiler settle what a bundle needs, where macros have hidden it from the pruner.
//!
//! The bundle grows by small steps: first by the names in the compiler's errors, then to whole
//! modules, and last to whole libraries. If even those fail, pruning was not the cause.

use anyhow::Result;

use super::attempt::{Attempt, Setting};
use super::compile::Complaint;
use super::merge::{Hints, Scope};

/// How often the names in errors are added, before whole modules are.
const NAME_ROUNDS: usize = 3;

pub struct Settled {
    /// The first that compiles; else one whose errors show the true cause.
    pub attempt: Attempt,
    /// If it had to grow: what it holds for that, and what was wrong with the smallest.
    pub growth: Option<(&'static str, Complaint)>,
}

pub fn settle(setting: &Setting) -> Result<Settled> {
    let mut hints = Hints::default();
    let settled = grow(setting, &mut hints)?;
    if settled.attempt.programs.is_err() || setting.fits(&settled.attempt.text) {
        return Ok(settled);
    }
    // It takes two more runs of the compiler, so it is only for a bundle that is too long.
    hints.unused.extend(setting.unused_names(&hints)?);
    let smaller = grow(setting, &mut hints).ok().filter(|it| it.attempt.programs.is_ok());
    let smaller =
        smaller.filter(|it| it.attempt.text.as_str().len() < settled.attempt.text.as_str().len());
    Ok(Settled {
        attempt: smaller.map_or(settled.attempt, |it| it.attempt),
        growth: settled.growth,
    })
}

fn grow(setting: &Setting, hints: &mut Hints) -> Result<Settled> {
    let mut last = setting.attempt(hints)?;
    let Some(first_error) = last.errors().first().cloned() else {
        return Ok(Settled { attempt: last, growth: None });
    };
    let mut refusal = None;
    let scopes = [Scope::Item; NAME_ROUNDS].into_iter().chain([Scope::Module, Scope::Library]);
    for scope in scopes {
        let known = hints.names.len();
        if scope < hints.scope {
            continue;
        }
        if scope == Scope::Item {
            hints.names.extend(last.errors().iter().flat_map(quoted_names));
            if hints.names.len() == known {
                continue;
            }
        }
        hints.scope = scope;
        let attempt = match setting.attempt(hints) {
            Ok(attempt) => attempt,
            // What the compiler misses cannot be bundled, or else something that is beside it.
            Err(error) if scope == Scope::Item => return Err(error),
            Err(error) => {
                refusal.get_or_insert(error);
                continue;
            }
        };
        if attempt.programs.is_ok() {
            let what = match scope {
                Scope::Item => "what the compiler asked for",
                Scope::Module => "whole modules",
                Scope::Library => "every module of the libraries that it uses",
            };
            return Ok(Settled { attempt, growth: Some((what, first_error)) });
        }
        last = match scope {
            Scope::Item => attempt,
            _ => with_lasting_errors(last, attempt),
        };
    }
    match refusal.filter(|_| last.errors().iter().any(is_about_missing_name)) {
        Some(refusal) => Err(refusal),
        None => Ok(Settled { attempt: last, growth: None }),
    }
}

/// An error that only the smaller has comes of pruning. One that only the larger has is in code
/// that may not be needed, so it counts only if there is no other.
fn with_lasting_errors(mut smaller: Attempt, larger: Attempt) -> Attempt {
    let is_lasting =
        |error: &Complaint| larger.errors().iter().any(|it| it.message == error.message);
    match &mut smaller.programs {
        Err((_, errors)) if errors.iter().any(is_lasting) => errors.retain(is_lasting),
        _ => return larger,
    }
    smaller
}

fn is_about_missing_name(error: &Complaint) -> bool {
    ["cannot find", "unresolved import", "failed to resolve"]
        .iter()
        .any(|it| error.message.contains(it))
}

/// The names between backquotes. Of a path only the end counts, since the rest was found.
fn quoted_names(error: &Complaint) -> Vec<String> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == ':';
    let message = error.message.split(" in `").next().unwrap_or_default();
    let message = message.split(" in module ").next().unwrap_or_default();
    let paths = message.split('`').skip(1).step_by(2).flat_map(|it| it.split(|it| !is_in_path(it)));
    let names = paths.filter_map(|path| path.rsplit(':').find(|name| !name.is_empty()));
    names.map(str::to_owned).collect()
}
