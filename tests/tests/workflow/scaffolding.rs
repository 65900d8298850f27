//! `init` and `new`.

use end_to_end::{Sandbox, root};

use crate::workspace;

#[test]
fn a_new_workspace_does_not_refer_to_this_checkout() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["init", "my contest"]).exits(0).says("cd 'my contest'");
    let files = sandbox.files("my contest");
    assert!(
        files.contains_key("solvers/algo/src/lib.rs")
            && files.contains_key("judge/src/spec/mod.rs")
    );
    let checkout = format!("{}/", root().display());
    assert!(files.values().all(|text| !text.contains(&checkout)));
}

#[test]
fn init_takes_only_an_empty_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("taken/README.md", "mine").write("fresh/.gitignore", "mine");
    sandbox.judge(&["init", "taken"]).exits(2).says("is not empty: it holds README.md");
    assert_eq!(sandbox.files("taken").len(), 1);
    sandbox.judge(&["init", "fresh"]).exits(0);
    assert_eq!(sandbox.read("fresh/.gitignore"), "mine");
    sandbox.judge(&["init", "fresh"]).exits(2).says("already has a Cargo.toml");
}

#[test]
fn the_site_comes_from_the_address() {
    let sandbox = workspace();
    sandbox.judge(&["new", "weird", "--url", "https://cses.fi/problemset/task/1068"]).exits(0);
    assert!(sandbox.read("solvers/weird/Cargo.toml").contains("site = \"cses\""));
    sandbox.judge(&["new", "elsewhere", "--url", "https://example.org/\"1\""]).exits(0);
    assert!(!sandbox.read("solvers/elsewhere/Cargo.toml").contains("site ="));
    sandbox.judge(&["list"]).exits(0).says("elsewhere");
    sandbox.judge(&["new", "typo", "--url", "cses"]).exits(2).says("--url needs an address");
}

#[test]
fn a_number_or_a_title_is_made_into_a_name() {
    let sandbox = workspace();
    sandbox.judge(&["new", "1850A"]).exits(0).says("solvers/p-1850a/format.txt");
    sandbox.judge(&["new", "Zoë's Café"]).exits(0).says("solvers/zoes-cafe/");
    let url = "https://codeforces.com/contest/1850/problem/B";
    sandbox.judge(&["new", "1850B", "--url", url]).exits(0).says("solvers/cf1850-b/");
    sandbox.judge(&["list"]).exits(0).says("Zoë's Café");
}

#[test]
fn names_that_cannot_work_are_refused() {
    let sandbox = workspace();
    let before = sandbox.files("");
    for name in ["", "../up", "match", "test", "deps", "algo", "judge", &"a".repeat(65)] {
        sandbox.judge(&["new", name]).exits(2).says("cannot name a puzzle");
    }
    for name in ["sum", "SUM"] {
        sandbox.judge(&["new", name]).exits(2).says("already has sum");
    }
    assert_eq!(sandbox.files(""), before);
}
