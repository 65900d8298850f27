//! Changing how many different values or words there are.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::Repair;
use super::aggregates::Stretch;
use crate::hash::Quick;
use crate::value_map::ValueMap;

impl Repair<'_> {
    fn frequencies(&self, stretch: &Stretch) -> ValueMap {
        let table = self.scope.table(self.variables[stretch.variable].slot);
        match stretch.is_whole {
            true => table.frequencies().clone(),
            false => ValueMap::counting(&table.cells()[stretch.positions.clone()]),
        }
    }

    /// Gives repeated values new ones.
    pub(super) fn split_kinds(&mut self, stretch: &Stretch, mut missing: usize) {
        let mut frequencies = self.frequencies(stretch);
        let domain = self.variables[stretch.variable].domain.within(self.limits(stretch.variable));
        let start = self.cells(stretch.variable).get(stretch.positions.start).copied().unwrap_or(0);
        let downwards =
            std::iter::successors(domain.at_most(start), |it| domain.at_most(it.checked_sub(1)?));
        let mut unused = domain.values_from(start).interleave(downwards);
        let mut cells = self.free_cells(stretch);
        if frequencies.len().saturating_add(missing) < stretch.positions.len() {
            self.random.shuffle(&mut cells);
        }
        for cell in cells {
            let old = self.get(cell);
            let copies = self.copies(stretch, cell) as u32;
            if missing == 0 {
                return;
            } else if frequencies.get(old) <= copies {
                continue;
            }
            let is_new = |value: &i128| !frequencies.contains(*value);
            let near =
                Some(self.pick(stretch.variable, stretch.hull, old, self.reach)).filter(is_new);
            let Some(new) = near
                .or_else(|| unused.find(|it| is_new(it) && self.is_welcome(stretch.variable, *it)))
            else {
                return;
            };
            self.write(cell, new);
            frequencies.update(old, |count| count - copies);
            frequencies.update(new, |_| copies);
            missing -= 1;
        }
    }

    /// Replaces the rarest values by those that stay.
    pub(super) fn merge_kinds(&mut self, stretch: &Stretch, surplus: usize) {
        const FIXED: u32 = u32::MAX;
        let cells = || stretch.positions.clone().map(|position| stretch.cell(position));
        let mut frequencies = self.frequencies(stretch);
        for cell in cells().filter(|&cell| !self.is_free(cell)) {
            frequencies.update(self.get(cell), |_| FIXED);
        }
        let mut ranked = frequencies.iter().collect_vec();
        self.random.shuffle(&mut ranked);
        ranked.sort_by_key(|&(_, frequency)| frequency);
        let free = ranked.partition_point(|&(_, frequency)| frequency < FIXED);
        let staying = ranked[surplus.min(free)..].iter().map(|it| it.0).collect_vec();
        let domain = &self.variables[stretch.variable].domain;
        let can_spread =
            |&value: &i128| domain.contains(value) && self.is_welcome(stretch.variable, value);
        let heirs = staying.iter().copied().filter(can_spread).collect_vec();
        let staying = ValueMap::counting(&staying);
        self.scope.forget_frequencies(self.variables[stretch.variable].slot);
        for cell in cells().filter(|_| !heirs.is_empty()) {
            if !staying.contains(self.get(cell)) {
                let heir = self.random.pick(&heirs);
                self.write(cell, heir);
            }
        }
    }

    /// Varies words that repeat, or copies words over others of their length.
    pub(super) fn shift_rows(&mut self, stretch: &Stretch, is_raise: bool, mut missing: usize) {
        let rows = self.scope.table(self.variables[stretch.variable].slot).rows().collect_vec();
        let word = |repair: &Self, row: &Range<usize>| {
            repair.cells(stretch.variable)[row.clone()].iter().map(|&it| it as u8).collect_vec()
        };
        let mut counts: HashMap<_, usize, Quick> = HashMap::default();
        rows.iter().for_each(|row| *counts.entry(word(self, row)).or_default() += 1);
        let mut first_of_length = HashMap::with_hasher(Quick);
        for row in rows.iter().filter(|row| !row.is_empty()) {
            let old = word(self, row);
            if missing == 0 || !self.may_step(1) {
                return;
            } else if !is_raise {
                let first = first_of_length.entry(row.len()).or_insert_with(|| old.clone());
                row.clone()
                    .zip(first.iter())
                    .for_each(|(at, &letter)| self.write(stretch.cell(at), letter.into()));
            } else if counts[&old] > 1 {
                for tries in 1..30 {
                    for cell in row.clone().rev().take(tries).map(|it| stretch.cell(it)) {
                        let letter = self.pick(stretch.variable, stretch.hull, 0, i128::MAX);
                        self.put(cell, letter);
                    }
                    if !counts.contains_key(&word(self, row)) || !self.may_step(row.len()) {
                        break;
                    }
                }
                self.failures += u32::from(counts.contains_key(&word(self, row)));
            }
            let before = counts.len();
            *counts.entry(word(self, row)).or_default() += 1;
            counts.entry(old.clone()).and_modify(|count| *count -= 1);
            if counts[&old] == 0 {
                counts.remove(&old);
            }
            missing -= usize::from(counts.len() != before);
        }
    }
}
