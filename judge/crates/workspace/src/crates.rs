//! What only Cargo can say of a workspace. It is not asked until one of these is called.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use judge_build::cargo::{self, Metadata, Package};
use judge_host::files::RealPath;
use judge_host::shown;

use crate::{Puzzle, Solver, Workspace, manifest};

impl Workspace {
    pub fn cargo(&self) -> Result<&Arc<Metadata>> {
        if let Some(known) = self.cargo.get() {
            return Ok(known);
        }
        let metadata = Metadata::read(&self.root.join(manifest::CARGO))?;
        Ok(self.cargo.get_or_init(|| metadata.into()))
    }

    pub(crate) fn has_crates(&self) -> bool {
        self.root.join(manifest::CARGO).is_file()
    }

    /// Every crate. `None` where there is no Cargo workspace, or no Cargo to read it.
    pub fn packages(&self) -> Result<Option<&[Package]>> {
        let can_ask = self.has_crates() && cargo::is_installed();
        can_ask.then(|| Ok(&self.cargo()?.packages[..])).transpose()
    }

    /// That of a puzzle which is a crate.
    pub fn package(&self, puzzle: &Puzzle) -> Result<&Package> {
        let found = self.cargo()?.packages.iter().find(|it| it.manifest_path == puzzle.manifest);
        found.with_context(|| format!("{} is no member of the workspace", shown(&puzzle.folder)))
    }

    pub fn has_spec(&self, puzzle: &Puzzle) -> Result<bool> {
        let may_have = puzzle.is_crate()
            && (puzzle.settings.language.is_none() || puzzle.folder.join("tests").is_dir());
        Ok(may_have && self.package(puzzle)?.has_spec())
    }

    /// For what is made of a puzzle, such as its bundle.
    pub fn target_folder(&self, puzzle: &Puzzle) -> Result<PathBuf> {
        Ok(match puzzle.solver() {
            Ok(Solver::Crate) => self.cargo()?.target_directory.clone(),
            _ => self.root.join("target"),
        })
    }
}

/// Whether this judge can talk with the library that the package's spec links.
pub(crate) fn has_current_library(package: &Package) -> bool {
    let dependencies = package.dependencies.iter();
    let mut libraries = dependencies.filter(|it| it.rename.as_ref().unwrap_or(&it.name) == "judge");
    !libraries.any(|library| library.path.as_deref().is_some_and(is_outdated_library))
}

/// Whether `folder` holds another release's copy of the library that specs link.
pub(crate) fn is_outdated_library(folder: &Path) -> bool {
    let version = || {
        let manifest = judge_host::files::read_text(&folder.join(manifest::CARGO)).ok()?;
        let manifest: toml::Table = manifest.parse().ok()?;
        Some(manifest.get("package")?.get("version")?.as_str()?.to_owned())
    };
    // The judge's own checkout has the command line there.
    folder.join("src/lib.rs").exists()
        && version().is_some_and(|it| it != judge_spec::protocol::VERSION)
}

/// Whether the file is one that Cargo builds for a puzzle.
pub(crate) fn is_part_of_crate(file: &Path) -> bool {
    let below = |manifest: PathBuf| {
        Some(file.real_path().ok()?.strip_prefix(manifest.parent()?).ok()?.to_owned())
    };
    let is_built = |path: PathBuf| {
        path.starts_with("src")
            || path.starts_with("tests") && file.extension() == Some("rs".as_ref())
    };
    let nearest = manifest::nearest(file);
    let of_puzzle = nearest.filter(|it| manifest::is_cargos(it) && manifest::is_puzzles(it));
    of_puzzle.and_then(below).is_some_and(is_built)
}
