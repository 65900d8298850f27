//! Tries formats on the samples, to find the claims and the guesses that they keep.

use itertools::Itertools;
use judge_format::Format;

use super::plan::{ClaimId, Plan};
use super::samples::Fit;
use super::write::{self, Written};
use super::{Draft, marks, narrow};
use crate::facts::Facts;

/// How many formats are tried while looking for the claims that the samples break, and how many
/// more for guesses.
const MOST_ATTEMPTS: usize = 40;

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub facts: &'a Facts,
    pub fit: &'a Fit,
    pub samples: &'a [&'a str],
}

impl Trial<'_> {
    pub fn draft(self) -> Option<Draft> {
        let mut dropped = self.broken_claims()?;
        // The search may have blamed a claim for the fault of one that it dropped later.
        for claim in dropped.clone() {
            self.restore(&mut dropped, &[claim]);
        }
        let stated = Plan::new(self.facts, self.fit, &dropped);
        let guesses = narrow::guesses(&stated);

        // The guesses start as claims that are dropped. They go before the story's hints.
        let mut facts = self.facts.clone();
        let mut next = facts.claims.len();
        facts.claims.extend(guesses.iter().flatten().flatten().map(|claim| (claim.clone(), 0)));
        facts.guesses = facts.claims.len() - next;
        dropped.iter_mut().filter(|id| **id >= next).for_each(|id| *id += facts.guesses);
        dropped.extend(next..facts.claims.len());
        let trial = Trial { facts: &facts, ..self };
        let mut attempts = 0..MOST_ATTEMPTS;
        for guess in &guesses {
            let mut is_settled = false;
            for claims in guess {
                let ids = (next..next + claims.len()).collect_vec();
                next += claims.len();
                is_settled =
                    is_settled || attempts.next().is_none() || trial.restore(&mut dropped, &ids);
            }
        }
        let (mut plan, lines, _) = trial.attempt(&dropped);
        // A guess takes no mark away.
        plan.doubts.extend(marks::unread(&stated));
        Some(marks::finish(&plan, lines))
    }

    fn attempt(&self, dropped: &[ClaimId]) -> (Plan<'_>, Vec<Written>, Option<Conflict>) {
        let plan = Plan::new(self.facts, self.fit, dropped);
        let lines = write::lines(&plan);
        let conflict = conflict(&lines, self.samples);
        (plan, lines, conflict)
    }

    /// Takes these claims back, if the format can say them and the samples keep them.
    fn restore(&self, dropped: &mut Vec<ClaimId>, claims: &[ClaimId]) -> bool {
        let fewer = dropped.iter().copied().filter(|id| !claims.contains(id)).collect_vec();
        let (plan, _, conflict) = self.attempt(&fewer);
        let are_kept = conflict.is_none() && !claims.iter().any(|id| plan.unsaid.contains(id));
        if are_kept {
            *dropped = fewer;
        }
        are_kept
    }

    fn broken_claims(&self) -> Option<Vec<ClaimId>> {
        let mut dropped = Vec::new();
        let mut attempts = 0;
        while attempts < MOST_ATTEMPTS {
            let (_, lines, conflict) = self.attempt(&dropped);
            let Some(conflict) = conflict else { return Some(dropped) };
            // As few claims are dropped as get further, and first those of sentences that were not understood.
            let is_sure = |&claim: &ClaimId| self.facts.is_sure(claim);
            let suspects = lines
                .get(conflict.format_line - 1)?
                .claims
                .iter()
                .copied()
                .rev()
                .sorted_by_key(is_sure)
                .collect_vec();
            let helps = |claims: &&[ClaimId]| {
                let (_, _, later) = self.attempt(&[&dropped[..], claims].concat());
                later.is_none_or(|later| later.is_beyond(&conflict))
            };
            let unsure = &suspects[..suspects.partition_point(|claim| !is_sure(claim))];
            let mut candidates = suspects.chunks(1).take(MOST_ATTEMPTS / 2).chain([unsure]);
            let culprits = candidates.find(helps).unwrap_or(&suspects);
            if culprits.iter().all(|claim| dropped.contains(claim)) {
                return None;
            }
            dropped.extend(culprits);
            attempts += 1 + suspects.len() / 2;
        }
        None
    }
}

/// Why a format will not do.
struct Conflict {
    format_line: usize,
    /// The sample, counted from 1, and its line. For a format that does not parse, 0 and its line.
    progress: (usize, usize),
    message: String,
}

impl Conflict {
    /// Whether it comes later than `other`, or is about another value on the same line.
    fn is_beyond(&self, other: &Self) -> bool {
        self.progress > other.progress
            || self.progress == other.progress && self.message != other.message
    }
}

fn conflict(lines: &[Written], samples: &[&str]) -> Option<Conflict> {
    let format = match Format::parse("the draft", &lines.iter().map(|line| &line.text).join("\n")) {
        Ok(format) => format,
        Err(mistake) => {
            return Some(Conflict {
                format_line: mistake.line.max(1),
                progress: (0, mistake.line),
                message: mistake.message,
            });
        }
    };
    samples.iter().enumerate().find_map(|(index, sample)| {
        let invalid = format.validate(sample.as_bytes()).err()?;
        // What comes before the comma names the value, and not the bounds that it breaks.
        let message = invalid.message.split(',').next().unwrap_or_default().to_owned();
        Some(Conflict {
            format_line: invalid.format_line.max(1),
            progress: (index + 1, invalid.line),
            message,
        })
    })
}
