//! Guesses at how the values of a list, or of two, hang together.
//!
//! Samples seldom keep these by chance, so most need no key word.

use itertools::Itertools;

use super::{Guess, Unread, holds};
use crate::facts::{Access, Claim, Gist, Sort};
use crate::grammar::{FieldId, Function, Sign, Term};

/// The samples must have so many values of a list, and so many rows of a table.
const FEWEST_VALUES: usize = 5;
const FEWEST_ROWS: usize = 6;

impl Unread<'_> {
    fn is_list(&self, field: FieldId) -> bool {
        let layout = self.plan.layout;
        layout.is_plural(field) && layout.branch(field).is_none() && self.is(field, Sort::Integer)
    }

    /// "For each colour there is a ball."
    pub(super) fn covers(&self) -> Vec<Guess> {
        let says_so = self.has(Gist::Each) && (self.has(Gist::Some) || self.has(Gist::Exists));
        let guess = |list: FieldId| {
            let (low, high) = self.plan.main_range(list)?;
            let kinds = Function::Kinds.of(Term::field(list));
            Some(vec![vec![holds(kinds, Sign::Equal, high.minus(low).plus(1))]])
        };
        let layout = self.plan.layout;
        let is_flat = |it: FieldId| layout.fields[it].count.is_none() || layout.rows(it).is_none();
        self.named(|it| says_so && self.is_list(it) && is_flat(it))
            .into_iter()
            .filter_map(guess)
            .collect()
    }

    /// Of two lists, the second takes its values from the first, or has the same sum.
    pub(super) fn shared_values(&self) -> Vec<Guess> {
        let is_telling = |it| self.is_list(it) && self.plan.seen[it].count >= FEWEST_VALUES;
        let ([first, second], []) = (&self.named(is_telling)[..], &self.kept[..]) else {
            return Vec::new();
        };
        let [sum, other] = [first, second].map(|&it| Function::Sum.of(Term::field(it)));
        let are_arrays =
            [first, second].iter().all(|&&it| self.plan.layout.fields[it].count.is_some());
        let taken = are_arrays
            .then(|| vec![Claim::uses(*first, Access::Into), Claim::uses(*second, Access::OutOf)]);
        let balanced =
            (are_arrays || self.has(Gist::Total)).then(|| vec![holds(sum, Sign::Equal, other)]);
        vec![taken.into_iter().chain(balanced).collect()]
    }

    /// A table of pairs, such as the matrix of a graph, is symmetric and has a fixed diagonal.
    pub(super) fn mirrored(&self) -> Vec<Guess> {
        let plan = self.plan;
        let is_table = |it: FieldId| {
            let cells_for_a_row = if self.is(it, Sort::Word) { 1 } else { FEWEST_ROWS / 2 };
            plan.is_alone_in_rows(it)
                && plan.domains[it].table_options.is_empty()
                && plan.seen[it].count >= FEWEST_ROWS * cells_for_a_row
        };
        let guesses = |table: FieldId| {
            let cell = |indices: [&str; 2]| Term::Field(table, indices.map(Term::name).to_vec());
            let letters = self.quoted_letters().into_iter().chain(["-".to_owned()]).map(Term::Text);
            let fixed = letters
                .chain([Term::Integer(0)])
                .map(|it| vec![holds(cell(["i", "i"]), Sign::Equal, it)]);
            [vec![vec![holds(cell(["i", "j"]), Sign::Equal, cell(["j", "i"]))]], fixed.collect()]
        };
        self.named(is_table).into_iter().flat_map(guesses).collect_vec()
    }
}
