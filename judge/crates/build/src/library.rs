//! Putting the user's own library within reach of a build.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use judge_host::files::{entries, files_below};

use crate::Source;
use crate::template::Values;

impl Source {
    pub(super) fn library_values(&self) -> Result<Values> {
        let includes = self.library.iter().flat_map(|folder| ["-I".into(), folder.into()]);
        Ok(Values::from([
            ("{includes}", includes.collect()),
            ("{library}", vec![search_path(self.library.iter().cloned())?]),
        ]))
    }

    /// For an interpreter: `NAME=FOLDERS`, with those that the variable lists already at the end.
    pub(super) fn library_setting(&self) -> Result<Option<OsString>> {
        let name = self.language.library_variable.as_ref().filter(|_| !self.library.is_empty());
        let Some(name) = name else { return Ok(None) };
        let inherited = env::var_os(name).filter(|list| !list.is_empty());
        let inherited = inherited.iter().flat_map(env::split_paths);
        let mut setting = OsString::from(format!("{name}="));
        setting.push(search_path(self.library.iter().cloned().chain(inherited))?);
        Ok(Some(setting))
    }

    /// Where no compiler lists what it imports, that may be any source beside it or in the library.
    pub(super) fn possible_imports(&self) -> Vec<PathBuf> {
        if self.language.list_inputs.is_some() {
            return Vec::new();
        }
        let mut files: Vec<_> = entries(&self.main.with_file_name(".")).collect();
        for folder in &self.library {
            files.extend(files_below(folder).into_iter().flatten().map(|file| folder.join(file)));
        }
        files.retain(|file| self.language.owns(file));
        files.sort();
        files
    }
}

fn search_path(folders: impl Iterator<Item = PathBuf>) -> Result<OsString> {
    env::join_paths(folders).context("a folder of the library cannot go on a search path")
}
