//! From the verdicts and scores of a group's members to its own.

use std::io::{Seek, Write};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use judge_core::Verdict::{self, *};
use judge_core::check::parse_score;
use judge_run::{Limits, Program, Runner};
use judge_text::{escape, shorten};

/// The worst comes first, each with its name in the legacy format.
const VERDICTS: [(Verdict, &str); 7] = [
    (Error, "JE"),
    (RuntimeError, "RTE"),
    (MemoryLimit, "MLE"),
    (TimeLimit, "TLE"),
    (OutputLimit, "OLE"),
    (WrongAnswer, "WA"),
    (Accepted, "AC"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Total {
    Sum,
    Average,
    Min,
    Max,
    /// The maximum if every member passes, and otherwise 0.
    PassFail,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Acceptance {
    FirstFailure,
    WorstFailure,
    Always,
}

pub struct Grading {
    pub total: Total,
    acceptance: Acceptance,
    accepts_any: bool,
    pub ignores_sample: bool,
    /// Decides in place of all the above.
    pub program: Option<(Program, Limits)>,
    /// Whether a solution has the root's verdict, whatever its cases have, and scores only if that
    /// is `AC`. So it is in the legacy format.
    pub has_own_verdict: bool,
}

impl Total {
    /// 0 if there are no scores.
    pub(crate) fn of(self, scores: &[f64]) -> f64 {
        let combined =
            |combine: fn(f64, f64) -> f64| scores.iter().copied().reduce(combine).unwrap_or(0.0);
        match self {
            Self::Sum => combined(|sum, score| sum + score),
            Self::Average => Self::Sum.of(scores) / scores.len().max(1) as f64,
            Self::Min | Self::PassFail => combined(f64::min),
            Self::Max => combined(f64::max),
        }
    }
}

impl Grading {
    pub fn new(total: Total) -> Self {
        Self {
            total,
            acceptance: Acceptance::FirstFailure,
            accepts_any: false,
            ignores_sample: false,
            program: None,
            has_own_verdict: false,
        }
    }

    /// A legacy package's own grader, with its flags.
    pub(crate) fn by_program(program: Program, limits: Limits) -> Self {
        Self { program: Some((program, limits)), has_own_verdict: true, ..Self::new(Total::Sum) }
    }

    /// The legacy format's default grader.
    pub(crate) fn by_flags(flags: &[String]) -> Result<Self> {
        let mut grading = Self { has_own_verdict: true, ..Self::new(Total::Sum) };
        grading.acceptance = Acceptance::WorstFailure;
        for flag in flags {
            match flag.as_str() {
                "sum" => grading.total = Total::Sum,
                "avg" => grading.total = Total::Average,
                "min" => grading.total = Total::Min,
                "max" => grading.total = Total::Max,
                "worst_error" | "no_errors" => grading.acceptance = Acceptance::WorstFailure,
                "first_error" => grading.acceptance = Acceptance::FirstFailure,
                "always_accept" => grading.acceptance = Acceptance::Always,
                "accept_if_any_accepted" => grading.accepts_any = true,
                "ignore_sample" => grading.ignores_sample = true,
                _ => bail!("{flag} is no flag of the default grader"),
            }
        }
        Ok(grading)
    }

    pub(super) fn grade(
        &self,
        members: &[(Verdict, f64)],
        max_score: Option<f64>,
    ) -> Result<(Verdict, f64)> {
        if members.iter().any(|(verdict, _)| *verdict == Error) {
            return Ok((Error, 0.0));
        }
        if let Some((program, limits)) = &self.program {
            return ask(program, *limits, members).context("the package's grader");
        }
        let skipped = if self.ignores_sample { members.len().saturating_sub(1) } else { 0 };
        let (verdicts, scores): (Vec<_>, Vec<_>) = members[skipped..].iter().copied().unzip();
        if verdicts.iter().all(|&verdict| verdict == Unchecked) {
            return Ok((Unchecked, 0.0));
        }
        let failure = match self.acceptance {
            _ if self.accepts_any && verdicts.contains(&Accepted) => None,
            Acceptance::Always => None,
            Acceptance::FirstFailure => verdicts.iter().copied().find(|it| it.is_failure()),
            Acceptance::WorstFailure => VERDICTS
                .map(|(verdict, _)| verdict)
                .into_iter()
                .find(|it| it.is_failure() && verdicts.contains(it)),
        };
        let score = match self.total {
            Total::PassFail => max_score.filter(|_| failure.is_none()).unwrap_or(0.0),
            total => total.of(&scores),
        };
        Ok((failure.unwrap_or(Accepted), score))
    }
}

/// It reads a line such as `AC 12.5` for each member, and prints one for the group.
fn ask(program: &Program, limits: Limits, members: &[(Verdict, f64)]) -> Result<(Verdict, f64)> {
    let mut input = tempfile::tempfile()?;
    for (verdict, score) in members {
        let known = VERDICTS.iter().find(|(own, _)| own == verdict);
        writeln!(input, "{} {score}", known.map_or("AC", |(_, name)| name))?;
    }
    input.rewind()?;
    let (usage, reply) = Runner::new()?.capture(program, limits, 1 << 20, input)?;
    if let Some((_, reason)) = usage.failure(limits) {
        bail!(reason);
    }
    let reply = String::from_utf8_lossy(&reply);
    let parsed = reply.split_whitespace().collect_tuple().and_then(|(name, score)| {
        Some((VERDICTS[1..].iter().find(|(_, own)| *own == name)?.0, score))
    });
    let (verdict, score) = parsed.with_context(|| {
        format!("expected a verdict and a score, found \"{}\"", shorten(&escape(reply.trim()), 40))
    })?;
    Ok((verdict, parse_score(score, None)?))
}

#[test]
fn the_default_grader_follows_its_flags() {
    let members = [(WrongAnswer, 1.0), (TimeLimit, 2.0), (Accepted, 6.0)];
    for (flags, expected) in [
        ("", (TimeLimit, 9.0)),
        ("first_error min", (WrongAnswer, 1.0)),
        ("min always_accept avg", (Accepted, 3.0)),
        ("accept_if_any_accepted max", (Accepted, 6.0)),
        ("ignore_sample", (Accepted, 6.0)),
    ] {
        let flags = flags.split_whitespace().map(String::from).collect_vec();
        assert_eq!(Grading::by_flags(&flags).unwrap().grade(&members, None).unwrap(), expected);
    }
}
