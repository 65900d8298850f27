//! `sum` lines, which speak of names in blocks that have ended or not yet begun.
//!
//! They are found first. Then, as each block ends, every `sum` line is read with that block's
//! names in sight. If it uses one of them, the block gets a part that adds to the sum.

use std::mem;

use super::expressions::Typed;
use super::lexer::Token;
use super::{Parsed, Parser};
use crate::Mistake;
use crate::expression::Expression;
use crate::interval::Interval;
use crate::syntax::{Kind, Place, Slot, Sum};

const MOST_SUMS: usize = 32;

pub(super) struct SumLine {
    place: Place,
    /// The token after `sum`.
    start: usize,
    total: Slot,
    reserved: Slot,
    /// Once some block has added to it.
    sum: Option<Sum>,
    /// The reading that came furthest.
    mistake: Option<Mistake>,
}

impl Parser {
    pub(super) fn find_sums(&mut self) -> Parsed<()> {
        let mut starts_line = true;
        while *self.peek() != Token::EndOfFile {
            if starts_line && self.is_at_keyword("sum") {
                let place = self.place();
                let start = self.next + 1;
                if self.sums.len() == MOST_SUMS {
                    return place.refuse(format!("expected at most {MOST_SUMS} sums"));
                }
                let total = self.new_slot("", Interval::only(0))?;
                let reserved = self.new_slot("", Interval::only(0))?;
                self.sums.push(SumLine { place, start, total, reserved, sum: None, mistake: None });
            }
            starts_line = matches!(self.peek(), Token::EndOfLine | Token::Symbol("{"));
            self.next += 1;
        }
        self.next = 0;
        Ok(())
    }

    pub(super) fn skip_sum(&mut self) {
        while !self.is_at_end_of_line() {
            self.next += 1;
        }
    }

    /// Called as a block ends.
    pub(super) fn add_sums_to_block(&mut self) -> Parsed<()> {
        for index in 0..self.sums.len() {
            let resume = mem::replace(&mut self.next, self.sums[index].start);
            self.is_in_sum = true;
            let reading = self.term_and_limit();
            self.next = resume;
            self.is_in_sum = false;
            match reading {
                Ok((term, limit)) => self.add_tally(index, &term, &limit)?,
                Err(mistake) => {
                    let furthest = &mut self.sums[index].mistake;
                    if furthest.as_ref().is_none_or(|other| other.column < mistake.column) {
                        *furthest = Some(mistake);
                    }
                }
            }
        }
        for index in mem::take(&mut self.frame().ending_sums) {
            self.add_part(self.sums[index].place, |_, _| Ok(Kind::Total(index)))?;
        }
        Ok(())
    }

    fn term_and_limit(&mut self) -> Parsed<(Typed, Typed)> {
        let term = self.number()?;
        self.expect("<=")?;
        let limit = self.number()?;
        if self.is_at_end_of_line() {
            Ok((term, limit))
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    fn add_tally(&mut self, index: usize, term: &Typed, limit: &Typed) -> Parsed<()> {
        let SumLine { place, total, reserved, .. } = self.sums[index];
        let decimals = self.sums[index].sum.as_ref().map_or(term.decimals, |sum| sum.decimals);
        let term = term.rounded_down(decimals);
        let limit = limit.rounded_down(decimals);
        if self.depth_of(&term) != self.frames.len() - 1 {
            return Ok(());
        }
        // A limit that names a value holds for each block that has such a value.
        let owner = self.depth_of(&limit);
        match &self.sums[index].sum {
            Some(sum) if sum.limit != limit => return Ok(()),
            Some(_) => {}
            None => {
                self.frames[owner].ending_sums.push(index);
                self.sums[index].sum = Some(Sum { place, limit, decimals, total, reserved });
            }
        }
        self.add_part(place, |_, _| Ok(Kind::Tally(index, term)))
    }

    /// The innermost block that holds one of its names.
    fn depth_of(&self, expression: &Expression) -> usize {
        let mut frames = self.frames.iter();
        frames
            .rposition(|frame| frame.visible.iter().any(|&slot| expression.mentions(slot)))
            .unwrap_or(0)
    }

    pub(super) fn finish_sums(&mut self) -> Parsed<Vec<Sum>> {
        let finish = |line: SumLine| {
            let unused = || Mistake::at(line.place, "expected a name from inside a `repeat`");
            line.sum.ok_or_else(|| line.mistake.unwrap_or_else(unused))
        };
        self.sums.drain(..).map(finish).collect()
    }
}
