//! Cases that the user names: a folder, or an archive, which is unpacked into a temporary one.

mod links;
mod unpack;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::cases;
use judge_host::interrupt::Deferral;
use judge_host::{files, interrupt};
use judge_text::escape;
use tempfile::TempDir;
pub use unpack::{LARGEST_FILE, check_size};

use crate::package::MARK as PACKAGE_MARK;

pub struct CaseSource {
    /// Of cases, or an ICPC package. An archive's is gone once this is dropped.
    pub folder: PathBuf,
    /// Ctrl-C waits until the unpacked files are removed.
    _scratch: Option<(TempDir, Deferral)>,
}

impl CaseSource {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let found = fs::metadata(path)?;
            if found.is_dir() {
                let folder = package_in(path)?.unwrap_or_else(|| path.to_owned());
                return Ok(Self { folder, _scratch: None });
            }
            ensure!(found.is_file(), "it is neither a folder nor a file");
            let deferral = interrupt::defer();
            let scratch = tempfile::tempdir()?;
            // Messages about its files then end in a path that the user knows.
            let top = scratch.path().join(path.file_name().unwrap_or("archive".as_ref()));
            unpack::unpack(path, &top)?;
            let folder = package_in(&top)?.unwrap_or_else(|| unwrapped(top));
            Ok(Self { folder, _scratch: Some((scratch, deferral)) })
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn is_package(&self) -> bool {
        self.folder.join(PACKAGE_MARK).exists()
    }

    /// One of its files, by the path from its top.
    pub fn name_of(&self, path: &Path) -> String {
        escape(path.strip_prefix(&self.folder).unwrap_or(path).as_os_str().as_encoded_bytes())
    }
}

/// The package in or below `folder`, if there is just one, and no case lies outside it.
fn package_in(folder: &Path) -> Result<Option<PathBuf>> {
    if folder.join(PACKAGE_MARK).exists() {
        return Ok(Some(folder.to_owned()));
    }
    let files = files::files_below(folder)?;
    let marks = files.iter().filter(|file| file.ends_with(PACKAGE_MARK));
    let package = marks.exactly_one().ok().and_then(|mark| mark.parent());
    let holds_every_case = |package: &&Path| {
        let mut outside = files.iter().filter(|file| !file.starts_with(package));
        !outside.any(|file| cases::is_case_file(&judge_host::files::with_slashes(file)))
    };
    Ok(package.filter(holds_every_case).map(|package| folder.join(package)))
}

/// Archives often wrap everything in a folder, which adds nothing to a name.
fn unwrapped(mut folder: PathBuf) -> PathBuf {
    loop {
        let entries =
            files::entries(&folder).filter(|it| !it.file_name().is_some_and(files::is_hidden));
        match entries.exactly_one().ok().filter(|only| only.is_dir()) {
            Some(only) => folder = only,
            None => return folder,
        }
    }
}
