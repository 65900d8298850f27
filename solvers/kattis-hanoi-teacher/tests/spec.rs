use std::process::ExitCode;

use itertools::Itertools;
use judge::spec::{Fault, Spec, Tokens};
use proptest::collection::vec;
use proptest::prelude::*;
use spec_kit::hanoi::{Position, positions};
use spec_kit::to_lines;

fn main() -> ExitCode {
    let positions_by_peg = (vec(0..3usize, 1..=7), prop::bool::weighted(0.2));
    Spec::new()
        .reference(solve)
        .generator("agrees with playing every move", positions_by_peg.prop_map(stack_discs))
        .planted(
            "finds its place among 50 discs",
            vec(any::<bool>(), 1..=50).prop_map(on_shortest_solution),
        )
        .main()
}

fn input(position: &Position) -> String {
    to_lines(position.iter().map(|peg| [peg.len()].iter().chain(peg).join(" ")))
}

/// Each disc on a given peg, with the spare peg's stack perhaps upside down.
fn stack_discs((pegs, is_upside_down): (Vec<usize>, bool)) -> String {
    let mut position = Position::default();
    for (index, &peg) in pegs.iter().enumerate().rev() {
        position[peg].push(index + 1);
    }
    if is_upside_down {
        position[1].reverse();
    }
    input(&position)
}

/// A position on the way, from whether each disc has made its move in the stage now being played.
fn on_shortest_solution(has_moved: Vec<bool>) -> (String, String) {
    let mut position = Position::default();
    let [mut from, mut spare, mut to] = [0, 1, 2];
    let mut moves_left = 0u64;
    for (index, &has_moved) in has_moved.iter().enumerate().rev() {
        if has_moved {
            position[to].push(index + 1);
            (from, spare) = (spare, from);
        } else {
            position[from].push(index + 1);
            (spare, to) = (to, spare);
            moves_left += 1 << index;
        }
    }
    (input(&position), format!("{moves_left}\n"))
}

fn solve(input: &str) -> Result<String, Fault> {
    let mut tokens = Tokens::new(input);
    let mut position = Position::default();
    for peg in &mut position {
        let count = tokens.number("a count")?;
        *peg = tokens.numbers(count, "a disc")?;
    }
    let mut rest = positions(position.concat().len())?;
    Ok(match rest.any(|passed| passed == position) {
        true => format!("{}\n", rest.count()),
        false => "No\n".to_owned(),
    })
}
