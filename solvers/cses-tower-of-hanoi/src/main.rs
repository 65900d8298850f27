//! # Tower of Hanoi
//!
//! Move the smaller discs to the middle, the largest to the right, and the smaller ones on top of
//! it. No step of that can be spared, so 2^n - 1 moves are the fewest.
//!
//! O(2^n) time, constant memory.

use algo::hanoi;
use algo::io::{self, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let discs = input.number("the number of discs", 1..=32)?;
    input.end()?;

    writeln!(output, "{}", hanoi::move_count(discs))?;
    hanoi::write_moves(discs, output, |from, to| format!("{} {}\n", from + 1, to + 1))
}
