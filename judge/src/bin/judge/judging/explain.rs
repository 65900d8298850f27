//! Running a failed case again with checks on, to name the line behind it.

use anyhow::Result;
use judge::cases::Case;
use judge::run::{Limits, Runner};
use judge::{CaseResult, Verdict};

use super::suite::Suite;

/// Adds to the message what the checks trip over, if they do. The verdict stays.
pub fn explain(runner: &Runner, suite: &Suite, case: &Case, result: &mut CaseResult) -> Result<()> {
    let names_line =
        result.verdict == Verdict::RuntimeError && result.message.contains("panicked at ");
    if !result.verdict.is_failure() || result.verdict == Verdict::Error || names_line {
        return Ok(());
    }
    let Some(checked) = suite.with_checks() else { return Ok(()) };
    let mut rules = checked.rules_for(case)?;
    if result.verdict == Verdict::TimeLimit {
        // It would only run out of time again, ten times later.
        rules.limits =
            Limits { memory_kib: rules.limits.memory_kib, ..suite.rules_for(case)?.limits };
    }
    let again = rules.judge(runner, &checked.program_for(case)?, case)?;
    // What follows in brackets is how that other build ended.
    let finding =
        again.message.rsplit_once(" (exit status").or(again.message.rsplit_once(" (killed by"));
    if let Some((finding, _)) = finding.filter(|_| again.verdict == Verdict::RuntimeError) {
        result.message += &format!("\nwith checks on: {finding}");
    }
    Ok(())
}
