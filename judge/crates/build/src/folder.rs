//! A program that is a folder of files, as problem packages have them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use judge_host::cache::Entry;
use judge_host::{files, stamp};

use crate::{Language, Languages, Source, java};

/// A program's files in memory, where a package can change them and add to them.
#[derive(Clone, Default, Hash)]
pub struct Files(pub BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    /// One file, or all that a folder holds.
    pub fn read(path: &Path) -> Result<Self> {
        let (folder, names) = match (path.is_dir(), path.parent(), path.file_name()) {
            (false, Some(folder), Some(name)) => (folder, vec![name.into()]),
            _ => (path, files::files_below(path)?),
        };
        let read = |name: PathBuf| {
            let path = folder.join(&name);
            // Reading a named pipe would wait for ever.
            ensure!(path.is_file(), "{} is not an ordinary file", path.display());
            Ok((name, files::read(&path)?))
        };
        names.into_iter().map(read).try_collect().map(Self)
    }

    /// The one language that they are in. `None` if we know none of them.
    pub fn language<'a>(&self, languages: &'a Languages) -> Result<Option<&'a Language>> {
        if ["build", "run"].iter().any(|name| self.0.contains_key(Path::new(name))) {
            return Ok(languages.named("scripts"));
        }
        let of_file = |(name, text): (&PathBuf, &Vec<u8>)| {
            let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
            let first_line = String::from_utf8_lossy(first_line);
            match first_line.starts_with("#!") && first_line.contains("python2") {
                true => languages.named("python2"),
                false => languages.of_file(name),
            }
        };
        let found = self.0.iter().filter_map(of_file).unique_by(|it| &it.name).at_most_one();
        found.map_err(|several| anyhow!("it mixes {}", several.map(|it| &it.title).join(" and ")))
    }

    /// Writes them to the cache. `entry` names the file or the class to start, if the package does.
    pub fn into_source(self, language: &Language, entry: Option<&str>) -> Result<Source> {
        self.into_source_with(Self::default(), language, entry)
    }

    /// Like [`into_source`](Self::into_source), with the `included` files over these.
    pub fn into_source_with(
        mut self,
        included: Self,
        language: &Language,
        entry: Option<&str>,
    ) -> Result<Source> {
        let only_own = self.0.keys().filter(|name| language.owns(name)).exactly_one().ok().cloned();
        self.0.extend(included.0);
        let mut names = self.0.keys().filter(|name| language.owns(name)).collect_vec();
        if names.is_empty() {
            names = self.0.keys().sorted_by_key(|name| name.components().count()).collect();
        }
        let main = self.main_among(&names, language, entry).cloned().or(only_own);
        let main =
            main.with_context(|| format!("none of its {} files is named main", language.title))?;

        let cache = Entry::open("sources", stamp::digest(&self))?;
        let folder = cache.folder.join("files");
        for (name, text) in &self.0 {
            if fs::read(folder.join(name)).ok().as_ref() != Some(text) {
                judge_host::files::write(&folder.join(name), text)?;
            }
        }
        Ok(Source {
            language: language.clone(),
            others: names.iter().filter(|name| ***name != main).map(|it| folder.join(it)).collect(),
            main: folder.join(main),
            class: entry.map(str::to_owned),
            arguments: Vec::new(),
            is_foreign: true,
            working_files: (self.0.len() > 1).then_some(folder),
            library: Vec::new(),
            debugging: None,
        })
    }

    /// Writes them to the cache, for only `main` to be compiled.
    pub fn into_alone(self, language: &Language, main: &Path) -> Result<Source> {
        let source = self.into_source(language, main.to_str())?;
        Ok(Source { others: Vec::new(), class: None, ..source })
    }

    fn main_among<'a>(
        &self,
        names: &[&'a PathBuf],
        language: &Language,
        entry: Option<&str>,
    ) -> Option<&'a PathBuf> {
        let stem = |name: &Path| name.file_stem().unwrap_or_default().to_ascii_lowercase();
        let is_named = |name: &PathBuf| entry.is_some_and(|entry| name == Path::new(entry));
        let is_java_main = |name: &PathBuf| {
            language.run.mentions("{class}") && java::outline(&self.0[name]).main_class.is_some()
        };
        let tests: [&dyn Fn(&PathBuf) -> bool; 4] = [
            &is_named,
            &|name| stem(name) == "__main__",
            &|name| stem(name) == "main",
            &is_java_main,
        ];
        let found = tests.iter().find_map(|test| names.iter().find(|name| test(name)));
        let needs_main =
            [&language.run].into_iter().chain(&language.build).any(|it| it.mentions("{main}"));
        let any = names.first().filter(|_| names.len() == 1 || !needs_main);
        found.or(any).copied()
    }
}
