//! Goes by the key words of a sentence that could not be parsed.
//!
//! Such a sentence stays marked. But a format that is too wide gives false alarms, so what the
//! sentence probably promises is claimed, and the samples check the guess.

use itertools::Itertools;

use super::Reader;
use crate::facts::phrases::{Gist, Property, Relation, Subject};
use crate::facts::{Claim, Quality, Shape, Sort, Trait, gists};
use crate::grammar::{Condition, Found, Function, Kind, Sign, Term, Token};

impl Reader {
    pub(super) fn take_gist(&mut self, tokens: &[Token]) {
        let gists = gists(tokens);
        let has = |wanted: Gist| gists.iter().any(|(gist, _)| *gist == wanted);
        if has(Gist::Doubt)
            || has(Gist::Least)
            || has(Gist::Allows)
            || self.is_in_choice()
            || self.facts.layout.fields.is_empty()
        {
            return;
        }
        let own = self.own_claims().collect_vec();
        let has_quality = own.iter().any(|it| matches!(it, Claim::Has(_, Trait::Plain(_))));
        let mut parts = own.iter().flat_map(|it| it.terms()).flat_map(Term::parts);
        let has_sum = parts.any(Term::is_sum);
        for (gist, found) in gists.iter().unique_by(|(gist, _)| *gist) {
            let property = match *gist {
                Gist::Limit if has(Gist::Total) && !has_sum => {
                    self.limit_total(&found.terms[0], &has);
                    continue;
                }
                _ if has(Gist::Counts) => continue,
                Gist::Unique if has(Gist::Edges) => {
                    self.claim(Claim::Graph(Shape::NoRepeats));
                    continue;
                }
                // The same two in the other order may count as the same pair.
                Gist::Pairs if has(Gist::Unique) => {
                    self.claim(Claim::Graph(Shape::NoRepeats));
                    continue;
                }
                Gist::Connected => {
                    self.claim(Claim::Graph(Shape::Connected));
                    continue;
                }
                Gist::Unique if !has_quality => Property::Has(Quality::Distinct),
                Gist::Rising if has(Gist::Unique) => Property::Order(Relation::Less),
                Gist::Rising => Property::Order(Relation::AtMost),
                Gist::StrictlyRising => Property::Order(Relation::Less),
                _ => continue,
            };
            if let Some(subject) = self.likely_subject(tokens, property) {
                self.subject = vec![subject];
                self.apply(property, &Found::default());
            }
        }
    }

    /// The many values that the sentence names, or else the last ones.
    fn likely_subject(&mut self, tokens: &[Token], property: Property) -> Option<Term> {
        let layout = &self.facts.layout;
        let is_named = |field: &usize| {
            let name = &layout.fields[*field].name;
            tokens.iter().any(|token| token.kind == Kind::Name && token.text == *name)
        };
        let plural = (0..layout.fields.len()).filter(|&it| layout.is_plural(it)).collect_vec();
        let named = plural.iter().copied().filter(is_named).collect_vec();
        let candidates = if named.is_empty() { plural } else { named };
        let line = layout.fields[*candidates.last()?].line;
        let columns = candidates.into_iter().filter(|&it| layout.fields[it].line == line);
        let (arrays, columns): (Vec<_>, Vec<_>) =
            columns.partition(|&it| layout.fields[it].count.is_some());
        match (arrays.last(), &columns[..]) {
            (Some(&field), _) | (None, &[field]) => Some(Term::field(field)),
            (None, _) if matches!(property, Property::Order(_)) => Some(Term::field(columns[0])),
            (None, _) => Some(self.whole_row(columns.into_iter().map(Term::field).collect())),
        }
    }

    /// "The total number of cards is at most 2000."
    fn limit_total(&mut self, limit: &Term, has: &dyn Fn(Gist) -> bool) {
        let layout = &self.facts.layout;
        let has_words = layout.fields.iter().any(|field| field.sort == Sort::Word);
        let counts = layout.fields.iter().filter_map(|field| field.count.as_ref());
        let counts = counts.chain(layout.blocks.iter().skip(1).filter_map(|block| block.count()));
        let is_repeated = |count: &&Term| {
            let Term::Name(name, _) = count else { return false };
            let field = layout.fields.iter().rposition(|field| field.name == *name);
            field.is_some_and(|it| layout.is_plural(it) || has(Gist::Tests) && it > 0)
        };
        let summed = if has(Gist::Length) && has_words {
            self.set_subject(Subject::SumOfLengths, &Found::default());
            self.subject.pop()
        } else {
            let total =
                counts.into_iter().find(is_repeated).map(|it| Function::Total.of(it.clone()));
            let array = layout.fields.iter().rposition(|field| field.count.is_some());
            let array = array.filter(|_| !has(Gist::Counts));
            total.or(array.map(|array| Function::Sum.of(Term::field(array))))
        };
        if let Some(summed) = summed.filter(|_| limit.constant().is_some()) {
            self.claim(Claim::Holds(Condition::Compare(summed, Sign::AtMost, limit.clone())));
        }
    }
}
