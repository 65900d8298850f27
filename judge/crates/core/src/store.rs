//! Adding cases to a folder: all of them whole, and none in place of another unless asked.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_host::interrupt::Deferral;
use judge_host::{files, interrupt};
use tempfile::TempDir;

use crate::cases::{Case, EXTENSIONS, Reason, Survey, Unused};

const LONGEST_NAME_PART: usize = 200;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct CaseData {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// Cases on their way into a folder. Nothing shows there until [`commit`](Self::commit).
pub struct Batch {
    folder: PathBuf,
    stored: Stored,
    /// Each new case, and the files that it replaces.
    staged: Vec<(Case, Vec<PathBuf>)>,
    names: HashSet<String>,
    staging: TempDir,
    /// Tells other judges that `staging` is in use.
    _lock: File,
    /// A batch that begins after a Ctrl-C is there to save what had been found by then.
    follows_interrupt: bool,
    /// Ctrl-C waits until `staging` is removed.
    _deferral: Deferral,
}

/// What a folder already holds, in whichever layout, by the names that `judge test` shows.
pub struct Stored {
    folder: PathBuf,
    cases: HashMap<String, Case>,
    /// Answers that are not in use, but would be if an input came. By their name in small letters.
    answers: HashMap<String, Vec<Unused>>,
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
        judge_text::escape(name)
    );
    let legal = legal_name(name);
    ensure!(legal == name, "no file can be called {name} on this system: try {legal}");
    Ok(())
}

fn legal_name(name: &str) -> String {
    name.split('/').map(files::legal_name).join("/")
}

impl Stored {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let Survey { cases, mut unused, .. } = Survey::of(folder)?;
        unused.retain(|file| !matches!(file.reason, Reason::NoRole | Reason::Archive));
        Ok(Self {
            folder: folder.to_owned(),
            cases: cases.into_iter().map(|case| (case.name.clone(), case)).collect(),
            answers: unused.into_iter().into_group_map_by(|file| file.name.to_lowercase()),
        })
    }

    /// The files that a new case of this name would hide or be paired with, the input first.
    pub fn files_of(&self, name: &str) -> Vec<PathBuf> {
        let case = self.cases.get(name).into_iter();
        let own = case.flat_map(|case| [&case.input].into_iter().chain(&case.answer));
        let answers = self.answers.get(&name.to_lowercase()).into_iter().flatten();
        let answers = answers.filter(|file| file.name == name || file.reason == Reason::NoInput);
        let written = EXTENSIONS.map(|extension| self.folder.join(format!("{name}.{extension}")));
        let in_the_way = written.into_iter().filter(|path| path.symlink_metadata().is_ok());
        own.chain(answers.map(|file| &file.path)).cloned().chain(in_the_way).unique().collect()
    }

    /// Whether the case of this name has that input, and that answer if one is given.
    fn has(&self, name: &str, data: &CaseData) -> bool {
        self.cases.get(name).is_some_and(|case| {
            let has_answer =
                |answer: &Vec<u8>| case.answer.as_ref().is_some_and(|path| holds(path, answer));
            holds(&case.input, &data.input) && data.answer.as_ref().is_none_or(has_answer)
        })
    }

    /// A lone answer that is ours is no obstacle: an interrupted save leaves it.
    fn has_room_for(&self, name: &str, data: &CaseData) -> bool {
        let is_ours =
            |path: &PathBuf| data.answer.as_ref().is_some_and(|answer| holds(path, answer));
        !self.cases.contains_key(name) && self.files_of(name).iter().all(is_ours)
    }
}

impl Batch {
    pub fn new(folder: &Path) -> Result<Self> {
        let lock = fs::create_dir_all(folder).and_then(|()| files::open_folder(folder));
        let lock = lock.with_context(|| format!("cannot write in {}", folder.display()))?;
        if lock.try_lock().is_ok() {
            remove_abandoned_staging(folder);
        }
        // Where there are no locks, nobody removes anything.
        let _ = lock.lock_shared();
        Ok(Self {
            folder: folder.to_owned(),
            stored: Stored::in_folder(folder)?,
            staged: Vec::new(),
            names: HashSet::new(),
            follows_interrupt: interrupt::is_requested(),
            _deferral: interrupt::defer(),
            staging: files::staging_folder(folder)?,
            _lock: lock,
        })
    }

    /// Adds a case in place of any of that name.
    pub fn put(&mut self, name: &str, data: &CaseData) -> Result<()> {
        check_name(name)?;
        self.stage(name, data, self.stored.files_of(name))
    }

    /// Adds a case as `NAME`, or where another has that name as `NAME-2` and so on, unless it is
    /// there already.
    pub fn offer(&mut self, name: &str, data: &CaseData) -> Result<Placed> {
        if !self.follows_interrupt {
            interrupt::check()?;
        }
        let name = &legal_name(name);
        check_name(name)?;
        let mut candidate = name.to_owned();
        for number in 2.. {
            if self.stored.has(&candidate, data) {
                return Ok(Placed::AlreadyThere(candidate));
            }
            if !self.names.contains(&candidate) && self.stored.has_room_for(&candidate, data) {
                break;
            }
            candidate = format!("{name}-{number}");
        }
        self.stage(&candidate, data, Vec::new())?;
        Ok(Placed::New(candidate))
    }

    /// Moves the new cases into the folder, and returns them.
    pub fn commit(self) -> Result<Vec<Case>> {
        let save = |(case, replaced): &(Case, Vec<PathBuf>)| {
            let saved = case.move_into(&self.folder, replaced);
            saved.with_context(|| format!("cannot save {} in {}", case.name, self.folder.display()))
        };
        self.staged.iter().map(save).collect()
    }

    fn stage(&mut self, name: &str, data: &CaseData, replaced: Vec<PathBuf>) -> Result<()> {
        let case = Case::stage(self.staging.path(), name, &data.input, data.answer.as_deref());
        self.staged.push((case.with_context(|| format!("cannot save the case {name}"))?, replaced));
        self.names.insert(name.to_owned());
        Ok(())
    }
}

/// A file that cannot be read holds nothing that is offered.
fn holds(path: &Path, tidy: &[u8]) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|contents| judge_text::normalise(&contents) == tidy)
}

/// Removes what a judge that was killed has left: hidden folders of nothing but staged files.
fn remove_abandoned_staging(folder: &Path) {
    let is_staged = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "part");
    for entry in files::entries(folder) {
        if entry
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .starts_with(files::STAGING_PREFIX)
            && files::files_below(&entry).is_ok_and(|files| files.iter().all(is_staged))
        {
            let _ = fs::remove_dir_all(entry);
        }
    }
}
