//! Turns the properties of a subject into claims.

use itertools::Itertools;

use super::Reader;
use super::subjects::letter_at;
use crate::facts::phrases::{Property, Relation};
use crate::facts::{Claim, Quality, Sort, Trait};
use crate::grammar::{Condition, Found, Function, Operator, Sign, Term};

impl Reader {
    pub(super) fn apply(&mut self, property: Property, found: &Found) {
        self.is_subject_used = true;
        let terms = &found.terms;
        let length = |subject: &Term| match subject {
            Term::Call(..) => subject.clone(),
            _ => Function::Absolute.of(subject.clone()),
        };
        let members = &found.members;
        if !members.is_empty()
            && matches!(property, Property::Length(_) | Property::Tallies(Relation::Equal))
        {
            self.has(Trait::Among(members.clone()));
        }
        match property {
            // "The first three characters are `ABC`."
            Property::Letters if matches!(&members[..], [text] if text.len() > 1 && text.len() == self.subject.len()) => {
                self.are_in_turn(&letters(members))
            }
            // "Each character is one of `+-*/`."
            Property::Letters if matches!(&members[..], [text] if text.len() > 3 && text.chars().all_unique()) => {
                self.has(Trait::Among(letters(members)))
            }
            Property::Letters => self.has(Trait::Among(members.clone())),
            Property::Respectively => self.are_in_turn(members),
            Property::Lacks => self.has(Trait::Without(members.clone())),
            Property::Arrangement => self.arranges(members),
            Property::Tallies(relation) => {
                self.is_understood &= terms.len() == members.len();
                for (times, letter) in terms.iter().zip(members) {
                    self.compare(
                        |word| count(word, Term::Text(letter.clone())),
                        relation,
                        std::slice::from_ref(times),
                    );
                }
            }
            Property::Begins | Property::BeginsNot | Property::Ends => {
                for word in self.subject.clone() {
                    match members
                        .iter()
                        .map(|text| has_end(&word, text, property == Property::Ends))
                        .collect()
                    {
                        Some(ends) if property == Property::BeginsNot => {
                            self.claim(Claim::Holds(Condition::Any(ends).negated()))
                        }
                        Some(ends) => self.claim(Claim::Holds(Condition::Any(ends))),
                        None => self.is_understood = false,
                    }
                }
            }
            Property::RangeOrValue | Property::ValueOrRange => {
                let (value, range) = if property == Property::RangeOrValue {
                    (&terms[2..], &terms[..2])
                } else {
                    terms.split_at(1)
                };
                for subject in self.subject.clone() {
                    let equals = relate(subject.clone(), Relation::Equal, value);
                    self.claim(Claim::Holds(Condition::Any(vec![
                        equals,
                        relate(subject, Relation::Between, range),
                    ])));
                }
            }
            Property::Excludes => {
                for member in &found.members {
                    self.compare(Term::clone, Relation::Unequal, &[Term::Text(member.clone())]);
                }
            }
            Property::Value(relation) => self.compare(Term::clone, relation, terms),
            Property::Signed(relation) => self.compare(Term::clone, relation, &[Term::Integer(0)]),
            Property::Magnitude => self.compare(length, Relation::AtMost, terms),
            Property::Length(Relation::Equal) if self.take_size(&terms[0]) => {}
            Property::Length(relation) => self.compare(length, relation, terms),
            Property::NonEmpty => self.compare(length, Relation::AtLeast, &[Term::Integer(1)]),
            Property::Binary => self.has(Trait::Among(vec!["0".to_owned(), "1".to_owned()])),
            Property::Values => {
                match terms.iter().map(|it| Some(it.constant()?.to_string())).collect() {
                    Some(values) => self.has(Trait::Among(values)),
                    None => self.is_understood = false,
                }
            }
            Property::Is(sort) => self.has(Trait::Sort(sort)),
            Property::Has(quality) => self.has(Trait::Plain(quality)),
            Property::Permutation => {
                found.names.first().inspect(|size| _ = self.take_size(size));
                match terms.first().map_or(Some(1), Term::constant) {
                    Some(0) => self.has(Trait::Plain(Quality::PermutationFromZero)),
                    Some(1) => self.has(Trait::Plain(Quality::Permutation)),
                    _ => self.is_understood = false,
                }
            }
            Property::Multiple => self.leaves(&terms[0], Relation::Equal, 0),
            Property::Divisor => {
                let divided =
                    |subject: &Term| Operator::Remainder.of(terms[0].clone(), subject.clone());
                self.compare(divided, Relation::Equal, &[Term::Integer(0)]);
            }
            Property::Coprime => {
                let divisor = Term::Call(Function::Gcd, self.subject.clone());
                self.claim(Claim::Holds(relate(divisor, Relation::Equal, &[Term::Integer(1)])));
            }
            Property::Varied => self.compare(
                |it| Function::Kinds.of(it.clone()),
                Relation::AtLeast,
                &[Term::Integer(2)],
            ),
            Property::NoMultiple => {
                terms.iter().for_each(|it| self.leaves(it, Relation::Unequal, 0))
            }
            Property::Parity(remainder) => {
                self.leaves(&Term::Integer(2), Relation::Equal, remainder)
            }
            Property::LengthParity(remainder) => {
                let halved =
                    |subject: &Term| Operator::Remainder.of(length(subject), Term::Integer(2));
                self.compare(halved, Relation::Equal, &[Term::Integer(remainder)]);
            }
            Property::SameLength => match &self.two_words()[..] {
                [first, second] => self.claim(Claim::Holds(relate(
                    length(second),
                    Relation::Equal,
                    &[length(first)],
                ))),
                _ => self.is_understood = false,
            },
            Property::Same => match self.subject.clone()[..] {
                [ref left, ref right] => self.claim(Claim::Holds(relate(
                    left.clone(),
                    Relation::Equal,
                    std::slice::from_ref(right),
                ))),
                _ => self.is_understood = false,
            },
            Property::Order(relation) => self.order(relation, &found.names),
            Property::Decimals => match terms[0].constant() {
                Some(decimals) => self.has(Trait::Decimals(decimals)),
                None => self.is_understood = false,
            },
            Property::OverTests => {
                for subject in &mut self.subject {
                    if let Term::Call(function @ Function::Sum, _) = subject {
                        *function = Function::Total;
                    }
                }
            }
        }
    }

    /// Makes it the count or the length of what was just introduced, if that has none yet.
    fn take_size(&mut self, size: &Term) -> bool {
        let [Term::Field(field, _)] = self.subject[..] else { return false };
        let field = &mut self.facts.layout.fields[field];
        if field.count == Some(Term::Dots) {
            field.count = Some(size.clone());
        } else if field.sort == Sort::Word && field.length.is_none() {
            field.length = Some(size.clone());
        } else {
            return field.count.as_ref() == Some(size) && field.sort != Sort::Word;
        }
        true
    }

    pub(super) fn has(&mut self, what: Trait) {
        self.claim(Claim::Has(self.subject.clone(), what));
    }

    fn compare(&mut self, measure: impl Fn(&Term) -> Term, relation: Relation, terms: &[Term]) {
        for subject in self.subject.clone() {
            self.claim(Claim::Holds(relate(measure(&subject), relation, terms)));
        }
    }

    fn leaves(&mut self, divisor: &Term, relation: Relation, remainder: i128) {
        let divided = |subject: &Term| Operator::Remainder.of(subject.clone(), divisor.clone());
        self.compare(divided, relation, &[Term::Integer(remainder)]);
    }

    fn are_in_turn(&mut self, members: &[String]) {
        if members.len() != self.subject.len() {
            return self.is_understood = false;
        }
        for (subject, member) in self.subject.clone().into_iter().zip(members) {
            self.claim(Claim::Has(vec![subject], Trait::Among(vec![member.clone()])));
        }
    }

    /// The subjects are these members in some order, or else each subject's letters are.
    fn arranges(&mut self, members: &[String]) {
        if self.subject.len() == members.len() && members.len() > 1 {
            self.has(Trait::Among(members.to_vec()));
            return self.has(Trait::Plain(Quality::Distinct));
        }
        let letters = letters(members);
        self.has(Trait::Among(letters.clone()));
        let size = [Term::Integer(letters.len() as i128)];
        self.compare(|word| Function::Absolute.of(word.clone()), Relation::Equal, &size);
        if letters.iter().all_unique() {
            return self.compare(|word| Function::Kinds.of(word.clone()), Relation::Equal, &size);
        }
        for (times, letter) in letters.into_iter().sorted().dedup_with_count() {
            let times = [Term::Integer(times as i128)];
            self.compare(|word| count(word, Term::Text(letter.clone())), Relation::Equal, &times);
        }
    }

    pub(super) fn order(&mut self, relation: Relation, key: &[Term]) {
        let arrays = if key.is_empty() { self.subject.clone() } else { key.to_vec() };
        // Several unnamed values are the columns of one list.
        if arrays.len() != 1
            && !(key.is_empty()
                && arrays.iter().all(|it| matches!(it, Term::Name(_, row) if row.is_empty())))
        {
            return self.is_understood = false;
        }
        for array in arrays {
            match array.at(Term::name("i")).zip(array.at(Term::name("i").plus(1))) {
                Some((each, next)) => self.claim(Claim::Holds(relate(each, relation, &[next]))),
                None => self.is_understood = false,
            }
        }
    }
}

pub fn relate(subject: Term, relation: Relation, terms: &[Term]) -> Condition {
    let other = terms[0].clone();
    match relation {
        Relation::Equal => Condition::Compare(subject, Sign::Equal, other),
        Relation::Unequal => Condition::Compare(subject, Sign::Unequal, other),
        Relation::AtMost => Condition::Compare(subject, Sign::AtMost, other),
        Relation::Less => Condition::Compare(subject, Sign::Less, other),
        Relation::AtLeast => Condition::Compare(other, Sign::AtMost, subject),
        Relation::More => Condition::Compare(other, Sign::Less, subject),
        Relation::Between => Condition::All(vec![
            relate(subject.clone(), Relation::AtLeast, terms),
            relate(subject, Relation::AtMost, &terms[1..]),
        ]),
    }
}

pub fn count(values: &Term, value: Term) -> Term {
    Term::Call(Function::Count, vec![values.clone(), value])
}

fn letters(words: &[String]) -> Vec<String> {
    words.concat().chars().map(String::from).collect()
}

/// That a word has this text as its last letters, or else as its first.
fn has_end(word: &Term, text: &str, is_last: bool) -> Option<Condition> {
    let size = text.len() as i128;
    let length = Function::Absolute.of(word.clone());
    let has_room = (size > 1).then(|| relate(length, Relation::AtLeast, &[Term::Integer(size)]));
    let letters = text.chars().zip(if is_last { 1 - size } else { 1 }..).map(|(letter, place)| {
        Some(relate(letter_at(word, place)?, Relation::Equal, &[Term::Text(letter.into())]))
    });
    has_room.map(Some).into_iter().chain(letters).collect::<Option<_>>().map(Condition::All)
}
