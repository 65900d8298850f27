//! A command line, split into words and run without a shell.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::{env, fmt};

use itertools::Itertools;
use serde::Deserialize;

use crate::FileName;
use crate::folder::WorkingFolder;
use crate::os;

/// Variables of the user's shell that no site sets, and that would change a verdict. A backtrace costs
/// 40 MiB; unbuffered output is slow, and hides a missing flush; optimising drops every `assert`.
pub(crate) const UNSET_VARIABLES: [&str; 4] =
    ["RUST_BACKTRACE", "PYTHONUNBUFFERED", "PYTHONOPTIMIZE", "PYTHONINTMAXSTRDIGITS"];

/// An executable and its arguments. It parses from, and displays as, what one types in a shell.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[must_use]
pub struct Program {
    /// Never empty.
    words: Vec<OsString>,
    /// Without one, it starts in the caller's.
    pub(super) folder: Option<Box<WorkingFolder>>,
    pub(super) is_trusted: bool,
    pub(super) wants_backtrace: bool,
    source: Option<PathBuf>,
    /// What runs it warm.
    pub(super) server: Option<Box<Self>>,
    /// Whether it is a server that leaves [traces](crate::Trace).
    pub(super) is_traced: bool,
}

impl Program {
    pub fn new(executable: impl AsRef<OsStr>) -> Self {
        let words = vec![executable.as_ref().to_owned()];
        Self {
            words,
            folder: None,
            is_trusted: false,
            wants_backtrace: false,
            source: None,
            server: None,
            is_traced: false,
        }
    }

    /// A solver's executable, which starts in an empty folder of its own.
    pub fn solver(executable: impl AsRef<OsStr>) -> Self {
        Self::new(executable).in_own_folder()
    }

    /// The same program with more arguments.
    pub fn with(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let added = arguments.into_iter().map(|argument| argument.as_ref().to_owned());
        let mut program = self.clone();
        program.words.extend(added);
        program
    }

    /// The same program, never confined. For the user's own tools, such as a spec or a compiler.
    pub fn trusted(self) -> Self {
        Self { is_trusted: true, ..self }
    }

    /// The same program, started in an empty folder. Words that name files here become absolute.
    pub fn in_own_folder(mut self) -> Self {
        let here = env::current_dir().unwrap_or_default();
        for word in &mut self.words {
            // A bare `Main` is Java's class, even beside a file of that name.
            let is_like_path = word.as_encoded_bytes().contains(&b'.') || has_separator(word);
            if is_like_path && here.join(&word).exists() {
                *word = here.join(&word).into();
            }
        }
        self.folder.get_or_insert_default();
        self
    }

    /// The same program, known to be made from this file, and so in a folder of its own.
    pub fn made_from(self, source: &Path) -> Self {
        Self { source: Some(source.to_owned()), ..self.in_own_folder() }
    }

    /// The same program, reading and writing these files in place of stdin and stdout.
    pub fn with_named_files(self, input: Option<FileName>, output: Option<FileName>) -> Self {
        if input.is_none() && output.is_none() {
            return self;
        }
        self.with_folder(|folder| *folder = WorkingFolder { input, output, ..folder.clone() })
    }

    /// The same program, started in a copy of this folder, beside any files that it had.
    pub fn in_copy_of(self, original: &Path) -> Self {
        self.with_folder(|folder| folder.copy_of.push(original.to_owned()))
    }

    /// The same program, printing a backtrace if it is in Rust and panics.
    pub fn with_backtrace(self) -> Self {
        Self { wants_backtrace: true, ..self }
    }

    /// The same program, which [`Runner::run`](crate::Runner::run) has this server run. Such a run
    /// is quick, but proves no failure. `None` if each run needs files put in its folder.
    pub fn served_by(&self, server: &Self) -> Option<Self> {
        let needs_no_files = match &self.folder {
            Some(folder) => **folder == WorkingFolder::default(),
            None => crate::confines() || crate::is_confinement_lifted(),
        };
        let server = Self { words: server.words.clone(), ..self.clone() };
        needs_no_files.then(|| Self { server: Some(server.into()), ..self.clone() })
    }

    /// The same program without its server.
    pub fn cold(&self) -> Self {
        Self { server: None, ..self.clone() }
    }

    /// The executable, then each argument.
    pub fn words(&self) -> &[OsString] {
        &self.words
    }

    pub fn has_named_files(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.input.is_some() || folder.output.is_some())
    }

    pub fn source(&self) -> Option<&Path> {
        self.source.as_deref()
    }

    fn with_folder(mut self, change: impl FnOnce(&mut WorkingFolder)) -> Self {
        if self.folder.is_none() {
            self = self.anchored_in(&env::current_dir().unwrap_or_default());
        }
        change(self.folder.get_or_insert_default());
        self
    }

    /// Makes the words that name files in `folder` absolute, so that it runs from anywhere.
    /// The first may name a folder of sources.
    pub fn anchored_in(mut self, folder: &Path) -> Self {
        for (index, word) in self.words.iter_mut().enumerate() {
            let path = folder.join(&word);
            if path.is_file() || index == 0 && has_separator(word) && path.is_dir() {
                *word = path.into();
            }
        }
        self
    }

    /// For starting it without limits, and in the current folder.
    pub fn command(&self) -> Command {
        os::command(&self.words)
    }

    pub(super) fn from_words(words: Vec<OsString>) -> Result<Self, &'static str> {
        let (executable, arguments) = words.split_first().ok_or("the command is empty")?;
        Ok(Self::new(executable).with(arguments))
    }
}

/// Whether a word of a command is written as a path, and not as a bare name.
pub fn has_separator(word: &OsStr) -> bool {
    word.to_string_lossy().contains(path::is_separator)
}

impl FromStr for Program {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let words = os::split_command(line).ok_or("the command has an unclosed quote")?;
        Self::from_words(words.into_iter().map(OsString::from).collect())
    }
}

impl TryFrom<String> for Program {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        line.parse()
    }
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let quoted = self.words.iter().map(|word| os::quote(&word.to_string_lossy()).into_owned());
        write!(formatter, "{}", quoted.format(" "))
    }
}
