//! Adding cases to a folder: all of them whole, and none in place of another unless asked.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge::cases::{Case, EXTENSIONS};
use judge::{files, text};
use tempfile::TempDir;

const LONGEST_NAME_PART: usize = 200;

/// What a case holds.
#[derive(PartialEq, Eq)]
pub struct CaseData {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// Cases on their way into a folder. Nothing shows there until [`commit`](Self::commit).
pub struct Batch {
    folder: PathBuf,
    staging: TempDir,
    staged: Vec<Case>,
    names: HashSet<String>,
}

/// The name that an offered case has in the folder.
pub enum Placed {
    New(String),
    AlreadyThere(String),
}

/// Refuses names that would leave the folder, or that no search would find again.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = |part: &str| {
        (1..=LONGEST_NAME_PART).contains(&part.len())
            && !part.starts_with('.')
            && !part.contains(char::is_control)
    };
    ensure!(
        name.split('/').all(is_plain),
        "{} cannot name a case: use a plain name such as sample or large/1, with no dot in front",
        text::escape(name)
    );
    Ok(())
}

/// Any file in `folder` that belongs to a case of this name.
pub fn existing_file(folder: &Path, name: &str) -> Option<PathBuf> {
    let paths = EXTENSIONS.map(|extension| folder.join(format!("{name}.{extension}")));
    paths.into_iter().find(|path| path.symlink_metadata().is_ok())
}

impl Batch {
    pub fn new(folder: &Path) -> Result<Self> {
        let staging = files::staging_folder(folder)?;
        Ok(Self { folder: folder.to_owned(), staging, staged: Vec::new(), names: HashSet::new() })
    }

    /// Adds a case in place of any of that name.
    pub fn put(&mut self, name: &str, contents: &CaseData) -> Result<()> {
        check_name(name)?;
        let case =
            Case::stage(self.staging.path(), name, &contents.input, contents.answer.as_deref());
        self.staged.push(case.with_context(|| format!("cannot save the case {name}"))?);
        self.names.insert(name.to_owned());
        Ok(())
    }

    /// Adds a case as `NAME`, or where another has that name as `NAME-2` and so on, unless it is
    /// there already.
    pub fn offer(&mut self, name: &str, contents: &CaseData) -> Result<Placed> {
        check_name(name)?;
        let mut candidate = name.to_owned();
        for number in 2.. {
            if !self.names.contains(&candidate) {
                let [input, ans, out] =
                    EXTENSIONS.map(|extension| self.read(&candidate, extension));
                let answer = ans.or(out);
                let same_answer = answer == contents.answer;
                match input {
                    Some(input)
                        if input == contents.input
                            && (same_answer || contents.answer.is_none()) =>
                    {
                        return Ok(Placed::AlreadyThere(candidate));
                    }
                    // A lone answer that is ours is what an interrupted save leaves.
                    None if answer.is_none() || same_answer => break,
                    _ => {}
                }
            }
            candidate = format!("{name}-{number}");
        }
        self.put(&candidate, contents)?;
        Ok(Placed::New(candidate))
    }

    /// Moves the new cases into the folder, and returns them.
    pub fn commit(self) -> Result<Vec<Case>> {
        let saving =
            |case: &Case| format!("cannot save {} in {}", case.name, self.folder.display());
        self.staged
            .iter()
            .map(|case| case.move_into(&self.folder).with_context(|| saving(case)))
            .collect()
    }

    /// A file that is there but cannot be read equals nothing that is offered.
    fn read(&self, name: &str, extension: &str) -> Option<Vec<u8>> {
        let path = self.folder.join(format!("{name}.{extension}"));
        path.symlink_metadata().ok()?;
        let contents = fs::read(&path).ok().and_then(|bytes| text::normalise(bytes).ok());
        Some(contents.unwrap_or_else(|| text::BYTE_ORDER_MARK.to_vec()))
    }
}
