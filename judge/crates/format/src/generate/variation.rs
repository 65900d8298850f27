//! Plans that differ from a given one in a single choice, for climbing to a program's worst case.
//!
//! It is the plan that varies and not the input, so what is learnt at one size holds at another.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Plan;
use super::pattern::Pattern;
use crate::Format;
use crate::implied::Role;
use crate::random::Random;
use crate::syntax::{Kind, Slot, all_parts};

/// The items and counts that do not go by the rest of their plan.
#[derive(Clone, Debug, Default)]
pub(super) struct Exceptions {
    pub patterns: BTreeMap<Slot, Pattern>,
    pub counts: BTreeMap<Slot, Share>,
}

/// How much of its range a count takes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Share {
    All,
    Half,
    SquareRoot,
    Two,
}

impl Share {
    pub fn of(self, most: i128) -> i128 {
        match self {
            Self::All => most,
            Self::Half => most / 2,
            Self::SquareRoot => most.max(0).isqrt(),
            Self::Two => 2,
        }
    }
}

pub(crate) fn vary(format: &Format, plan: &Plan, seed: u64) -> Plan {
    let random = &mut Random::new(seed);
    let mut plan = plan.clone();
    let parts = all_parts(&format.syntax.body);
    let items = parts
        .into_iter()
        .filter(|it| matches!(it.kind, Kind::Numbers(_) | Kind::Words(_) | Kind::Choose(_)));
    let items = items.filter(|item| item.literal().is_none()).collect_vec();
    // One choice more than there are items: the shape of graphs and grids.
    let Some(item) = items.get(random.below(items.len() + 1)) else {
        return Plan { seed, structure: Some(random.below(1 << 10)), ..plan };
    };
    let changes_letters = matches!(item.kind, Kind::Words(_)) && random.percent(70);
    match format.insights[item.slot].role {
        Role::Tests => return Plan { seed, has_copies: !plan.has_copies, ..plan },
        Role::Count { .. } if !changes_letters => {
            let share = random.pick(&[Share::All, Share::Half, Share::SquareRoot, Share::Two]);
            plan.exceptions.counts.insert(item.slot, share);
        }
        _ => {
            plan.exceptions.patterns.insert(item.slot, random.pick(Pattern::EXTREME));
        }
    }
    plan
}
