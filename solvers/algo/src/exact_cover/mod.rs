//! Exact cover by Knuth's Algorithm X, with secondary items and colours.
//!
//! A solution is a set of options that holds each primary item exactly once. It holds each
//! secondary item at most once, or else in one colour throughout. Every search takes exponential
//! time at worst. The modules `all_covers` and `census` count solutions.

pub mod all_covers;
pub mod census;

mod engine;

use std::collections::HashMap;

use crate::collections::hash::QuickHash;
use crate::collections::lists::Lists;
use crate::exact_cover::engine::matrix::{EXCLUSIVE, Matrix};

/// A problem. Items and options are numbered from 0, and primary items come first.
///
/// ```
/// let mut problem = algo::exact_cover::ExactCover::new(3, 0);
/// problem.add_option([0, 1]);
/// problem.add_option([1, 2]);
/// problem.add_option([2]);
/// assert_eq!(problem.first(), Some(vec![0, 2]));
/// ```
#[derive(Clone, Debug)]
pub struct ExactCover {
    matrix: Matrix,
    /// For each item, one more than the last option that held it.
    last_use: Vec<usize>,
    shades: HashMap<(usize, u32), u32, QuickHash>,
}

/// A search used up the effort that it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

impl ExactCover {
    /// A problem with no options yet. O(items).
    pub fn new(primary: usize, secondary: usize) -> ExactCover {
        ExactCover {
            matrix: Matrix {
                primary,
                items: primary + secondary,
                shades: 0,
                covers: Lists::new(),
                claims: Lists::new(),
            },
            last_use: vec![0; primary + secondary],
            shades: HashMap::default(),
        }
    }

    /// Adds an option of distinct items, and returns its number. O(its items).
    ///
    /// An option without a primary item is part of no solution.
    pub fn add_option(&mut self, items: impl IntoIterator<Item = usize>) -> usize {
        self.add_coloured_option(items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option whose secondary items may have a colour.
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
        let (option, primary) = (self.matrix.covers.len(), self.matrix.primary);
        let (last_use, shades, mut claims) = (&mut self.last_use, &mut self.shades, Vec::new());
        let covers = items.into_iter().filter_map(|(item, colour)| {
            assert!(last_use[item] <= option, "an option repeats an item");
            last_use[item] = option + 1;
            if item < primary {
                assert!(colour.is_none(), "a primary item has a colour");
                return Some(item as u32);
            }
            let next = shades.len() as u32 + 1;
            let shade = colour.map(|colour| *shades.entry((item, colour)).or_insert(next));
            claims.push((item as u32, shade.unwrap_or(EXCLUSIVE)));
            None
        });
        self.matrix.covers.push(covers);
        self.matrix.claims.push(claims);
        self.matrix.shades = self.shades.len();
        option
    }

    /// The options of one solution, ascending. The same problem always gives the same one.
    pub fn first(&self) -> Option<Vec<usize>> {
        self.first_within(u64::MAX).unwrap_or(None)
    }

    /// Like [`first`](ExactCover::first), but gives up after about `effort` elementary steps.
    pub fn first_within(&self, effort: u64) -> Result<Option<Vec<usize>>, GaveUp> {
        let solution = crate::exact_cover::engine::restarts::first(&self.matrix, effort)?;
        Ok(solution.map(|options| ascending(&options)))
    }
}

fn ascending(options: &[u32]) -> Vec<usize> {
    let mut options: Vec<usize> = options.iter().map(|&option| option as usize).collect();
    options.sort_unstable();
    options
}
