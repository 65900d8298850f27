//! The general solver's own input rules: multiplicities, and a limit on size.

use std::process::Command;

use end_to_end::{Run, solver_executable};

use crate::solve;

#[test]
fn a_multiplicity_must_be_a_range_on_a_primary_item() {
    for items in
        ["3:2|a", "x|a", "2|", "1:|a", "-1|a", "1:2:3|a", "1|2|a", "a |b", "a | 2|x", "a 2|a"]
    {
        let run = solve("exact-cover", format!("{items}\na\n"));
        assert!(run.exits(2).stderr.starts_with("line 1: expected "), "{items}: {run}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn endless_input_is_refused_under_a_memory_cap() {
    for source in ["yes a", "yes '| a comment'", "cat /dev/zero"] {
        let mut command = Command::new("sh");
        let script = format!(r#"ulimit -v 262144; ulimit -t 20; {source} 2>/dev/null | "$0""#);
        let run = Run::of(command.args(["-c", &script]).arg(solver_executable("exact-cover")), "");
        assert!(run.exits(2).stderr.ends_with(": expected at most 128 MB of input\n"), "{run}");
    }
}
