//! Comparing numbers with each other, and letters, labels and words with text in quotes.

use itertools::Itertools;

use super::expressions::Typed;
use super::lexer::Token;
use super::{Parsed, Parser};
use crate::Mistake;
use crate::expression::Expression;
use crate::expression::Operator::{self, And, AtMost, Equal, Or, Unequal};
use crate::scope::label_code;
use crate::syntax::{Content, Place};

pub(super) enum Comparand {
    Value(Typed),
    Quoted(String, Place),
}

impl Parser {
    pub(super) fn comparand(&mut self) -> Parsed<Comparand> {
        let place = self.place();
        let Token::Quoted(text) = self.peek().clone() else {
            return self.terms().map(Comparand::Value);
        };
        self.next += 1;
        Ok(Comparand::Quoted(text, place))
    }

    pub(super) fn is_letter(&self, expression: &Expression) -> bool {
        matches!(expression, Expression::Cell(slot, _) if self.names[*slot].content.is_letters())
    }

    pub(super) fn compare(&mut self, operator: Operator, sides: [&Comparand; 2]) -> Parsed<Typed> {
        use Comparand::{Quoted, Value};
        let (value, text, place) = match sides {
            [Value(left), Value(right)] => {
                if self.is_letter(&left.expression) && right.expression.constant().is_some() {
                    return right.place.refuse("expected a letter in quotes, such as \"0\"");
                }
                let mut comparison = self.join(operator, left.clone(), right.clone())?;
                comparison.place = left.place.min(right.place);
                return Ok(comparison);
            }
            [Value(value), Quoted(text, place)] | [Quoted(text, place), Value(value)] => {
                (value, text, *place)
            }
            [Quoted(_, place), _] => {
                return place.refuse("expected a name on one side");
            }
        };
        let condition = match operator {
            Equal => self.equals(&value.expression, text, place)?,
            Unequal => self.equals(&value.expression, text, place)?.negated(),
            _ => match self.letters(text, place)?[..] {
                [letter] if self.is_letter(&value.expression) && matches!(sides[0], Value(_)) => {
                    operator.of(&value.expression, i128::from(letter))
                }
                [letter] if self.is_letter(&value.expression) => {
                    operator.of(i128::from(letter), &value.expression)
                }
                _ => {
                    return place
                        .refuse("expected `==` or `!=`: only single letters have an order");
                }
            },
        };
        Ok(Typed::condition(condition, place.min(value.place)))
    }

    /// The members of a class in a condition, where a space may stand alone.
    pub(super) fn letters(&mut self, text: &str, place: Place) -> Parsed<Vec<u8>> {
        if text == " " { Ok(vec![b' ']) } else { Ok(self.class_of(text, place, true)?.members) }
    }

    /// A letter equals a class that holds it.
    fn equals(&mut self, value: &Expression, text: &str, place: Place) -> Parsed<Expression> {
        if self.is_letter(value) {
            let letters =
                self.letters(text, place)?.into_iter().map(i128::from).sorted().collect_vec();
            let runs = letters.chunk_by(|letter, next| letter + 1 == *next).map(|run| match run {
                [letter] => Equal.of(value, *letter),
                _ => And.of(AtMost.of(run[0], value), AtMost.of(value, run[run.len() - 1])),
            });
            let runs = runs.collect_vec();
            self.count_operands(runs.len(), place)?;
            return Ok(runs
                .into_iter()
                .reduce(|left, right| Or.of(left, right))
                .unwrap_or(0.into()));
        }
        let mistake =
            Mistake::at(place, "expected a number: only a letter or a word equals text in quotes");
        let (slot, row) = match value {
            Expression::Name(slot) if self.names[*slot].element_bounds.is_none() => {
                (*slot, Vec::new())
            }
            Expression::Length(slot, index) => (*slot, vec![(**index).clone()]),
            _ => return Err(mistake),
        };
        self.names[slot].has_table = true;
        match self.names[slot].content {
            Content::Numbers => Err(mistake),
            Content::Labels if self.names[slot].depth == row.len() => {
                Ok(Equal.of(Expression::Cell(slot, row), label_code(text)))
            }
            Content::Labels => Err(mistake),
            Content::Words | Content::Grid => {
                let letters = self.alphabet.encode(text.as_bytes()).into_owned();
                self.count_operands(letters.len(), place)?;
                let has_length = Equal.of(value, letters.len() as i128);
                Ok(letters.into_iter().zip(1..).fold(
                    has_length,
                    |all, (letter, number): (u8, i128)| {
                        let cell =
                            Expression::Cell(slot, [row.clone(), vec![number.into()]].concat());
                        And.of(all, Equal.of(cell, i128::from(letter)))
                    },
                ))
            }
        }
    }
}
