//! Cases on disk. The judge writes `NAME.in` with `NAME.out`, and reads any layout in which
//! an input's path and its answer's differ only in words such as `in`, `ans` or `expected`.

mod pairing;
mod survey;
#[cfg(test)]
mod tests;
mod words;

use std::cmp::Ordering;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use pairing::Reason;
pub use survey::{Survey, Unused, is_case_file};

/// Of a case's input, and of its answer with the one that wins first.
pub(crate) const EXTENSIONS: [&str; 3] = ["in", "ans", "out"];

/// An input and, usually, a right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The path below the case folder, without the extension or other word that says "input".
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// Orders names as people do, with runs of digits by their value.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    fn key(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| {
            if run[0].is_ascii_digit() {
                let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', digits.len(), digits)
            } else {
                (run[0], 0, run)
            }
        })
    }
    key(left).cmp(key(right)).then_with(|| left.cmp(right))
}

impl Case {
    /// The input and the answer, each [opened](open) as a case file.
    pub(crate) fn open(&self) -> Result<(File, Option<File>)> {
        Ok((open(&self.input)?, self.answer.as_deref().map(open).transpose()?))
    }

    /// Writes a case under names that no search for cases takes for one.
    pub fn stage(folder: &Path, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<Self> {
        let mut case = Self::at(folder, name, answer.is_some());
        for path in case.answer.iter_mut().chain([&mut case.input]) {
            path.add_extension("part");
        }
        case.make_folder()?;
        fs::write(&case.input, input)?;
        if let Some((path, answer)) = case.answer.as_ref().zip(answer) {
            fs::write(path, answer)?;
        }
        Ok(case)
    }

    /// Moves a staged case into `folder`, in place of any of its name and of the `replaced` files.
    /// If killed it leaves the old case, the new one or none, never an input with the wrong answer.
    pub(crate) fn move_into(&self, folder: &Path, replaced: &[PathBuf]) -> Result<Self> {
        let moved = Self::at(folder, &self.name, self.answer.is_some());
        moved.make_folder()?;
        // The input is what makes a case, so it is the first to go and the last to come.
        let namesakes = EXTENSIONS.map(|extension| moved.input.with_extension(extension));
        for path in replaced.iter().chain(&namesakes) {
            match fs::remove_file(path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => bail!(error),
                _ => {}
            }
        }
        if let Some((from, to)) = self.answer.as_ref().zip(moved.answer.as_ref()) {
            fs::rename(from, to)?;
        }
        fs::rename(&self.input, &moved.input)?;
        Ok(moved)
    }

    /// The files of a case that the judge writes.
    pub fn at(folder: &Path, name: &str, has_answer: bool) -> Self {
        let path = |extension| folder.join(format!("{name}.{extension}"));
        Self { name: name.to_owned(), input: path("in"), answer: has_answer.then(|| path("out")) }
    }

    fn make_folder(&self) -> io::Result<()> {
        self.input.parent().map_or(Ok(()), fs::create_dir_all)
    }
}

/// Whether this is a file with the name of an input or an answer, and no program such as `a.out`.
pub fn is_stored_case(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    is_case_file(&name) && path.is_file() && !survey::is_compiled(path)
}

/// Opens a case file as [clean text](judge_text::normalise), however it was saved.
pub fn open(path: &Path) -> Result<File> {
    let open = || {
        // Opening a named pipe would wait for ever.
        ensure!(fs::metadata(path)?.is_file(), "it is not an ordinary file");
        let mut file = File::open(path)?;
        if !judge_text::is_normal(&file)? {
            file = tempfile::tempfile()?;
            file.write_all(&judge_text::normalise(&fs::read(path)?))?;
        }
        file.rewind()?;
        Ok(file)
    };
    open().with_context(|| format!("cannot use {}", path.display()))
}
