//! Brings the claims of a sentence into their simplest form, before their names are looked up.

use itertools::Itertools;

use super::{Claim, Layout, Quality, Trait};
use crate::grammar::{Condition, Function, Sign, Term};

/// Splits a sentence's claims into those that can be said apart, and drops the ranges of indices.
/// The indices that are left are called i and j.
pub fn simple_claims(claims: Vec<Claim>, layout: &Layout, introduces: bool) -> Vec<Claim> {
    let subscripts =
        claims.iter().flat_map(Claim::terms).flat_map(subscripts).cloned().collect_vec();
    // A query may hold a value that is called i.
    let keeps_ranges = layout.fields.iter().any(|it| it.name == "i")
        && (introduces || !subscripts.iter().any(Term::is_index));
    let is_free = |term: &Term| {
        let Term::Name(name, inner) = term else { return false };
        let letter = name.trim_end_matches("_prime");
        inner.is_empty()
            && matches!(letter.as_bytes(), [b'a'..=b'l' | b'o'..=b'z'])
            && layout.fields.iter().all(|it| it.name != *name && it.suffix != *name)
    };
    let free = subscripts.into_iter().filter(is_free);
    let indices = Indices(free.chain(["i", "j"].map(Term::name)).unique().collect());
    let simplest = |claim| match claim {
        Claim::Holds(condition) => {
            let parts = condition.conjuncts().into_iter().flat_map(in_both_orders);
            let parts = parts.filter(|part| keeps_ranges || !indices.is_range(part));
            parts.map(|part| indices.simplest(part)).collect()
        }
        Claim::Has(subjects, what)
            if !matches!(what, Trait::Plain(Quality::Distinct | Quality::Apart)) =>
        {
            subjects.into_iter().map(|subject| Claim::Has(vec![subject], what.clone())).collect()
        }
        Claim::Has(subjects, _) if are_lists_of_points(&subjects) => points_apart(&subjects),
        other => vec![other],
    };
    claims.into_iter().flat_map(simplest).map(|claim| indices.renamed(claim)).collect()
}

/// All that stands in the subscripts of a term.
pub fn subscripts(term: &Term) -> Vec<&Term> {
    let inner = term.parts().into_iter().flat_map(|part| match part {
        Term::Name(_, inner) => &inner[..],
        _ => &[],
    });
    inner.flat_map(Term::parts).collect()
}

/// The names that serve as indices in one sentence.
struct Indices(Vec<Term>);

impl Indices {
    fn is_range(&self, condition: &Condition) -> bool {
        let Condition::Compare(left, sign, right) = condition else { return false };
        let is_range = |index: &Term, end: &Term| match index {
            Term::Tuple(row) => row.iter().all(|it| self.0.contains(it)),
            _ => {
                self.0.contains(index)
                    && !subscripts(end).contains(&index)
                    && end.fields().is_empty()
            }
        };
        *sign != Sign::Equal && (is_range(left, right) || is_range(right, left))
    }

    fn simplest(&self, condition: Condition) -> Claim {
        let alternatives = match &condition {
            Condition::Any(parts) => parts.iter().map(|it| it.clone().conjuncts()).collect(),
            single => vec![vec![single.clone()]],
        };
        let simpler = self.as_distinct(&alternatives).or_else(|| as_among(&alternatives));
        simpler.or_else(|| as_sometimes(&condition)).unwrap_or(Claim::Holds(condition))
    }

    /// `a_i != a_j`, also of tuples, and `x_i != x_j or y_i != y_j`.
    fn as_distinct(&self, alternatives: &[Vec<Condition>]) -> Option<Claim> {
        let differing = |alternative: &Vec<Condition>| match &alternative[..] {
            [Condition::Compare(left, Sign::Unequal, right)] => self.any_of(left, right),
            _ => None,
        };
        let mut columns: Vec<_> = alternatives.iter().map(differing).collect::<Option<_>>()?;
        let subject = if columns.len() == 1 { columns.remove(0) } else { Term::Tuple(columns) };
        Some(Claim::Has(vec![subject], Trait::Plain(Quality::Distinct)))
    }

    /// The element that two terms are instances of. It keeps only the indices in which they differ.
    fn any_of(&self, left: &Term, right: &Term) -> Option<Term> {
        match (left, right) {
            (Term::Tuple(lefts), Term::Tuple(rights)) if lefts.len() == rights.len() => {
                let columns =
                    lefts.iter().zip(rights).map(|(left, right)| self.any_of(left, right));
                Some(Term::Tuple(columns.collect::<Option<_>>()?))
            }
            (Term::Name(name, lefts), Term::Name(other, rights))
                if name == other && lefts.len() == rights.len() =>
            {
                let mut free = ["i", "j"].map(Term::name).into_iter();
                let mut kept = Vec::new();
                for (left, right) in lefts.iter().zip(rights) {
                    match (left == right, self.0.contains(left) && self.0.contains(right)) {
                        (true, true) => {}
                        (true, false) => kept.push(left.clone()),
                        (false, true) => kept.push(free.next()?),
                        (false, false) => return None,
                    }
                }
                (lefts != rights).then(|| Term::Name(name.clone(), kept))
            }
            _ => None,
        }
    }

    fn renamed(&self, claim: Claim) -> Claim {
        let parts = claim.terms().into_iter().flat_map(Term::parts);
        let own = parts.filter(|it| self.0.contains(it)).unique().cloned().collect_vec();
        let free = ["i", "j"].map(Term::name).into_iter().filter(|it| !own.contains(it));
        let renamings = own.iter().filter(|it| !it.is_index()).zip(free).collect_vec();
        claim.replace(&|part| {
            renamings.iter().find(|(old, _)| *old == part).map(|(_, new)| new.clone())
        })
    }
}

fn are_lists_of_points(subjects: &[Term]) -> bool {
    subjects.len() > 1
        && subjects.iter().all(|it| matches!(it, Term::Tuple(_)))
        && subjects.iter().any(Term::has_index)
}

/// "(0, 0), (x_i, y_i) and (p_i, q_i) are distinct": within each list, and across them.
fn points_apart(lists: &[Term]) -> Vec<Claim> {
    let distinct = |list: &Term| Claim::Has(vec![list.clone()], Trait::Plain(Quality::Distinct));
    let differ = |[one, other]: [&Term; 2]| {
        let as_j = |part: &Term| (one.has_index() && part.is_index()).then(|| Term::name("j"));
        let one = one.replace(&|part| part.is_index().then(|| Term::name("i")));
        Claim::Holds(Condition::Compare(one, Sign::Unequal, other.replace(&as_j)))
    };
    let within = lists.iter().filter(|it| it.has_index()).map(distinct);
    within.chain(lists.iter().array_combinations().map(differ)).collect()
}

/// `\{u_i, v_i\} != \{u_j, v_j\}` as two comparisons of tuples.
fn in_both_orders(condition: Condition) -> Vec<Condition> {
    let Condition::Compare(
        Term::Call(Function::Set, left),
        Sign::Unequal,
        Term::Call(Function::Set, right),
    ) = &condition
    else {
        return vec![condition];
    };
    let differs =
        |right| Condition::Compare(Term::Tuple(left.clone()), Sign::Unequal, Term::Tuple(right));
    vec![differs(right.clone()), differs(right.iter().rev().cloned().collect())]
}

/// ``c = `.` or c = `#` ``.
fn as_among(alternatives: &[Vec<Condition>]) -> Option<Claim> {
    let equated = alternatives.iter().map(|alternative| match &alternative[..] {
        [Condition::Compare(subject, Sign::Equal, Term::Text(text))] => {
            Some((subject, text.clone()))
        }
        _ => None,
    });
    let (subjects, members): (Vec<_>, Vec<_>) = equated.collect::<Option<_>>()?;
    let subject = subjects.into_iter().all_equal_value().ok().filter(|_| members.len() > 1)?;
    Some(Claim::Has(vec![subject.clone()], Trait::Among(members)))
}

/// `(p_1, ..., p_n) != (1, ..., n)` and `(a_1, ..., a_n) != (b_1, ..., b_n)`.
fn as_sometimes(condition: &Condition) -> Option<Claim> {
    let Condition::Compare(Term::Tuple(left), Sign::Unequal, Term::Tuple(right)) = condition else {
        return None;
    };
    let each = |run: &[Term]| match run {
        _ if !run.contains(&Term::Dots) => None,
        [Term::Integer(1), .., Term::Name(..)] => Some(Term::name("i")),
        [first @ Term::Integer(_), .., last] if first == last => Some(first.clone()),
        _ => run[0].at(Term::name("i")),
    };
    Some(Claim::Sometimes(Condition::Compare(each(left)?, Sign::Unequal, each(right)?)))
}
