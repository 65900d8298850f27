//! Finding the workspace and its puzzles, through Cargo's metadata.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use judge::settings::Settings;

use crate::project::cargo::{Metadata, Package};

pub struct Workspace {
    pub root: PathBuf,
    /// Every member, by name.
    pub packages: Vec<Package>,
    /// Where Cargo puts what it builds.
    pub target_folder: PathBuf,
}

/// A package that has `[package.metadata.judge]`.
#[derive(Clone)]
pub struct Puzzle {
    pub name: String,
    pub package: Package,
    pub settings: Settings,
    pub case_folder: PathBuf,
}

/// Whether the caller stands in the crate of a puzzle. This needs no call to Cargo.
pub fn is_inside_puzzle() -> Result<bool> {
    match nearest_manifest()? {
        Some(manifest) => Ok(Settings::read(&manifest)?.is_some()),
        None => Ok(false),
    }
}

pub fn nearest_manifest() -> Result<Option<PathBuf>> {
    let here = env::current_dir().context("cannot tell the current folder")?;
    Ok(here.ancestors().map(|folder| folder.join("Cargo.toml")).find(|path| path.is_file()))
}

impl Workspace {
    /// The workspace that the current folder is in.
    pub fn find() -> Result<Self> {
        let manifest = nearest_manifest()?.context(
            "there is no workspace here or above\n\
             Make one with `judge init`, or judge any program with `judge test --exec CMD --cases DIR`.",
        )?;
        let mut metadata = Metadata::read(&manifest)?;
        metadata
            .packages
            .sort_by(|left, right| judge::cases::natural_order(&left.name, &right.name));
        Ok(Self {
            root: metadata.workspace_root,
            packages: metadata.packages,
            target_folder: metadata.target_directory,
        })
    }

    /// Every puzzle.
    pub fn puzzles(&self) -> Result<Vec<Puzzle>> {
        self.puzzle_packages().map(|package| self.load(package)).collect()
    }

    /// The puzzles of these names. With no name: the one that the caller is in, or else all.
    pub fn select(&self, names: &[String]) -> Result<Vec<Puzzle>> {
        match (names, self.current()) {
            ([], Some(package)) => Ok(vec![self.load(package)?]),
            ([], None) => self.puzzles(),
            _ => names.iter().unique().map(|name| self.puzzle(Some(name))).collect(),
        }
    }

    /// The puzzle of this name. With no name: the one that the caller is in.
    pub fn puzzle(&self, name: Option<&str>) -> Result<Puzzle> {
        let Some(name) = name else {
            let current = self.current().context("name a puzzle, or run this in its folder")?;
            return self.load(current);
        };
        // A shell completes `solvers/maze/` more readily than `maze`.
        let folder = Path::new(name).canonicalize().ok();
        let package = (self.puzzle_packages().find(|package| package.name == name)).or_else(|| {
            self.puzzle_packages().find(|package| Some(package.folder()) == folder.as_deref())
        });
        if let Some(package) = package {
            return self.load(package);
        }
        ensure!(
            self.packages.iter().all(|package| package.name != name),
            "{name} is not a puzzle: its manifest has no [package.metadata.judge]"
        );
        match self.nearest(name) {
            Some(nearest) => bail!("there is no puzzle named {name}; did you mean {nearest}?"),
            None => {
                bail!("there is no puzzle named {name}; `judge list` shows those that there are")
            }
        }
    }

    /// Whether the running judge is this workspace's own release build.
    pub fn has_built_this_judge(&self) -> bool {
        let release = self.target_folder.join("release").canonicalize();
        env::current_exe()
            .is_ok_and(|judge| release.is_ok_and(|release| judge.starts_with(release)))
    }

    pub fn solver_folder(&self, name: &str) -> PathBuf {
        self.root.join("solvers").join(name)
    }

    pub fn case_folder(&self, name: &str) -> PathBuf {
        self.root.join("cases").join(name)
    }

    fn puzzle_packages(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.is_puzzle())
    }

    fn current(&self) -> Option<&Package> {
        let here = env::current_dir().ok()?;
        self.puzzle_packages().find(|package| {
            here.starts_with(package.folder()) || here.starts_with(self.case_folder(&package.name))
        })
    }

    fn nearest(&self, typed: &str) -> Option<&str> {
        let typed = typed.to_lowercase();
        let likeness = |name: &str| {
            let name = name.to_lowercase();
            let is_part = typed.len() > 2 && name.contains(&typed);
            f64::from(is_part) + strsim::normalized_damerau_levenshtein(&name, &typed)
        };
        let names = self.puzzle_packages().map(|package| package.name.as_str());
        names
            .filter(|name| likeness(name) >= 0.4)
            .max_by(|left, right| likeness(left).total_cmp(&likeness(right)))
    }

    fn load(&self, package: &Package) -> Result<Puzzle> {
        Ok(Puzzle {
            name: package.name.clone(),
            package: package.clone(),
            settings: Settings::read(&package.manifest_path)?.unwrap_or_default(),
            case_folder: self.case_folder(&package.name),
        })
    }
}
