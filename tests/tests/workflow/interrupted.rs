//! Commands that are killed half way.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use end_to_end::Sandbox;

use crate::workspace;

/// Kills the judge as soon as `is_under_way`, or lets it finish if it gets there first.
fn kill_when(sandbox: &Sandbox, arguments: &[&str], mut is_under_way: impl FnMut() -> bool) {
    let mut judge = sandbox.command();
    // With no compiler the commands end once they have written, and leave no build running.
    judge.env("RUSTC_WRAPPER", "false").args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    let mut judge = judge.spawn().unwrap();
    while !is_under_way() && judge.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_micros(100));
    }
    judge.kill().unwrap();
    judge.wait().unwrap();
}

fn has_entry(sandbox: &Sandbox, folder: &str, prefix: &str) -> bool {
    let mut entries = sandbox.path(folder).read_dir().into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
}

#[test]
fn init_can_be_run_again() {
    let sandbox = Sandbox::new();
    kill_when(&sandbox, &["init"], || sandbox.path("judge/src").exists());
    if !sandbox.path("Cargo.toml").exists() {
        sandbox.judge(&["init"]).exits(0);
    }
    sandbox.judge(&["list"]).exits(0);
}

#[test]
fn new_leaves_a_whole_crate_or_none() {
    let sandbox = workspace();
    kill_when(&sandbox, &["new", "first", "--spec"], || has_entry(&sandbox, "", ".judge-"));
    kill_when(&sandbox, &["new", "second", "--spec"], || sandbox.path("solvers/second").exists());
    kill_when(&sandbox, &["new", "sum", "--spec"], || sandbox.path("solvers/sum/tests").exists());
    sandbox.judge(&["list"]).exits(0).says("second").says("sum");
    assert_eq!(sandbox.files("solvers/second").len(), 4);
    assert!([0, 4].contains(&sandbox.files("solvers/first").len()));
}

#[test]
fn import_leaves_only_whole_cases_and_can_be_run_again() {
    let sandbox = workspace();
    let text = |number: usize| format!("{number}\n").repeat(2000);
    for number in 0..300 {
        sandbox.case(&format!("from/{number}"), text(number), text(number));
    }
    let whole_cases = || {
        let files = sandbox.files("cases/sum");
        let inputs = files.keys().filter_map(|name| name.strip_suffix(".in")?.parse().ok());
        let check = |&number: &usize| {
            assert_eq!(
                [&files[&format!("{number}.in")], &files[&format!("{number}.out")]],
                [&text(number); 2]
            );
        };
        inputs.inspect(check).count()
    };
    for first_sign in [".judge-", "0."] {
        kill_when(&sandbox, &["import", "sum", "from"], || {
            has_entry(&sandbox, "cases/sum", first_sign)
        });
        whole_cases();
    }
    kill_when(&sandbox, &["import", "sum", "from"], || false);
    assert_eq!(whole_cases(), 300);
    sandbox.judge(&["test", "sum", "--exec", "cat"]).exits(0).says("300 passed");
}
