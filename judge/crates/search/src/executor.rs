//! Running the program under test, cold or warm as it was built, or with checks on.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use judge_core::cases::Case;
use judge_core::{CaseResult, Rules};
use judge_run::{Limits, Program, Runner};

use crate::suspicions::Suspicions;
use crate::{Background, warm};

/// A build with checks gets so many times the limit. It is run for its reports, not its speed.
pub(super) const CHECKED_TIME_FACTOR: u32 = 3;
/// Of the program and the reference, one that takes less than so many times as long is the other's peer.
pub(super) const PEER_FACTOR: u32 = 3;

/// How to make a trial.
#[derive(Clone, Copy, Default)]
pub(super) struct RunOptions {
    /// Whether the output matters. If not, the reference is asked in full only after a failure.
    pub compares: bool,
    pub patience: Patience,
    pub has_checks: bool,
    /// Whether the input is known to be valid, so that a reference must answer it.
    pub is_valid: bool,
    pub reference_time: Duration,
    /// In place of the problem's.
    pub limits: Option<Limits>,
    pub start: Start,
    pub warmth: Warmth,
    /// Whether all that matters is whether two builds disagree.
    pub compares_builds: bool,
}

/// When the program is cut short, which is no failure.
#[derive(Clone, Copy, Default)]
pub(super) enum Patience {
    #[default]
    UpToTheLimit,
    /// Or for as long as it keeps up with a reference that has answered.
    For(Duration),
    /// If the reference was too slow. Otherwise up to the limit.
    UnansweredFor(Duration),
    /// It is not run at all if the reference was too slow.
    OnlyIfAnswered,
}

/// Whether a trial may be made warm.
#[derive(Clone, Copy, Default)]
pub(super) enum Warmth {
    /// It is likely to be slow, so a warm run would only have to be repeated.
    Never,
    /// A large input is there to be timed.
    #[default]
    IfSmall,
    /// Large inputs have been timed, and were quick.
    AtAnySize,
}

/// How the program, the reference and the validators are started.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    Cold,
    /// By its server, if it has one.
    Warm,
}

/// The same program with checks for overflow and stray indices.
pub struct CheckedBuild {
    pub program: Program,
    /// The checks need more than the problem allows.
    pub memory_kib: u64,
}

pub struct Executor<'a> {
    pub(super) program: &'a Program,
    pub(super) rules: Rules,
    pub(super) warm: Background<Program>,
    /// `None` if the program has no such build.
    pub(super) checked: Option<Background<CheckedBuild>>,
    pub(super) suspicions: Suspicions,
}

impl<'a> Executor<'a> {
    pub fn new(
        program: &'a Program,
        rules: Rules,
        checked: Option<Background<CheckedBuild>>,
    ) -> Self {
        let warm = warm::server_for(program);
        Self { program, rules, warm, checked, suspicions: Suspicions::default() }
    }

    /// Without `asks_checker`, only a stored answer or an interactor decides on the output.
    pub(super) fn judge(
        &self,
        runner: &Runner,
        case: &Case,
        options: RunOptions,
        asks_checker: bool,
    ) -> Result<CaseResult> {
        let (program, mut rules) = self.prepare(options);
        rules.checker.take_if(|_| !asks_checker);
        self.watch(options, || rules.judge(runner, program, case))
    }

    /// Leaves what the program prints in the file `output`, for a property to decide on.
    pub(super) fn capture(
        &self,
        runner: &Runner,
        case: &Case,
        options: RunOptions,
        output: &Path,
    ) -> Result<CaseResult> {
        let (program, rules) = self.prepare(options);
        let rules = Rules { checker: None, interactor: None, ..rules };
        self.watch(options, || rules.judge_keeping(runner, program, case, output))
    }

    /// A plain run is suspect once it has had half of its time, and any that has failed.
    fn watch(
        &self,
        options: RunOptions,
        run: impl FnOnce() -> Result<CaseResult>,
    ) -> Result<CaseResult> {
        if !options.has_checks {
            self.suspicions.raise(self.rules.limits.cpu / 2);
        }
        let result = run()?;
        match result.verdict.is_failure() {
            true => self.suspicions.raise(Duration::ZERO),
            false => self.suspicions.lift(),
        }
        Ok(result)
    }

    fn prepare(&self, options: RunOptions) -> (&Program, Rules) {
        let mut rules = self.rules.clone();
        let checked =
            self.checked.as_ref().filter(|_| options.has_checks).and_then(Background::get);
        if let Some(checked) = checked {
            rules.limits = Limits::new(rules.limits.cpu * CHECKED_TIME_FACTOR, checked.memory_kib);
        }
        rules.limits = options.limits.unwrap_or(rules.limits);
        let warm = self.warm.get().filter(|_| options.start == Start::Warm);
        (checked.map(|checked| &checked.program).or(warm).unwrap_or(self.program), rules)
    }
}
