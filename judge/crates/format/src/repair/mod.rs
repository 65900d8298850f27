//! Changing the values that a `require` names until it holds.
//!
//! A comparison that fails tells one of its sides which values would do. Each operator hands that
//! on to its operands, each aggregate to its cells, and a cell moves as far as its range allows:
//!
//! ```text
//! count(s, "a") + k == 10      with 3 of "a", and k = 2 in 1..4
//! count(s, "a") + k            must become 10
//!                 k            must become 7, but gets no further than 4
//! count(s, "a")                must become 6, so three more letters turn into "a"
//! ```
//!
//! What a met condition has read is *held*: later conditions change it only if nothing else helps.
//! So `all` is one sweep, and a round takes linear time. A round may still spoil what it met
//! before, so the [mender](crate::mend) runs several, which sweep from either end in turn.

mod aggregates;
mod cells;
mod comparisons;
mod hold;
mod kinds;
mod operators;
mod probe;
mod store;
mod variable;

use crate::Format;
use crate::expression::{Expression, Operator, Quantified};
use crate::interval::Interval;
use crate::random::Random;
use crate::scope::Scope;
use crate::syntax::{Kind, Part, Slot};
use crate::value::Value;
use variable::Variable;

/// A round ends once so many comparisons could not be met.
const MOST_FAILURES: u32 = 24;
/// What one step of a repair counts towards the limit on work, beside a step of checking.
const STEP_COST: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Counts stay as planned. A value may land up to `reach` beyond where it must.
    Generating { reach: i128 },
    /// Values move as little as they can, and counts may fall.
    Shrinking,
}

impl Purpose {
    pub fn reach(self) -> i128 {
        if let Self::Generating { reach } = self { reach } else { 0 }
    }
}

/// What a repair works on and with.
pub(crate) struct Workshop<'a> {
    pub format: &'a Format,
    pub scope: &'a mut Scope,
    pub random: &'a mut Random,
    pub purpose: Purpose,
}

/// What a round did.
pub(crate) struct Effort {
    /// How often it changed a cell.
    pub changes: usize,
    /// How many cells the changed names have.
    pub cells: usize,
}

/// One round on the conditions among `parts`, which changes only the `values` of those parts.
pub(crate) fn repair(
    shop: &mut Workshop,
    parts: &[Part],
    values: &mut [Value],
    round: u32,
) -> Effort {
    // Landing anywhere gives variety, but only landing nearby leaves room for a chain of values.
    let is_scattering = round == 0 && shop.random.percent(50) || round > 4;
    let mut repair = Repair {
        format: shop.format,
        scope: shop.scope,
        random: shop.random,
        purpose: shop.purpose,
        reach: if is_scattering { shop.purpose.reach() } else { 0 },
        parts,
        round,
        variables: Vec::new(),
        force: None,
        failures: 0,
        changes: 0,
        index: None,
    };
    let mut conditions = Vec::new();
    for part in parts {
        if let Kind::Require(condition) = &part.kind {
            split(condition, &mut conditions);
        }
    }
    // What holds already goes first, so that it is held while the rest is met.
    if round > 0 && conditions.len() > 1 {
        conditions.sort_by_cached_key(|condition| !repair.holds(condition));
    }
    for condition in conditions {
        repair.meet(condition);
    }
    Effort { changes: repair.changes, cells: repair.store(values) }
}

/// Adds the sides of each `&&`.
fn split<'a>(condition: &'a Expression, conditions: &mut Vec<&'a Expression>) {
    match condition {
        Expression::Binary(Operator::And, sides) => {
            sides.iter().for_each(|side| split(side, conditions))
        }
        _ => conditions.push(condition),
    }
}

struct Repair<'a> {
    format: &'a Format,
    scope: &'a mut Scope,
    random: &'a mut Random,
    purpose: Purpose,
    /// How far beyond the nearest value that will do a cell may land, in this round.
    reach: i128,
    parts: &'a [Part],
    round: u32,
    /// The names that have come up so far.
    variables: Vec<Variable>,
    /// `None` between the conditions that must all hold.
    force: Option<Force>,
    failures: u32,
    changes: usize,
    /// Of the latest sweep.
    index: Option<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Force {
    /// What is held stays.
    Gentle,
    Hard,
}

impl Repair<'_> {
    fn value(&self, expression: &Expression) -> Option<i128> {
        self.scope.evaluate(expression).ok()
    }

    fn holds(&self, condition: &Expression) -> bool {
        self.value(condition).is_some_and(|value| value != 0)
    }

    /// Takes so many steps, if the round may go on.
    fn may_step(&self, steps: usize) -> bool {
        self.failures < MOST_FAILURES && self.scope.spend(steps * STEP_COST).is_ok()
    }

    /// Makes `condition` true if it can, and then holds what it reads.
    fn meet(&mut self, condition: &Expression) -> bool {
        match condition {
            Expression::Binary(Operator::And, sides) => {
                // The side that goes first holds cells that the other may need, so they take turns.
                let first = self.round as usize % 2;
                self.meet(&sides[first]) & self.meet(&sides[1 - first])
            }
            Expression::Quantified(all) if all.is_all => self.sweep(all),
            _ => {
                let is_met = self.holds(condition) || self.meet_somehow(condition);
                if is_met && self.force.is_none() {
                    self.hold(condition);
                }
                is_met
            }
        }
    }

    fn meet_somehow(&mut self, condition: &Expression) -> bool {
        if self.force.is_some() {
            return self.change_for(condition);
        }
        let is_met = [Force::Gentle, Force::Hard].into_iter().any(|force| {
            self.force = Some(force);
            if force == Force::Hard {
                // Room has run out, so no more is wasted.
                self.reach = 0;
            }
            self.change_for(condition) && self.holds(condition)
        }) || self.probe(condition);
        self.force = None;
        self.failures += u32::from(!is_met);
        is_met
    }

    fn change_for(&mut self, condition: &Expression) -> bool {
        match condition {
            Expression::Binary(Operator::Or, sides) => {
                let first = self.random.below(2);
                self.meet(&sides[first]) || self.meet(&sides[1 - first])
            }
            Expression::Binary(operator, sides) => self.compare(*operator, sides),
            Expression::Quantified(any) => {
                let Some(range) = self.indices(any) else { return false };
                (0..8).any(|_| {
                    self.scope.values[any.index] = self.random.within(range);
                    self.may_step(1) && self.meet(&any.body)
                })
            }
            _ => false,
        }
    }

    fn indices(&self, quantified: &Quantified) -> Option<Interval> {
        self.scope.interval(&quantified.range).ok().filter(|range| !range.is_empty())
    }

    fn sweep(&mut self, all: &Quantified) -> bool {
        let Some(Interval { low, high }) = self.indices(all) else { return true };
        let mut is_met = true;
        for index in low..=high {
            if !self.may_step(1) {
                return false;
            }
            self.index = Some(all.index);
            let is_backwards = self.round % 2 == 1;
            self.scope.values[all.index] = if is_backwards { high - (index - low) } else { index };
            is_met &= self.meet(&all.body);
            if !is_met && self.force.is_some() {
                break;
            }
        }
        is_met
    }
}
