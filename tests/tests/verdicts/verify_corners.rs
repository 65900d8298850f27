//! `judge verify`: working folders, the checker's own tests, time margins and whole contests.

use std::fs;

use end_to_end::{Scratch, has_tools};
use serde_json::json;

use crate::misbehave;
use crate::verify::{CURRENT, package, rows, submit, verify};

/// A right solution that first uses this much CPU time on `secret/3`.
fn submit_slow(scratch: &Scratch, name: &str, milliseconds: u32) {
    submit(scratch, name, "", &format!("echo spin {milliseconds} | {} >/dev/null", misbehave()));
}

#[test]
fn included_files_and_a_validators_own_are_in_the_working_folder() {
    let scratch = package(CURRENT);
    scratch
        .write("p/include/default/factor.txt", "2\n")
        .write("p/data/secret/3.files/note.txt", "")
        .write("p/submissions/accepted/a.sh", "read n; read by < factor.txt; echo $((by * n))")
        .write("p/input_validators/range/most.txt", "3\n")
        .write(
            "p/input_validators/range/a.sh",
            "read n; read most < most.txt; [ $n -le $most ] && exit 42",
        );
    assert_eq!(rows(&verify(&scratch).exits(0).json()), ["accepted/a.sh AC null true"]);
    scratch.judge(&["test", "p/submissions/accepted/a.sh", "--cases", "p"]).exits(0);
}

#[test]
fn a_submission_stays_the_main_file_beside_an_included_library() {
    if has_tools(&["python3"]) {
        let scratch = package(CURRENT);
        scratch
            .write("p/include/python3/lib.py", "def twice(n): return 2 * n")
            .write("p/submissions/accepted/z.py", "import lib\nprint(lib.twice(int(input())))");
        assert_eq!(rows(&verify(&scratch).exits(0).json()), ["accepted/z.py AC null true"]);
    }
}

#[test]
fn a_puzzle_is_not_taken_for_the_package_in_its_folder() {
    let scratch = Scratch::new();
    scratch.judge(&["init", "--language", "python"]).exits(0);
    scratch
        .write("languages.toml", "[shell]\nextensions = ['sh']\nrun = 'sh {main}'")
        .write("solvers/twice/puzzle.toml", "")
        .write("solvers/twice/main.sh", "echo 2")
        .write("solvers/twice/submissions/accepted/own.sh", "echo 2")
        .write("solvers/twice/original/problem.yaml", CURRENT)
        .write("cases/twice/1.in", "1\n")
        .write("cases/twice/1.out", "2\n");
    scratch.judge(&["verify", "solvers/twice"]).exits(0).says("accepted/own.sh");
}

#[test]
fn stored_outputs_and_junk_try_the_checker() {
    let scratch = package(CURRENT);
    submit(&scratch, "accepted/a.sh", "", "");
    for (name, output) in [("invalid_output/a", "3"), ("valid_output/a", "2")] {
        for (extension, text) in [("in", "1"), ("ans", "2"), ("out", output)] {
            scratch.write(format!("p/data/{name}.{extension}"), text);
        }
    }
    verify(&scratch).exits(0);
    let faults = |checker: &str| {
        scratch.write("p/output_validator/check.sh", checker);
        verify(&scratch).exits(1).json()["checker_faults"].to_string()
    };
    let lax = faults("exit 42");
    assert!(
        lax.contains("invalid_output/a is accepted") && lax.contains("for every case"),
        "{lax}"
    );
    assert!(faults("exit 43").contains("valid_output/a gets WA"));
    let fragile = faults(r#"read found || exit 1; [ $found = $(cat "$2") ] && exit 42; exit 43"#);
    assert!(fragile.contains("given an empty output for sample/1"), "{fragile}");
}

#[test]
fn a_stated_time_limit_needs_both_margins() {
    let limits =
        "limits: {time_limit: 0.5, time_multipliers: {ac_to_time_limit: 5, time_limit_to_tle: 4}}";
    let scratch = package(&format!("{CURRENT}{limits}"));
    submit_slow(&scratch, "accepted/a.sh", 150);
    submit_slow(&scratch, "time_limit_exceeded/a.sh", 600);
    let run = verify(&scratch);
    run.exits(1).says("the limit must be 5 times that");
    assert_eq!(
        rows(&run.says("it must take 4 times the limit").json()),
        ["accepted/a.sh AC null false", "time_limit_exceeded/a.sh TLE secret/3 false"]
    );
    scratch.write("p/submissions/submissions.yaml", "'*/a.sh': {use_for_time_limit: false}");
    verify(&scratch).exits(0);
}

#[test]
fn what_is_expected_of_a_group_bounds_the_time_limit() {
    let scratch =
        package(&format!("{CURRENT}limits: {{time_multipliers: {{ac_to_time_limit: 5}}}}"));
    submit_slow(&scratch, "odd/a.sh", 250);
    for (settings, is_bound) in [
        ("secret: {permitted: [AC]}", true),
        ("secret: {use_for_time_limit: lower}", true),
        ("secret: {permitted: [AC], use_for_time_limit: false}", false),
    ] {
        let settings = format!("odd/a.sh:\n  sample: {{permitted: [AC]}}\n  {settings}");
        scratch.write("p/submissions/submissions.yaml", &settings);
        let limit = verify(&scratch).exits(0).json()["time_limit"].as_f64().unwrap();
        assert_eq!(limit >= 2.0, is_bound, "{settings}");
    }
}

#[test]
fn a_legacy_solution_gets_extra_time_to_reach_its_failure() {
    let scratch = package("limits: {time_multiplier: 0.01}");
    submit(&scratch, "accepted/a.sh", "", "");
    submit(
        &scratch,
        "run_time_error/a.sh",
        "",
        &format!("echo spin 1200 | {}; exit 1", misbehave()),
    );
    verify(&scratch).exits(0).says("only with 2 times the limit");
}

#[test]
fn the_latest_draft_and_python_with_numpy_are_known() {
    if has_tools(&["python3"]) {
        let scratch = package("problem_format_version: 2025-09-draft");
        scratch
            .write("p/submissions/submissions.yaml", "accepted/a.py: {language: python3numpy}")
            .write("p/submissions/accepted/a.py", "print(2 * int(input()))");
        assert_eq!(rows(&verify(&scratch).exits(0).json()), ["accepted/a.py AC null true"]);
    }
}

#[test]
fn a_validator_that_includes_testlib_accepts_with_zero() {
    let scratch = package("");
    scratch
        .write("p/input_validators/a.sh", "#include \"testlib.h\"\nread n; [ $n -le 2 ] || exit 3");
    assert_eq!(verify(&scratch).exits(1).json()["invalid_inputs"], json!(["secret/3"]));
    scratch.write("p/input_validators/a.sh", "exit 0");
    verify(&scratch).exits(1).says("exit status 0, not 42");
}

#[test]
fn a_contests_folder_is_verified_to_its_end() {
    let scratch = package("");
    submit(&scratch, "accepted/a.sh", "", "");
    scratch.write("contest/notes/todo.txt", "");
    fs::rename(scratch.path("p"), scratch.path("contest/b")).unwrap();
    scratch.judge(&["verify", "contest"]).exits(0).says("1 problem verified");

    scratch.write("contest/a/problem.yaml", "type: riddle");
    scratch.judge(&["verify", "contest"]).exits(2).says("1 problem verified, 1 not: contest/a");
    let report = scratch.judge(&["verify", "contest/a", "contest/b", "--json"]).exits(2).json();
    crate::assert_holds(&report["problems"][0]["error"], "riddle is no known type");
    assert_eq!(rows(&report["problems"][1]), ["accepted/a.sh AC null true"]);
}
