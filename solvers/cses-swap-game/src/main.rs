//! # Swap Game
//!
//! A* over the arrangements. A swap moves two numbers one cell each, so at least half the sum of
//! all distances from home remains. Each swap also flips the parity of the arrangement, which
//! tells whether the number left is odd or even.
//!
//! At worst 9! states of 12 swaps each; the estimate leaves a small part of them.

use algo::io::{self, Input, Output};
use algo::search;

/// For each cell in reading order, the cell in which its number belongs.
type Board = [u8; 9];

const SWAPS: [(usize, usize); 12] = [
    (0, 1),
    (1, 2),
    (3, 4),
    (4, 5),
    (6, 7),
    (7, 8),
    (0, 3),
    (1, 4),
    (2, 5),
    (3, 6),
    (4, 7),
    (5, 8),
];

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let mut start = Board::default();
    for cell in 0..start.len() {
        let number: u8 = input.number("a number", 1..=9)?;
        if start[..cell].contains(&(number - 1)) {
            return Err(input.error(format!("the number {} only once", number)));
        }
        start[cell] = number - 1;
    }
    input.end()?;

    let swaps = |&board: &Board| {
        SWAPS.iter().map(move |&(first, second)| {
            let mut next = board;
            next.swap(first, second);
            (next, 1)
        })
    };
    let found = search::astar(start, swaps, estimate, |board| estimate(board) == 0);
    writeln!(output, "{}", found.expect("swaps reach every arrangement").1)
}

fn estimate(board: &Board) -> u64 {
    let distance =
        |(cell, &home): (u8, &u8)| (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3);
    let half = u64::from((0..).zip(board).map(distance).sum::<u8>() / 2);
    let smaller_after = |cell: usize| board[cell..].iter().filter(|&&it| it < board[cell]).count();
    let inversions: usize = (0..board.len()).map(smaller_after).sum();
    half + (half + inversions as u64) % 2
}
