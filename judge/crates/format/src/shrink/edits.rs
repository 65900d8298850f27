//! Careless changes to the tree of an input.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::inventory::{Cell, Dimension, Inventory, change_cells};
use crate::Format;
use crate::mend::{Cut, CutKind, mend};
use crate::syntax::Slot;
use crate::value::Block;

/// Where every count is below this, time is spent on the values.
const LEAST_SCALED_COUNT: usize = 16;
/// Each cut walks the whole input.
const MOST_SCALING_CUTS: usize = 8;

#[derive(Clone)]
pub(crate) enum Edit {
    Cut(Cut),
    /// Changes the cells with these indices, if they are of one of these slots.
    Change(Range<usize>, Vec<Slot>, Change),
}

#[derive(Clone)]
pub(crate) enum Change {
    Set(i128),
    Add(i128),
    Divide(i128),
    Replace(i128, i128),
    /// To its place among these, which keeps every comparison and every sign.
    Rank(Vec<i128>),
}

impl Edit {
    pub fn apply(&self, format: &Format, values: &mut Block) -> Option<()> {
        let (cells, slots, change) = match self {
            Self::Cut(cut) => return mend(format, values, Some(*cut)),
            Self::Change(cells, slots, change) => (cells, slots, change),
        };
        change_cells(&format.syntax.body, values, &mut 0, &mut |index, slot, value| {
            if cells.contains(&index) && slots.contains(&slot) { change.of(value) } else { value }
        });
        mend(format, values, None)
    }

    pub fn one(index: usize, cell: &Cell, change: Change) -> Self {
        Self::Change(index..index + 1, vec![cell.slot], change)
    }

    pub fn all(slots: &[Slot], change: Change) -> Self {
        Self::Change(0..usize::MAX, slots.to_vec(), change)
    }

    pub fn cut(dimension: &Dimension, start: usize, length: usize, kind: CutKind) -> Self {
        let Dimension { slot, occurrence, .. } = *dimension;
        Self::Cut(Cut { slot, occurrence, start, length, kind })
    }
}

impl Change {
    fn of(&self, value: i128) -> i128 {
        match self {
            Self::Set(new) => *new,
            Self::Add(amount) => value.saturating_add(*amount),
            Self::Divide(divisor) => value / divisor,
            Self::Replace(old, new) if value == *old => *new,
            Self::Replace(..) => value,
            Self::Rank(sorted) => {
                let rank = |value| sorted.partition_point(|&other| other < value) as i128;
                rank(value) - rank(0)
            }
        }
    }
}

/// The edits that bring the largest count down to about `size`, and other large ones in step;
/// or else the values. With them come its slot, and what it is worth after and before.
pub(super) fn scaling(inventory: &Inventory, size: i128) -> Option<(Vec<Edit>, Slot, [i128; 2])> {
    let divisor_of = |full: i128| Some(full / size.max(1)).filter(|&divisor| divisor >= 2);
    let longest = inventory.dimensions.iter().max_by_key(|it| (it.length, Reverse(it.slot)));
    let Some(longest) = longest.filter(|longest| longest.length >= LEAST_SCALED_COUNT) else {
        let largest =
            inventory.cells.iter().filter(|cell| cell.is_amount).max_by_key(|it| it.value)?;
        let divisor = divisor_of(largest.value)?;
        let large =
            inventory.cells.iter().filter(|it| it.is_amount && it.value >= largest.value / 16);
        let edit =
            Edit::all(&large.map(|it| it.slot).unique().collect_vec(), Change::Divide(divisor));
        return Some((vec![edit], largest.slot, [largest.value / divisor, largest.value]));
    };
    let divisor = divisor_of(longest.length as i128)?;
    let kept = |dimension: &Dimension| dimension.length.div_ceil(divisor as usize);
    let large =
        inventory.dimensions.iter().filter(|it| it.length >= longest.length / 16).collect_vec();
    let edits = if large.len() <= MOST_SCALING_CUTS {
        let cut =
            |it: &&Dimension| Edit::cut(it, kept(it), it.length - kept(it), CutKind::Truncate);
        large.iter().map(cut).collect()
    } else {
        vec![Edit::all(
            &large.iter().map(|it| it.slot).unique().collect_vec(),
            Change::Divide(divisor),
        )]
    };
    Some((edits, longest.slot, [kept(longest), longest.length].map(|length| length as i128)))
}
