//! Guesses the length of a word that the statement gives none.

use super::narrow::{Guess, holds};
use super::plan::Plan;
use crate::facts::{Claim, Sort};
use crate::grammar::{Condition, FieldId, Function, Operator, Sign, Term};

/// What its counts of letters add up to, that of the word before, or that of the samples.
pub fn length(plan: &Plan, word: FieldId) -> Guess {
    let seen = &plan.seen[word];
    let is_word = |it: FieldId| plan.domains[it].sort == Sort::Word;
    let is_open = plan.domains[word].highs.is_empty()
        && plan.layout.fields[word].length.is_none()
        && seen.lengths.as_ref().is_none_or(Vec::is_empty)
        && plan.domains[word].among.iter().flatten().all(|it| it.len() == 1);
    if !is_word(word) || !is_open || seen.longest <= 1 {
        return Vec::new();
    }
    let length = |it| Function::Absolute.of(Term::field(it));
    let counts = plan.claims().filter_map(|(_, claim)| match claim {
        Claim::Holds(Condition::Compare(
            count @ Term::Call(Function::Count, _),
            Sign::Equal,
            times,
        )) if count.fields() == [word] => Some(times.clone()),
        _ => None,
    });
    let total = counts.reduce(|left, right| Operator::Add.of(left, right));
    let fixed = (seen.count > 2).then_some(Term::Integer(seen.longest as i128));
    let earlier = (0..word).rfind(|&it| is_word(it) && !plan.domains[it].highs.is_empty());
    let earlier = earlier.into_iter().flat_map(|it| [length(it), length(it).plus(1)]);
    let lengths = total.into_iter().chain(earlier).chain(fixed);
    // A stated length that a sample breaks may have been meant as a limit.
    let limits = plan.facts.claims.iter().filter_map(|(claim, _)| match claim {
        Claim::Holds(Condition::Compare(own, Sign::Equal, limit))
            if plan.measured(own) == Some(word) =>
        {
            Some((Sign::AtMost, limit.clone()))
        }
        _ => None,
    });
    let bounds = lengths.map(|it| (Sign::Equal, it)).chain(limits);
    bounds.map(|(sign, it)| vec![holds(length(word), sign, it)]).collect()
}
