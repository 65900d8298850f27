//! Narrowing intervals by conditions: the HC4 algorithm (Benhamou and others, 1999).
//!
//! An expression's bounds are worked out from the leaves up. What it must be worth is then handed
//! down: if `n * m` is at most 100 and `m` at least 4, `n` is at most 25.

use super::{Need, Outlook};
use crate::expression::{Expression, Operator};
use crate::interval::{Interval, Knowledge, factor};
use crate::scope::Scope;
use crate::syntax::{Name, Slot};

const MOST_ROUNDS: usize = 12;
/// How many intervals a search for a value may try.
const SEARCH_STEPS: u32 = 400;
const TRUE: Interval = Interval::only(1);

/// Answers questions on the first unknown value of an [`Outlook`].
pub(crate) struct Narrower<'a> {
    names: &'a [Name],
    scope: &'a Scope,
    outlook: &'a Outlook,
    first: Slot,
    /// By slot. Only those of the unknown values mean anything.
    intervals: &'a mut Vec<Interval>,
    /// What the caller supposes of later values.
    pub suppositions: Vec<(Slot, Interval)>,
    has_changed: bool,
}

impl Knowledge for Narrower<'_> {
    fn name(&self, slot: Slot) -> Interval {
        if slot < self.first {
            Interval::only(self.scope.values[slot])
        } else {
            self.intervals[slot]
        }
    }

    fn names(&self) -> &[Name] {
        self.names
    }

    fn looked_up(&self, expression: &Expression) -> Option<i128> {
        let slot = expression.own_slot().filter(|&slot| slot < self.first)?;
        let settled = |it: &Expression| self.bounds(it).single().map(Expression::Constant);
        let settled = match expression {
            Expression::Length(_, index) => Expression::Length(slot, settled(index)?.into()),
            Expression::Cell(_, at) => {
                Expression::Cell(slot, at.iter().map(settled).collect::<Option<_>>()?)
            }
            _ if expression.has(&|it| it.own_slot() >= Some(self.first)) => return None,
            _ => return self.scope.evaluate(expression).ok(),
        };
        self.scope.evaluate(&settled).ok()
    }
}

impl<'a> Narrower<'a> {
    /// `intervals` is scratch space.
    pub fn new(
        names: &'a [Name],
        scope: &'a Scope,
        outlook: &'a Outlook,
        intervals: &'a mut Vec<Interval>,
    ) -> Self {
        intervals.resize(names.len(), Interval::ALL);
        let first = outlook.unknown[0];
        Self {
            names,
            scope,
            outlook,
            first,
            intervals,
            suppositions: Vec::new(),
            has_changed: false,
        }
    }

    /// The part of `range` that may work, or else the need that rules it all out.
    pub fn narrow(&mut self, range: Interval) -> Result<Interval, &'a Need> {
        for &slot in &self.outlook.unknown {
            self.intervals[slot] = self.names[slot].bounds;
        }
        for &(slot, supposed) in &self.suppositions {
            self.intervals[slot] = supposed;
        }
        if range != Interval::ALL {
            self.intervals[self.first] = range;
        }
        for _ in 0..MOST_ROUNDS {
            self.has_changed = false;
            for need in &self.outlook.needs {
                self.demand(&need.condition, TRUE).ok_or(need)?;
            }
            if !self.has_changed {
                break;
            }
        }
        Ok(self.intervals[self.first])
    }

    /// The value of `range` nearest to `target` that may work, or else `target`.
    pub fn nearest(&mut self, range: Interval, target: i128) -> i128 {
        if self.narrow(Interval::only(target)).is_ok() {
            return target;
        }
        let below = self.search(Interval::new(range.low, target), true, &mut { SEARCH_STEPS });
        let above = self.search(Interval::new(target, range.high), false, &mut { SEARCH_STEPS });
        below.into_iter().chain(above).min_by_key(|value| value.abs_diff(target)).unwrap_or(target)
    }

    /// The largest or the smallest value that may work, by bisection.
    fn search(&mut self, range: Interval, is_largest: bool, steps: &mut u32) -> Option<i128> {
        *steps = steps.checked_sub(1).filter(|_| !range.is_empty())?;
        let Interval { low, high } = self.narrow(range).ok()?;
        let end = if is_largest { high } else { low };
        if self.narrow(Interval::only(end)).is_ok() {
            return Some(end);
        }
        let middle = (low < high).then(|| (low >> 1) + (high >> 1))?.max(low);
        let mut halves = [Interval::new(low, middle), Interval::new(middle + 1, high)];
        if is_largest {
            halves.reverse();
        }
        halves.into_iter().find_map(|half| self.search(half, is_largest, steps))
    }

    /// Narrows the names in `expression` so that it can lie in `wanted`. `None` if it cannot.
    fn demand(&mut self, expression: &Expression, wanted: Interval) -> Option<()> {
        if let Expression::Binary(operator, sides) = expression {
            return self.demand_of_sides(*operator, sides, wanted);
        }
        let bounds = self.bounds(expression);
        let narrowed = Some(bounds.intersect(wanted)).filter(|it| !it.is_empty())?;
        match expression {
            _ if narrowed == bounds => {}
            Expression::Name(slot) => {
                self.intervals[*slot] = narrowed;
                self.has_changed = true;
            }
            // Whatever is counted must have room.
            Expression::Aggregate(aggregate) if aggregate.measure.is_count() => {
                self.demand(&aggregate.most, Interval::new(narrowed.low, i128::MAX))?;
            }
            Expression::Absolute(inner) => {
                let mut allowed = Interval::new(-narrowed.high, narrowed.high);
                let Interval { low, high } = self.bounds(inner);
                if low > -narrowed.low {
                    allowed.low = narrowed.low;
                } else if high < narrowed.low {
                    allowed.high = -narrowed.low;
                }
                self.demand(inner, allowed)?;
            }
            _ => {}
        }
        Some(())
    }

    fn demand_of_sides(
        &mut self,
        operator: Operator,
        sides: &[Expression; 2],
        wanted: Interval,
    ) -> Option<()> {
        use Operator::*;
        if operator == And {
            return sides.iter().try_for_each(|side| self.demand(side, TRUE));
        }
        let left = self.bounds(&sides[0]);
        let right = self.bounds(&sides[1]);
        let bounds = left.combine(operator, right);
        let wanted = Some(bounds.intersect(wanted)).filter(|it| !it.is_empty())?;
        if wanted == bounds {
            return Some(());
        }
        let at_least = Interval::at_least;
        let at_most = Interval::at_most;
        // Conditions are only ever wanted true, since negation is worked out when parsing.
        let allowed = match operator {
            Add => [wanted.combine(Subtract, right), wanted.combine(Subtract, left)],
            Subtract => [wanted.combine(Add, right), left.combine(Subtract, wanted)],
            Multiply => [factor(wanted, right), factor(wanted, left)],
            Divide if right.low > 0 => {
                let remainders = Interval::new(0, right.high - 1);
                [wanted.combine(Multiply, right).combine(Add, remainders), right]
            }
            Remainder => [congruent(left, right, wanted), right],
            Min if left.low > wanted.high => [left, wanted],
            Min if right.low > wanted.high => [wanted, right],
            Min => [at_least(wanted.low); 2],
            Max if left.high < wanted.low => [left, wanted],
            Max if right.high < wanted.low => [wanted, right],
            Max => [at_most(wanted.high); 2],
            Less => [at_most(right.high.saturating_sub(1)), at_least(left.low.saturating_add(1))],
            AtMost => [at_most(right.high), at_least(left.low)],
            Equal => [right, left],
            Unequal => [without(left, right), without(right, left)],
            Or if left.high == 0 => return self.demand(&sides[1], TRUE),
            Or if right.high == 0 => return self.demand(&sides[0], TRUE),
            Divide | Power | Gcd | And | Or => return Some(()),
        };
        self.demand(&sides[0], allowed[0])?;
        self.demand(&sides[1], allowed[1])
    }
}

/// `values`, with each end moved inwards until it leaves one of `remainders`.
fn congruent(values: Interval, divisor: Interval, remainders: Interval) -> Interval {
    let Some(divisor @ 1..) = divisor.single() else { return values };
    let low = values.low.rem_euclid(divisor);
    let high = values.high.rem_euclid(divisor);
    let up = if remainders.contains(low) { 0 } else { (remainders.low - low).rem_euclid(divisor) };
    let down =
        if remainders.contains(high) { 0 } else { (high - remainders.high).rem_euclid(divisor) };
    Interval::new(values.low.saturating_add(up), values.high.saturating_sub(down))
}

fn without(values: Interval, other: Interval) -> Interval {
    let is_other = |end| i128::from(other.single() == Some(end));
    let Interval { low, high } = values;
    Interval::new(low.saturating_add(is_other(low)), high.saturating_sub(is_other(high)))
}
