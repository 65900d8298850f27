//! # Sliding Puzzle
//!
//! There are too many positions to store, so IDA* searches depth first, up to a number of slides
//! that it raises until the board is solved. A parity tells beforehand whether it ever will be.
//!
//! Exponential in the number of slides; 50 on a 4 by 4 board take a fraction of a second.

use algo::grid::Grid;
use algo::io::{self, Input, Output};
use algo::puzzles::sliding::{self, Unsolved};

/// Some seconds' worth: enough for nearly any 4 by 4 board.
const MAX_POSITIONS: u64 = 300_000_000;

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let rows: u8 = input.number("the height", 1..=10)?;
    let columns: u8 = input.number("the width", 1..=10)?;
    let cells = rows * columns;
    let what = format!("a tile below {} or a dot, each only once", cells);
    let mut tiles = Vec::new();
    for _ in 0..cells {
        let tile = input.word_with(&what, |word| {
            let number = word.parse().ok().filter(|tile| (1..cells).contains(tile));
            if word == "." { Some(0) } else { number }.filter(|tile| !tiles.contains(tile))
        })?;
        tiles.push(tile);
    }
    input.end()?;

    let board = Grid::from_values(rows.into(), columns.into(), tiles);
    match sliding::fewest_slides(&board, MAX_POSITIONS) {
        Ok(slides) => writeln!(output, "{}", slides),
        Err(Unsolved::Impossible) => Err(input.error("a board that can be solved")),
        Err(_) => Err(input.error("a board that needs fewer slides: the search gave up")),
    }
}
