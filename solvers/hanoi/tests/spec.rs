#![allow(clippy::incompatible_msrv)] // Only the solver has to suit old compilers.

use std::process::ExitCode;

use itertools::Itertools;
use judge::picture::Picture;
use judge::spec::{Fault, Spec, Tokens, require};
use proptest::prelude::*;
use spec_kit::hanoi::{Game, moves};
use spec_kit::{conclude, to_lines};

const NAMES: [&str; 5] = ["", " C B A", " left middle right", " 1 22 333", " → é <b>"];
const ONE: &str = "A --> C\n1 moves for 1 disks\n";
const TWO: &str = "A --> B\nA --> C\nB --> C\n3 moves for 2 disks\n";

fn main() -> ExitCode {
    let inputs = || {
        (0..=12usize, 0..NAMES.len())
            .prop_map(|(discs, names)| format!("{discs}{}\n", NAMES[names]))
    };
    Spec::new()
        .reference(solve)
        .checker(|attempt| check(attempt.input, attempt.output))
        .picture(draw)
        .generator("agrees with the recursion", inputs())
        .runs(32)
        .property("takes 2^n - 1 moves", 0..=16usize, |solver, discs| {
            let output = solver.run(format!("{discs}\n"))?;
            let (game, total) = read(discs, ["A", "B", "C"], &output);
            prop_assert_eq!(game.moves.len(), (1 << discs) - 1);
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
        .rejects("a larger disc on a smaller", "2", TWO, &TWO.replace("A --> C", "A --> B"))
        .rejects("a wasted move", "1", ONE, "A --> B\nB --> C\n2 moves for 1 disks")
        .rejects("a wrong total", "2", TWO, &TWO.replace('3', "4"))
        .rejects("words after the total", "2", TWO, &format!("{TWO}done"))
        .main()
}

fn parse(input: &str) -> Result<(usize, [&str; 3]), Fault> {
    let mut tokens = Tokens::new(input);
    let discs = tokens.number("the number of discs")?;
    require!(discs <= 32, "the input has more than 32 discs");
    Ok((discs, tokens.collect_array().unwrap_or(["A", "B", "C"])))
}

/// The moves of an output, and what follows them.
fn read<'a>(discs: usize, names: [&'a str; 3], output: &'a str) -> (Game<'a>, &'a str) {
    // The total starts at the first number after the last move.
    let moves_end = output
        .rfind("-->")
        .map_or(0, |arrow| output.len() - spec_kit::split_words(&output[arrow..], 2).1.len());
    let digit = output[moves_end..].find(|letter: char| letter.is_ascii_digit());
    let (moves, total) = output.split_at(digit.map_or(output.len(), |digit| moves_end + digit));
    (Game::new(discs, names, Some("-->"), moves), total)
}

fn total_line(moves: usize, discs: usize) -> String {
    format!("{moves} moves for {discs} disks")
}

fn verify_total(game: &Game, line: &str) -> Result<(), Fault> {
    let right = total_line(game.moves.len(), game.discs);
    match Tokens::new(line).eq(Tokens::new(&right)) {
        true => Ok(()),
        false => Err(Fault::wrong(format!("The last line should be \"{right}\"")).at(line)),
    }
}

fn check(input: &str, output: &str) -> Result<(), Fault> {
    let (discs, names) = parse(input)?;
    let (game, total) = read(discs, names, output);
    game.verify()?;
    verify_total(&game, total)
}

fn solve(input: &str) -> Result<String, Fault> {
    let (discs, names) = parse(input)?;
    let moves = moves(discs)?;
    let lines = moves.iter().map(|&[from, to]| format!("{} --> {}", names[from], names[to]));
    Ok(to_lines(lines.chain([total_line(moves.len(), discs)])))
}

fn draw(input: &str, output: &str) -> Result<Picture, Fault> {
    let (discs, names) = parse(input)?;
    Ok(conclude(read(discs, names, output).0.draw(), check(input, output)))
}
