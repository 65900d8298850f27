//! # Monsters
//!
//! One breadth-first search starts from every monster and from `A`, with `A` last, so that ties go
//! to the monsters. The cells that `A` wins are those it reaches strictly first, and so is every
//! cell on the way to one. Any of them on the border is a way out.
//!
//! O(rows · columns) time and memory.

use algo::flood::Flood;
use algo::grid::{Direction, Grid};
use algo::io::{self, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let rows = input.number("the number of rows", 1..=10_000)?;
    let columns = input.number("the number of columns", 1..=10_000)?;
    let map = Grid::read(input, (rows, columns), ".#AM", "A")?;
    input.end()?;

    let player = map.positions(b'M').count() as u32;
    let starts = map.positions(b'M').chain(map.positions(b'A'));
    let mut flood = Flood::new(&map, starts, |&square| square != b'#');
    let exit = flood.find(|reached| reached.start == player && map.is_border(reached.cell));
    match exit.and_then(|exit| flood.route_to(exit.cell)) {
        Some(route) => writeln!(output, "YES\n{}\n{}", route.len(), Direction::spell(&route)),
        None => writeln!(output, "NO"),
    }
}
