use end_to_end::{Run, Sandbox, judge, quoted, solver_executable};

use crate::listing;

/// Stresses a program that should double a number, outside any workspace.
fn stress(sandbox: &Sandbox, program: &str, flags: &[&str]) -> Run {
    sandbox
        .write("make.sh", "echo $(($1 * 7919 % 1000))")
        .write("slow.sh", "read n; echo $((n + n))");
    sandbox.write("fast.sh", format!("read n; {program}"));
    sandbox.judge(
        &[&["stress", "--exec", "sh fast.sh", "--cases", "found", "--seed", "1"], flags].concat(),
    )
}

const PROGRAMS: [&str; 4] = ["--generator", "sh make.sh", "--reference", "sh slow.sh"];

#[test]
fn a_maze_solver_that_errs_from_six_steps_on_is_shrunk_to_a_few_cells() {
    let sandbox = Sandbox::new();
    let maze = quoted(solver_executable("maze"));
    sandbox.write("wrong.sh", format!("{maze} | awk '$1 >= 6 {{ $1++ }} 1'"));
    let wrong = format!("sh {}", quoted(sandbox.path("wrong.sh")));
    let found = sandbox.path("found");
    let found = found.to_str().unwrap();
    judge(&["stress", "maze", "--exec", &wrong, "--cases", found, "--seed", "1"]).exits(1);

    let input = sandbox.read("found/stress.in");
    assert!(input.matches(['.', '#']).count() <= 30, "{input}");
    judge(&["test", "maze", "--no-properties", "--cases", found, "--exec", &wrong])
        .exits(1)
        .says("WA");
    judge(&["test", "maze", "--no-properties", "--cases", found]).exits(0);
}

#[test]
fn with_programs_the_smallest_failure_of_a_further_search_is_kept() {
    let sandbox = Sandbox::new();
    // The first seed gives 919, and the twelfth 28.
    let run = stress(&sandbox, "[ $n -lt 10 ] && echo $((2 * n)) || echo 0", &PROGRAMS);
    run.exits(1).says("--generator 'sh make.sh' --reference 'sh slow.sh' --exec 'sh fast.sh' --cases found --seed 1");
    assert_eq!(
        [sandbox.read("found/stress.in"), sandbox.read("found/stress.out")],
        ["28\n", "56\n"]
    );
}

#[test]
fn a_right_program_lasts_until_time_is_up() {
    let sandbox = Sandbox::new();
    stress(&sandbox, "echo $((2 * n))", &[&PROGRAMS[..], &["--seconds", "0.3"]].concat())
        .exits(0)
        .says("No failure");
    assert!(!sandbox.path("found").exists());
}

#[test]
fn with_no_reference_the_input_is_saved_alone() {
    let sandbox = Sandbox::new();
    stress(&sandbox, "echo oops >&2; exit 1", &PROGRAMS[..2])
        .exits(1)
        .says("oops")
        .says("without an answer");
    assert_eq!(listing(&sandbox, "found"), "stress.in");
}

#[test]
fn a_failing_generator_or_reference_is_not_the_solvers_fault() {
    let sandbox = Sandbox::new();
    stress(&sandbox, "echo 0", &["--generator", "false"])
        .exits(2)
        .says("on seed ")
        .says("the generator failed");
    stress(&sandbox, "echo 0", &["--generator", "echo", "--reference", "false"])
        .exits(2)
        .says("the reference failed");
    stress(&sandbox, "echo 0", &[]).exits(2).says("has no generator");
    assert!(!sandbox.path("found").exists());
}
