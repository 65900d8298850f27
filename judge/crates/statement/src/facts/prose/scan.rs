//! Takes a sentence phrase by phrase.

use super::Reader;
use super::choice::{CONDITIONALS, Phrase};
use crate::facts::phrases::{
    GLUE, NOUNS, PROPERTIES, Promise, Property, Subject, is_gloss, is_significant,
};
use crate::facts::{Claim, Quality, Trait};
use crate::grammar::{Found, Kind, Term, Token};

const LONGEST_CLAUSE: usize = 80;

/// Which part of a sentence is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The start of a list's entry, where a form or a noun may stand.
    Entry,
    /// Every word counts.
    Promising,
    /// After "the line contains".
    Listing,
    /// What the values mean. Only a significant word counts.
    Describing,
    /// A sentence that only says what some values mean.
    Explaining,
    /// After something that was not understood, and that may govern what follows.
    Lost,
}

impl Reader {
    pub(super) fn scan(&mut self, tokens: &[Token], mut mode: Mode, may_lay_out: bool) {
        let mut next = 0;
        while next < tokens.len() {
            let (before, rest) = tokens.split_at(next);
            let step = self.layout_step(before, rest, mode, may_lay_out);
            let step = step.or_else(|| Some((self.clause(rest, mode)?, mode)));
            let (length, later) = step.unwrap_or_else(|| self.claim_step(before, rest, mode));
            next += length;
            mode = later;
        }
    }

    /// Takes a bracket or a clause within a description, if it is a promise from end to end.
    fn clause(&mut self, rest: &[Token], mode: Mode) -> Option<usize> {
        let is_described = matches!(mode, Mode::Listing | Mode::Describing);
        rest.first()
            .filter(|first| is_described && first.is_any(&["(", ",", ";", "where", "and", ":"]))?;
        let mut depth = 0;
        let length = rest[1..].iter().position(|token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth < 0 || depth == 0 && token.is("—")
        });
        let clause = &rest[1..=length.unwrap_or(rest.len() - 1)];
        let first_part = clause
            .split(|token| token.is(","))
            .next()
            .filter(|it| it.len() < clause.len() && rest[0].is(","));
        let is_whole_part = |part: &&[Token]| {
            part.iter().any(|it| it.is_any(&["is", "are"])) && part[0].kind == Kind::Name
        };
        [Some(clause), first_part.filter(is_whole_part)]
            .into_iter()
            .flatten()
            .find_map(|it| self.whole_promise(it))
    }

    fn whole_promise(&mut self, clause: &[Token]) -> Option<usize> {
        (clause.len() <= LONGEST_CLAUSE).then_some(())?;
        let claims = self.facts.claims.len();
        let subject = self.subject.clone();
        let was_understood = std::mem::replace(&mut self.is_understood, true);
        let mut next = 0;
        while next < clause.len() && self.is_understood {
            let (length, mode) = self.claim_step(&clause[..next], &clause[next..], Mode::Promising);
            self.is_understood &= mode == Mode::Promising;
            next += length;
        }
        // "n and m, two integers" and "k (k is an integer)" may be items, or only seem to be promises.
        let says_more = self.facts.claims[claims..]
            .iter()
            .any(|(it, _)| !matches!(it, Claim::Has(_, Trait::Sort(_))));
        let is_promise = self.is_understood && self.is_subject_used && says_more;
        self.facts.claims.truncate(if is_promise { usize::MAX } else { claims });
        self.subject = subject;
        self.is_subject_used = true;
        self.is_understood = was_understood;
        is_promise.then_some(1 + clause.len())
    }

    /// Takes any other phrase, or one token.
    fn claim_step(&mut self, before: &[Token], rest: &[Token], mode: Mode) -> (usize, Mode) {
        let mode = if mode == Mode::Entry { Mode::Promising } else { mode };
        if mode == Mode::Explaining {
            return (1, mode);
        }
        if matches!(mode, Mode::Listing | Mode::Describing) && is_gloss(before, rest) {
            return (rest.len(), mode);
        }
        if let Some((phrase, length)) = self.phrase(before, rest, mode) {
            let is_guarantee = matches!(phrase, Phrase::Promise(Promise::Guarantee, _));
            let is_description = match phrase {
                Phrase::Promise(Promise::CountsTests, _) => mode == Mode::Listing,
                Phrase::Promise(Promise::Describes, _) => mode != Mode::Lost,
                // "1 <= p <= 9 is the price".
                Phrase::Condition(_) => {
                    before.is_empty()
                        && rest.get(length).is_some_and(|it| it.is_any(&["is", "are", "—"]))
                }
                _ => false,
            };
            match phrase {
                // "The x_i are not necessarily distinct" is all that is said of them.
                Phrase::Harmless => self.is_subject_used |= rest[0].is("not"),
                Phrase::Promise(promise, found) => self.keep(promise, &found),
                Phrase::Subject(subject, found) => self.set_subject(subject, &found),
                Phrase::Property(property, found) => {
                    self.take_property(property, &found, before, mode)
                }
                Phrase::Condition(condition) => {
                    self.adopt_names(&condition, before);
                    self.claim(Claim::Holds(condition));
                }
            }
            let later = if is_description { Mode::Describing } else { mode };
            return (length, if is_guarantee { Mode::Promising } else { later });
        }
        self.pass_over(before, rest, mode)
    }

    /// Takes what starts no phrase, and decides whether the sentence is still understood.
    fn pass_over(&mut self, before: &[Token], rest: &[Token], mode: Mode) -> (usize, Mode) {
        let is_bracketed = is_in_brackets(before);
        let token = &rest[0];
        let is_conditional = before.iter().any(|token| token.is_any(CONDITIONALS));
        let later = match mode {
            Mode::Lost if token.is_any(&["and", ";"]) && !is_conditional && !self.is_line_open => {
                self.subject.clear();
                Mode::Promising
            }
            Mode::Lost => mode,
            Mode::Listing if token.is_any(&["followed", "by", "then"]) && starts_item(rest) => mode,
            Mode::Listing if token.is_any(&["where", "which", "that"]) && !is_bracketed => {
                self.after_pronoun(rest)
            }
            _ if token.is_any(GLUE) || token.is(":") && rest.len() == 1 => mode,
            Mode::Promising => Mode::Lost,
            _ if token.kind == Kind::Quoted && token.text.len() == 1 => Mode::Describing,
            _ if token.is_any(&["either", "or"]) && self.awaits_forms() => Mode::Describing,
            _ if token.is("power")
                && rest.get(2).is_some_and(|base| base.is("two") || base.kind == Kind::Number) =>
            {
                Mode::Lost
            }
            _ if is_significant(token) && !self.is_idle(before, token) => Mode::Lost,
            _ => Mode::Describing,
        };
        self.is_understood &= later != Mode::Lost;
        // No phrase starts in the middle of a formula.
        let is_inside = |pair: &&[Token]| {
            pair[0].start == pair[1].start
                && pair.iter().all(|it| {
                    it.kind != Kind::Word
                        && !it.is_any(&["(", ")", ",", ";", ":"])
                        && !is_significant(it)
                })
        };
        let is_unknown = matches!(later, Mode::Lost | Mode::Describing) && !token.is_any(GLUE);
        (1 + if is_unknown { rest.windows(2).take_while(is_inside).count() } else { 0 }, later)
    }

    fn take_property(&mut self, property: Property, found: &Found, before: &[Token], mode: Mode) {
        if self.subject.is_empty() {
            let is_of_word =
                !found.members.is_empty() || property == Property::Has(Quality::NoLeadingZero);
            self.set_subject(
                if is_of_word { Subject::Words } else { Subject::Elements },
                &Found::default(),
            );
        }
        // "a_1, ..., a_n, b_1, ..., b_n are distinct" says more than a_i != b_i.
        let is_of_rows =
            |subject: &Term| !matches!(subject, Term::Name(_, subscripts) if subscripts.is_empty());
        let is_sweeping = before.iter().any(|token| {
            token.is_any(&["...", "all", "numbers", "values", "elements", "integers"])
        });
        let are_runs = self.subject.len() > 1
            && self.subject.iter().any(is_of_rows)
            && is_sweeping
            && mode != Mode::Listing;
        if are_runs && property == Property::Has(Quality::Distinct) {
            self.is_understood &= before.iter().filter(|token| token.is("...")).count() > 1;
            return self.apply(Property::Has(Quality::Apart), found);
        }
        self.apply(property, found);
    }

    /// "Which" goes on either with a property or with a description.
    fn after_pronoun(&self, rest: &[Token]) -> Mode {
        let verb = rest[1..].iter().take_while(|token| token.is_any(&["is", "are"])).count();
        let has_property =
            [1, 1 + verb].iter().any(|&start| PROPERTIES.longest(&rest[start..]).is_some());
        if has_property { Mode::Listing } else { Mode::Describing }
    }
}

fn starts_item(rest: &[Token]) -> bool {
    let links = rest.iter().take_while(|token| token.is_any(&["followed", "by", "then"])).count();
    NOUNS.longest(&rest[links..]).is_some()
}

pub fn is_in_brackets(before: &[Token]) -> bool {
    let count = |bracket| before.iter().filter(|token| token.is(bracket)).count();
    count("(") > count(")")
}
