//! # Message Route
//!
//! Connections have no weights, so breadth-first search finds a route through the fewest
//! computers. It runs from both ends, which in most networks soon meet.
//!
//! O(computers + connections) time and memory.

use algo::graph;
use algo::io::{self, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let computers: u32 = input.number("the number of computers", 1..=1_000_000)?;
    let count = input.number("the number of connections", 0..=2_000_000)?;
    let mut connections = Vec::with_capacity(count);
    for _ in 0..count {
        let from = input.number("a computer", 1..=computers)?;
        connections.push((from, input.number("a computer", 1..=computers)?));
    }
    input.end()?;

    match graph::one_path(computers as usize + 1, &connections, 1, computers) {
        Some(route) => {
            writeln!(output, "{}", route.len())?;
            output.line(route)
        }
        None => writeln!(output, "IMPOSSIBLE"),
    }
}
