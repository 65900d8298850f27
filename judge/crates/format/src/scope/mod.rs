//! What the names stand for, at some point of an input.
//!
//! Reading, generating and mending all walk an input in the order of its text, and keep a
//! [`Scope`] up to date through the same few calls.

mod evaluate;
mod sets;
mod table;

use std::cell::Cell;
use std::hash::BuildHasher;

use crate::Syntax;
use crate::expression::Undefined;
use crate::hash::Quick;
use crate::syntax::{Carry, Kind, Part, Repeat, Slot, Spelling};
use crate::value::{Block, Value, visit};
pub(crate) use evaluate::TOO_MUCH_WORK;
pub(crate) use sets::Sets;
pub(crate) use table::Table;

pub(crate) struct Scope {
    pub values: Vec<i128>,
    /// `None` for a name that nothing looks into.
    pub tables: Vec<Option<Box<Table>>>,
    pub sets: Sets,
    /// How many steps `all`, `any` and the like have taken.
    pub work: Cell<u64>,
}

/// What a label is in a table. It is the same in every item that has that label.
pub(crate) fn label_code(label: &str) -> i128 {
    Quick.hash_one(label).into()
}

impl Scope {
    pub fn new(syntax: &Syntax) -> Self {
        Self {
            values: vec![0; syntax.names.len()],
            tables: syntax.names.iter().map(|name| name.has_table.then(Box::default)).collect(),
            sets: Sets::new(syntax.sets.len()),
            work: Cell::new(0),
        }
    }

    /// For a name that some expression looks into.
    #[inline]
    pub fn table(&self, slot: Slot) -> &Table {
        self.tables[slot].as_ref().expect("the parser asked for a table")
    }

    #[inline]
    pub fn set_number(&mut self, slot: Slot, spelling: &Spelling, number: i128) {
        match spelling {
            Spelling::Decimals(_) => self.values[slot] = number,
            Spelling::Labels(_) => self.set_numbers(slot, spelling, &[number]),
        }
    }

    pub fn set_numbers(&mut self, slot: Slot, spelling: &Spelling, numbers: &[i128]) {
        let worths = numbers.iter().map(|&number| spelling.worth(number));
        self.values[slot] = worths.fold(0, i128::saturating_add);
        if let Some(table) = &mut self.tables[slot] {
            table.clear();
            table.push_numbers(spelling, numbers);
        }
    }

    pub fn set_words(&mut self, slot: Slot, words: &[Vec<u8>]) {
        self.values[slot] = words.iter().map(|word| word.len() as i128).sum();
        if let Some(table) = &mut self.tables[slot] {
            table.clear();
            table.push_words(words);
        }
    }

    /// Changes one cell of a table. `is_number` tells whether it counts towards the name's sum.
    pub fn set_cell(&mut self, slot: Slot, position: usize, value: i128, is_number: bool) {
        let Some(table) = &mut self.tables[slot] else { return };
        let old = table.replace(position, value);
        if is_number {
            self.values[slot] = self.values[slot].saturating_sub(old).saturating_add(value);
        }
    }

    /// Before most cells change: counting afresh is cheaper than keeping up.
    pub fn forget_frequencies(&mut self, slot: Slot) {
        self.tables[slot].iter_mut().for_each(|table| table.forget());
    }

    pub fn start_repeat(&mut self, repeat: &Repeat) -> Result<(), Undefined> {
        for carried in &repeat.carried {
            self.values[carried.slot] = self.evaluate(&carried.first)?;
        }
        Ok(())
    }

    /// Once before each block, which follows `earlier`.
    #[inline]
    pub fn start_block(&mut self, repeat: &Repeat, earlier: &[Block]) {
        self.values[repeat.index] = earlier.len() as i128 + 1;
        for &set in &repeat.own_sets {
            self.sets.clear(set);
        }
        let Some(last) = earlier.last() else { return };
        for carried in &repeat.carried {
            let own = &mut self.values[carried.slot];
            visit(&repeat.body, last, &mut |part, value| match (&carried.carry, value) {
                (Carry::Last(items), &Value::Number(number)) if items.contains(&part.slot) => {
                    *own = number;
                }
                (Carry::Count(counted), &Value::Number(number)) => {
                    *own += i128::from(counted.contains(&(part.slot, number)));
                }
                _ => {}
            });
        }
    }

    pub fn finish_repeat(&mut self, part: &Part, repeat: &Repeat, blocks: &[Block]) {
        self.values[part.slot] = blocks.len() as i128;
        for gathered in &repeat.gathered {
            let Some(table) = &mut self.tables[gathered.slot] else { continue };
            table.clear();
            let mut gather = |part: &Part, value: &Value| match (&part.kind, value) {
                _ if !gathered.sources.contains(&part.slot) => {}
                (Kind::Numbers(item), _) => {
                    table.push_numbers(&item.element.spelling, value.numbers());
                    if item.count.is_some() {
                        table.end_row();
                    }
                }
                (_, Value::Words(words)) => table.push_words(words),
                _ => {}
            };
            blocks.iter().for_each(|block| visit(&repeat.body, block, &mut gather));
            self.values[gathered.slot] = table.total();
        }
    }
}
