//! Subtasks: a tree of groups of cases, and the score that verdicts on those cases come to.

mod grading;
mod manifest;
mod scorer;
mod twins;

use std::collections::HashMap;

use anyhow::{Result, ensure};
pub use grading::{Acceptance, Grading, Total};
use itertools::Itertools;
use judge_core::check::{Scoring, exceeds, format_score};
use judge_core::settings::lies_in;
use judge_core::{CaseResult, Verdict};
pub(crate) use manifest::of_manifest;
use serde::Serialize;
pub(crate) use twins::first_twins;

pub struct Group {
    /// Its folder, below that of the cases. The root's is empty.
    pub name: String,
    pub members: Vec<Member>,
    pub policy: Policy,
}

pub enum Member {
    Case(String),
    Group(Box<Group>),
}

pub struct Policy {
    pub grading: Grading,
    /// What the best solution gets, if that is known.
    pub max_score: Option<f64>,
    /// A score outside these is the problem's fault.
    pub range: [f64; 2],
    /// What its own cases make of their checker's score.
    pub scoring: Scoring,
    /// Of a case that passes with no score from its checker.
    pub pass_score: Option<f64>,
    pub failure_score: f64,
    /// Whether the members after one that fails count for nothing.
    pub stops_at_failure: bool,
    /// Folders whose cases must all pass, with those that they require in turn.
    pub requires: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct GroupResult {
    pub name: String,
    pub verdict: Verdict,
    pub score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_score: Option<f64>,
    /// The requirement that it missed, or what is wrong with its score.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
}

/// What a solution gets. A problem that is not scored has the default.
#[derive(Clone, Default, Serialize)]
pub struct Score {
    /// `None` too if a case that counts was not run, or is at fault.
    #[serde(rename = "score", skip_serializing_if = "Option::is_none")]
    pub total: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_score: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
    /// The root's, where that is known.
    #[serde(skip)]
    pub verdict: Option<Verdict>,
}

impl Score {
    /// The groups that are at fault themselves, and not through a case.
    pub fn faults(&self) -> impl Iterator<Item = &GroupResult> {
        self.groups.iter().filter(|it| it.verdict == Verdict::Error && !it.message.is_empty())
    }
}

impl Policy {
    /// For `members` that share `max_score` if their scores are summed, or else are each worth it.
    pub fn new(total: Total, max_score: Option<f64>, members: usize) -> Self {
        let shares = if total == Total::Sum { members.max(1) } else { 1 };
        let maximum = max_score.map(|all| all / shares as f64);
        let (scoring, pass_score) = match (total, maximum) {
            (Total::PassFail, _) => (Scoring::Refused, None),
            (_, None) => (Scoring::Required { maximum }, None),
            (_, Some(_)) => (Scoring::Optional { maximum }, maximum),
        };
        Self {
            grading: Grading::new(total),
            max_score,
            range: [0.0, max_score.unwrap_or(f64::INFINITY)],
            scoring,
            pass_score,
            failure_score: 0.0,
            stops_at_failure: total != Total::Sum,
            requires: Vec::new(),
        }
    }

    /// What is wrong with the score of a case that passed. Not every checker knows of the group.
    fn objection(&self, case: &str, score: Option<f64>) -> Option<String> {
        match (score, self.scoring.maximum()) {
            _ if self.grading.total == Total::PassFail => None,
            (None, _) => Some(format!("nothing gives {case} a score, and it has no maximum")),
            (Some(score), Some(maximum)) if exceeds(score, maximum) => {
                let [score, maximum] = [score, maximum].map(format_score);
                Some(format!("{case} scores {score}, above its maximum of {maximum}"))
            }
            _ => None,
        }
    }

    /// `None` in a group that passes or fails as a whole.
    pub(crate) fn score_of(&self, case: &CaseResult) -> Option<f64> {
        match case.verdict {
            _ if self.grading.total == Total::PassFail => None,
            Verdict::Error => None,
            verdict if verdict.is_failure() => Some(self.failure_score),
            _ => case.score.or(self.pass_score),
        }
    }
}

impl Group {
    pub(crate) fn of_cases(name: &str, cases: &[&String], policy: Policy) -> Self {
        let members = cases.iter().map(|&case| Member::Case(case.clone())).collect();
        Self { name: name.to_owned(), members, policy }
    }

    pub(crate) fn of_groups(name: &str, groups: Vec<Self>, policy: Policy) -> Self {
        let members = groups.into_iter().map(Box::new).map(Member::Group).collect();
        Self { name: name.to_owned(), members, policy }
    }

    pub fn subgroups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(&**group),
            Member::Case(_) => None,
        })
    }

    /// That of each case's own group, by the name of the case.
    pub(crate) fn policies(&self) -> HashMap<&str, &Policy> {
        let mut policies = HashMap::new();
        for member in &self.members {
            match member {
                Member::Case(name) => drop(policies.insert(name.as_str(), &self.policy)),
                Member::Group(group) => policies.extend(group.policies()),
            }
        }
        policies
    }
}

/// All that the group `name` requires, directly or not. `direct` has an entry for each group.
pub(crate) fn requirements(
    name: &str,
    direct: &HashMap<String, Vec<String>>,
    cases: &[String],
) -> Result<Vec<String>> {
    let mut found = vec![name.to_owned()];
    let mut next = 0;
    while let Some(group) = found.get(next).cloned() {
        for folder in direct.get(&group).into_iter().flatten() {
            let exists = direct.contains_key(folder) || cases.iter().any(|it| lies_in(it, folder));
            ensure!(exists, "the group {group} requires {folder}, which is no folder of cases");
            ensure!(folder != name, "the group {name} requires itself");
            found.push(folder.clone());
        }
        found = found.into_iter().unique().collect();
        next += 1;
    }
    Ok(found.split_off(1))
}
