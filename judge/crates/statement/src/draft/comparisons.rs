//! Writes conditions as a format spells them, at some place in it.

use itertools::Itertools;

use super::bounds::is_fraction;
use super::expression::{ELEMENT, Index, Place};
use super::spelling::{class, quoted};
use crate::facts::Sort;
use crate::grammar::{Condition, FieldId, Operator, Sign, Term};

impl Place<'_> {
    pub fn condition(&self, condition: &Condition) -> Option<String> {
        let joined = |parts: &[Condition], sign: &str| {
            let is_loose = |text: &str| {
                parts.len() > 1 && (sign == " && " && text.contains(" || ") || text.contains(": "))
            };
            let each = |part| {
                self.condition(part).map(|it| if is_loose(&it) { format!("({it})") } else { it })
            };
            Some(parts.iter().map(each).collect::<Option<Vec<_>>>()?.join(sign))
        };
        let (left, sign, right) = match condition {
            Condition::All(parts) => return joined(parts, " && "),
            Condition::Any(parts) => return self.in_class(parts).or_else(|| joined(parts, " || ")),
            Condition::Compare(left, sign, right) => (left, *sign, right),
        };
        let compare = |left: Term, right: Term| Condition::Compare(left, sign, right);
        let times =
            |term: &Term, factor: &Term| Operator::Multiply.of(term.clone(), factor.clone());
        match (left, right) {
            (Term::Tuple(lefts), Term::Tuple(rights)) if lefts.len() == rights.len() => {
                let parts = lefts
                    .iter()
                    .zip(rights)
                    .map(|(left, right)| compare(left.clone(), right.clone()))
                    .collect();
                match sign {
                    Sign::Equal => self.condition(&Condition::All(parts)),
                    Sign::Unequal => Some(self.condition(&Condition::Any(parts))?),
                    _ => None,
                }
            }
            (Term::Binary(Operator::Divide, above, below), _) if below.constant() > Some(0) => {
                self.condition(&compare((**above).clone(), times(right, below)))
            }
            (_, Term::Binary(Operator::Divide, above, below)) if below.constant() > Some(0) => {
                self.condition(&compare(times(left, below), (**above).clone()))
            }
            _ if is_fraction(left) || is_fraction(right) => None,
            _ => {
                let has_field = [left, right].iter().any(|it| matches!(it, Term::Field(..)));
                let letters = self.letter(left).zip(self.letter(right)).filter(|_| has_field);
                match letters.or_else(|| self.term(left).zip(self.term(right))) {
                    Some((left, right)) => Some(format!("{left} {} {right}", spelled(sign))),
                    None => self.of_words(left, sign, right),
                }
            }
        }
    }

    /// A letter that equals one of several.
    fn in_class(&self, alternatives: &[Condition]) -> Option<String> {
        let equated = alternatives.iter().map(|alternative| match alternative {
            Condition::Compare(own, Sign::Equal, Term::Text(text)) => {
                Some((own, text.chars().exactly_one().ok()?))
            }
            _ => None,
        });
        let (own, letters): (Vec<_>, _) = equated.collect::<Option<_>>()?;
        let own = self.letter(own.into_iter().all_equal_value().ok()?)?;
        Some(format!("{own} == {}", quoted(&class(&letters))))
    }

    /// A whole word against a text, or against another word.
    fn of_words(&self, left: &Term, sign: Sign, right: &Term) -> Option<String> {
        let (field, own) = self.word(left)?;
        let is_letter = self.plan.seen[field].longest <= 1;
        let members = self.plan.domains[field].among.as_ref();
        let members = members.filter(|members| is_letter || members.iter().any(|it| it.len() > 1));
        match (right, sign, members) {
            // With one letter, the sentence may be on each of the word's.
            (Term::Text(text), Sign::Equal | Sign::Unequal, _) if is_letter || text.len() > 1 => {
                Some(format!("{own} {} {}", spelled(sign), quoted(text)))
            }
            (_, Sign::Unequal, Some(members)) => {
                let (_, other) = self.word(right)?;
                let not_both = |text| format!("({own} != {text} || {other} != {text})");
                Some(members.iter().map(|it| not_both(quoted(it))).join(" && "))
            }
            (_, Sign::Unequal, None) if self.index == Index::Row => {
                let (_, other) = self.word(right)?;
                let letters = format!("{own}[{ELEMENT}] != {other}[{ELEMENT}]");
                Some(format!("{own} != {other} || (any {ELEMENT} in 1..{own}: {letters})"))
            }
            _ => None,
        }
    }

    fn word(&self, term: &Term) -> Option<(FieldId, String)> {
        let Term::Field(field, subscripts) = term else { return None };
        let is_whole = self.plan.domains[*field].sort == Sort::Word
            && subscripts.len() <= usize::from(self.plan.layout.is_plural(*field));
        Some((*field, self.field(*field, subscripts).filter(|_| is_whole)?))
    }

    /// A quoted letter, or one of a word.
    pub fn letter(&self, term: &Term) -> Option<String> {
        match term {
            Term::Integer(digit @ 0..10) => Some(quoted(&digit.to_string())),
            Term::Text(text) if text.len() == 1 && text.bytes().all(|it| it.is_ascii_graphic()) => {
                Some(quoted(text))
            }
            Term::Field(field, subscripts) if self.plan.domains[*field].sort == Sort::Word => {
                let layout = self.plan.layout;
                let (subscript, outer) = subscripts.split_last()?;
                // Of a word in rows, the first subscript picks the row.
                (outer.len() == usize::from(layout.is_plural(*field))).then_some(())?;
                let position = self.term(&subscript.plus(-layout.fields[*field].shift))?;
                Some(format!("{}[{position}]", self.field(*field, outer)?))
            }
            _ => None,
        }
    }
}

pub fn spelled(sign: Sign) -> &'static str {
    ["<", "<=", "==", "!="][sign as usize]
}
