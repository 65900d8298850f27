//! What every solver owes to input that is untidy, wrong or cut short.

use std::fs;
use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};

use end_to_end::{Run, for_some_damaged, root, solver_executable};
use itertools::Itertools;

use crate::{answer, solve};

/// For each puzzle, inputs that it must refuse, each with the line to blame.
#[rustfmt::skip]
const REFUSED: [(&str, &[(&str, usize)]); 18] = [
    ("codingame-hanoi-tower", &[("3\n8\n", 2), ("3\nx\n", 2), ("999\n1\n", 1)]),
    ("codingame-shikaku", &[("2 2\n4 0\n0 x\n", 3), ("9999999999 2\n", 1)]),
    ("codingame-sudoku", &[("000000000\n0000x0000\n", 2), ("000000000\n0000\n000000000\n", 2), ("0000\n", 1)]),
    ("cses-labyrinth", &[("2 2\nA.\n.?\n", 3), ("2 2\nA.\nB\n", 3), ("9999999999 2\n", 1)]),
    ("cses-message-route", &[("3 2\n1 2\n2 4\n", 3), ("3 1\n0 1\n", 2), ("3 9999999999\n", 1)]),
    ("cses-monsters", &[("2 2\nA.\n.B\n", 3), ("2 2\nA..\n..\n", 2), ("2 9999999999\n", 1)]),
    ("cses-queens", &[("........\n...Q....\n", 2), ("........\n.........\n", 2)]),
    ("cses-swap-game", &[("1 2 3\n4 5 6\n7 8 8\n", 3), ("1 2 3\n4 10 6\n7 8 9\n", 2)]),
    ("cses-tower-of-hanoi", &[("33\n", 1), ("-1\n", 1), ("3\n4\n", 2)]),
    ("exact-cover", &[("a b\na\nc\n", 3), ("a b\na a\n", 2), ("a a\n", 1), ("a | x\na:red\n", 2)]),
    ("graph-bfs", &[("a: b\n*\nfrom c\n", 3), ("a b\n*\n", 1), ("a: b\n*\nwalk a\n", 3)]),
    ("hanoi", &[("33\n", 1), ("three\n", 1), ("3 A B A\n", 1)]),
    ("kattis-hanoi-teacher", &[("1 1\n1 1\n0\n", 2), ("9999999999 1\n0\n0\n", 1), ("1 x\n0\n0\n", 1)]),
    ("kattis-tight-fit-sudoku", &[("- - - -/- -/- -/-\n- 0 - -/- -/- -/-\n", 2), ("1/2/3\n", 1)]),
    ("kattis-word-ladder", &[("2\nCAT\nDOGS\n", 3), ("2\nCAT\nD0G\n", 3), ("9999999999\n", 1)]),
    ("maze", &[("..\n.\n*\n", 2), ("..\n*\nbfs 0 0 0 2\n", 3), (".x\n*\n", 1)]),
    ("three-little-piggies", &[("XXXX\nXX?X\nXXXX\nXXXX\n", 2), ("XXXX\nXXXX\nXXX\nXXXX\n", 3)]),
    ("word-chain", &[("cat\n*\nbfs cat dog\n", 3), ("cat\n*\ncount cat -1\n", 3), ("cat\n*\nfly cat\n", 3)]),
];

fn puzzles() -> impl Iterator<Item = &'static str> {
    REFUSED.iter().map(|(puzzle, _)| *puzzle)
}

/// The inputs of a puzzle's golden cases, as far as they are small.
fn small_inputs(puzzle: &str) -> Vec<String> {
    let paths =
        fs::read_dir(root().join("cases").join(puzzle)).unwrap().map(|entry| entry.unwrap().path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|found| found == "in")).sorted();
    let inputs = inputs.map(|path| fs::read_to_string(path).unwrap());
    let small = inputs.filter(|input| input.len() < 260).collect_vec();
    assert!(!small.is_empty(), "{puzzle} has no small case");
    small
}

fn is_refusal(run: &Run) -> bool {
    run.code == Some(2) && run.stderr.lines().count() == 1
}

/// Runs a solver whose reader goes away after `most` bytes. A hang or a huge allocation kills it.
fn solve_briefly(puzzle: &str, arguments: &[&str], input: &[u8], most: u64) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input).unwrap();
    stdin.rewind().unwrap();
    let mut child = Command::new("sh")
        .args(["-c", r#"ulimit -t 20; ulimit -v 2000000 2>/dev/null; exec "$@""#, "sh"])
        .arg(solver_executable(puzzle))
        .args(arguments)
        .stdin(stdin)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdout = Vec::new();
    child.stdout.take().unwrap().take(most).read_to_end(&mut stdout).unwrap();
    let ended = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Run { code: ended.status.code(), stdout: text(&stdout), stderr: text(&ended.stderr) }
}

#[test]
fn untidy_input_gives_the_clean_result() {
    let habits: [fn(&str) -> String; 5] = [
        |text| format!("\n{}\n", text.replace('\n', "\n\n")),
        |text| text.replace('\n', " \t \n"),
        |text| text.replace('\n', "\r\n"),
        |text| text.trim_end().to_owned(),
        |text| format!("\u{feff}{text}"),
    ];
    for puzzle in puzzles() {
        for input in small_inputs(puzzle) {
            let clean = answer(puzzle, &input);
            let all_at_once = habits.iter().fold(input.clone(), |text, habit| habit(&text));
            for untidy in habits.iter().map(|habit| habit(&input)).chain([all_at_once]) {
                assert!(answer(puzzle, &untidy) == clean, "{puzzle} on {untidy:?}");
            }
        }
    }
}

#[test]
fn bad_input_gets_one_line_that_names_the_place() {
    for (puzzle, refused) in REFUSED {
        let own = refused.iter().map(|&(input, line)| (input.as_bytes(), line));
        for (input, line) in own.chain([(&b""[..], 1), (b"\xFF\xFE\x00\x01\n", 1)]) {
            let run = solve(puzzle, input);
            let names_place = run.stderr.contains(&format!("line {line}: expected "));
            assert!(is_refusal(&run) && names_place, "{puzzle} on {}: {run}", input.escape_ascii());
            assert_eq!(run.stdout, "", "{puzzle} on {}", input.escape_ascii());
        }
    }
}

#[test]
fn truncated_input_is_refused() {
    // Half of these may be a whole input: a number of discs, or some of the options.
    let has_an_end =
        |puzzle: &&str| !["hanoi", "cses-tower-of-hanoi", "exact-cover"].contains(puzzle);
    for puzzle in puzzles().filter(has_an_end) {
        for input in small_inputs(puzzle) {
            let first_line = input.lines().next().unwrap();
            let run = solve(puzzle, first_line);
            assert!(
                is_refusal(&run) && run.stderr.contains("line "),
                "{puzzle} on {first_line:?}: {run}"
            );
        }
    }
}

#[test]
fn a_grid_with_no_solution_is_refused_where_the_site_promises_one() {
    let clash = format!("110000000\n{}", "000000000\n".repeat(8));
    let tight_clash = format!("1 1 - -/- -/- -/-\n{}", "- - - -/- -/- -/-\n".repeat(5));
    let too_many = format!("53 1\n{}\n", "1 ".repeat(53));
    for (puzzle, input) in [
        ("codingame-sudoku", &*clash),
        ("kattis-tight-fit-sudoku", &tight_clash),
        ("codingame-shikaku", "2 2\n3 0\n0 1\n"),
        ("codingame-shikaku", &too_many),
    ] {
        let run = solve(puzzle, input);
        assert!(is_refusal(&run), "{puzzle}: {run}");
    }
}

#[test]
fn mutated_input_is_answered_or_refused() {
    for puzzle in puzzles() {
        let inputs = small_inputs(puzzle);
        for input in &inputs {
            for_some_damaged(input.as_bytes(), 128 / inputs.len() as u32, |bytes| {
                let run = solve_briefly(puzzle, &[], bytes, 1 << 16);
                let is_answer = run.code == Some(0) && run.stderr.is_empty();
                assert!(
                    is_answer || is_refusal(&run),
                    "{puzzle} on {}: {run}",
                    bytes.escape_ascii()
                );
            });
        }
    }
}

#[test]
fn a_solver_ends_quietly_when_its_reader_goes_away() {
    let many = |query: &str| query.repeat(100_000);
    let pairs = (0..40).map(|item| format!("{item}\n{item}\n")).join("");
    for (puzzle, arguments, input) in [
        ("hanoi", &[][..], "32".to_owned()),
        ("cses-tower-of-hanoi", &[], "32".to_owned()),
        ("maze", &[], format!("...\n*\n{}", many("path 0 0 0 2\n"))),
        ("graph-bfs", &[], format!("a: b\n*\n{}", many("from a\n"))),
        ("word-chain", &[], format!("a b\n*\n{}", many("bfs a b\n"))),
        ("exact-cover", &["--all"], format!("{}\n{pairs}", (0..40).join(" "))),
    ] {
        let run = solve_briefly(puzzle, arguments, input.as_bytes(), 10);
        assert_eq!((run.code, run.stdout.len(), &*run.stderr), (Some(0), 10, ""), "{puzzle}");
    }
}
