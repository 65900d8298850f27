//! Exact cover by Knuth's Algorithm X, with secondary items and colours.
//!
//! A solution is a set of options that holds each primary item exactly once. It holds each
//! secondary item at most once, or else in one colour throughout. Every search takes exponential
//! time at worst.

use std::ops::ControlFlow;

use crate::cover_counters::Counters;
use crate::cover_matrix::{Matrix, EXCLUSIVE};

/// A problem. Items and options are numbered from 0, and primary items come first.
///
/// ```
/// let mut problem = algo::exact_cover::ExactCover::new(3, 0);
/// problem.add_option([0, 1]);
/// problem.add_option([1, 2]);
/// problem.add_option([2]);
/// assert_eq!(problem.count(), 1);
/// assert_eq!(problem.first(), Some(vec![0, 2]));
/// ```
#[derive(Clone, Debug)]
pub struct ExactCover {
    pub(crate) matrix: Matrix,
    /// For each item, one more than the last option that held it.
    last_use: Vec<usize>,
    claims: Vec<(u32, u32)>,
}

/// A search used up the effort that it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

impl ExactCover {
    /// A problem with no options yet. O(items).
    pub fn new(primary: usize, secondary: usize) -> ExactCover {
        ExactCover {
            matrix: Matrix::new(primary, primary + secondary),
            last_use: vec![0; primary + secondary],
            claims: Vec::new(),
        }
    }

    /// Adds an option of distinct items, and returns its number. O(its items).
    ///
    /// An option without a primary item is part of no solution.
    pub fn add_option(&mut self, items: impl IntoIterator<Item = usize>) -> usize {
        self.add_coloured_option(items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option whose secondary items may have a colour, any number below `u32::MAX`.
    ///
    /// ```
    /// let mut problem = algo::exact_cover::ExactCover::new(2, 1);
    /// problem.add_coloured_option([(0, None), (2, Some(7))]);
    /// problem.add_coloured_option([(1, None), (2, Some(8))]);
    /// problem.add_coloured_option([(1, None), (2, Some(7))]);
    /// assert_eq!(problem.first(), Some(vec![0, 2]));
    /// ```
    pub fn add_coloured_option(
        &mut self,
        items: impl IntoIterator<Item = (usize, Option<u32>)>,
    ) -> usize {
        let (option, primary) = (self.matrix.options(), self.matrix.primary);
        let (last_use, claims) = (&mut self.last_use, &mut self.claims);
        self.matrix
            .covers
            .push(items.into_iter().filter_map(|(item, colour)| {
                assert!(last_use[item] <= option, "an option repeats an item");
                assert!(
                    item >= primary || colour.is_none(),
                    "a primary item has a colour"
                );
                assert!(colour != Some(u32::MAX), "a colour is too large");
                last_use[item] = option + 1;
                if item >= primary {
                    claims.push((item as u32, colour.map_or(EXCLUSIVE, |colour| colour + 1)));
                }
                (item < primary).then_some(item as u32)
            }));
        self.matrix.claims.push(self.claims.drain(..));
        option
    }

    /// The number of solutions, found by visiting each.
    pub fn count(&self) -> u64 {
        let mut count = 0;
        let _ = Counters::new(&self.matrix).search(&mut |_| {
            count += 1;
            ControlFlow::Continue(())
        });
        count
    }

    /// The options of one solution, ascending. The same problem always gives the same one.
    pub fn first(&self) -> Option<Vec<usize>> {
        self.first_within(u64::MAX).unwrap_or(None)
    }

    /// Like [`first`](ExactCover::first), but gives up after about `effort` elementary steps.
    pub fn first_within(&self, effort: u64) -> Result<Option<Vec<usize>>, GaveUp> {
        let solution = crate::cover_restarts::first(&self.matrix, effort)?;
        Ok(solution.map(|options| ascending(&options)))
    }

    /// Shows `visit` the options of every solution, ascending, until it returns an error.
    ///
    /// ```
    /// let mut problem = algo::exact_cover::ExactCover::new(1, 0);
    /// problem.add_option([0]);
    /// let mut output = algo::io::Output::new(std::io::stdout());
    /// problem.try_for_each(|options| output.line(options))?;
    /// # Ok::<(), algo::io::Error>(())
    /// ```
    pub fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut result = Ok(());
        let _ = Counters::new(&self.matrix).search(&mut |options| {
            result = visit(&ascending(options));
            match result {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        result
    }
}

fn ascending(options: &[u32]) -> Vec<usize> {
    let mut options: Vec<usize> = options.iter().map(|&option| option as usize).collect();
    options.sort_unstable();
    options
}
