//! # Chessboard and Queens
//!
//! An exact cover. A queen on a free square is an option. Each row and column needs exactly one;
//! diagonals are secondary, since each takes at most one.
//!
//! At most 64 options and 92 solutions.

use algo::all_covers;
use algo::exact_cover::ExactCover;
use algo::io::{self, Input, Output};

const SIZE: usize = 8;

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let mut problem = ExactCover::new(2 * SIZE, 4 * SIZE);
    for row in 0..SIZE {
        let squares = input.line_with("a row of 8 squares, each . or *", |line| {
            let is_valid = line.len() == SIZE && line.chars().all(|square| ".*".contains(square));
            is_valid.then(|| line.to_owned())
        })?;
        for (column, _) in squares.match_indices('.') {
            let (rising, falling) = (row + column, SIZE + row - column);
            problem.add_option([row, SIZE + column, 2 * SIZE + rising, 4 * SIZE + falling]);
        }
    }
    input.end()?;
    writeln!(output, "{}", all_covers::count(&problem))
}
