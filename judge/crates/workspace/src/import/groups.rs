//! A scored package's groups, as tables of a puzzle's manifest.

use itertools::Itertools;
use judge_core::check::{Scoring, exceeds};
use judge_core::settings::lies_in;
use judge_suite::groups::{Group, Total};
use toml_edit::{InlineTable, Value};

use crate::scaffold::number;

/// A group's name, its other keys, and what it requires.
type GroupKeys = (String, InlineTable, Vec<String>);

/// The keys of each group that is worth points. `None` if a manifest cannot say how they are scored.
pub(super) fn tables(root: &Group, cases: &[String]) -> Option<Vec<(String, InlineTable)>> {
    let mut tables = Vec::new();
    add(root, &[], &mut tables)?;
    let holds_cases = |folder: &&String| cases.iter().any(|case| lies_in(case, folder));
    let with_requirements = |(name, mut table, requires): GroupKeys| {
        let requires = requires.iter().filter(holds_cases).unique().collect_vec();
        if !requires.is_empty() {
            table.insert("requires", Value::from_iter(requires));
        }
        (name, table)
    };
    Some(tables.into_iter().map(with_requirements).collect())
}

/// `required` is what the groups above it require.
fn add(group: &Group, required: &[String], tables: &mut Vec<GroupKeys>) -> Option<()> {
    let policy = &group.policy;
    let total = policy.grading.total;
    let points = policy.max_score?;
    let requires = [required, &policy.requires].concat();
    if points == 0.0 {
        return Some(());
    }
    if policy.grading.program.is_some() || policy.failure_score != 0.0 {
        return None;
    }
    let is_alone = group.members.len() == 1;
    let adds_up = total == Total::Sum && (is_alone || !policy.stops_at_failure);
    if group.subgroups().next().is_some() {
        let skipped = if policy.grading.ignores_sample { group.members.len() - 1 } else { 0 };
        let counted = || group.subgroups().skip(skipped);
        let parts: f64 = counted().map(|it| it.policy.max_score).sum::<Option<f64>>()?;
        let is_plain = group.subgroups().count() == group.members.len() && !exceeds(parts, points);
        (is_plain && (adds_up || counted().count() == 1)).then_some(())?;
        return counted().try_for_each(|inner| add(inner, &requires, tables));
    }

    let mut table = InlineTable::new();
    table.insert("points", number(points));
    match total {
        Total::Min | Total::PassFail => {}
        _ if is_alone => {}
        // In a puzzle no case may score above its share.
        Total::Sum if adds_up && !matches!(policy.scoring, Scoring::Required { .. }) => {
            table.insert("aggregate", "sum".into());
        }
        _ => return None,
    }
    tables.push((group.name.clone(), table, requires));
    Some(())
}
