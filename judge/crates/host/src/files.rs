//! Listing and reading files, and writing them whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use judge_run::os::{create_private_file, create_private_folder, legal_name, open_folder};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::shown;

/// The most that [`read_text`] takes. Settings are far smaller.
const TEXT_LIMIT: u64 = 1 << 20;
/// What Cargo, CMake and Python put in the folders that they fill.
const BUILD_MARKS: [&str; 3] = ["CACHEDIR.TAG", "CMakeCache.txt", "pyvenv.cfg"];

/// Starts the name of whatever is not finished yet. Searches for cases skip hidden names.
pub const STAGING_PREFIX: &str = ".judge-";

pub trait RealPath {
    /// Like `canonicalize`, whose `\\?\C:\` on Windows neither Cargo nor a compiler takes for `C:\`.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}

/// What is in `folder`, in no order. Nothing, if it cannot be listed.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The files in and below `folder`, relative to it, through links. Hidden ones are left out,
/// and so are the folders of build tools.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let mut paths = Vec::new();
    let is_built = |entry: &DirEntry| {
        entry.file_type().is_dir()
            && BUILD_MARKS.iter().any(|mark| entry.path().join(mark).exists())
    };
    for entry in walk.filter_entry(|entry| !is_hidden(entry.file_name()) && !is_built(entry)) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            // What lies behind a link to its own parent has been seen already.
            Err(error) if error.loop_ancestor().is_some() => continue,
            // A dangling link stays in the list, so that whoever opens it can name it.
            Err(error) => match error.path().filter(|path| path.is_symlink()) {
                Some(path) if path.file_name().is_some_and(is_hidden) => continue,
                Some(path) => path.to_owned(),
                None => bail!("cannot list {}: {error}", folder.display()),
            },
        };
        paths.push(path.strip_prefix(folder)?.to_owned());
    }
    Ok(paths)
}

/// Whether a file or a folder is one that systems and editors add by themselves.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// With an error that names the file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", shown(path)))
}

/// A file of settings as text, however it was saved. Bytes that are not UTF-8 become `U+FFFD`.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(TEXT_LIMIT + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= TEXT_LIMIT, "it is larger than 1 MiB");
        Ok(judge_text::decode(&bytes))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file, and its folders, so that no reader and no crash ever meets half of it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> Result<()> {
        // Renaming over a device or a named pipe would replace it, not write to it.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Ok(fs::write(path, contents)?);
        }
        let target = path.real_path().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().context("it names no file")?;
        fs::create_dir_all(folder)?;
        // With the usual permissions, where a temporary file would be private.
        let create = |path: &Path| File::create_new(path);
        let mut file = tempfile::Builder::new().prefix(STAGING_PREFIX).make_in(folder, create)?;
        file.write_all(contents.as_ref())?;
        file.persist(&target).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A relative path as it stands in a case's name or an archive: with `/` on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A hidden folder in `parent` in which to prepare what will be renamed into place.
pub fn staging_folder(parent: &Path) -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    fs::create_dir_all(parent)
        .and_then(|()| builder.prefix(STAGING_PREFIX).tempdir_in(parent))
        .with_context(|| format!("cannot write in {}", parent.display()))
}

/// An empty scratch file. It is a new one, since ext4 flushes a truncated file when it is closed.
pub fn create_afresh(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::create(path)
}
