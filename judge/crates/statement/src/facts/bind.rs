//! Looks up the names in counts and claims.
//!
//! A name may stand for several fields: `x_i` for `x_1` and `x_2`, or `a` for a value of the edges
//! and one of the queries. A claim then holds for each, unless its own sentence introduced one.

use itertools::Itertools;

use super::layout::suffix;
use super::simplify::simple_claims;
use super::{Claim, Facts, Field, Layout, Nest, Quality, Sort, Trait};
use crate::grammar::{Condition, FieldId, Function, Operator, Sign, Term};

pub fn bind(facts: &mut Facts) {
    let mut claims = Vec::new();
    for (source, own) in
        &std::mem::take(&mut facts.claims).into_iter().chunk_by(|(_, source)| *source)
    {
        let own = own.map(|(claim, _)| claim).collect();
        let introduces = !facts.sources[source].fields.is_empty();
        claims.extend(
            simple_claims(own, &facts.layout, introduces).into_iter().map(|it| (it, source)),
        );
    }
    name_lengths(&mut facts.layout, &mut claims);
    name_the_unnamed(&mut facts.layout, &claims);
    bind_counts(&mut facts.layout);
    for (claim, source) in claims {
        let sentence = &facts.sources[source];
        let own = if sentence.fields.is_empty() {
            sentence.scope(&facts.layout)
        } else {
            sentence.fields.clone().collect()
        };
        let names = Names { layout: &facts.layout, own };
        match names.bind(&claim) {
            Some(bound) => facts.claims.extend(bound.into_iter().map(|claim| (claim, source))),
            None => facts.sources[source].is_understood = false,
        }
    }
    facts.claims.retain(|(claim, _)| !matches!(claim, Claim::Holds(Condition::Compare(left, Sign::Equal, right)) if left == right));
    drop_stray_limits(facts);
}

/// "The answer is at most 10^6" limits no value that has a limit of its own.
fn drop_stray_limits(facts: &mut Facts) {
    let limited = |claim: &Claim| match claim {
        Claim::Holds(Condition::Compare(
            Term::Field(field, _),
            Sign::AtMost | Sign::Less,
            limit,
        )) if limit.constant().is_some() => Some(*field),
        _ => None,
    };
    let is_read = |source: usize| facts.sources[source].is_understood;
    let read = facts.claims.iter().filter(|(_, source)| is_read(*source));
    let sure = read.filter_map(|(claim, _)| limited(claim)).collect_vec();
    facts.claims.retain(|(claim, source)| {
        let sentence = &facts.sources[*source];
        let is_meant = |field| {
            sentence.fields.contains(&field) || sentence.named(&facts.layout).contains(&field)
        };
        is_read(*source)
            || limited(claim).is_none_or(|field| !sure.contains(&field) || is_meant(field))
    });
}

/// In "a string of length n", where no line holds n, that name means the length.
fn name_lengths(layout: &mut Layout, claims: &mut [(Claim, usize)]) {
    let fields = layout.fields.iter().enumerate();
    let laid_out = fields
        .filter_map(|(id, it)| Some((it.length.clone()?, Function::Absolute.of(Term::field(id)))));
    let claimed = claims.iter().filter_map(|(claim, _)| match claim {
        Claim::Holds(Condition::Compare(
            length @ Term::Call(Function::Absolute, _),
            Sign::Equal,
            name,
        ))
        | Claim::Holds(Condition::Compare(
            name,
            Sign::Equal,
            length @ Term::Call(Function::Absolute, _),
        )) => Some((name.clone(), length.clone())),
        _ => None,
    });
    let names = Names { layout, own: Vec::new() };
    let is_free = |name: &Term| {
        matches!(name, Term::Name(..))
            && !name.is_index()
            && names.candidates(name).is_empty()
            && names.product(name).is_none()
    };
    let aliases = laid_out
        .chain(claimed)
        .filter(|(name, _)| is_free(name))
        .unique_by(|(name, _)| name.clone())
        .collect_vec();
    for (name, length) in aliases {
        let change = |part: &Term| (*part == name).then(|| length.clone());
        for (id, field) in layout.fields.iter_mut().enumerate() {
            field.length.take_if(|own| *own == name && length.fields() == [id]);
            field
                .length
                .iter_mut()
                .chain(&mut field.count)
                .for_each(|it| *it = it.replace(&change));
        }
        for (claim, _) in claims.iter_mut() {
            *claim = claim.replace(&change);
        }
    }
}

/// If one value has no name and one name has no value, they belong together.
fn name_the_unnamed(layout: &mut Layout, claims: &[(Claim, usize)]) {
    let names = Names { layout, own: Vec::new() };
    let parts = claims.iter().flat_map(|(claim, _)| claim.terms()).flat_map(Term::parts);
    let unknown = parts
        .filter(|part| !part.is_index() && names.product(part).is_none())
        .filter_map(|part| match part {
            Term::Name(name, _) if names.candidates(part).is_empty() => Some(name.clone()),
            _ => None,
        });
    let unknown = unknown.unique().exactly_one().ok();
    let unnamed = layout.fields.iter_mut().filter(|field| field.name.is_empty()).exactly_one().ok();
    if let Some((field, name)) = unnamed.zip(unknown) {
        field.name = name;
    }
}

fn bind_counts(layout: &mut Layout) {
    let copy = layout.clone();
    let names = Names { layout: &copy, own: Vec::new() };
    let bind = |count: &mut Term, line: usize, before: FieldId| {
        let is_earlier = |id: FieldId| {
            copy.order(id) < (line, before) && copy.lines[line].path.starts_with(copy.path(id))
        };
        let look_up = |part: &Term| {
            let latest = names.candidates(part).into_iter().rfind(|(id, _)| is_earlier(*id));
            latest.map(|(id, _)| Term::field(id))
        };
        *count = count.replace(&|part| names.product(part)).replace(&look_up);
    };
    for (id, field) in layout.fields.iter_mut().enumerate() {
        field
            .count
            .iter_mut()
            .chain(&mut field.length)
            .for_each(|count| bind(count, field.line, id));
    }
    for (block, nest) in layout.blocks.iter_mut().enumerate() {
        if let (Nest::Tests(count) | Nest::Rows { count, .. }, Some(&line)) =
            (nest, copy.lines_in(block).first())
        {
            bind(count, line, 0);
        }
    }
}

struct Names<'a> {
    layout: &'a Layout,
    /// The fields that the claim's sentence introduced, or else those of the queries that it is on.
    own: Vec<FieldId>,
}

impl Names<'_> {
    /// The fields that a name may stand for, each with the subscripts that index it.
    fn candidates(&self, term: &Term) -> Vec<(FieldId, Vec<Term>)> {
        let Term::Name(name, subscripts) = term else { return Vec::new() };
        // In `a_{p_i}` a value picks the element.
        let is_value = |it: &Term| matches!(it, Term::Name(_, inner) if !inner.is_empty());
        let written = suffix(subscripts).filter(|_| !subscripts.iter().any(is_value));
        let indices = subscripts.iter().filter(|it| it.is_index()).cloned().collect_vec();
        let fields =
            || self.layout.fields.iter().enumerate().filter(|(_, it)| it.sort != Sort::Literal);
        let label = written.as_ref().map(|suffix| format!("{name}{suffix}"));
        let exact = fields().filter(|(_, it)| Some(format!("{}{}", it.name, it.suffix)) == label);
        let is_spelled_out =
            |it: &Field| it.name == *name && *subscripts == [Term::name(&it.suffix)];
        let spelled_out = fields().filter(|(_, it)| is_spelled_out(it));
        let indexed = fields().filter(|(_, it)| it.name == *name && it.suffix.is_empty());
        let family = fields().filter(|(_, it)| it.name == *name && written.as_deref() == Some(""));
        // Plain text loses the line under `a_i`.
        let flat = fields()
            .filter(|(_, it)| name.strip_suffix('i') == Some(&it.name) && !it.name.is_empty());
        // The story calls the array A, whose elements are the `a_i`.
        let is_whole = name.len() == 1
            && subscripts.iter().all(|it| it.split_offset().0.is_some_and(Term::is_index));
        let lower = fields()
            .filter(|(_, it)| is_whole && it.name == name.to_lowercase() && it.count.is_some());
        let tiers = [
            spelled_out.map(|(id, _)| (id, Vec::new())).collect(),
            exact.map(|(id, _)| (id, indices.clone())).collect_vec(),
            indexed.map(|(id, _)| (id, subscripts.clone())).collect(),
            family.map(|(id, _)| (id, Vec::new())).collect(),
            flat.map(|(id, _)| (id, vec![Term::name("i")])).collect(),
            lower.map(|(id, _)| (id, subscripts.clone())).collect(),
        ];
        let all = tiers.into_iter().find(|tier| !tier.is_empty()).unwrap_or_default();
        let own = all.iter().filter(|(id, _)| self.own.contains(id)).cloned().collect_vec();
        if own.is_empty() { all } else { own }
    }

    /// `nm` as n times m.
    fn product(&self, term: &Term) -> Option<Term> {
        let Term::Name(name, subscripts) = term else { return None };
        let factors = name.chars().map(|letter| Term::name(&letter.to_string())).collect_vec();
        let is_product = subscripts.is_empty()
            && (2..=3).contains(&factors.len())
            && self.candidates(term).is_empty()
            && factors.iter().all(|factor| !self.candidates(factor).is_empty());
        factors
            .into_iter()
            .filter(|_| is_product)
            .reduce(|left, right| Operator::Multiply.of(left, right))
    }

    /// The claim for each field that it may be about. `None` if a name is unknown.
    fn bind(&self, claim: &Claim) -> Option<Vec<Claim>> {
        let claim =
            self.as_family(claim).unwrap_or_else(|| claim.replace(&|part| self.product(part)));
        let parts = claim.terms().into_iter().flat_map(Term::parts).collect_vec();
        let anchors = parts
            .iter()
            .flat_map(|part| self.candidates(part))
            .map(|(id, _)| id)
            .unique()
            .collect_vec();
        let mut bound = Vec::new();
        for anchor in anchors.iter().copied().map(Some).pad_using(1, |_| None) {
            let claim = claim.replace(&|part| self.nearest(part, anchor?));
            let parts = claim.terms().into_iter().flat_map(Term::parts).collect_vec();
            if parts.iter().any(|part| matches!(part, Term::Name(..)) && !part.is_index()) {
                return None;
            }
            let fields = claim.terms().into_iter().flat_map(Term::fields).collect_vec();
            let mut branches = fields.iter().filter_map(|&id| self.layout.branch(id));
            if branches.all_equal() && !bound.contains(&claim) {
                bound.push(claim);
            }
        }
        Some(bound).filter(|bound| !bound.is_empty())
    }

    /// That the `a_i` are distinct, where the input has `a_1 a_2 a_3`.
    fn as_family(&self, claim: &Claim) -> Option<Claim> {
        let Claim::Has(subjects, what @ Trait::Plain(Quality::Distinct)) = claim else {
            return None;
        };
        let members = self.candidates(subjects.iter().exactly_one().ok()?);
        let is_member = |(id, _): &(FieldId, _)| {
            !self.layout.is_plural(*id) && !self.layout.fields[*id].suffix.is_empty()
        };
        (members.len() > 1 && members.iter().all(is_member)).then(|| {
            Claim::Has(members.iter().map(|(id, _)| Term::field(*id)).collect(), what.clone())
        })
    }

    fn nearest(&self, term: &Term, anchor: FieldId) -> Option<Term> {
        let fields = &self.layout.fields;
        let distance = |(id, _): &(FieldId, Vec<Term>)| {
            let is_unrelated = !self.layout.sees(anchor, *id) && !self.layout.sees(*id, anchor);
            let lines = fields[*id].line.abs_diff(fields[anchor].line);
            (*id != anchor, is_unrelated, lines, fields[*id].suffix != fields[anchor].suffix)
        };
        let (id, subscripts) = self.candidates(term).into_iter().min_by_key(distance)?;
        let look_up = |part: &Term| {
            if part.is_index() { Some(part.clone()) } else { self.nearest(part, anchor) }
        };
        let bound = |subscript: &Term| match subscript.replace(&look_up) {
            // Any letter that names no value is an index.
            Term::Name(_, inner) if inner.is_empty() && !subscript.is_index() => Term::name("i"),
            other => other,
        };
        Some(Term::Field(id, subscripts.iter().map(bound).collect()))
    }
}
