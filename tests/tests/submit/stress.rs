//! The extreme inputs that `judge submit` tries first.

use crate::{Fixture, kattis};

const SUBMIT: &str = "submit a.py --problem https://open.kattis.com/problems/hello --yes";

/// Gives it a program that passes its case, and crashes on the largest input.
fn with_crash(fixture: Fixture, format: &str) -> Fixture {
    std::fs::remove_file(fixture.path("Cargo.toml")).unwrap();
    fixture.write("languages.toml", "[python3]\nbuild = 'true'\nrun = 'sh {main}'");
    fixture.write("a.py", "read n; [ \"$n\" != 1000 ] && echo 1").write("format.txt", format);
    fixture
}

#[test]
fn a_failure_on_an_extreme_input_stops_the_submission() {
    let (fixture, site) = kattis::kattis();
    let fixture = with_crash(fixture, "n: 1..1000");
    fixture.discreetly(SUBMIT).exits(1).says("RE").says("Nothing was sent; --no-stress");
    assert!(site.received("POST /submit").is_empty());
    assert_eq!(fixture.read("cases/stress.in"), "1000\n");

    std::fs::remove_file(fixture.path("cases/stress.in")).unwrap();
    fixture.discreetly(&format!("{SUBMIT} --no-stress")).exits(0);
    assert_eq!(site.received("POST /submit").len(), 1);
}

#[test]
fn a_failure_that_rests_on_a_guess_is_only_warned_of() {
    let (fixture, site) = kattis::kattis();
    let fixture = with_crash(fixture, "n: 1..1000 # guessed");
    fixture.discreetly(SUBMIT).exits(0).says("rests on a guess");
    assert_eq!(fixture.read("cases/guessed/stress.in"), "1000\n");
    // Now it is a stored case that fails.
    fixture.discreetly(&format!("{SUBMIT} --no-stress")).exits(0).says("guess");
    assert_eq!(site.received("POST /submit").len(), 2);
}

#[test]
fn an_input_that_the_reference_cannot_vouch_for_stops_no_submission() {
    let (fixture, site) = kattis::kattis();
    let fixture = with_crash(fixture, "n: 1..1000");
    fixture.write("reference.py", "read n; [ $n = 1000 ] && sleep 60; echo 1; exit $((1 - n % 2))");
    fixture.discreetly(SUBMIT).exits(0).says("rests on a guess");
    fixture.discreetly(&format!("{SUBMIT} --no-stress")).exits(0);
    assert_eq!(site.received("POST /submit").len(), 2);
}

#[test]
fn a_submission_waits_for_a_slow_build_with_checks() {
    let (fixture, site) = kattis::kattis();
    let fixture = with_crash(fixture, "n: 1..1000");
    let language = r#"[python3]
        build = "sh -c 'case $* in *checks*) sleep 5; touch $0/checked; esac' {output}"
        checks = "checks"
        run = "sh {main} {output}""#;
    fixture.write("languages.toml", language);
    fixture.write("a.py", "read n; [ -e $1/checked ] && [ $n = 1000 ] && exit 1; echo 1");
    fixture.discreetly(SUBMIT).exits(1).says("found with checks on");
    assert!(site.received("POST /submit").is_empty());
}
