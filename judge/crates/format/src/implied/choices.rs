//! How many different values an item can have, at the most.

use crate::expression::Expression;
use crate::expression::Operator::*;
use crate::syntax::{Number, Range, Sieve, Word};

/// A choice among so many is as good as endless.
const PLENTY: i128 = 1 << 40;

impl Range {
    fn choices(&self) -> Expression {
        Max.of(Add.of(Subtract.of(&self.high, &self.low), 1), 0)
    }
}

impl Number {
    /// No fewer than the values that it can have.
    pub(crate) fn choices(&self) -> Expression {
        let all = self
            .ranges
            .iter()
            .map(Range::choices)
            .fold(0.into(), |left, right| Add.of(right, left));
        match &self.sieve {
            _ if self.source_set().is_some() => PLENTY.into(),
            Sieve::Step(step) => Add.of(Divide.of(Subtract.of(all, 1), step), 1),
            _ => all,
        }
    }
}

impl Word {
    pub(super) fn choices(&self) -> Expression {
        let letters = self
            .class
            .members
            .len()
            .max(self.first.as_ref().map_or(0, |first| first.members.len()));
        if letters == 1 {
            return self.length.choices();
        }
        // A geometric series, cut off where it no longer matters.
        let letters = letters as i128;
        let longest = i128::from(PLENTY.ilog(letters));
        let power =
            |length: &Expression, more| Power.of(letters, Add.of(Min.of(length, longest), more));
        let series = Subtract.of(power(&self.length.high, 1), power(&self.length.low, 0));
        Divide.of(series, letters - 1)
    }
}
