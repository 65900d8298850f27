//! Rectangular grids, and the four ways to step on them.

pub mod flood;
pub mod maze;
pub mod shape;

mod tiles;

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::io::{Input, Result};

/// A row and a column, counted from 0 at the top left.
pub type Cell = (usize, usize);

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

/// A value for each cell, in one array. Indexing by [`Cell`] costs O(1).
///
/// ```
/// let mut grid = algo::grid::Grid::filled(2, 3, b'.');
/// grid[(1, 2)] = b'#';
/// assert_eq!(grid.to_string(), "...\n..#\n");
/// assert_eq!(grid.positions(b'#').collect::<Vec<_>>(), [(1, 2)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    rows: usize,
    columns: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` everywhere. O(cells).
    pub fn filled(rows: usize, columns: usize, value: T) -> Grid<T>
    where
        T: Clone,
    {
        Grid::from_values(rows, columns, vec![value; rows * columns])
    }

    /// A grid of `rows * columns` values, given in reading order. O(1).
    pub fn from_values(rows: usize, columns: usize, values: Vec<T>) -> Grid<T> {
        assert_eq!(values.len(), rows * columns, "one value for each cell");
        Grid { rows, columns, values }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The values of one row. O(1).
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// The value at `cell`, unless that is off the grid. O(1).
    #[inline]
    pub fn get(&self, (row, column): Cell) -> Option<&T> {
        (row < self.rows && column < self.columns)
            .then(|| &self.values[row * self.columns + column])
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + 'static {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// The cells that hold `value`, in reading order. O(cells).
    pub fn positions(&self, value: T) -> impl Iterator<Item = Cell> + '_
    where
        T: PartialEq,
    {
        let found = self.values.iter().enumerate().filter(move |entry| *entry.1 == value);
        found.map(move |(index, _)| (index / self.columns, index % self.columns))
    }

    /// Whether `cell` is in the first or last row or column. O(1).
    pub fn is_border(&self, (row, column): Cell) -> bool {
        row == 0 || column == 0 || row + 1 == self.rows || column + 1 == self.columns
    }
}

impl Grid<u8> {
    /// Reads `rows` lines of `columns` characters from the ASCII `alphabet`. Each character of
    /// `unique` must occur exactly once. O(cells).
    ///
    /// ```
    /// let mut input = algo::io::Input::from("A.\n#A\n");
    /// let error = algo::grid::Grid::read(&mut input, (2, 2), ".#A", "A").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2: expected only one A");
    /// ```
    pub fn read(
        input: &mut Input,
        (rows, columns): (usize, usize),
        alphabet: &str,
        unique: &str,
    ) -> Result<Grid<u8>> {
        let what = format!("a row of {} characters from {:?}", columns, alphabet);
        let mut allowed = [false; 256];
        alphabet.bytes().for_each(|byte| allowed[byte as usize] = true);
        let mut counts: Vec<(u8, usize)> = unique.bytes().map(|byte| (byte, 0)).collect();
        let mut values = Vec::new();
        for row in 0..rows {
            input.line_with(&what, |line| {
                let fits = line.len() == columns && line.bytes().all(|byte| allowed[byte as usize]);
                fits.then(|| values.extend_from_slice(line.as_bytes()))
            })?;
            let line = &values[row * columns..];
            for (byte, count) in counts.iter_mut().filter(|entry| line.contains(&entry.0)) {
                *count += line.iter().filter(|&other| other == byte).count();
                if *count > 1 {
                    return Err(input.error(format!("only one {}", char::from(*byte))));
                }
            }
        }
        match counts.iter().find(|entry| entry.1 == 0) {
            Some(&(byte, _)) => Err(input.error(format!("one {} in the grid", char::from(byte)))),
            None => Ok(Grid::from_values(rows, columns, values)),
        }
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        self.get(cell).expect("a cell on the grid")
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, (row, column): Cell) -> &mut T {
        assert!(row < self.rows && column < self.columns, "a cell on the grid");
        &mut self.values[row * self.columns + column]
    }
}

/// Each row as a line of text.
impl fmt::Display for Grid<u8> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (0..self.rows)
            .try_for_each(|row| writeln!(formatter, "{}", String::from_utf8_lossy(self.row(row))))
    }
}
