//! Decides where a sentence opens a line, or lists its values.

use super::Reader;
use super::scan::{Mode, is_in_brackets};
use crate::facts::forms::form;
use crate::facts::phrases::{HARMLESS, NOUNS, OPENINGS, Opening};
use crate::grammar::{Found, Gap, Kind, Token};

#[rustfmt::skip]
const ORDINALS: &[&str] = &["first", "second", "third", "fourth", "fifth", "sixth", "next", "last", "only", "single"];

impl Reader {
    /// Takes a phrase that adds to the layout.
    pub(super) fn layout_step(
        &mut self,
        before: &[Token],
        rest: &[Token],
        mode: Mode,
        may_lay_out: bool,
    ) -> Option<(usize, Mode)> {
        let is_quoted_form = match rest {
            [first, ..] if first.kind == Kind::Quoted && first.text.trim().contains([' ', '~']) => {
                true
            }
            [first, name, ..] => {
                let is_word =
                    matches!(first.kind, Kind::Number | Kind::Quoted) && !is_in_brackets(before);
                is_word && name.kind == Kind::Name && name.gap != Gap::Nothing
            }
            _ => false,
        };
        if (mode == Mode::Entry || is_quoted_form)
            && self.awaits_forms()
            && let Some((fields, length)) = form(rest)
        {
            self.add_form(fields);
            return Some((length, Mode::Describing));
        }
        if !may_lay_out {
            return None;
        }
        let starts_clause = before.last().is_none_or(|last| {
            last.is_any(&[",", ";", ":", "and", "—", "(", "where"])
                || mode == Mode::Listing && self.subject.is_empty()
        });
        if before.is_empty()
            && let Some(length) = self.open_for_item(rest)
        {
            return Some((length, Mode::Listing));
        }
        if starts_clause
            && let Some((opening, found)) = OPENINGS.longest(rest)
            && HARMLESS.longest(rest).is_none_or(|((), harmless)| harmless.length < found.length)
            && self.open(opening, &found, &rest[..found.length])
        {
            self.subject.clear();
            return Some((
                found.length,
                if self.is_line_open { Mode::Listing } else { Mode::Describing },
            ));
        }
        if !self.is_line_open {
            return None;
        }
        if self.quoted_names(&rest[0]).is_some() {
            return Some((1, Mode::Listing));
        }
        let is_line_empty = self.is_last_line_empty();
        let is_joined = before.last().is_some_and(|last| last.is_any(&["and", "then", "by", ","]));
        let is_first = mode == Mode::Listing && is_line_empty;
        if (is_line_empty
            || is_joined
                && !is_in_brackets(before)
                && (mode == Mode::Listing || self.is_bounded_item(rest)))
            && let Some(length) = self.item(
                rest,
                !is_first
                    && (mode != Mode::Listing || !before.last().is_some_and(|it| it.is("and"))),
            )
        {
            return Some((length, Mode::Listing));
        }
        let length = (!is_in_brackets(before)).then(|| self.late_name(rest, is_first))??;
        Some((length, if mode == Mode::Lost { mode } else { Mode::Listing }))
    }

    /// "There are two integers in the first line", and a section that starts with its values.
    fn open_for_item(&mut self, sentence: &[Token]) -> Option<usize> {
        let lead = sentence
            .iter()
            .take_while(|it| it.is_any(&["there", "is", "are", "you", "given", "then"]))
            .count();
        let (_, found) = NOUNS.longest(&sentence[lead..])?;
        let names_line = sentence.windows(3).any(|it| {
            it[0].is_any(&["in", "on"])
                && it[1].is_any(ORDINALS)
                && it[2].is_any(&["line", "string"])
        });
        let is_new = (0..sentence.len()).all(|start| !sentence[start].is("ith"))
            && sentence.iter().any(|it| it.is_any(&["<", "<="]));
        let fills_rows = self.is_last_line_empty()
            && sentence.windows(2).any(|it| it[0].is("each") && it[1].is("line"));
        if (self.continues_branch() || fills_rows) && !found.terms.is_empty() {
            self.is_line_open = true;
        } else if names_line && is_new && !found.terms.is_empty()
            || self.facts.layout.lines.is_empty() && !sentence.iter().any(|it| it.is("lines"))
        {
            self.open(Opening::Line, &Found::default(), sentence);
        } else {
            return None;
        }
        Some(lead + self.item(&sentence[lead..], false).unwrap_or(1))
    }

    /// Within a description, only a noun whose bounds follow is taken for a further value.
    fn is_bounded_item(&self, rest: &[Token]) -> bool {
        let names_soon =
            rest.iter().take(4).any(|token| token.is_any(&["integer", "integers", "string"]));
        names_soon && rest.iter().take(20).any(|token| token.is_any(&["<", "<="]))
    }
}
