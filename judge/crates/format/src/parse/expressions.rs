//! Expressions and conditions.
//!
//! Real numbers are integers with a known number of decimals, so `x < 0.5` with `x` at two
//! decimals becomes `x < 50` here, and nothing later has to know of them.

use super::comparisons::Comparand;
use super::lexer::{MOST_DECIMALS, Token};
use super::{Parsed, Parser};
use crate::Mistake;
use crate::expression::{Expression, Operator, TOO_LARGE};
use crate::interval::{Interval, Knowledge};
use crate::syntax::Place;

const MOST_OPERANDS: usize = 200;

/// An expression with its type.
#[derive(Clone)]
pub(super) struct Typed {
    pub expression: Expression,
    pub decimals: u32,
    is_condition: bool,
    pub place: Place,
}

impl Typed {
    pub fn condition(expression: Expression, place: Place) -> Self {
        Self { expression, decimals: 0, is_condition: true, place }
    }

    pub fn number(expression: Expression, decimals: u32, place: Place) -> Self {
        Self { expression, decimals, is_condition: false, place }
    }

    pub fn checked(self, is_condition: bool) -> Parsed<Self> {
        let message = match (is_condition, self.is_condition) {
            (true, false) => "expected a condition such as `a <= b`, found a number",
            (false, true) => "expected a number, found a condition",
            _ => return Ok(self),
        };
        self.place.refuse(message)
    }

    /// Times ten to the power `decimals`, rounded down.
    pub fn rounded_down(&self, decimals: u32) -> Expression {
        let operator =
            if decimals >= self.decimals { Operator::Multiply } else { Operator::Divide };
        operator.of(&self.expression, 10i128.pow(decimals.abs_diff(self.decimals)))
    }

    pub fn rounded_up(&self, decimals: u32) -> Expression {
        let step = 10i128.pow(self.decimals.saturating_sub(decimals));
        let expression = Operator::Add.of(&self.expression, step - 1);
        Self { expression, ..*self }.rounded_down(decimals)
    }

    pub fn whole(self) -> Parsed<Expression> {
        match self.decimals {
            0 => Ok(self.expression),
            _ => self.place.refuse("expected a whole number, found one with decimals"),
        }
    }
}

impl Parser {
    pub(super) fn number(&mut self) -> Parsed<Typed> {
        self.operands = 0;
        self.terms()?.checked(false)
    }

    pub(super) fn integer(&mut self) -> Parsed<Expression> {
        self.number()?.whole()
    }

    pub(super) fn condition(&mut self) -> Parsed<Expression> {
        self.operands = 0;
        Ok(self.alternatives()?.checked(true)?.expression)
    }

    /// A number inside an expression.
    pub(super) fn operand(&mut self) -> Parsed<Typed> {
        self.nested(Self::terms)?.checked(false)
    }

    pub(super) fn alternatives(&mut self) -> Parsed<Typed> {
        self.chain(&[("||", Operator::Or)], |parser| {
            parser.chain(&[("&&", Operator::And)], Self::comparisons)
        })
    }

    /// `a < b < c` means both.
    fn comparisons(&mut self) -> Parsed<Typed> {
        use Operator::{AtMost, Equal, Less, Unequal};
        let signs = [
            ("<", Less),
            ("<=", AtMost),
            (">", Less),
            (">=", AtMost),
            ("==", Equal),
            ("!=", Unequal),
        ];
        let mut left = self.comparand()?;
        let mut all = None;
        while let Some((sign, operator)) = signs.into_iter().find(|(sign, _)| self.take(sign)) {
            let right = self.comparand()?;
            let sides = if sign.starts_with('>') { [&right, &left] } else { [&left, &right] };
            let comparison = self.compare(operator, sides)?;
            all = Some(match all {
                Some(earlier) => self.join(Operator::And, earlier, comparison)?,
                None => comparison,
            });
            left = right;
        }
        if self.is_at(0, "=") {
            return Err(self.expected("`==`"));
        }
        match (all, left) {
            (Some(value), _) | (None, Comparand::Value(value)) => Ok(value),
            (None, Comparand::Quoted(..)) => Err(self.expected("`==` or `!=`")),
        }
    }

    pub(super) fn terms(&mut self) -> Parsed<Typed> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        self.chain(&[("+", Add), ("-", Subtract)], |parser| {
            parser.chain(&[("*", Multiply), ("/", Divide), ("%", Remainder)], Self::factor)
        })
    }

    fn chain(
        &mut self,
        signs: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let mut left = operand(self)?;
        while !self.is_at_negative_range()
            && let Some((_, operator)) = signs.iter().find(|(sign, _)| self.take(sign))
        {
            let right = operand(self)?;
            left = self.join(*operator, left, right)?;
        }
        Ok(left)
    }

    /// In `points n -5..5` the sign belongs to the range, unlike in `n - 5` or `n-5`.
    fn is_at_negative_range(&self) -> bool {
        let follows_space = || {
            let place = self.place();
            self.lines[place.line - 1]
                .chars()
                .nth(place.column - 2)
                .is_some_and(char::is_whitespace)
        };
        self.before_range == Some(self.nesting)
            && self.is_at(0, "-")
            && self.is_attached(1, 1)
            && follows_space()
    }

    pub(super) fn count_operands(&mut self, more: usize, place: Place) -> Parsed<()> {
        self.operands += more;
        if self.operands > MOST_OPERANDS {
            return place.refuse("this expression is too long");
        }
        Ok(())
    }

    fn factor(&mut self) -> Parsed<Typed> {
        let place = self.place();
        self.count_operands(1, place)?;
        if self.take("-") {
            let operand = self.nested(Self::factor)?;
            return self.join(Operator::Subtract, Typed::number(0.into(), 0, place), operand);
        }
        if self.take("!") {
            let operand = self.nested(Self::factor)?.checked(true)?;
            return Ok(Typed { expression: operand.expression.negated(), place, ..operand });
        }
        let base = self.atom()?;
        if !self.take("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::factor)?;
        self.join(Operator::Power, base, exponent)
    }

    fn atom(&mut self) -> Parsed<Typed> {
        let place = self.place();
        match self.peek().clone() {
            Token::Number(digits, decimals) => {
                self.next += 1;
                Ok(Typed::number(digits.into(), decimals, place))
            }
            Token::Symbol("(") => {
                self.next += 1;
                let inner = self.nested(Self::alternatives)?;
                self.expect(")").map(|()| inner)
            }
            Token::Word(_) if self.is_at_quantifier() => self.nested(Self::quantified),
            Token::Word(word) if self.is_at_call(&word) => {
                self.next += 2;
                let value = self.nested(|parser| parser.call(&word, place))?;
                self.expect(")").map(|()| Typed { place, ..value })
            }
            Token::Word(_) => self.reference(),
            _ => Err(self.expected("a number or a name")),
        }
    }

    pub(super) fn join(&self, operator: Operator, left: Typed, right: Typed) -> Parsed<Typed> {
        use Operator::*;
        let is_logic = matches!(operator, And | Or);
        let left = left.checked(is_logic)?;
        let right = right.checked(is_logic)?;
        let place = left.place;
        let right_place = right.place;
        let common = left.decimals.max(right.decimals);
        let decimals = match operator {
            Multiply => left.decimals + right.decimals,
            Add | Subtract | Remainder | Min | Max => common,
            _ => 0,
        };
        let (left, right) = match operator {
            Multiply => (left.expression, right.expression),
            Power | Gcd => (left.whole()?, right.whole()?),
            _ => (left.rounded_down(common), right.rounded_down(common)),
        };
        if matches!(operator, Divide | Remainder) && self.bounds(&right) == Interval::only(0) {
            return right_place.refuse("division by zero");
        }
        if let Some((left, right)) = left.constant().zip(right.constant()) {
            operator.apply(left, right).map_err(|why| Mistake::at(place, why))?;
        }
        if decimals > MOST_DECIMALS {
            return place.refuse(TOO_LARGE);
        }
        let is_condition = is_logic || matches!(operator, Less | AtMost | Equal | Unequal);
        Ok(Typed { expression: operator.of(left, right), decimals, is_condition, place })
    }
}
