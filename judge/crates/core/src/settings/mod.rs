//! The keys of a puzzle's manifest, which flags of the same names override.

mod files;
mod groups;
mod numbers;
mod scoring;
mod workspace;

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::PathBuf;

pub use files::{PUZZLE_MANIFEST, rules_file};
pub use groups::{Aggregate, GroupSettings, lies_in};
use judge_run::{FileName, Limits, Program};
pub use numbers::{Mebibytes, Points, Seconds, Tolerance};
pub use scoring::{ScorePattern, Seeds};
use serde::Deserialize;
pub use workspace::WorkspaceSettings;

use crate::Rules;
use crate::check::{Checker, OutputChecker, Protocol};
use crate::compare::{Comparison, Mode};

const DEFAULT_TIME_LIMIT: Seconds = Seconds(2.0);
const DEFAULT_MEMORY_LIMIT: Mebibytes = Mebibytes(256.0);

/// What a manifest, a problem package or the command line says about a puzzle.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Option<String>,
    /// Chooses the solver, where the puzzle has one in several languages.
    pub language: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    pub output_limit: Option<Mebibytes>,
    pub compare: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub abs_tolerance: Option<Tolerance>,
    pub rel_tolerance: Option<Tolerance>,
    /// Whether several outputs are right.
    pub any_answer: Option<bool>,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub protocol: Option<Protocol>,
    /// Makes the checker or the interactor that of an ICPC package: it gets these flags, and is
    /// not asked about stored answers.
    pub checker_flags: Option<Vec<String>>,
    /// How often the checker or the interactor may have the solver run on one case.
    pub passes: Option<NonZeroU8>,
    /// A source file with `main`, which is built together with the solution.
    pub grader: Option<PathBuf>,
    /// By their folder, below that of the cases.
    #[serde(default)]
    pub groups: BTreeMap<String, GroupSettings>,
    /// The files that the solver reads and writes in place of stdin and stdout.
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub sanitize: Option<bool>,
    /// Whether lower scores are the better ones.
    #[serde(alias = "minimize")]
    pub minimise: Option<bool>,
    pub score_pattern: Option<ScorePattern>,
    /// What `judge score` runs in place of the stored cases.
    pub seeds: Option<Seeds>,
    /// Makes the input of a seed.
    pub generator: Option<Program>,
}

impl Settings {
    /// These settings, with their gaps filled from `fallback`.
    #[must_use]
    pub fn or(self, fallback: Self) -> Self {
        let has_checker = self.checker.is_some() || self.interactor.is_some();
        Self {
            title: self.title.or(fallback.title),
            url: self.url.or(fallback.url),
            site: self.site.or(fallback.site),
            language: self.language.or(fallback.language),
            time_limit: self.time_limit.or(fallback.time_limit),
            memory_limit: self.memory_limit.or(fallback.memory_limit),
            output_limit: self.output_limit.or(fallback.output_limit),
            compare: self.compare.or(fallback.compare),
            ignore_case: self.ignore_case.or(fallback.ignore_case),
            abs_tolerance: self.abs_tolerance.or(fallback.abs_tolerance),
            rel_tolerance: self.rel_tolerance.or(fallback.rel_tolerance),
            any_answer: self.any_answer.or(fallback.any_answer),
            checker: self.checker.or(fallback.checker),
            interactor: self.interactor.or(fallback.interactor),
            protocol: self.protocol.or(fallback.protocol),
            checker_flags: if has_checker { self.checker_flags } else { fallback.checker_flags },
            passes: self.passes.or(fallback.passes),
            grader: self.grader.or(fallback.grader),
            groups: if self.groups.is_empty() { fallback.groups } else { self.groups },
            input_file: self.input_file.or(fallback.input_file),
            output_file: self.output_file.or(fallback.output_file),
            sanitize: self.sanitize.or(fallback.sanitize),
            minimise: self.minimise.or(fallback.minimise),
            score_pattern: self.score_pattern.or(fallback.score_pattern),
            seeds: self.seeds.or(fallback.seeds),
            generator: self.generator.or(fallback.generator),
        }
    }

    /// The solver, set up to use the files that the problem names.
    pub fn with_named_files(&self, solver: Program) -> Program {
        solver.with_named_files(self.input_file.clone(), self.output_file.clone())
    }

    /// The rules that these settings amount to, defaults included.
    pub fn rules(&self) -> Rules {
        let checker = |program: &Program| match &self.checker_flags {
            Some(flags) => Checker::icpc(program.clone(), flags.clone()),
            None => Checker::new(program.clone(), self.protocol.unwrap_or_default())
                .reading(self.score_pattern.clone()),
        };
        Rules {
            limits: Limits::new(
                self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT).duration(),
                self.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT).bytes() / 1024,
            ),
            output_limit: self.output_limit.map(Mebibytes::bytes),
            comparison: Comparison {
                mode: self.compare.unwrap_or_default(),
                ignore_case: self.ignore_case.unwrap_or(false),
                abs_tolerance: self.abs_tolerance.map(f64::from),
                rel_tolerance: self.rel_tolerance.map(f64::from),
            },
            any_answer: self.any_answer.unwrap_or(false),
            passes: self.passes.map_or(1, NonZeroU8::get),
            checker: self.checker.as_ref().map(checker).map(OutputChecker::Program),
            interactor: self.interactor.as_ref().map(checker),
        }
    }
}
