//! The three renderings of a run.

use end_to_end::{Run, Scratch};
use insta::assert_snapshot;

use crate::{one_case, results, test};

/// Cases for `sh`, which runs each input as a script.
fn mixed_cases() -> Scratch {
    let scratch = Scratch::new();
    scratch.case("cases/1-right", "echo 4\n", "4\n");
    scratch.case("cases/2-wrong", "seq 12\n", "1\n2\n3\n4\n5\n6\n7\n8\n9\n11\n11\n12\n");
    scratch.case("cases/3-crash", "echo half; echo 'out of <range>' >&2; exit 3\n", "whole\n");
    scratch.write("cases/4-open.in", "echo no answer yet\n");
    scratch.write("cases/5-faulty.out", "4\n");
    std::os::unix::fs::symlink("nowhere", scratch.path("cases/5-faulty.in")).unwrap();
    scratch
}

#[test]
fn the_terminal_report_shows_each_failure() {
    test(&mixed_cases(), "sh", &[]).exits(2).steadily(|report| assert_snapshot!(report));
}

#[test]
fn the_json_report_is_one_document() {
    let mut report = test(&mixed_cases(), "sh", &["--json"]).exits(2).json();
    for case in report["puzzles"][0]["cases"].as_array_mut().unwrap() {
        for measurement in ["cpu_ms", "wall_ms", "memory_kib"] {
            assert!(case[measurement].take().is_number());
        }
    }
    assert_snapshot!(format!("{report:#}"));
}

#[test]
fn the_junit_report_has_failures_errors_and_skips() {
    let scratch = mixed_cases();
    test(&scratch, "sh", &["--junit", "reports/junit.xml"]).exits(2);
    insta::with_settings!({ filters => vec![(r#"time="[0-9.]+""#, r#"time="""#)] }, {
        assert_snapshot!(scratch.read("reports/junit.xml"));
    });
}

#[test]
fn text_from_a_solver_or_a_file_name_stays_text() {
    let hostile = "\x1b[2J<b>&\"\u{202e}\u{9b}\u{ffff}]]>";
    let scratch = Scratch::new();
    scratch.case(&format!("cases/{hostile}\nAC"), hostile, "plain");
    let echo_twice = "sh -c 'read line; echo $line; echo $line >&2'";

    let mut coloured = scratch.command();
    coloured
        .args(["--exec", echo_twice, "--cases", "cases", "--junit", "junit.xml"])
        .env("CLICOLOR_FORCE", "1");
    let terminal = Run::of(&mut coloured, "").exits(1).stdout.clone();
    assert!(terminal.contains("\x1b[31m"), "colour is on");
    assert!(terminal.contains(r#"\x1b[2J<b>&"\u{202e}\u{9b}\u{ffff}]]>\nAC"#), "{terminal}");
    let junit = scratch.read("junit.xml");
    assert!(
        junit.contains(r#"name="\x1b[2J&lt;b&gt;&amp;&quot;\u{202e}\u{9b}\u{ffff}]]&gt;\nAC""#),
        "{junit}"
    );
    for text in [&terminal, &junit] {
        assert!(
            !text.contains("\x1b[2J") && !text.contains(['\u{202e}', '\u{9b}', '\u{ffff}']),
            "{text}"
        );
    }
    assert!(!junit.contains("<b>"));
    assert_eq!(results(&scratch, echo_twice, &[], 1)[0]["name"], format!("{hostile}\nAC"));
}

#[test]
fn off_a_terminal_there_is_no_colour_and_a_long_wait_gets_one_line() {
    let run = test(&one_case("1", "2"), "sh -c 'sleep 2; cat'", &[]);
    assert!(!run.exits(1).stdout.contains('\x1b'), "{run}");
    assert_eq!(run.stderr, "Still judging.\n");
}

#[test]
fn fail_fast_ends_at_the_first_failure() {
    let results = results(&mixed_cases(), "sh", &["--fail-fast"], 1);
    assert_eq!(results.iter().map(|case| &case["verdict"]).collect::<Vec<_>>(), ["AC", "WA"]);
}
