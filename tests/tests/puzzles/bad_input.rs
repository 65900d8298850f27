//! What every solver owes to input that is untidy, wrong or cut short.

use std::fs;
use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};

use end_to_end::{Run, for_some_damaged, root, solver_executable};
use itertools::Itertools;

use crate::{answer, solve};

/// The line of a `refused.txt` which says that part of an input is an input too.
const MAY_END_EARLY: &str = "may end after any line";

fn puzzles() -> Vec<String> {
    let folders = fs::read_dir(root().join("solvers")).unwrap().map(Result::unwrap);
    let is_puzzle = |folder: &fs::DirEntry| {
        let manifest = fs::read_to_string(folder.path().join("Cargo.toml"));
        manifest.is_ok_and(|text| text.contains("[package.metadata.judge]"))
    };
    let names = folders.filter(is_puzzle).map(|folder| folder.file_name().into_string().unwrap());
    let names = names.sorted().collect_vec();
    assert!(!names.is_empty());
    names
}

/// The lines of a puzzle's optional `tests/refused.txt`, without comments.
fn refused_lines(puzzle: &str) -> Vec<String> {
    let path = root().join("solvers").join(puzzle).join("tests/refused.txt");
    let text = if path.exists() { fs::read_to_string(path).unwrap() } else { String::new() };
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map_into().collect()
}

/// Inputs to refuse, each with the line to blame. The file has the number of that line, or `any`,
/// and then the input as a JSON string.
fn refused_inputs(puzzle: &str) -> Vec<(Vec<u8>, Option<usize>)> {
    let parse = |entry: String| {
        let (line, input) = entry.split_once(' ').unwrap();
        let input: String = serde_json::from_str(input).expect(&entry);
        (input.into_bytes(), (line != "any").then(|| line.parse().expect(&entry)))
    };
    let own = refused_lines(puzzle).into_iter().filter(|line| line != MAY_END_EARLY).map(parse);
    own.chain([(Vec::new(), Some(1)), (b"\xFF\xFE\x00\x01\n".to_vec(), Some(1))]).collect()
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
    for puzzle in &puzzles() {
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
    for puzzle in &puzzles() {
        for (input, line) in refused_inputs(puzzle) {
            let run = solve(puzzle, &input);
            let names_place =
                line.is_none_or(|line| run.stderr.contains(&format!("line {line}: expected ")));
            assert!(is_refusal(&run) && names_place, "{puzzle} on {}: {run}", input.escape_ascii());
            assert_eq!(run.stdout, "", "{puzzle} on {}", input.escape_ascii());
        }
    }
}

#[test]
fn truncated_input_is_refused() {
    let has_an_end =
        |puzzle: &&String| !refused_lines(puzzle).iter().contains(&MAY_END_EARLY.to_owned());
    for puzzle in puzzles().iter().filter(has_an_end) {
        for input in small_inputs(puzzle).iter().filter(|input| input.lines().count() > 1) {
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
fn mutated_input_is_answered_or_refused() {
    for puzzle in &puzzles() {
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
