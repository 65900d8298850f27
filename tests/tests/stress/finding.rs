//! What `stress` and `shrink` find, and what they make of it.

use end_to_end::has_tools;
use itertools::Itertools;

use crate::{ARRAY, LARGEST, brief_stress, judge, problem, saved, stress, wrong_on_negatives};

#[test]
fn a_wrong_answer_is_saved_as_the_smallest_case() {
    let scratch = wrong_on_negatives(ARRAY);
    stress(&scratch, "").exits(1).says("WA").says("Repeat with").says("--seed 1");
    assert_eq!(saved(&scratch), "stress.in stress.out");
    assert_eq!(scratch.read("cases/stress.in"), "1\n-1\n");
    judge(&scratch, "test a.sh").exits(1);
    judge(&scratch, "test reference.sh").exits(0);
}

#[test]
fn the_one_value_at_which_the_answers_differ_is_found_by_bisection() {
    let program = |test| format!("read x; [ $x {test} $((7351 * 100000 + 92468)) ]; echo $?");
    let scratch = problem("x: 1..1e18", &program("-lt"));
    scratch.script("reference.sh", &program("-le"));
    stress(&scratch, "").exits(1);
    assert_eq!(scratch.read("cases/stress.in"), "735192468\n");
}

#[test]
fn a_pass_says_what_was_tried() {
    let scratch = problem(ARRAY, LARGEST);
    brief_stress(&scratch, "--reference a.sh").exits(0).says(" small").says("compared, 0 dropped");
    assert_eq!(saved(&scratch), "");
}

#[test]
fn an_array_that_is_one_too_short_needs_no_reference() {
    let scratch = problem("n: 1..50\na[n]: 1..9", "read n; [ $n -lt 50 ]");
    stress(&scratch, "").exits(1).says("RE").says("without an answer");
    assert_eq!(scratch.read("cases/stress.in"), format!("50\n{}\n", ["1"; 50].join(" ")));
}

#[test]
fn a_slow_input_stays_at_full_size() {
    let quadratic = "awk 'NR == 1 { for (i = 0; i < $1 * $1; i++) s++ }'";
    let scratch = problem("n: 1..1e5\na[n]: 1..9", quadratic);
    stress(&scratch, "--time-limit 0.3").exits(1).says("TLE").says("shape: n = 100000");
    assert!(scratch.read("cases/stress.in").starts_with("100000\n"));
}

#[test]
fn a_hang_is_shrunk() {
    let scratch = problem(ARRAY, "read n; while [ $n -gt 1 ]; do :; done");
    stress(&scratch, "--time-limit 0.2").exits(1).says("TLE");
    assert_eq!(scratch.read("cases/stress.in"), "2\n0 0\n");
}

#[test]
fn a_case_that_fails_only_under_checks_keeps_failing_until_it_is_mended() {
    if !has_tools(&["gcc"]) {
        return;
    }
    let program = |number: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n int n; scanf(\"%d\", &n);\n \
             {number} square = ({number})n * n;\n printf(\"%lld\\n\", (long long)square);\n}}\n"
        )
    };
    let scratch = problem("n: 1..1e9", "");
    scratch.write("a.c", program("int"));
    let run = judge(&scratch, "stress a.c --seed 1 --seconds 100");
    run.exits(1).says("signed integer overflow").says("a.c:4");
    assert_eq!(saved(&scratch), "stress.in stress.sanitize");
    judge(&scratch, "test a.c").exits(1).says("signed integer overflow");
    let found: u64 = scratch.read("cases/stress.in").trim().parse().unwrap();
    scratch.write("a.c", program("long long"));
    scratch.write("cases/stress.out", format!("{}\n", found * found));
    judge(&scratch, "test a.c").exits(0);
}

#[test]
fn a_failure_that_comes_and_goes_is_called_that() {
    let scratch = problem("n: 1..1", "");
    let runs = end_to_end::quoted(scratch.path("runs"));
    scratch.script("a.sh", &format!("echo >> {runs}; [ $(($(wc -l < {runs}) % 2)) = 1 ]"));
    stress(&scratch, "--jobs 1 --unconfined").exits(1).says("it fails only now and then");
    assert_eq!(saved(&scratch), "stress.in");
}

#[test]
fn an_interactive_failure_shows_its_transcript() {
    let scratch = problem("secret: 1..100", "read hint; echo $((hint % 50))");
    scratch.script(
        "interactor.sh",
        "read secret < \"$1\"; echo $secret; read guess; [ $guess = $secret ] && exit 42; exit 43",
    );
    let run = stress(&scratch, "--interactor interactor.sh");
    run.exits(1).says("WA").says("interactor | 50").says("solver     | 0");
    assert_eq!(scratch.read("cases/stress.in"), "50\n");
}

#[test]
fn a_large_input_shrinks_to_its_two_guilty_values() {
    let crashes = "awk 'NR == 2 { for (i = 1; i <= NF; i++) n += $i == 7777; exit n > 1 }'";
    let scratch = problem(ARRAY, crashes);
    let values = (0..2000).map(|index| if index % 1100 == 300 { 7777 } else { index }).join(" ");
    scratch.write("big.txt", format!("2000\r\n{values}"));
    judge(&scratch, "shrink a.sh --input big.txt").exits(1).says("from 2001 values to 3");
    assert_eq!(scratch.read("cases/stress.in"), "2\n7777 7777\n");
}

#[test]
fn shrink_needs_a_valid_input_that_fails() {
    let scratch = wrong_on_negatives(ARRAY);
    scratch.write("passes.txt", "1\n5\n").write("invalid.txt", "2\n5\n");
    judge(&scratch, "shrink a.sh --input passes.txt").exits(0).says("nothing to shrink");
    judge(&scratch, "shrink a.sh --input invalid.txt").exits(2).says("line 2: expected a[2]");
    judge(&scratch, "shrink a.sh --input absent.txt").exits(2).says("cannot read absent.txt");
    assert_eq!(saved(&scratch), "");
}
