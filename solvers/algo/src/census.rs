//! Counts exact covers without visiting each, for tilings that have billions.
//!
//! The search always branches on the lowest open item. When items are cells in reading order,
//! many partial tilings leave the same cells open, and each such remainder is counted once.
//! A remainder goes by a 128-bit hash of its items.

use std::collections::HashMap;

use crate::cover_counters::Counters;
use crate::exact_cover::{ExactCover, GaveUp};
use crate::hash::QuickHash;

/// What [`census`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// The number of solutions.
    pub count: u128,
    /// The options, ascending, of the solution that covers item 0 with its earliest possible
    /// option, then item 1, and so on.
    pub earliest: Option<Vec<usize>>,
}

/// Counts the solutions of a problem without secondary items, and finds the earliest.
///
/// Takes time and memory in proportion to the distinct remainders, and recurses once for each
/// option of a solution. Gives up after about `effort` elementary steps, or beyond `u128`.
///
/// ```
/// // Squares and dominoes in a row of 80 cells: a Fibonacci number.
/// let mut problem = algo::exact_cover::ExactCover::new(80, 0);
/// (0..80).for_each(|cell| { problem.add_option([cell]); });
/// (0..79).for_each(|cell| { problem.add_option([cell, cell + 1]); });
/// assert_eq!(algo::census::census(&problem, 1 << 20).unwrap().count, 37_889_062_373_143_906);
/// ```
pub fn census(problem: &ExactCover, effort: u64) -> Result<Census, GaveUp> {
    let matrix = &problem.matrix;
    assert_eq!(matrix.items, matrix.primary, "no secondary items");
    let mut search = Search {
        state: Counters::new(matrix),
        keys: matrix.keys(),
        known: HashMap::default(),
        earliest: None,
        effort,
    };
    let count = search.count(0)?;
    let earliest = search.earliest;
    Ok(Census { count, earliest })
}

struct Search<'a> {
    state: Counters<'a>,
    keys: Vec<u128>,
    known: HashMap<u128, u128, QuickHash>,
    earliest: Option<Vec<usize>>,
    effort: u64,
}

impl Search<'_> {
    /// The ways to finish, given that the items below `lowest` are covered.
    fn count(&mut self, lowest: u32) -> Result<u128, GaveUp> {
        // Remembering a remainder is charged for too, which bounds the memory.
        self.state.work += 200;
        if self.state.work > self.effort {
            return Err(GaveUp);
        }
        if self.state.propagate().is_err() {
            return Ok(0);
        }
        let chosen = self.state.chosen.iter().map(|&option| option as usize);
        if self.state.open == 0 {
            self.earliest
                .get_or_insert_with(|| chosen.collect())
                .sort_unstable();
            return Ok(1);
        }
        let keys = &self.keys;
        let key = chosen.fold(0u128, |sum, option| sum.wrapping_add(keys[option]));
        if let Some(&count) = self.known.get(&key) {
            return Ok(count);
        }
        let is_open = |&item: &u32| self.state.holders[item as usize] == 0;
        let item = (lowest..).find(is_open).unwrap_or(lowest);
        let checkpoint = self.state.checkpoint();
        let mut total = 0u128;
        for option in self.state.live_options(item).collect::<Vec<_>>() {
            self.state.choose(option);
            total = total.checked_add(self.count(item)?).ok_or(GaveUp)?;
            self.state.rewind(checkpoint);
        }
        self.known.insert(key, total);
        Ok(total)
    }
}
