//! # Tower of Hanoi
//!
//! The largest disc can move only once the others are all on the spare peg, and they must then
//! follow it. That fixes the shortest solution, of 2^n - 1 moves.
//!
//! O(2^n) time, constant memory.

use algo::hanoi;
use algo::io::{self, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let discs = input.number("the number of discs", 0..=32)?;
    let pegs = read_pegs(input)?;
    input.end()?;

    hanoi::write_moves(discs, output, |from, to| format!("{} --> {}\n", pegs[from], pegs[to]))?;
    writeln!(output, "{} moves for {} disks", hanoi::move_count(discs), discs)
}

fn read_pegs(input: &mut Input) -> io::Result<Vec<String>> {
    if !input.has_more() {
        return Ok("ABC".chars().map(String::from).collect());
    }
    let mut pegs: Vec<String> = Vec::new();
    for role in &["source", "spare", "target"] {
        let what = format!("a name of its own for the {} peg", role);
        let is_new = |name: &str| pegs.iter().all(|peg| peg != name);
        let name = input.word_with(&what, |name| is_new(name).then(|| name.to_owned()))?;
        pegs.push(name);
    }
    Ok(pegs)
}
