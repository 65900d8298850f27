//! What a search has found so far, as plain data.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use judge::format::Plan;
use judge::{CaseResult, Verdict};

use super::{Growth, StressResult};
use crate::project::store::CaseData;

#[derive(Clone)]
pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
    pub case: CaseData,
    /// Previews of what the program printed, and of its exchange with an interactor.
    pub output: String,
    pub stderr: String,
    pub transcript: String,
    /// Whether it took a build with checks to show it.
    pub needs_checks: bool,
    /// The seed from which a search finds it again.
    pub seed: u64,
    /// How the input was made, where a format made it and it is still as it was.
    pub shape: String,
    /// The number of values before and after shrinking.
    pub shrunk: Option<[usize; 2]>,
    pub growth: Option<Growth>,
    /// For a failure that comes and goes: in how many runs it came, out of how many.
    pub flakiness: Option<[usize; 2]>,
    /// Whether the input came from a format that is still a guess.
    pub rests_on_guess: bool,
    pub(super) plan: Option<Plan>,
}

impl Failure {
    pub(super) fn new(verdict: Verdict, message: String, case: CaseData) -> Self {
        Self {
            verdict,
            message,
            case,
            output: String::new(),
            stderr: String::new(),
            transcript: String::new(),
            needs_checks: false,
            seed: 0,
            shape: String::new(),
            shrunk: None,
            growth: None,
            flakiness: None,
            rests_on_guess: false,
            plan: None,
        }
    }

    pub(super) fn of(result: CaseResult, case: CaseData) -> Self {
        let CaseResult { verdict, message, output, stderr, transcript, .. } = result;
        Self { output, stderr, transcript, ..Self::new(verdict, message, case) }
    }
}

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InputKind {
    Small,
    Growing,
    Extreme,
    /// Small or extreme, and run in a build with checks.
    Checked,
    FromSpec,
    FromGenerator,
}

impl InputKind {
    pub fn is_from_format(self) -> bool {
        !matches!(self, Self::FromSpec | Self::FromGenerator)
    }
}

impl fmt::Display for InputKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Small => "small",
            Self::Growing => "larger",
            Self::Extreme => "extreme",
            Self::Checked => "with checks on",
            Self::FromSpec => "from the spec",
            Self::FromGenerator => "from the generator",
        })
    }
}

#[derive(Clone, Default)]
pub struct Tally {
    /// The inputs that the program ran on.
    pub tried: BTreeMap<InputKind, usize>,
    /// How many of those had their output checked.
    pub compared: usize,
    /// Turned down by a validator or by the reference.
    pub dropped: usize,
    /// Why the first of those was.
    pub reason_dropped: Option<String>,
    /// Dropped ones on which the program had failed.
    pub dropped_failures: usize,
    pub reference_too_slow: usize,
    /// How many of the fixed extreme inputs there was no time for.
    pub extremes_left: usize,
    /// The least CPU time that the program took, which is about that of its start.
    pub quickest: Option<Duration>,
    /// The most CPU time that an extreme input took, and its shape.
    pub slowest: Option<(Duration, String)>,
}

impl Tally {
    pub fn total(&self) -> usize {
        self.tried.values().sum()
    }
}

/// Shared by the threads of a search.
#[derive(Default)]
pub(super) struct Findings {
    tally: Mutex<Tally>,
    /// With its rank: the lower one is kept.
    failure: Mutex<Option<(Rank, Failure)>>,
}

pub(super) type Rank = (bool, usize, u64);

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics")
}

impl Findings {
    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        lock(&self.tally)
    }

    pub fn has_failure(&self) -> bool {
        lock(&self.failure).is_some()
    }

    pub fn failure(&self) -> Option<Failure> {
        lock(&self.failure).as_ref().map(|(_, failure)| failure.clone())
    }

    pub fn offer(&self, rank: Rank, failure: Failure) {
        let mut kept = lock(&self.failure);
        if kept.as_ref().is_none_or(|(other, _)| rank < *other) {
            *kept = Some((rank, failure));
        }
    }

    pub fn amend(&self, change: impl FnOnce(&mut Failure)) {
        if let Some((_, failure)) = &mut *lock(&self.failure) {
            change(failure);
        }
    }

    /// Puts a failure on another input in place of the one that it was derived from.
    pub fn replace(&self, new: Failure) {
        self.amend(|old| {
            *old = Failure { seed: old.seed, rests_on_guess: old.rests_on_guess, ..new }
        });
    }

    pub fn into_result(self, search_time: Duration) -> StressResult {
        StressResult { tally: self.tally().clone(), failure: self.failure(), search_time }
    }
}
