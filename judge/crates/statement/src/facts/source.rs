//! A sentence that was read, and what its key words tell even if it was not understood.

use std::ops::Range;

use itertools::Itertools;

use super::phrases::{GISTS, Gist, KINDS};
use super::{Layout, Nest, Sort};
use crate::grammar::{FieldId, Found, Kind, Token};

#[derive(Clone, Debug, Default)]
pub struct Source {
    pub text: String,
    /// Empty if it is too long to read.
    pub tokens: Vec<Token>,
    /// Those that it introduced. If none, where they would have been.
    pub fields: Range<FieldId>,
    pub is_understood: bool,
}

impl Source {
    /// The fields that its names may stand for. In a sentence on some kinds of query, those of
    /// the other kinds are left out.
    pub fn named(&self, layout: &Layout) -> Vec<FieldId> {
        let scope = self.scope(layout);
        let is_named = |&id: &FieldId| {
            let field = &layout.fields[id];
            self.tokens.iter().any(|it| it.kind == Kind::Name && it.text == field.name)
                && (scope.is_empty() || scope.contains(&id) || layout.branch(id).is_none())
        };
        (0..layout.fields.len()).filter(is_named).collect()
    }

    /// The fields of the kinds of query that it speaks of.
    pub fn scope(&self, layout: &Layout) -> Vec<FieldId> {
        if !layout.blocks.contains(&Nest::Choice) {
            return Vec::new();
        }
        let phrases = (0..self.tokens.len()).filter_map(|it| KINDS.longest(&self.tokens[it..]));
        let kinds = phrases.flat_map(|((), found)| found.terms).filter_map(|it| it.constant());
        let kinds = kinds.map(|kind| kind.to_string()).collect_vec();
        let words = layout
            .fields
            .iter()
            .positions(|it| it.sort == Sort::Literal && kinds.contains(&it.name));
        let branches = words.filter_map(|word| layout.branch(word)).collect_vec();
        (0..layout.fields.len())
            .filter(|&it| layout.branch(it).is_some_and(|it| branches.contains(&it)))
            .collect()
    }
}

/// The key words of a sentence, from left to right.
pub fn gists(tokens: &[Token]) -> Vec<(Gist, Found)> {
    (0..tokens.len()).filter_map(|start| GISTS.longest(&tokens[start..])).collect()
}
