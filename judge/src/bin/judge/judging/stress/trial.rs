//! Trying the program on one input that a format allows, but the statement perhaps does not.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use judge::cases::{self, Case};
use judge::run::{Ending, Limits, Program, Runner};
use judge::{CaseResult, Rules, Verdict};

use super::Failure;
use crate::judging::package::validators::InputValidators;
use crate::judging::reference::{Answer, Reference};
use crate::judging::suite::Suite;
use crate::project::store::CaseData;

/// The exit statuses with which `--validator` accepts.
const VALID: [Ending; 2] = [Ending::Exited(0), Ending::Exited(42)];
/// A build with checks gets so many times the limit. It is run for its reports, not its speed.
const CHECKED_TIME_FACTOR: u32 = 3;
/// On a larger input, a reference that dies may simply have run out of array or stack.
const LARGEST_SMALL_INPUT: usize = 1000;

/// All that it takes to try an input.
pub struct StressSetup<'a> {
    pub suite: &'a Suite,
    pub reference: Option<Reference<'a>>,
    pub rules: Rules,
    validator: Option<&'a Program>,
    package_validators: InputValidators<'a>,
}

/// How to try an input.
#[derive(Clone, Copy)]
pub(super) struct RunOptions {
    /// Whether the output matters. If not, the reference is asked only after a failure.
    pub compares: bool,
    pub has_checks: bool,
    pub reference_time: Duration,
    /// In place of the suite's.
    pub limits: Option<Limits>,
}

pub(super) enum InputStatus {
    Passed,
    /// The input is no valid one, for this reason.
    Dropped(String),
    Failed(Box<Failure>),
}

pub(super) struct InputResult {
    pub status: InputStatus,
    /// CPU time. That of the program is zero if it was not run.
    pub solver_time: Duration,
    pub reference_time: Duration,
    pub was_compared: bool,
    pub was_reference_too_slow: bool,
    /// Whether the program failed, even if the input was then dropped.
    pub has_failed: bool,
}

impl InputResult {
    pub fn failure(self) -> Option<Failure> {
        if let InputStatus::Failed(failure) = self.status { Some(*failure) } else { None }
    }
}

impl<'a> StressSetup<'a> {
    pub fn new(
        suite: &'a Suite,
        reference: Option<Reference<'a>>,
        validator: Option<&'a Program>,
    ) -> Result<Self> {
        let package = suite.package.as_deref();
        let folder = if package.is_some() { &suite.case_folder } else { &suite.folder };
        let rules = suite.rules_for(&new_case(suite))?;
        Ok(Self {
            suite,
            // An exchange has no answer that a reference could give.
            reference: reference.filter(|_| rules.interactor.is_none()),
            rules,
            validator,
            package_validators: InputValidators::build(folder, package)?,
        })
    }

    /// Whether anything can tell a wrong output from a right one.
    pub fn can_compare(&self) -> bool {
        self.reference.is_some() || self.rules.checker.is_some() || self.rules.interactor.is_some()
    }

    pub(super) fn try_input(
        &self,
        runner: &Runner,
        input: &[u8],
        options: RunOptions,
    ) -> Result<InputResult> {
        let mut trial = InputResult {
            status: InputStatus::Passed,
            solver_time: Duration::ZERO,
            reference_time: Duration::ZERO,
            was_compared: false,
            was_reference_too_slow: false,
            has_failed: false,
        };
        let mut case = Case::at(runner.scratch(), "trial", false);
        write_afresh(&case.input, input)?;
        let mut answer = None;
        if options.compares {
            answer = self.admit(runner, &case, input, options, &mut trial)?;
            if matches!(trial.status, InputStatus::Dropped(_)) {
                return Ok(trial);
            }
        }
        if let Some(answer) = &answer {
            write_afresh(case.answer.insert(case.input.with_extension("ans")), answer)?;
        }
        let result = self.judge(runner, &case, options)?;
        trial.solver_time = Duration::from_secs_f64(result.cpu_ms / 1000.0);
        trial.was_compared = result.verdict != Verdict::Unchecked;
        trial.has_failed = match options.has_checks {
            true => result.verdict == Verdict::RuntimeError,
            false => result.verdict.is_failure(),
        };
        if trial.has_failed && !options.compares {
            answer = self.admit(runner, &case, input, options, &mut trial)?;
        }
        if trial.has_failed && matches!(trial.status, InputStatus::Passed) {
            if result.verdict == Verdict::Error {
                bail!("{}\ninput:\n{}", result.message, result.input);
            }
            let failure = Failure::of(result, CaseData { input: input.to_vec(), answer });
            trial.status =
                InputStatus::Failed(Failure { needs_checks: options.has_checks, ..failure }.into());
        }
        Ok(trial)
    }

    /// Runs the program, whatever the validators and the reference would say.
    pub(super) fn run_alone(
        &self,
        runner: &Runner,
        input: &[u8],
        options: RunOptions,
    ) -> Result<CaseResult> {
        let case = Case::at(runner.scratch(), "trial", false);
        write_afresh(&case.input, input)?;
        self.judge(runner, &case, options)
    }

    /// Asks the validators and the reference, any of which may drop the input.
    fn admit(
        &self,
        runner: &Runner,
        case: &Case,
        input: &[u8],
        options: RunOptions,
        trial: &mut InputResult,
    ) -> Result<Option<Vec<u8>>> {
        if let Some(objection) = self.objection(runner, case)? {
            trial.status = InputStatus::Dropped(objection);
            return Ok(None);
        }
        let Some(reference) = self.reference else { return Ok(None) };
        let answer;
        (answer, trial.reference_time) =
            reference.ask(runner, &case.input, options.reference_time)?;
        match answer {
            Answer::Given(answer) => return Ok(Some(answer)),
            Answer::TooSlow => trial.was_reference_too_slow = true,
            Answer::Exhausted(_) if input.len() > LARGEST_SMALL_INPUT => {
                trial.was_reference_too_slow = true
            }
            Answer::Exhausted(reason) | Answer::Refused(reason) => {
                trial.status = InputStatus::Dropped(format!("the reference failed: {reason}"));
            }
        }
        Ok(None)
    }

    /// What a validator has against the input.
    pub(super) fn objection(&self, runner: &Runner, case: &Case) -> Result<Option<String>> {
        if let Some(validator) = self.validator {
            let input = cases::open(&case.input)?;
            let (usage, ()) = runner.run(validator, Limits::HELPER, u64::MAX, input, |_| Ok(()))?;
            if !VALID.contains(&usage.ending) {
                let reason = usage.failure(Limits::HELPER).map(|(_, reason)| reason);
                return Ok(Some(format!("the validator said no: {}", reason.unwrap_or_default())));
            }
        }
        self.package_validators.objection(runner, case)
    }

    fn judge(&self, runner: &Runner, case: &Case, options: RunOptions) -> Result<CaseResult> {
        let (mut program, mut rules) = (&self.suite.program, self.rules.clone());
        if let Some(checked) = options.has_checks.then(|| self.suite.with_checks()).flatten() {
            let memory_kib = checked.rules().limits.memory_kib;
            rules.limits = Limits::new(rules.limits.cpu * CHECKED_TIME_FACTOR, memory_kib);
            program = &checked.program;
        }
        rules.limits = options.limits.unwrap_or(rules.limits);
        // A checker that is used to answers must not be asked without one.
        if case.answer.is_none() && (self.reference.is_some() || !options.compares) {
            rules.checker = None;
        }
        rules.judge(runner, program, case)
    }
}

/// Where a new case would be. In a package, its place decides its rules.
pub(super) fn new_case(suite: &Suite) -> Case {
    match &suite.package {
        Some(package) => Case::at(&package.data_folder(), "secret/stress", false),
        None => Case::at(&suite.case_folder, "stress", false),
    }
}

/// Some file systems write a file to disk at once when it is emptied and filled again.
fn write_afresh(path: &Path, contents: &[u8]) -> Result<()> {
    let _ = fs::remove_file(path);
    Ok(fs::write(path, contents)?)
}
