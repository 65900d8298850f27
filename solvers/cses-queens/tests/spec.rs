use std::process::ExitCode;

use itertools::Itertools;
use judge::spec::{Fault, Spec, lines};
use spec_kit::to_lines;

fn main() -> ExitCode {
    Spec::new().reference(solve).format(include_str!("../format.txt")).main()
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
