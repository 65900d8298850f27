//! # Chessboard and Queens
//!
//! An exact cover. A queen on a free square is an option. Each row and column needs exactly one;
//! diagonals are secondary, since each takes at most one.
//!
//! At most 64 options and 92 solutions.

use algo::exact_cover::ExactCover;
use algo::grid::Grid;
use algo::io::{self, Input, Output};

const SIZE: usize = 8;

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let board = Grid::read(input, (SIZE, SIZE), ".*", "")?;
    input.end()?;

    let mut problem = ExactCover::new(2 * SIZE, 4 * SIZE);
    for (row, column) in board.positions(b'.') {
        let (rising, falling) = (row + column, SIZE + row - column);
        problem.add_option([row, SIZE + column, 2 * SIZE + rising, 4 * SIZE + falling]);
    }
    writeln!(output, "{}", problem.count())
}
