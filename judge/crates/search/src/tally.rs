//! What a search has tried, and whether that is evidence.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use itertools::Itertools;

use crate::distinct::Distinct;
use crate::setup::{Outcome, Status};
use crate::source::Candidate;

/// "Nearly all" is so many to one.
const NEARLY_ALL: usize = 9;
/// With fewer inputs than this, one answer for all may be chance.
const INPUTS_FOR_TWO_ANSWERS: usize = 50;

/// Stands for a text, whatever white space is around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: &[u8]) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(text.trim_ascii()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum InputKind {
    Small,
    Listed,
    Stored,
    Mutated,
    WithConstant,
    Guided,
    Growing,
    Extreme,
    FromSpec,
    FromGenerator,
    /// Of any source, and run in a build with checks.
    Checked,
}

impl fmt::Display for InputKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Small => "small",
            Self::Listed => "in order",
            Self::Stored => "stored",
            Self::Mutated => "mutated",
            Self::WithConstant => "with constants",
            Self::Guided => "near new code",
            Self::Growing => "larger",
            Self::Extreme => "extreme",
            Self::FromSpec => "from the spec",
            Self::FromGenerator => "from the generator",
            Self::Checked => "with checks on",
        })
    }
}

#[derive(Default)]
pub struct Tally {
    /// The inputs that the program ran on.
    tried: BTreeMap<InputKind, usize>,
    /// The different inputs that every oracle let pass, that one turned down, and whose output
    /// was checked; and the different answers of those.
    accepted: Distinct,
    dropped: Distinct,
    compared: Distinct,
    answers: Distinct,
    /// A generator's last input, and how often the next one was the same, and was not.
    last_generated: Option<Fingerprint>,
    repeats: usize,
    changes: usize,
    /// Why the first input that was dropped was.
    pub reason_dropped: Option<String>,
    /// Dropped inputs on which the program had failed.
    pub dropped_failures: usize,
    pub reference_too_slow: usize,
    /// The least CPU time that the program took, which is about that of its start.
    pub quickest: Option<Duration>,
    /// The most CPU time that an extreme input took, and its shape.
    pub slowest: Option<(Duration, String)>,
    /// How many of the fixed extreme inputs there was no time for.
    pub extremes_left: usize,
    /// The longest of the runs that were still going when the time was up, and its shape.
    pub unfinished: Option<(Duration, String)>,
    /// Whether the time was up before the build with checks was ready.
    pub lacks_checks: bool,
    /// Whether every input that the format allows was run or dropped.
    pub is_exhaustive: bool,
}

/// Why a search that found no failure shows nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoEvidence {
    #[error("nothing could be compared: all {dropped} inputs were dropped; on the first, {reason}")]
    AllDropped { dropped: usize, reason: String },
    #[error(
        "too little could be tried: {dropped} inputs were dropped, and only {accepted} kept; on the \
         first, {reason}\nNarrow the inputs to those that are valid."
    )]
    NearlyAllDropped { dropped: usize, accepted: usize, reason: String },
    #[error("nothing could be run in the time")]
    NothingRun,
    #[error("nothing could be compared: the reference is too slow even for the smallest inputs")]
    ReferenceTooSlow,
    #[error(
        "the generator gives the same input seed after seed, so too little was tried\n\
         It must take its seed from its last argument."
    )]
    InputsAlike,
    #[error(
        "the program and the reference both print nothing, so nothing was compared\n\
         Do they write to a file, such as output.txt, and not to stdout?"
    )]
    Silent,
    #[error(
        "all {compared} inputs have the same answer, so a program that ignores its input would pass\n\
         Do both programs read a file, such as input.txt? If not, make inputs that reach the other \
         answers."
    )]
    AnswersAlike { compared: usize },
}

impl Tally {
    pub(super) fn add(&mut self, candidate: &Candidate, outcome: &Outcome) {
        if candidate.kind == InputKind::FromGenerator {
            match self.last_generated.replace(outcome.input) {
                Some(last) if last == outcome.input => self.repeats += 1,
                Some(_) => self.changes += 1,
                None => {}
            }
        }
        if let Status::Dropped(reason) = &outcome.status {
            self.dropped.add(outcome.input.0);
            self.dropped_failures += usize::from(outcome.has_failed);
            self.reason_dropped.get_or_insert_with(|| reason.clone());
            return;
        }
        self.reference_too_slow += usize::from(outcome.was_reference_too_slow);
        if outcome.was_cut_short {
            return;
        }
        *self.tried.entry(candidate.kind).or_default() += 1;
        if outcome.was_accepted {
            self.accepted.add(outcome.input.0);
        }
        if outcome.was_compared {
            self.compared.add(outcome.input.0);
        }
        if let Some(answer) = outcome.answer {
            self.answers.add(answer.0);
        }
        let time = outcome.solver_time;
        self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        if candidate.kind == InputKind::Extreme {
            self.slowest =
                self.slowest.take().max(Some((time, candidate.trial.shape().to_owned())));
        }
    }

    pub(super) fn add_unfinished(&mut self, candidate: &Candidate, time: Duration) {
        let run = (time, candidate.trial.shape().to_owned());
        self.unfinished = self.unfinished.take().max(Some(run));
    }

    /// How many times the program was run.
    pub fn total(&self) -> usize {
        self.tried.values().sum()
    }

    pub(super) fn tried(&self, kind: InputKind) -> usize {
        self.tried.get(&kind).copied().unwrap_or(0)
    }

    /// Such as `150 small, 3 extreme`.
    pub fn kinds(&self) -> String {
        self.tried.iter().map(|(kind, count)| format!("{count} {kind}")).join(", ")
    }

    /// How many different inputs had their output checked.
    pub fn compared(&self) -> usize {
        self.compared.count()
    }

    /// How many different answers the reference gave to those.
    pub fn answers(&self) -> usize {
        self.answers.count()
    }

    /// How many different inputs a validator or the reference turned down.
    pub fn dropped(&self) -> usize {
        self.dropped.count()
    }

    pub(super) fn require_evidence(&self, has_reference: bool) -> Result<(), NoEvidence> {
        let dropped = self.dropped();
        let accepted = self.accepted.count();
        let compared = self.compared();
        let reason = self.reason_dropped.clone().unwrap_or_default();
        let lacks_comparison = has_reference && compared == 0;
        let are_alike = self.answers() == 1 && compared >= INPUTS_FOR_TWO_ANSWERS;
        Err(if lacks_comparison && self.reference_too_slow > 0 {
            NoEvidence::ReferenceTooSlow
        } else if dropped > 0 && accepted == 0 {
            NoEvidence::AllDropped { dropped, reason }
        } else if dropped > NEARLY_ALL * accepted && !self.is_exhaustive {
            NoEvidence::NearlyAllDropped { dropped, accepted, reason }
        } else if lacks_comparison || self.total() == 0 {
            NoEvidence::NothingRun
        } else if self.repeats > NEARLY_ALL * self.changes {
            NoEvidence::InputsAlike
        } else if has_reference && self.answers.is_only(Fingerprint::of(b"").0) {
            NoEvidence::Silent
        } else if has_reference && are_alike && !self.is_exhaustive {
            NoEvidence::AnswersAlike { compared }
        } else {
            return Ok(());
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::executor::RunOptions;
    use super::super::trial::Trial;
    use super::*;

    /// Each pair is a generator's input, and its answer unless it was dropped.
    fn evidence(trials: impl Iterator<Item = (usize, Option<String>)>) -> Result<(), NoEvidence> {
        let mut tally = Tally::default();
        for (input, answer) in trials {
            let trial = Trial::Text { input: input.to_string().into(), flaw: None };
            let outcome = Outcome {
                status: answer.as_ref().map_or(Status::Dropped("no".into()), |_| Status::Passed),
                input: Fingerprint::of(trial.input().unwrap()),
                answer: answer.as_ref().map(|answer| Fingerprint::of(answer.as_bytes())),
                was_accepted: answer.is_some(),
                was_compared: answer.is_some(),
                ..Outcome::default()
            };
            tally.add(
                &Candidate::new(trial, InputKind::FromGenerator, 0, RunOptions::default()),
                &outcome,
            );
        }
        tally.require_evidence(true)
    }

    #[test]
    fn a_pass_is_earned_by_different_inputs_with_different_answers() {
        let answer = |input: usize| Some(input.to_string());
        assert_eq!(evidence((0..100).map(|it| (it, answer(it % 2)))), Ok(()));
        assert_eq!(evidence((0..100).map(|it| (it % 2, answer(it % 2)))), Ok(()));
        assert_eq!(evidence((0..100).map(|it| (it, answer(it).filter(|_| it < 20)))), Ok(()));
    }

    #[test]
    fn any_other_pass_names_its_cause() {
        let answer = |input: usize| Some(input.to_string());
        let reason = "no".to_owned();
        assert_eq!(
            evidence((0..51).map(|it| (it, answer(it).filter(|_| it < 2)))),
            Err(NoEvidence::NearlyAllDropped { dropped: 49, accepted: 2, reason })
        );
        // As from a generator that takes its seed from the clock.
        let by_the_second = (0..100).map(|it| (it / 30, answer(it / 30)));
        assert_eq!(evidence(by_the_second), Err(NoEvidence::InputsAlike));
        assert_eq!(evidence((0..3).map(|it| (it, Some("\n".into())))), Err(NoEvidence::Silent));
        let constant = (0..60).map(|it| (it, answer(7)));
        assert_eq!(evidence(constant), Err(NoEvidence::AnswersAlike { compared: 60 }));
    }
}
