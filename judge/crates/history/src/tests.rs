use std::path::Path;
use std::{fs, thread};

use itertools::Itertools;

use crate::{CaseRecord, Direction, Finding, Heading, History, InputId, Run, Standings};

/// Its inputs are 0, 1, 2 and so on. A negative score stands for a failure.
fn run(scores: &[f64]) -> Run {
    let scores = scores.iter().zip(0..).map(|(&it, id)| (InputId(id), (it >= 0.0).then_some(it)));
    Run { scores: scores.collect(), ..Run::default() }
}

fn save(folder: &Path, mut run: Run) -> usize {
    let history = History::open(folder).unwrap();
    let cases = vec![CaseRecord::default(); run.scores.len()];
    history.save(history.begin_run().unwrap(), &mut run, &cases).unwrap();
    run.number
}

fn numbers(folder: &Path) -> Vec<usize> {
    History::open(folder).unwrap().runs.iter().map(|run| run.number).collect()
}

#[test]
fn a_relative_score_is_the_share_of_the_best_either_way() {
    let runs = [run(&[50.0, 0.0, 10.0, 0.0]), run(&[100.0, 0.0, -1.0, 4.0])];
    for (direction, expected) in
        [(Direction::Maximise, [2.5 / 4.0, 3.0 / 4.0]), (Direction::Minimise, [1.0, 1.5 / 4.0])]
    {
        let standings = Standings::new(direction, &runs);
        assert_eq!(runs.each_ref().map(|run| standings.summary(run).relative), expected);
    }
}

#[test]
fn failing_never_looks_like_a_lower_cost() {
    let before = run(&[10.0; 7]);
    let after = run(&[-1.0, -1.0, -1.0, -1.0, -1.0, -1.0, 10.0]);
    let standings = Standings::new(Direction::Minimise, [&before, &after]);
    let comparison = standings.compare(&before, &after).unwrap();
    assert_eq!((comparison.totals, comparison.worse), ([10.0, 10.0], 6));
    assert_eq!(comparison.finding(), Some(Finding::Worse));
}

#[test]
fn one_input_many_times_is_one_piece_of_evidence() {
    let repeated = |score| Run { scores: vec![(InputId(7), Some(score)); 50], ..Run::default() };
    let [before, after] = [1.0, 2.0].map(repeated);
    let standings = Standings::new(Direction::Maximise, [&before, &after]);
    assert_eq!(standings.compare(&before, &after).unwrap().finding(), Some(Finding::Noise));
}

#[test]
fn a_new_run_is_held_against_the_best_of_each_case() {
    let mut standings =
        Standings::new(Direction::Maximise, &[run(&[9.0, 1.0, 5.0]), run(&[1.0, 8.0, 5.0])]);
    let comparison = standings.enter(&run(&[10.0, 4.0, 5.0, 3.0])).unwrap();
    assert_eq!((comparison.better, comparison.worse, comparison.same), (1, 1, 1));
    assert_eq!((comparison.totals, comparison.changes[0].case), ([22.0, 19.0], 1));
}

#[test]
fn the_last_run_is_one_with_the_same_inputs_if_there_is_any() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), run(&[1.0; 3]));
    save(folder.path(), run(&[1.0]));
    save(folder.path(), Run { scores: vec![(InputId(99), None)], ..Run::default() });
    let history = History::open(folder.path()).unwrap();
    let last = |cases| history.last_like(&run(&vec![1.0; cases])).unwrap().number;
    assert_eq!([1, 3, 4].map(last), [2, 1, 2]);
}

#[test]
fn version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let heading = r#"{"version": 1, "finished": 2, "started": 5, "program": "a.cpp", "note": "",
        "direction": "minimise", "planned": 3, "slowest_ms": 1.5}"#;
    fs::create_dir(folder.path().join("4")).unwrap();
    fs::write(folder.path().join("4/run.json"), heading).unwrap();
    let scores = "af63dc4c8601ec8c\t0.5\r\ncbf29ce484222325\t-\r\n";
    fs::write(folder.path().join("4/scores.tsv"), scores).unwrap();
    let history = History::open(folder.path()).unwrap();
    let run = history.run(4).unwrap();
    assert_eq!(run.scores, [(InputId::of(b"a"), Some(0.5)), (InputId::of(b""), None)]);
    assert!(run.is_partial() && history.direction() == Direction::Minimise);
}

#[test]
fn a_damaged_or_newer_run_is_left_out_and_left_alone() {
    type Damage = fn(&str) -> String;
    let damages: [(&str, Damage); 5] = [
        ("scores.tsv", |text| text[..text.len() - 2].into()),
        ("scores.tsv", |text| text[..text.len() / 2].into()),
        ("scores.tsv", |text| text.replace("123", "NaN")),
        ("run.json", |_| String::new()),
        ("run.json", |text| text.replace("\"version\": 1", "\"version\": 2")),
    ];
    for (file, damage) in damages {
        let folder = tempfile::tempdir().unwrap();
        save(folder.path(), run(&[123.0, 456.0]));
        let path = folder.path().join("1").join(file);
        let damaged = damage(&fs::read_to_string(&path).unwrap());
        fs::write(&path, &damaged).unwrap();
        save(folder.path(), run(&[1.0]));
        assert_eq!(numbers(folder.path()), [2], "{damaged}");
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn runs_that_are_saved_at_once_all_stay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    thread::scope(|scope| {
        for planned in 0..16 {
            let heading = Heading { planned, ..Heading::default() };
            scope.spawn(move || save(path, Run { heading, ..run(&[1.0]) }));
        }
    });
    let runs = History::open(path).unwrap().runs;
    assert!(runs.iter().map(|run| run.heading.planned).sorted().eq(0..16));
}

#[test]
fn only_the_latest_runs_keep_their_outputs() {
    let folder = tempfile::tempdir().unwrap();
    let saved = (0..5).map(|_| save(folder.path(), run(&[1.0]))).collect_vec();
    let has_outputs = |number: &usize| folder.path().join(format!("{number}/outputs")).exists();
    assert_eq!(saved.into_iter().filter(has_outputs).collect_vec(), [3, 4, 5]);
    assert_eq!(numbers(folder.path()).len(), 5);
}
