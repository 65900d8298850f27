//! The values that a number may have: its ranges, labels or set, and their options.

use itertools::Itertools;

use super::expressions::Typed;
use super::lexer::{MOST_DECIMALS, Token};
use super::{Parsed, Parser};
use crate::expression::{Expression, Operator};
use crate::interval::{Interval, Knowledge};
use crate::primes;
use crate::syntax::{Access, LineItem, Meaning, Number, Place, Range, Sieve, Spelling};

const MOST_RANGES: usize = 200;

/// The words that may follow a range.
pub(super) const OPTIONS: [&str; 8] =
    ["decimals", "distinct", "sorted", "prime", "step", "total", "into", "new"];

impl Number {
    fn new(ranges: Vec<Range>, spelling: Spelling, meaning: Meaning) -> Self {
        Self { ranges, spelling, meaning, sieve: Sieve::All, membership: None, diagonal: None }
    }

    /// One of `count` things that are numbered from `first`.
    pub(super) fn index(first: i128, count: &Expression, meaning: Meaning) -> Self {
        let range = Range { low: first.into(), high: Operator::Subtract.of(count, 1 - first) };
        Self::new(vec![range], Spelling::Decimals(0), meaning)
    }
}

impl Parser {
    /// `in S` or `out of S`, if that comes next.
    pub(super) fn member(&mut self) -> Parsed<Option<Number>> {
        let access = if self.is_at(0, "out") && self.is_at(1, "of") {
            self.next += 2;
            Access::OutOf
        } else if self.is_at_opening("in") {
            self.next += 1;
            Access::In
        } else {
            return Ok(None);
        };
        let (membership, spelling) = self.membership(access, None)?;
        let any = Range { low: Interval::ALL.low.into(), high: Interval::ALL.high.into() };
        Ok(Some(Number {
            membership: Some(membership),
            ..Number::new(vec![any], spelling, Meaning::Plain)
        }))
    }

    /// Reads `prime` or `step`, and tells whether one was there.
    pub(super) fn sieve(&mut self, number: &mut Number) -> Parsed<bool> {
        let place = self.place();
        let (Spelling::Decimals(decimals), Meaning::Plain, Sieve::All) =
            (&number.spelling, number.meaning, &number.sieve)
        else {
            return Ok(false);
        };
        let problem = if self.take("prime") {
            number.sieve = Sieve::Prime;
            let is_huge = |range| self.range_bounds(range).high > primes::LARGEST;
            (*decimals > 0 || number.ranges.iter().any(is_huge))
                .then_some("expected a range of integers below 2^64 before `prime`")
        } else if self.take("step") {
            let written = self.number()?;
            let step = written.rounded_down(*decimals);
            let is_possible = written.decimals <= *decimals && self.bounds(&step).high > 0;
            number.sieve = Sieve::Step(step);
            match number.ranges.len() {
                1 => (!is_possible)
                    .then_some("expected a step above 0, with no more decimals than the values"),
                _ => Some("expected a single range before `step`"),
            }
        } else {
            return Ok(false);
        };
        problem.map_or(Ok(true), |problem| place.refuse(problem))
    }

    /// Reads the options of an item in any order. It is to have the next slot.
    pub(super) fn number_options(&mut self, item: &mut LineItem<Number>) -> Parsed<()> {
        let mut totals = Vec::new();
        loop {
            self.array_options(item)?;
            if self.sieve(&mut item.element)? {
                continue;
            }
            let place = self.place();
            let Spelling::Decimals(decimals) = item.element.spelling else { break };
            if self.is_at(0, "total") && item.count.is_none() {
                return Err(self.expected("`,` or the end of the line, since this is no array"));
            } else if self.take("total") {
                totals.push((place, decimals, self.number()?));
            } else if item.element.membership.is_none()
                && (self.is_at(0, "into") || self.is_at(0, "new"))
            {
                let access = if self.take("new") { Access::NewInto } else { Access::Into };
                self.expect("into")?;
                item.is_distinct |= access == Access::NewInto && item.count.is_some();
                item.element.membership = Some(self.membership(access, Some(decimals))?.0);
            } else {
                break;
            }
        }
        for (place, decimals, total) in totals {
            let sum = Typed::number(Expression::Name(self.names.len()), decimals, place);
            self.pending_totals.push((place, self.join(Operator::Equal, sum, total)?.expression));
        }
        Ok(())
    }

    /// `from 0` or `from 1`.
    pub(super) fn first_number(&mut self) -> Parsed<Option<i128>> {
        if !self.take("from") {
            return Ok(None);
        }
        let Token::Number(first @ (0 | 1), 0) = *self.peek() else {
            return Err(self.expected("0 or 1"));
        };
        self.next += 1;
        Ok(Some(first))
    }

    pub(super) fn labels(&mut self) -> Parsed<Number> {
        let mut labels = Vec::new();
        while labels.is_empty() || self.take("|") {
            match self.peek() {
                Token::Quoted(text) if !text.trim().is_empty() => {
                    labels.push(text.split_ascii_whitespace().join(" "));
                }
                _ => return Err(self.expected("a word in quotes")),
            }
            self.next += 1;
        }
        let labels: Vec<_> = labels.into_iter().unique().collect();
        let indices = Number::index(0, &(labels.len() as i128).into(), Meaning::Plain);
        Ok(Number { spelling: Spelling::Labels(labels), ..indices })
    }

    pub(super) fn ranges(&mut self) -> Parsed<Number> {
        let mut written: Vec<(Place, Typed, Typed)> = Vec::new();
        while written.is_empty() || self.take("|") {
            let place = self.place();
            let low = self.number()?;
            if written.len() == MOST_RANGES {
                return place.refuse(format!("expected at most {MOST_RANGES} ranges"));
            }
            let high = if self.take("..") { self.number()? } else { low.clone() };
            written.push((place, low, high));
        }
        let decimals = if self.take("decimals") {
            let decimals = match *self.peek() {
                Token::Number(decimals, 0) if decimals <= MOST_DECIMALS.into() => decimals as u32,
                _ => return Err(self.expected(&format!("a number from 0 to {MOST_DECIMALS}"))),
            };
            self.next += 1;
            decimals
        } else if written.iter().any(|(_, low, high)| low.decimals + high.decimals > 0) {
            return Err(self.expected("`decimals D`, since a bound has decimals"));
        } else {
            0
        };
        let ranges = written.iter().map(|(place, low, high)| {
            let range = Range { low: low.rounded_up(decimals), high: high.rounded_down(decimals) };
            self.checked_range(range, *place)
        });
        let ranges = ranges.try_collect()?;
        Ok(Number::new(ranges, Spelling::Decimals(decimals), Meaning::Plain))
    }
}
