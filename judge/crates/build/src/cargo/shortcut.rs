//! Building one puzzle without starting Cargo, while nothing but its solver's sources has changed.
//!
//! After Cargo has built it, every file that went into the build is stamped, and the call that Cargo
//! made to `rustc` is kept. If the stamps hold, so does the build. If only the solver's own fail,
//! that call is made again, with its output elsewhere. Anything else goes back to Cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, fs};

use cargo_metadata::Artifact;
use itertools::Itertools;
use judge_host::cache::Entry;
use judge_host::stamp::Snapshot;
use judge_host::{events, stamp, tools};
use serde::{Deserialize, Serialize};

use super::build::Goal;
use super::transcript::{Transcript, as_warning, diagnostics};
use crate::cargo::{Metadata, Package, is_spec};
use crate::{cargo, dependency_file};

/// A build can read any variable, so all count but these, which a shell changes by itself.
const RESTLESS_VARIABLES: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];

pub(super) struct Shortcut<'a> {
    metadata: &'a Metadata,
    puzzle: &'a Package,
    entry: Entry,
    started: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct CachedBuild {
    solver: Artifact,
    spec: Option<Artifact>,
    warnings: Vec<String>,
    /// The solver's sources, and its executable.
    own: Snapshot,
    /// Manifests, settings, compilers, and the sources and products of everything else.
    rest: Snapshot,
    /// Known once Cargo has had to compile the solver.
    rustc_call: Option<Vec<String>>,
}

impl<'a> Shortcut<'a> {
    pub fn open(metadata: &'a Metadata, puzzle: &'a Package, goal: Goal) -> Option<Self> {
        let variables =
            env::vars_os().filter(|(name, _)| !RESTLESS_VARIABLES.iter().any(|it| name == it));
        let key = (&puzzle.id, &metadata.target_directory, goal, variables.sorted().collect_vec());
        let entry = Entry::open("crates", stamp::digest(key)).ok()?;
        Some(Self { metadata, puzzle, entry, started: SystemTime::now() })
    }

    /// The build, if it can be had without Cargo.
    pub fn take(&self) -> Option<Transcript> {
        let record = self.entry.load::<CachedBuild>().filter(|record| record.rest.is_current())?;
        let CachedBuild { solver, spec, warnings, .. } =
            if record.own.is_current() { record } else { self.compile(record)? };
        let artifacts = spec.into_iter().chain([solver]).collect();
        Some(Transcript { succeeded: true, artifacts, warnings, ..Transcript::default() })
    }

    /// Keeps what Cargo has just done under `--verbose`.
    pub(crate) fn remember(
        &self,
        Transcript { artifacts, warnings, log, .. }: &Transcript,
    ) -> Option<()> {
        let of_puzzle = || artifacts.iter().filter(|it| it.package_id == self.puzzle.id);
        let solver = of_puzzle().find(|it| self.puzzle.is_solver(&it.target))?;
        let program = solver.executable.as_ref()?.as_std_path();

        let mut rest = cargo::settings_files(&self.metadata.workspace_root);
        for artifact in artifacts.iter().filter(|it| it.package_id.repr.starts_with("path+")) {
            // What a build script depends on is not written down where we look.
            (!artifact.target.is_custom_build()).then_some(())?;
            let beside = ["Cargo.toml", "build.rs", "src/lib.rs"];
            rest.extend(beside.map(|name| artifact.manifest_path.with_file_name(name).into()));
            if !artifact.target.is_bin() {
                rest.extend(self.sources_of(artifact.filenames.first()?.as_ref())?);
            }
        }
        let mut own = self.sources_of(program)?;
        own.retain(|source| !rest.contains(source));
        self.is_steady(&rest).then_some(())?;
        let linked = artifacts.iter().filter(|it| !it.target.is_bin());
        rest.extend(linked.flat_map(|it| &it.filenames).map(PathBuf::from));
        rest.push(self.metadata.workspace_root.join("Cargo.lock"));

        let source = solver.target.src_path.strip_prefix(&self.metadata.workspace_root).ok()?;
        let calls =
            log.lines().filter_map(|line| line.trim().strip_prefix("Running `")?.strip_suffix('`'));
        let is_solvers = |call: &Vec<String>| {
            call.iter().any(|it| it == source.as_str()) && !call.iter().any(|it| it == "--test")
        };
        let record = CachedBuild {
            own: self.snapshot(own, program)?,
            solver: solver.clone(),
            spec: of_puzzle().find(|it| is_spec(&it.target)).cloned(),
            warnings: warnings.clone(),
            rest: Snapshot::take(rest),
            rustc_call: calls.filter_map(shlex::split).find(is_solvers),
        };
        self.entry.save(&record).ok()
    }

    /// `None` if it does not compile, so that Cargo has the last word on that.
    fn compile(&self, mut record: CachedBuild) -> Option<CachedBuild> {
        let mut call = record.rustc_call.clone()?;
        let value_of = |flag| Some(call.iter().position(|word| word == flag)? + 1);
        let solver = tools::executable(&self.entry.folder, call.get(value_of("--crate-name")?)?);
        let out_dir = value_of("--out-dir")?;
        *call.get_mut(out_dir)? = self.entry.folder.to_str()?.to_owned();

        let _progress = events::task(&format!("compiling {}", self.puzzle.name));
        let mut rustc = Command::new(&call[0]);
        rustc.args(&call[1..]).arg("-Cextra-filename=").current_dir(&self.metadata.workspace_root);
        let output = rustc.stdin(Stdio::null()).output().ok().filter(|it| it.status.success())?;
        // Only Cargo sets the variables that describe a package.
        let listed = fs::read_to_string(solver.with_extension("d")).ok()?;
        (!listed.contains("# env-dep:")).then_some(())?;

        judge_run::os::widen_stack(&solver).ok()?;
        record.own = self.snapshot(self.sources_of(&solver)?, &solver)?;
        record.solver.executable = Some(solver.try_into().ok()?);
        record.warnings = diagnostics(&output.stderr).into_iter().filter_map(as_warning).collect();
        self.entry.save(&record).ok().and(Some(record))
    }

    /// From the `.d` file beside a product. That of `libNAME.rlib` may be `NAME.d`.
    fn sources_of(&self, product: &Path) -> Option<Vec<PathBuf>> {
        let name = product.file_name()?.to_str()?;
        let lists = [name, name.strip_prefix("lib").unwrap_or(name)];
        let read = |name| fs::read_to_string(product.with_file_name(name).with_extension("d")).ok();
        let sources = dependency_file::files(&lists.into_iter().find_map(read)?);
        let sources =
            sources.iter().map(|source| self.metadata.workspace_root.join(source)).collect_vec();
        sources.iter().all(|source| source.exists()).then_some(sources)
    }

    fn snapshot(&self, mut sources: Vec<PathBuf>, solver: &Path) -> Option<Snapshot> {
        self.is_steady(&sources).then_some(())?;
        sources.push(solver.to_owned());
        Some(Snapshot::take(sources))
    }

    /// A file that was saved during the build may not be the one that was compiled.
    fn is_steady(&self, files: &[PathBuf]) -> bool {
        !files.iter().any(|file| stamp::has_changed_since(file, self.started))
    }
}
