//! Counts or lists every solution of an exact-cover problem.
//!
//! The search always branches on an item with the fewest options. It starts with a counter for
//! each item, which suits any size. Once a subproblem has cost more than laying it out as bit
//! vectors would, it goes on in those, many times faster. Costly subproblems are remembered.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::cover_counters::{Checkpoint, Counters};
use crate::cover_lanes::Lanes;
use crate::cover_matrix::Matrix;
use crate::cover_table::MAX_BLOCKS;
use crate::cover_tally::{Tally, Visitor};
use crate::exact_cover::{ascending, ExactCover};

/// Above this many open items, counters beat bit vectors.
const MAX_TABLE_ITEMS: usize = 3000;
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
    checkpoint: Checkpoint,
    item: u32,
    branches: std::vec::IntoIter<u32>,
    key: u128,
    total: u128,
    work: u64,
}

/// Keeps its own stack, since a solution may have millions of options.
fn explore(matrix: &Matrix, lanes: &mut Lanes) -> ControlFlow<()> {
    let mut state = Counters::new(matrix);
    let mut nodes: Vec<Node> = Vec::new();
    let mut table_work = 0;
    loop {
        if state.propagate().is_ok() {
            let (known, key) = nodes
                .last()
                .map_or((0, 0), |node| (node.checkpoint.1, node.key));
            let keys = state.chosen[known..]
                .iter()
                .map(|&option| lanes.keys[option as usize]);
            let key = keys.fold(key, u128::wrapping_add);
            if let Some(count) = lanes.tally.recall(key) {
                lanes.tally.add(count)?;
            } else if let Some(item) = state.best_item(|_, size| size) {
                nodes.push(Node {
                    checkpoint: state.checkpoint(),
                    item,
                    branches: state.live_options(item).collect::<Vec<_>>().into_iter(),
                    key,
                    total: lanes.tally.total,
                    work: state.work + table_work,
                });
            } else {
                lanes.tally.solution(&state.chosen)?;
            }
        }
        loop {
            let node = match nodes.last_mut() {
                Some(node) => node,
                None => return Continue(()),
            };
            state.rewind(node.checkpoint);
            let spent = state.work + table_work - node.work;
            if let Some(option) = node.branches.next() {
                let (items, bits) = (state.open, state.entries);
                let cost =
                    (lanes.table_cost(items, bits) + state.is_live.len() as u64) / BLOCKS_PER_STEP;
                // However many nodes want a table, making them stays a bounded share of the work.
                let is_due = cost < spent && table_work + cost < 3 * (state.work + lanes.past_work);
                if !is_due || !fits_table(matrix, items, bits) {
                    state.choose(option);
                    break;
                }
                table_work += cost;
                lanes.chosen.clone_from(&state.chosen);
                let live = (0..).zip(&state.is_live).filter(|it| *it.1).map(|it| it.0);
                lanes.search(live.collect(), node.item, option, node.key)?;
            }
            lanes
                .tally
                .remember(node.key, node.total, BLOCKS_PER_STEP * spent);
            nodes.pop();
        }
    }
}

fn fits_table(matrix: &Matrix, items: usize, bits: usize) -> bool {
    let rows = items + matrix.items - matrix.primary + matrix.shades;
    let blocks = rows.min(bits * matrix.mean_length()) * (bits / 64 + items / 16);
    items <= MAX_TABLE_ITEMS && blocks <= MAX_BLOCKS
}
