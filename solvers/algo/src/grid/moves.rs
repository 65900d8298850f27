//! The usual sets of moves on a grid. Any other slice of moves serves as well.

/// So many rows down, and so many columns to the right.
pub type Move = (isize, isize);

/// To the four cells that share an edge: up, down, left and right.
pub const SIDES: [Move; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// To the eight cells that share an edge or a corner, in reading order.
pub const KING: [Move; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A chess knight's eight, in reading order.
pub const KNIGHT: [Move; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
