//! Bounds that the statement only implies.

use itertools::Itertools;

use super::bounds::End;
use super::plan::{ClaimId, Plan};
use crate::facts::{Nest, Sort};
use crate::grammar::{FieldId, Function, Operator, Term};

impl Plan<'_> {
    /// Gives each open end what the comparisons imply, and drops the bounds that others imply.
    pub fn complete_bounds(&mut self) {
        for (end, field) in
            [End::Low, End::High].into_iter().cartesian_product(0..self.domains.len())
        {
            if self.ends(field, end).is_empty() {
                for (bound, claim) in self.inherited(field, end) {
                    self.ends_mut(field, end).push(bound);
                    self.domains[field].claims.push(claim);
                }
            }
            let mut kept = self.ends(field, end).iter().unique().cloned().collect_vec();
            let is_implied = |loose: &Term, tight: &Term| {
                let (base, offset) = tight.split_offset();
                let own = base.map_or(Some(0), |base| self.constant_end(self.measured(base)?, end));
                let pair = own.and_then(|own| own.checked_add(offset)).zip(loose.constant());
                let difference = tight
                    .minus(loose)
                    .constant()
                    .or(pair.and_then(|(tight, loose)| tight.checked_sub(loose)));
                difference.is_some_and(|it| if end == End::Low { it >= 0 } else { it <= 0 })
            };
            while let Some(index) = (0..kept.len()).find(|&it| {
                (0..kept.len()).any(|other| other != it && is_implied(&kept[it], &kept[other]))
            }) {
                kept.remove(index);
            }
            *self.ends_mut(field, end) = kept;
        }
    }

    /// The bounds that a field has itself, or through later ones.
    pub fn linked(&self, field: FieldId, end: End) -> Vec<(Term, ClaimId)> {
        let mut bounds = Vec::new();
        let mut reached = vec![(field, 0i128)];
        let mut next = 0;
        while let Some(&(present, offset)) = reached.get(next) {
            next += 1;
            for link in &self.links {
                let (side, bound) = link.sides(end);
                if self.measured(side) != Some(present) {
                    continue;
                }
                let bound = bound.plus(offset);
                let (base, offset) = bound.split_offset();
                let own = &self.layout.fields[field];
                let is_below_index = end == End::High && base.is_some_and(Term::is_index);
                let through = base.and_then(|base| self.measured(base));
                if self.fits(side, field, &bound, end) {
                    bounds.push((bound, link.claim));
                } else if let Some(count) = own.count.as_ref().filter(|_| is_below_index) {
                    // `a_i < i` is at most what it is for the last element.
                    bounds.push((count.plus(own.shift).plus(offset), link.claim));
                } else if let Some(later) =
                    through.filter(|it| reached.iter().all(|(seen, _)| seen != it))
                {
                    reached.push((later, offset));
                }
            }
        }
        bounds
    }

    /// The bounds that other values or a limit on a total imply.
    fn inherited(&self, field: FieldId, end: End) -> Vec<(Term, ClaimId)> {
        let mut bounds = self.linked(field, end);
        if bounds.is_empty() {
            bounds.extend(self.of_twin(field, end));
        }
        if bounds.is_empty() && end == End::High {
            let is_positive = |it: &FieldId| {
                self.domains[*it].sort == Sort::Word
                    || self.constant_end(*it, End::Low).is_some_and(|low| low >= 0)
            };
            let limits = self.links.iter().filter(|link| {
                self.grows_with(&link.low, field)
                    && link.low.fields().iter().all(is_positive)
                    && self.fits(&link.low, field, &link.high, end)
            });
            bounds.extend(limits.map(|link| (link.sides(end).1, link.claim)));
        }
        bounds
    }

    /// In `1 x` and `2 x y` with `x <= y <= 9`, the first x has the bounds of the second.
    fn of_twin(&self, field: FieldId, end: End) -> Vec<(Term, ClaimId)> {
        let is_in_form = |it: FieldId| {
            self.layout.path(it).iter().any(|&block| self.layout.blocks[block] == Nest::Branch)
        };
        let is_twin = |&it: &FieldId| {
            it != field
                && is_in_form(it)
                && is_in_form(field)
                && self.label(it) == self.label(field)
        };
        let links = (0..self.domains.len()).filter(is_twin).flat_map(|twin| self.linked(twin, end));
        links.filter(|(bound, _)| self.at_field(field).term(bound).is_some()).take(1).collect()
    }

    fn counts_rows_of(&self, count: FieldId, column: &Term) -> bool {
        let is_positive = |&it: &FieldId| {
            self.constant_end(it, End::Low)
                .map_or(self.domains[it].sort == Sort::Word, |low| low > 0)
        };
        let block =
            self.measured(column).filter(is_positive).and_then(|it| self.layout.path(it).last());
        block.is_some_and(|&block| self.layout.blocks[block].count() == Some(&Term::field(count)))
    }

    /// Whether the term is at least the field, where nothing is negative and no factor is zero.
    fn grows_with(&self, term: &Term, field: FieldId) -> bool {
        let is_nonzero = |factor: &Term| {
            factor.fields().iter().all(|&it| self.constant_end(it, End::Low) != Some(0))
        };
        match term {
            Term::Binary(Operator::Add, left, right) => {
                self.grows_with(left, field) || self.grows_with(right, field)
            }
            Term::Binary(Operator::Multiply, left, right) => {
                self.grows_with(left, field) && is_nonzero(right)
                    || self.grows_with(right, field) && is_nonzero(left)
            }
            // Each row adds at least 1.
            Term::Call(Function::Sum | Function::Total, inner)
                if self.counts_rows_of(field, &inner[0]) =>
            {
                true
            }
            Term::Call(Function::Sum | Function::Total | Function::Max, inner) => {
                inner.iter().any(|it| self.grows_with(it, field))
            }
            _ => self.measured(term) == Some(field),
        }
    }
}
