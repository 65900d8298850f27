//! Making one trial: the oracles first, then the executor.

mod property;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use judge_core::cases::Case;
use judge_core::store::CaseData;
use judge_core::{CaseResult, Verdict};
use judge_run::{Limits, Runner};

use crate::clues::{largest_number, start_of};
use crate::executor::{Executor, PEER_FACTOR, Patience, RunOptions, Start};
use crate::oracles::{Oracles, Vetting};
use crate::single_runs::SingleRuns;
use crate::tally::Fingerprint;
use crate::tracing::{Feedback, Tracing};
use crate::trial::Trial;
use crate::warm::Warming;
use crate::{Clues, Failure, Reference};

/// How long a reference gets to turn down an input whose answer is not needed.
const REFUSAL_TIME: Duration = Duration::from_millis(400);

/// All that it takes to make a trial.
pub struct Setup<'a> {
    pub(super) executor: Executor<'a>,
    pub(super) oracles: Oracles<'a>,
    pub(super) clues: Clues,
    pub(super) single_runs: Option<SingleRuns>,
    pub(super) warming: Warming,
    pub(super) tracing: Option<Tracing>,
}

#[derive(Default)]
pub(super) enum Status {
    #[default]
    Passed,
    /// The input is no valid one, for this reason.
    Dropped(String),
    Failed(Box<Failure>),
}

#[derive(Default)]
pub(super) struct Outcome {
    pub status: Status,
    /// For a property, of its last input.
    pub input: Fingerprint,
    /// Of the reference's answer, if the output was held against one.
    pub answer: Option<Fingerprint>,
    /// Enough of it to tell its kind.
    pub answer_start: Option<String>,
    /// The largest number, by size, in the answer or else in what the program printed.
    pub largest_number: f64,
    /// Of the two ends of what the program printed.
    pub printed: Fingerprint,
    /// CPU time. That of the program is zero if it was not run.
    pub solver_time: Duration,
    pub reference_time: Duration,
    /// The program's peak.
    pub memory_kib: u64,
    /// Whether every oracle saw the input and let it pass.
    pub was_accepted: bool,
    pub was_compared: bool,
    pub start: Start,
    pub was_reference_too_slow: bool,
    /// Whether the program was stopped before its limit, which says only that it is slow here.
    pub was_cut_short: bool,
    /// Whether the program failed, even if the input was then dropped.
    pub has_failed: bool,
    pub feedback: Feedback,
}

impl<'a> Setup<'a> {
    pub fn new(executor: Executor<'a>, mut oracles: Oracles<'a>) -> Self {
        // An exchange has no answer that a reference could give.
        oracles.reference.take_if(|_| executor.rules.interactor.is_some());
        Self {
            executor,
            oracles,
            clues: Clues::default(),
            single_runs: None,
            warming: Warming::default(),
            tracing: None,
        }
    }

    /// The same without the build with checks, which takes seconds.
    pub fn without_checks(mut self) -> Self {
        self.executor.checked = None;
        self
    }

    pub fn reference(&self) -> Option<Reference<'a>> {
        self.oracles.reference
    }

    pub fn is_interactive(&self) -> bool {
        self.executor.rules.interactor.is_some()
    }

    /// Whether there is a reference whose answers can be held against the program.
    pub(super) fn has_binding_answers(&self) -> bool {
        self.reference().is_some() && !self.executor.rules.lacks_checker()
    }

    /// Whether anything can tell a wrong output from a right one.
    pub fn can_compare(&self) -> bool {
        self.has_binding_answers() || self.executor.rules.checker.is_some() || self.is_interactive()
    }

    pub(super) fn attempt(
        &self,
        runner: &Runner,
        trial: &Trial,
        options: RunOptions,
    ) -> Result<Outcome> {
        match (trial, trial.input()) {
            _ if options.compares_builds => {
                let failure = self.disagreement(runner, trial)?.map(Box::new);
                Ok(Outcome {
                    status: failure.map_or(Status::Passed, Status::Failed),
                    ..Outcome::default()
                })
            }
            (Trial::Property(value), _) => self.attempt_property(runner, value, options),
            (_, input) => self.attempt_input(runner, trial, input.unwrap_or_default(), options),
        }
    }

    fn attempt_input(
        &self,
        runner: &Runner,
        trial: &Trial,
        input: &[u8],
        options: RunOptions,
    ) -> Result<Outcome> {
        let mut outcome =
            Outcome { input: Fingerprint::of(input), start: options.start, ..Outcome::default() };
        let mut case = stage(runner, input)?;
        let mut answer = None;
        // A program may spin on an invalid input, so once there has been one, all are vetted first.
        if options.compares || self.oracles.has_dropped() {
            let time = if options.compares { Duration::MAX } else { REFUSAL_TIME };
            let options =
                RunOptions { reference_time: options.reference_time.min(time), ..options };
            answer = self.vet(runner, trial, &case, options, &mut outcome)?;
            outcome.was_reference_too_slow &= options.compares;
            if !matches!(outcome.status, Status::Passed) {
                return Ok(outcome);
            }
        }
        if let Some(answer) = &answer {
            overwrite(case.answer.insert(case.input.with_extension("ans")), answer)?;
        }

        // A checker that is used to answers must not be asked without one.
        let asks_checker = answer.is_some() || options.compares && self.reference().is_none();
        let Limits { cpu, memory_kib, .. } = options.limits.unwrap_or(self.executor.rules.limits);
        let patience = match options.patience {
            Patience::For(time) if answer.is_some() => {
                Some(time + PEER_FACTOR * outcome.reference_time)
            }
            Patience::For(time) => Some(time),
            Patience::OnlyIfAnswered if outcome.was_reference_too_slow => {
                return Ok(Outcome { was_cut_short: true, ..outcome });
            }
            Patience::UnansweredFor(time) if outcome.was_reference_too_slow => Some(time),
            _ => None,
        };
        let patience = patience.filter(|&patience| patience < cpu);
        let limits = patience.map(|patience| Limits::new(patience, memory_kib)).or(options.limits);
        let result =
            self.executor.judge(runner, &case, RunOptions { limits, ..options }, asks_checker)?;
        outcome.note_run(&result, options);
        if patience.is_some() && result.verdict == Verdict::TimeLimit {
            return Ok(Outcome { was_cut_short: true, has_failed: false, ..outcome });
        }
        outcome.was_compared = result.verdict != Verdict::Unchecked && !options.has_checks;
        outcome.answer = answer.as_deref().filter(|_| outcome.was_compared).map(Fingerprint::of);
        if let Some(answer) = answer.as_deref().filter(|_| result.verdict == Verdict::Accepted) {
            outcome.printed = Fingerprint::of(answer);
        }
        outcome.answer_start = answer.as_deref().map(start_of);
        outcome.largest_number =
            largest_number(outcome.answer_start.as_ref().unwrap_or(&result.output));
        if outcome.has_failed && !options.compares && !outcome.was_accepted {
            answer = self.vet(runner, trial, &case, options, &mut outcome)?;
        }
        if outcome.has_failed && matches!(outcome.status, Status::Passed) {
            let case = CaseData { input: input.to_vec(), answer };
            let failure = Failure::of(result, case, trial.clone());
            if let Some(failure) = self.unless_unsteady(runner, failure)? {
                outcome.fail(failure, options);
            }
        }
        Ok(outcome)
    }

    /// The answer, if there is one. What else the oracles say goes into the outcome.
    fn vet(
        &self,
        runner: &Runner,
        trial: &Trial,
        case: &Case,
        options: RunOptions,
        outcome: &mut Outcome,
    ) -> Result<Option<Vec<u8>>> {
        let (vetting, time) = match trial {
            Trial::Generated { answer: Some(planted), .. } => {
                let objection = self.oracles.objection(runner, case, options.start)?;
                let planted = Vetting::Answered(planted.clone().into());
                (objection.map_or(planted, Vetting::Invalid), Duration::ZERO)
            }
            _ => self.oracles.vet(runner, case, options.reference_time, options.start)?,
        };
        outcome.reference_time = time;
        outcome.was_accepted = matches!(vetting, Vetting::Allowed | Vetting::Answered(_));
        match vetting {
            Vetting::Allowed => return self.answer_of_single_runs(runner, trial, options),
            Vetting::Answered(answer) => return Ok(Some(answer)),
            Vetting::TooHard => {
                ensure!(
                    !options.is_valid,
                    "the reference ran out of time or memory: is the input too large for it?"
                );
                outcome.was_reference_too_slow = true;
            }
            Vetting::Refused(reason) if options.is_valid => {
                let case = CaseData { input: fs::read(&case.input)?, answer: None };
                outcome.fail(Failure::new(Verdict::Error, reason, case, trial.clone()), options);
            }
            Vetting::Invalid(reason) | Vetting::Refused(reason) => {
                outcome.status = Status::Dropped(reason)
            }
        }
        Ok(None)
    }
}

impl Outcome {
    pub fn failure(self) -> Option<Failure> {
        if let Status::Failed(failure) = self.status { Some(*failure) } else { None }
    }

    fn note_run(&mut self, result: &CaseResult, options: RunOptions) {
        self.solver_time = Duration::from_secs_f64(result.cpu_ms / 1000.0);
        self.memory_kib = result.memory_kib;
        self.printed = Fingerprint::of(result.output.as_bytes());
        self.has_failed = match options.has_checks {
            true => result.verdict == Verdict::RuntimeError,
            false => result.verdict.is_failure(),
        };
    }

    fn fail(&mut self, failure: Failure, options: RunOptions) {
        self.status =
            Status::Failed(Failure { needs_checks: options.has_checks, ..failure }.into());
    }
}

/// The input as a case in the runner's folder.
pub(super) fn stage(runner: &Runner, input: &[u8]) -> Result<Case> {
    let case = Case::at(runner.scratch(), "trial", false);
    overwrite(&case.input, input)?;
    Ok(case)
}

/// In place: a new file takes a tenth of a warm trial, and one that is emptied goes to disk at once.
pub(super) fn overwrite(path: &Path, contents: &[u8]) -> Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(contents)?;
    Ok(file.set_len(contents.len() as u64)?)
}
