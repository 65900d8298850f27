//! Problems whose solvers read and write files of given names.

use crate::{assert_holds, expect, one_case, test};

const FILES: [&str; 4] = ["--input-file", "cow.in", "--output-file", "cow.out"];

#[test]
fn only_the_named_files_count() {
    let sandbox = one_case("moo\n", "moo\n");
    sandbox.write("copy.sh", "cp cow.in cow.out; echo noise");
    expect("AC", &sandbox, "sh copy.sh", &FILES);
    assert!(!sandbox.path("cow.out").exists());
    expect("WA", &sandbox, "sh -c 'cat > cow.out'", &FILES);
    assert_holds(&expect("WA", &sandbox, "cat cow.in", &FILES)["stderr"], "no file named cow.out");
    expect("AC", &sandbox, "cat cow.in", &FILES[..2]);
}

#[test]
fn a_run_sees_nothing_of_the_last_one() {
    let sandbox = one_case("write\n", "write\n");
    sandbox.case("cases/2", "", "write\n");
    let flags = [&FILES[..], &["--jobs=1"]].concat();
    test(&sandbox, "sh -c '! test -s cow.in || cp cow.in cow.out'", &flags)
        .says("1 passed, 1 failed");
}

#[test]
fn an_endless_file_is_over_the_output_limit() {
    let flags = [&FILES[..], &["--output-limit=1"]].concat();
    expect("OLE", &one_case("", ""), "sh -c 'sleep 0.05; exec yes > cow.out'", &flags);
}

#[test]
fn a_name_is_no_path() {
    test(&one_case("", ""), "cat", &["--output-file", "../x"]).exits(2).says("with no folder");
}
