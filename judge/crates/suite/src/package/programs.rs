//! A package's programs, with what the package adds to them before they are built.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use judge_build::{Files, Languages, Options, Source};
use judge_core::cases::natural_order;
use judge_host::files::is_hidden;
use judge_run::Program;

use super::yaml::Yaml;

/// A puzzle that is no package has the default: nothing.
#[derive(Clone, Default)]
pub struct Additions {
    /// `{{name}}`, and what it stands for.
    constants: Vec<(String, String)>,
    include: Option<PathBuf>,
}

/// What `submissions.yaml` may say of how a submission is built.
#[derive(Clone, Default)]
pub struct BuildHints {
    pub language: Option<String>,
    pub entry: Option<String>,
}

impl BuildHints {
    pub(crate) fn needs_numpy(&self) -> bool {
        self.language.as_deref() == Some("python3numpy")
    }
}

impl Additions {
    pub(super) fn read(folder: &Path, problem: &Yaml) -> Result<Self> {
        let mut constants = Vec::new();
        for (name, value) in problem.entries("constants")? {
            // A map holds the `value`, and other spellings of it.
            let variants =
                if value.is_map() { value.entries("")? } else { vec![("value".into(), value)] };
            for (variant, value) in variants {
                let text = value.text("")?.unwrap_or_default();
                if variant == "value" {
                    constants.push((format!("{{{{{name}}}}}"), text.clone()));
                }
                constants.push((format!("{{{{{name}.{variant}}}}}"), text));
            }
        }
        Ok(Self { constants, include: Some(folder.join("include")).filter(|it| it.is_dir()) })
    }

    pub(crate) fn fill_in(&self, text: &str) -> String {
        self.constants.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
    }

    /// A file or a folder, with the constants filled in.
    pub fn files(&self, path: &Path) -> Result<Files> {
        let mut files = Files::read(path)?;
        for bytes in files.0.values_mut() {
            // Bytes that are not UTF-8, as in a Latin-1 comment, stay as they are.
            let chunks = bytes.utf8_chunks();
            *bytes = chunks
                .flat_map(|it| [self.fill_in(it.valid()).as_bytes(), it.invalid()].concat())
                .collect();
        }
        Ok(files)
    }

    /// A validator's source. `None` if it is in no language that we know.
    pub fn helper(&self, path: &Path) -> Result<Option<Source>> {
        let files = self.files(path)?;
        let languages = Languages::load()?;
        files.language(&languages)?.map(|language| files.into_source(language, None)).transpose()
    }

    pub fn build_helper(&self, path: &Path) -> Result<Program> {
        let source =
            self.helper(path)?.context("it is in no known language, and has no `run` script")?;
        Ok(source.build(Options::HELPER)?.program)
    }

    /// A solution's source, with the included files over it. `None` as for a helper.
    pub fn submission(&self, path: &Path, hints: &BuildHints) -> Result<Option<Source>> {
        let files = self.files(path)?;
        let languages = Languages::load()?;
        let language = match &hints.language {
            Some(name) if hints.needs_numpy() => {
                languages.named(name).or(languages.named("python3"))
            }
            Some(name) => languages.named(name),
            None => files.language(&languages)?,
        };
        let Some(language) = language else { return Ok(None) };
        let codes =
            hints.language.as_deref().into_iter().chain([language.name.as_str(), "default"]);
        let choices = self.include.iter().cartesian_product(codes);
        let included = choices.map(|(folder, code)| folder.join(code)).find(|it| it.is_dir());
        let included = included.map(|folder| self.files(&folder)).transpose()?.unwrap_or_default();
        files.into_source_with(included, language, hints.entry.as_deref()).map(Some)
    }

    /// The user's own source as the package would build it.
    pub(crate) fn apply_to(&self, source: Source) -> Result<Source> {
        let text = String::from_utf8_lossy(&fs::read(&source.main)?).into_owned();
        if self.include.is_none() && self.fill_in(&text) == text {
            return Ok(source);
        }
        Ok(self.submission(&source.main, &BuildHints::default())?.unwrap_or(source))
    }
}

/// The files and folders in `folder`, hidden ones aside, in natural order. A missing one has none.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let entries =
        entries.filter_ok(|it| !is_hidden(&it.file_name()) && it.file_name() != "__pycache__");
    let mut paths: Vec<_> = entries.map_ok(|entry| entry.path()).try_collect()?;
    paths.sort_by(|left, right| natural_order(&left.to_string_lossy(), &right.to_string_lossy()));
    Ok(paths)
}
