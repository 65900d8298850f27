//! Drawing the blocks of a `repeat`.

use std::collections::HashSet;
use std::hash::BuildHasher;

use super::blocks::is_flat;
use super::pace::Pace;
use super::plan::{Counts, Split};
use super::{DeadEnd, Generated, Generator};
use crate::hash::Quick;
use crate::implied::{Narrower, Role};
use crate::interval::{Interval, Knowledge};
use crate::mend::mend_matrix;
use crate::syntax::{Part, Repeat, Slot, Structure};
use crate::value::{Block, Value};

/// After so many blocks in a row that are not new, few can be left.
const TRIES_FOR_A_NEW_BLOCK: u32 = 60;

/// How the blocks of one `repeat` draw on a `sum`.
struct Budget {
    total: Slot,
    reserved: Slot,
    /// What the repeats around this one keep back.
    reserved_outside: i128,
    limit: i128,
    /// What one block takes at the least.
    least: i128,
    is_even: bool,
}

impl Generator<'_> {
    pub(super) fn repeat(&mut self, part: &Part, repeat: &Repeat) -> Generated<Value> {
        let least = self.evaluate(part, &repeat.count.low)?;
        let count = match self.evaluate(part, &repeat.count.high)? {
            most if most == least => most,
            most => self.count(part, Interval::new(least.max(0), most))?,
        };
        // Failing early spares filling the room first.
        let least_room = (repeat.body.len() + 1) * size_of::<Value>();
        let count = self.make_room(part, count, least_room)?;
        self.room_used -= count * least_room;
        let mut blocks = match repeat.carried.is_empty() {
            true => self.blocks(part, repeat, count, None)?,
            false => self.paced_blocks(part, repeat, count)?,
        };
        if let Ok(missing @ 1..) = usize::try_from(least - blocks.len() as i128) {
            let why = match repeat.is_distinct {
                true => "there are fewer distinct blocks than it asks for",
                false => "its values run out before its last block",
            };
            return Err(self.short_of(part, &repeat.count.low, missing, why));
        }
        mend_matrix(repeat, &mut blocks, &self.scope).map_err(|why| self.undefined(part, why))?;
        self.scope.finish_repeat(part, repeat, &blocks);
        Ok(Value::Blocks(blocks))
    }

    /// `count` blocks, or fewer if their values run out.
    pub(super) fn blocks(
        &mut self,
        part: &Part,
        repeat: &Repeat,
        count: usize,
        caution: Option<u32>,
    ) -> Generated<Vec<Block>> {
        let pairs = match &repeat.structure {
            Structure::Graph(graph) => Some(self.edges(part, graph, count)?),
            Structure::Figure(figure) => Some(self.points(part, repeat, *figure, count)?),
            _ => None,
        };
        self.scope.start_repeat(repeat).map_err(|why| self.undefined(part, why))?;
        let budgets = self.budgets(part, repeat, count)?;

        let outer = self.position;
        let was_careful = self.is_careful;
        let outer_pace = self.pace;
        let room_before = self.room_used;
        let holds_tests = self.insights[part.slot].role == Role::Tests;
        let mut blocks = Vec::with_capacity(count);
        let mut seen = HashSet::with_hasher(Quick);
        self.is_careful = count < 100 || !is_flat(&repeat.body);
        for index in 0..count {
            self.scope.start_block(repeat, &blocks);
            self.pace = caution.map(|caution| Pace { blocks_left: count - index, caution });
            if holds_tests {
                self.sequences.fill_with(|| None);
                self.echoes.clear();
                self.last_array.clear();
                self.last_word.clear();
            } else {
                self.position = outer.inner(index, count);
            }
            if let Some(pairs) = &pairs {
                self.ends = pairs[index];
            }
            let seen = repeat.is_distinct.then_some(&mut seen);
            match self.next_block(repeat, &budgets, (count - index - 1) as i128, seen) {
                Ok(Some(block)) => blocks.push(block),
                Ok(None) => break,
                Err(DeadEnd::Exhausted) if index > 0 => break,
                Err(DeadEnd::Unmet) if index > 0 && !repeat.carried.is_empty() => break,
                Err(failure) => return Err(failure),
            }
            let is_steady =
                index == 0 && budgets.is_empty() && self.plan.counts == Counts::Balanced;
            let expected =
                if is_steady { (self.room_used - room_before).saturating_mul(count) } else { 0 };
            if self.room_used.max(expected) > self.plan.room {
                return Err(DeadEnd::TooLarge(part.place));
            }
        }
        self.position = outer;
        self.is_careful = was_careful;
        self.pace = outer_pace;
        for budget in budgets {
            self.scope.values[budget.reserved] = budget.reserved_outside;
        }

        if blocks.len() < count && repeat.is_distinct {
            let unused = self.all_blocks(repeat, 16 * count);
            let unused = unused
                .into_iter()
                .filter(|block| seen.insert(Quick.hash_one(repeat.key_of(block))));
            blocks.extend(unused.take(count - blocks.len()));
        }
        Ok(blocks)
    }

    /// `None` if it finds none that is not yet `seen`.
    fn next_block(
        &mut self,
        repeat: &Repeat,
        budgets: &[Budget],
        blocks_after: i128,
        seen: Option<&mut HashSet<u64, Quick>>,
    ) -> Generated<Option<Block>> {
        let Some(seen) = seen else {
            return self.block_within(&repeat.body, budgets, blocks_after).map(Some);
        };
        let sums = self.scope.values[..self.syntax.sum_slots()].to_vec();
        let failed = self.failed;
        let room_used = self.room_used;
        let mark = self.scope.sets.mark();
        for _ in 0..TRIES_FOR_A_NEW_BLOCK {
            let block = self.block_within(&repeat.body, budgets, blocks_after)?;
            if seen.insert(Quick.hash_one(repeat.key_of(&block))) {
                self.failed = failed;
                return Ok(Some(block));
            }
            self.scope.values[..sums.len()].copy_from_slice(&sums);
            self.scope.sets.undo_to(mark);
            self.failed += 1;
            self.room_used = room_used;
        }
        self.failed = failed;
        Ok(None)
    }

    /// A block that leaves enough of each sum for those after it.
    fn block_within(
        &mut self,
        body: &[Part],
        budgets: &[Budget],
        blocks_after: i128,
    ) -> Generated<Block> {
        for shares_evenly in [true, false] {
            for budget in budgets {
                let taken = self.scope.values[budget.total].saturating_add(budget.reserved_outside);
                let left = budget.limit.saturating_sub(taken);
                let mut kept = budget.least.saturating_mul(blocks_after);
                if budget.is_even && shares_evenly {
                    kept = kept.max(left - left / (blocks_after + 1));
                }
                self.scope.values[budget.reserved] = budget.reserved_outside.saturating_add(kept);
            }
            match self.block(body) {
                Err(DeadEnd::Unmet) if budgets.iter().any(|budget| budget.is_even) => {}
                outcome => return outcome,
            }
        }
        Err(DeadEnd::Unmet)
    }

    fn budgets(&mut self, part: &Part, repeat: &Repeat, count: usize) -> Generated<Vec<Budget>> {
        let mut budgets = Vec::new();
        for (index, cost) in self.insights[part.slot].costs.iter().filter(|_| count > 0) {
            let sum = &self.syntax.sums[*index];
            // A sum whose limit lies inside the block starts afresh in each.
            if sum.limit.slots().iter().any(|&slot| slot > part.slot) {
                continue;
            }
            let limit = self.evaluate(part, &sum.limit)?;
            self.scope.values[repeat.index] = 1;
            let outlook = &self.insights[repeat.body[0].slot].block;
            let mut narrower =
                Narrower::new(&self.syntax.names, &self.scope, outlook, &mut self.domains);
            let least = match narrower.narrow(Interval::ALL).map_err(Clone::clone) {
                Ok(_) => narrower.bounds(cost).low,
                Err(need) => return Err(self.refused(&need)),
            };
            let is_of_values =
                cost.slots().iter().all(|&slot| self.insights[slot].role == Role::Value);
            budgets.push(Budget {
                total: sum.total,
                reserved: sum.reserved,
                reserved_outside: self.scope.values[sum.reserved],
                limit,
                least,
                is_even: self.plan.split == Split::Even
                    || is_of_values
                    || self.insights[part.slot].role != Role::Tests
                        && self.plan.split == Split::Packed,
            });
        }
        Ok(budgets)
    }
}
