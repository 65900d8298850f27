//! A puzzle, and which of its files is the solver.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use judge_build::{Language, Languages};
use judge_core::settings::Settings;
use judge_host::{files, shown};

use crate::manifest;

/// A folder with a manifest, and the folder of its cases.
#[derive(Clone)]
pub struct Puzzle {
    pub name: String,
    pub folder: PathBuf,
    pub manifest: PathBuf,
    pub settings: Settings,
    pub case_folder: PathBuf,
}

pub enum Solver {
    /// The binary of the puzzle's package.
    Crate,
    /// A file such as `main.cpp`.
    Source(PathBuf),
}

impl Puzzle {
    pub fn is_crate(&self) -> bool {
        manifest::is_cargos(&self.manifest)
    }

    /// The one in the manifest's `language`. Without that key: the crate, or else the only source.
    pub fn solver(&self) -> Result<Solver> {
        if self.is_crate() && self.settings.language.is_none() {
            return Ok(Solver::Crate);
        }
        let languages = Languages::load()?;
        let language = self.settings.language.as_deref().map(|typed| languages.resolve(typed));
        let language =
            language.transpose().with_context(|| format!("in {}", shown(&self.manifest)))?;
        if self.is_crate() && language.is_some_and(Language::is_rust) {
            return Ok(Solver::Crate);
        }
        let is_candidate = |file: &PathBuf| match language {
            Some(language) => language.owns(file),
            None => languages.of_file(file).is_some(),
        };
        match &main_files(&self.folder).filter(is_candidate).collect_vec()[..] {
            [only] => Ok(Solver::Source(only.clone())),
            [] => bail!(
                "{} has no solver{}; `judge new {} --language {}` makes one",
                shown(&self.folder),
                language.map_or(String::new(), |it| format!(" in {}", it.title)),
                self.name,
                language.map_or("LANGUAGE", |it| &it.name),
            ),
            [first, second, ..] => bail!(
                "there are {} and {}; delete one, or choose with `judge new {} --language LANGUAGE`",
                shown(first),
                shown(second),
                self.name
            ),
        }
    }
}

/// The files in `folder` that are named as a solver is: `main.cpp`, `Main.java`.
pub(crate) fn main_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    files::entries(folder).filter(|file| is_named_main(file) && file.is_file()).sorted()
}

pub(crate) fn is_named_main(file: &Path) -> bool {
    file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}
