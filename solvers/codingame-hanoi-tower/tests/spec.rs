use std::process::ExitCode;

use itertools::Itertools;
use judge::spec::{Fault, Spec, Tokens};
use proptest::prelude::*;
use spec_kit::hanoi::positions;
use spec_kit::to_lines;

fn main() -> ExitCode {
    let input = |(discs, turn): (u32, u32)| format!("{discs}\n{}\n", 1 + turn % ((1 << discs) - 1));
    Spec::new()
        .reference(solve)
        .generator("agrees with playing every move", (3..=10u32, 0..1023u32).prop_map(input))
        .main()
}

fn solve(input: &str) -> Result<String, Fault> {
    let mut tokens = Tokens::new(input);
    let (discs, turn) = (tokens.number("N")?, tokens.number("T")?);
    let position =
        positions(discs)?.nth(turn).ok_or_else(|| Fault::broken("the game ends before move T"))?;
    let width = 2 * discs + 1;
    let row = |level: usize| {
        let piece = |peg: &Vec<usize>| {
            peg.get(level).map_or("|".to_owned(), |disc| "#".repeat(2 * disc + 1))
        };
        let row = position.iter().map(|peg| format!("{:^width$}", piece(peg))).join(" ");
        row.trim_end().to_owned()
    };
    Ok(format!("{}{}\n", to_lines((0..discs).rev().map(row)), (1u64 << discs) - 1))
}
