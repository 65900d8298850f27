#![allow(clippy::incompatible_msrv)] // Only the solver has to suit old compilers.

use std::process::ExitCode;

use itertools::Itertools;
use judge::picture::Picture;
use judge::spec::{Fault, Spec, Tokens, lines, require};
use proptest::prelude::*;
use spec_kit::hanoi::{Game, moves};
use spec_kit::to_lines;

const NAMES: [&str; 5] = ["", " C B A", " left middle right", " 1 22 333", " → é <b>"];

fn main() -> ExitCode {
    let inputs = || {
        (0..=12usize, 0..NAMES.len())
            .prop_map(|(discs, names)| format!("{discs}{}\n", NAMES[names]))
    };
    Spec::new()
        .reference(solve)
        .picture(draw)
        .generator("agrees with the recursion", inputs())
        .runs(32)
        .property("takes 2^n - 1 moves", 0..=16usize, |solver, discs| {
            let output = solver.run(format!("{discs}\n"))?;
            let (game, total) = read(discs, ["A", "B", "C"], &output);
            prop_assert_eq!(game.lines.len(), (1 << discs) - 1);
            Ok(verify_total(&game, total)?)
        })
        .runs(32)
        .property(
            "every move is legal, and the tower ends on the target",
            inputs(),
            |solver, input| {
                let (discs, names) = parse(&input)?;
                Ok(read(discs, names, &solver.run(&input)?).0.replay()?)
            },
        )
        .runs(32)
        .main()
}

fn parse(input: &str) -> Result<(usize, [&str; 3]), Fault> {
    let mut tokens = Tokens::new(input);
    let discs = tokens.number("the number of discs")?;
    require!(discs <= 32, "the input has more than 32 discs");
    Ok((discs, tokens.collect_array().unwrap_or(["A", "B", "C"])))
}

/// The moves of an output, and its closing line if it has one.
fn read<'a>(discs: usize, names: [&'a str; 3], output: &'a str) -> (Game<'a>, &'a str) {
    let mut lines = lines(output).collect_vec();
    let total = lines.pop_if(|line| Tokens::new(line).nth(1) != Some("-->"));
    (Game { discs, names, arrow: Some("-->"), lines }, total.unwrap_or_default())
}

fn total_line(moves: usize, discs: usize) -> String {
    format!("{moves} moves for {discs} disks")
}

fn verify_total(game: &Game, line: &str) -> Result<(), Fault> {
    let right = total_line(game.lines.len(), game.discs);
    require!(Tokens::new(line).eq(Tokens::new(&right)), "The last line should be \"{right}\"");
    Ok(())
}

fn solve(input: &str) -> Result<String, Fault> {
    let (discs, names) = parse(input)?;
    let moves = moves(discs)?;
    let lines = moves.iter().map(|&[from, to]| format!("{} --> {}", names[from], names[to]));
    Ok(to_lines(lines.chain([total_line(moves.len(), discs)])))
}

fn draw(input: &str, output: &str) -> Result<Picture, Fault> {
    let (discs, names) = parse(input)?;
    let (game, total) = read(discs, names, output);
    let mut picture = game.draw();
    if let Err(fault) = verify_total(&game, total) {
        picture.mistake(fault.to_string());
    }
    Ok(picture)
}
