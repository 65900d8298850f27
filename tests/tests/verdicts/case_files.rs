//! Which files are cases, and the ways in which people save them.

use std::os::unix::fs::symlink;

use end_to_end::Sandbox;
use itertools::Itertools;

use crate::{assert_holds, expect, one_case, results, test};

#[test]
fn cases_are_found_in_subfolders_and_in_natural_order() {
    let sandbox = Sandbox::new();
    for name in ["10", "2", "1", "big/b.x", "big/a", ".hidden/1", "._1"] {
        sandbox.case(&format!("cases/{name}"), "same", "same");
    }
    symlink(".", sandbox.path("cases/loop")).unwrap();
    let names = |flags| {
        results(&sandbox, "cat", flags, 0)
            .iter()
            .map(|case| case["name"].as_str().unwrap().to_owned())
            .join(" ")
    };
    assert_eq!(names(&[]), "1 2 10 big/a big/b.x");
    assert_eq!(names(&["--case", "1*"]), "1 10");
    assert_eq!(names(&["--case", "big/*", "--case", "2"]), "2 big/a big/b.x");
    test(&sandbox, "cat", &["--case", "none"]).exits(2).says("no case matches none");
}

#[test]
fn ans_wins_over_out() {
    let sandbox = one_case("right", "wrong");
    sandbox.write("cases/1.ans", "right");
    expect("AC", &sandbox, "cat", &[]);
}

#[test]
fn a_byte_order_mark_is_ignored_in_every_mode() {
    for mode in ["tokens", "lines", "exact"] {
        expect("AC", &one_case("1\n", "\u{feff}1\n"), "cat", &["--compare", mode]);
        expect("AC", &one_case("\u{feff}1\n", "1\n"), "cat", &["--compare", mode]);
    }
}

#[test]
fn utf16_is_an_error_that_names_the_encoding() {
    let little = b"\xFF\xFE1\0\r\0\n\0";
    for (input, answer, file) in
        [(&little[..], &b"1"[..], "1.in"), (b"1", little, "1.out"), (b"\x001\0\n", b"1", "1.in")]
    {
        let result = expect("ERROR", &one_case(input, answer), "cat", &[]);
        assert_holds(&result["message"], &format!("{file}: it is saved as UTF-16"));
    }
}

#[test]
fn an_input_without_an_answer_neither_passes_nor_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/open.in", "look at this\n");
    assert_eq!(expect("UNCHECKED", &sandbox, "cat", &[])["output"], "look at this");
    sandbox.case("cases/closed", "1", "1");
    test(&sandbox, "cat", &[])
        .exits(0)
        .says("look at this")
        .says("1 passed, 0 failed, 1 unchecked");
}

#[test]
fn an_answer_without_an_input_gets_a_warning() {
    let sandbox = one_case("1", "1");
    sandbox.write("cases/lonely.out", "2");
    test(&sandbox, "cat", &[]).exits(0).says("warning: cases/lonely.out has no input");
}

#[test]
fn a_dangling_link_is_an_error_for_that_case_alone() {
    let sandbox = one_case("1", "1");
    symlink("nowhere", sandbox.path("cases/2.in")).unwrap();
    let results = results(&sandbox, "cat", &[], 2);
    assert_eq!([&results[0]["verdict"], &results[1]["verdict"]], ["AC", "ERROR"]);
}

#[test]
fn a_missing_or_empty_folder_is_no_pass() {
    let sandbox = Sandbox::new();
    test(&sandbox, "cat", &[]).exits(2).says("cannot read cases");
    sandbox.write("cases/notes.txt", "");
    test(&sandbox, "cat", &[]).exits(2).says("nothing was checked");
}

#[test]
fn what_a_compiler_left_is_no_case() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/a.in", "1").write("cases/a.out", b"\x7FELF\x02");
    sandbox.write("cases/target/CACHEDIR.TAG", "").case("cases/target/1", "1", "2");
    expect("UNCHECKED", &sandbox, "cat", &[]);
}
