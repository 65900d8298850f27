//! The parts of an expression that start with a word: names, functions, `all` and `any`.

use super::expressions::Typed;
use super::lexer::Token;
use super::{Parsed, Parser};
use crate::expression::{Aggregate, Expression, Measure, Operator, Quantified};
use crate::interval::{Interval, Knowledge};
use crate::scope::label_code;
use crate::syntax::{Content, Place, Range, Slot};

const FUNCTIONS: [&str; 9] =
    ["min", "max", "abs", "sum", "gcd", "count", "kinds", "previous", "earlier"];

/// An array, a word or a grid, or else one row of it.
struct Stretch {
    slot: Slot,
    row: Option<Expression>,
}

impl Parser {
    /// Where it is a name too, a space tells `grid count (m+1)` from `count(a, 1)`.
    pub(super) fn is_at_call(&self, word: &str) -> bool {
        self.is_at(1, "(")
            && (self.look_up(word).is_none()
                || FUNCTIONS.contains(&word) && self.is_attached(1, word.len()))
    }

    /// After its opening bracket.
    pub(super) fn call(&mut self, function: &str, place: Place) -> Parsed<Typed> {
        match function {
            "min" if self.is_at_stretch() => self.arithmetic_aggregate(Measure::Min),
            "max" if self.is_at_stretch() => self.arithmetic_aggregate(Measure::Max),
            "min" => self.fold(Operator::Min),
            "max" => self.fold(Operator::Max),
            "gcd" => self.fold(Operator::Gcd),
            "abs" => {
                let mut inner = self.operand()?;
                inner.expression = Expression::Absolute(inner.expression.into());
                Ok(inner)
            }
            "sum" => self.sum_of(place),
            "count" => self.count_of(place),
            "kinds" => {
                let stretch = self.stretch()?;
                let name = &self.names[stretch.slot];
                let is_of_words =
                    name.content == Content::Words && name.depth == 2 && stretch.row.is_none();
                let (measure, most) = match is_of_words {
                    true => (Measure::KindsOfRows, Operator::Add.of(&name.size, 1)),
                    false => (Measure::Kinds, Operator::Min.of(&name.size, &name.variety)),
                };
                Ok(Typed::number(stretch.measured(measure, most), 0, place))
            }
            "previous" => self.previous(place),
            "earlier" => self.earlier(place),
            _ => {
                let functions = FUNCTIONS.join("`, `");
                place.refuse(format!("expected one of `{functions}`, found `{function}`"))
            }
        }
    }

    fn fold(&mut self, operator: Operator) -> Parsed<Typed> {
        let mut value = self.terms()?;
        while self.take(",") {
            let next = self.terms()?;
            value = self.join(operator, value, next)?;
        }
        Ok(value)
    }

    /// Whether all that stands in the brackets is an array of numbers, or a row of a matrix.
    fn is_at_stretch(&self) -> bool {
        let Token::Word(word) = self.peek() else { return false };
        let Some(name) = self.look_up_anywhere(word).map(|slot| &self.names[slot]) else {
            return false;
        };
        let mut depth = 0;
        let closing = (1..self.tokens.len() - self.next).find(|&at| {
            depth += i32::from(self.is_at(at, "[")) - i32::from(self.is_at(at, "]"));
            depth == 0
        });
        let is_row = name.depth == 2 && closing.is_some_and(|at| self.is_at(at + 1, ")"));
        name.content == Content::Numbers && (name.depth > 0 && self.is_at(1, ")") || is_row)
    }

    fn stretch(&mut self) -> Parsed<Stretch> {
        let missing = self.expected("the name of an array, a word or a grid");
        let slot = self.known_name()?;
        self.names[slot].has_table = true;
        match self.names[slot].depth {
            0 => Err(missing),
            1 => Ok(Stretch { slot, row: None }),
            _ => Ok(Stretch { slot, row: self.index()? }),
        }
    }

    fn index(&mut self) -> Parsed<Option<Expression>> {
        if !self.take("[") {
            return Ok(None);
        }
        let index = self.operand()?.whole()?;
        self.expect("]").map(|()| Some(index))
    }

    fn arithmetic_aggregate(&mut self, measure: Measure) -> Parsed<Typed> {
        let place = self.place();
        let stretch = self.stretch()?;
        let decimals = self.names[stretch.slot].decimals;
        Ok(Typed::number(stretch.measured(measure, 0.into()), decimals, place))
    }

    fn sum_of(&mut self, place: Place) -> Parsed<Typed> {
        if self.is_at(1, "[") && self.is_at_stretch() {
            return self.arithmetic_aggregate(Measure::Sum);
        }
        let slot = self.known_name()?;
        let name = &mut self.names[slot];
        if name.element_bounds.is_none() {
            return place.refuse("expected the name of an array in `sum(...)`");
        }
        name.has_table |= name.content == Content::Numbers || name.is_gathered;
        Ok(Typed::number(Expression::Name(slot), name.decimals, place))
    }

    fn count_of(&mut self, place: Place) -> Parsed<Typed> {
        let stretch = self.stretch()?;
        self.expect(",")?;
        let name = self.names[stretch.slot].clone();
        let values = match (name.content, self.peek().clone()) {
            (Content::Words | Content::Grid, Token::Quoted(text)) => {
                let letters = self.letters(&text, self.place())?;
                self.next += 1;
                letters.into_iter().map(|letter| i128::from(letter).into()).collect()
            }
            (Content::Labels, Token::Quoted(label)) => {
                self.next += 1;
                vec![label_code(&label).into()]
            }
            (Content::Labels, Token::Number(label, 0)) => {
                self.next += 1;
                vec![label_code(&label.to_string()).into()]
            }
            (Content::Labels, _) => return Err(self.expected("a word in quotes")),
            (content, _) => {
                let value = self.operand()?;
                if content.is_letters() && !self.is_letter(&value.expression) {
                    return value.place.refuse("expected characters in quotes, such as \"0\"");
                } else if value.decimals > name.decimals {
                    return value
                        .place
                        .refuse(format!("expected at most {} decimals", name.decimals));
                }
                vec![value.rounded_down(name.decimals)]
            }
        };
        Ok(Typed::number(stretch.measured(Measure::Count(values), name.size), 0, place))
    }

    pub(super) fn reference(&mut self) -> Parsed<Typed> {
        let place = self.place();
        let slot = self.known_name()?;
        let name = self.names[slot].clone();
        let mut indices = Vec::new();
        while indices.len() < name.depth
            && let Some(index) = self.index()?
        {
            indices.push(index);
        }
        let is_array = name.element_bounds.is_some();
        self.names[slot].has_table |= !indices.is_empty() || name.is_gathered;
        let expression = match indices.len() {
            0 if !is_array || self.is_in_sum => Expression::Name(slot),
            1.. if indices.len() == name.depth && name.content != Content::Labels => {
                Expression::Cell(slot, indices)
            }
            1 if name.content != Content::Numbers => {
                Expression::Length(slot, indices.remove(0).into())
            }
            _ => {
                let text = &name.text;
                let indices = if name.depth == 2 && name.content != Content::Words {
                    "[i][j]"
                } else {
                    "[i]"
                };
                let why = if name.is_gathered { " after its `repeat`" } else { "" };
                let message = format!(
                    "expected `{text}{indices}` or `sum({text})`, since {text} is an array{why}"
                );
                return place.refuse(message);
            }
        };
        Ok(Typed::number(expression, name.decimals, place))
    }

    pub(super) fn is_at_quantifier(&self) -> bool {
        (self.is_at(0, "all") || self.is_at(0, "any"))
            && matches!(self.peek_at(1), Token::Word(_))
            && self.is_at(2, "in")
            && !matches!(self.peek_at(3), Token::EndOfLine | Token::EndOfFile | Token::Quoted(_))
    }

    /// Its condition runs as far as it can.
    pub(super) fn quantified(&mut self) -> Parsed<Typed> {
        let place = self.place();
        let is_all = self.new_name()? == "all";
        let text = self.new_name()?;
        self.expect("in")?;
        let low = self.operand()?.whole()?;
        self.expect("..")?;
        let range = Range { low, high: self.operand()?.whole()? };
        self.expect(":")?;
        let index = self.new_slot(&text, self.range_bounds(&range))?;
        self.frame().visible.push(index);
        let body = self.alternatives();
        self.frame().visible.pop();
        let body = body?.checked(true)?.expression;
        // What the text alone shows is left in the open, where it limits the counts.
        let is_empty = Operator::Less.of(&range.high, &range.low);
        let expression = match (is_all, self.bounds(&body) == Interval::only(0)) {
            (true, true) => is_empty,
            (false, true) => 0.into(),
            _ => Expression::Quantified(Quantified { is_all, index, range, body }.into()),
        };
        Ok(Typed::condition(expression, place))
    }
}

impl Stretch {
    fn measured(self, measure: Measure, most: Expression) -> Expression {
        Expression::Aggregate(Aggregate { measure, slot: self.slot, row: self.row, most }.into())
    }
}
