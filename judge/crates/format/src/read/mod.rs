//! From an input to its tree of values, checking everything on the way.

mod conditions;
mod cursor;
pub(super) mod graphs;
mod grids;
mod items;
mod numbers;
mod repeats;
mod reread;

use std::mem;

use super::expression::{Expression, Undefined};
use super::scope::Scope;
use super::syntax::{Kind, Part, Spelling};
use super::value::{Block, Value};
use super::{Invalid, Syntax};
use cursor::Cursor;
use judge_text::{BYTE_ORDER_MARK, escape, shorten};

/// Blocks that hold no value, such as a lone `require`, cost time and memory but no input.
const MOST_EMPTY_BLOCKS: usize = 4_000_000;

/// Boxed to keep results small; `None` while the reader is only trying something out.
type Read<T> = Result<T, Option<Box<Invalid>>>;

pub(super) fn read(syntax: &Syntax, text: &[u8]) -> Result<Block, Invalid> {
    let mut reader = Reader {
        syntax,
        cursor: Cursor::new(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)),
        scope: Scope::new(syntax),
        tallies: Vec::new(),
        is_trying: false,
        empty_blocks: 0,
    };
    reader.whole().map_err(|invalid| *invalid.expect("only a trial fails without a reason"))
}

struct Reader<'a> {
    syntax: &'a Syntax,
    cursor: Cursor<'a>,
    scope: Scope,
    /// Each addition to a sum: the sum's index, its new total, and the line.
    tallies: Vec<(usize, i128, usize)>,
    /// Most choices do not fit, so no time is spent on saying why.
    is_trying: bool,
    empty_blocks: usize,
}

/// What comes after a block of the format.
#[derive(Clone, Copy)]
struct Sequel<'a> {
    parts: &'a [Part],
    outer: Option<&'a Sequel<'a>>,
}

impl<'a> Sequel<'a> {
    /// From the next part that reads something.
    fn next_parts(&self) -> Option<&'a [Part]> {
        let is_silent =
            |part: &Part| matches!(part.kind, Kind::Require(_) | Kind::Tally(..) | Kind::Total(_));
        match self.parts.iter().position(|part| !is_silent(part)) {
            Some(start) => Some(&self.parts[start..]),
            None => self.outer?.next_parts(),
        }
    }
}

impl Reader<'_> {
    fn whole(&mut self) -> Read<Block> {
        let body = &self.syntax.body;
        let values = self.block(body, None)?;
        match (self.cursor.token(), body.last()) {
            (Some(token), Some(last)) => {
                self.fail(last, || format!("expected the end of the input, found {}", quote(token)))
            }
            _ => Ok(values),
        }
    }

    fn block(&mut self, parts: &[Part], outer: Option<&Sequel>) -> Read<Block> {
        let mut values = Vec::with_capacity(parts.len());
        for (index, part) in parts.iter().enumerate() {
            let sequel = || Sequel { parts: &parts[index + 1..], outer };
            values.push(match &part.kind {
                Kind::Numbers(item) => self.numbers(part, item)?,
                Kind::Words(item) => self.words(part, item)?,
                Kind::Grid(grid) => self.grid(part, grid)?,
                Kind::Repeat(repeat) => self.repeat(part, repeat, &sequel())?,
                Kind::Choose(choices) => self.choose(choices, &sequel())?,
                Kind::Require(condition) => self.require(part, condition)?,
                Kind::Tally(sum, term) => self.tally(part, *sum, term)?,
                Kind::Total(sum) => self.total(part, *sum)?,
            });
        }
        Ok(values)
    }

    fn count_if_empty(&mut self, part: &Part, is_empty: bool) -> Read<()> {
        self.empty_blocks += usize::from(is_empty);
        if self.empty_blocks <= MOST_EMPTY_BLOCKS {
            return Ok(());
        }
        self.fail(part, || format!("the count in `{}` is too large", self.syntax.quote(part.place)))
    }

    fn choose(&mut self, choices: &[Vec<Part>], sequel: &Sequel) -> Read<Value> {
        for (index, choice) in choices.iter().enumerate() {
            if let Some(block) = self.attempt(|reader| reader.block(choice, Some(sequel))) {
                return Ok(Value::Chosen(index as u32, block));
            }
        }
        if self.is_trying {
            return Err(None);
        }
        // The choice that came furthest is probably the one that was meant.
        let start = self.cursor;
        let mark = self.scope.sets.mark();
        let failures = choices.iter().rev().filter_map(|choice| {
            self.cursor = start;
            self.scope.sets.undo_to(mark);
            let invalid = self.block(choice, Some(sequel)).err()??;
            Some((self.cursor.offset, invalid))
        });
        Err(failures.max_by_key(|(offset, _)| *offset).map(|(_, mut invalid)| {
            invalid.message.push_str(", and no other choice fits");
            invalid
        }))
    }

    /// Undoes what `read` did, should it fail.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Option<T> {
        let cursor = self.cursor;
        let tallies = self.tallies.len();
        let totals = self.scope.values[..self.syntax.sum_slots()].to_vec();
        let mark = self.scope.sets.mark();
        let was_trying = mem::replace(&mut self.is_trying, true);
        let result = read(self).ok();
        self.is_trying = was_trying;
        if result.is_none() {
            self.cursor = cursor;
            self.tallies.truncate(tallies);
            self.scope.sets.undo_to(mark);
            self.scope.values[..totals.len()].copy_from_slice(&totals);
        }
        result
    }

    fn tally(&mut self, part: &Part, sum: usize, term: &Expression) -> Read<Value> {
        let slot = self.syntax.sums[sum].total;
        self.scope.values[slot] =
            self.scope.values[slot].saturating_add(self.evaluate(part, term)?);
        self.tallies.push((sum, self.scope.values[slot], self.cursor.token_line));
        Ok(Value::Nothing)
    }

    fn total(&mut self, part: &Part, index: usize) -> Read<Value> {
        let sum = &self.syntax.sums[index];
        let limit = self.evaluate(part, &sum.limit)?;
        let total = mem::take(&mut self.scope.values[sum.total]);
        if total <= limit {
            return Ok(Value::Nothing);
        }
        let own = self.tallies.iter().rev().filter(|tally| tally.0 == index);
        let crossing = own.take_while(|tally| tally.1 > limit).last();
        self.fail_at(crossing.map_or(self.cursor.token_line, |tally| tally.2), part, || {
            let [total, limit] = [total, limit].map(|it| Spelling::Decimals(sum.decimals).show(it));
            format!("`{}` fails: the sum is {total}, above {limit}", self.syntax.quote(part.place))
        })
    }

    #[inline]
    fn evaluate(&self, part: &Part, expression: &Expression) -> Read<i128> {
        match self.scope.evaluate(expression) {
            Ok(value) => Ok(value),
            Err(why) => self.undefined(part, why),
        }
    }

    fn undefined<T>(&self, part: &Part, why: Undefined) -> Read<T> {
        self.fail(part, || format!("{why} in `{}`", self.syntax.quote(part.place)))
    }

    fn count(&self, part: &Part, expression: &Expression) -> Read<i128> {
        match self.evaluate(part, expression)? {
            count @ 0.. => Ok(count),
            count => self.fail(part, || {
                format!("the count in `{}` is {count}, below 0", self.syntax.quote(part.place))
            }),
        }
    }

    fn fail<T>(&self, part: &Part, message: impl FnOnce() -> String) -> Read<T> {
        self.fail_at(self.cursor.token_line, part, message)
    }

    #[cold]
    fn fail_at<T>(&self, line: usize, part: &Part, message: impl FnOnce() -> String) -> Read<T> {
        let invalid = || Invalid { line, format_line: part.place.line, message: message() };
        Err((!self.is_trying).then(|| Box::new(invalid())))
    }
}

fn quote(token: &[u8]) -> String {
    format!("`{}`", shorten(&escape(&token[..token.len().min(200)]), 45))
}
