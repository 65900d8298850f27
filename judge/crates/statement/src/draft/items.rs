//! Writes a field as an item of the format, such as `a[n]: 1..1e9 distinct`.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::bounds::End;
use super::expression::{Index, KIND, Place};
use super::plan::{Domain, Plan};
use super::samples::Seen;
use super::spelling::{number, quoted};
use crate::facts::{Access, Field, Quality, Sort};
use crate::grammar::{FieldId, Term};

/// The limits that statements usually set, for where this one sets none.
const USUAL_COUNT: i128 = 100_000;
const USUAL_VALUE: i128 = 1_000_000_000;
const USUAL_DECIMALS: i128 = 6;

pub struct Item<'a> {
    pub plan: &'a Plan<'a>,
    id: FieldId,
    pub field: &'a Field,
    pub domain: &'a Domain,
    pub seen: &'a Seen,
    pub place: Place<'a>,
    /// Something that was written did not come from the statement.
    pub is_guessed: bool,
}

impl<'a> Item<'a> {
    pub fn new(plan: &'a Plan<'a>, id: FieldId) -> Self {
        let domain = &plan.domains[id];
        let place = Place { index: Index::Row, ..plan.at_field(id) };
        Self {
            plan,
            id,
            field: &plan.layout.fields[id],
            domain,
            seen: &plan.seen[id],
            place,
            is_guessed: domain.is_guessed,
        }
    }

    pub fn text(&mut self) -> Option<String> {
        if self.domain.sort == Sort::Literal {
            let is_counted =
                self.plan.requirements.iter().any(|it| it.text.contains(&format!("({KIND},")));
            return Some(if is_counted {
                format!("{KIND}: {}", self.field.name)
            } else {
                quoted(&self.field.name)
            });
        }
        let label = self.plan.label(self.id);
        let values = match &self.domain.set {
            None if self.domain.sort == Sort::Word => self.word()?,
            None => self.numbers()?,
            Some((Access::Into, set)) => format!("{} into {set}", self.numbers()?),
            Some((Access::NewInto, set)) => format!("{} new into {set}", self.numbers()?),
            Some((Access::In, set)) => format!("in {set}"),
            Some((Access::OutOf, set)) => format!("out of {set}"),
        };
        let Some(count) = &self.field.count else { return Some(format!("{label}: {values}")) };
        let is_distinct = self.has(Quality::Distinct);
        let is_whole = |first: i128| {
            self.domain.set.is_none()
                && self.domain.lows == [Term::Integer(first)]
                && self.domain.highs.contains(&count.plus(first - 1))
        };
        let values = match [0, 1]
            .into_iter()
            .find(|&first| is_whole(first) && is_distinct && !self.domain.is_sorted)
        {
            Some(0) => "permutation from 0".to_owned(),
            Some(_) => "permutation".to_owned(),
            None => {
                values + option(is_distinct, " distinct") + option(self.domain.is_sorted, " sorted")
            }
        };
        Some(format!("{label}[{}]: {values}", self.place.term(count)?))
    }

    pub fn has(&self, quality: Quality) -> bool {
        self.domain.qualities.contains(&quality)
    }

    fn numbers(&mut self) -> Option<String> {
        let is_real = self.domain.sort == Sort::Real;
        let ranges = match &self.domain.among {
            Some(members) => {
                let is_beyond = |high: &Term| members.len() == 10 && high.constant() > Some(9);
                self.is_guessed |= self.domain.highs.iter().any(is_beyond);
                let end = |end, open| self.plan.constant_end(self.id, end).unwrap_or(open);
                let allowed = end(End::Low, i128::MIN)..=end(End::High, i128::MAX);
                self.is_guessed |= self
                    .domain
                    .lows
                    .iter()
                    .chain(&self.domain.highs)
                    .any(|it| it.constant().is_none());
                runs(
                    members
                        .iter()
                        .filter_map(|it| it.parse().ok())
                        .filter(|it| allowed.contains(it))
                        .collect(),
                )
            }
            None => self.domain.ranges.clone(),
        };
        let is_plain = ranges.is_empty() && self.domain.previous.is_empty();
        let mut text = if let Some((step, remainder)) = self.domain.step.filter(|_| is_plain) {
            let low = self.plan.constant_end(self.id, End::Low)?;
            let first = low.checked_add(remainder.checked_sub(low)?.rem_euclid(step))?;
            format!("{}..{} step {step}", number(first), self.end(End::High)?)
        } else if ranges.is_empty() {
            self.is_guessed |= self.domain.step.is_some();
            self.range()?
        } else {
            self.is_guessed |= !self.domain.previous.is_empty() || self.domain.step.is_some();
            let range = |(low, high): &(Term, Term)| {
                Some(span(self.place.term(low)?, self.place.term(high)?))
            };
            ranges.iter().map(range).collect::<Option<Vec<_>>>()?.join(" | ")
        };
        if is_real {
            self.is_guessed |= self.domain.decimals.is_none();
            let seen = Some(self.seen.decimals as i128).filter(|&it| it > 0);
            let decimals = self.domain.decimals.or(seen).unwrap_or(USUAL_DECIMALS);
            text += &format!(" decimals {decimals}");
        }
        Some(text + option(self.has(Quality::Prime), " prime"))
    }

    pub fn range(&mut self) -> Option<String> {
        let low = self.end(End::Low)?;
        let high = self.end(End::High)?;
        let mut lows = vec![low.clone()];
        let mut highs = vec![high.clone()];
        let strictest = self.domain.previous.iter().sorted_by_key(|(_, gap, _)| -gap);
        for &(column, gap, is_rising) in strictest.unique_by(|(column, ..)| column) {
            let (ends, own, end, gap) = if is_rising {
                (&mut lows, &low, End::Low, gap)
            } else {
                (&mut highs, &high, End::High, -gap)
            };
            let is_constant = self
                .plan
                .ends(self.id, end)
                .iter()
                .all(|it| it.fields().iter().all(|&it| !self.plan.layout.is_plural(it)));
            let first = own
                .parse::<i128>()
                .map_or(format!("{own}{}", offset(-gap)), |it| number(it.saturating_sub(gap)));
            if is_constant {
                ends.retain(|it| it != own);
            }
            ends.push(format!("previous({}, {first}){}", self.plan.label(column), offset(gap)));
        }
        Some(span(tightest(lows, End::Low), tightest(highs, End::High)))
    }

    fn end(&mut self, end: End) -> Option<String> {
        let bounds = self.plan.ends(self.id, end);
        if bounds.is_empty() {
            let is_sure =
                end == End::Low && (self.domain.sort == Sort::Word || self.has(Quality::Prime));
            self.is_guessed |= !is_sure;
            return self
                .ceiling()
                .filter(|_| end == End::High)
                .or_else(|| Some(number(self.usual(end))));
        }
        Some(tightest(bounds.iter().map(|it| self.place.term(it)).collect::<Option<_>>()?, end))
    }

    /// Many values with no upper bound are usually flags or indices, if the samples allow it.
    pub fn ceiling(&self) -> Option<String> {
        let (least, most) = self
            .seen
            .range
            .filter(|_| self.plan.layout.is_plural(self.id) && self.domain.sort == Sort::Integer)?;
        let count = self.seen.ceilings.iter().flatten().find(|&&it| {
            self.plan.layout.path(it).len() <= 1 && self.plan.layout.fields[it].count.is_none()
        });
        match (least, most) {
            (0, 1) => Some("1".to_owned()),
            (1.., 2..) if self.domain.lows.iter().all(|low| *low == Term::Integer(1)) => {
                self.place.term(&Term::field(*count?))
            }
            _ => None,
        }
    }

    fn usual(&self, end: End) -> i128 {
        let is_word = self.domain.sort == Sort::Word;
        let is_count = is_word || self.plan.layout.is_count(self.id);
        let (least, most) = if is_word {
            (1, self.seen.longest as i128)
        } else {
            self.seen.range.unwrap_or((1, 1))
        };
        let above = |usual: i128, seen: i128| {
            std::iter::successors(Some(usual), |it| it.checked_mul(10))
                .find(|it| *it > seen)
                .unwrap_or(seen)
        };
        match end {
            End::Low if least < 0 => -above(USUAL_VALUE, -least - 1),
            End::Low => least.min(i128::from(self.domain.sort != Sort::Real)),
            End::High => above(if is_count { USUAL_COUNT } else { USUAL_VALUE }, most - 1),
        }
    }
}

fn runs(values: BTreeSet<i128>) -> Vec<(Term, Term)> {
    let values = values.into_iter().collect_vec();
    values
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| (Term::Integer(run[0]), Term::Integer(run[run.len() - 1])))
        .collect()
}

fn tightest(mut bounds: Vec<String>, end: End) -> String {
    match (bounds.len(), end) {
        (1, _) => bounds.remove(0),
        (_, End::Low) => format!("max({})", bounds.join(", ")),
        (_, End::High) => format!("min({})", bounds.join(", ")),
    }
}

fn span(low: String, high: String) -> String {
    if low == high { low } else { format!("{low}..{high}") }
}

fn offset(step: i128) -> String {
    if step == 0 { String::new() } else { format!("{step:+}") }
}

pub fn option(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}
