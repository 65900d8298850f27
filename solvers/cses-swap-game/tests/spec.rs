#![allow(clippy::incompatible_msrv)] // Only the solver has to suit old compilers.

use std::process::ExitCode;
use std::sync::OnceLock;

use itertools::Itertools;
use judge::spec::{Fault, Spec, Tokens};
use spec_kit::to_lines;

type Board = [u8; 9];

const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const ARRANGEMENTS: usize = 362_880;

fn main() -> ExitCode {
    Spec::new().reference(solve).format(include_str!("../format.txt")).runs(32).main()
}

/// A different number below 9! for each arrangement.
fn rank(board: &Board) -> usize {
    let smaller_after =
        |cell: usize| board[cell..].iter().filter(|&&other| other < board[cell]).count();
    (0..9).fold(0, |rank, cell| rank * (9 - cell) + smaller_after(cell))
}

fn all_distances() -> Vec<Option<u8>> {
    let across = (0..9).filter(|cell| cell % 3 < 2).map(|cell| (cell, cell + 1));
    let swaps = across.chain((0..6).map(|cell| (cell, cell + 3))).collect_vec();
    let mut distances = vec![None; ARRANGEMENTS];
    distances[rank(&SOLVED)] = Some(0);
    let mut queue = std::collections::VecDeque::from([(SOLVED, 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for &(one, other) in &swaps {
            let mut next = board;
            next.swap(one, other);
            distances[rank(&next)].get_or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

fn solve(input: &str) -> Result<String, Fault> {
    static DISTANCES: OnceLock<Vec<Option<u8>>> = OnceLock::new();
    let board: Option<Board> = Tokens::new(input).numbers(9, "a number")?.try_into().ok();
    let board = board.filter(|board| board.iter().sorted().eq(&SOLVED));
    let distance = board.and_then(|board| DISTANCES.get_or_init(all_distances)[rank(&board)]);
    Ok(to_lines([distance.ok_or_else(|| Fault::broken("the input does not arrange 1 to 9"))?]))
}
