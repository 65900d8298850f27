//! From the verdicts on cases to the score of each group, and of the whole.

use anyhow::Result;
use judge_core::check::{exceeds, format_score};
use judge_core::settings::lies_in;
use judge_core::{CaseResult, Verdict};

use super::{Group, GroupResult, Member, Score};

/// The result of the case of this name, or `None` if it is not to be run.
type Judge<'a> = dyn FnMut(&str) -> Result<Option<CaseResult>> + 'a;

struct Scorer<'a> {
    /// All of the problem's, since a requirement need not be a group.
    cases: &'a [String],
    judge: &'a mut Judge<'a>,
    groups: Vec<GroupResult>,
}

impl Group {
    /// Asks `judge` only about the cases that can still make a difference.
    pub(crate) fn score<'a>(&self, cases: &'a [String], judge: &'a mut Judge<'a>) -> Result<Score> {
        let mut scorer = Scorer { cases, judge, groups: Vec::new() };
        let root = scorer.result_of(self)?;
        let total = root.as_ref().and_then(|root| match root.verdict {
            Verdict::Error => None,
            verdict if verdict.is_failure() && self.policy.grading.has_own_verdict => Some(0.0),
            _ => Some(root.score),
        });
        let verdict = root.map(|root| root.verdict);
        Ok(Score { total, max_score: self.policy.max_score, groups: scorer.groups, verdict })
    }

    /// Those that only hold the others, or are worth nothing, would add no news to a report.
    fn is_listed(&self) -> bool {
        let is_frame = self.name == "secret" && self.subgroups().next().is_some();
        !self.name.is_empty() && !is_frame && self.policy.max_score != Some(0.0)
    }
}

impl Scorer<'_> {
    /// `None` if it rests on a case that was not run.
    fn result_of(&mut self, group: &Group) -> Result<Option<GroupResult>> {
        let place = self.groups.len();
        let Some((verdict, score, message)) = self.grade(group)? else { return Ok(None) };
        let name = if group.name.is_empty() { "data" } else { &group.name }.to_owned();
        // Shares such as 100/3 must add up to the whole.
        let score = (score * 1e9).round() / 1e9;
        let result =
            GroupResult { name, verdict, score, max_score: group.policy.max_score, message };
        if group.is_listed() || !result.message.is_empty() {
            self.groups.insert(place, result.clone());
        }
        Ok(Some(result))
    }

    fn grade(&mut self, group: &Group) -> Result<Option<(Verdict, f64, String)>> {
        let policy = &group.policy;
        let fault = |message: String| Ok(Some((Verdict::Error, 0.0, message)));
        for folder in &policy.requires {
            for case in self.cases.iter().filter(|case| lies_in(case, folder)) {
                let Some(result) = (self.judge)(case)? else { return Ok(None) };
                if result.verdict == Verdict::Error {
                    return fault(String::new());
                }
                if result.verdict.is_failure() {
                    return Ok(Some((result.verdict, 0.0, format!("requires {folder}"))));
                }
            }
        }
        let mut outcomes = Vec::new();
        let mut is_complete = true;
        for member in &group.members {
            let outcome = match member {
                Member::Case(name) => {
                    (self.judge)(name)?.map(|it| (it.verdict, policy.score_of(&it)))
                }
                Member::Group(inner) => {
                    self.result_of(inner)?.map(|it| (it.verdict, Some(it.score)))
                }
            };
            let Some((verdict, score)) = outcome else {
                is_complete = false;
                continue;
            };
            if let (Member::Case(name), Verdict::Accepted) = (member, verdict)
                && let Some(message) = policy.objection(name, score)
            {
                return fault(message);
            }
            outcomes.push((verdict, score.unwrap_or(0.0)));
            if verdict.is_failure() && policy.stops_at_failure {
                break;
            }
        }
        if !is_complete {
            return Ok(None);
        }
        let (verdict, score) = match policy.grading.grade(&outcomes, policy.max_score) {
            Ok(graded) => graded,
            Err(error) => return fault(format!("{error:#}")),
        };
        let [low, high] = policy.range;
        if verdict != Verdict::Error && (exceeds(score, high) || exceeds(low, score)) {
            let [score, low, high] = [score, low, high].map(format_score);
            return fault(format!("its score of {score} is outside {low}..{high}"));
        }
        let message = if outcomes.is_empty() { "it has no case" } else { "" };
        Ok(Some((verdict, score, message.to_owned())))
    }
}
