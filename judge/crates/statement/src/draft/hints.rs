//! What the story adds to the values, or may add.

use itertools::Itertools;

use super::plan::{Domain, Plan};
use crate::facts::{Hint, Quality, Sort};
use crate::grammar::{FieldId, Term};

impl Plan<'_> {
    /// Where the input section gives no values for a field, the story's will do if the samples agree.
    pub fn take_story_values(&mut self) {
        let hints = || self.facts.hints.iter().map(|(hint, _)| hint);
        let stated = self.domains.iter().filter_map(|domain| domain.among.clone()).collect_vec();
        for (id, domain) in self.domains.iter_mut().enumerate() {
            let seen = &self.seen[id];
            let covers = |members: &[String]| {
                seen.letters.iter().all(|it| members.contains(&it.to_string()))
            };
            if domain.sort == Sort::Word && domain.among.is_none() && !seen.letters.is_empty() {
                domain.among = hints().find_map(|hint| match hint {
                    Hint::Letters(members) if covers(members) => Some(members.clone()),
                    _ => None,
                });
                // Failing that, it may have another word's letters.
                if let Some(members) = stated.iter().find(|it| covers(it) && domain.among.is_none())
                {
                    domain.among = Some(members.clone());
                    domain.is_guessed = true;
                }
            }
            let Some(count) =
                self.layout.fields[id].count.as_ref().filter(|_| seen.is_permutation())
            else {
                continue;
            };
            let is_open =
                domain.highs.iter().all(|high| high == count) && domain.qualities.is_empty();
            if is_open && hints().any(|hint| *hint == Hint::Permutation) {
                // Bounds alone may also be those of an array that only stands beside a permutation.
                domain.is_guessed |= !domain.highs.is_empty();
                domain.lows = vec![Term::Integer(1)];
                domain.highs = vec![count.clone()];
                domain.qualities.push(Quality::Distinct);
            }
        }
    }

    /// The story calls something distinct or sorted, and the format has nothing of the kind.
    pub fn doubt_plain_values(&mut self) {
        let has_kinds = self.requirements.iter().any(|it| it.text.contains("kinds("))
            || !self.distinct_rows.is_empty();
        let is_special = |domain: &Domain| {
            has_kinds
                || !domain.qualities.is_empty()
                || domain.is_sorted
                || !domain.previous.is_empty()
        };
        let is_plain = |&field: &FieldId| {
            let is_end = self.graphs.iter().any(|graph| graph.ends.contains(&field));
            let domain = &self.domains[field];
            !is_end
                && !is_special(domain)
                && (self.layout.is_plural(field) || domain.sort == Sort::Word)
        };
        let plain = (0..self.domains.len()).filter(is_plain).collect_vec();
        let first = plain.first().filter(|_| !self.domains.iter().any(is_special));
        for (id, (hint, source)) in (self.facts.claims.len()..).zip(&self.facts.hints) {
            let Hint::Special { named, is_distinct } = hint else { continue };
            let own = named.iter().find(|field| plain.contains(field));
            let Some(&field) = own.or(first) else { continue };
            self.doubts.push((*source, field));
            let is_array = self.layout.fields[field].count.is_some();
            if *is_distinct && own.is_some() && is_array && !self.dropped.contains(&id) {
                self.domains[field].qualities.push(Quality::Distinct);
                self.domains[field].claims.push(id);
            }
        }
    }
}
