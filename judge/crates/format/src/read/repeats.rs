//! Reading the blocks of a `repeat`, and checking what they form together.

use itertools::Itertools;

use super::{Read, Reader, Sequel, graphs};
use crate::error::Flaw;
use crate::figure;
use crate::hash::first_repeat;
use crate::syntax::{Kind, Part, Repeat, Structure};
use crate::value::{Block, Value, ends};

impl Reader<'_> {
    pub(super) fn repeat(&mut self, part: &Part, repeat: &Repeat, sequel: &Sequel) -> Read<Value> {
        let most = self.count(part, &repeat.count.high)?;
        let least = self.evaluate(part, &repeat.count.low)?;
        let next = sequel.next_parts().filter(|_| repeat.is_open);
        let last_line = next.and_then(literal_line);
        let mut blocks = Vec::new();
        let mut lines = Vec::new();
        self.scope.start_repeat(repeat).or_else(|why| self.undefined(part, why))?;
        loop {
            self.scope.start_block(repeat, &blocks);
            let start = self.cursor.offset;
            let is_full = blocks.len() as i128 == most;
            let block = if !repeat.is_open || next.is_some() && last_line.is_none() {
                match (is_full, (blocks.len() as i128) < least) {
                    (true, _) => break,
                    (_, true) => self.block(&repeat.body, Some(sequel))?,
                    _ => match self.attempt(|reader| reader.block(&repeat.body, Some(sequel))) {
                        Some(block) => block,
                        None => break,
                    },
                }
            } else if !self.cursor.has_token() || last_line.map_or(is_full, |line| self.is_at(line))
            {
                break;
            } else if is_full {
                self.cursor.token();
                return self.fail(part, || format!("there are more than {most} blocks"));
            } else {
                self.block(&repeat.body, Some(sequel))?
            };
            self.count_if_empty(part, self.cursor.offset == start)?;
            blocks.push(block);
            lines.push(self.cursor.token_line);
        }
        if (blocks.len() as i128) < least {
            let found = blocks.len();
            return self.fail(part, || format!("expected at least {least} blocks, found {found}"));
        }
        if repeat.is_distinct
            && let Some([first, second]) = first_repeat(blocks.iter().map(|it| repeat.key_of(it)))
        {
            let message = || format!("this repeats line {}, but must be distinct", lines[first]);
            return self.fail_at(lines[second], part, message);
        }
        let checked = match &repeat.structure {
            Structure::Graph(graph) => {
                let goal = graph.goal.as_ref().map(|goal| self.evaluate(part, goal)).transpose()?;
                let edges = blocks.iter().map(ends).collect_vec();
                graphs::check(graph, self.count(part, &graph.vertices)?, goal, &edges)
            }
            Structure::Figure(figure) => {
                figure::check(*figure, &blocks.iter().map(ends).collect_vec())
            }
            Structure::Matrix { is_symmetric: true } => check_symmetry(&blocks),
            Structure::Matrix { .. } | Structure::Plain => Ok(()),
        };
        if let Err((block, message)) = checked {
            let line = block.map_or(self.cursor.token_line, |block| lines[block]);
            return self.fail_at(line, part, || message);
        }
        self.scope.finish_repeat(part, repeat, &blocks);
        Ok(Value::Blocks(blocks))
    }

    fn is_at(&mut self, line: &[Part]) -> bool {
        let before = self.cursor;
        let fits = self.attempt(|reader| reader.block(line, None)).is_some();
        self.cursor = before;
        fits
    }
}

/// The first row of a square matrix that differs from its column.
fn check_symmetry(rows: &[Block]) -> Result<(), Flaw> {
    let cell = |row: usize, column: usize| rows[row][0].numbers()[column];
    let mut below = (0..rows.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
    match below.find(|&(row, column)| cell(row, column) != cell(column, row)) {
        Some((row, column)) => Err((Some(row), super::grids::asymmetry(row, column))),
        None => Ok(()),
    }
}

/// The first line of `parts`, if it can be written in one way only.
fn literal_line(parts: &[Part]) -> Option<&[Part]> {
    for (index, part) in parts.iter().enumerate() {
        let Kind::Numbers(item) = &part.kind else { return None };
        let [range] = &item.element.ranges[..] else { return None };
        range.exact()?.constant()?;
        if item.ends_line {
            return Some(&parts[..=index]);
        }
    }
    None
}
