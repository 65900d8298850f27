//! Time, memory, output and crashes.

use std::fs::{self, File};
use std::process::Command;

use end_to_end::has_tools;
use serde_json::Value;

use crate::{assert_holds, expect, misbehave, one_case, results, test};

/// So that a busy machine turns no other verdict into `TLE`.
const AMPLE_TIME: [&str; 2] = ["--time-limit", "30"];

#[track_caller]
fn behaves(behaviour: &str, flags: &[&str], verdict: &str) -> Value {
    expect(verdict, &one_case(format!("{behaviour}\n"), "ok\n"), &misbehave(), flags)
}

fn mebibytes(result: &Value) -> u64 {
    result["memory_kib"].as_u64().unwrap() / 1024
}

#[test]
fn an_endless_loop_is_stopped_at_its_cpu_limit() {
    let result = behaves("spin 60000", &["--time-limit", "0.2"], "TLE");
    assert!(result["cpu_ms"].as_f64().unwrap() < 1000.0, "{result}");
}

#[test]
fn a_blocked_program_is_stopped_at_the_wall_deadline() {
    let result = behaves("sleep", &["--time-limit", "0.1"], "TLE");
    assert_holds(&result["message"], "still not done after");
}

#[test]
fn a_little_over_the_limit_is_too_slow() {
    behaves("spin 345", &["--time-limit", "0.3"], "TLE");
}

#[test]
fn a_pass_near_a_limit_is_pointed_out() {
    let result = behaves("touch 40", &["--memory-limit", "64", "--time-limit", "30"], "AC");
    assert_holds(&result["message"], "% of the memory limit");
    let result = behaves("spin 260", &["--time-limit", "0.5"], "AC");
    assert_holds(&result["message"], "% of the time limit");
    assert_eq!(behaves("nothing", &[], "AC")["message"], "");
}

#[test]
fn endless_output_is_stopped_and_the_judge_stays_small() {
    let inner = one_case("flood\n", "ok\n");
    let judge = end_to_end::quoted(end_to_end::judge_executable());
    let cases = end_to_end::quoted(inner.path("cases"));
    let inner_run =
        format!("{judge} test --exec \"{}\" --cases {cases} --time-limit 30", misbehave());

    // An outer judge measures the inner one, which exits with 1 for its verdict.
    let [short, long] = [1, 200].map(|limit| {
        let inner_run = format!("{inner_run} --output-limit {limit}");
        let result = expect("RE", &one_case("", ""), &inner_run, &["--time-limit", "100"]);
        assert_holds(&result["output"], &format!("printed more than the limit of {limit} MiB"));
        assert_holds(&result["output"], "OLE");
        mebibytes(&result)
    });
    // Most of either figure is the judge's executable, of which systems map more or less.
    assert!(long < short + 16, "{short} MiB for a short flood, {long} MiB for a long one");
}

#[test]
fn the_output_limit_is_64_mib_by_default() {
    assert_holds(&behaves("flood", &AMPLE_TIME, "OLE")["message"], "64 MiB");
}

#[test]
fn a_flood_on_stderr_is_no_failure_and_keeps_its_ends() {
    let result = behaves("stderr 100", &AMPLE_TIME, "AC");
    let stderr = result["stderr"].as_str().unwrap();
    assert!(
        stderr.starts_with("first words") && stderr.ends_with("last words") && stderr.len() < 5000
    );
}

#[test]
fn a_gigabyte_is_stopped_near_the_limit() {
    let result = behaves("touch 1024", &["--memory-limit", "64", "--time-limit", "30"], "MLE");
    assert!((64..256).contains(&mebibytes(&result)), "{result}");
}

#[test]
fn limits_hold_for_a_program_that_a_script_starts() {
    let scratch = one_case("touch 1024\n", "ok\n");
    scratch.write("run.sh", format!("{}\necho done\n", misbehave()));
    let result =
        expect("MLE", &scratch, "sh run.sh", &["--memory-limit", "64", "--time-limit", "30"]);
    assert!(mebibytes(&result) < 256, "{result}");
}

#[test]
fn memory_that_is_only_reserved_does_not_count() {
    behaves("reserve 1024", &["--memory-limit", "32"], "AC");
}

#[test]
fn deep_recursion_within_the_memory_limit_passes() {
    let result = behaves("recurse 200", &["--memory-limit", "512", "--time-limit", "30"], "AC");
    assert!(mebibytes(&result) >= 200, "{result}");
}

#[test]
fn runaway_recursion_runs_out_of_memory() {
    behaves("recurse 2000", &["--memory-limit", "64", "--time-limit", "30"], "MLE");
}

#[test]
fn a_small_program_reads_small_even_after_a_large_one() {
    let scratch = one_case("touch 200\n", "ok\n");
    scratch.case("cases/2", "touch 1\n", "ok\n");
    let results = results(&scratch, &misbehave(), &["--jobs", "1", "--time-limit", "30"], 0);
    assert!(mebibytes(&results[0]) >= 200 && mebibytes(&results[1]) < 16, "{results:?}");
}

#[test]
fn a_panic_shows_its_message_and_location() {
    let result = behaves("panic", &[], "RE");
    assert_holds(&result["message"], "panicked at main.rs:");
    assert_holds(&result["message"], "the ladder has no rungs");
}

#[test]
fn a_right_answer_with_a_bad_exit_status_is_a_runtime_error() {
    assert_eq!(behaves("exit 3", &[], "RE")["message"], "exit status 3");
    let result = expect("RE", &one_case("", ""), "sh -c 'kill -SEGV $$'", &[]);
    assert_holds(&result["message"], "SIGSEGV");
}

#[test]
fn a_solver_gets_no_backtrace_setting() {
    let scratch = one_case("backtrace\n", "ok\n");
    let mut judge = scratch.command();
    judge.args(["--exec", &misbehave(), "--cases", "cases"]).env("RUST_BACKTRACE", "1");
    end_to_end::Run::of(&mut judge, "").exits(0);
}

#[test]
fn a_large_input_may_go_unread() {
    let scratch = one_case("nothing\n", "ok\n");
    File::options()
        .write(true)
        .open(scratch.path("cases/1.in"))
        .unwrap()
        .set_len(50 << 20)
        .unwrap();
    expect("AC", &scratch, &misbehave(), &[]);
}

#[test]
fn a_limit_that_makes_no_sense_is_refused() {
    for (flag, value) in [
        ("--time-limit", "0"),
        ("--time-limit", "nan"),
        ("--memory-limit", "1e30"),
        ("--jobs", "0"),
    ] {
        test(&one_case("", ""), "cat", &[flag, value]).exits(2).says(flag);
    }
}

#[test]
fn a_program_that_cannot_start_is_no_verdict() {
    let scratch = one_case("", "");
    scratch.write("a.rb", "puts");
    test(&scratch, "./missing", &[]).exits(2).says("cannot run ./missing: No such file");
    test(&scratch, "a.rb", &[]).exits(2).says("the file in this folder is ./a.rb");
    test(&scratch, "./a.rb", &[]).exits(2).says("put its interpreter in front");
}

#[test]
fn waiting_for_a_busy_processor_is_not_the_programs_fault() {
    if !has_tools(&["taskset"]) {
        return;
    }
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split_once("Cpus_allowed_list:").unwrap().1.trim_start();
    let core = allowed.split([',', '-', '\n']).next().unwrap();
    let start_rival = |_| {
        let spin = ["-c", core, "sh", "-c", "while kill -0 $PPID; do :; done"];
        Command::new("taskset").args(spin).spawn().unwrap()
    };
    let scratch = one_case("spin 100\n", "ok\n");
    let solver = format!("taskset -c {core} {}", misbehave());

    // With a sixteenth of that core, it needs longer than its deadline of 1.4 seconds.
    let rivals: Vec<_> = (0..15).map(start_rival).collect();
    let run = test(&scratch, &solver, &["--time-limit=0.2"]);
    for mut rival in rivals {
        rival.kill().and_then(|()| rival.wait()).unwrap();
    }
    run.exits(0);
}

#[test]
fn the_memory_of_processes_adds_up_but_what_they_share_counts_once() {
    if !end_to_end::has_tools(&["python3"]) {
        return;
    }
    let hold = "held = b'x' * (40 << 20)";
    let fork = "is_parent = os.fork() and os.fork()";
    let program = |first, second, seconds| {
        format!(
            "import os, time\n{first}\n{second}\ntime.sleep({seconds})\nif is_parent: print('ok')"
        )
    };
    let scratch = one_case("", "ok\n");
    scratch
        .write("apart.py", program(fork, hold, 1.0))
        .write("shared.py", program(hold, fork, 0.3));
    expect("MLE", &scratch, "apart.py", &["--memory-limit=64"]);
    expect("AC", &scratch, "shared.py", &["--memory-limit=64"]);
}
