//! From puzzles and the flags to suites, building whatever they need.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail};
use itertools::Itertools;
use judge_build::cargo::{Build, Goal, Package, build, build_libraries};
use judge_build::{Language, Options, Source};
use judge_core::Verdict;
use judge_core::spec::Spec;
use judge_host::events;
use judge_run::{Program, Runner};
use judge_suite::overrides::Overrides;
use judge_suite::{Prepared, Recipe, Suite, Unbuilt};

use crate::crates::has_current_library;
use crate::scaffold::Template;
use crate::{Puzzle, Solver, Workspace, example};

/// What has to be built for one puzzle.
struct Plan<'a> {
    puzzle: &'a Puzzle,
    program: Subject<'a>,
    /// The package, if its spec is wanted.
    spec: Option<&'a Package>,
}

enum Subject<'a> {
    Crate(&'a Package),
    CheckedCrate(&'a Package),
    /// The puzzle's own source file.
    Source(Program),
    /// What was given in place of the solver.
    Command(&'a Program),
    Missing(Error),
}

impl Workspace {
    pub fn prepare(&self, puzzles: &[Puzzle], overrides: &Overrides) -> Result<Vec<Prepared>> {
        let plans: Vec<_> = puzzles.iter().map(|it| self.plan(it, overrides)).try_collect()?;
        let has_spec = plans.iter().any(|plan| plan.usable_spec().is_some());
        let goal = if has_spec { Goal::SolversAndSpecs } else { Goal::Solvers };
        let release = self.build(plans.iter().filter_map(Plan::for_release), goal)?;
        let checked =
            self.build(plans.iter().filter_map(Plan::for_checks), Goal::CheckedSolvers)?;

        let prepare = |Plan { puzzle, program, spec }| {
            // A source file has no checks for overflow alone.
            let is_source = matches!(program, Subject::Source(_));
            let sanitize = overrides.sanitize || is_source && overrides.overflow_checks;
            let suite = empty_suite(puzzle, &Overrides { sanitize, ..overrides.clone() })?;
            let prepared = match program {
                Subject::Crate(package) => suite.with_solver(
                    release.solver(package).map(Program::solver),
                    Some(self.recipe_of(package)?),
                ),
                Subject::CheckedCrate(package) => {
                    suite.with_solver(checked.solver(package).map(Program::solver), None)
                }
                // A missing compiler does not stop the puzzles in other languages.
                Subject::Source(source) => {
                    suite.with_command(&source).unwrap_or_else(|error| Err(faulty(puzzle, &error)))
                }
                Subject::Command(command) => suite.with_command(command)?,
                Subject::Missing(error) => Err(faulty(puzzle, &error)),
            };
            Ok(prepared.and_then(|mut suite| {
                let spec = spec.map(|package| open_spec(package, &release)).transpose();
                suite.spec = spec.map_err(|error| faulty(puzzle, &error))?;
                Ok(suite)
            }))
        };
        plans.into_iter().map(prepare).collect()
    }

    pub fn prepare_one(&self, puzzle: &Puzzle, overrides: &Overrides) -> Result<Prepared> {
        Ok(self.prepare(std::slice::from_ref(puzzle), overrides)?.remove(0))
    }

    /// The suite of a crate whose solver and spec are built already.
    pub fn suite_of_built(&self, puzzle: &Puzzle, solver: &Path, spec: &Path) -> Result<Suite> {
        judge_host::tools::widen_stack(solver)?;
        let suite = empty_suite(puzzle, &Overrides::default())?;
        let recipe = self.recipe_of(self.package(puzzle)?)?;
        let prepared = suite.with_solver(Ok(Program::solver(solver)), Some(recipe));
        let mut suite = prepared.map_err(|unbuilt| anyhow!(unbuilt.message))?;
        suite.spec = Some(Spec::open(&Runner::new()?, spec)?);
        Ok(suite)
    }

    /// Builds what new puzzles in this language will share: their crates, or a precompiled header.
    pub fn build_shared(&self, language: &Language) -> Result<()> {
        if language.is_rust() {
            build_libraries(self.cargo()?);
        } else if let Some(template) = Template::of(self, language)?.own_source()
            && let Some(source) = Source::of_command(&Program::new(template))?
        {
            for has_checks in [false, true] {
                source.build(Options { has_checks, ..Options::HELPER })?;
            }
        }
        Ok(())
    }

    fn plan<'a>(&'a self, puzzle: &'a Puzzle, overrides: &'a Overrides) -> Result<Plan<'a>> {
        let keys = overrides.keys().or(puzzle.settings.clone());
        let wants_checks = overrides.overflow_checks || keys.sanitize == Some(true);
        let program = match &overrides.exec {
            Some(command) => Subject::Command(command),
            None => match puzzle.solver() {
                Ok(Solver::Crate) if wants_checks => Subject::CheckedCrate(self.package(puzzle)?),
                Ok(Solver::Crate) => Subject::Crate(self.package(puzzle)?),
                Ok(Solver::Source(file)) => Subject::Source(Program::new(file)),
                Err(error) => Subject::Missing(error),
            },
        };
        let wants_spec = !overrides.no_spec && self.has_spec(puzzle)?;
        Ok(Plan { puzzle, program, spec: wants_spec.then(|| self.package(puzzle)).transpose()? })
    }

    fn build<'a>(&self, packages: impl Iterator<Item = &'a Package>, goal: Goal) -> Result<Build> {
        let packages = packages.cloned().collect_vec();
        if packages.is_empty() {
            Ok(Build::default())
        } else {
            build(self.cargo()?, &packages, goal)
        }
    }

    fn recipe_of(&self, package: &Package) -> Result<Recipe> {
        Ok(Recipe::Crate(Arc::clone(self.cargo()?), package.clone().into()))
    }
}

impl<'a> Plan<'a> {
    fn usable_spec(&self) -> Option<&'a Package> {
        self.spec.filter(|package| has_current_library(package))
    }

    fn for_release(&self) -> Option<&'a Package> {
        if let Subject::Crate(package) = self.program { Some(package) } else { self.usable_spec() }
    }

    fn for_checks(&self) -> Option<&'a Package> {
        if let Subject::CheckedCrate(package) = self.program { Some(package) } else { None }
    }
}

fn empty_suite(puzzle: &Puzzle, overrides: &Overrides) -> Result<Suite> {
    let cases = overrides.cases.as_deref().unwrap_or(&puzzle.case_folder);
    Suite::new(
        puzzle.name.clone(),
        puzzle.folder.clone(),
        cases,
        overrides,
        puzzle.settings.clone(),
    )
}

fn faulty(puzzle: &Puzzle, error: &Error) -> Unbuilt {
    Unbuilt { name: puzzle.name.clone(), verdict: Verdict::Error, message: format!("{error:#}") }
}

fn open_spec(package: &Package, build: &Build) -> Result<Spec> {
    if !has_current_library(package) {
        bail!(
            "the spec links the library of another release: run `judge upgrade`, or leave the spec \
             out with --no-spec"
        );
    }
    if example::is_outgrown(package.folder()) {
        events::warn(format!("{}'s spec is still the example for a sum: rewrite it", package.name));
    }
    // Cargo builds a spec only after its solver, which matters under `--exec`.
    let cause = match build.solver(package) {
        Ok(_) => "the spec does not compile",
        Err(_) => "the spec cannot be built until the solver compiles",
    };
    let unbuilt = |errors| anyhow!("{cause}; --no-spec leaves it out\n{errors}");
    Spec::open(&Runner::new()?, &build.spec(package).map_err(unbuilt)?)
}
