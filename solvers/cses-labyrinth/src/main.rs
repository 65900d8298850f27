//! # Labyrinth
//!
//! All steps cost the same, so a breadth-first search between `A` and `B` finds a shortest route.
//!
//! O(rows · columns) time and memory.

use algo::grid::{Direction, Grid};
use algo::io::{self, Input, Output};
use algo::maze::Maze;

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let rows = input.number("the number of rows", 1..=10_000)?;
    let columns = input.number("the number of columns", 1..=10_000)?;
    let map = Grid::read(input, (rows, columns), ".#AB", "AB")?;
    input.end()?;

    let ends = map.positions(b'A').zip(map.positions(b'B')).next();
    match ends.and_then(|(start, goal)| Maze::from_grid(&map, b'#').route(start, goal)) {
        Some(route) => writeln!(output, "YES\n{}\n{}", route.len(), Direction::spell(&route)),
        None => writeln!(output, "NO"),
    }
}
