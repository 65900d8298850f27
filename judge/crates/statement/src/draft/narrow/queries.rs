//! Guesses that queries keep a set, where one may only name what an earlier one has added.

use itertools::Itertools;

use super::{Guess, Unread};
use crate::draft::plan::Plan;
use crate::facts::{Access, Claim, Gist, Sort, Trait};
use crate::grammar::{FieldId, Term};

/// A value that is said to be present takes from the set. Those with its bounds add to it: the
/// arrays, and the first such value of any other query.
pub(super) fn set(plan: &Plan, sentences: &[Unread]) -> Guess {
    let layout = plan.layout;
    let is_number = |&it: &FieldId| plan.domains[it].sort == Sort::Integer;
    let asking = sentences.iter().filter(|it| it.has(Gist::Present) && !it.has(Gist::Denial));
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

    let uses = |field, access| Claim::Has(vec![Term::field(field)], Trait::Uses(access));
    let are_new = sentences
        .iter()
        .any(|it| it.has(Gist::Unique) || it.has(Gist::Present) && it.has(Gist::Denial));
    let giving = are_new.then_some(Access::NewInto).into_iter().chain([Access::Into]);
    // It is narrower to assume that the last kind removes its value.
    let alternative = |(giving, taking)| {
        let givers = givers.iter().map(|&it| uses(it, giving));
        let takers =
            takers.iter().map(|&it| uses(it, if it == last { taking } else { Access::In }));
        givers.chain(takers).collect()
    };
    giving.cartesian_product([Access::OutOf, Access::In]).map(alternative).collect()
}
