//! Interval arithmetic: what an expression can be worth while its names are known only roughly.

use super::expression::{Expression, Measure, Operator, divide_down, gcd};
use super::syntax::{Content, Name, Range, Slot};

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Interval {
    pub low: i128,
    pub high: i128,
}

/// What is known of the names.
pub(super) trait Knowledge {
    fn names(&self) -> &[Name];

    fn name(&self, slot: Slot) -> Interval {
        self.names()[slot].bounds
    }

    /// The value of an expression that looks into a table, if that is known by now.
    fn looked_up(&self, _: &Expression) -> Option<i128> {
        None
    }

    /// Holds every value that `expression` can have, and perhaps more.
    fn bounds(&self, expression: &Expression) -> Interval {
        match expression {
            Expression::Constant(value) => Interval::only(*value),
            Expression::Name(slot) => self.name(*slot),
            Expression::Length(..) | Expression::Cell(..) | Expression::Aggregate(_) => self
                .looked_up(expression)
                .map_or_else(|| self.table_bounds(expression), Interval::only),
            Expression::Quantified(_) => Interval::new(0, 1),
            Expression::Absolute(inner) => self.bounds(inner).absolute(),
            Expression::Binary(operator, sides) => {
                self.bounds(&sides[0]).combine(*operator, self.bounds(&sides[1]))
            }
        }
    }

    /// Holds every value of `range`.
    fn range_bounds(&self, range: &Range) -> Interval {
        Interval::new(self.bounds(&range.low).low, self.bounds(&range.high).high)
    }

    fn table_bounds(&self, expression: &Expression) -> Interval {
        let Some(name) = expression.own_slot().map(|slot| &self.names()[slot]) else {
            return Interval::ALL;
        };
        let elements = name.element_bounds.unwrap_or(Interval::ALL);
        let cells = if name.content == Content::Numbers { elements } else { Interval::ALL };
        match expression {
            Expression::Length(..) => elements,
            Expression::Aggregate(aggregate) => match aggregate.measure {
                Measure::Min | Measure::Max => cells,
                Measure::Sum => Interval::ALL,
                _ => Interval::new(0, self.bounds(&aggregate.most).high.max(0)),
            },
            _ => cells,
        }
    }
}

impl Interval {
    pub const ALL: Self = Self::new(-i128::MAX, i128::MAX);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(low: i128) -> Self {
        Self::new(low, i128::MAX)
    }

    pub const fn at_most(high: i128) -> Self {
        Self::new(i128::MIN, high)
    }

    pub const fn around(middle: i128, reach: i128) -> Self {
        Self::new(middle.saturating_sub(reach), middle.saturating_add(reach))
    }

    pub fn negated(self) -> Self {
        Self::only(0).combine(Operator::Subtract, self)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// `high - low`, which is one less than the number of values.
    pub fn span(self) -> i128 {
        self.high.saturating_sub(self.low)
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The least interval that holds both.
    pub fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    fn absolute(self) -> Self {
        let low = self.low.saturating_abs();
        let high = self.high.saturating_abs();
        Self::new(if self.contains(0) { 0 } else { low.min(high) }, low.max(high))
    }

    pub fn combine(self, operator: Operator, other: Self) -> Self {
        let Self { low, high } = self;
        let truth = |surely: bool, possibly: bool| Self::new(surely.into(), possibly.into());
        let are_same = || self.single().is_some() && self == other;
        let overlap = || !self.intersect(other).is_empty();
        match operator {
            Operator::Add => {
                Self::new(low.saturating_add(other.low), high.saturating_add(other.high))
            }
            Operator::Subtract => {
                Self::new(low.saturating_sub(other.high), high.saturating_sub(other.low))
            }
            Operator::Multiply => self.corners(other, i128::saturating_mul),
            Operator::Divide if other.low >= 0 && other.high > 0 || other.high < 0 => {
                let divisor = Self::new(if other.low == 0 { 1 } else { other.low }, other.high);
                self.corners(divisor, |left, right| divide_down(left, right).unwrap_or(i128::MAX))
            }
            Operator::Remainder if other.low >= 0 && other.high > 0 => self.remainder(other),
            Operator::Power if low >= 0 => {
                let power = |base: i128, exponent: i128| base.saturating_pow(exponent as u32);
                let exponents = Self::new(other.low.clamp(0, 128), other.high.clamp(0, 128));
                self.corners(exponents, power)
            }
            Operator::Divide | Operator::Remainder | Operator::Power => {
                let exact = self.single().zip(other.single());
                let value = exact.and_then(|(left, right)| operator.apply(left, right).ok());
                value.map_or(Self::ALL, Self::only)
            }
            Operator::Min | Operator::And => Self::new(low.min(other.low), high.min(other.high)),
            Operator::Max | Operator::Or => Self::new(low.max(other.low), high.max(other.high)),
            Operator::Gcd => {
                let [left, right] = [self, other].map(Self::absolute);
                match left.single().zip(right.single()).and_then(|(left, right)| gcd(left, right)) {
                    Some(value) => Self::only(value),
                    None if left.low > 0 && right.low > 0 => {
                        Self::new(1, left.high.min(right.high))
                    }
                    None => Self::new(0, left.high.max(right.high)),
                }
            }
            Operator::Less => truth(high < other.low, low < other.high),
            Operator::AtMost => truth(high <= other.low, low <= other.high),
            Operator::Equal => truth(are_same(), overlap()),
            Operator::Unequal => truth(!overlap(), !are_same()),
        }
    }

    /// For an operation that is monotonic in each operand.
    fn corners(self, other: Self, operation: fn(i128, i128) -> i128) -> Self {
        let mut result = Self::only(operation(self.low, other.low));
        for (left, right) in
            [(self.low, other.high), (self.high, other.low), (self.high, other.high)]
        {
            result = result.join(Self::only(operation(left, right)));
        }
        result
    }

    fn remainder(self, divisors: Self) -> Self {
        match divisors.single() {
            Some(divisor) if self.low.div_euclid(divisor) == self.high.div_euclid(divisor) => {
                Self::new(self.low.rem_euclid(divisor), self.high.rem_euclid(divisor))
            }
            _ => Self::new(0, divisors.high - 1),
        }
    }
}

/// The value in any of `ranges` that is nearest to `value`.
pub(super) fn nearest_in(ranges: &[Interval], value: i128) -> i128 {
    if let [range] = ranges {
        return range.nearest(value);
    }
    let candidates = ranges.iter().map(|range| range.nearest(value));
    candidates.min_by_key(|candidate| candidate.abs_diff(value)).unwrap_or(value)
}

/// The numbers that, times one of `other`, can lie in `product`.
pub(super) fn factor(product: Interval, other: Interval) -> Interval {
    if other.high < 0 {
        return factor(product.negated(), other.negated());
    }
    if other.low < 0 || other.low == 0 && product.contains(0) {
        return Interval::ALL;
    }
    let divisors = [other.low.max(1), other.high.max(1)];
    let down = |value, divisor| divide_down(value, divisor).unwrap_or(value);
    let lows = divisors.map(|divisor| down(product.low.saturating_neg(), divisor).saturating_neg());
    let highs = divisors.map(|divisor| down(product.high, divisor));
    Interval::new(lows[0].min(lows[1]), highs[0].max(highs[1]))
}
