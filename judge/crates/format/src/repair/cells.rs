//! Changing single cells, within what their name allows.

use super::variable::Occurrences;
use super::{Force, Repair};
use crate::expression::Expression;
use crate::interval::Interval;
use crate::syntax::Content;

/// A number, a letter or a label. A name without a table is one cell.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub variable: usize,
    pub position: usize,
}

impl Repair<'_> {
    /// The cell that `expression` is, if it is one.
    pub(super) fn cell(&mut self, expression: &Expression) -> Option<Cell> {
        let (slot, position) = match expression {
            Expression::Cell(slot, at) => (*slot, self.scope.position(*slot, at).ok()?),
            Expression::Name(slot) => {
                let name = &self.format.syntax.names[*slot];
                (name.depth == 0 && name.content == Content::Numbers).then_some((*slot, 0))?
            }
            _ => return None,
        };
        let variable = self.variable(slot);
        self.variables[variable].domain.hull().map(|_| Cell { variable, position })
    }

    #[inline]
    pub(super) fn cells(&self, variable: usize) -> &[i128] {
        let slot = self.variables[variable].slot;
        match &self.scope.tables[slot] {
            Some(table) => table.cells(),
            None => std::slice::from_ref(&self.scope.values[slot]),
        }
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell) -> i128 {
        self.cells(cell.variable)[cell.position]
    }

    /// Its row and column.
    fn coordinates(&self, cell: Cell) -> Option<[usize; 2]> {
        let table = self.scope.tables[self.variables[cell.variable].slot].as_ref()?;
        let row = table.row_of(cell.position);
        Some([row, cell.position - table.row(row)?.start])
    }

    /// Another cell that must equal it.
    pub(super) fn twin(&self, cell: Cell) -> Option<Cell> {
        let variable = &self.variables[cell.variable];
        if !variable.rules.is_palindrome && !variable.rules.is_symmetric {
            return None;
        }
        let [row, column] = self.coordinates(cell)?;
        let table = self.scope.table(variable.slot);
        let position = match variable.rules.is_palindrome {
            true => table.row(row)?.end - 1 - column,
            false => table.row(column)?.start + row,
        };
        (position != cell.position).then_some(Cell { position, ..cell })
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        let variable = &self.variables[cell.variable];
        let is_fixed = variable.rules.has_singles && !variable.domain.contains(self.get(cell))
            || variable.rules.has_diagonal
                && self.coordinates(cell).is_some_and(|[row, column]| row == column);
        let is_held = || {
            variable.held.get(cell.position) == Some(&true)
                || variable.held_values.contains(self.get(cell))
        };
        !is_fixed && (self.force == Some(Force::Hard) || !is_held())
    }

    /// What a `min` or a `max` that is held allows.
    pub(super) fn limits(&self, variable: usize) -> Interval {
        if self.force == Some(Force::Hard) {
            Interval::ALL
        } else {
            self.variables[variable].limits
        }
    }

    /// Whether a cell may take this value of its domain without spoiling what is held.
    pub(super) fn is_welcome(&self, variable: usize, value: i128) -> bool {
        let variable = &self.variables[variable];
        self.force == Some(Force::Hard)
            || variable.limits.contains(value) && !variable.held_values.contains(value)
    }

    /// Where `value` is, perhaps with repeats.
    pub(super) fn positions(
        &mut self,
        variable: usize,
        value: i128,
    ) -> impl Iterator<Item = usize> {
        if self.variables[variable].occurrences.is_none() {
            self.variables[variable].occurrences = Some(Occurrences::new(self.cells(variable)));
        }
        let cells = self.cells(variable);
        let occurrences = self.variables[variable].occurrences.iter();
        occurrences
            .flat_map(move |occurrences| occurrences.of(value))
            .filter(move |&position| cells[position] == value)
    }

    /// Sets a cell and its twin, and asks no questions.
    pub(super) fn write(&mut self, cell: Cell, value: i128) {
        if self.get(cell) == value {
            return;
        }
        for Cell { position, .. } in [Some(cell), self.twin(cell)].into_iter().flatten() {
            let variable = &mut self.variables[cell.variable];
            variable.is_changed = true;
            self.changes += 1;
            if let Some(occurrences) = &mut variable.occurrences {
                occurrences.add(value, position);
            }
            let slot = variable.slot;
            if self.scope.tables[slot].is_some() {
                let is_number = self.format.syntax.names[slot].content == Content::Numbers;
                self.scope.set_cell(slot, position, value, is_number);
            } else {
                self.scope.values[slot] = value;
            }
        }
    }

    /// Sets a cell if it is free. In a distinct array, it swaps with the one that has the value.
    pub(super) fn put(&mut self, cell: Cell, value: i128) -> bool {
        if !self.is_free(cell) {
            return false;
        }
        let is_distinct = self.variables[cell.variable].rules.is_distinct;
        let owner = if is_distinct { self.positions(cell.variable, value).next() } else { None };
        if let Some(owner) = owner.map(|position| Cell { position, ..cell }) {
            if !self.is_free(owner) {
                return false;
            }
            self.write(owner, self.get(cell));
        }
        self.write(cell, value);
        true
    }

    /// A value of the domain in `wanted` that is near `value`; or else the nearest to `wanted`.
    pub(super) fn pick(
        &mut self,
        variable: usize,
        wanted: Interval,
        value: i128,
        reach: i128,
    ) -> i128 {
        let domain = &self.variables[variable].domain;
        let limits = self.limits(variable);
        let allowed = wanted.intersect(limits).intersect(domain.hull().unwrap_or(wanted));
        let Some(nearest) = domain.snap_within(allowed, value) else {
            return domain.snap_within(limits, wanted.nearest(value)).unwrap_or(value);
        };
        if reach == 0 {
            return nearest;
        }
        let scattered = self.random.within(allowed.intersect(Interval::around(nearest, reach)));
        domain.snap_within(allowed, scattered).unwrap_or(nearest)
    }

    pub(super) fn shift_cell(&mut self, cell: Cell, wanted: Interval) {
        if !self.is_free(cell) {
            return;
        }
        // The nearest value may be taken or held, so each try looks further.
        let mut reach = self.reach;
        for _ in 0..if wanted.single().is_some() { 1 } else { 6 } {
            let value = self.pick(cell.variable, wanted, self.get(cell), reach);
            if self.is_welcome(cell.variable, value) && self.put(cell, value) {
                return;
            }
            reach = reach.max(1).saturating_mul(8);
        }
    }
}
