use end_to_end::{Run, Scratch};

use crate::{light_workspace, listing, utf16};

fn add(scratch: &Scratch, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    Run::of(scratch.command().args(["add", "sum"]).args(arguments), stdin)
}

#[test]
fn a_case_is_tidied_saved_and_judged() {
    let scratch = light_workspace();
    scratch.write("input.txt", utf16("2\r\n1 2\r\n")).write("answer.txt", "\u{feff}4\r\n");
    let run =
        add(&scratch, &["from/windows", "--input", "input.txt", "--answer", "answer.txt"], "");
    run.exits(0).says("expected 4, found 3");
    assert_eq!(scratch.read("cases/sum/from/windows.in"), "2\n1 2\n");
    assert_eq!(scratch.read("cases/sum/from/windows.out"), "4\n");

    add(&scratch, &["open"], "1 5\n").exits(0).says("unchecked").says("UNCHECKED");
    add(&scratch, &["trusted", "--accept"], "2 5 6\n").exits(0).says("1 passed");
    assert_eq!(scratch.read("cases/sum/trusted.out"), "11\n");
    add(&scratch, &["crash", "--accept"], "words\n").exits(2).says("no output to accept: RE");
    assert_eq!(
        listing(&scratch, "cases/sum"),
        "from/windows.in from/windows.out open.in trusted.in trusted.out"
    );
}

#[test]
fn a_reference_in_a_file_gives_the_answer() {
    let scratch = light_workspace();
    scratch.write("languages.toml", "[shell]\nextensions = ['sh']\nrun = 'sh {main}'");
    scratch.write("solvers/sum/reference.sh", "read n a b; echo $((a + b))");
    add(&scratch, &["two"], "2 5 6\n").exits(0).says("the reference's answer").says("1 passed");
    assert_eq!(scratch.read("cases/sum/two.out"), "11\n");
}

#[test]
fn only_force_replaces_a_case_and_the_old_answer_goes_with_it() {
    let scratch = light_workspace();
    scratch.write("cases/sum/one.in", "1 1\n").write("cases/sum/one.ans", "1\n");
    add(&scratch, &["one"], "1 2\n").exits(2).says("--force");
    assert_eq!(scratch.read("cases/sum/one.in"), "1 1\n");

    // A solver that does not compile loses nobody's input.
    scratch.write("solvers/sum/src/main.rs", "broken");
    add(&scratch, &["one", "--force"], "1 2\n").exits(0).says("CE");
    assert_eq!(
        (listing(&scratch, "cases/sum"), scratch.read("cases/sum/one.in")),
        ("one.in".into(), "1 2\n".into())
    );
}

#[test]
fn a_name_cannot_leave_the_folder_or_hide() {
    let scratch = light_workspace();
    for name in ["../escape", "/tmp/escape", ".hidden", "", "a//b", "line\nbreak"] {
        add(&scratch, &[name], "1 1\n").exits(2).says("cannot name a case");
    }
    add(&scratch, &["empty"], "").exits(2).says("stdin is empty");
    assert_eq!(listing(&scratch, "cases"), ".gitkeep");
}

#[test]
fn a_name_is_taken_by_a_case_in_any_layout() {
    let scratch = light_workspace();
    scratch.write("cases/sum/k.IN", "1 1\n").write("cases/sum/k.ANS", "1\n");
    scratch.write("cases/sum/input2.txt", "1 1\n").write("cases/sum/output2.txt", "1\n");
    scratch.write("cases/sum/lone.ok", "1\n");
    for (name, file) in [("k", "k.IN"), ("2", "input2.txt"), ("lone", "lone.ok")] {
        add(&scratch, &[name], "1 2\n").exits(2).says(&format!("{file} exists"));
        add(&scratch, &[name, "--force"], "1 2\n").exits(0).says("UNCHECKED");
    }
    assert_eq!(listing(&scratch, "cases/sum"), "2.in k.in lone.in");
}
