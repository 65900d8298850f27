//! The sites' own tests, and exact-cover instances on which other solvers agree.

use std::fs;

use end_to_end::{judge, shared_data};
use walkdir::WalkDir;

use crate::answer;

#[test]
fn every_official_case_is_accepted() {
    let Some(official) = shared_data("official") else {
        return;
    };
    let folders = fs::read_dir(official).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let puzzle = folder.file_name().unwrap().to_str().unwrap();
        let run = judge(&[
            "test",
            puzzle,
            "--no-properties",
            "--json",
            "--cases",
            folder.to_str().unwrap(),
        ]);
        let report = run.exits(0).json();
        let cases = report["puzzles"][0]["cases"].as_array().unwrap();
        let files = WalkDir::new(&folder).into_iter().flatten();
        let inputs =
            files.filter(|file| file.path().extension().is_some_and(|found| found == "in"));
        let accepted = cases.iter().filter(|case| case["verdict"] == "AC");
        assert_eq!(accepted.count(), inputs.count(), "{puzzle}");
    }
}

#[test]
fn every_exact_cover_count_is_right() {
    let Some(folder) = shared_data("exact-cover") else {
        return;
    };
    let table = fs::read_to_string(folder.join("counts.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for (name, count) in table.lines().skip(1).map(|row| row.split_once('\t').unwrap()) {
        let problem = fs::read(folder.join(format!("{name}.dlx"))).unwrap();
        assert_eq!(answer("exact-cover", problem).trim(), count, "{name}");
    }
}
