//! Limits that a format only implies.
//!
//! In `l: 1..n, r: l+1..n` nothing says that l < n, yet no input has l = n. So each value has an
//! [`Outlook`]: the conditions that the rest of its block puts on it. They are narrowed by interval
//! arithmetic, which may keep a value that leads nowhere but never drops one that works.

mod choices;
mod narrow;
mod needs;
mod roles;
mod trends;

use std::collections::BTreeSet;

use super::expression::{Expression, Operator};
use super::interval::Interval;
use super::scope::Scope;
use super::syntax::{Kind, Part, Place, Slot, all_parts};
use super::{Mistake, Syntax};
pub(super) use narrow::Narrower;
pub(super) use needs::NO_ROOM;
pub(super) use roles::Role;
pub(super) use trends::Trend;

/// Further conditions are still checked, but not foreseen.
const MOST_NEEDS: usize = 200;

/// Something that holds in every valid input.
#[derive(Clone, Debug)]
pub(super) struct Need {
    condition: Expression,
    pub place: Place,
    /// What it means for the condition to fail.
    pub failure: &'static str,
}

/// Conditions on values that are not drawn yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Outlook {
    needs: Vec<Need>,
    /// The first of `unknown` and all later slots have no value yet.
    pub unknown: Vec<Slot>,
}

/// All that a generator wants to know of a slot beforehand.
#[derive(Clone, Debug, Default)]
pub(super) struct Insight {
    pub role: Role,
    /// Whether later values lie below it, as positions do below a length.
    pub is_bound: bool,
    /// Whether it is a single value that a count or another index bounds, as `l` and `r` of a query.
    pub is_index: bool,
    pub trend: Option<Trend>,
    /// The conditions on its value.
    pub outlook: Outlook,
    /// For the first part of a block, the conditions on the whole block.
    pub block: Outlook,
    /// For a `repeat`, the sums that it adds to, each with what one block adds.
    pub costs: Vec<(usize, Expression)>,
}

impl Outlook {
    pub fn is_empty(&self) -> bool {
        self.needs.is_empty()
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.needs.iter().any(|need| need.condition.mentions(slot))
    }

    fn of_all(first: Slot, needs: Vec<Need>) -> Self {
        let slots = needs.iter().flat_map(|need| need.condition.slots());
        let unknown: BTreeSet<_> = slots.filter(|&slot| slot > first).chain([first]).collect();
        Self { needs, unknown: unknown.into_iter().collect() }
    }

    /// Only the needs that bear on `slot`, directly or through later values.
    fn of_slot(slot: Slot, mut others: Vec<Need>) -> Self {
        let mut needs = Vec::new();
        let mut pending = vec![slot];
        while let Some(next) = pending.pop() {
            for need in others.extract_if(.., |need| need.condition.mentions(next)) {
                pending.extend(need.condition.slots().into_iter().filter(|&other| other > slot));
                needs.push(need);
            }
        }
        Self::of_all(slot, needs)
    }
}

/// An insight for each slot. The error is a condition that can never hold.
pub(super) fn analyse(syntax: &Syntax) -> Result<Vec<Insight>, Mistake> {
    let roles = roles::assign(syntax).into_iter();
    let mut insights: Vec<_> = roles.map(|role| Insight { role, ..Insight::default() }).collect();
    for slot in all_parts(&syntax.body).into_iter().flat_map(roles::bounds_of) {
        insights[slot].is_bound = true;
    }
    for part in all_parts(&syntax.body) {
        let is_length =
            |&slot: &Slot| insights[slot].role != Role::Value || insights[slot].is_index;
        let is_index = part.counts().is_empty() && roles::bounds_of(part).iter().any(is_length);
        insights[part.slot].is_index = is_index;
        if let Kind::Repeat(repeat) = &part.kind {
            for (slot, trend) in trends::trends(repeat) {
                insights[slot].trend = Some(trend);
            }
        }
    }
    let inner = all_parts(&syntax.body).into_iter().flat_map(Part::blocks);
    for block in inner.chain([&syntax.body]).filter(|block| !block.is_empty()) {
        analyse_block(syntax, block, &mut insights);
    }
    let scope = Scope::new(syntax);
    let whole = &insights[syntax.body[0].slot].block;
    match Narrower::new(&syntax.names, &scope, whole, &mut Vec::new()).narrow(Interval::ALL) {
        Ok(_) => Ok(insights),
        Err(need) => Err(Mistake::at(need.place, format!("no input can fit: {}", need.failure))),
    }
}

fn analyse_block(syntax: &Syntax, block: &[Part], insights: &mut [Insight]) {
    let within_sums = |parts: &[Part]| {
        let needs = syntax.sums.iter().enumerate().filter_map(|(index, sum)| {
            let taken =
                Operator::Add.of(Expression::Name(sum.total), Expression::Name(sum.reserved));
            let total = Operator::Add.of(taken, needs::cost(parts, index)?);
            let condition = Operator::AtMost.of(total, &sum.limit);
            Some(Need { condition, place: sum.place, failure: "this sum is too large" })
        });
        needs.collect::<Vec<_>>()
    };
    let mut later = Vec::new();
    for (index, part) in block.iter().enumerate().rev() {
        later.splice(..0, needs::beyond_range(syntax, part));
        later.truncate(MOST_NEEDS);
        let insight = &mut insights[part.slot];
        insight.outlook =
            Outlook::of_slot(part.slot, [&later[..], &within_sums(&block[index..])].concat());
        later.splice(..0, needs::of_range(syntax, part));
        if let Kind::Repeat(repeat) = &part.kind {
            let cost = |sum| Some((sum, needs::cost(&repeat.body, sum)?));
            insight.costs = (0..syntax.sums.len()).filter_map(cost).collect();
        }
    }
    later.extend(within_sums(block));
    insights[block[0].slot].block = Outlook::of_all(block[0].slot, later);
}
