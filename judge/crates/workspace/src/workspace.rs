//! Finding the workspace and its puzzles.

use std::env;
use std::path::{Path, PathBuf, is_separator};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use judge_build::cargo::{Metadata, Package};
use judge_build::{Language, Languages};
use judge_core::cases::natural_order;
use judge_core::settings::{Settings, WorkspaceSettings};
use judge_host::files::RealPath;
use judge_host::{files, trust};

use crate::{Puzzle, manifest, names};

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    pub(crate) cargo: OnceLock<Arc<Metadata>>,
}

/// A puzzle whose manifest has not been read yet.
#[derive(Clone)]
struct Listed {
    name: String,
    manifest: PathBuf,
}

impl From<&Package> for Listed {
    fn from(package: &Package) -> Self {
        Self { name: package.name.clone(), manifest: package.manifest_path.clone() }
    }
}

pub(crate) fn is_in_puzzle(path: &Path) -> bool {
    manifest::nearest(path).is_some_and(|manifest| manifest::is_puzzles(&manifest))
}

/// The nearest file that makes its folder a workspace, or a crate.
pub(crate) fn nearest_marker(path: &Path) -> Option<PathBuf> {
    path.real_path().ok()?.ancestors().flat_map(markers).find(|it| trust::admits(it))
}

fn markers(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = [WorkspaceSettings::FILE_NAME, manifest::CARGO].map(|name| folder.join(name));
    files.into_iter().filter(|file| file.is_file())
}

impl Workspace {
    /// The workspace that the current folder is in.
    pub fn find() -> Result<Self> {
        Self::find_for(&[])
    }

    /// The workspace of the first of these words that is a path into a puzzle, as an editor passes
    /// it from any folder; or else that of the current folder.
    pub fn find_for(words: &[String]) -> Result<Self> {
        let path = words.iter().map(Path::new).find(|path| is_in_puzzle(path));
        let marker = nearest_marker(path.unwrap_or(".".as_ref())).context(
            "there is no workspace here or above\n\
             Make one with `judge init`, or judge a source file, as in `judge test a.cpp`.",
        )?;
        let folder = marker.parent().expect("a file is in a folder");
        let at = |root: &Path| Self { root: root.to_owned(), cargo: OnceLock::new() };
        if !manifest::is_cargos(&marker) || folder.join("solvers").is_dir() {
            return Ok(at(folder));
        }
        let above = folder.parent().filter(|it| it.ends_with("solvers")).and_then(Path::parent);
        if let Some(root) = above.filter(|root| markers(root).next().is_some()) {
            trust::require(markers(root))?;
            return Ok(at(root));
        }
        // In any other layout, only Cargo knows.
        let metadata = Metadata::read(&marker)?;
        Ok(Self { root: metadata.workspace_root.clone(), cargo: Arc::new(metadata).into() })
    }

    /// The language that was typed, or else that of the workspace's new puzzles.
    pub fn language(&self, typed: Option<&str>) -> Result<Language> {
        let languages = Languages::load()?;
        if let Some(typed) = typed {
            return languages.resolve(typed).cloned();
        }
        let usual = WorkspaceSettings::around(&self.root)?.language;
        let usual = languages.resolve(usual.as_deref().unwrap_or("rust"));
        usual.cloned().with_context(|| format!("in {}", WorkspaceSettings::FILE_NAME))
    }

    pub fn puzzles(&self) -> Result<Vec<Puzzle>> {
        self.list()?.into_iter().map(|listed| self.load(listed)).collect()
    }

    /// The puzzles that these words name. With no name: the one that the caller is in, or else all.
    pub fn select(&self, names: &[String]) -> Result<Vec<Puzzle>> {
        let named: Vec<_> = names.iter().map(|it| self.matches(it)).flatten_ok().try_collect()?;
        if !named.is_empty() {
            return named
                .into_iter()
                .unique_by(|it| it.name.clone())
                .map(|it| self.load(it))
                .collect();
        }
        match self.current()? {
            Some(current) => Ok(vec![self.load(current)?]),
            None => self.puzzles(),
        }
    }

    /// The puzzle of this name, short name or path. With no name: the one that the caller is in.
    pub fn puzzle(&self, name: Option<&str>) -> Result<Puzzle> {
        let Some(name) = name else {
            return self.load(self.current()?.context("name a puzzle, or run this in its folder")?);
        };
        match &self.matches(name)?[..] {
            [only] => self.load(only.clone()),
            several => bail!(names::ambiguous(name, several.iter().map(|it| it.name.as_str()))),
        }
    }

    /// Those of the puzzles, and of the other crates.
    pub(crate) fn taken_names(&self) -> Result<Vec<String>> {
        let crates = self.packages()?.into_iter().flatten().map(|it| it.name.clone());
        Ok(self.list()?.into_iter().map(|it| it.name).chain(crates).collect())
    }

    pub fn solver_folder(&self, name: &str) -> PathBuf {
        self.root.join("solvers").join(name)
    }

    pub fn case_folder(&self, name: &str) -> PathBuf {
        self.root.join("cases").join(name)
    }

    /// Cargo knows the crates wherever they are. Without it, they go by their folders like the rest.
    fn list(&self) -> Result<Vec<Listed>> {
        let packages = self.packages()?;
        let crates = packages.into_iter().flatten().filter(|package| package.is_puzzle());
        let folders = files::entries(&self.root.join("solvers"));
        let rest = folders.filter_map(|folder| self.in_folder(folder.file_name()?.to_str()?));
        let rest = rest.filter(|it| match manifest::is_cargos(&it.manifest) {
            true => packages.is_none() && manifest::is_puzzles(&it.manifest),
            false => true,
        });
        Ok(crates
            .map(Listed::from)
            .chain(rest)
            .sorted_by(|left, right| natural_order(&left.name, &right.name))
            .collect())
    }

    fn in_folder(&self, name: &str) -> Option<Listed> {
        let is_name = !name.contains(is_separator) && !name.starts_with('.');
        let manifest = is_name.then(|| manifest::in_folder(&self.solver_folder(name)))??;
        Some(Listed { name: name.to_owned(), manifest })
    }

    /// The puzzle in this folder of `solvers`, if it is no crate. Finding it needs no Cargo.
    fn plain_puzzle(&self, name: &str) -> Option<Listed> {
        self.in_folder(name).filter(|listed| !manifest::is_cargos(&listed.manifest))
    }

    fn current(&self) -> Result<Option<Listed>> {
        self.owner_of(&env::current_dir()?)
    }

    fn owner_of(&self, path: &Path) -> Result<Option<Listed>> {
        let Ok(path) = path.real_path() else { return Ok(None) };
        let owns = |listed: &Listed| {
            listed.manifest.parent().is_some_and(|folder| path.starts_with(folder))
                || path.starts_with(self.case_folder(&listed.name))
        };
        let name =
            path.strip_prefix(&self.root).ok().and_then(|below| below.iter().nth(1)?.to_str());
        match name.and_then(|name| self.plain_puzzle(name)).filter(owns) {
            Some(plain) => Ok(Some(plain)),
            None => Ok(self.list()?.into_iter().find(owns)),
        }
    }

    /// The puzzle of just this name. Finding it needs no list.
    fn named(&self, name: &str) -> Result<Option<Listed>> {
        if let Some(plain) = self.plain_puzzle(name) {
            return Ok(Some(plain));
        }
        let packages = if name.contains(is_separator) { None } else { self.packages()? };
        let Some(package) = packages.into_iter().flatten().find(|it| it.name == name) else {
            return Ok(None);
        };
        ensure!(
            package.is_puzzle(),
            "{name} is not a puzzle: its manifest has no [package.metadata.judge]"
        );
        Ok(Some(package.into()))
    }

    /// One puzzle, or those of a contest.
    fn matches(&self, word: &str) -> Result<Vec<Listed>> {
        if let Some(named) = self.named(word)? {
            return Ok(vec![named]);
        }
        if let Some(owner) = self.owner_of(word.as_ref())? {
            return Ok(vec![owner]);
        }
        let all = self.list()?;
        let found = names::resolve(word, &all.iter().map(|it| it.name.as_str()).collect_vec())?;
        Ok(all.iter().filter(|listed| found.contains(&listed.name.as_str())).cloned().collect())
    }

    fn load(&self, Listed { name, manifest }: Listed) -> Result<Puzzle> {
        if !manifest::is_cargos(&manifest) {
            trust::require([manifest.clone()])?;
        }
        Ok(Puzzle {
            folder: manifest.parent().expect("a file is in a folder").to_owned(),
            settings: Settings::read(&manifest)?.unwrap_or_default(),
            case_folder: self.case_folder(&name),
            name,
            manifest,
        })
    }
}
