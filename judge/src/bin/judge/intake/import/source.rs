//! A folder or a zip archive, as a list of files that can be read. An archive is never unpacked.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge::run::format_memory;
use judge::{cases, text};
use zip::ZipArchive;

const MOST_FILES: usize = 100_000;
const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_ARCHIVE: u64 = 1 << 30;
const MOST_LINKS: usize = 8;

type Zip = ZipArchive<BufReader<File>>;

pub enum Source {
    Folder(PathBuf),
    Archive(Archive),
}

pub struct Archive {
    zip: Zip,
    /// From a file's path to its index in `zip`.
    indices: BTreeMap<String, usize>,
    /// Links let a small archive be read many times over.
    bytes_read: u64,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let found = fs::metadata(path)?;
            if found.is_dir() {
                return Ok(Self::Folder(path.to_owned()));
            }
            ensure!(found.is_file(), "it is neither a folder nor a file");
            let zip = ZipArchive::new(BufReader::new(File::open(path)?));
            Archive::new(zip.context("it is neither a folder nor a zip archive")?)
                .map(Self::Archive)
        };
        open().with_context(|| format!("cannot import {}", path.display()))
    }

    /// The paths of the files, with `/` between folders. Hidden files are left out.
    pub fn paths(&self) -> Result<Vec<String>> {
        Ok(match self {
            Self::Folder(folder) => cases::files_below(folder)?
                .iter()
                .map(|path| path.to_string_lossy().into_owned())
                .collect(),
            Self::Archive(archive) => archive.indices.keys().cloned().collect(),
        })
    }

    /// A file, [tidied](text::normalise).
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let bytes = match self {
            Self::Folder(folder) => read_file(&folder.join(path)),
            Self::Archive(archive) => archive.read(path),
        };
        bytes
            .and_then(text::normalise)
            .with_context(|| format!("cannot import {}", text::escape(path)))
    }
}

impl Archive {
    fn new(mut zip: Zip) -> Result<Self> {
        ensure!(zip.len() <= MOST_FILES, "it holds more than {MOST_FILES} files");
        let mut indices = BTreeMap::new();
        let mut total = 0u64;
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            let name = file.name()?;
            check_size(&text::escape(&*name), file.size(), LARGEST_FILE)?;
            total += file.size();
            let Some(path) = resolve("", &name) else {
                bail!("{} points outside the archive", text::escape(&*name));
            };
            if !file.is_dir() && !path.split('/').any(|part| cases::is_hidden(part.as_ref())) {
                indices.insert(path, index);
            }
        }
        check_size("unpacked, it", total, LARGEST_ARCHIVE)?;
        Ok(Self { zip, indices, bytes_read: 0 })
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let index = *self.indices.get(&path).context("it links to no file in the archive")?;
            let mut file = self.zip.by_index(index)?;
            let (size, mut bytes) = (file.size(), Vec::new());
            file.by_ref().take(size + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 == size, "it is not of the size that the archive states");
            self.bytes_read += size;
            check_size("with its links, the archive", self.bytes_read, LARGEST_ARCHIVE)?;
            if !file.is_symlink() {
                return Ok(bytes);
            }
            let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
            path = resolve(folder, &String::from_utf8_lossy(&bytes))
                .context("it links outside the archive")?;
        }
        bail!("its links go round in a circle")
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let found = fs::metadata(path)?;
    ensure!(found.is_file(), "it is not an ordinary file");
    check_size("it", found.len(), LARGEST_FILE)?;
    Ok(fs::read(path)?)
}

fn check_size(what: &str, size: u64, limit: u64) -> Result<()> {
    let [size_text, limit_text] = [size, limit].map(|bytes| format_memory(bytes / 1024));
    ensure!(size <= limit, "{what} is {size_text}, and the limit is {limit_text}");
    Ok(())
}

/// `relative` as seen from `folder`, with no `.` or `..` left. `None` if that leaves the archive.
fn resolve(folder: &str, relative: &str) -> Option<String> {
    // Some Windows tools write backslashes.
    const SEPARATORS: [char; 2] = ['/', '\\'];
    if relative.starts_with(SEPARATORS) {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(SEPARATORS)) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
