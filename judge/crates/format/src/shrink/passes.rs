//! The edits that a shrinker tries, and their order.

use std::ops::Range;

use itertools::Itertools;

use super::edits::{Change, Edit};
use super::inventory::{Cell, Inventory};
use crate::mend::CutKind;
use crate::random::Random;
use crate::syntax::Slot;

/// With no more values than this, every stretch and every single value is worth a run.
const FEW_VALUES: usize = 64;
/// There is a pass for each power of two that a length can be.
const LEVELS: usize = usize::BITS as usize;
/// Of an input that stays large, a pass tries so many stretches of each dimension.
const BREADTH: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Drops stretches of this length.
    Cut(usize),
    /// Moves the values of an item, or of all items, together.
    Together,
    /// Sets stretches of values to the simplest.
    Flatten,
    /// Tries a few small values in place of each one.
    Simple,
    /// Lowers each value by the powers of two in turn, which finds a threshold.
    Lower,
    /// Drops any stretch, or one element of each of two dimensions.
    CutAnywhere,
    /// Drops one element and makes up for it, where dropping alone loses the failure.
    CutAndChange,
    /// Moves two values at once.
    Pairs,
}

impl Pass {
    pub fn numbered(number: usize) -> Option<Self> {
        use Pass::*;
        // Small values make the cuts that follow more likely to work, and cost few runs.
        let rest = [Together, Flatten, Simple, CutAnywhere, CutAndChange, Lower, Pairs];
        match number.checked_sub(LEVELS) {
            None => Some(Cut(1 << (LEVELS - 1 - number))),
            Some(index) => rest.get(index).copied(),
        }
    }

    pub fn steps(self, inventory: &Inventory) -> Vec<Vec<Edit>> {
        let alone = |edits: Vec<Edit>| edits.into_iter().map(|edit| vec![edit]).collect();
        match self {
            Self::Cut(length) => alone(cuts(inventory, length)),
            Self::Together => alone(together(inventory)),
            Self::Flatten => alone(flatten(inventory)),
            _ if inventory.cells.len() > 16 * FEW_VALUES => Vec::new(),
            Self::Simple => alone(simple(inventory)),
            Self::Lower => alone(lower(inventory)),
            _ if inventory.cells.len() > FEW_VALUES => Vec::new(),
            Self::CutAnywhere => cuts_anywhere(inventory),
            Self::CutAndChange => cuts_with_changes(inventory),
            Self::Pairs => pairs(inventory),
        }
    }
}

fn cut_kinds(inventory: &Inventory) -> &'static [CutKind] {
    let all = &[CutKind::Renumber, CutKind::Clamp, CutKind::Contract, CutKind::ContractBackwards];
    if inventory.has_graph { all } else { &all[..2] }
}

fn cuts(inventory: &Inventory, length: usize) -> Vec<Edit> {
    let is_large = inventory.cells.len() > 16 * FEW_VALUES;
    let long_enough = inventory.dimensions.iter().filter(|dimension| dimension.length >= length);
    let mut edits = Vec::new();
    for dimension in long_enough.take(if is_large { BREADTH } else { usize::MAX }) {
        // A count that counts nothing in the text, as that of a graph's vertices, can be huge.
        let stretches = dimension.length.div_ceil(length);
        let starts = match stretches {
            _ if stretches <= BREADTH || !is_large && stretches <= inventory.cells.len() => {
                (0..stretches).collect()
            }
            _ => vec![0],
        };
        let last = dimension.length - length;
        for start in starts.into_iter().map(|index| last.min(index * length)).chain([last]).dedup()
        {
            edits.extend(
                cut_kinds(inventory).iter().map(|&kind| Edit::cut(dimension, start, length, kind)),
            );
        }
    }
    edits
}

/// The slots of all amounts, and then each slot alone.
fn groups(inventory: &Inventory) -> Vec<Vec<Slot>> {
    let cells = inventory.cells.iter().map(|cell| (cell.slot, cell.is_amount));
    let slots = cells.dedup().sorted_unstable().dedup().collect_vec();
    let amounts = slots.iter().filter(|slot| slot.1).map(|slot| slot.0).collect_vec();
    let is_scalar_count = |slot: &Slot| {
        inventory.is_count(*slot)
            && inventory.cells.iter().filter(|it| it.slot == *slot).count() == 1
    };
    let alone = slots.iter().map(|slot| slot.0).filter(|slot| !is_scalar_count(slot));
    [amounts].into_iter().chain(alone.map(|slot| vec![slot])).dedup().collect()
}

/// The same number of edits for each group, whatever its values, so that a pass keeps its place.
fn together(inventory: &Inventory) -> Vec<Edit> {
    let mut edits = Vec::new();
    for slots in groups(inventory) {
        let values = inventory.cells.iter().filter(|cell| slots.contains(&cell.slot));
        let sorted =
            values.map(|cell| cell.value).chain([0]).sorted_unstable().dedup().collect_vec();
        let nonzero = sorted.iter().copied().filter(|&value| value != 0);
        let nearest = nonzero.min_by_key(|value| value.unsigned_abs()).unwrap_or(0);
        let changes = [
            Change::Set(0),
            Change::Set(1),
            Change::Rank(sorted),
            Change::Add(nearest.saturating_neg()),
            Change::Add(nearest.signum() - nearest),
            Change::Divide(1 << 16),
            Change::Divide(10),
            Change::Divide(2),
            Change::Add(-nearest / 2),
            // A step that works is repeated, so it must never be tiny beside the values.
            Change::Add(-nearest / 8 - nearest.signum()),
        ];
        edits.extend(changes.map(|change| Edit::all(&slots, change)));
    }
    edits
}

fn flatten(inventory: &Inventory) -> Vec<Edit> {
    let count = inventory.cells.len();
    let mut edits = Vec::new();
    let slots = inventory.cells.iter().map(|cell| cell.slot).dedup().unique();
    let slots = slots.filter(|slot| !inventory.is_count(*slot)).collect_vec();
    for pieces in [2, 4, 8, 16].into_iter().filter(|pieces| 4 * pieces <= count) {
        let stretch = |piece| count * piece / pieces..count * (piece + 1) / pieces;
        edits.extend(
            (0..pieces).map(|piece| Edit::Change(stretch(piece), slots.clone(), Change::Set(0))),
        );
    }
    edits
}

fn simple(inventory: &Inventory) -> Vec<Edit> {
    let amounts = &groups(inventory)[0];
    let mut edits = Vec::new();
    for (index, cell) in inventory.cells.iter().enumerate() {
        let value = cell.value;
        let sign = value.signum();
        let everywhere = if cell.is_amount { &amounts[..] } else { &[cell.slot] };
        for simpler in
            [0, 1, -1, 2 * sign, value.saturating_abs(), value / 1000, value / 10, value / 2]
        {
            edits.push(Edit::one(index, cell, Change::Set(simpler)));
            edits.push(Edit::all(everywhere, Change::Replace(value, simpler)));
        }
    }
    edits
}

fn lower(inventory: &Inventory) -> Vec<Edit> {
    let amounts = &groups(inventory)[0];
    let mut edits = Vec::new();
    for (index, cell) in inventory.cells.iter().enumerate() {
        let digits = 128 - cell.value.unsigned_abs().leading_zeros();
        for power in (0..digits.min(127)).rev() {
            let lower = cell.value - (cell.value.signum() << power);
            edits.push(Edit::one(index, cell, Change::Set(lower)));
            edits.push(Edit::all(amounts, Change::Replace(cell.value, lower)));
        }
    }
    edits
}

fn stretches(inventory: &Inventory, lengths: Range<usize>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for dimension in inventory.dimensions.iter().filter(|dimension| dimension.length <= FEW_VALUES)
    {
        for length in lengths.clone().take_while(|&length| length <= dimension.length) {
            for start in 0..=dimension.length - length {
                edits.extend(
                    cut_kinds(inventory)
                        .iter()
                        .map(|&kind| Edit::cut(dimension, start, length, kind)),
                );
            }
        }
    }
    edits
}

/// Drops one element in the plainest way, at up to `most` places.
fn single_cuts(inventory: &Inventory, most: usize) -> Vec<Edit> {
    stretches(inventory, 1..2).into_iter().step_by(cut_kinds(inventory).len()).take(most).collect()
}

fn cuts_anywhere(inventory: &Inventory) -> Vec<Vec<Edit>> {
    let single = single_cuts(inventory, 16);
    // The later cut goes first, so that the earlier one still finds its place.
    let two = single
        .iter()
        .array_combinations()
        .map(|[first, second]| vec![second.clone(), first.clone()]);
    stretches(inventory, 2..6).into_iter().map(|cut| vec![cut]).chain(two).collect()
}

fn cuts_with_changes(inventory: &Inventory) -> Vec<Vec<Edit>> {
    let cuts = single_cuts(inventory, 12);
    let mut changes = Vec::new();
    for slots in groups(inventory).into_iter().take(6) {
        let moves =
            [Change::Set(i128::MAX), Change::Set(i128::MIN), Change::Add(-1), Change::Add(1)];
        changes.extend(moves.map(|change| vec![Edit::all(&slots, change)]));
    }
    // An element that goes may leave its amount to a neighbour, or take it from a total.
    let amounts =
        inventory.cells.iter().enumerate().filter(|(_, cell)| cell.is_amount).collect_vec();
    let mut random = Random::new(inventory.cells.len() as u64);
    for _ in 0..amounts.len().min(8) {
        let (index, cell) = random.pick(&amounts);
        let (_, other) = random.pick(&amounts);
        let amount = random.pick(&[other.value, other.value.saturating_neg(), 1, -1]);
        changes.push(vec![Edit::one(index, cell, Change::Add(amount))]);
    }
    let steps = changes.into_iter().cartesian_product(&cuts);
    steps.map(|(change, cut)| change.into_iter().chain([cut.clone()]).collect()).collect()
}

/// Keeps the difference of two values, or their sum.
fn pairs(inventory: &Inventory) -> Vec<Vec<Edit>> {
    let amounts =
        inventory.cells.iter().enumerate().filter(|(_, cell)| cell.is_amount && cell.value != 0);
    let mut steps = Vec::new();
    for [(first, left), (second, right)] in amounts.take(8).array_combinations() {
        let distance = left.value.saturating_abs().min(right.value.saturating_abs());
        for amount in [distance, distance - 1, distance / 2, distance / 8 + 1] {
            let lower = |index, cell: &Cell| {
                Edit::one(index, cell, Change::Add(-cell.value.signum() * amount))
            };
            steps.push(vec![lower(second, right), lower(first, left)]);
        }
    }
    steps
}
