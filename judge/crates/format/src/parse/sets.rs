//! Multisets, which need no declaration: `into S`, `new into S`, `in S` and `out of S`.

use itertools::Itertools;

use super::{Parsed, Parser};
use crate::syntax::{Access, Kind, LineItem, Membership, Number, Part, Place, Spelling, all_parts};

pub(super) struct SetName {
    text: String,
    place: Place,
    /// Those of its members, from the first item that names it.
    decimals: u32,
    is_filled: bool,
}

impl Parser {
    /// Reads the name of a set. `decimals` are those of a value that joins it.
    pub(super) fn membership(
        &mut self,
        access: Access,
        decimals: Option<u32>,
    ) -> Parsed<(Membership, Spelling)> {
        let place = self.place();
        let text = self.new_name()?;
        let set = self.sets.iter().position(|set| set.text == text).unwrap_or_else(|| {
            self.sets.push(SetName {
                text,
                place,
                decimals: decimals.unwrap_or(0),
                is_filled: false,
            });
            self.sets.len() - 1
        });
        let name = &mut self.sets[set];
        name.is_filled |= access.adds();
        if decimals.is_some_and(|decimals| decimals != name.decimals) {
            let message = format!(
                "expected {} decimals, as where {} is first used",
                name.decimals, name.text
            );
            return place.refuse(message);
        }
        Ok((Membership { set, access }, Spelling::Decimals(name.decimals)))
    }

    /// Gives each set to the tests that own it, and returns their names.
    pub(super) fn finish_sets(&self, body: &mut [Part]) -> Parsed<Vec<String>> {
        for (set, name) in self.sets.iter().enumerate() {
            if !name.is_filled {
                let message =
                    format!("nothing joins {0}: expected an item with `into {0}`", name.text);
                return name.place.refuse(message);
            }
            let uses = uses_in(body, set);
            for part in body.iter_mut() {
                if let Kind::Repeat(repeat) = &mut part.kind
                    && uses_in(&repeat.body, set) == uses
                    && is_test(&repeat.body, set)
                {
                    repeat.own_sets.push(set);
                }
            }
        }
        Ok(self.sets.iter().map(|set| set.text.clone()).collect_vec())
    }
}

fn using(part: &Part, set: usize) -> Option<&LineItem<Number>> {
    let Kind::Numbers(item) = &part.kind else { return None };
    item.element.membership.is_some_and(|it| it.set == set).then_some(item)
}

fn uses_in(parts: &[Part], set: usize) -> usize {
    all_parts(parts).into_iter().filter_map(|part| using(part, set)).count()
}

/// A test uses the set in a `repeat` of its own, or fills it from an array and then uses it.
/// Any other block is one operation among many.
fn is_test(block: &[Part], set: usize) -> bool {
    let repeats =
        |part: &Part| matches!(&part.kind, Kind::Repeat(it) if uses_in(&it.body, set) > 0);
    let fills = |item: &LineItem<Number>| {
        item.count.is_some() && item.element.membership.is_some_and(|it| it.access.adds())
    };
    all_parts(block).into_iter().any(repeats)
        || uses_in(block, set) > 1 && block.iter().filter_map(|part| using(part, set)).any(fills)
}
