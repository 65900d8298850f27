//! The four steps that have names.

use crate::grid::Cell;

/// A step to a cell that shares an edge.
///
/// ```
/// use algo::grid::Direction;
/// assert_eq!(Direction::Up.step((2, 5)), (1, 5));
/// assert_eq!(Direction::spell(&[Direction::Up, Direction::Left.opposite()]), "UR");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the row before.
    Up,
    /// To the row after.
    Down,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Direction; 4] =
        [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    /// The step that undoes this one.
    #[inline]
    pub fn opposite(self) -> Direction {
        Direction::ALL[self as usize ^ 1]
    }

    /// The next cell this way. A step back from 0 wraps round, to a cell that no grid holds.
    #[inline]
    pub fn step(self, (row, column): Cell) -> Cell {
        match self {
            Direction::Up => (row.wrapping_sub(1), column),
            Direction::Down => (row.wrapping_add(1), column),
            Direction::Left => (row, column.wrapping_sub(1)),
            Direction::Right => (row, column.wrapping_add(1)),
        }
    }

    /// A route in the letters `U`, `D`, `L` and `R`. O(its length).
    pub fn spell(route: &[Direction]) -> String {
        route.iter().map(|&step| char::from(b"UDLR"[step as usize])).collect()
    }
}
