//! A working folder for one run, for problems whose solvers open files.

use std::fmt;
use std::fs::{self, File};
use std::io;
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files;

/// The name of a file in a solver's working folder, such as `cow.in`. It is never a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_plain = Path::new(&name).file_name() == Some(name.as_ref());
        if is_plain && !name.contains(char::is_control) {
            Ok(Self(name))
        } else {
            Err("expected a file's name with no folder, such as cow.in")
        }
    }
}

impl FromStr for FileName {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        name.to_owned().try_into()
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct WorkingFolder {
    pub copy_of: Option<PathBuf>,
    pub input: Option<FileName>,
    pub output: Option<FileName>,
}

impl WorkingFolder {
    /// Makes the folder afresh at `path`, so that no run sees what another has left.
    pub fn make(&self, path: &Path, stdin: BorrowedFd) -> Result<()> {
        let make = || -> Result<()> {
            let _ = fs::remove_dir_all(path);
            fs::create_dir(path)?;
            if let Some(original) = &self.copy_of {
                files::copy_folder(original, path)?;
            }
            if let Some(name) = &self.input {
                let mut input = File::from(stdin.try_clone_to_owned()?);
                io::copy(&mut input, &mut File::create(path.join(&name.0))?)?;
            }
            Ok(())
        };
        make().context("cannot make the solver's working folder")
    }
}

impl FileName {
    /// The file in `folder`, if the program has made an ordinary file of this name.
    pub(super) fn open_in(&self, folder: &Path) -> Option<File> {
        let path = folder.join(&self.0);
        path.is_file().then(|| File::open(path).ok())?
    }
}
