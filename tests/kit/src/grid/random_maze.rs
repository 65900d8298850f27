//! Random mazes that shrink a row, a column, a point or a wall at a time.

use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use super::Cell;
use crate::random::{self, Rng};

/// A maze, and two or more different points in it: the ends of routes, say, or monsters.
#[derive(Clone, Debug)]
pub struct RandomMaze {
    rows: Vec<Vec<char>>,
    pub points: Vec<Cell>,
}

/// Mazes of up to 14 rows, with up to five points. Some are wider than a machine word.
pub fn small_mazes() -> BoxedStrategy<RandomMaze> {
    let build = |rng: &mut Rng| {
        let height = rng.usize(1..=14);
        let width = if rng.u8(..8) == 0 { rng.usize(15..=70) } else { rng.usize(2..=14) };
        let wall_share = rng.f32() * 0.45;
        RandomMaze::random(rng, (height, width), wall_share)
    };
    random::shrinking(build, RandomMaze::smaller).boxed()
}

/// Mazes of 1,000 by 1,000 cells.
pub fn largest_mazes() -> BoxedStrategy<RandomMaze> {
    random::fixed(|rng| RandomMaze::random(rng, (1000, 1000), 0.3)).boxed()
}

impl RandomMaze {
    /// The rows, with the points drawn in turn as the letters of `symbols`, while those last.
    pub fn rows(&self, symbols: &str) -> String {
        let mut rows = self.rows.clone();
        for (&(row, column), symbol) in self.points.iter().zip(symbols.chars()) {
            rows[row][column] = symbol;
        }
        crate::to_lines(rows.iter().map(String::from_iter))
    }

    /// The height and the width, then the [`rows`](Self::rows).
    pub fn sized_rows(&self, symbols: &str) -> String {
        format!("{} {}\n{}", self.rows.len(), self.rows[0].len(), self.rows(symbols))
    }

    #[must_use]
    pub fn transposed(&self) -> Self {
        let column = |index| self.rows.iter().map(|row: &Vec<char>| row[index]).collect();
        Self {
            rows: (0..self.rows[0].len()).map(column).collect(),
            points: self.points.iter().map(|&(row, column)| (column, row)).collect(),
        }
    }

    fn random(rng: &mut Rng, (height, width): Cell, wall_share: f32) -> Self {
        let mut cell = |_| if rng.f32() < wall_share { '#' } else { '.' };
        let rows = (0..height).map(|_| (0..width).map(&mut cell).collect()).collect();
        let count = rng.usize(2..=5).min(height * width);
        let points = std::iter::repeat_with(|| (rng.usize(..height), rng.usize(..width)));
        Self { rows, points: points.unique().take(count).collect() }
    }

    fn smaller(&self) -> Vec<Self> {
        let changed = |change: &dyn Fn(&mut Self)| {
            let mut copy = self.clone();
            change(&mut copy);
            copy
        };
        let mut smaller = Vec::new();
        for index in 0..self.points.len() {
            smaller.push(changed(&|copy| _ = copy.points.remove(index)));
        }
        smaller.extend(self.without_a_row());
        smaller.extend(self.transposed().without_a_row().map(|cut| cut.transposed()));
        for (row, column) in iproduct!(0..self.rows.len(), 0..self.rows[0].len()) {
            if self.rows[row][column] == '#' {
                smaller.push(changed(&|copy| copy.rows[row][column] = '.'));
            }
        }
        smaller.retain(|maze| maze.points.len() >= 2 && maze.points.iter().all_unique());
        smaller
    }

    fn without_a_row(&self) -> impl Iterator<Item = Self> {
        let height = self.rows.len();
        (0..height).filter(move |_| height > 1).map(move |gone| {
            let mut cut = self.clone();
            cut.rows.remove(gone);
            for (row, _) in &mut cut.points {
                *row = (*row - usize::from(*row > gone)).min(height - 2);
            }
            cut
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

    use super::*;
    use crate::grid::Grid;

    #[test]
    fn a_fault_from_six_steps_on_shrinks_to_a_few_cells() {
        for seed in 0..50 {
            let mut runner = TestRunner::new(Config {
                rng_seed: RngSeed::Fixed(seed),
                failure_persistence: None,
                max_shrink_iters: 100_000,
                ..Config::default()
            });
            let outcome = runner.run(&small_mazes(), |maze| {
                let grid = Grid::parse(&maze.rows(""))?;
                let steps = grid.search(&maze.points[..1]).distance(grid.index(maze.points[1]));
                prop_assert!(steps < Some(6));
                Ok(())
            });
            let Err(TestError::Fail(_, maze)) = outcome else {
                panic!("seed {seed} found no fault")
            };
            assert!(maze.rows.concat().len() <= 16, "{}", maze.rows("AB"));
        }
    }
}
