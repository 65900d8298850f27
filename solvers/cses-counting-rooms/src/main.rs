//! # Counting Rooms
//!
//! A room is a connected region of floor. Each stretch of floor in a row starts a room or joins the
//! rooms that it touches in the row above, so the map is counted as it is read.
//!
//! About O(rows · columns) time.

use algo::grid::{self, regions::RegionCounter};
use algo::io::{self, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let rows = input.number("the number of rows", 1..=10_000)?;
    let columns = input.number("the number of columns", 1..=10_000)?;
    let mut rooms = RegionCounter::new(columns);
    grid::read_rows(input, (rows, columns), ".#", |row| rooms.push_row(row, b'#'))?;
    input.end()?;

    writeln!(output, "{}", rooms.count())
}
