//! Which case to show.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use judge_core::cases::Case;
use judge_core::{CaseResult, Counterexample, Rules};
use judge_history::History;
use judge_host::{events, shown};
use judge_run::Runner;
use judge_suite::Suite;
use judge_suite::test::{DEFAULT_SEED, Test, TestResult};

/// How many case names an error offers.
const MOST_NAMES: usize = 12;

/// A case that has been run, and the file that holds what the program printed.
pub struct CaseRun {
    pub case: Case,
    pub rules: Rules,
    pub result: CaseResult,
    pub output: PathBuf,
}

/// Runs the case of this `name`. Without one: the first case or property that fails, or else the
/// first case.
pub fn choose(runner: &Runner, suite: &Suite, name: Option<&str>, store: &Path) -> Result<CaseRun> {
    let mut chosen = first_failure(runner, suite, select(suite, name, store)?)?;
    if name.is_none() && chosen.as_ref().is_some_and(|run| !run.result.verdict.is_failure()) {
        chosen = failed_property(runner, suite)?.or(chosen);
    }
    chosen.with_context(|| format!("there is no case in {}", shown(&suite.case_folder)))
}

/// The case of this name, which may be a seed of a run in `store`, or else all.
fn select(suite: &Suite, name: Option<&str>, store: &Path) -> Result<Vec<(Case, Rules)>> {
    let mut cases = suite.cases()?;
    if let Some((name, input)) = name.and_then(|it| Some((it, History::kept_input(store, it)?))) {
        cases.push((Case { name: name.to_owned(), input, answer: None }, suite.rules()));
    }
    let Some(name) = name.filter(|_| !cases.is_empty()) else {
        return Ok(cases);
    };
    let named = |name: &str| cases.iter().position(|(case, _)| case.name == name);
    let stored_there = || {
        let path = Path::new(name).canonicalize().ok()?;
        cases.iter().position(|(case, _)| case.input.canonicalize().is_ok_and(|it| it == path))
    };
    let index = named(name).or_else(|| named(name.strip_suffix(".in")?)).or_else(stored_there);
    if let Some(index) = index {
        return Ok(vec![cases.swap_remove(index)]);
    }
    let names = cases.iter().map(|(case, _)| &case.name);
    let nearest = names.sorted_by_key(|known| strsim::damerau_levenshtein(known, name));
    let more = if cases.len() > MOST_NAMES { ", …" } else { "" };
    let nearest = nearest.take(MOST_NAMES).join(", ");
    bail!("{} has no case named {name}; it has {nearest}{more}", suite.name)
}

/// Runs the cases until one fails. If none does, the first is the one to show.
fn first_failure(
    runner: &Runner,
    suite: &Suite,
    cases: Vec<(Case, Rules)>,
) -> Result<Option<CaseRun>> {
    let progress = events::task_of_steps("judging", cases.len());
    let mut first = None;
    for (case, rules) in cases {
        let output = runner.scratch().join(if first.is_none() { "first" } else { "later" });
        let result = rules.judge_keeping(runner, &suite.program_for(&case)?, &case, &output)?;
        let run = CaseRun { case, rules, result, output };
        if run.result.verdict.is_failure() {
            return Ok(Some(run));
        }
        first.get_or_insert(run);
        progress.advance();
    }
    Ok(first)
}

/// Tries the properties as `test` does, and runs the counterexample of the first that fails.
fn failed_property(runner: &Runner, suite: &Suite) -> Result<Option<CaseRun>> {
    let _progress = events::task("trying the properties");
    for test in Test::of_properties(suite, DEFAULT_SEED) {
        let property = match test.run(runner, suite)? {
            TestResult::Property(property) if property.verdict.is_failure() => property,
            _ => continue,
        };
        let Counterexample { input, answer, .. } = property.counterexample.unwrap_or_default();
        let answer = answer.as_deref().map(str::as_bytes);
        let staged = Case::stage(runner.scratch(), "counterexample", input.as_bytes(), answer)?;
        let case = Case { name: test.title(), ..staged };
        let rules = suite.rules();
        let output = runner.scratch().join("later");
        let mut result = rules.judge_keeping(runner, &suite.program, &case, &output)?;
        // A property may compare several runs, each of which looks right alone.
        if result.verdict != property.verdict {
            result.verdict = property.verdict;
            result.message = property.message;
        }
        return Ok(Some(CaseRun { case, rules, result, output }));
    }
    Ok(None)
}
