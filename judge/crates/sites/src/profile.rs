//! What one site runs and accepts.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use itertools::Itertools;
use judge_build::cargo::minor_version;
use judge_bundle::{Site, SizeUnit};
use serde::Deserialize;

/// How a source file reaches a site.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum SubmitMethod {
    #[default]
    Clipboard,
    CphSubmit,
    Cses,
    Domjudge,
    Kattis,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected the site's name or number for the language")]
enum LanguageName {
    Text(String),
    Number(u32),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Profile {
    /// The key of its table, as `--site` takes it.
    #[serde(skip)]
    pub name: String,
    pub title: String,
    /// Domains of its problems' addresses.
    pub hosts: Vec<String>,
    pub rustc: Option<String>,
    pub as_of: Option<String>,
    /// A bundle must pass under each, since it is not always known which one the site uses.
    editions: Vec<u16>,
    /// Where the site lets a submission choose: its id for each edition.
    language_ids: BTreeMap<String, u32>,
    /// What it calls each language that `languages.toml` has.
    languages: BTreeMap<String, LanguageName>,
    /// Each `NAME` or `NAME@VERSION`.
    pub crates: Vec<String>,
    /// What it defines when it compiles a source file.
    macros: Vec<String>,
    /// By the site's own name for a language, or else by ours.
    flags: BTreeMap<String, String>,
    headers: Vec<String>,
    modules: Vec<String>,
    main_class: Option<String>,
    pub source_limit: usize,
    pub limit_unit: SizeUnit,
    pub protocol: SubmitMethod,
    /// Where cph-submit asks.
    pub port: u16,
}

/// For a puzzle without a site: what nearly every site takes.
impl Default for Profile {
    fn default() -> Self {
        Self {
            name: String::new(),
            title: "a puzzle without a site".into(),
            hosts: Vec::new(),
            rustc: None,
            as_of: None,
            editions: vec![2021],
            language_ids: BTreeMap::new(),
            languages: BTreeMap::new(),
            crates: Vec::new(),
            macros: vec!["ONLINE_JUDGE".into()],
            flags: BTreeMap::new(),
            headers: Vec::new(),
            modules: Vec::new(),
            main_class: None,
            source_limit: 64 << 10,
            limit_unit: SizeUnit::Bytes,
            protocol: SubmitMethod::Clipboard,
            port: 27121,
        }
    }
}

impl Profile {
    /// What a bundle must fit, for a solver that is written in the edition `own`.
    pub fn for_bundle(&self, own: u16) -> Site {
        let Self { title, rustc, as_of, crates, source_limit, limit_unit, .. } = self.clone();
        let editions = self.editions_for(own);
        Site { title, rustc, as_of, editions, crates, source_limit, limit_unit, ..Site::default() }
    }

    /// What a source file must fit. The user may have `chosen` the site's name for its language.
    pub fn for_file(&self, language: &str, chosen: Option<&str>) -> Site {
        let sent_as = chosen.map(str::to_owned).or_else(|| self.language(language, None));
        let flags = sent_as.and_then(|name| self.flags.get(&name)).or(self.flags.get(language));
        let flags = flags.iter().flat_map(|it| it.split_whitespace()).map(str::to_owned).collect();
        let Self { title, macros, headers, modules, main_class, source_limit, limit_unit, .. } =
            self.clone();
        Site {
            title,
            macros,
            flags,
            headers,
            modules,
            main_class,
            source_limit,
            limit_unit,
            ..Site::default()
        }
    }

    /// The editions under which to verify a solver that is written in `own`. Never empty.
    pub fn editions_for(&self, own: u16) -> Vec<u16> {
        match self.language_id(own) {
            Some(_) => vec![own],
            None => self.editions.iter().copied().unique().collect(),
        }
    }

    /// The site's name or number for a language; for Rust, in this edition if it tells them apart.
    pub fn language(&self, language: &str, edition: Option<u16>) -> Option<String> {
        let by_edition = edition.and_then(|edition| self.language_id(edition));
        match (by_edition, self.languages.get(language)) {
            (Some(id), _) | (None, Some(&LanguageName::Number(id))) => Some(id.to_string()),
            (None, Some(LanguageName::Text(name))) => Some(name.clone()),
            (None, None) => None,
        }
    }

    fn language_id(&self, edition: u16) -> Option<u32> {
        self.language_ids.get(&edition.to_string()).copied()
    }

    pub(crate) fn check(&self) -> Result<()> {
        ensure!(!self.title.is_empty(), "`title` is empty");
        ensure!(!self.editions.is_empty(), "`editions` is empty");
        let listed = self.editions.iter().map(u16::to_string);
        for edition in listed.chain(self.language_ids.keys().cloned()) {
            let is_edition = |year: u16| year >= 2015 && (year - 2015).is_multiple_of(3);
            ensure!(edition.parse().is_ok_and(is_edition), "{edition:?} is not an edition of Rust");
        }
        if let Some(class) = &self.main_class {
            let is_name = class.starts_with(char::is_alphabetic)
                && class.chars().all(|it| it.is_alphanumeric() || it == '_');
            ensure!(is_name, "`main-class` is {class:?}, not the name of a class");
        }
        if let Some(rustc) = &self.rustc {
            ensure!(
                minor_version(rustc).is_some(),
                "`rustc` is {rustc:?}, not a version such as \"1.85\""
            );
        }
        Ok(())
    }
}
