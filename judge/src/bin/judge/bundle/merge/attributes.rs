//! Attributes, and the conditions in them that are settled before the site's compiler sees them.

use std::collections::BTreeSet;
use std::iter;

use super::source::{Kind, Source, Tokens};

pub struct Attribute {
    pub tokens: Tokens,
    /// The position of its first word.
    pub name: usize,
    pub is_inner: bool,
}

/// The attributes that stand in a row from `start` on, without doc comments.
pub fn starting_at(source: &Source, mut start: usize) -> impl Iterator<Item = Attribute> {
    iter::from_fn(move || {
        while source.is(start, Kind::DocComment) {
            start += 1;
        }
        let is_inner = source.reads(start, &["#", "!", "["]);
        if !is_inner && !source.reads(start, &["#", "["]) {
            return None;
        }
        let open = start + 1 + usize::from(is_inner);
        let tokens = start..source.after(open);
        start = tokens.end;
        Some(Attribute { tokens, name: open + 1, is_inner })
    })
}

pub fn find(source: &Source, start: usize, name: &str) -> Option<Attribute> {
    starting_at(source, start).find(|attribute| source.word(attribute.name) == name)
}

impl Attribute {
    /// Whether the thing that it is on exists only in tests, or only with a feature that is off.
    pub fn excludes(&self, source: &Source, features: &BTreeSet<String>) -> bool {
        source.reads(self.name, &["test", "]"])
            || source.reads(self.name, &["cfg", "("])
                && holds(source, self.name + 2, features) == Some(false)
    }

    pub fn mentions(&self, source: &Source, word: &str) -> bool {
        self.tokens.clone().any(|at| source.word(at) == word)
    }
}

/// `None` when the condition depends on the machine or on the compiler's flags.
pub fn holds(source: &Source, start: usize, features: &BTreeSet<String>) -> Option<bool> {
    let operands = || {
        let close = source.after(start + 1) - 1;
        let tokens = iter::successors(Some(start + 1), |&at| {
            Some(if at == start + 1 { at + 1 } else { source.after(at) })
        });
        let inside = tokens.take_while(|&at| at < close);
        let before = inside.filter(|&at| at == start + 1 || source.word(at) == ",");
        let starts = before.map(|at| at + 1).filter(|&at| at < close);
        starts.map(|at| holds(source, at, features)).collect::<Vec<_>>()
    };
    let decided_by = |decisive: bool| match operands() {
        values if values.contains(&Some(decisive)) => Some(decisive),
        values if values.contains(&None) => None,
        _ => Some(!decisive),
    };
    match (source.word(start), source.word(start + 1)) {
        ("test" | "doc" | "doctest", _) => Some(false),
        ("feature", "=") => Some(features.contains(&source.string(start + 2)?)),
        ("not", "(") => holds(source, start + 2, features).map(|value| !value),
        ("all", "(") => decided_by(false),
        ("any", "(") => decided_by(true),
        _ => None,
    }
}
