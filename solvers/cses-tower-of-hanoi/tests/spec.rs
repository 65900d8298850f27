use std::process::ExitCode;

use judge::picture::Picture;
use judge::spec::{Fault, Spec, Tokens, lines, require};
use proptest::prelude::*;
use spec_kit::hanoi::{Game, moves};
use spec_kit::to_lines;

fn main() -> ExitCode {
    Spec::new()
        .reference(solve)
        .picture(draw)
        .generator("agrees with the recursion", (1..=16u32).prop_map(|discs| format!("{discs}\n")))
        .runs(24)
        .property(
            "every move is legal, and the tower ends on peg 3",
            1..=12usize,
            |solver, discs| Ok(game(discs, &solver.run(format!("{discs}\n"))?).replay()?),
        )
        .runs(24)
        .main()
}

fn game(discs: usize, output: &str) -> Game<'_> {
    Game { discs, names: ["1", "2", "3"], arrow: None, lines: lines(output).skip(1).collect() }
}

fn solve(input: &str) -> Result<String, Fault> {
    let moves = moves(Tokens::new(input).number("n")?)?;
    let lines = moves.iter().map(|[from, to]| format!("{} {}", from + 1, to + 1));
    Ok(format!("{}\n{}", moves.len(), to_lines(lines)))
}

fn draw(input: &str, output: &str) -> Result<Picture, Fault> {
    let discs = Tokens::new(input).number("n")?;
    require!(discs <= 32, "the input has more than 32 discs");
    let game = game(discs, output);
    let mut picture = game.draw();
    if lines(output).next() != Some(&game.fewest_moves().to_string()) {
        picture.mistake(format!("The first line should be {}", game.fewest_moves()));
    }
    Ok(picture)
}
