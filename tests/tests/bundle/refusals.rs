//! What cannot be sent is refused, with the place, and nothing is written.

use end_to_end::Run;

use crate::fixture::Fixture;

pub fn with_library(code: &str) -> Fixture {
    Fixture::new(&format!(
        "//- main.rs\nfn main() {{ println!(\"{{}}\", algo::part::get()); }}\n\
         //- algo/lib.rs\npub mod part;\n\
         //- algo/other.rs\n1\n\
         //- algo/part.rs\n//! A part.\n\n{code}"
    ))
}

#[track_caller]
pub fn assert_refused(fixture: &Fixture, arguments: &str, status: i32, words: &str) -> Run {
    fixture.write("out.rs", "earlier");
    let run = fixture.judge(&format!("bundle solver -o out.rs {arguments}"));
    run.exits(status).says(words);
    assert_eq!((&*run.stdout, &*fixture.read("out.rs")), ("", "earlier"));
    run
}

#[test]
fn what_leans_on_this_machine() {
    let fixture = with_library("");
    for (body, reason) in [
        ("include!(\"other.rs\")", "`include!`"),
        ("env!(\"CARGO_PKG_NAME\").len()", "`env!`"),
        ("include_str!(concat!(\"other\", \".rs\")).len()", "only a file named by a plain string"),
    ] {
        fixture.write("algo/src/part.rs", format!("\npub fn get() -> usize {{ {body} }}"));
        assert_refused(&fixture, "", 2, &format!("algo/src/part.rs:2: {reason}"));
    }
}

#[test]
fn a_module_declared_by_a_macro() {
    let fixture = with_library(
        "macro_rules! declare { () => { pub mod inner; } }\ndeclare!();\npub use inner::get;",
    );
    fixture.write("algo/src/part/inner.rs", "pub fn get() -> u8 { 1 }");
    assert_refused(&fixture, "", 2, "algo/src/part.rs:3: a module whose file");
}

#[test]
fn what_the_sites_edition_does_not_have() {
    let fixture = with_library("pub fn get() -> u8 {\n    u8::try_from(1u32).unwrap()\n}");
    assert_refused(&fixture, "--site cses", 2, "edition 2018");
    assert_refused(&fixture, "--site domjudge", 2, "algo/src/part.rs:4: ");
    fixture.judge("bundle solver --site kattis").exits(0).says("edition 2021");
}

#[test]
fn a_bundle_that_fails_under_only_one_edition() {
    let by_reference = "std::mem::size_of_val(&[0u8].into_iter().next().unwrap())";
    let fixture = with_library(&format!("pub fn get() -> usize {{ {by_reference} }}"));
    fixture.judge("bundle solver").exits(0).says("edition 2021");
    assert_refused(&fixture, "--site cses", 1, "edition 2018");
}

#[test]
fn too_much_code() {
    let fixture = with_library(&format!(
        "pub fn get() -> usize {{ \"{}\".len() / 80000 }}",
        "é".repeat(40_000)
    ));
    assert_refused(&fixture, "", 2, "65536 bytes")
        .says("solver/src/main.rs:1: this needs algo, which takes 800");
    fixture.write("sites.toml", "[tiny]\nlimit-unit = 'characters'");
    fixture.judge("bundle solver --site tiny").exits(0).says("characters");
}

#[test]
fn a_solver_that_is_wrong_or_unjudged() {
    let fixture = with_library("pub fn get() -> u8 { 2 }");
    assert_refused(&fixture, "--force", 1, "WA");
    std::fs::remove_file(fixture.path("cases/solver/a.out")).unwrap();
    assert_refused(&fixture, "", 2, "no case with an answer");
    std::fs::remove_file(fixture.path("cases/solver/a.in")).unwrap();
    assert_refused(&fixture, "", 2, "no case with an answer");
    fixture
        .judge("bundle solver --force")
        .exits(0)
        .says("warning: solver has no case with an answer");
    fixture.write("algo/src/part.rs", "pub fn get() -> u8 { two }");
    assert_refused(&fixture, "", 1, "two");
}

#[test]
fn a_site_or_a_compiler_that_does_not_exist() {
    let fixture = with_library("pub fn get() -> u8 { 1 }");
    assert_refused(&fixture, "--site katis", 2, "kattis");
    assert_refused(&fixture, "--rustc ./missing", 2, "cannot run ./missing");
    assert_refused(&fixture, "--rustc true", 2, "made no program");
}
