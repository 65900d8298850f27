//! Mending numbers, alone and in arrays.

use super::{CutKind, MOST_NEW_VALUES, Mender, graphs};
use crate::arrays::make_distinct;
use crate::implied::Role;
use crate::interval::Interval;
use crate::syntax::{LineItem, Meaning, Number, Part};
use crate::value::Value;

impl Mender<'_> {
    pub(super) fn scalar(&mut self, part: &Part, number: &Number, value: &mut i128) -> Option<()> {
        self.domain.fill(number, self.shop.scope).ok()?;
        self.domain.hull()?;
        if number.meaning != Meaning::Vertex {
            self.renumber(number, std::slice::from_mut(value));
        }
        *value = self.shorten(part.slot, *value);
        self.settle(number, std::slice::from_mut(value))?;
        self.shop.scope.set_number(part.slot, &number.spelling, *value);
        Some(())
    }

    pub(super) fn array(
        &mut self,
        part: &Part,
        item: &LineItem<Number>,
        values: &mut Vec<i128>,
    ) -> Option<()> {
        let number = &item.element;
        let count = item.count.as_ref()?;
        self.domain.fill(number, self.shop.scope).ok()?;
        match (number.meaning, self.cut_of(count), self.domain.hull()) {
            (Meaning::Parents, Some(cut), Some(range)) => {
                graphs::cut_parents(values, range.low, cut)
            }
            (Meaning::Plain, ..) => self.renumber(number, values),
            _ => {}
        }
        self.resize(values, count)?;
        if self.domain.hull().is_none() && !values.is_empty() {
            return None;
        }
        if number.meaning != Meaning::Permutation {
            values.iter_mut().for_each(|value| *value = self.domain.snap(*value));
        }
        if item.is_distinct && !make_distinct(values, &self.domain, None) {
            return None;
        }
        self.settle(number, values)?;
        if item.is_sorted {
            values.sort_unstable();
        }
        self.shop.scope.set_numbers(part.slot, &number.spelling, values);
        Some(())
    }

    /// Lets values join their set, or be members of it.
    fn settle(&mut self, number: &Number, values: &mut [i128]) -> Option<()> {
        let Some(membership) = number.membership else { return Some(()) };
        for value in values {
            *value =
                self.shop.scope.sets.settle(membership, *value, &self.domain, self.shop.random)?;
        }
        Some(())
    }

    /// As near to 0 as the purpose asks.
    pub(super) fn new_numbers(&mut self, part: &Part, item: &LineItem<Number>) -> Option<Value> {
        let count = self.elements(item)?;
        self.domain
            .fill(&item.element, self.shop.scope)
            .ok()
            .filter(|()| count <= MOST_NEW_VALUES)?;
        let hull = self.domain.hull()?;
        let is_count = self.shop.format.insights[part.slot].role != Role::Value;
        let reach = if is_count { 0 } else { self.shop.purpose.reach() };
        let window = hull.intersect(Interval::around(hull.nearest(0), reach));
        let mut numbers: Vec<_> = (0..count).map(|_| self.shop.random.within(window)).collect();
        if item.count.is_some() {
            self.array(part, item, &mut numbers).map(|()| Value::Numbers(numbers))
        } else {
            self.scalar(part, &item.element, &mut numbers[0]).map(|()| Value::Number(numbers[0]))
        }
    }

    /// Lets indices follow the elements that they point at.
    fn renumber(&self, number: &Number, values: &mut [i128]) {
        let Some(cut) = self.made.filter(|cut| cut.kind != CutKind::Clamp) else { return };
        let Some(range) = number.ranges.iter().find(|range| range.high.mentions(cut.slot)) else {
            return;
        };
        let count = self.shop.scope.values[cut.slot];
        let removed = cut.length as i128;
        let counts_from_zero =
            self.shop.scope.evaluate(&range.high) == Ok(count - 1) && self.domain.contains(0);
        let first_cut = cut.start as i128 + i128::from(!counts_from_zero);
        for value in values {
            if cut.kind == CutKind::Truncate && *value > 1 {
                *value = (*value as f64 * count as f64 / (count + removed) as f64).ceil() as i128;
            } else if *value > first_cut {
                *value = (*value - removed).max(first_cut);
            }
        }
    }
}
