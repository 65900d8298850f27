//! # Hanoi tower
//!
//! Each disc circles the pegs at a fixed rate, so the position after T moves follows from T
//! without playing them.
//!
//! O(N²), the size of the picture.

use algo::hanoi;
use algo::io::{self, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let discs = input.number("the number of discs", 1..=63)?;
    let total = hanoi::move_count(discs);
    let turn = input.number("the number of moves made", 1..=total)?;
    input.end()?;

    let position = hanoi::nth_position(discs, turn);
    let width = 2 * discs as usize + 1;
    for level in (0..discs as usize).rev() {
        let mut row = String::new();
        for peg in &position {
            let piece = match peg.get(level) {
                Some(&disc) => "#".repeat(2 * disc as usize + 1),
                None => "|".to_owned(),
            };
            row += &format!("{:^1$} ", piece, width);
        }
        writeln!(output, "{}", row.trim_end())?;
    }
    writeln!(output, "{}", total)
}
