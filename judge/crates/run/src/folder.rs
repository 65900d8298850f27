//! A working folder for one run: empty, but for the files that the problem gives.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use crate::{FileName, os, scratch};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct WorkingFolder {
    /// Later ones go over earlier ones.
    pub copy_of: Vec<PathBuf>,
    pub input: Option<FileName>,
    pub output: Option<FileName>,
}

impl WorkingFolder {
    /// Fills the folder at `path` afresh, so that no run sees what another has left.
    pub fn make(&self, path: &Path, stdin: impl os::AsHandle) -> io::Result<()> {
        scratch::empty(path)?;
        for original in &self.copy_of {
            copy_folder(original, path)?;
        }
        if let Some(name) = &self.input {
            io::copy(&mut os::duplicate(stdin)?, &mut File::create(path.join(&name.0))?)?;
        }
        Ok(())
    }
}

/// Copies the files in and below `from` into the folder `to`, through links.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).follow_links(true) {
        let entry = entry.map_err(io::Error::other)?;
        let copy = to.join(entry.relative_path());
        let named = |error| io::Error::other(format!("{}: {error}", entry.path().display()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), copy).map_err(named)?;
        }
    }
    Ok(())
}

static IS_CASE_FILE: OnceLock<fn(&Path) -> bool> = OnceLock::new();

/// Says which files to keep out of a command's reach where the system cannot confine it.
pub fn protect_case_files(is_case_file: fn(&Path) -> bool) {
    IS_CASE_FILE.get_or_init(|| is_case_file);
}

pub(super) fn is_case_file(path: &Path) -> bool {
    IS_CASE_FILE.get().is_some_and(|is_case_file| is_case_file(path))
}
