//! The general solver's limit on the size of its input.

#![cfg(target_os = "linux")]

use std::process::Command;

use end_to_end::{Run, solver_executable};

#[test]
fn endless_input_is_refused_under_a_memory_cap() {
    for source in ["yes a", "yes '| a comment'", "cat /dev/zero"] {
        let mut command = Command::new("sh");
        let script = format!(r#"ulimit -v 262144; ulimit -t 20; {source} 2>/dev/null | "$0""#);
        let run = Run::of(command.args(["-c", &script]).arg(solver_executable("exact-cover")), "");
        assert!(run.exits(2).stderr.ends_with(": expected at most 128 MB of input\n"), "{run}");
    }
}
