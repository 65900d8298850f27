//! Showing what a program's debug macros print, in runs that give no verdict.

use anyhow::Result;
use judge_build::{BuildError, Compiled, Source};
use judge_core::CaseResult;
use judge_host::events;
use judge_host::threads::map_on_threads;

use super::Suite;
use crate::overrides::Jobs;

impl Suite {
    /// Runs the `judged` cases again with the debug output on, if the program has any. What a run
    /// prints to stdout is kept only where the debug output has changed it.
    pub fn debug_output(&self, judged: &[CaseResult], jobs: Jobs) -> Result<Vec<CaseResult>> {
        let source = self.source.as_ref().filter(|_| !judged.is_empty());
        let Some(source) = source.and_then(|source| self.debug_source(source)) else {
            return Ok(Vec::new());
        };
        let program = match source.build(self.build_options()) {
            Err(BuildError::Rejected(errors)) => {
                warn_of(&errors);
                return Ok(Vec::new());
            }
            built => built?.program,
        };
        let suite = Self { has_checks: self.has_checks, ..self.for_program(program) };
        let cases = suite.cases()?.into_iter().filter_map(|(case, rules)| {
            let first = judged.iter().find(|result| result.name == case.name)?;
            Some((case, rules, first))
        });
        let cases: Vec<_> = cases.collect();
        let progress = events::task_of_steps("running with debug output", cases.len());
        let results = map_on_threads(jobs.count(), &cases, |runner, (case, rules, first), _| {
            let mut result = rules.judge(runner, &suite.program_for(case)?, case)?;
            if result.output == first.output {
                result.output.clear();
            }
            progress.advance();
            anyhow::Ok(result)
        })?;
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// With its debug output on, if that is wanted and compiles; or else as it is judged.
    pub(super) fn build_source(&self, source: &Source) -> Result<Compiled, BuildError> {
        let options = self.build_options();
        let debug_source = self.wants_debug_output.then(|| self.debug_source(source)).flatten();
        match debug_source.map(|source| source.build(options)) {
            None => source.build(options),
            Some(Err(BuildError::Rejected(errors))) => {
                source.build(options).inspect(|_| warn_of(&errors))
            }
            Some(built) => built,
        }
    }

    fn debug_source(&self, source: &Source) -> Option<Source> {
        let keys = self.keys();
        source.for_debugging(keys.input_file.is_some() || keys.output_file.is_some())
    }
}

fn warn_of(errors: &str) {
    let first = errors.lines().find(|line| line.contains("error")).unwrap_or(errors);
    events::warn(format!("the debug output is off, since it does not compile: {first}"));
}
