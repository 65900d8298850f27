//! Counts or lists every solution of an exact-cover problem.
//!
//! The search always branches on an item with the fewest options. It starts with a counter for
//! each item, which suits any size. Once a subproblem has cost more than laying it out as bit
//! vectors would, it goes on in those, many times faster. Costly subproblems are remembered.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::exact_cover::engine::counters::{Checkpoint, Counters};
use crate::exact_cover::engine::lanes::Lanes;
use crate::exact_cover::engine::matrix::{EXCLUSIVE, Matrix};
use crate::exact_cover::engine::table::MAX_BLOCKS;
use crate::exact_cover::engine::tally::{Tally, Visitor};
use crate::exact_cover::{ExactCover, ascending};

/// With more open items than this, or more options for one, counters beat a table.
const TABLE_SIDE: usize = 3000;
/// A step of the counters takes as long as this many blocks of a table.
const BLOCKS_PER_STEP: u64 = 8;

/// The number of solutions, or `u128::MAX` if there are at least that many.
///
/// Exponential time at worst, but often less than one step for each solution.
///
/// ```
/// let mut problem = algo::exact_cover::ExactCover::new(2, 0);
/// for items in [&[0][..], &[1], &[0, 1]] {
///     problem.add_option(items.iter().copied());
/// }
/// assert_eq!(algo::all_covers::count(&problem), 2);
/// ```
pub fn count(problem: &ExactCover) -> u128 {
    search(&problem.matrix, None)
}

/// Shows `visit` the options of every solution, ascending, until it returns an error.
///
/// ```
/// let mut problem = algo::exact_cover::ExactCover::new(1, 0);
/// problem.add_option([0]);
/// let mut output = algo::io::Output::new(std::io::stdout());
/// algo::all_covers::try_for_each(&problem, |options| output.line(options))?;
/// # Ok::<(), algo::io::Error>(())
/// ```
pub fn try_for_each<E>(
    problem: &ExactCover,
    mut visit: impl FnMut(&[usize]) -> Result<(), E>,
) -> Result<(), E> {
    let mut result = Ok(());
    let mut visitor = |options: &[u32]| {
        result = visit(&ascending(options));
        result.as_ref().map_or(Break(()), |()| Continue(()))
    };
    search(&problem.matrix, Some(&mut visitor));
    result
}

fn search(matrix: &Matrix, visitor: Option<Visitor>) -> u128 {
    let mut lanes = Lanes::new(matrix, Tally::new(visitor));
    // A break means that the visitor or the total has had enough.
    let _ = explore(matrix, &mut lanes);
    lanes.tally.total
}

/// A node that branches, with the total and the work as they were on arrival.
struct Node {
    item: u32,
    branches: std::vec::IntoIter<u32>,
    /// Covering the item is common to all branches, so it is done once.
    before: Checkpoint,
    covered: Checkpoint,
    scarce: Vec<u32>,
    /// The cost of a table, if the node suits one.
    table_cost: Option<u64>,
    key: u128,
    total: u128,
    work: u64,
}

/// Keeps its own stack, since a solution may have millions of options.
fn explore(matrix: &Matrix, lanes: &mut Lanes) -> ControlFlow<()> {
    let mut state = Counters::new(matrix);
    let (mut nodes, mut table_work) = (Vec::<Node>::new(), 0);
    loop {
        if state.propagate().is_ok() {
            let (known, key) = nodes.last().map_or((0, 0), |it| (it.before[1], it.key));
            let key = lanes.key_after(key, &state.chosen[known..]);
            if let Some(count) = lanes.tally.recall(key) {
                lanes.tally.add(count)?;
            } else if let Some(item) = state.best_item(|_, size| size) {
                let branches: Vec<u32> = state.live_options(item).collect();
                let cost = lanes.table_cost(state.open, state.entries) + state.is_live.len() as u64;
                let table_cost = suits_table(matrix, &state).then_some(cost / BLOCKS_PER_STEP);
                let before = state.checkpoint();
                state.hold(item, EXCLUSIVE);
                nodes.push(Node {
                    item,
                    branches: branches.into_iter(),
                    before,
                    covered: state.checkpoint(),
                    scarce: state.scarce.clone(),
                    table_cost,
                    key,
                    total: lanes.tally.total,
                    work: state.work + table_work,
                });
            } else {
                lanes.tally.solution(&state.chosen)?;
            }
        }
        while let Some(node) = nodes.last_mut() {
            let spent = state.work + table_work - node.work;
            if let Some(option) = node.branches.next() {
                // However many nodes want a table, making them stays a bounded share of the work.
                let allowed = (3 * (state.work + lanes.past_work)).saturating_sub(table_work);
                if let Some(cost) = node.table_cost.filter(|&cost| cost < spent.min(allowed)) {
                    table_work += cost;
                    state.rewind(node.before);
                    lanes.chosen.clone_from(&state.chosen);
                    let live = (0..).zip(&state.is_live).filter(|it| *it.1).map(|it| it.0);
                    lanes.search(live.collect(), node.item, option, node.key)?;
                } else {
                    state.rewind(node.covered);
                    state.scarce.clone_from(&node.scarce);
                    state.choose(option);
                    break;
                }
            }
            let work = BLOCKS_PER_STEP * spent;
            lanes.tally.remember(node.key, node.total, work);
            nodes.pop();
        }
        if nodes.is_empty() {
            return Continue(());
        }
    }
}

fn suits_table(matrix: &Matrix, state: &Counters) -> bool {
    let rows = state.open + matrix.items - matrix.primary + matrix.shades;
    let rows = rows.min(state.entries * matrix.mean_length());
    state.open <= TABLE_SIDE && {
        let height = state.largest_count();
        let width = state.entries / 128 + state.open / 16 + height / 8;
        height <= TABLE_SIDE && rows * width <= MAX_BLOCKS
    }
}
