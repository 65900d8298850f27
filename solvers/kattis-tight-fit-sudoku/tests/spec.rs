use std::process::ExitCode;

use itertools::Itertools;
use judge::spec::{Fault, Spec, Tokens, lines};
use proptest::prelude::*;
use spec_kit::random::{self, Rng};
use spec_kit::sudoku::{Planted, Rows, Sudoku};
use spec_kit::to_lines;

const SOLVED: &str = "\
7 8 1/5 4 2/3 6/9
2/6 4/9 3 1 5 7/8
1/4 7 6/9 3/5 8 2
8 3/5 2 6/9 1/7 4
3 2/6 7 8 4/9 1/5
5/9 1 4/8 2/7 6 3
";

fn main() -> ExitCode {
    let grids = random::shrinking(plant, Planted::easier);
    let empty = SOLVED.replace(|symbol: char| symbol.is_ascii_digit(), "-");
    Spec::new()
        .checker(|attempt| parse(attempt.input)?.verify(&rows(attempt.output), attempt.output))
        .picture(|input, output| Ok(parse(input)?.draw(&rows(output))))
        .planted(
            "fills a planted grid",
            grids.prop_map(|grid| (render(&grid.givens), render(&grid.solution))),
        )
        .rejects("a repeat in a row", &empty, SOLVED, &SOLVED.replace("7 8 1/5", "7 7 1/5"))
        .rejects("a repeat in a column", &empty, SOLVED, &SOLVED.replace("7 8 1/5", "8 7 1/5"))
        .rejects("the larger digit first", &empty, SOLVED, &SOLVED.replace("2/3", "3/2"))
        .rejects("a split in the wrong cell", &empty, SOLVED, &SOLVED.replace("8 1/5", "1/8 5"))
        .rejects(
            "a changed given",
            &empty.replacen('-', "7", 1),
            SOLVED,
            &SOLVED.replacen('7', "1", 1),
        )
        .rejects("a truncated answer", &empty, SOLVED, &SOLVED[..90])
        .rejects("a false IMPOSSIBLE", &empty, SOLVED, "IMPOSSIBLE\n")
        .main()
}

fn rows(text: &str) -> Rows {
    // Whatever is not one character can be no symbol.
    let cell = |cell: &str| cell.split('/').map(|symbol| symbol.parse().unwrap_or('?')).collect();
    lines(text).map(|row| Tokens::new(row).map(cell).collect()).collect()
}

fn render(rows: &Rows) -> String {
    to_lines(rows.iter().map(|row| row.iter().map(|cell| cell.iter().join("/")).join(" ")))
}

fn sudoku(text: &str) -> Sudoku {
    Sudoku { givens: rows(text), alphabet: "123456789", block: (2, 3) }
}

fn parse(input: &str) -> Result<Sudoku, Fault> {
    let sudoku = sudoku(input);
    match sudoku.givens.iter().map(Vec::len).eq([6; 6]) {
        true => Ok(sudoku),
        false => Err(Fault::broken("the input is not six rows of six cells")),
    }
}

fn plant(rng: &mut Rng) -> Planted {
    let blank_share = 0.3 + 0.6 * rng.f32();
    Planted::new(rng, &sudoku(SOLVED), '-', blank_share)
}
