//! `previous(x, FIRST)`, which may come before x is declared.
//!
//! Each use is a name of its own, declared as the `repeat` opens and set before each block.

use itertools::Itertools;

use super::expressions::Typed;
use super::lexer::{MOST_DECIMALS, Token};
use super::{Parsed, Parser};
use crate::expression::Expression;
use crate::interval::{Interval, Knowledge};
use crate::syntax::{Carried, Content, Kind, Part, Place, Slot};

pub(super) struct Previous {
    /// The token of the name in its brackets.
    token: usize,
    slot: Slot,
    /// The first slot inside its `repeat`.
    index: Slot,
    /// Once it has been read.
    first: Option<(Place, Expression)>,
}

impl Parser {
    /// Looks through the braces that come next, for uses of the names that they declare.
    pub(super) fn find_previous(&mut self, index: Slot) -> Parsed<()> {
        let mut uses = Vec::new();
        let mut declarations = Vec::new();
        // For each open brace, whether it is that of an inner `repeat`.
        let mut braces = Vec::new();
        let mut opens_repeat = false;
        for at in 0..self.tokens.len() - self.next {
            match self.peek_at(at) {
                Token::Symbol("{") => braces.push(std::mem::take(&mut opens_repeat)),
                Token::Symbol("}") if braces.len() <= 1 => break,
                Token::Symbol("}") => drop(braces.pop()),
                Token::Word(_) if self.is_at(at + 1, ":") => {
                    declarations.extend((!braces.contains(&true)).then_some(at));
                }
                Token::Word(word) if word == "previous" && self.is_at(at + 1, "(") => {
                    uses.push(at + 2)
                }
                Token::Word(word) if word == "repeat" => opens_repeat = true,
                _ => {}
            }
        }
        for at in uses {
            let declared = declarations.iter().find(|&&it| self.peek_at(it) == self.peek_at(at));
            let Some(&declared) = declared else { continue };
            let slot = self.new_slot("", Interval::ALL)?;
            self.names[slot].decimals = self.decimals_ahead(declared + 2);
            self.previous.push(Previous { token: self.next + at, slot, index, first: None });
        }
        Ok(())
    }

    /// Those of the item whose range starts that far ahead.
    fn decimals_ahead(&self, start: usize) -> u32 {
        let is_inside = |&at: &usize| {
            !matches!(self.peek_at(at), Token::EndOfLine | Token::EndOfFile | Token::Symbol(":"))
        };
        let decimals = (start..).take_while(is_inside).find_map(|at| match self.peek_at(at + 1) {
            Token::Number(decimals, 0) if self.is_at(at, "decimals") => {
                u32::try_from(*decimals).ok()
            }
            _ => None,
        });
        decimals.unwrap_or(0).min(MOST_DECIMALS)
    }

    /// After its opening bracket.
    pub(super) fn previous(&mut self, place: Place) -> Parsed<Typed> {
        let found = self.previous.iter().rposition(|it| it.token == self.next);
        let Some(found) = found.filter(|_| !self.is_in_sum) else {
            return Err(self.expected("the name of a single number in this `repeat`"));
        };
        let Previous { slot, index, .. } = self.previous[found];
        self.names[slot].text = format!("previous({})", self.new_name()?);
        self.expect(",")?;
        let decimals = self.names[slot].decimals;
        let first = self.operand()?.rounded_down(decimals);
        if first.slots().iter().any(|&slot| slot >= index) {
            return place.refuse("expected a first value that names nothing inside the `repeat`");
        }
        self.previous[found].first = Some((place, first));
        Ok(Typed::number(Expression::Name(slot), decimals, place))
    }

    /// As the `repeat` with this index closes.
    pub(super) fn finish_previous(&mut self, index: Slot, body: &[Part]) -> Parsed<Vec<Carried>> {
        let mut carried = Vec::new();
        for previous in self.previous.extract_if(.., |it| it.index == index).collect_vec() {
            let Previous { token, slot, first: Some((place, first)), .. } = previous else {
                continue;
            };
            let is_named = |&source: &Slot| matches!(&self.tokens[token].0, Token::Word(word) if *word == self.names[source].text);
            let sources = own_slots(body).into_iter().filter(is_named).collect_vec();
            let names = || sources.iter().map(|&source| &self.names[source]);
            let wanted = (Content::Numbers, 0, self.names[slot].decimals);
            if sources.is_empty() || names().any(|it| (it.content, it.depth, it.decimals) != wanted)
            {
                return place.refuse("expected the name of a single number in `previous`");
            }
            self.names[slot].bounds =
                names().map(|it| it.bounds).fold(self.bounds(&first), Interval::join);
            carried.push(Carried { slot, sources, first });
        }
        Ok(carried)
    }
}

/// The slots of a block and of its choices, but not of its repeats.
fn own_slots(block: &[Part]) -> Vec<Slot> {
    let slots = block.iter().flat_map(|part| match &part.kind {
        Kind::Choose(choices) => choices.iter().flat_map(|choice| own_slots(choice)).collect(),
        _ => vec![part.slot],
    });
    slots.collect()
}
