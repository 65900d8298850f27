use std::process::ExitCode;

use itertools::Itertools;
use judge::spec::{Fault, Spec, lines};
use proptest::collection::vec;
use proptest::prelude::*;
use spec_kit::to_lines;

fn main() -> ExitCode {
    Spec::new()
        .reference(solve)
        .generator("agrees with backtracking", vec(0..64usize, 0..24).prop_map(input))
        .main()
}

fn input(reserved: Vec<usize>) -> String {
    let squares = (0..64).map(|square| if reserved.contains(&square) { '*' } else { '.' });
    to_lines(squares.collect_vec().chunks(8).map(String::from_iter))
}

/// The ways to go on from queens in these columns of the first rows.
fn count(board: &[&str], columns: &[usize]) -> usize {
    let Some(squares) = board.get(columns.len()) else {
        return 1;
    };
    let is_safe = |&column: &usize| {
        let mut above = columns.iter().rev().zip(1..);
        above.all(|(&queen, rows_up)| queen != column && queen.abs_diff(column) != rows_up)
    };
    let free = squares.chars().positions(|square| square == '.');
    free.filter(is_safe).map(|column| count(board, &[columns, &[column]].concat())).sum()
}

fn solve(input: &str) -> Result<String, Fault> {
    Ok(to_lines([count(&lines(input).collect_vec(), &[])]))
}
