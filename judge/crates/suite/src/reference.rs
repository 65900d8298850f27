//! Finding the programs that lie beside a format, and whether a reference can be trusted.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use judge_build::Languages;
use judge_core::Verdict;
use judge_core::cases::Case;
use judge_host::{files, shown, tools, trust};
use judge_run::{Program, Runner};
use judge_search::Reference;

use crate::suite::Suite;

/// A naive reference is tried on the smallest stored cases only, and briefly.
const CASES_TRIED: usize = 5;
const TIME_FOR_A_CASE: Duration = Duration::from_millis(500);

/// The file of this `role`, such as `reference.py`, beside the `format` that was named, or else in
/// `folder`.
pub fn beside(role: &str, format: Option<&Path>, folder: &Path) -> Result<Option<Program>> {
    let languages = Languages::load()?;
    let has_role = |path: &PathBuf| {
        path.file_stem().is_some_and(|stem| stem == role)
            && path.extension().is_some()
            && (languages.of_file(path).is_some() || tools::is_executable(path))
            && trust::admits(path)
    };
    for folder in format.and_then(Path::parent).into_iter().chain([folder]) {
        let files = files::entries(&Path::new(".").join(folder));
        match &files.filter(has_role).sorted().collect_vec()[..] {
            [] => {}
            [file] => return Ok(Some(Program::new(file))),
            [first, second, ..] => {
                bail!("there are {} and {}; choose with --{role}", shown(first), shown(second))
            }
        }
    }
    Ok(None)
}

impl Suite {
    /// The `given` program, or else the spec's reference.
    pub fn reference<'a>(&'a self, given: Option<&'a Program>) -> Option<Reference<'a>> {
        let from_spec = || self.spec_with(|spec| spec.has_reference).map(Reference::Spec);
        given.map(Reference::Program).or_else(from_spec)
    }

    /// Fails if the reference contradicts a stored case that the solver passes. It is then outvoted, and its
    /// answers must not become cases.
    pub fn verify_reference(&self, runner: &Runner, reference: Reference) -> Result<()> {
        let size = |case: &Case| case.input.metadata().map_or(u64::MAX, |file| file.len());
        let cases = self.cases()?.into_iter();
        let cases =
            cases.filter(|(case, rules)| case.answer.is_some() && rules.interactor.is_none());
        for (case, rules) in cases.sorted_by_cached_key(|(case, _)| size(case)).take(CASES_TRIED) {
            let Ok(answer) = reference.solve(runner, &case.input, TIME_FOR_A_CASE) else {
                continue;
            };
            let printed = Case::stage(runner.scratch(), "reference", &answer, None)?.input;
            if let Ok(Some(objection)) = rules.objection(runner, &case, &printed)
                && rules.judge(runner, &self.program, &case)?.verdict == Verdict::Accepted
            {
                bail!(
                    "the reference fails the case {}, which the solver passes: {objection}",
                    case.name
                );
            }
        }
        Ok(())
    }
}
