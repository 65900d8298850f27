//! Checkers and interactors: other programs that decide on a solver's output.

mod atcoder;
mod files;
mod interact;
mod passes;
mod score;

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, ensure};
use judge_run::{Ending, Limits, Program, Runner, Usage};
use serde::de::{IntoDeserializer, value};
use serde::{Deserialize, Serialize};

use self::files::{CheckerFiles, read_feedback};
use self::passes::{KeptFeedback, asks_for_more};
use self::score::Claim;
pub use self::score::{Scoring, exceeds, format_score, parse_score};
use crate::cases::Case;
use crate::settings::ScorePattern;
use crate::spec::{Ruling, Spec};
use crate::{CaseResult, Verdict};

const ICPC_ACCEPT: u8 = 42;
const ICPC_REJECT: u8 = 43;
const ICPC_MESSAGE_FILE: &str = "judgemessage.txt";
const TESTLIB_POINTS: u8 = 7;

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `INPUT ANSWER FEEDBACK/ FLAGS...`, the output on stdin; 42 accepts and 43 rejects.
    #[default]
    Icpc,
    /// `INPUT OUTPUT ANSWER`; 0 accepts, 7 accepts with points, and 1, 2, 4 and 8 reject.
    Testlib,
    /// `INPUT OUTPUT`, or for an interactor `SOLVER...` with the input on stdin; it prints a score.
    AtCoder,
}

impl FromStr for Protocol {
    type Err = value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A checker or an interactor.
#[derive(Clone, Debug, PartialEq)]
pub struct Checker {
    program: Program,
    protocol: Protocol,
    flags: Vec<String>,
    verifies_answer: bool,
    pub(crate) limits: Limits,
    pub(crate) scoring: Scoring,
    /// Only while a case is judged in several passes.
    kept_feedback: Option<KeptFeedback>,
    /// Finds the score under [`Protocol::AtCoder`].
    pattern: Option<ScorePattern>,
}

/// What decides on an output in place of the comparison.
#[derive(Clone, Debug, PartialEq)]
pub enum OutputChecker {
    /// One that is started for each output.
    Program(Checker),
    Spec(Spec),
}

impl OutputChecker {
    /// Decides on the file `output`.
    pub(crate) fn decide(&self, runner: &Runner, case: &Case, output: &Path) -> CaseResult {
        let answer = case.answer.as_deref();
        let decide = || match self {
            Self::Program(checker) => checker.decide(runner, case, output),
            Self::Spec(spec) => match spec.check(runner, &case.input, output, answer)? {
                Ruling::Wrong(reason) => Ok(CaseResult::new(Verdict::WrongAnswer, reason)),
                Ruling::Scored(score) => Ok(CaseResult::scored(score)),
                _ => Ok(CaseResult::new(Verdict::Accepted, "")),
            },
        };
        decide().unwrap_or_else(|error| CaseResult::new(Verdict::Error, format!("{error:#}")))
    }
}

impl Checker {
    /// A checker that is also asked about each stored answer, as if that were an output.
    pub(crate) fn new(program: Program, protocol: Protocol) -> Self {
        Self {
            program,
            protocol,
            flags: Vec::new(),
            verifies_answer: protocol != Protocol::AtCoder,
            limits: Limits::HELPER,
            scoring: Scoring::default(),
            kept_feedback: None,
            pattern: None,
        }
    }

    /// An ICPC checker that is asked about outputs alone. A problem package's answer files may
    /// hold no more than a hint.
    pub(crate) fn icpc(program: Program, flags: Vec<String>) -> Self {
        Self { flags, verifies_answer: false, ..Self::new(program, Protocol::Icpc) }
    }

    fn decide(&self, runner: &Runner, case: &Case, output: &Path) -> Result<CaseResult> {
        let mut decision = self.ask(runner, &self.files_for(runner, case)?, output)?;
        if self.verifies_answer && decision.verdict != Verdict::Error {
            let files = self.files_for(runner, case)?;
            if fs::metadata(&files.answer)?.len() > 0 {
                blame_answer(&mut decision, &self.ask(runner, &files, &files.answer)?);
            }
        }
        Ok(decision)
    }

    fn ask(&self, runner: &Runner, files: &CheckerFiles, output: &Path) -> Result<CaseResult> {
        let program = match self.protocol {
            Protocol::Icpc => self.icpc_command(files),
            Protocol::Testlib => {
                self.program.with([&files.input, &std::path::absolute(output)?, &files.answer])
            }
            Protocol::AtCoder => {
                // In a folder of its own, since it draws a picture there.
                self.program.with([&files.input, &std::path::absolute(output)?]).in_own_folder()
            }
        };
        let stdin = File::open(output)?;
        let (usage, ()) = runner.run(&program, self.limits, u64::MAX, stdin, |_| Ok(()))?;
        self.conclude("checker", &usage, self.limits, files)
    }

    fn files_for(&self, runner: &Runner, case: &Case) -> Result<CheckerFiles> {
        let files = CheckerFiles::prepare(runner, case)?;
        if let Some(kept) = &self.kept_feedback {
            kept.restore_to(&files.feedback)?;
        }
        Ok(files)
    }

    /// What its run means. The feedback is then put by for any further pass.
    fn conclude(
        &self,
        role: &str,
        usage: &Usage,
        limits: Limits,
        files: &CheckerFiles,
    ) -> Result<CaseResult> {
        let decision = self.interpret(role, usage, limits, files);
        match &self.kept_feedback {
            Some(kept) => kept.take_from(&files.feedback, decision.verdict)?,
            None => ensure!(
                !asks_for_more(&files.feedback),
                "the {role} asks for another pass, and the problem has one; --passes allows more"
            ),
        }
        Ok(decision)
    }

    fn icpc_command(&self, files: &CheckerFiles) -> Program {
        let mut feedback = OsString::from(&files.feedback);
        feedback.push("/");
        let arguments = [files.input.as_os_str(), files.answer.as_os_str(), &feedback];
        self.program.with(arguments).with(&self.flags)
    }

    fn interpret(
        &self,
        role: &str,
        usage: &Usage,
        limits: Limits,
        files: &CheckerFiles,
    ) -> CaseResult {
        let feedback = read_feedback(&files.feedback, ICPC_MESSAGE_FILE);
        let feedback = feedback.filter(|_| self.protocol == Protocol::Icpc);
        let said = feedback.as_deref().unwrap_or(&usage.stderr).trim();
        let status = match usage.ending {
            Ending::Exited(status) => u8::try_from(status).ok(),
            _ => None,
        };
        let accepted = |claim: Result<Claim>| match claim.and_then(|it| self.scoring.admit(it)) {
            Ok(score) => CaseResult { score, ..CaseResult::new(Verdict::Accepted, said) },
            Err(error) => CaseResult::new(Verdict::Error, format!("the {role}'s score: {error:#}")),
        };
        match (self.protocol, status) {
            (Protocol::Icpc, Some(ICPC_ACCEPT)) if asks_for_more(&files.feedback) => {
                CaseResult::new(Verdict::Accepted, said)
            }
            (Protocol::Icpc, Some(ICPC_ACCEPT)) => {
                accepted(Ok(Claim::in_feedback(&files.feedback)))
            }
            (Protocol::AtCoder, Some(0)) => self.printed_verdict(usage),
            (Protocol::Testlib, Some(0)) => accepted(Ok(Claim::default())),
            (Protocol::Testlib, Some(TESTLIB_POINTS)) => accepted(Claim::in_testlib_message(said)),
            (Protocol::Icpc, Some(ICPC_REJECT)) | (Protocol::Testlib, Some(1 | 2 | 4 | 8)) => {
                let silent = format!("the {role} rejects the output");
                CaseResult::new(Verdict::WrongAnswer, if said.is_empty() { &silent } else { said })
            }
            _ => {
                let cause = match (status, usage.failure(limits)) {
                    (_, None) => "exit status 0, as under --protocol testlib or atcoder".to_owned(),
                    (Some(ICPC_ACCEPT | ICPC_REJECT), Some((_, cause))) => {
                        cause + ", as under --protocol icpc"
                    }
                    (_, Some((_, cause))) => cause,
                };
                let message = match said {
                    "" => format!("the {role} gave no verdict ({cause})"),
                    _ => format!("{said} (the {role} gave no verdict: {cause})"),
                };
                CaseResult::new(Verdict::Error, message)
            }
        }
    }
}

/// A pass cannot stand beside a faulty stored answer. A rejection still can.
fn blame_answer(decision: &mut CaseResult, on_answer: &CaseResult) {
    if on_answer.verdict == Verdict::Accepted {
        return;
    }
    if decision.verdict == Verdict::Accepted {
        let message = format!("the checker rejects the stored answer: {}", on_answer.message);
        *decision = CaseResult::new(Verdict::Error, message);
    } else {
        decision.message += " (the checker rejects the stored answer too)";
    }
}
