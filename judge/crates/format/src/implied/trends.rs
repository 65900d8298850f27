//! Which values climb or fall from block to block, through `previous`.

use crate::expression::{Expression, Operator};
use crate::syntax::{Carry, Kind, Part, Repeat, Slot, all_parts};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trend {
    pub is_rising: bool,
    /// How many values of one block take a step, as `l` and `r` both do.
    pub steps: usize,
}

/// Pairs of slots of which the second is bounded from below by the first.
fn orders(part: &Part, pairs: &mut Vec<[Slot; 2]>) {
    let mut add = |lesser: &Expression, greater: &Expression| {
        for lesser in lesser.slots() {
            pairs.extend(greater.slots().into_iter().map(|greater| [lesser, greater]));
        }
    };
    match &part.kind {
        Kind::Numbers(item) => {
            for range in item.element.ranges.iter().take(1) {
                add(&range.low, &Expression::Name(part.slot));
                add(&Expression::Name(part.slot), &range.high);
            }
        }
        Kind::Require(condition) => {
            let mut pending = vec![condition];
            while let Some(Expression::Binary(operator, sides)) = pending.pop() {
                match operator {
                    Operator::And => pending.extend(sides.iter()),
                    Operator::Less | Operator::AtMost => add(&sides[0], &sides[1]),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

/// The slots on a chain of bounds from a value in the block before to the same in this one.
pub(super) fn trends(repeat: &Repeat) -> Vec<(Slot, Trend)> {
    let mut pairs = Vec::new();
    for part in all_parts(&repeat.body).into_iter().filter(|_| !repeat.carried.is_empty()) {
        orders(part, &mut pairs);
    }
    pairs.retain(|pair| pair[0].min(pair[1]) > repeat.index);
    pairs.sort_unstable();
    pairs.dedup();
    // Side 0 leads to greater values, and side 1 to lesser ones.
    let reached = |starts: &[Slot], side: usize| {
        let mut slots = starts.to_vec();
        let mut unused = pairs.clone();
        let mut next = 0;
        while let Some(&slot) = slots.get(next) {
            slots.extend(
                unused.extract_if(.., |pair| pair[side] == slot).map(|pair| pair[1 - side]),
            );
            next += 1;
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    };
    let mut trends = Vec::new();
    for carried in repeat.carried.iter().take(8) {
        let Carry::Last(sources) = &carried.carry else { continue };
        let [rising, falling] = [0, 1].map(|side| {
            let mut chain = reached(&[carried.slot], side);
            let before_the_end = reached(sources, 1 - side);
            chain.retain(|slot| *slot != carried.slot && before_the_end.contains(slot));
            chain
        });
        // Bounded on both sides, a value wanders and uses nothing up.
        if rising.is_empty() != falling.is_empty() {
            let trend =
                Trend { is_rising: falling.is_empty(), steps: rising.len() + falling.len() };
            trends.extend(rising.into_iter().chain(falling).map(|slot| (slot, trend)));
        }
    }
    trends
}
