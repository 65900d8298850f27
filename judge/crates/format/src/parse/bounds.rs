//! Conditions from outside the format, such as a subtask's `n <= 1000`.
//!
//! A limit on one name narrows its range, and so holds for each value of an array. Any other
//! condition becomes a `require` in each block that declares one of its names.

use std::mem;

use super::lexer::{self, Token};
use super::{Parsed, Parser};
use crate::Mistake;
use crate::expression::Operator::{Add, Max, Min, Subtract};
use crate::interval::Knowledge;
use crate::syntax::{Kind, Meaning, Number, Place, Sieve, Spelling};

pub(super) struct Bound {
    place: Place,
    /// Its first token.
    start: usize,
    has_narrowed: bool,
    is_required: bool,
    /// The reading that came furthest.
    mistake: Option<Mistake>,
}

impl Parser {
    /// Their tokens go after the end of the file, where no line of the format is looked for.
    pub(super) fn append_bounds(&mut self, bounds: &[String]) -> Parsed<()> {
        for bound in bounds {
            self.lines.push(bound.clone());
            let line = self.lines.len();
            let lexed = lexer::lex(&self.lines[line - 1..]).map_err(|it| Mistake { line, ..it })?;
            let place = Place { line, column: 1 };
            let start = self.tokens.len();
            self.extra_bounds.push(Bound {
                place,
                start,
                has_narrowed: false,
                is_required: false,
                mistake: None,
            });
            self.tokens.extend(lexed.tokens.into_iter().map(|(it, at)| (it, Place { line, ..at })));
        }
        Ok(())
    }

    pub(super) fn narrow_to_bounds(&mut self, name: &str, number: &mut Number) -> Parsed<()> {
        let (&Spelling::Decimals(decimals), Meaning::Plain, Sieve::All | Sieve::Prime) =
            (&number.spelling, number.meaning, &number.sieve)
        else {
            return Ok(());
        };
        for index in 0..self.extra_bounds.len() {
            let limit = self.read_bound(index, |parser| {
                parser.expect(name)?;
                let sign = ["<=", "<", ">=", ">", "=="].into_iter().find(|sign| parser.take(sign));
                Ok((sign.ok_or_else(|| parser.expected("a comparison"))?, parser.number()?))
            });
            let Ok((sign, limit)) = limit else { continue };
            let below = limit.rounded_down(decimals);
            let above = limit.rounded_up(decimals);
            for range in &mut number.ranges {
                match sign {
                    "<" => range.high = Min.of(&range.high, Subtract.of(&above, 1)),
                    "<=" | "==" => range.high = Min.of(&range.high, &below),
                    _ => {}
                }
                match sign {
                    ">" => range.low = Max.of(&range.low, Add.of(&below, 1)),
                    ">=" | "==" => range.low = Max.of(&range.low, &above),
                    _ => {}
                }
            }
            number.ranges.retain(|range| !self.range_bounds(range).is_empty());
            if number.ranges.is_empty() {
                return self.extra_bounds[index]
                    .place
                    .refuse(format!("no value of `{name}` is left"));
            }
            self.extra_bounds[index].has_narrowed = true;
        }
        Ok(())
    }

    /// Called as a block of lines ends.
    pub(super) fn require_bounds(&mut self) -> Parsed<()> {
        for index in 0..self.extra_bounds.len() {
            if self.extra_bounds[index].has_narrowed {
                continue;
            }
            match self.read_bound(index, Self::condition) {
                Ok(condition) => {
                    let frame = self.frame();
                    if frame.visible.iter().chain(&frame.gathered).any(|&it| condition.mentions(it))
                    {
                        self.extra_bounds[index].is_required = true;
                        self.add_part(self.extra_bounds[index].place, |_, _| {
                            Ok(Kind::Require(condition))
                        })?;
                    }
                }
                Err(mistake) => {
                    let furthest = &mut self.extra_bounds[index].mistake;
                    if furthest.as_ref().is_none_or(|other| other.column <= mistake.column) {
                        *furthest = Some(mistake);
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn finish_bounds(&mut self) -> Parsed<()> {
        let unused = self.extra_bounds.iter_mut().find(|it| !it.has_narrowed && !it.is_required);
        unused.map_or(Ok(()), |bound| {
            let nameless = Mistake::at(bound.place, "expected a name from the format");
            Err(bound.mistake.take().unwrap_or(nameless))
        })
    }

    /// What `read` makes of the whole of a bound, with the names that are known here.
    fn read_bound<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let resume = mem::replace(&mut self.next, self.extra_bounds[index].start);
        let reading = read(self).and_then(|value| match self.peek_at(1) {
            Token::EndOfFile => Ok(value),
            _ => Err(self.expected("the end of the bound")),
        });
        self.next = resume;
        reading
    }
}
