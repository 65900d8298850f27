//! What an input offers to a shrinker: counts to lower and values to move.

use crate::Format;
use crate::implied::Role;
use crate::syntax::{Kind, Meaning, Part, Slot};
use crate::value::{Block, Value, visit, visit_mut};

/// A count in the input, or a length that the input does not state.
#[derive(Clone, Copy)]
pub(crate) struct Dimension {
    pub slot: Slot,
    /// How many values of this slot come before it.
    pub occurrence: usize,
    pub length: usize,
    /// Whether the slot's cell is this count, rather than what it counts.
    pub is_stated: bool,
}

/// A number, or a letter's rank in its class.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub slot: Slot,
    pub value: i128,
    /// Whether it is an amount, rather than a count, a vertex or a letter.
    pub is_amount: bool,
}

#[derive(Clone)]
pub(crate) struct Inventory {
    pub dimensions: Vec<Dimension>,
    /// In the order of the text.
    pub cells: Vec<Cell>,
    pub weight: (usize, u128),
    pub has_graph: bool,
}

impl Inventory {
    pub fn of(format: &Format, values: &Block) -> Self {
        let mut dimensions = Vec::new();
        let mut cells = Vec::new();
        let mut has_graph = false;
        let mut occurrences = vec![0; format.syntax.names.len()];
        visit(&format.syntax.body, values, &mut |part, value| {
            let slot = part.slot;
            let role = format.insights[part.slot].role;
            let mut dimension = |length: usize| {
                let is_stated = !part.counts_itself();
                dimensions.push(Dimension {
                    slot,
                    occurrence: occurrences[slot],
                    length,
                    is_stated,
                });
                occurrences[slot] += 1;
            };
            match value {
                Value::Number(count) if role != Role::Value => {
                    dimension(usize::try_from(*count.max(&0)).unwrap_or(usize::MAX));
                }
                Value::Words(words) if part.counts_itself() => {
                    words.iter().for_each(|word| dimension(word.len()))
                }
                Value::Blocks(blocks) if part.counts_itself() => dimension(blocks.len()),
                _ => {}
            }
            let meaning = if let Kind::Numbers(item) = &part.kind {
                Some(item.element.meaning)
            } else {
                None
            };
            has_graph |= meaning == Some(Meaning::Vertex);
            let is_amount = matches!(meaning, Some(Meaning::Plain | Meaning::Coordinate))
                && role == Role::Value;
            for_each_cell(part, value, |value| cells.push(Cell { slot, value, is_amount }));
        });
        Self { dimensions, cells, weight: weigh(format, values), has_graph }
    }

    /// Whether the cells of this slot are counts.
    pub fn is_count(&self, slot: Slot) -> bool {
        self.dimensions.iter().any(|it| it.slot == slot && it.is_stated)
    }
}

/// How many values it has, letters included; and then how far they are from the simplest.
pub(crate) fn weigh(format: &Format, values: &Block) -> (usize, u128) {
    let mut count = 0;
    let mut distance = 0u128;
    visit(&format.syntax.body, values, &mut |part, value| {
        for_each_cell(part, value, |value| {
            count += 1;
            // Of two numbers as far from zero, the positive one is simpler.
            let own = value.unsigned_abs().saturating_mul(2).saturating_add((value < 0).into());
            distance = distance.saturating_add(own);
        });
    });
    (count, distance)
}

fn for_each_cell(part: &Part, value: &Value, mut see: impl FnMut(i128)) {
    value.numbers().iter().copied().for_each(&mut see);
    if let (Value::Words(words), Some(class)) = (value, part.class()) {
        words.iter().flatten().for_each(|&letter| see(class.rank(letter).unwrap_or(0).into()));
    }
}

/// Replaces each cell by what `change` makes of its index, slot and value.
pub(crate) fn change_cells(
    parts: &[Part],
    values: &mut Block,
    index: &mut usize,
    change: &mut dyn FnMut(usize, Slot, i128) -> i128,
) {
    visit_mut(parts, values, &mut |part, value| {
        for number in value.numbers_mut() {
            *number = change(*index, part.slot, *number);
            *index += 1;
        }
        let (Value::Words(words), Some(class)) = (value, part.class()) else { return };
        for letter in words.iter_mut().flatten() {
            // A grid's single cells are in no class, and stay.
            if let Some(rank) = class.rank(*letter) {
                let rank = change(*index, part.slot, rank.into());
                *letter = class.members[rank.clamp(0, class.members.len() as i128 - 1) as usize];
            }
            *index += 1;
        }
    });
}
