//! Works out which values a phrase speaks of.

use itertools::Itertools;

use super::Reader;
use crate::facts::phrases::Subject;
use crate::facts::{Field, Sort};
use crate::grammar::{FieldId, Found, Function, Operator, Term};

const LONGEST_PREFIX: i128 = 12;

impl Reader {
    pub(super) fn set_subject(&mut self, subject: Subject, found: &Found) {
        let words = || if found.names.is_empty() { self.last_words() } else { found.names.clone() };
        let of_each = |function: Function, terms: Vec<Term>| {
            terms.into_iter().map(|it| function.of(it)).collect_vec()
        };
        let terms = match subject {
            Subject::Named => found.names.clone(),
            Subject::Latest if !self.subject.is_empty() => self.subject.clone(),
            Subject::Latest => self.last_line(|_, _| true),
            Subject::Everything => (0..self.facts.layout.fields.len()).map(Term::field).collect(),
            Subject::Elements => self.elements(),
            Subject::Words => words(),
            Subject::LettersAt | Subject::Prefix | Subject::Suffix | Subject::LaterLetters => {
                let [word] = &words()[..] else { return self.is_understood = false };
                let numbers = found.terms.iter().filter_map(Term::constant);
                let counts = numbers.clone().filter(|&count| count <= LONGEST_PREFIX);
                let places = match subject {
                    Subject::Prefix => counts.flat_map(|count| 1..=count).collect(),
                    Subject::Suffix => counts.flat_map(|count| 1 - count..=0).collect(),
                    _ => numbers.collect_vec(),
                };
                let later =
                    word.at(Term::name("i").plus(1)).filter(|_| subject == Subject::LaterLetters);
                places.into_iter().filter_map(|place| letter_at(word, place)).chain(later).collect()
            }
            Subject::Lengths => of_each(Function::Absolute, words()),
            Subject::Magnitudes if found.names.is_empty() => {
                of_each(Function::Absolute, self.elements())
            }
            Subject::Magnitudes => of_each(Function::Absolute, found.names.clone()),
            Subject::SumOfRowLengths => {
                of_each(Function::Sum, of_each(Function::Absolute, self.elements()))
            }
            Subject::Sum => of_each(Function::Sum, found.names.clone()),
            Subject::SumOfLengths => {
                let lengths = of_each(Function::Absolute, words()).into_iter();
                let sum = lengths.reduce(|left, right| Operator::Add.of(left, right));
                of_each(Function::Sum, sum.into_iter().collect())
            }
            Subject::Rows => {
                vec![self.whole_row(self.last_line(|id, _| self.facts.layout.rows(id).is_some()))]
            }
        };
        self.is_understood &= !terms.is_empty();
        // "The sum of n and the sum of m" share what is said next.
        if std::mem::replace(&mut self.is_subject_used, false) {
            self.subject.clear();
        }
        self.subject.extend(terms);
    }

    /// The fields that pass, on the last line that has any.
    fn last_line(&self, passes: impl Fn(FieldId, &Field) -> bool) -> Vec<Term> {
        let layout = &self.facts.layout;
        let passing = |fields: &[FieldId]| {
            fields
                .iter()
                .filter(|&&id| passes(id, &layout.fields[id]))
                .map(|&id| Term::field(id))
                .collect_vec()
        };
        layout
            .lines
            .iter()
            .rev()
            .map(|line| passing(&line.fields))
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }

    /// The columns that make a point or a pair. Unless their names show which those are, it is a guess.
    pub(super) fn whole_row(&mut self, columns: Vec<Term>) -> Term {
        let name = |column: &Term| {
            column
                .fields()
                .iter()
                .map(|&it| self.facts.layout.fields[it].label().to_lowercase())
                .join("")
        };
        let is_pair =
            |pair: &&[Term]| ["xy", "rc", "lr", "uv"].contains(&&*pair.iter().map(name).join(""));
        let pair = columns.windows(2).filter(is_pair).exactly_one().ok().map(<[Term]>::to_vec);
        self.is_understood &= pair.is_some() || columns.len() == 1;
        Term::Tuple(pair.unwrap_or(columns))
    }

    pub(super) fn elements(&self) -> Vec<Term> {
        let arrays = self.last_line(|id, _| self.facts.layout.is_plural(id));
        if arrays.is_empty() { self.last_line(|_, _| true) } else { arrays }
    }

    /// Whether two lists have columns of the same names, so that "all points" may mean both.
    pub(super) fn has_twin_lines(&self) -> bool {
        let layout = &self.facts.layout;
        let lists = layout.lines.iter().filter(|line| {
            line.fields.len() > 1 && line.fields.iter().all(|&field| layout.is_plural(field))
        });
        let names =
            lists.map(|line| line.fields.iter().map(|&it| &layout.fields[it].name).collect_vec());
        !names.into_iter().all_unique()
    }

    pub(super) fn two_words(&self) -> Vec<Term> {
        if self.subject.len() == 2 { self.subject.clone() } else { self.last_words() }
    }

    /// All the words of the input. A template does not say which those are, so then the last line.
    pub(super) fn last_words(&self) -> Vec<Term> {
        let fields = self.facts.layout.fields.iter();
        let words =
            fields.positions(|field| field.sort == Sort::Word).map(Term::field).collect_vec();
        if words.is_empty() {
            self.last_line(|_, field| field.sort == Sort::Unknown)
        } else {
            words
        }
    }
}

/// Places count from 1, and backwards from the last letter as 0.
pub fn letter_at(word: &Term, place: i128) -> Option<Term> {
    let length = Function::Absolute.of(word.clone());
    let position = if place > 0 { Term::Integer(place) } else { length.plus(place) };
    match word {
        Term::Name(name, row) => Some(Term::Name(name.clone(), [&row[..], &[position]].concat())),
        _ => word.at(position),
    }
}
