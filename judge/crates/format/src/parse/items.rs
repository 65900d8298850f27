//! The items of a line.

use super::lexer::Token;
use super::{Parsed, Parser};
use crate::Mistake;
use crate::expression::{Expression, Operator};
use crate::interval::{Interval, Knowledge};
use crate::syntax::{
    Content, Kind, LineItem, Meaning, Number, Part, Place, Range, Slot, Spelling, Word,
};

impl<Element> LineItem<Element> {
    pub(super) fn new(element: Element, count: Option<Expression>) -> Self {
        Self { element, count, is_distinct: false, is_sorted: false, ends_line: false }
    }
}

impl Parser {
    /// The items up to the end of the line, each after a comma.
    pub(super) fn further_items(&mut self) -> Parsed<()> {
        while self.take(",") {
            if let Some(Part { kind: Kind::Words(item), .. }) = self.frame().parts.last()
                && item.element.is_text
            {
                return Err(self.expected("the end of the line, to which a `text` runs"));
            }
            self.item()?;
        }
        match self.frame().parts.last_mut().map(|part| &mut part.kind) {
            Some(Kind::Numbers(item)) => item.ends_line = true,
            Some(Kind::Words(item)) => item.ends_line = true,
            _ => {}
        }
        for (place, condition) in std::mem::take(&mut self.pending_totals) {
            self.add_part(place, |_, _| Ok(Kind::Require(condition)))?;
        }
        if self.is_at_end_of_line() {
            Ok(())
        } else if self.is_at(0, "<=") || self.is_at(0, "<") {
            Err(self.expected("limits in the form `n: 1..100`"))
        } else {
            Err(self.expected("`,` or the end of the line"))
        }
    }

    pub(super) fn item(&mut self) -> Parsed<()> {
        let place = self.place();
        let (name, count) = self.name_and_count()?;
        let is_at = |keyword| self.is_at(0, keyword) && !self.is_at(1, "..");
        let is_pattern = self.is_at_opening("pattern");
        if is_at("word") || is_at("text") || is_pattern {
            let word = if is_pattern { self.pattern()? } else { self.word(count.is_some())? };
            let mut item = LineItem::new(word, count);
            self.array_options(&mut item)?;
            if self.is_at(0, "into") || self.is_at(0, "new") {
                return Err(
                    self.expected("`,` or the end of the line, since a set holds only numbers")
                );
            }
            return self.add_words(&name, place, item);
        }
        let number = if is_at("permutation") {
            let count = count
                .as_ref()
                .ok_or_else(|| Mistake::at(place, "expected a count, as in `p[n]: permutation`"))?;
            self.next += 1;
            Number::index(self.first_number()?.unwrap_or(1), count, Meaning::Permutation)
        } else if matches!(self.peek(), Token::Quoted(_)) {
            self.labels()?
        } else if let Some(member) = self.member()? {
            member
        } else {
            self.ranges()?
        };
        let is_distinct = number.meaning == Meaning::Permutation;
        let mut item = LineItem { is_distinct, ..LineItem::new(number, count) };
        self.number_options(&mut item)?;
        self.narrow_to_bounds(&name, &mut item.element)?;
        let slot = self.add_numbers(&name, place, item)?;
        self.names[slot].has_table =
            self.pending_totals.iter().any(|(_, total)| total.mentions(slot));
        Ok(())
    }

    pub(super) fn add_numbers(
        &mut self,
        name: &str,
        place: Place,
        item: LineItem<Number>,
    ) -> Parsed<Slot> {
        let number = &item.element;
        let diagonal = number.diagonal.iter().map(|(_, value)| self.bounds(value));
        let ranges = number.ranges.iter().map(|range| self.range_bounds(range)).chain(diagonal);
        let (content, bounds, decimals) = match &number.spelling {
            Spelling::Decimals(decimals) => {
                (Content::Numbers, ranges.reduce(Interval::join), *decimals)
            }
            Spelling::Labels(labels) => {
                let lengths = labels.iter().map(|label| label.chars().count() as i128);
                (Content::Labels, lengths.map(Interval::only).reduce(Interval::join), 0)
            }
        };
        let slot =
            self.declare(name, content, bounds.unwrap_or(Interval::ALL), item.count.is_some())?;
        let variety = Operator::Add.of(number.choices(), i128::from(number.diagonal.is_some()));
        self.set_size(slot, item.count.as_ref().unwrap_or(&1.into()), &variety);
        self.names[slot].decimals = decimals;
        self.frame().parts.push(Part { slot, place, kind: Kind::Numbers(item) });
        Ok(slot)
    }

    fn add_words(&mut self, name: &str, place: Place, item: LineItem<Word>) -> Parsed<()> {
        let word = &item.element;
        let slot = self.declare(
            name,
            Content::Words,
            self.range_bounds(&word.length),
            item.count.is_some(),
        )?;
        let size = match (&item.count, word.length.exact()) {
            (Some(count), _) => Operator::Multiply.of(count, &word.length.high),
            (None, Some(length)) => length.clone(),
            (None, None) => Expression::Name(slot),
        };
        let letters = word.class.members.len() + usize::from(word.first.is_some());
        self.set_size(slot, &size, &(letters as i128).into());
        self.frame().parts.push(Part { slot, place, kind: Kind::Words(item) });
        Ok(())
    }

    /// `bounds` are those of one number, or of the length of one word.
    pub(super) fn declare(
        &mut self,
        name: &str,
        content: Content,
        bounds: Interval,
        is_array: bool,
    ) -> Parsed<Slot> {
        let slot = self.new_slot(name, if is_array { Interval::ALL } else { bounds })?;
        self.names[slot].element_bounds = is_array.then_some(bounds);
        self.names[slot].content = content;
        self.names[slot].depth = usize::from(is_array) + usize::from(content.is_letters());
        self.frame().visible.push(slot);
        Ok(slot)
    }

    pub(super) fn set_size(&mut self, slot: Slot, size: &Expression, variety: &Expression) {
        self.names[slot].size = self.simple_size(size, slot + 1);
        self.names[slot].variety = self.simple_size(variety, slot + 1);
    }

    /// `name:`, `name[COUNT]:` or nothing.
    fn name_and_count(&mut self) -> Parsed<(String, Option<Expression>)> {
        let ends_item = |ahead| {
            matches!(self.peek_at(ahead), Token::EndOfLine | Token::EndOfFile | Token::Symbol(".."))
        };
        let has_count = |start| {
            let mut ahead = (start..).take_while(|&ahead| !ends_item(ahead));
            self.is_at(start, "[") && ahead.any(|at| self.is_at(at, "]") && self.is_at(at + 1, ":"))
        };
        let name = match self.peek() {
            Token::Word(word) if self.is_at(1, ":") || has_count(1) => word.clone(),
            Token::Word(word) if self.look_up_anywhere(word).is_none() && self.is_at(1, "[") => {
                word.clone()
            }
            _ if has_count(0) => String::new(),
            Token::Word(word)
                if self.look_up(word).is_none() && self.starts_without_colon(word) =>
            {
                self.next += 1;
                return Err(self.expected("`:` after the name"));
            }
            _ => return Ok((String::new(), None)),
        };
        self.next += usize::from(!name.is_empty());
        let mut count = None;
        if self.take("[") {
            count = Some(self.count()?);
            self.expect("]")?;
            if self.is_at(0, "[") {
                return Err(self.expected("`:`, with a matrix written as `a: matrix n m 0..9`"));
            }
        }
        self.expect(":").map(|()| (name, count))
    }

    fn starts_without_colon(&self, word: &str) -> bool {
        !["word", "text", "pattern"].contains(&word)
            && matches!(self.peek_at(1), Token::Number(..) | Token::Quoted(_) | Token::Symbol("="))
    }

    pub(super) fn array_options<Element>(&mut self, item: &mut LineItem<Element>) -> Parsed<()> {
        while self.is_at(0, "distinct") || self.is_at(0, "sorted") {
            if item.count.is_none() {
                return Err(self.expected("`,` or the end of the line, since this is no array"));
            }
            item.is_distinct |= self.take("distinct");
            item.is_sorted |= self.take("sorted");
        }
        Ok(())
    }

    pub(super) fn count(&mut self) -> Parsed<Expression> {
        let place = self.place();
        let count = self.integer()?;
        if self.bounds(&count).high < 0 {
            return place.refuse("this count is always negative");
        }
        Ok(count)
    }

    /// An expression or `LO..HI`, and whether it was the second.
    pub(super) fn count_or_range(&mut self) -> Parsed<(Range, bool)> {
        let place = self.place();
        let low = self.count()?;
        if !self.take("..") {
            return Ok((Range::only(low), false));
        }
        let high = self.count()?;
        Ok((self.checked_range(Range { low, high }, place)?, true))
    }

    pub(super) fn checked_range(&self, range: Range, place: Place) -> Parsed<Range> {
        if self.range_bounds(&range).is_empty() {
            return place.refuse("this range is always empty: expected LO <= HI");
        }
        Ok(range)
    }
}
