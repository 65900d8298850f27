//! Building solvers and specs with Cargo.
//!
//! Paths come only from Cargo's messages: a solver that stops compiling leaves its old binary behind.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::events;
use crate::project::cargo::{self, Artifact, Message, Target};
use crate::project::workspace::{Puzzle, Workspace};

/// Defined here, so that it exists in every workspace and leaves the release build alone.
const CHECKED_PROFILE: [&str; 4] = [
    "--profile=checked",
    "--config=profile.checked.inherits='release'",
    "--config=profile.checked.overflow-checks=true",
    "--config=profile.checked.debug-assertions=true",
];

/// Shortens the first build of a spec in a workspace made by `init`. Its manifest cannot say this,
/// since Cargo warns of settings for packages that nothing uses yet.
const SPEC_OPTIMISATION: [(&str, u8); 9] = [
    ("judge", 1),
    ("proptest", 1),
    ("regex-syntax", 0),
    ("rustix", 0),
    ("serde_core", 0),
    ("serde_json", 0),
    ("tempfile", 0),
    ("toml", 0),
    ("toml_parser", 0),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Solvers,
    /// At least one of the puzzles must have a spec.
    SolversAndSpecs,
    /// With overflow checks and debug assertions.
    CheckedSolvers,
}

/// What one call to Cargo made. Maps are by package id.
#[derive(Default)]
pub struct Build {
    executables: HashMap<String, Vec<(Target, PathBuf)>>,
    errors: Vec<CompileError>,
}

struct CompileError {
    package_id: String,
    target: Target,
    text: String,
}

/// Builds as much as compiles. An `Err` is Cargo's own failure, such as no network.
pub fn build(workspace: &Workspace, puzzles: &[Puzzle], goal: Goal) -> Result<Build> {
    let mut command = cargo::command();
    command.current_dir(&workspace.root);
    command.args(["build", "--keep-going", "--message-format=json"]);
    command.args(if goal == Goal::CheckedSolvers { &CHECKED_PROFILE[..] } else { &["--release"] });
    if goal == Goal::SolversAndSpecs {
        command.arg("--test=spec");
        if workspace.packages.iter().all(|package| package.name != env!("CARGO_PKG_NAME")) {
            let setting = |(name, level)| {
                format!("--config=profile.release.package.{name}.opt-level={level}")
            };
            command.args(SPEC_OPTIMISATION.map(setting));
        }
    }
    for puzzle in puzzles {
        command.arg(format!("--bin={}", puzzle.package.solver()?.name));
    }
    let mut packages = puzzles.iter().map(|puzzle| &puzzle.package).collect_vec();
    if workspace.has_built_this_judge() {
        // Nothing more of these gets built, but they bring the features that `cargo run` had. Without
        // them the specs would need a second build of the judge's library and its dependencies.
        packages.extend(workspace.packages.iter().filter(|package| !package.is_puzzle()));
    }
    // By id, since a dependency may have the same name.
    command.args(packages.iter().map(|package| format!("--package={}", package.id)));

    let mut log = tempfile::tempfile()?;
    command.stdout(Stdio::piped()).stderr(log.try_clone()?);
    let mut child = command.spawn().context("cannot run cargo")?;
    let progress = events::task("building");
    let mut build = Build::default();
    for line in BufReader::new(child.stdout.take().expect("stdout is piped")).split(b'\n') {
        match serde_json::from_slice(&line?) {
            Ok(Message::CompilerArtifact(Artifact {
                package_id,
                target,
                executable,
                fresh,
                ..
            })) => {
                if !fresh && !target.is_spec() {
                    progress.set_detail(&target.name);
                }
                let made = executable.map(|path| (target, path));
                build.executables.entry(package_id).or_default().extend(made);
            }
            Ok(Message::CompilerMessage { package_id, target, message }) => {
                if message.level.starts_with("error") {
                    build.errors.push(CompileError { package_id, target, text: message.rendered });
                } else if message.level == "warning" && goal != Goal::CheckedSolvers {
                    events::note(message.rendered);
                }
            }
            // Other kinds of message, and whatever a macro prints.
            Err(_) => {}
        }
    }
    let succeeded = child.wait()?.success();
    let mut complaint = String::new();
    log.rewind()?;
    log.read_to_string(&mut complaint)?;
    ensure!(succeeded || !build.errors.is_empty(), "Cargo cannot build:\n{complaint}");
    Ok(build)
}

impl Build {
    pub fn solver(&self, puzzle: &Puzzle) -> Result<PathBuf, String> {
        // Building a spec builds every binary of its package.
        let solver = puzzle.package.solver().map_err(|error| error.to_string())?;
        self.executable(puzzle, |target| target.is("bin") && target.name == solver.name)
    }

    pub fn spec(&self, puzzle: &Puzzle) -> Result<PathBuf, String> {
        self.executable(puzzle, Target::is_spec)
    }

    fn executable(
        &self,
        puzzle: &Puzzle,
        is_wanted: impl Fn(&Target) -> bool,
    ) -> Result<PathBuf, String> {
        let mut made = self.executables.get(&puzzle.package.id).into_iter().flatten();
        if let Some((_, path)) = made.find(|(target, _)| is_wanted(target)) {
            return Ok(path.clone());
        }
        let mut errors: Vec<_> =
            self.errors.iter().filter(|error| error.package_id == puzzle.package.id).collect();
        if errors.is_empty() {
            let is_in_dependency = |target: &Target| !target.is("bin") && !target.is("test");
            errors.extend(self.errors.iter().filter(|error| is_in_dependency(&error.target)));
        }
        Err(errors.iter().map(|error| &error.text).join(""))
    }
}
