//! Guesses that a query may only take what an earlier one has added.

use itertools::Itertools;

use super::{Guess, Unread};
use crate::draft::plan::Plan;
use crate::facts::{Access, Claim, Gist, Sort, Stock, Trait};
use crate::grammar::{FieldId, Term};

/// A value that is said to be present takes from the set. Those with its bounds add to it: the
/// arrays, and the first such value of any other query.
pub(super) fn set(plan: &Plan, sentences: &[Unread]) -> Guess {
    let layout = plan.layout;
    let is_number = |&it: &FieldId| plan.domains[it].sort == Sort::Integer;
    // A sentence that says so is believed before one that only names the value.
    let is_said = sentences.iter().any(|it| it.has(Gist::Present));
    let asks = |it: &&Unread| if is_said { it.has(Gist::Present) } else { it.kept.is_empty() };
    let asking = sentences.iter().filter(asks).filter(|it| !it.has(Gist::Denial));
    let takers = asking.flat_map(|sentence| {
        let scope = sentence.source.scope(layout).into_iter().filter(is_number);
        scope.filter(|it| sentence.named.contains(it))
    });
    let takers = takers.sorted().dedup().collect_vec();
    let Some(&last) = takers.last() else { return Vec::new() };
    let is_alike =
        |it: &FieldId| !takers.contains(it) && plan.domains[*it].highs == plan.domains[last].highs;
    let alike = (0..layout.fields.len()).filter(is_number).filter(is_alike);
    let arrays = alike.clone().filter(|&it| layout.fields[it].count.is_some());
    let givers =
        arrays.chain(alike.filter(|&it| layout.branch(it).is_some()).take(1)).collect_vec();

    let are_new = sentences
        .iter()
        .any(|it| it.has(Gist::Unique) || it.has(Gist::Present) && it.has(Gist::Denial));
    let giving = are_new.then_some(Access::NewInto).into_iter().chain([Access::Into]);
    // It is narrower to assume that the last kind removes its value.
    let alternative = |(giving, taking)| {
        let givers = givers.iter().map(|&it| Claim::uses(it, giving));
        let takers =
            takers.iter().map(|&it| Claim::uses(it, if it == last { taking } else { Access::In }));
        givers.chain(takers).collect()
    };
    giving.cartesian_product([Access::OutOf, Access::In]).map(alternative).collect()
}

impl Unread<'_> {
    /// "A query of the second kind comes only when the bag holds a ball." The first kind fills the
    /// bag, and it is narrowest to assume that all the others empty it.
    pub(super) fn stock(&self) -> Vec<Guess> {
        let layout = self.plan.layout;
        let kind = |field: FieldId| {
            layout.fields[field].name.parse::<i128>().ok().filter(|_| self.is(field, Sort::Literal))
        };
        let kinds = (0..layout.fields.len()).filter_map(kind).collect_vec();
        let scope = self.source.scope(layout);
        let own = scope.iter().copied().filter(|&it| kind(it).is_some()).exactly_one().ok();
        let Some((own, (&adds, others))) = own.zip(kinds.split_first()) else { return Vec::new() };
        let stated = self.gists.iter().filter(|(gist, _)| *gist == Gist::Least);
        let least = stated.filter_map(|(_, found)| found.terms[0].constant()).next().unwrap_or(1);
        let needs = match self.named(|it| scope.contains(&it) && self.is(it, Sort::Integer))[..] {
            _ if kind(own) == Some(adds) => Vec::new(),
            [value] if self.has(Gist::Length) => vec![(value, None)],
            // The stock may start with one.
            _ if scope.len() == 1 => [least, least - 1]
                .into_iter()
                .filter(|&it| it > 0)
                .map(|it| (own, Some(it)))
                .collect(),
            _ => Vec::new(),
        };
        let takers =
            [others].into_iter().chain(others.chunks(1)).chain([&[][..]]).dedup().collect_vec();
        let claim = |((field, least), takes): (_, &[i128])| {
            let stock = Stock { adds, takes: takes.to_vec(), least };
            vec![Claim::Has(vec![Term::field(field)], Trait::Needs(stock))]
        };
        vec![needs.into_iter().cartesian_product(takers).map(claim).collect()]
    }
}
