//! Mending the blocks of `repeat` and `choose`.

use std::collections::HashSet;
use std::hash::BuildHasher;

use itertools::Itertools;

use super::{Mender, graphs, resize};
use crate::expression::Undefined;
use crate::figure;
use crate::hash::Quick;
use crate::repair::Purpose;
use crate::scope::Scope;
use crate::syntax::{Figure, Kind, Part, Repeat, Structure};
use crate::value::{Block, Value, ends};

/// How often a block that a repair has made like another is changed.
const TRIES_FOR_A_NEW_BLOCK: usize = 30;

impl Mender<'_> {
    pub(super) fn repeat(
        &mut self,
        part: &Part,
        repeat: &Repeat,
        blocks: &mut Vec<Block>,
    ) -> Option<()> {
        let count = &repeat.count.low;
        if repeat.is_open {
            self.allow_lengths(&repeat.count)?;
            let earlier = self.made.take();
            let length = self.shorten(part.slot, blocks.len() as i128);
            resize(blocks, usize::try_from(length).ok()?, self.made)?;
            self.made = earlier;
        } else if let Some(graph) = repeat.graph() {
            let vertices = self.count(&graph.vertices);
            let edges = self.count(count)?;
            if let Some(cut) = self.cut_of(&graph.vertices) {
                graphs::cut_vertices(graph, blocks, cut);
            } else if let Some(cut) = self.cut_of(count) {
                graphs::cut_edges(graph, blocks, vertices, cut);
            }
            // The edges that are left decide their count, where it is a value of its own.
            match count.slots().into_iter().max().filter(|&slot| !graph.vertices.mentions(slot)) {
                Some(slot) if self.made.is_some() && blocks.len() != edges => {
                    self.recounts.push((slot, blocks.len() as i128 - edges as i128));
                }
                _ => resize(blocks, edges, None)?,
            }
        } else {
            self.resize(blocks, count)?;
        }
        self.each_block(repeat, blocks)?;
        match repeat.structure {
            Structure::Matrix { .. } => mend_matrix(repeat, blocks, self.shop.scope).ok()?,
            Structure::Figure(figure) => self.figure(figure, repeat, blocks)?,
            _ => {}
        }
        self.shop.scope.finish_repeat(part, repeat, blocks);
        Some(())
    }

    fn each_block(&mut self, repeat: &Repeat, blocks: &mut [Block]) -> Option<()> {
        let must_differ = repeat.is_distinct && self.shop.purpose != Purpose::Shrinking;
        let mut seen = HashSet::with_hasher(Quick);
        self.shop.scope.start_repeat(repeat).ok()?;
        for index in 0..blocks.len() {
            self.shop.scope.start_block(repeat, &blocks[..index]);
            let block = &mut blocks[index];
            let mark = self.shop.scope.sets.mark();
            self.block(&repeat.body, block)?;
            let mut tries = 0..TRIES_FOR_A_NEW_BLOCK;
            while must_differ && !seen.insert(Quick.hash_one(repeat.key_of(block))) {
                tries.next()?;
                self.shop.scope.sets.undo_to(mark);
                let part = self.shop.random.below(block.len());
                block[part] = Value::Nothing;
                self.block(&repeat.body, block)?;
            }
        }
        Some(())
    }

    /// Points that no longer form their figure give way to the smallest that do.
    fn figure(&mut self, figure: Figure, repeat: &Repeat, blocks: &mut [Block]) -> Option<()> {
        let is_figure = |blocks: &[Block]| {
            figure::check(figure, &blocks.iter().map(ends).collect_vec()).is_ok()
        };
        if is_figure(blocks) {
            return Some(());
        }
        // It may only have been mirrored.
        blocks.reverse();
        if figure.is_polygon && is_figure(blocks) {
            return Some(());
        }
        let Kind::Numbers(coordinate) = &repeat.body[0].kind else { return None };
        let range = self.shop.scope.interval(&coordinate.element.ranges[0]).ok()?;
        let points = figure::smallest(figure, blocks.len(), range)?;
        for (block, point) in blocks.iter_mut().zip(points) {
            block[..2].clone_from_slice(&point.map(Value::Number));
        }
        Some(())
    }

    /// A line that the blocks before it no longer allow, as when its set is empty, gives way to another.
    pub(super) fn choose(
        &mut self,
        choices: &[Vec<Part>],
        index: &mut u32,
        block: &mut Block,
    ) -> Option<()> {
        let mark = self.shop.scope.sets.mark();
        if self.block(&choices[*index as usize], block).is_some() {
            return Some(());
        }
        *index = choices.iter().position(|choice| {
            self.shop.scope.sets.undo_to(mark);
            *block = vec![Value::Nothing; choice.len()];
            self.block(choice, block).is_some()
        })? as u32;
        Some(())
    }
}

/// Fills the diagonal, and mirrors what is above it, where the matrix asks for that.
pub(crate) fn mend_matrix(
    repeat: &Repeat,
    rows: &mut [Block],
    scope: &Scope,
) -> Result<(), Undefined> {
    let (Structure::Matrix { is_symmetric }, Kind::Numbers(item)) =
        (&repeat.structure, &repeat.body[0].kind)
    else {
        return Ok(());
    };
    let diagonal =
        item.element.diagonal.as_ref().map(|(_, value)| scope.evaluate(value)).transpose()?;
    let mut rows = rows.iter_mut().map(|row| row[0].numbers_mut()).collect_vec();
    super::mend_square(&mut rows, *is_symmetric, diagonal);
    Ok(())
}
