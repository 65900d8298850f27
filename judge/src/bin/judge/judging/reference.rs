//! Where right answers for new inputs come from, and whether they can be trusted.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use judge::Verdict;
use judge::cases::{self, Case};
use judge::run::{Limits, Program, Runner};
use judge::spec::SpecProgram;

use crate::judging::suite::Suite;

const LARGEST_OUTPUT: u64 = 256 << 20;
/// A naive reference is tried on the smallest stored cases only, and briefly.
const CASES_TRIED: usize = 5;
const TIME_FOR_A_CASE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub enum Reference<'a> {
    Program(&'a Program),
    Spec(&'a SpecProgram),
}

impl<'a> Reference<'a> {
    /// The `given` program, or else the spec's reference.
    pub fn of(suite: &'a Suite, given: Option<&'a Program>) -> Option<Self> {
        let from_spec = || suite.spec_with(|spec| spec.has_reference).map(Self::Spec);
        given.map(Self::Program).or_else(from_spec)
    }

    pub fn solve(self, runner: &Runner, input: &Path, time: Duration) -> Result<Vec<u8>> {
        let limits = Limits { cpu: time, wall: time, ..Limits::HELPER };
        match self {
            Self::Program(program) => {
                output_of("reference", runner, program, cases::open(input)?, limits)
            }
            Self::Spec(spec) => spec.solve(runner, input, limits).map(String::into_bytes),
        }
    }

    /// Fails if it contradicts a stored case that the solver passes. It is then outvoted, and its
    /// answers must not become cases.
    pub fn verify(self, runner: &Runner, suite: &Suite) -> Result<()> {
        let size = |case: &Case| case.input.metadata().map_or(u64::MAX, |file| file.len());
        let cases = suite.cases()?.into_iter();
        let cases =
            cases.filter(|(case, rules)| case.answer.is_some() && rules.interactor.is_none());
        for (case, rules) in cases.sorted_by_cached_key(|(case, _)| size(case)).take(CASES_TRIED) {
            let Ok(answer) = self.solve(runner, &case.input, TIME_FOR_A_CASE) else { continue };
            let printed = Case::stage(runner.scratch(), "reference", &answer, None)?.input;
            let result = rules.judge(runner, &Program::new("cat").with([printed]), &case)?;
            if result.verdict == Verdict::WrongAnswer
                && rules.judge(runner, &suite.program, &case)?.verdict == Verdict::Accepted
            {
                bail!(
                    "the reference fails the case {}, which the solver passes: {}",
                    case.name,
                    result.message
                );
            }
        }
        Ok(())
    }
}

/// All that a helper program prints. Its `role` names it if it fails.
pub fn output_of(
    role: &str,
    runner: &Runner,
    program: &Program,
    stdin: File,
    limits: Limits,
) -> Result<Vec<u8>> {
    let (usage, output) = runner.capture(program, limits, LARGEST_OUTPUT, stdin)?;
    match usage.failure(limits) {
        Some((_, reason)) => bail!("the {role} failed: {reason}\n{}", usage.stderr),
        None => Ok(output),
    }
}
