use std::fmt;
use std::fs::{self, File};
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use serde::Deserialize;

use crate::os;

/// The name of a file in a solver's working folder, such as `cow.in`. It is never a path.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub(super) String);

impl FileName {
    pub(super) fn only_one_in(folder: &Path) -> Option<Self> {
        let entry = fs::read_dir(folder).ok()?.exactly_one().ok()?.ok()?;
        entry.file_name().to_str().filter(|_| entry.path().is_file())?.parse().ok()
    }

    /// The file in `folder`, if the program has made an ordinary file of this name.
    pub(super) fn open_in(&self, folder: &Path) -> Option<File> {
        let path = folder.join(&self.0);
        path.is_file().then(|| File::open(path).ok())?
    }
}

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_plain = Path::new(&name).file_name() == Some(name.as_ref());
        if is_plain && !name.contains(char::is_control) && os::legal_name(&name) == name {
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
