//! Making a [`Suite`], and giving it its program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use judge_build::{BuildError, Source};
use judge_core::Verdict;
use judge_core::settings::Settings;
use judge_host::events;
use judge_run::Program;

use super::Suite;
use crate::archive::CaseSource;
use crate::checks::Recipe;
use crate::formats;
use crate::heuristic::Tools;
use crate::overrides::Overrides;
use crate::package::ProblemPackage;

/// A suite, or the reason why there is none.
pub type Prepared = Result<Suite, Unbuilt>;

/// A puzzle that cannot be judged: `CE` for its solver, or `ERROR` for its spec.
#[derive(Debug)]
pub struct Unbuilt {
    pub name: String,
    pub verdict: Verdict,
    pub message: String,
}

impl Suite {
    /// A suite that still lacks its program.
    pub fn new(
        name: String,
        folder: PathBuf,
        cases: &Path,
        overrides: &Overrides,
        manifest: Settings,
    ) -> Result<Self> {
        let flags = with_built_checkers(overrides.keys())?;
        let format = overrides.format_file.clone().unwrap_or(folder.join(formats::FILE_NAME));
        let mut manifest = manifest.or(formats::keys(&format)?);
        // One that is overridden need not compile.
        manifest.checker.take_if(|_| flags.checker.is_some());
        manifest.interactor.take_if(|_| flags.interactor.is_some());
        let has_checker = |keys: &Settings| keys.checker.is_some() || keys.interactor.is_some();
        if !has_checker(&flags)
            && !has_checker(&manifest)
            && let Some(tools) = Tools::in_folder(&folder)
        {
            manifest = tools.keys()?.or(manifest);
        }
        let is_named = overrides.cases.is_some() && cases.exists();
        let named_cases = is_named.then(|| CaseSource::open(cases)).transpose()?;
        let package = ProblemPackage::open(named_cases.as_ref().map_or(cases, |it| &it.folder))?;
        Ok(Self {
            name,
            program: Program::new("unbuilt"),
            warnings: String::new(),
            spec: None,
            owner: None,
            group: None,
            group_format: None,
            folder,
            case_folder: cases.to_owned(),
            package: package.map(Arc::new),
            named_cases: named_cases.map(Arc::new),
            substitute: overrides.substitute.as_deref().cloned(),
            flags,
            manifest: with_built_checkers(manifest)?,
            has_checks: false,
            recipe: None,
            checked: Arc::default(),
            source: None,
            wants_debug_output: overrides.debug_output,
        })
    }

    /// Builds the command first, if it names a source file.
    pub fn with_command(mut self, command: &Program) -> Result<Prepared> {
        let options = self.build_options();
        let mut source = self.substitute.take().or(Source::of_command(command)?);
        if let Some(package) = &self.package {
            source = source.map(|source| package.additions.apply_to(source)).transpose()?;
        }
        ensure!(
            source.is_some() || self.flags.grader.is_none(),
            "--grader needs a source file to build it with"
        );
        source = source.map(|source| self.under_grader(source)).transpose()?;
        let checkable = source.clone().filter(Source::has_checks);
        if self.flags.sanitize == Some(true) && checkable.is_none() {
            events::warn("--sanitize does nothing here: it needs a source file in Rust, C or C++");
        }
        self.has_checks = options.has_checks && checkable.is_some();
        self.recipe = checkable.filter(|_| !options.has_checks).map(Box::new).map(Recipe::Source);
        self.source = source.clone().map(Arc::new);
        Ok(match source.map(|source| self.build_source(&source)) {
            None => self.with_built(Ok(command.clone())),
            Some(Ok(made)) => Self { warnings: made.warnings, ..self }.with_built(Ok(made.program)),
            Some(Err(BuildError::Rejected(errors))) => self.with_built(Err(errors)),
            Some(Err(error)) => return Err(error.into()),
        })
    }

    /// For what Cargo has built: with checks, unless there is a `recipe` to build it from again.
    pub fn with_solver(self, solver: Result<Program, String>, recipe: Option<Recipe>) -> Prepared {
        if self.flags.grader.is_some() {
            let message = "--grader needs a source file to build it with, not a crate".to_owned();
            return Err(Unbuilt { name: self.name, verdict: Verdict::Error, message });
        }
        let has_checks = recipe.is_none() && self.build_options().has_checks;
        Self { recipe, has_checks, ..self }.with_built(solver)
    }

    fn with_built(self, built: Result<Program, String>) -> Prepared {
        match built {
            Ok(program) => Ok(Self { program: self.keys().with_named_files(program), ..self }),
            Err(message) => {
                Err(Unbuilt { name: self.name, verdict: Verdict::CompileError, message })
            }
        }
    }
}

fn with_built_checkers(mut keys: Settings) -> Result<Settings> {
    for (role, program) in [("checker", &mut keys.checker), ("interactor", &mut keys.interactor)] {
        *program =
            program.as_ref().map(|command| judge_build::build_helper(role, command)).transpose()?;
    }
    Ok(keys)
}

/// Fails unless the cases that the user named are there, and warns if they are only part of a package.
pub fn require_folder(folder: &Path) -> Result<()> {
    folder.metadata().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut above = folder.ancestors().skip(1).take(3);
    if let Some(package) = above.find(|above| above.join(crate::package::MARK).exists()) {
        let package = package.join(".");
        events::warn(format!(
            "for its limits and checker, name the package itself: {}",
            package.components().as_path().display()
        ));
    }
    Ok(())
}
