//! The program under test, as a spec sees it.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::{Attempt, Fault, Spec};
use crate::cases::Case;
use crate::run::{Program, Runner};
use crate::{Counterexample, Rules, Verdict, files};

/// The program under test: the puzzle's solver, a bundle, or whatever `--exec` names.
pub struct Solver<'a> {
    runner: &'a Runner,
    program: &'a Program,
    rules: &'a Rules,
    last: RefCell<LastRun>,
}

/// What to report, should the trial that made this run fail.
#[derive(Default)]
pub(super) struct LastRun {
    pub example: Option<Counterexample>,
    /// Kept here because a property's `?` keeps only the message.
    pub verdict: Option<Verdict>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(runner: &'a Runner, program: &'a Program, rules: &'a Rules) -> Self {
        Self { runner, program, rules, last: RefCell::default() }
    }

    /// Runs the program under the puzzle's limits, and returns what it printed.
    ///
    /// A crash or a broken limit is a [`Fault`].
    pub fn run(&self, input: impl AsRef<str>) -> Result<String, Fault> {
        self.run_expecting(input.as_ref(), None)
    }

    /// Judges the program on `input` as on a golden case.
    pub(super) fn judge(
        &self,
        spec: &Spec,
        input: &str,
        answer: Option<&str>,
    ) -> Result<(), Fault> {
        let is_overridden = self.rules.checker.is_some() || self.rules.interactor.is_some();
        if let Some(checker) = spec.checker.as_deref().filter(|_| !is_overridden) {
            let output = self.run_expecting(input, answer)?;
            return Attempt { input, output: &output, answer }.submit_to(checker);
        }
        self.record(input, answer, || {
            let case = Case {
                name: String::new(),
                input: self.write("trial.in", input)?,
                answer: answer.map(|answer| self.write("trial.ans", answer)).transpose()?,
            };
            let result = self.rules.judge(self.runner, self.program, &case)?;
            let fault = Fault::new(result.verdict, result.message);
            Ok((
                [result.output, result.stderr],
                if fault.verdict.is_failure() { Err(fault) } else { Ok(()) },
            ))
        })
    }

    pub(super) fn into_last_run(self) -> LastRun {
        self.last.into_inner()
    }

    fn run_expecting(&self, input: &str, answer: Option<&str>) -> Result<String, Fault> {
        self.record(input, answer, || {
            let limits = self.rules.limits;
            let output_limit = self.rules.output_limit_for(answer.map_or(0, str::len) as u64);
            let stdin = File::open(self.write("trial.in", input)?)?;
            let (usage, output) = self.runner.capture(self.program, limits, output_limit, stdin)?;
            let outcome = match usage.failure(limits) {
                Some((verdict, message)) => Err(Fault::new(verdict, message)),
                None => Ok(String::from_utf8_lossy(&output).into_owned()),
            };
            Ok(([usage.stdout, usage.stderr], outcome))
        })
    }

    /// Remembers a run. `run` gives previews of stdout and stderr, and the outcome.
    fn record<T>(
        &self,
        input: &str,
        answer: Option<&str>,
        run: impl FnOnce() -> Result<([String; 2], Result<T, Fault>)>,
    ) -> Result<T, Fault> {
        let ([output, stderr], outcome) = run()
            .unwrap_or_else(|error| (Default::default(), Err(Fault::broken(format!("{error:#}")))));
        let (input, answer) = (input.to_owned(), answer.map(str::to_owned));
        self.last.replace(LastRun {
            example: Some(Counterexample { input, answer, output, stderr }),
            verdict: outcome.as_ref().err().map(|fault| fault.verdict),
        });
        outcome
    }

    fn write(&self, name: &str, contents: &str) -> Result<PathBuf> {
        let path = self.runner.scratch().join(name);
        files::create_afresh(&path)?.write_all(contents.as_bytes())?;
        Ok(path)
    }
}
