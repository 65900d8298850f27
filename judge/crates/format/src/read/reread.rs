//! Reading a generated input back, where its text may not say what its tree does.

use itertools::Itertools;

use crate::interval::Knowledge;
use crate::syntax::{Form, Kind, Part, Sieve, Spelling, Structure, all_parts};
use crate::value::Block;
use crate::{Format, Invalid};

impl Format {
    /// The tree that `text` is read as. It can differ from the one that it was written from only
    /// where the reader has a choice, or options clash. A repair may also have broken what it cannot see, such as
    /// a `sum`.
    pub(crate) fn reread(
        &self,
        written: Block,
        text: &[u8],
        is_repaired: bool,
    ) -> Result<Block, Invalid> {
        let is_doubtful = |part: &&Part| match &part.kind {
            Kind::Repeat(repeat) => repeat.is_open,
            Kind::Words(item) => {
                let word = &item.element;
                let may_clash = word.first.is_some() && matches!(word.form, Form::Palindrome);
                may_clash || self.syntax.bounds(&word.length.low).low < 1
            }
            Kind::Grid(grid) => grid.class.contains(b' '),
            Kind::Numbers(item) if item.element.source_set().is_some() => {
                item.is_distinct || item.element.sieve != Sieve::All
            }
            Kind::Numbers(item) => {
                matches!(&item.element.spelling, Spelling::Labels(labels) if labels.concat().contains(' '))
            }
            Kind::Choose(choices) => {
                let openings: Option<Vec<_>> = choices.iter().map(|it| it[0].literal()).collect();
                !openings.is_some_and(|openings| openings.iter().all_unique())
            }
            _ => false,
        };
        let is_fragile = |part: &&Part| match &part.kind {
            Kind::Words(item) => item.is_distinct || !matches!(item.element.form, Form::Free),
            Kind::Repeat(repeat) => !matches!(repeat.structure, Structure::Plain),
            Kind::Tally(..) => true,
            _ => false,
        };
        let parts = all_parts(&self.syntax.body);
        if parts.iter().any(is_doubtful) || is_repaired && parts.iter().any(is_fragile) {
            super::read(&self.syntax, text)
        } else {
            Ok(written)
        }
    }
}
