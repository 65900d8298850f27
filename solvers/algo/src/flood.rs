//! Breadth-first search on a grid from several cells at once, a cell at a time.

use std::collections::VecDeque;

use crate::grid::{Cell, Direction, Grid};

/// Yields each reachable cell, nearest first. O(cells) time, and a byte for each cell.
///
/// A cell that is equally near to several starts belongs to the one listed first.
///
/// ```
/// use algo::{flood::Flood, grid::Direction, grid::Grid};
/// let grid = Grid::from_values(2, 3, b".#....".to_vec());
/// let mut flood = Flood::new(&grid, [(0, 0)], |&value| value != b'#');
/// assert_eq!(flood.find(|reached| reached.cell == (0, 2)).unwrap().steps, 4);
/// assert_eq!(Direction::spell(&flood.route_to((0, 2)).unwrap()), "DRRU");
/// ```
pub struct Flood {
    marks: Grid<Mark>,
    /// Cells by their index in reading order, each with its start.
    queue: VecDeque<(u32, u32)>,
    /// The first `left_in_level` cells in the queue are `steps` away.
    left_in_level: usize,
    steps: u32,
}

/// A cell that a [`Flood`] has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reached {
    /// The cell itself.
    pub cell: Cell,
    /// Its distance from the nearest start.
    pub steps: u32,
    /// The index of that start.
    pub start: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Wall,
    Unseen,
    Start,
    EnteredBy(Direction),
}

impl Flood {
    /// Floods the cells whose value `is_open`, from those of `starts` that are open.
    ///
    /// # Panics
    ///
    /// On a grid of 2^32 cells or more.
    pub fn new<T>(
        grid: &Grid<T>,
        starts: impl IntoIterator<Item = Cell>,
        is_open: impl Fn(&T) -> bool,
    ) -> Flood {
        assert!((grid.rows() * grid.columns()) as u64 >> 32 == 0, "fewer than 2^32 cells");
        let mark = |value| if is_open(value) { Mark::Unseen } else { Mark::Wall };
        let mut marks = Vec::with_capacity(grid.rows() * grid.columns());
        (0..grid.rows()).for_each(|row| marks.extend(grid.row(row).iter().map(mark)));
        let mut flood = Flood {
            marks: Grid::from_values(grid.rows(), grid.columns(), marks),
            queue: VecDeque::new(),
            left_in_level: 0,
            steps: 0,
        };
        for (start, cell) in (0..).zip(starts) {
            flood.enter(cell, start, Mark::Start);
        }
        flood.left_in_level = flood.queue.len();
        flood
    }

    /// A shortest route from the nearest start, if the flood has come to `cell`. O(its length).
    pub fn route_to(&self, mut cell: Cell) -> Option<Vec<Direction>> {
        let mut route = Vec::new();
        while let Mark::EnteredBy(direction) = *self.marks.get(cell)? {
            route.push(direction);
            cell = direction.opposite().step(cell);
        }
        route.reverse();
        (self.marks[cell] == Mark::Start).then_some(route)
    }

    #[inline]
    fn enter(&mut self, cell: Cell, start: u32, mark: Mark) {
        if let Some(Mark::Unseen) = self.marks.get(cell) {
            self.marks[cell] = mark;
            let index = cell.0 * self.marks.columns() + cell.1;
            self.queue.push_back((index as u32, start));
        }
    }
}

impl Iterator for Flood {
    type Item = Reached;

    #[inline]
    fn next(&mut self) -> Option<Reached> {
        let (index, start) = self.queue.pop_front()?;
        let columns = self.marks.columns() as u32;
        let steps = self.steps;
        let cell = ((index / columns) as usize, (index % columns) as usize);
        for &direction in &Direction::ALL {
            self.enter(direction.step(cell), start, Mark::EnteredBy(direction));
        }
        self.left_in_level -= 1;
        if self.left_in_level == 0 {
            self.left_in_level = self.queue.len();
            self.steps = steps + 1;
        }
        Some(Reached { cell, steps, start })
    }
}
