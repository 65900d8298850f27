//! A failure, once found, is never lost.

use std::process::Stdio;

use end_to_end::{eventually, quoted};
use rustix::process::{Pid, Signal, kill_process};

use crate::{judge, problem, saved, stress, wrong_on_negatives};

#[test]
fn ctrl_c_while_shrinking_saves_the_smallest_so_far() {
    for flags in [&[][..], &["--generator", "printf '3\\n5 6 7\\n%.0s'"]] {
        let scratch = problem("n: 3..9\na[n]: 5..9", "");
        let [failed, waiting] = ["failed", "waiting"].map(|name| quoted(scratch.path(name)));
        let fails_once = format!("mkdir {failed} && exit 1; touch {waiting}; sleep 100");
        scratch.script("a.sh", &fails_once);
        let mut command = scratch.command();
        command.args(["stress", "a.sh", "--seed=7", "--jobs=1", "--time-limit=100"]).args(flags);
        command.arg("--unconfined");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        eventually("the failure is being shrunk", || scratch.path("waiting").exists());
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let report = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert!(report.contains("--seed 7"), "{report}");
        assert_eq!(saved(&scratch), "stress.in");
        judge(&scratch, "validate a.sh").exits(0);
    }
}

#[test]
fn a_failure_that_cannot_be_saved_is_kept_elsewhere() {
    let scratch = wrong_on_negatives(crate::ARRAY);
    // Not even root can make a folder below a file.
    let run = stress(&scratch, "--cases format.txt/cases");
    run.exits(2).says("a failure was found, but not saved").says("--seed 1");
    let kept = run.stdout.lines().find_map(|line| line.strip_prefix("The input is kept in "));
    assert_eq!(scratch.read(kept.unwrap().trim_end_matches('.')), "1\n-1\n");
}

#[test]
fn a_failure_that_rests_on_a_guess_is_kept_apart() {
    let scratch =
        wrong_on_negatives("n: 1..2000\na[n]: -1e9..1e9  # \"All are fair.\"  # guessed\n");
    let run = stress(&scratch, "");
    run.exits(1).says("this rests on a guess").says("\"All are fair.\"").says("exit non-zero");
    assert_eq!(saved(&scratch), "guessed/stress.in guessed/stress.out");
    judge(&scratch, "test a.sh").exits(1);
}

#[test]
fn the_same_failure_is_saved_once() {
    let scratch = problem("n: 1..9", "exit 1");
    stress(&scratch, "").exits(1).says("Saved as");
    stress(&scratch, "").exits(1).says("already saved");
    assert_eq!(saved(&scratch), "stress.in");
}
