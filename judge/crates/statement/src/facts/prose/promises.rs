//! Turns the promises that bring their own subject into claims.

use itertools::Itertools;

use super::Reader;
use super::claims::{count, relate};
use super::subjects::letter_at;
use crate::facts::phrases::{Promise, Relation};
use crate::facts::simplify::subscripts;
use crate::facts::{Claim, Trait};
use crate::grammar::{Condition, Found, Function, Sign, Term};

impl Reader {
    pub(super) fn keep(&mut self, promise: Promise, found: &Found) {
        match promise {
            Promise::Guarantee | Promise::Describes => {}
            // "... between 1 and 100" may follow.
            Promise::Integers if self.subject.is_empty() => {
                self.subject = (0..self.facts.layout.fields.len()).map(Term::field).collect()
            }
            Promise::Integers => {}
            Promise::Likewise => {
                let said = self.own_claims().cloned().collect_vec();
                self.is_understood &= self.subject.len() == 1 && !said.is_empty();
                for (claim, name) in said.iter().cartesian_product(&found.names) {
                    let claim =
                        claim.replace(&|part| self.subject.contains(part).then(|| name.clone()));
                    self.claim(claim);
                }
            }
            Promise::OddOneOut => {
                let Some(word) = self.one_word(found) else { return };
                let Some(first) = letter_at(&word, 1) else { return };
                let others = Function::Absolute.of(word.clone()).plus(-1);
                let times = [Term::Integer(1), others]
                    .map(|it| relate(count(&word, first.clone()), Relation::Equal, &[it]));
                self.claim(Claim::Holds(relate(
                    Function::Kinds.of(word),
                    Relation::Equal,
                    &[Term::Integer(2)],
                )));
                self.claim(Claim::Holds(Condition::Any(times.to_vec())));
            }
            Promise::Changes => {
                self.subject =
                    if found.names.is_empty() { self.elements() } else { found.names.clone() };
                self.order(Relation::Unequal, &[]);
            }
            Promise::Matches(relation) => self.matches(relation, found),
            Promise::ForAll
                if found.conditions[1]
                    .terms()
                    .iter()
                    .any(|it| is_index_in(&found.conditions[0], it)) =>
            {
                self.claim(Claim::Holds(for_neighbours(
                    &found.conditions[1],
                    &found.conditions[0],
                )));
            }
            Promise::ForAll => self.implies(&found.conditions[1], &found.conditions[0]),
            Promise::ForSome => self.claim(Claim::Sometimes(found.conditions[0].clone())),
            Promise::CountsTests => {
                self.has_tests |= self.facts.layout.lines.len() == 1 && self.is_line_open
            }
            Promise::Graph(shapes) => {
                shapes.iter().for_each(|&shape| self.claim(Claim::Graph(shape)))
            }
            Promise::Elements(quality) => {
                let elements = self.elements();
                self.is_understood &= !self.has_twin_lines();
                let subject =
                    if elements.len() > 1 { vec![self.whole_row(elements)] } else { elements };
                self.claim(Claim::Has(subject, Trait::Plain(quality)));
            }
            Promise::Implies => self.implies(&found.conditions[0], &found.conditions[1]),
            Promise::Provided => self.implies(&found.conditions[1], &found.conditions[0]),
            Promise::Occurs(relation) | Promise::Contains(relation) => {
                let words = match promise {
                    Promise::Contains(_) if found.names.len() > 1 => found.names.clone(),
                    _ => Vec::from_iter(self.one_word(found)),
                };
                let times = [found.terms.first().cloned().unwrap_or(Term::Integer(1))];
                for (mut word, letter) in words.into_iter().cartesian_product(&found.members) {
                    if let (Promise::Occurs(_), Term::Name(_, row)) = (promise, &mut word) {
                        row.clear();
                    }
                    let count = count(&word, Term::Text(letter.clone()));
                    self.claim(Claim::Holds(relate(count, relation, &times)));
                }
            }
            Promise::HasKind => {
                let layout = &self.facts.layout;

                let first = layout
                    .lines
                    .last()
                    .and_then(|line| line.fields.first())
                    .filter(|&&it| layout.is_plural(it));
                let Some(&first) = first else { return self.is_understood = false };
                let count = count(&Term::field(first), found.terms[0].clone());
                self.claim(Claim::Holds(relate(count, Relation::AtLeast, &[Term::Integer(1)])));
            }
            Promise::Spelled => {
                self.subject = self.last_words();
                self.is_understood &= self.subject.len() == 1;
                self.has(Trait::Among(found.members.clone()));
            }
            Promise::NamesLength => {
                let (lengths, words) = found.names.split_at(found.names.len().div_ceil(2));
                let words = if words.is_empty() { self.last_words() } else { words.to_vec() };
                let fields = &self.facts.layout.fields;
                let is_array = |it: &Term| matches!(it, Term::Name(name, _) if fields.iter().any(|it| it.name == *name && it.count.is_some()));
                if words.iter().any(is_array) {
                    return;
                }
                self.is_understood &= lengths.len() == words.len();
                for (length, word) in
                    lengths.iter().zip(words).filter(|(it, _)| matches!(it, Term::Name(..)))
                {
                    self.claim(Claim::Holds(relate(
                        Function::Absolute.of(word),
                        Relation::Equal,
                        std::slice::from_ref(length),
                    )));
                }
            }
        }
    }

    /// The word that a promise names, or else the only one.
    fn one_word(&mut self, found: &Found) -> Option<Term> {
        let words = if found.names.is_empty() { self.last_words() } else { found.names.clone() };
        self.is_understood &= words.len() == 1;
        words.into_iter().next()
    }

    /// "There is exactly one i such that a_i = 0."
    fn matches(&mut self, relation: Relation, found: &Found) {
        let times = [found.terms.first().cloned().unwrap_or(Term::Integer(1))];
        let is_of_row = |term: &Term| {
            found.names.iter().flat_map(Term::parts).any(|it| subscripts(term).contains(&it))
        };
        let parts = found.conditions.last().into_iter().flat_map(|it| it.clone().conjuncts());
        // The others only give the range of the index.
        let parts = parts.filter(|it| it.terms().into_iter().any(is_of_row)).collect_vec();
        let counted = match &parts[..] {
            [
                Condition::Compare(own @ Term::Name(name, _), Sign::Equal, value)
                | Condition::Compare(value, Sign::Equal, own @ Term::Name(name, _)),
            ] if is_of_row(own) && subscripts(value).is_empty() && !found.names.contains(value) => {
                Some(count(&Term::name(name), value.clone()))
            }
            _ => None,
        };
        match counted {
            Some(counted) => self.claim(Claim::Holds(relate(counted, relation, &times))),
            None if parts.is_empty() || relation == Relation::AtMost => self.is_understood = false,
            None => {
                self.is_understood &= relation == Relation::AtLeast && times == [Term::Integer(1)];
                self.claim(Claim::Sometimes(Condition::All(parts)));
            }
        }
    }

    fn implies(&mut self, premise: &Condition, conclusion: &Condition) {
        let is_index = |term: &Term| is_index_in(conclusion, term);
        let are_two_rows = |part: &Condition| matches!(part, Condition::Compare(left, Sign::Unequal | Sign::Less, right) if is_index(left) && is_index(right));
        let mut premises = premise.clone().conjuncts();
        let mut conclusion = conclusion.clone();
        if premises.iter().any(are_two_rows) {
            premises.retain(|part| !part.terms().into_iter().any(is_index));
            conclusion = for_neighbours(premise, &conclusion);
        }
        let alternatives = premises.into_iter().map(Condition::negated).chain([conclusion]);
        self.claim(Claim::Holds(Condition::Any(alternatives.collect())));
    }
}

fn is_index_in(condition: &Condition, term: &Term) -> bool {
    match term {
        Term::Tuple(row) => row.iter().all(|it| is_index_in(condition, it)),
        Term::Name(..) => {
            term.is_index() || condition.terms().into_iter().flat_map(subscripts).contains(&term)
        }
        _ => false,
    }
}

/// An order that holds whenever i < j needs only hold for neighbours.
fn for_neighbours(indices: &Condition, conclusion: &Condition) -> Condition {
    let i = Term::name("i");
    let j = Term::name("j");
    let is_ordered =
        indices.clone().conjuncts().contains(&Condition::Compare(i.clone(), Sign::Less, j.clone()));
    match &conclusion.clone().conjuncts()[..] {
        [
            Condition::Compare(
                Term::Name(left, _),
                Sign::Less | Sign::AtMost,
                Term::Name(right, _),
            ),
        ] if is_ordered && left == right => {
            conclusion.map(&|term| term.replace(&|part| (*part == j).then(|| i.plus(1))))
        }
        _ => conclusion.clone(),
    }
}
