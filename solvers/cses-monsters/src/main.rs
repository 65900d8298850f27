//! # Monsters
//!
//! Breadth-first searches from the monsters and from `A` take turns, with `A` last, so that ties go
//! to the monsters. The cells that `A` wins are those it reaches strictly first, and so is every
//! cell on the way to one. Any of them on the border is a way out.
//!
//! O(rows · columns) time and memory.

use algo::grid::{Direction, Grid};
use algo::io::{self, Input, Output};
use algo::maze;

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let rows = input.number("the number of rows", 1..=10_000)?;
    let columns = input.number("the number of columns", 1..=10_000)?;
    let map = Grid::read(input, (rows, columns), ".#AM", "A")?;
    input.end()?;

    // `contains` tests many bytes at once.
    let row = (0..rows).find(|&row| map.row(row).contains(&b'A'));
    let start = row.and_then(|row| Some((row, map.row(row).iter().position(|&it| it == b'A')?)));
    match start.and_then(|start| maze::escape(&map, start, b'#', b'M')) {
        Some(route) => writeln!(output, "YES\n{}\n{}", route.len(), Direction::spell(&route)),
        None => writeln!(output, "NO"),
    }
}
