//! From a puzzle and the flags to what can be judged: a program, its rules and its cases.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use judge::cases::{self, Case};
use judge::run::{Program, Runner};
use judge::settings::Settings;
use judge::spec::{Capabilities, Search, SpecProgram, Tester};
use judge::{Rules, Verdict};

use crate::events;
use crate::host;
use crate::judging::overrides::Overrides;
use crate::judging::package::ProblemPackage;
use crate::project::example;
use crate::project::workspace::{self, Puzzle, Workspace};
use crate::toolchain::cargo_build::{Build, Goal, build};

/// A program, and all that it is judged by.
pub struct Suite {
    pub name: String,
    pub program: Program,
    pub spec: Option<SpecProgram>,
    pub case_folder: PathBuf,
    /// From the flags, and from the manifest. A package's come between the two.
    flags: Settings,
    manifest: Settings,
}

/// A puzzle that cannot be judged: `CE` for its solver, or `ERROR` for its spec.
#[derive(Debug)]
pub struct Unbuilt {
    pub name: String,
    pub verdict: Verdict,
    pub message: String,
}

/// Builds the puzzles, each to a suite or to the reason why not.
pub fn prepare(
    workspace: &Workspace,
    puzzles: &[Puzzle],
    overrides: &Overrides,
) -> Result<Vec<Result<Suite, Unbuilt>>> {
    let has_spec = !overrides.no_spec && puzzles.iter().any(|puzzle| puzzle.package.has_spec());
    let is_plain = overrides.exec.is_none() && !overrides.overflow_checks;
    let build_if =
        |is_needed: bool, goal| is_needed.then(|| build(workspace, puzzles, goal)).transpose();
    let release = build_if(
        is_plain || has_spec,
        if has_spec { Goal::SolversAndSpecs } else { Goal::Solvers },
    )?
    .unwrap_or_default();
    let checked = build_if(overrides.overflow_checks, Goal::CheckedSolvers)?;

    let runner = Runner::new()?;
    let solvers = checked.as_ref().unwrap_or(&release);
    Ok(puzzles
        .iter()
        .map(|puzzle| Suite::new(puzzle, overrides, solvers, &release, &runner))
        .collect())
}

/// [`prepare`] for one puzzle.
pub fn prepare_one(
    workspace: &Workspace,
    puzzle: &Puzzle,
    overrides: &Overrides,
) -> Result<Result<Suite, Unbuilt>> {
    Ok(prepare(workspace, std::slice::from_ref(puzzle), overrides)?.remove(0))
}

impl Suite {
    /// The suite of `--exec CMD --cases DIR` with no puzzle, which needs no workspace.
    pub fn standalone(puzzles: &[String], overrides: &Overrides) -> Result<Option<Self>> {
        let Some(program) = &overrides.exec else { return Ok(None) };
        if workspace::nearest_manifest()?.is_none() {
            if let Some(name) = puzzles.first() {
                bail!(
                    "{name} was read as a puzzle, but there is no workspace here; quote a CMD that has spaces"
                );
            }
            ensure!(overrides.cases.is_some(), "outside a workspace, --exec needs --cases DIR");
        }
        let Some(folder) = &overrides.cases else { return Ok(None) };
        if !puzzles.is_empty() || workspace::is_inside_puzzle()? {
            return Ok(None);
        }
        let absolute = folder.canonicalize().unwrap_or_else(|_| folder.clone());
        let name = absolute.file_name().unwrap_or(absolute.as_os_str());
        Ok(Some(Self {
            name: name.to_string_lossy().into_owned(),
            program: program.clone(),
            spec: None,
            case_folder: folder.clone(),
            flags: overrides.settings(),
            manifest: Settings::default(),
        }))
    }

    fn new(
        puzzle: &Puzzle,
        overrides: &Overrides,
        solvers: &Build,
        specs: &Build,
        runner: &Runner,
    ) -> Result<Self, Unbuilt> {
        let unbuilt = |verdict, message| Unbuilt { name: puzzle.name.clone(), verdict, message };
        let program = match &overrides.exec {
            Some(program) => program.clone(),
            None => Program::new(
                solvers.solver(puzzle).map_err(|errors| unbuilt(Verdict::CompileError, errors))?,
            ),
        };
        let spec = specs.spec(puzzle).filter(|_| !overrides.no_spec).map(|artifact| {
            if example::is_outgrown(puzzle.package.folder()) {
                events::warn(format!(
                    "{}'s spec is still the example for a sum: rewrite it",
                    puzzle.name
                ));
            }
            // Cargo builds a spec only after its solver, which matters under `--exec`.
            let cause = match specs.solver(puzzle) {
                Ok(_) => "the spec does not compile",
                Err(_) => "the spec cannot be built until the solver compiles",
            };
            let path =
                artifact.map_err(|errors| anyhow!("{cause}; --no-spec leaves it out\n{errors}"))?;
            SpecProgram::open(runner, &path)
        });
        Ok(Self {
            name: puzzle.name.clone(),
            program,
            spec: spec
                .transpose()
                .map_err(|error| unbuilt(Verdict::Error, format!("{error:#}")))?,
            case_folder: overrides.cases.clone().unwrap_or_else(|| puzzle.case_folder.clone()),
            flags: overrides.settings(),
            manifest: puzzle.settings.clone(),
        })
    }

    /// The cases, each with its rules. Warns of answers that have no input.
    pub fn cases(&self) -> Result<Vec<(Case, Rules)>> {
        let Some(package) = ProblemPackage::open(&self.case_folder)? else {
            let rules = self.rules();
            let cases = find_cases(&self.case_folder)?.into_iter();
            return Ok(cases.map(|case| (case, rules.clone())).collect());
        };
        let mut cases = find_cases(&package.data_folder())?;
        cases.retain(|case| ProblemPackage::is_test_case(&case.name));
        let rules_for = |case: &Case| {
            let rules = package.rules(case, &self.flags, &self.manifest)?;
            anyhow::Ok(Tester::new(&self.program, self.spec.as_ref(), rules).rules())
        };
        cases.into_iter().map(|case| rules_for(&case).map(|rules| (case, rules))).collect()
    }

    /// The rules for a case that comes from no package.
    pub fn rules(&self) -> Rules {
        self.tester().rules()
    }

    /// How the spec is to try its properties on the program.
    pub fn search(&self, seed: u64) -> Search {
        self.tester().search(seed)
    }

    /// The spec, if it has the part that `has` asks about.
    pub fn spec_with(&self, has: impl Fn(&Capabilities) -> bool) -> Option<&SpecProgram> {
        self.spec.as_ref().filter(|spec| has(&spec.contents))
    }

    pub fn tester(&self) -> Tester<'_> {
        let rules = self.flags.clone().or(self.manifest.clone()).rules();
        Tester::new(&self.program, self.spec.as_ref(), rules)
    }
}

/// Fails unless the folder that the user named is there, and warns if it is only part of a package.
pub fn require_folder(folder: &Path) -> Result<()> {
    let found = folder.metadata().with_context(|| format!("cannot read {}", folder.display()))?;
    ensure!(found.is_dir(), "{} is not a folder", folder.display());
    let mut above = folder.ancestors().skip(1).take(3);
    if let Some(package) = above.find(|above| above.join("problem.yaml").exists()) {
        let package = package.join(".");
        events::warn(format!(
            "for its limits and checker, name the package itself: {}",
            package.components().as_path().display()
        ));
    }
    Ok(())
}

fn find_cases(folder: &Path) -> Result<Vec<Case>> {
    let found = cases::find(folder)?;
    for stray in &found.strays {
        events::warn(format!("{} has no input beside it", judge::text::escape(host::shown(stray))));
    }
    Ok(found.cases)
}
