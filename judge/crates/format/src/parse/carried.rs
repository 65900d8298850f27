//! `previous(x, FIRST)` and `earlier(x, VALUE)`, which may come before x is declared.
//!
//! Each use is a name of its own, declared as the `repeat` opens and set before each block.

use itertools::Itertools;

use super::expressions::Typed;
use super::lexer::{MOST_DECIMALS, Token};
use super::{Parsed, Parser};
use crate::expression::Expression;
use crate::interval::{Interval, Knowledge};
use crate::syntax::{Carried, Carry, Content, Kind, Part, Place, Slot, Spelling};

pub(super) struct LookBack {
    /// The token of the name in its brackets.
    token: usize,
    slot: Slot,
    /// The first slot inside its `repeat`.
    index: Slot,
    /// Once it has been read.
    argument: Option<(Place, Argument)>,
}

/// What follows the name.
enum Argument {
    First(Expression),
    /// As the input spells it.
    Counted(String),
}

impl Parser {
    /// Looks through the braces that come next, for uses of the names that they declare.
    pub(super) fn find_look_backs(&mut self, index: Slot) -> Parsed<()> {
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
                Token::Word(word)
                    if matches!(&**word, "previous" | "earlier") && self.is_at(at + 1, "(") =>
                {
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
            self.look_backs.push(LookBack { token: self.next + at, slot, index, argument: None });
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
        let found = self.look_back("previous")?;
        let LookBack { slot, index, .. } = self.look_backs[found];
        let decimals = self.names[slot].decimals;
        let first = self.operand()?.rounded_down(decimals);
        if first.slots().iter().any(|&slot| slot >= index) {
            return place.refuse("expected a first value that names nothing inside the `repeat`");
        }
        self.look_backs[found].argument = Some((place, Argument::First(first)));
        Ok(Typed::number(Expression::Name(slot), decimals, place))
    }

    /// After its opening bracket.
    pub(super) fn earlier(&mut self, place: Place) -> Parsed<Typed> {
        let found = self.look_back("earlier")?;
        let LookBack { slot, index, .. } = self.look_backs[found];
        let counted = if let Token::Quoted(label) = self.peek().clone() {
            self.next += 1;
            label
        } else {
            let missing = self.expected("an integer, or a word in quotes");
            self.operand()?.whole()?.constant().ok_or(missing)?.to_string()
        };
        self.names[slot].decimals = 0;
        self.names[slot].bounds = Interval::new(0, self.names[index].bounds.high - 1);
        self.look_backs[found].argument = Some((place, Argument::Counted(counted)));
        Ok(Typed::number(Expression::Name(slot), 0, place))
    }

    /// Takes the name and its comma. Returns which of the uses this is.
    fn look_back(&mut self, function: &str) -> Parsed<usize> {
        let found = self.look_backs.iter().rposition(|it| it.token == self.next);
        let Some(found) = found.filter(|_| !self.is_in_sum) else {
            return Err(self.expected("the name of a single number in this `repeat`"));
        };
        self.names[self.look_backs[found].slot].text = format!("{function}({})", self.new_name()?);
        self.expect(",").map(|()| found)
    }

    /// As the `repeat` with this index closes.
    pub(super) fn finish_look_backs(&mut self, index: Slot, body: &[Part]) -> Parsed<Vec<Carried>> {
        let mut carried = Vec::new();
        for look_back in self.look_backs.extract_if(.., |it| it.index == index).collect_vec() {
            let LookBack { token, slot, argument: Some((place, argument)), .. } = look_back else {
                continue;
            };
            let mut items = own_parts(body);
            let wanted = &self.tokens[token].0;
            items.retain(
                |item| matches!(wanted, Token::Word(it) if *it == self.names[item.slot].text),
            );
            carried.push(match argument {
                Argument::First(first) => self.last_of(&items, slot, first, place)?,
                Argument::Counted(text) => {
                    let counted =
                        items.iter().filter_map(|item| number_for(item, &text)).collect_vec();
                    if counted.is_empty() {
                        return place.refuse("expected a single item that can have that value");
                    }
                    Carried { slot, first: 0.into(), carry: Carry::Count(counted) }
                }
            });
        }
        Ok(carried)
    }

    fn last_of(
        &mut self,
        items: &[&Part],
        slot: Slot,
        first: Expression,
        place: Place,
    ) -> Parsed<Carried> {
        let names = || items.iter().map(|item| &self.names[item.slot]);
        let wanted = (Content::Numbers, 0, self.names[slot].decimals);
        if items.is_empty() || names().any(|it| (it.content, it.depth, it.decimals) != wanted) {
            return place.refuse("expected the name of a single number in `previous`");
        }
        self.names[slot].bounds =
            names().map(|it| it.bounds).fold(self.bounds(&first), Interval::join);
        Ok(Carried { slot, first, carry: Carry::Last(items.iter().map(|it| it.slot).collect()) })
    }
}

/// The item's slot, and the number that it holds where the input has `text`.
fn number_for(part: &Part, text: &str) -> Option<(Slot, i128)> {
    let Kind::Numbers(item) = &part.kind else { return None };
    let number = match &item.element.spelling {
        Spelling::Labels(labels) => labels.iter().position(|label| label == text)? as i128,
        Spelling::Decimals(0) => text.parse().ok()?,
        Spelling::Decimals(_) => return None,
    };
    item.count.is_none().then_some((part.slot, number))
}

/// The parts of a block and of its choices, but not of its repeats.
fn own_parts(block: &[Part]) -> Vec<&Part> {
    let parts = block.iter().flat_map(|part| match &part.kind {
        Kind::Choose(choices) => choices.iter().flat_map(|choice| own_parts(choice)).collect(),
        _ => vec![part],
    });
    parts.collect()
}
