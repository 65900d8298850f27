//! An oracle that needs no reference: a file of tests must get the output of its tests run alone.

use std::fs;
use std::sync::OnceLock;

use anyhow::Result;
use itertools::Itertools;
use judge_core::Verdict;
use judge_core::cases::Case;
use judge_format::{Format, Input};
use judge_run::Runner;

use crate::Failure;
use crate::clues::{Clues, KnownCase};
use crate::executor::{Executor, RunOptions, Start};
use crate::setup::{Setup, overwrite};
use crate::trial::Trial;

/// Each test costs a run. Of a sample that has more, the first are tried.
const MOST_TESTS: usize = 12;
/// Once the cases that agree have had so many runs, no more are tried.
const RUNS_ON_SAMPLES: usize = 6;
/// A failure counts once the program has printed the same for it so many times.
const STEADY_RUNS: usize = 10;

pub(super) struct SingleRuns {
    joining: Joining,
    /// Whether the program prints the same for the same input. The first failure decides.
    is_steady: OnceLock<bool>,
}

/// How the outputs of single runs make that of a file.
#[derive(Clone, Copy)]
enum Joining {
    Plain,
    /// Each starts with a label such as `Case #1:`, which has to count on.
    Numbered,
}

impl Setup<'_> {
    /// With clues to start from. Where nothing else can tell a wrong output, it tries on their cases
    /// whether single runs can.
    pub fn with_clues(mut self, format: &Format, clues: Clues) -> Result<Self> {
        if !self.can_compare() && !self.executor.rules.any_answer {
            let joining = Joining::learn(&self.executor, format, &clues.cases)?;
            self.single_runs =
                joining.map(|joining| SingleRuns { joining, is_steady: OnceLock::new() });
        }
        Ok(Self { clues, ..self })
    }

    /// Whether a file of tests is held against its tests run alone.
    pub fn runs_tests_alone(&self) -> bool {
        self.single_runs.is_some()
    }

    /// `None` unless the input has several tests, each is valid alone, and the program gets through each.
    pub(super) fn answer_of_single_runs(
        &self,
        runner: &Runner,
        trial: &Trial,
        options: RunOptions,
    ) -> Result<Option<Vec<u8>>> {
        let steady = self.single_runs.as_ref().filter(|it| it.is_steady.get() != Some(&false));
        let way = steady.map(|it| it.joining).filter(|_| options.compares && !options.has_checks);
        let (Some(way), Trial::Formatted { format, input, .. }) = (way, trial) else {
            return Ok(None);
        };
        let Some(tests) = several_tests(format, input, MOST_TESTS) else { return Ok(None) };
        for test in &tests {
            if self.oracles.objection(runner, &stage(runner, test)?, options.start)?.is_some() {
                return Ok(None);
            }
        }
        Ok(outputs(&self.executor, runner, &tests, options.start)?
            .and_then(|outputs| way.join(&outputs)))
    }

    /// A program that prints something else each time may be right each time, so its single runs
    /// cannot be held against it. Any other failure stands.
    pub(super) fn unless_unsteady(
        &self,
        runner: &Runner,
        failure: Failure,
    ) -> Result<Option<Failure>> {
        let oracle = self.single_runs.as_ref().filter(|_| failure.verdict == Verdict::WrongAnswer);
        let (Some(oracle), Trial::Formatted { input, .. }) = (oracle, &failure.trial) else {
            return Ok(Some(failure));
        };
        let is_steady = match oracle.is_steady.get() {
            Some(&is_steady) => is_steady,
            None => {
                let again = outputs(
                    &self.executor,
                    runner,
                    &vec![Input::clone(input); STEADY_RUNS],
                    Start::Cold,
                )?;
                let options = RunOptions { compares: true, ..RunOptions::default() };
                let answer = self.answer_of_single_runs(runner, &failure.trial, options)?;
                let is_alike = again.is_some_and(|outputs| outputs.iter().all_equal());
                *oracle.is_steady.get_or_init(|| is_alike && answer == failure.case.answer)
            }
        };
        Ok(is_steady.then_some(Failure { is_from_single_runs: true, ..failure }))
    }
}

impl Joining {
    /// The way that gives the stored answer of each case with several tests, if there are any.
    fn learn(executor: &Executor, format: &Format, cases: &[KnownCase]) -> Result<Option<Self>> {
        let runner = &Runner::new()?;
        let mut ways = vec![Self::Plain, Self::Numbered];
        let mut runs = 0;
        for case in cases {
            let tests = several_tests(format, &case.input, usize::MAX);
            let Some((tests, answer)) = tests.zip(case.answer.as_deref()) else { continue };
            let tried = &tests[..tests.len().min(MOST_TESTS)];
            let Some(outputs) = outputs(executor, runner, tried, Start::Cold)? else {
                return Ok(None);
            };
            let agrees = |joined: Vec<u8>| {
                let length =
                    if tried.len() < tests.len() { lines(&joined).count() } else { usize::MAX };
                let answer = lines(answer).take(length).collect_vec().concat();
                matches!(executor.rules.comparison.compare(&answer[..], &joined[..]), Ok(None))
            };
            ways.retain(|way| way.join(&outputs).is_some_and(agrees));
            runs += tests.len();
            if ways.is_empty() || runs >= RUNS_ON_SAMPLES {
                break;
            }
        }
        Ok(ways.first().copied().filter(|_| runs > 0))
    }

    fn join(self, outputs: &[Vec<u8>]) -> Option<Vec<u8>> {
        let mut joined = Vec::new();
        for (output, number) in outputs.iter().zip(1..) {
            match self {
                Self::Plain => joined.extend(output),
                Self::Numbered => joined.extend(renumbered(output, number)?),
            }
            if !joined.ends_with(b"\n") {
                joined.push(b'\n');
            }
        }
        Some(joined)
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty())
}

fn several_tests(format: &Format, input: &Input, most: usize) -> Option<Vec<Input>> {
    format.tests_alone(input, most).filter(|tests| tests.len() > 1)
}

/// Beside the trial's own case, which is still needed.
fn stage(runner: &Runner, input: &Input) -> Result<Case> {
    let case = Case::at(runner.scratch(), "alone", false);
    overwrite(&case.input, input.text())?;
    Ok(case)
}

/// `None` if a run fails, or prints nothing.
fn outputs(
    executor: &Executor,
    runner: &Runner,
    inputs: &[Input],
    start: Start,
) -> Result<Option<Vec<Vec<u8>>>> {
    let printed = runner.scratch().join("alone.printed");
    let mut outputs = Vec::new();
    for input in inputs {
        let case = stage(runner, input)?;
        let result = executor.capture(
            runner,
            &case,
            RunOptions { start, ..RunOptions::default() },
            &printed,
        )?;
        let output = fs::read(&printed)?;
        if result.verdict.is_failure() || output.trim_ascii().is_empty() {
            return Ok(None);
        }
        outputs.push(output);
    }
    Ok(Some(outputs))
}

/// `None` unless its first number is a 1 that follows a label.
fn renumbered(output: &[u8], number: usize) -> Option<Vec<u8>> {
    let (label, rest) = output.split_at(output.iter().position(u8::is_ascii_digit)?);
    let rest = rest.strip_prefix(b"1").filter(|it| !it.first().is_some_and(u8::is_ascii_digit))?;
    (!label.trim_ascii().is_empty()).then(|| [label, number.to_string().as_bytes(), rest].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_label_counts_on() {
        let joined = |outputs: [&str; 2]| Joining::Numbered.join(&outputs.map(Vec::from));
        assert_eq!(joined(["Case #1: 1", "Case #1:\n7\n"]).unwrap(), b"Case #1: 1\nCase #2:\n7\n");
        assert_eq!(joined(["1\n", "1\n"]), None);
        assert_eq!(joined(["Case 1", "Case 12"]), None);
    }
}
