//! Changing many cells at once, so that a count, a sum or an extreme comes out as wanted.

use std::ops::Range;

use itertools::Itertools;

use super::Repair;
use super::cells::Cell;
use crate::arrays::{fit_sum, make_distinct, possible_sums};
use crate::expression::Measure;
use crate::interval::Interval;
use crate::syntax::Slot;

/// The cells of a name, or of one of its rows.
pub(super) struct Stretch {
    pub variable: usize,
    pub positions: Range<usize>,
    pub is_whole: bool,
    /// Holds the domain.
    pub hull: Interval,
}

impl Stretch {
    pub fn cell(&self, position: usize) -> Cell {
        Cell { variable: self.variable, position }
    }
}

impl Repair<'_> {
    /// The measure is `value` at present.
    pub(super) fn shift_aggregate(
        &mut self,
        slot: Slot,
        measure: &Measure,
        positions: Range<usize>,
        value: i128,
        wanted: Interval,
    ) {
        let variable = self.variable(slot);
        let Some(hull) = self.variables[variable].domain.hull() else { return };
        let is_whole = positions.len() == self.cells(variable).len();
        // A count of the whole has an index. All else passes over the cells.
        if !(is_whole && matches!(measure, Measure::Count(_)) || self.may_step(positions.len())) {
            return;
        }
        let stretch = Stretch { variable, positions, is_whole, hull };
        let change = wanted.nearest(value).saturating_sub(value);
        let distance = usize::try_from(change.unsigned_abs()).unwrap_or(usize::MAX);
        match measure {
            Measure::Count(values) => {
                let values = values.iter().filter_map(|it| self.value(it)).collect_vec();
                self.shift_count(
                    &stretch,
                    &values,
                    change > 0,
                    distance,
                    wanted.single().is_some(),
                );
            }
            Measure::Kinds if change > 0 => self.split_kinds(&stretch, distance),
            Measure::Kinds => self.merge_kinds(&stretch, distance),
            Measure::KindsOfRows => self.shift_rows(&stretch, change > 0, distance),
            Measure::Sum => self.shift_sum(&stretch, change),
            Measure::Min if change > 0 => self.clamp(&stretch, Interval::at_least(wanted.low)),
            Measure::Max if change < 0 => self.clamp(&stretch, Interval::at_most(wanted.high)),
            Measure::Min | Measure::Max => {}
        }
        if matches!(measure, Measure::Min | Measure::Max) {
            let is_extreme = |left: i128, right: i128| (left < right) == (*measure == Measure::Min);
            let cells = self.free_cells(&stretch).into_iter();
            let extreme = cells.reduce(|left, right| {
                if is_extreme(self.get(left), self.get(right)) { left } else { right }
            });
            if let Some(cell) = extreme.filter(|&cell| !wanted.contains(self.get(cell))) {
                self.shift_cell(cell, wanted);
            }
        }
    }

    /// From a random one on, and round.
    pub(super) fn free_cells(&mut self, stretch: &Stretch) -> Vec<Cell> {
        let cells = stretch.positions.clone().map(|position| stretch.cell(position));
        let mut cells = cells.filter(|&cell| self.is_free(cell)).collect_vec();
        let start = self.random.below(cells.len());
        cells.rotate_left(start);
        cells
    }

    /// How many cells of the stretch change with this one.
    pub(super) fn copies(&self, stretch: &Stretch, cell: Cell) -> usize {
        1 + usize::from(
            self.twin(cell).is_some_and(|twin| stretch.positions.contains(&twin.position)),
        )
    }

    /// A welcome value for which `fits` holds, looked for ever further from `old`.
    fn other_value(
        &mut self,
        stretch: &Stretch,
        old: i128,
        tries: usize,
        fits: impl Fn(i128) -> bool,
    ) -> Option<i128> {
        let mut reach = self.purpose.reach().max(1);
        (0..tries + 2).find_map(|attempt| {
            let value = match attempt.checked_sub(tries) {
                None => self.pick(stretch.variable, stretch.hull, old, reach),
                Some(end) => self.pick(
                    stretch.variable,
                    stretch.hull,
                    [stretch.hull.high, stretch.hull.low][end],
                    0,
                ),
            };
            reach = reach.saturating_mul(4);
            (fits(value) && self.is_welcome(stretch.variable, value)).then_some(value)
        })
    }

    fn shift_count(
        &mut self,
        stretch: &Stretch,
        values: &[i128],
        is_raise: bool,
        mut missing: usize,
        is_exact: bool,
    ) {
        let variable = stretch.variable;
        let is_possible = |&value: &i128| {
            self.variables[variable].domain.contains(value) && self.is_welcome(variable, value)
        };
        let possible = values.iter().copied().filter(is_possible).collect_vec();
        if is_raise && possible.is_empty() {
            return;
        }
        // Counts that are raised one after another share one list, and so one pass in all.
        let shares_spare = is_raise && stretch.is_whole;
        let mut positions = if shares_spare {
            std::mem::take(&mut self.variables[variable].spare)
        } else {
            Vec::new()
        };
        if positions.is_empty() {
            if is_raise || !stretch.is_whole {
                positions.extend(stretch.positions.clone());
            } else {
                values.iter().for_each(|&value| positions.extend(self.positions(variable, value)));
            }
            missing *= usize::from(self.may_step(positions.len()));
            self.random.shuffle(&mut positions);
        }
        while missing > 0
            && let Some(position) = positions.pop()
        {
            let cell = stretch.cell(position);
            let old = self.get(cell);
            let copies = self.copies(stretch, cell);
            if values.contains(&old) == is_raise
                || !self.is_free(cell)
                || is_exact && copies > missing
            {
                continue;
            }
            let new = match is_raise {
                true => Some(self.random.pick(&possible)),
                false => self.other_value(stretch, old, 8, |value| !values.contains(&value)),
            };
            if let Some(new) = new {
                self.write(cell, new);
                missing = missing.saturating_sub(copies);
            }
        }
        if shares_spare {
            self.variables[variable].spare = positions;
        }
    }

    fn clamp(&mut self, stretch: &Stretch, limits: Interval) {
        let cells = self.free_cells(stretch);
        let mut values = cells.iter().map(|&cell| self.get(cell)).collect_vec();
        for value in values.iter_mut().filter(|value| !limits.contains(**value)) {
            *value = self.pick(stretch.variable, limits, *value, self.reach);
        }
        let variable = &self.variables[stretch.variable];
        if !variable.rules.is_distinct
            || make_distinct(
                &mut values,
                &variable.domain.within(limits.intersect(self.limits(stretch.variable))),
                None,
            )
        {
            cells.into_iter().zip(values).for_each(|(cell, value)| self.write(cell, value));
        }
    }

    /// Scales the free cells, and then puts what is left over wherever it fits.
    fn shift_sum(&mut self, stretch: &Stretch, mut missing: i128) {
        let cells = self.free_cells(stretch);
        let variable = &self.variables[stretch.variable];
        let is_distinct = variable.rules.is_distinct;
        let range = stretch.hull.intersect(self.limits(stretch.variable));
        let mut values = cells.iter().map(|&cell| range.nearest(self.get(cell))).collect_vec();
        let least_span = if is_distinct { cells.len() as i128 - 1 } else { 0 };
        if !cells.is_empty()
            && range.span() >= least_span
            && possible_sums(range, cells.len()).is_some()
        {
            let target = values.iter().sum::<i128>().saturating_add(missing);
            fit_sum(&mut values, range, is_distinct, target, self.random);
        }
        for (index, &cell) in cells.iter().chain(&cells).enumerate() {
            let old = self.get(cell);
            let copies = self.copies(stretch, cell) as i128;
            let target = match values.get(index) {
                Some(&scaled) => scaled,
                None if missing == 0 || is_distinct => return,
                None => old.saturating_add(missing / copies),
            };
            let new = self.pick(stretch.variable, range, target, 0);
            let left = missing.saturating_sub(new.saturating_sub(old).saturating_mul(copies));
            if self.is_welcome(stretch.variable, new)
                && (index < values.len() || left.unsigned_abs() <= missing.unsigned_abs())
            {
                self.write(cell, new);
                missing = left;
            }
        }
    }
}
