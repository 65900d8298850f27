//! Chooses the phrase that a sentence goes on with, among those that count in its present mode.

use super::Reader;
use super::scan::{Mode, is_in_brackets};
use crate::facts::phrases::{
    ADJECTIVES, GLUE, HARMLESS, OF_MANY, PROMISES, PROPERTIES, Promise, Property, Relation,
    SUBJECTS, Subject,
};
use crate::facts::{Quality, Sort};
use crate::grammar::{Condition, Found, Kind, Term, Token, condition};

pub enum Phrase {
    Harmless,
    Promise(Promise, Found),
    Condition(Condition),
    Subject(Subject, Found),
    Property(Property, Found),
}

/// Words that govern what follows them.
#[rustfmt::skip]
pub const CONDITIONALS: &[&str] = &[
    "if", "or", "unless", "when", "otherwise", "either", "except", "not", "exists", "least",
    "some", "number", "no",
];

impl Reader {
    /// The longest phrase that counts in this mode. Of equals, the first that is tried.
    pub(super) fn phrase(
        &self,
        before: &[Token],
        rest: &[Token],
        mode: Mode,
    ) -> Option<(Phrase, usize)> {
        let harmless = HARMLESS.longest(rest).map(|((), found)| (Phrase::Harmless, found.length));
        if mode == Mode::Lost && (is_governed(before) || self.is_of_unknown_total(before)) {
            return harmless;
        }
        let mut phrases = Vec::new();
        if let Some((condition, length)) = condition(rest) {
            phrases.push((Phrase::Condition(condition), length));
        }
        let subject = SUBJECTS.longest(rest);
        if let Some((promise, found)) = PROMISES.longest(rest)
            && (promise != Promise::Spelled || before.is_empty() && subject.is_none())
        {
            let length = found.length;
            phrases.push((Phrase::Promise(promise, found), length));
        }
        phrases.extend(harmless);
        // "There is at least one" bounds no value.
        let follows_there = before.iter().rev().take(2).any(|token| token.is("there"));
        let is_bound =
            |(phrase, _): &(Phrase, _)| matches!(phrase, Phrase::Property(Property::Value(_), _));
        phrases.extend(
            self.properties(rest, mode).into_iter().filter(|it| !(follows_there && is_bound(it))),
        );
        if let Some((subject, found)) = subject
            && (mode == Mode::Promising
                || mode == Mode::Lost && !self.is_line_open && subject != Subject::Named)
        {
            let length = found.length;
            phrases.push((Phrase::Subject(subject, found), length));
        }
        phrases.into_iter().rev().max_by_key(|(_, length)| *length)
    }

    /// A limit on "the total number of cards" is none on the values that came last.
    fn is_of_unknown_total(&self, before: &[Token]) -> bool {
        before.iter().any(|token| token.is_any(&["total", "sum"]))
            && !self.subject.iter().any(Term::is_sum)
    }

    /// Those that count here, with or without an "is" before them.
    fn properties(&self, rest: &[Token], mode: Mode) -> Vec<(Phrase, usize)> {
        let has_verb = rest[0].is_any(&["is", "are"]);
        let starts = [(&ADJECTIVES, 0), (&ADJECTIVES, 1), (&PROPERTIES, 1), (&PROPERTIES, 0)];
        let mut properties = Vec::new();
        for (table, skipped) in starts.into_iter().filter(|(_, skipped)| *skipped == 0 || has_verb)
        {
            let Some((property, found)) = table.longest(&rest[skipped..]) else { continue };
            let length = skipped + found.length;
            let next = rest.get(length);
            let counts = match mode {
                Mode::Describing => self.counts_anywhere(property, &found),
                Mode::Lost if self.is_line_open => self.counts_anywhere(property, &found),
                // The sentence is marked already, and the samples check the guess.
                Mode::Lost => {
                    let has_noun = next.is_some_and(|it| it.kind == Kind::Word && !it.is_any(GLUE));
                    let follows_verb = has_verb || rest[0].is_any(&["does", "do"]);
                    !has_noun && is_telling(property, &found, follows_verb)
                }
                // "At least one of them" counts, and bounds nothing.
                _ if matches!(property, Property::Value(_))
                    && next.is_some_and(|it| it.is("of")) =>
                {
                    false
                }
                _ => !self.subject.is_empty(),
            };
            properties.extend(counts.then_some((Phrase::Property(property, found), length)));
        }
        properties
    }

    /// Whether even within a description it can only be said of the values described.
    fn counts_anywhere(&self, property: Property, found: &Found) -> bool {
        let is_number = |field: usize| {
            self.facts.layout.fields[field].sort == Sort::Integer
                || self.is_of_single_numbers() && found.members[0] == "0"
        };
        let is_of_many = matches!(property, Property::Order(_) | Property::Permutation);
        match property {
            _ if self.subject.is_empty() => false,
            _ if is_of_many => !self.is_of_single_numbers(),
            // "The number of digits" does not make a word of a number.
            Property::Letters | Property::Length(_) => {
                found.members.len() > 1
                    && !self.subject.iter().flat_map(Term::fields).any(is_number)
            }
            other => other == Property::Decimals || other == Property::Has(Quality::NoLeadingZero),
        }
    }

    fn is_of_single_numbers(&self) -> bool {
        let layout = &self.facts.layout;
        let is_single =
            |&field: &usize| !layout.is_plural(field) && layout.fields[field].sort != Sort::Word;
        layout
            .lines
            .last()
            .is_some_and(|line| !line.fields.is_empty() && line.fields.iter().all(is_single))
    }

    /// Whether a significant word promises nothing here: "the number of distinct colours".
    pub(super) fn is_idle(&self, before: &[Token], token: &Token) -> bool {
        let clause =
            before.rsplit(|it| it.is_any(&[",", ";", "(", "is", "are"])).next().unwrap_or_default();
        let is_counted =
            clause.windows(2).any(|pair| pair[0].is_any(&["number", "amount"]) && pair[1].is("of"));
        let is_meaning = before.windows(2).any(|pair| {
            pair[0].is_any(&["meaning", "means", "denoting", "indicating"]) && pair[1].is("that")
        });
        let is_plain_word = token.kind == Kind::Word
            && !token.is_any(&[
                "guaranteed",
                "distinct",
                "different",
                "followed",
                "follow",
                "follows",
            ]);
        (is_counted || is_meaning) && is_plain_word
            || is_counted && token.is_any(&["distinct", "different"])
            || token.is_any(OF_MANY) && self.is_of_single_numbers()
    }
}

/// Whether a property is worth taking although its subject was not understood.
fn is_telling(property: Property, found: &Found, follows_verb: bool) -> bool {
    match property {
        Property::Letters | Property::Length(_) => found.members.len() > 1,
        Property::Order(_)
        | Property::Magnitude
        | Property::Decimals
        | Property::OverTests
        | Property::Lacks
        | Property::Tallies(_) => true,
        Property::Value(Relation::Equal | Relation::Unequal) => false,
        Property::Value(_) | Property::Signed(_) | Property::Has(_) | Property::Permutation => {
            follows_verb
        }
        _ => false,
    }
}

/// Whether an "if" or the like has come before, within the same brackets.
fn is_governed(before: &[Token]) -> bool {
    let bracket = before.iter().rposition(|token| token.is("(")).filter(|_| is_in_brackets(before));
    before[bracket.unwrap_or(0)..].iter().any(|token| token.is_any(CONDITIONALS))
}
