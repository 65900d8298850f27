//! Claims that take a line of their own: `require` and `sum`.

use itertools::Itertools;

use super::bounds::End;
use super::comparisons::spelled;
use super::expression::{ELEMENT, Index, KIND, Place, ROW};
use super::plan::{ClaimId, Plan, Requirement};
use crate::facts::{Claim, Field, Nest, Sort, Stock};
use crate::grammar::{Condition, FieldId, Function, Sign, Term};

/// A format can compare up to this many rows two by two.
const MOST_PAIRED_ROWS: i128 = 1000;

impl Plan<'_> {
    pub fn require(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let ways = [
            Self::single,
            Self::total,
            Self::has_kind,
            Self::in_place,
            Self::in_one_row,
            Self::pairwise,
        ];
        ways.into_iter().find_map(|way| way(self, claim, condition))
    }

    fn in_place(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let last = self.last_field(condition)?;
        let parts = condition.terms().into_iter().flat_map(Term::parts).collect_vec();
        let indices = parts.iter().filter(|part| part.is_index()).unique().count();
        // With one subscript, a word stands for its own row.
        let counts_all = |part: &&Term| matches!(part, Term::Call(Function::Count, it) if matches!(&it[0], Term::Field(own, row) if *own == last && row.len() != 1));
        let at = |(line, depth)| {
            let place = self.after(line, depth);
            let plain = place.condition(condition).filter(|_| indices <= 1);
            Some((plain.or_else(|| self.for_all(place, condition, last))?, (line, depth)))
        };
        let own = (self.layout.fields[last].line, self.layout.path(last).len());
        let within = if parts.iter().any(counts_all) { None } else { at(own) };
        let (text, spot) = within.or_else(|| at(self.past(last)))?;
        self.add_requirement(claim, &text, spot);
        Some(())
    }

    /// A condition on one cell of a matrix stands in its rows.
    fn in_one_row(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(Term::Field(field, cell), sign, value) = condition else {
            return None;
        };
        let [row, column] = &cell[..] else { return None };
        (self.is_matrix(*field) && !row.is_index()).then_some(())?;
        let own = Term::Field(*field, vec![Term::name("i"), column.clone()]);
        let is_other_row = Condition::Compare(Term::name("i"), Sign::Unequal, row.clone());
        self.in_place(
            claim,
            &Condition::Any(vec![is_other_row, Condition::Compare(own, *sign, value.clone())]),
        )
    }

    /// The condition holds for any two rows or elements, i and j.
    fn pairwise(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let spot = self.past(self.last_field(condition)?);
        let place = Place { index: Index::Pair, ..self.after(spot.0, spot.1) };
        let parts = condition.terms().into_iter().flat_map(Term::parts).collect_vec();
        let [firsts, seconds] = ["i", "j"].map(|index| {
            let is_indexed =
                |part: &&&Term| matches!(part, Term::Field(_, it) if it[..] == [Term::name(index)]);
            parts.iter().filter(is_indexed).flat_map(|part| part.fields()).collect_vec()
        });
        let mut text = String::new();
        let mut is_small = true;
        for (name, field) in [(ROW, *firsts.first()?), (ELEMENT, *seconds.first()?)] {
            let (count, shift) = self.extent(place, field)?;
            let most = self.measured(&count).and_then(|it| self.constant_end(it, End::High));
            is_small &= most.or(count.constant()).is_some_and(|most| most <= MOST_PAIRED_ROWS);
            let low = place.term(&Term::Integer(shift).plus(1))?;
            text += &format!("all {name} in {low}..{}: ", place.term(&count.plus(shift))?);
        }
        if firsts.iter().any(|field| seconds.contains(field)) {
            text += &format!("{ROW} == {ELEMENT} || ");
        }
        text += &place.condition(condition)?;
        if is_small || self.disjoint(claim, condition).is_none() {
            self.add_requirement(claim, &text, spot);
        }
        // A guess that rows do not overlap is worth the smaller inputs, and has no mark to keep.
        let is_guess =
            claim >= self.facts.stated() && matches!(self.facts.claims[claim].0, Claim::Holds(_));
        (is_small || is_guess).then_some(())
    }

    /// The condition holds for some element.
    pub fn require_once(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let last = self.last_field(condition)?;
        let (line, depth) = self.past(last);
        let all = self.for_all(self.after(line, depth), condition, last)?;
        self.add_requirement(claim, &all.replacen("all", "any", 1), (line, depth));
        Some(())
    }

    /// Each value in the field's range occurs so often.
    pub fn frequency(
        &mut self,
        claim: ClaimId,
        field: FieldId,
        sign: Sign,
        times: i128,
    ) -> Option<()> {
        let rows = self.layout.rows(field).and_then(|block| self.layout.lines_in(block).pop());
        let (line, depth) =
            rows.map_or(self.past(field), |line| (line, self.layout.path(field).len() - 1));
        let place = self.after(line, depth);
        let (low, high) = self.main_range(field)?;
        high.constant().is_none_or(|it| it <= MOST_PAIRED_ROWS).then_some(())?;
        let [low, high] = [place.term(low)?, place.term(high)?];
        let count = format!("count({}, {ELEMENT})", self.label(field));
        let text = format!("all {ELEMENT} in {low}..{high}: {count} {} {times}", spelled(sign));
        self.add_requirement(claim, &text, (line, depth));
        Some(())
    }

    /// Without a special value such as -1. An end that is no constant says more.
    pub fn main_range(&self, field: FieldId) -> Option<(&Term, &Term)> {
        let end = |end| self.ends(field, end).iter().min_by_key(|it| it.constant().is_some());
        let widest = self.domains[field].ranges.iter().find(|(low, high)| low != high);
        widest.map(|(low, high)| (low, high)).or(end(End::Low).zip(end(End::High)))
    }

    /// The query that holds `field` needs something of what the earlier ones have left.
    pub fn stock(&mut self, claim: ClaimId, field: FieldId, stock: &Stock) -> Option<()> {
        let kinds = [&stock.adds].into_iter().chain(&stock.takes);
        let left = kinds.map(|kind| format!("earlier({KIND}, {kind})")).join(" - ");
        let needed = stock.least.map_or_else(|| self.label(field), |least| least.to_string());
        let spot = (self.layout.fields[field].line, self.layout.path(field).len());
        self.add_requirement(claim, &format!("{needed} <= {left}"), spot);
        Some(())
    }

    pub fn add_requirement(&mut self, claim: ClaimId, text: &str, (line, depth): (usize, usize)) {
        self.requirements.push(Requirement { text: format!("require {text}"), line, depth, claim });
    }

    fn last_field(&self, condition: &Condition) -> Option<FieldId> {
        let fields = condition.terms().into_iter().flat_map(Term::fields);
        fields.max_by_key(|&field| self.layout.order(field))
    }

    /// The line after which all of a field's values are known, and how many blocks are open then.
    pub fn past(&self, field: FieldId) -> (usize, usize) {
        let own = &self.layout.fields[field];
        let depth = self.layout.path(field).len();
        let rows = self.layout.rows(field).filter(|_| own.count.is_none());
        let last = rows.and_then(|block| self.layout.lines_in(block).pop());
        last.map_or((own.line, depth), |line| (line, depth - 1))
    }

    /// Some query is of this kind. The forms' first words then get a name.
    fn has_kind(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(_, _, Term::Call(Function::Count, arguments)) = condition else {
            return None;
        };
        let [Term::Field(field, _), Term::Integer(kind)] = arguments[..] else { return None };
        let is_numbered = |it: &Field| it.sort != Sort::Literal || it.name.parse::<u8>().is_ok();
        (self.domains[field].sort == Sort::Literal && self.layout.fields.iter().all(is_numbered))
            .then_some(())?;
        let depth = self.layout.path(field).len().checked_sub(3)?;
        let line = self.layout.fields[field].line;
        self.add_requirement(claim, &format!("count({KIND}, {kind}) >= 1"), (line, depth));
        Some(())
    }

    /// The condition for each element of `field`, where its subscripts stay within the array.
    fn for_all(&self, place: Place, condition: &Condition, field: FieldId) -> Option<String> {
        let parts = condition.terms().into_iter().flat_map(Term::parts).collect_vec();
        let subscripts = parts.iter().filter_map(|part| match part {
            Term::Field(own, subscripts) if *own == field => subscripts.last(),
            _ => None,
        });
        let unnamed = Term::name("i");
        let steps = subscripts
            .map(Term::split_offset)
            .filter(|(base, _)| base.is_some_and(Term::is_index))
            .collect_vec();
        let index = steps.first().and_then(|(base, _)| *base).unwrap_or(&unnamed);
        let (count, shift) = self.extent(place, field)?;
        let offsets = steps.iter().map(|(_, offset)| *offset).chain([0]);
        let (least, most) = offsets.minmax().into_option()?;
        let low = place.term(&Term::Integer(shift).plus(1).plus(least.checked_neg()?))?;
        let high = place.term(&count.plus(shift).plus(most.checked_neg()?))?;
        let body = Place { index: Index::Element(index), ..place }.condition(condition)?;
        Some(format!("all {ELEMENT} in {low}..{high}: {body}"))
    }

    /// How many rows, elements or letters a field has from there, and their first subscript less one.
    fn extent(&self, place: Place, field: FieldId) -> Option<(Term, i128)> {
        let own = &self.layout.fields[field];
        Some(match self.layout.rows(field).map(|block| &self.layout.blocks[block]) {
            Some(Nest::Rows { count, first }) if place.path != self.layout.path(field) => {
                (count.clone(), first.checked_sub(1)?)
            }
            _ if self.domains[field].sort == Sort::Word && own.count.is_none() => {
                (Function::Absolute.of(Term::field(field)), own.shift)
            }
            _ => (own.count.clone()?, own.shift),
        })
    }

    /// A letter that a grid has exactly once.
    fn single(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(
            Term::Call(Function::Count, arguments),
            Sign::Equal,
            Term::Integer(1),
        ) = condition
        else {
            return None;
        };
        let [Term::Field(field, row), Term::Text(letter)] = &arguments[..] else { return None };
        (self.is_alone_in_rows(*field)
            && row.len() != 1
            && letter.len() == 1
            && self.seen[*field].longest > 1)
            .then_some(())?;
        self.domains[*field].singles += letter;
        self.domains[*field].claims.push(claim);
        Some(())
    }

    pub fn is_alone_in_rows(&self, field: FieldId) -> bool {
        let line = self.layout.fields[field].line;
        self.layout.rows(field).is_some_and(|block| self.layout.lines_in(block) == [line])
            && self.layout.lines[line].fields == [field]
    }

    /// A limit on a sum over the whole input.
    fn total(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(
            Term::Call(function @ (Function::Sum | Function::Total), inner),
            sign @ (Sign::AtMost | Sign::Less),
            limit,
        ) = condition
        else {
            return None;
        };
        let fields = inner[0].fields();
        // Without "over all tests", the sum of an array is that of each test.
        let is_array = |&field: &FieldId| {
            self.layout.fields[field].count.is_some() && self.layout.rows(field).is_none()
        };
        let is_repeated = fields.iter().any(|&field| !self.layout.path(field).is_empty());
        (is_repeated && (*function == Function::Total || !fields.iter().any(is_array)))
            .then_some(())?;
        let line = self.layout.lines.len() - 1;
        let place = Place { index: Index::Ignored, ..self.after(line, 0) };
        let limit = place.term(&limit.plus(-i128::from(*sign == Sign::Less)))?;
        let text = format!("sum {} <= {limit}", place.term(&inner[0])?);
        self.requirements.push(Requirement { text, line, depth: 0, claim });
        Some(())
    }
}
