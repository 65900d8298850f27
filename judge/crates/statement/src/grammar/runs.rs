//! Runs such as `a_1, a_2, ..., a_n`, which stand for any one element.

use itertools::Itertools;

use super::condition::{Condition, Sign};
use super::term::Term;

/// Turns `a_1 < a_2 < ... < a_n` into the one link `a_i`, and returns `a_i < a_{i+1}`.
pub fn collapse_run(
    links: &mut Vec<Vec<Term>>,
    signs: &mut Vec<(Sign, bool)>,
    dots: usize,
) -> Option<Condition> {
    let name = |link: &Vec<Term>| match &link[..] {
        [Term::Name(name, subscripts)] if !subscripts.is_empty() => Some(name.clone()),
        _ => None,
    };
    let shared = name(links.get(dots + 1)?)?;
    let is_in_run = |link: &&Vec<Term>| name(link).as_ref() == Some(&shared);
    let start = dots - links[..dots].iter().rev().take_while(is_in_run).count();
    let end = dots + links[dots + 1..].iter().take_while(is_in_run).count();
    let (sign, is_flipped) = signs.drain(start..end).all_equal_value().ok()?;
    // In `0 = a_1 < ... < a_n` only the first is 0.
    let mut parts = Vec::new();
    for (outer, own, other) in
        [(start.wrapping_sub(1), start, start.wrapping_sub(1)), (start, end, end + 1)]
    {
        if let Some(written @ (Sign::Equal, _)) = signs.get_mut(outer) {
            *written = (Sign::AtMost, is_flipped);
            parts.push(Condition::Compare(
                links[own][0].clone(),
                Sign::Equal,
                links.get(other)?[0].clone(),
            ));
        }
    }
    let [each] = collapse(links.drain(start..=end).flatten().collect())?.try_into().ok()?;
    let Term::Name(_, subscripts) = &each else { return None };
    let (last, outer) = subscripts.split_last()?;
    let next = Term::Name(shared, [outer, &[last.plus(1)]].concat());
    links.insert(start, vec![each.clone()]);
    parts.push(if is_flipped {
        Condition::Compare(next, sign, each)
    } else {
        Condition::Compare(each, sign, next)
    });
    Some(Condition::All(parts))
}

/// Replaces each `a_1, a_2, ..., a_n` with `a_i`. `None` if dots stand among anything else.
pub fn collapse(mut terms: Vec<Term>) -> Option<Vec<Term>> {
    while let Some(dots) = terms.iter().position(|term| *term == Term::Dots) {
        let each = any_element(terms.get(dots + 1)?)?;
        let is_in_run = |term: &&Term| any_element(term).as_ref() == Some(&each);
        let before = terms[..dots].iter().rev().take_while(is_in_run).count();
        let after = terms[dots + 1..].iter().take_while(is_in_run).count();
        if before == 0 {
            return None;
        }
        terms.splice(dots - before..=dots + after, [each]);
    }
    Some(terms)
}

/// The term with indices for its subscripts, if it has any.
fn any_element(term: &Term) -> Option<Term> {
    let generalise = |part: &Term| match part {
        Term::Name(name, subscripts) => Some(Term::Name(
            name.clone(),
            ["i", "j"].into_iter().take(subscripts.len()).map(Term::name).collect(),
        )),
        _ => None,
    };
    Some(term.replace(&generalise)).filter(Term::has_index)
}
