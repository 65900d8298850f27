//! Chains of comparisons, such as `1 <= l, r <= n`.

use itertools::{Itertools, iproduct};

use super::condition::{Condition, Sign};
use super::formula::{list, term};
use super::runs::{collapse, collapse_run};
use super::term::{Operator, Term};
use super::token::Token;

const LONGEST_CHAIN: usize = 12;
const MOST_COMPARISONS: usize = 100;

/// The condition that `tokens` start with, and how many it takes.
pub fn condition(tokens: &[Token]) -> Option<(Condition, usize)> {
    let (first, mut length) =
        [membership, congruence, enumeration, chain].into_iter().find_map(|parse| parse(tokens))?;
    let mut alternatives = vec![first];
    loop {
        let start = length + usize::from(tokens.get(length).is_some_and(|it| it.is(",")));
        let rest = tokens.get(start).filter(|token| token.is("or")).map(|_| &tokens[start + 1..]);
        let Some((next, taken)) = rest.and_then(chain) else { break };
        alternatives.push(next);
        length = start + 1 + taken;
    }
    Some((Condition::Any(alternatives), length))
}

/// Conditions that are joined by "and".
pub fn conjunction(tokens: &[Token]) -> Option<(Condition, usize)> {
    let (first, mut length) = condition(tokens)?;
    let mut parts = vec![first];
    while parts.len() < LONGEST_CHAIN
        && tokens.get(length).is_some_and(|it| it.is("and"))
        && let Some((next, taken)) = condition(&tokens[length + 1..])
    {
        parts.push(next);
        length += 1 + taken;
    }
    Some((Condition::All(parts), length))
}

/// `x \equiv 1 \pmod 4`.
fn congruence(tokens: &[Token]) -> Option<(Condition, usize)> {
    let (value, start) = term(tokens)?;
    tokens.get(start).filter(|it| it.is("≡"))?;
    let (Term::Binary(Operator::Remainder, remainder, modulus), length) =
        term(&tokens[start + 1..])?
    else {
        return None;
    };
    let divided = Operator::Remainder.of(value, *modulus);
    Some((Condition::Compare(divided, Sign::Equal, *remainder), start + 1 + length))
}

/// `x \in \{1, 2\}`, `x \in [1, n]` and `x \notin \{a_1, ..., a_n\}`.
fn membership(tokens: &[Token]) -> Option<(Condition, usize)> {
    let (subjects, start) = terms(tokens)?;
    let [sign, opening, rest @ ..] = &tokens[start..] else { return None };
    let (values, length) = terms(rest).filter(|_| sign.is_any(&["∈", "∉"]))?;
    let compare =
        |left: &Term, sign, right: &Term| Condition::Compare(left.clone(), sign, right.clone());
    let each = |subject: &Term| match (&*opening.text, &values[..], &*rest.get(length)?.text) {
        ("[", [low, high], "]") => Some(Condition::All(vec![
            compare(low, Sign::AtMost, subject),
            compare(subject, Sign::AtMost, high),
        ])),
        (r"\{", _, r"\}") if sign.is("∉") => {
            // The members have an index of their own.
            let apart = |it: &Term| it.replace(&|part| part.is_index().then(|| Term::name("j")));
            let members = collapse(values.clone())?;
            Some(Condition::Any(
                members.iter().map(|it| compare(subject, Sign::Equal, &apart(it))).collect(),
            ))
        }
        (r"\{" | "{", _, r"\}" | "}") if !values.contains(&Term::Dots) => Some(Condition::Any(
            values.iter().map(|it| compare(subject, Sign::Equal, it)).collect(),
        )),
        _ => None,
    };
    let signed = |it: Condition| if sign.is("∉") { it.negated() } else { it };
    let all = collapse(subjects)?.iter().map(|it| each(it).map(signed)).collect::<Option<_>>()?;
    Some((Condition::All(all), start + 3 + length))
}

/// `t = 1, 2, 3` and `t = 1 or 2`.
fn enumeration(tokens: &[Token]) -> Option<(Condition, usize)> {
    let (subject, start) = term(tokens)?;
    let rest = tokens.get(start).filter(|it| it.is("=")).map(|_| &tokens[start + 1..])?;
    let values = list(rest, &[",", "or"]);
    let length = values.last()?.1;
    let is_list = values.len() > 1
        && values.iter().all(|(it, _)| it.constant().is_some())
        && sign(rest.get(length)).is_none();
    let equals = |(value, _)| Condition::Compare(subject.clone(), Sign::Equal, value);
    is_list.then(|| (Condition::Any(values.into_iter().map(equals).collect()), start + 1 + length))
}

fn terms(tokens: &[Token]) -> Option<(Vec<Term>, usize)> {
    let entries = list(tokens, &[","]);
    let length = entries.last()?.1;
    Some((entries.into_iter().map(|(term, _)| term).collect(), length))
}

/// A sign as written: `true` if it points the other way.
fn sign(token: Option<&Token>) -> Option<(Sign, bool)> {
    use Sign::{AtMost, Equal, Less, Unequal};
    let signs =
        [("<", Less), ("<=", AtMost), (">", Less), (">=", AtMost), ("=", Equal), ("!=", Unequal)];
    let (text, sign) = signs.into_iter().find(|(text, _)| token.is_some_and(|it| it.is(text)))?;
    Some((sign, text.starts_with('>')))
}

/// Authors often leave out the one before them: `a_1 < a_2 ... < a_n`.
fn sign_after_dots(tokens: &[Token]) -> Option<(Sign, bool)> {
    tokens.first().filter(|it| it.is("...")).and_then(|_| sign(tokens.get(1)))
}

fn chain(tokens: &[Token]) -> Option<(Condition, usize)> {
    let (first, mut length) = terms(tokens)?;
    let mut links = vec![collapse(first)?];
    let mut signs = Vec::new();
    while let Some(written) =
        sign(tokens.get(length)).or_else(|| sign_after_dots(&tokens[length..]))
    {
        length += usize::from(!tokens[length].is("..."));
        let rest = &tokens[length..];
        let mut entries = list(rest, &[","]);
        if let [.., (_, length), (Term::Dots, _)] = entries[..]
            && sign_after_dots(&rest[length..]).is_some()
        {
            entries.pop();
        }
        let following = sign(rest.get(entries.last()?.1));
        signs.push(written);
        (signs.len() <= LONGEST_CHAIN).then_some(())?;
        let kept = own_entries(&entries, &links, written, following);
        length += entries[kept - 1].1;
        let link = entries[..kept].iter().map(|(term, _)| term.clone()).collect_vec();
        links.push(if link == [Term::Dots] { link } else { collapse(link)? });
    }
    // Something that could not be parsed goes on from the last term.
    let is_cut = tokens.get(length).is_some_and(|next| {
        next.is_any(&["+", "*", "/", "^", "_", "!", "%"])
            || next.text.starts_with('\\') && !next.is(r"\}")
    });
    if signs.is_empty()
        || is_cut
        || term(&tokens[length..]).is_some() && tokens[length].gap == super::Gap::Nothing
    {
        return None;
    }
    let mut parts = Vec::new();
    while let Some(dots) = links.iter().position(|link| *link == [Term::Dots]) {
        parts.push(collapse_run(&mut links, &mut signs, dots)?);
    }
    for ((lefts, rights), &(sign, is_flipped)) in links.iter().tuple_windows().zip(&signs) {
        for (left, right) in iproduct!(lefts, rights) {
            let (left, right) = if is_flipped { (right, left) } else { (left, right) };
            parts.push(Condition::Compare(left.clone(), sign, right.clone()));
        }
    }
    // In `1 <= u != v <= n` the bounds hold for both.
    if let (
        [low, left, right, high],
        [(Sign::AtMost, false), (Sign::Unequal, _), (Sign::AtMost, false)],
    ) = (&links[..], &signs[..])
    {
        let pairs = iproduct!(low, right).chain(iproduct!(left, high));
        parts.extend(
            pairs.map(|(low, high)| Condition::Compare(low.clone(), Sign::AtMost, high.clone())),
        );
    }
    (parts.len() <= MOST_COMPARISONS).then_some((Condition::All(parts), length))
}

/// How many entries of a list belong to this chain. In `1 <= a, b <= n, 0 <= c` the first comma
/// joins two names, and the second starts another chain.
fn own_entries(
    entries: &[(Term, usize)],
    links: &[Vec<Term>],
    before: (Sign, bool),
    after: Option<(Sign, bool)>,
) -> usize {
    let is_name = |term: &Term| match term {
        Term::Call(_, arguments) => matches!(arguments[..], [Term::Name(..)]),
        other => matches!(other, Term::Name(..) | Term::Dots),
    };
    let is_new_name = |(term, _): &(Term, usize)| is_name(term) && !links.concat().contains(term);
    let names = entries.iter().take_while(|entry| is_new_name(entry)).count();
    let is_ordering = |sign| matches!(sign, Sign::Less | Sign::AtMost);
    let goes_on =
        after.is_none_or(|(sign, is_flipped)| is_ordering(sign) && is_flipped == before.1);
    let follows_constant =
        links.last().is_some_and(|link| link.iter().all(|it| it.constant().is_some()));
    match () {
        () if !is_ordering(before.0) => 1,
        () if names == entries.len()
            && goes_on
            && (after.is_some() && links.len() > 1 || follows_constant) =>
        {
            names
        }
        () if follows_constant => names.max(1),
        () => 1,
    }
}
