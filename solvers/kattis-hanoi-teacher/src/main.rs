//! # That's One Hanoi-ed Teacher
//!
//! The largest disc moves once, half way through, so its peg tells which half of the solution a
//! position could be in. Each smaller disc halves that again, which leaves one candidate to check.
//!
//! O(discs²).

use algo::hanoi::{self, Position};
use algo::io::{self, Input, Output};

const MAX_DISCS: u32 = 63;

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let mut position = Position::default();
    let mut seen: Vec<u32> = Vec::new();
    for peg in &mut position {
        let room = MAX_DISCS - seen.len() as u32;
        for _ in 0..input.number("the number of discs on a peg", 0..=room)? {
            let disc = input.number("a disc", 1..=MAX_DISCS)?;
            if seen.contains(&disc) {
                return Err(input.error(format!("disc {} only once", disc)));
            }
            seen.push(disc);
            peg.push(disc);
        }
    }
    let discs = seen.len() as u32;
    if let Some(disc) = seen.iter().find(|&&disc| disc > discs) {
        return Err(input.error(format!("the discs 1 to {}, found {}", discs, disc)));
    }
    input.end()?;

    match hanoi::moves_made(&position) {
        Some(made) => writeln!(output, "{}", hanoi::move_count(discs) - made),
        None => writeln!(output, "No"),
    }
}
