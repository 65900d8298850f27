//! A pass must be earned, and a failure must rest on an input that is valid.

use std::time::Instant;

use end_to_end::has_tools;

use crate::{ARRAY, LARGEST, brief_stress, judge, problem, saved, stress, wrong_on_negatives};

#[test]
fn two_silent_programs_are_no_pass() {
    let scratch = problem(ARRAY, "read n");
    brief_stress(&scratch, "--reference a.sh").exits(2).says("both print nothing");
}

#[test]
fn a_generator_that_ignores_its_seed_is_no_pass() {
    let scratch = problem(ARRAY, LARGEST);
    scratch.script("make.sh", "echo 2; echo 3 4");
    let run = judge(&scratch, "stress a.sh --seconds 1 --reference a.sh --generator make.sh");
    run.exits(2).says("the same input seed after seed");
}

#[test]
fn a_reference_that_turns_down_nearly_everything_is_no_pass() {
    let scratch = problem("n: 1..1e9", "read n; echo $n");
    scratch.script("reference.sh", "read n; [ $n -le 2 ] && echo $n");
    judge(&scratch, "stress a.sh --seed 1 --seconds 3").exits(2).says("and only 2 kept");
}

#[test]
fn a_case_from_a_guess_stops_counting_once_the_format_rules_it_out() {
    let scratch = wrong_on_negatives("n: 1..2000\na[n]: -1e9..1e9  # guessed\n");
    scratch.case("cases/sample", "1\n5\n", "5\n");
    stress(&scratch, "").exits(1);
    judge(&scratch, "test a.sh").exits(1);
    scratch.write("format.txt", "n: 1..2000\na[n]: 0..1e9\n");
    judge(&scratch, "test a.sh").exits(0).says("guessed/stress is left out");
}

#[test]
fn a_failure_that_a_choosy_reference_did_not_accept_rests_on_a_guess() {
    // The statement promises that n is odd, which the reference finds out the slow way.
    let scratch = problem("n: 1..1000", "read n; echo $n; [ $n != 1000 ]");
    scratch
        .script("reference.sh", "read n; [ $n = 1000 ] && sleep 60; echo $n; exit $((1 - n % 2))");
    stress(&scratch, "").exits(1).says("the reference turns down some inputs of the format");
    assert_eq!(saved(&scratch), "guessed/stress.in");
}

#[test]
fn no_build_is_run_on_an_input_that_the_reference_turns_down() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let scratch = problem("n: 1..30", "");
    scratch.script("reference.sh", "read n; echo $n; exit $((1 - n % 2))");
    scratch.write(
        "a.c",
        "#include <stdio.h>\nint main(void) {\n volatile int n; scanf(\"%d\", (int *)&n);\n \
         while (n % 2 == 0) {}\n printf(\"%d\\n\", n);\n}\n",
    );
    // One spin would take the whole time limit.
    let started = Instant::now();
    judge(&scratch, "stress a.c --seed 1 --seconds 100 --time-limit 100")
        .exits(0)
        .says("with checks on");
    assert!(started.elapsed().as_secs() < 100);
}

#[test]
fn a_search_does_not_wait_for_a_late_build_with_checks() {
    let scratch = problem(ARRAY, LARGEST);
    let language = r#"[plain]
        extensions = ["txt"]
        build = "sh -c 'case $* in *checks*) sleep 600; esac' build"
        checks = "checks"
        run = "sh {main}""#;
    scratch.write("languages.toml", language);
    scratch.write("a.txt", LARGEST);
    judge(&scratch, "stress a.txt --seconds 1").exits(0).says("for the build with checks");
}

#[test]
fn a_run_far_from_its_limit_is_stopped_when_the_time_is_up() {
    let scratch = problem("n: 1..1e9", "read n; [ $n -lt 1000000000 ] || sleep 600");
    judge(&scratch, "stress a.sh --seed 1 --seconds 4 --time-limit 900")
        .exits(0)
        .says("the time was up");
}

#[test]
fn a_run_near_its_limit_is_waited_for() {
    let scratch = problem("n: 1..1e9", "read n; while [ $n -gt 3 ]; do :; done");
    judge(&scratch, "stress a.sh --seed 1 --seconds 1.5 --time-limit 2").exits(1).says("TLE");
}
