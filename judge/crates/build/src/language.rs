//! Languages as data: the built-in table, overridden by the nearest `languages.toml`.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use itertools::Itertools;
use judge_host::{tools, trust, user, watch};
use serde::Deserialize;

use crate::template::Template;

const BUILT_IN: &str = include_str!("languages.toml");
/// What differs on other systems, by their names in [`env::consts::OS`].
const SYSTEMS: [(&str, &str); 2] = [
    ("macos", include_str!("systems/macos.toml")),
    ("windows", include_str!("systems/windows.toml")),
];
const FILE_NAME: &str = "languages.toml";

/// The table is asked for several times a puzzle.
static UNCHANGED: LazyLock<Languages> =
    LazyLock::new(|| Languages::parse("").expect("the built-in table is valid"));

#[derive(Clone, Debug, Default, Deserialize, Hash)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    /// The key of its table, which is also its code in a problem package.
    #[serde(skip)]
    pub name: String,
    pub title: String,
    pub extensions: Vec<String>,
    pub(super) build: Option<Template>,
    /// Added to `build`, for what this system lacks and a site has.
    pub(super) system_flags: Option<Template>,
    /// Added to `build`, to have the compiler list the files that it read.
    pub(super) list_inputs: Option<Template>,
    /// Added to `build`, to trap overflow and bad memory access.
    pub(super) checks: Option<Template>,
    /// Added to `build`, to have the program count the code that it runs.
    pub(super) tracing: Option<Template>,
    /// Added to `build`, to switch on the source's own debug output.
    pub(super) debug: Option<Template>,
    /// Added to `build`, to have the compiler search the user's library.
    pub(super) library: Option<Template>,
    /// The variable that makes an interpreter search it.
    pub(super) library_variable: Option<String>,
    pub(super) precompiled_header: Option<String>,
    pub(super) build_seconds: Option<u32>,
    pub(super) run: Template,
    /// Arguments that make an interpreter print its own path, to get past a slow wrapper script.
    pub(super) locate: Option<Template>,
    /// For a tool that its commands name, the programs to look for in its place.
    pub(super) tools: BTreeMap<String, Vec<String>>,
    /// Whether its compiler is kept from the folders that variables such as `CPATH` name.
    #[serde(skip)]
    pub(super) is_alone: bool,
}

impl Language {
    pub fn is_rust(&self) -> bool {
        self.name == "rust"
    }

    pub fn owns(&self, path: &Path) -> bool {
        self.extensions.iter().any(|own| path.extension() == Some(own.as_ref()))
    }

    /// What the tool that a command starts may be called here, the best first.
    pub(super) fn names_of_tool<'a>(&'a self, command: &'a Template) -> &'a [String] {
        self.tools.get(command.tool()).map_or(&command.0[..1], |names| names)
    }

    pub(super) fn find_tool(&self, command: &Template) -> Option<PathBuf> {
        self.names_of_tool(command).iter().find_map(|name| tools::find(name.as_ref()))
    }
}

#[derive(Clone)]
pub struct Languages(Vec<Language>);

impl Languages {
    pub fn load() -> Result<Self> {
        let here = env::current_dir().unwrap_or_default();
        watch::also(here.ancestors().map(|folder| folder.join(FILE_NAME)));
        let Some(path) = trust::nearest(&here, FILE_NAME) else { return Ok(UNCHANGED.clone()) };
        let changes = user::read(&path)?.unwrap_or_default();
        Self::parse(&changes).with_context(|| format!("in {}", path.display()))
    }

    pub(super) fn parse(changes: &str) -> Result<Self> {
        Self::parse_for(env::consts::OS, changes)
    }

    fn parse_for(system: &str, changes: &str) -> Result<Self> {
        let differences = SYSTEMS.iter().find(|&&(name, _)| name == system).map_or("", |it| it.1);
        let tables = user::overlay::<Language>(BUILT_IN, &[differences, changes], &[])?;
        let mut languages: Vec<_> =
            tables.into_iter().map(|(name, it)| Language { name, ..it }).collect();
        // The user's own language wins an extension from a built-in one.
        languages.sort_by_key(|language| BUILT_IN.contains(&format!("\n[{}]", language.name)));
        Ok(Self(languages))
    }

    pub fn of_file(&self, path: &Path) -> Option<&Language> {
        self.0.iter().find(|language| language.owns(path))
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.name == name)
    }

    /// The language that a user means by its name, its title or an extension: `python3`, `Python`, `py`.
    pub fn resolve(&self, typed: &str) -> Result<&Language> {
        let usable = || self.0.iter().filter(|language| !language.extensions.is_empty());
        let is_called = |language: &&Language| {
            [&language.name, &language.title].iter().any(|it| it.eq_ignore_ascii_case(typed))
        };
        let has_extension = |language: &&Language| language.extensions.iter().any(|it| it == typed);
        usable().find(is_called).or_else(|| usable().find(has_extension)).with_context(|| {
            let names = usable().map(|language| &language.name).join(", ");
            format!("there is no language {}; there are {names}", judge_text::escape(typed))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_keeps_the_other_keys_and_a_new_language_wins_its_extension() {
        let changes =
            "[cpp]\nbuild = 'clang++ {sources}'\n[pypy]\nextensions = ['py']\nrun = 'pypy3 {main}'";
        let languages = Languages::parse(changes).unwrap();
        let cpp = languages.of_file("a.cc".as_ref()).unwrap();
        assert!(cpp.checks.is_some() && cpp.build.as_ref().unwrap().tool() == "clang++");
        assert_eq!(languages.of_file("a.py".as_ref()).unwrap().run.tool(), "pypy3");
    }

    #[test]
    fn a_systems_keys_lie_between_the_built_in_ones_and_the_users() {
        for (system, _) in SYSTEMS {
            let languages = Languages::parse_for(system, "[cpp]\nchecks = '-mine'").unwrap();
            let cpp = languages.named("cpp").unwrap();
            assert!(cpp.build.is_some() && cpp.system_flags.is_some());
            assert_eq!(cpp.checks.as_ref().unwrap().tool(), "-mine");
        }
    }

    #[test]
    fn a_language_goes_by_its_name_its_title_or_an_extension() {
        let languages = Languages::parse("").unwrap();
        for (typed, name) in [("python", "python3"), ("py", "python3"), ("C++", "cpp"), ("C", "c")]
        {
            assert_eq!(languages.resolve(typed).unwrap().name, name);
        }
        let error = languages.resolve("scripts").unwrap_err().to_string();
        assert!(error.starts_with("there is no language scripts; there are c, "), "{error}");
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (line, cause) in
            [("biuld = 'cc'", "`biuld`"), ("run = '{source}'", "{source} is none of")]
        {
            let error = Languages::parse(&format!("[c]\n{line}")).err().unwrap().to_string();
            assert!(error.contains("line 2") && error.contains(cause), "{error}");
        }
    }
}
