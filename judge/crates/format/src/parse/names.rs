//! Declaring names, and finding them again.

use super::lexer::Token;
use super::{Parsed, Parser};
use crate::expression::Expression;
use crate::interval::{Interval, Knowledge};
use crate::syntax::{Content, Name, Slot};

/// This bounds the time that any format can take.
const MOST_NAMES: usize = 2000;
/// A size that is made of more names is replaced by its upper bound.
const MOST_NAMES_IN_A_SIZE: usize = 6;

impl Parser {
    pub(super) fn new_slot(&mut self, text: &str, bounds: Interval) -> Parsed<Slot> {
        if self.names.len() == MOST_NAMES {
            let message = format!("the format is too long; the limit is {MOST_NAMES} items");
            return self.place().refuse(message);
        }
        self.names.push(Name {
            text: text.to_owned(),
            decimals: 0,
            bounds,
            element_bounds: None,
            content: Content::Numbers,
            depth: 0,
            size: 1.into(),
            variety: 1.into(),
            has_table: false,
            is_gathered: false,
        });
        Ok(self.names.len() - 1)
    }

    /// `size` if it is short and names only slots before `end`, or else its upper bound.
    pub(super) fn simple_size(&self, size: &Expression, end: Slot) -> Expression {
        let slots = size.slots();
        if slots.len() <= MOST_NAMES_IN_A_SIZE && slots.iter().all(|&slot| slot < end) {
            size.clone()
        } else {
            self.bounds(size).high.into()
        }
    }

    pub(super) fn look_up(&self, text: &str) -> Option<Slot> {
        let visible = self.frames.iter().flat_map(|frame| &frame.visible);
        visible.rev().copied().find(|&slot| self.names[slot].text == text)
    }

    /// A visible name, or else one from inside an earlier `repeat`. A `sum` line looks there itself.
    pub(super) fn look_up_anywhere(&self, text: &str) -> Option<Slot> {
        let gathered = self.frames.iter().flat_map(|frame| &frame.gathered);
        let mut gathered = gathered.rev().copied().filter(|_| !self.is_in_sum);
        self.look_up(text).or_else(|| gathered.find(|&slot| self.names[slot].text == text))
    }

    pub(super) fn known_name(&mut self) -> Parsed<Slot> {
        let Token::Word(word) = self.peek() else { return Err(self.expected("a name")) };
        let Some(slot) = self.look_up_anywhere(word) else {
            let hint = match word.as_str() {
                _ if self.names.iter().any(|name| name.text == *word) => {
                    "a name inside a block is visible only there, and as an array after a `repeat` where all its values are of one type"
                }
                "string" | "str" | "char" => "letters are written as in `s: word n \"a-z\"`",
                "distinct" | "sorted" | "prime" => "an option follows its range, with no comma",
                _ if self.starts_line() && (self.is_at(2, ":") || self.is_at(3, ":")) => {
                    "each value has a range of its own, as in `n: 1..9, m: 1..9`"
                }
                _ => "expected a number, or the name of an earlier value",
            };
            return self.place().refuse(format!("unknown name `{word}`: {hint}"));
        };
        self.next += 1;
        Ok(slot)
    }

    /// A word that declares something.
    pub(super) fn new_name(&mut self) -> Parsed<String> {
        let Token::Word(word) = self.peek().clone() else { return Err(self.expected("a name")) };
        self.next += 1;
        Ok(word)
    }

    pub(super) fn find_mentions(&mut self) {
        for at in 0..self.tokens.len() {
            if let Token::Word(word) = self.peek_at(at)
                && !self.is_at(at + 1, ":")
            {
                self.last_mentions.insert(word.clone(), at);
            }
        }
    }
}
