//! Each puzzle's `format.txt` against its cases, and against the site's own.

use std::fs;

use end_to_end::{judge, root, shared_data};

fn puzzles_with_a_format() -> Vec<String> {
    let solvers = fs::read_dir(root().join("solvers")).unwrap().map(Result::unwrap);
    let described = solvers.filter(|solver| solver.path().join("format.txt").exists());
    described.map(|solver| solver.file_name().into_string().unwrap()).collect()
}

#[test]
fn our_cases_fit_their_formats() {
    let puzzles = puzzles_with_a_format();
    assert!(!puzzles.is_empty());
    for puzzle in puzzles {
        judge(&["validate", &puzzle]).exits(0);
    }
}

#[test]
fn every_official_input_fits_its_format() {
    let Some(official) = shared_data("official") else {
        return;
    };
    let mut puzzles = puzzles_with_a_format();
    puzzles.retain(|puzzle| official.join(puzzle).is_dir());
    assert!(!puzzles.is_empty());
    for puzzle in puzzles {
        let cases = official.join(&puzzle);
        judge(&["validate", &puzzle, "--cases", cases.to_str().unwrap()]).exits(0);
    }
}
