//! Turns comparisons into the ends of ranges.
//!
//! A comparison bounds whichever side comes later in the input. So `1 <= l <= r <= n` gives
//! `r: l..n`, and l, which has no upper end of its own, inherits that of r.

use itertools::Itertools;

use super::expression::{Index, Place};
use super::plan::{ClaimId, Plan};
use crate::facts::{Claim, Quality, Sort};
use crate::grammar::{Condition, FieldId, Function, Operator, Sign, Term};

/// `low + gap <= high`.
#[derive(Clone)]
pub struct Link {
    pub low: Term,
    pub high: Term,
    pub gap: i128,
    pub claim: ClaimId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

impl Link {
    /// The side that this end would bound, and the bound.
    pub fn sides(&self, end: End) -> (&Term, Term) {
        match end {
            End::Low => (&self.high, self.low.plus(self.gap)),
            End::High => (&self.low, self.high.plus(-self.gap)),
        }
    }
}

impl Plan<'_> {
    pub fn links(&self) -> Vec<Link> {
        let conditions = self.claims().filter_map(|(id, claim)| match claim {
            Claim::Holds(condition) => Some(self.links_of(id, condition)),
            _ => None,
        });
        conditions.flatten().collect()
    }

    fn links_of(&self, claim: ClaimId, condition: &Condition) -> Vec<Link> {
        let Condition::Compare(left, sign, right) = condition else { return Vec::new() };
        let link = |low: &Term, high: &Term, gap| Link {
            low: low.clone(),
            high: high.clone(),
            gap,
            claim,
        };
        let is_real = [left, right]
            .iter()
            .flat_map(|it| it.fields())
            .any(|it| self.domains[it].sort == Sort::Real);
        let gap = i128::from(*sign == Sign::Less && !is_real);
        match (left, sign) {
            (_, Sign::Unequal) => Vec::new(),
            (_, Sign::Equal) => vec![link(left, right, 0), link(right, left, 0)],
            (Term::Call(Function::Absolute, inner), _)
                if self.measured(left).is_none() && self.measured(&inner[0]).is_some() =>
            {
                let negated = right
                    .constant()
                    .map_or(Operator::Subtract.of(Term::Integer(0), right.clone()), |it| {
                        Term::Integer(it.saturating_neg())
                    });
                vec![link(&negated, &inner[0], gap), link(&inner[0], right, gap)]
            }
            _ => vec![link(left, right, gap)],
        }
    }

    /// The field whose range the term stands for: a number, or the length of a word.
    pub fn measured(&self, term: &Term) -> Option<FieldId> {
        let (inner, is_length) = match term {
            Term::Call(Function::Absolute, inner) => (&inner[0], true),
            other => (other, false),
        };
        self.whole_field(inner)
            .filter(|&field| (self.domains[field].sort == Sort::Word) == is_length)
    }

    /// Whether the term can be written in this field's range.
    pub fn fits(&self, bounded: &Term, field: FieldId, term: &Term, end: End) -> bool {
        let is_rounded_right = end == End::High || !is_fraction(term);
        let indices = |term: &Term| {
            term.parts().into_iter().filter(|it| it.is_index()).cloned().collect_vec()
        };
        let is_same_row =
            indices(bounded).first().is_none_or(|own| indices(term).iter().all(|it| it == own));
        // In `a_{i,j} < i` the index is that of the row, which is the same for the whole array.
        let is_in_row = matches!(bounded, Term::Field(_, it) if it.len() == 2 && it[0].is_index());
        let place = self.at_field(field);
        let place = if is_in_row { Place { index: Index::Row, ..place } } else { place };
        is_rounded_right && is_same_row && place.term(term).is_some()
    }

    /// Takes a condition that only limits one field's range.
    pub fn bound(&mut self, id: ClaimId, condition: &Condition) -> Option<()> {
        if let Condition::Any(alternatives) = condition {
            return self.union(id, alternatives);
        }
        if self.follow_previous(id, condition).is_some() {
            return Some(());
        }
        let place = |link: &Link| {
            [End::Low, End::High].into_iter().find_map(|end| {
                let (side, bound) = link.sides(end);
                let is_exact = link.gap == 0 || !is_fraction(&link.high);
                let field = self
                    .measured(side)
                    .filter(|&it| is_exact && self.fits(side, it, &bound, end))?;
                Some((field, end, bound))
            })
        };
        let placed: Vec<_> =
            self.links_of(id, condition).iter().map(place).collect::<Option<_>>()?;
        let (field, ..) = *placed.first()?;
        for (field, end, bound) in placed {
            self.ends_mut(field, end).push(bound);
            self.domains[field].claims.push(id);
        }
        // A range includes its ends, so a real number needs a `require` as well.
        let is_open = matches!(condition, Condition::Compare(_, Sign::Less, _));
        (!is_open || self.domains[field].sort != Sort::Real).then_some(())
    }

    /// `a = -1 or 1 <= a <= n`.
    fn union(&mut self, id: ClaimId, alternatives: &[Condition]) -> Option<()> {
        let terms = alternatives.iter().flat_map(Condition::terms);
        let field = terms.filter_map(|term| self.measured(term)).max()?;
        let range = |alternative: &Condition| {
            let parts = alternative.clone().conjuncts();
            let links = parts.iter().flat_map(|part| self.links_of(id, part)).collect_vec();
            let end = |end| {
                let sides = links.iter().map(|link| link.sides(end));
                sides
                    .filter(|(side, it)| {
                        self.measured(side) == Some(field) && self.fits(side, field, it, end)
                    })
                    .exactly_one()
                    .ok()
            };
            (links.len() == 2 && parts.len() <= 2).then_some((end(End::Low)?.1, end(End::High)?.1))
        };
        let ranges = alternatives.iter().map(range).collect::<Option<_>>()?;
        let is_bounded = self
            .links
            .iter()
            .filter(|it| self.facts.is_sure(it.claim))
            .any(|it| [&it.low, &it.high].iter().any(|it| self.measured(it) == Some(field)));
        let domain = &mut self.domains[field];
        (domain.sort == Sort::Integer && domain.ranges.is_empty() && !is_bounded).then_some(())?;
        domain.ranges = ranges;
        domain.claims.push(id);
        Some(())
    }

    /// `a_i < a_{i+1}`, and `r_i < l_{i+1}`.
    fn follow_previous(&mut self, id: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(
            Term::Field(low, below),
            sign @ (Sign::Less | Sign::AtMost),
            Term::Field(high, above),
        ) = condition
        else {
            return None;
        };
        let step = above.last()?.minus(below.last()?).constant().filter(|step| step.abs() == 1)?;
        let is_numeric =
            [low, high].iter().all(|&&field| self.domains[field].sort == Sort::Integer);
        (is_numeric && below.last()?.split_offset().0?.is_index()).then_some(())?;
        let (earlier, later) = if step == 1 { (*low, *high) } else { (*high, *low) };
        let domain = &mut self.domains[later];
        if self.layout.fields[later].count.is_some() {
            (low == high && step == 1).then_some(())?;
            domain.is_sorted = true;
            domain.qualities.extend((*sign == Sign::Less).then_some(Quality::Distinct));
        } else {
            (self.layout.rows(later)? == self.layout.rows(earlier)?).then_some(())?;
            domain.previous.push((earlier, i128::from(*sign == Sign::Less), step == 1));
        }
        domain.claims.push(id);
        Some(())
    }

    pub fn ends(&self, field: FieldId, end: End) -> &[Term] {
        if end == End::Low { &self.domains[field].lows } else { &self.domains[field].highs }
    }

    pub fn ends_mut(&mut self, field: FieldId, end: End) -> &mut Vec<Term> {
        if end == End::Low { &mut self.domains[field].lows } else { &mut self.domains[field].highs }
    }

    pub fn constant_end(&self, field: FieldId, end: End) -> Option<i128> {
        let constants = self.ends(field, end).iter().filter_map(Term::constant);
        if end == End::Low { constants.max() } else { constants.min() }
    }
}

/// Whether it divides without saying how to round.
pub fn is_fraction(term: &Term) -> bool {
    match term {
        Term::Binary(Operator::Divide, ..) => true,
        Term::Binary(_, left, right) => is_fraction(left) || is_fraction(right),
        Term::Call(Function::Min | Function::Max, inner) => inner.iter().any(is_fraction),
        _ => false,
    }
}
