//! Looking through a folder for cases.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use judge_host::files::{RealPath, files_below, with_slashes};
use judge_text::escape;

use super::pairing::{Pair, Reason, pair};
use super::words::{CasePath, Role, names_inputs};
use super::{Case, natural_order};

/// Beyond this many, unused files are only counted.
const MOST_WARNINGS: usize = 20;

/// What a case folder holds, in whichever layout.
#[derive(Debug, Default)]
pub struct Survey {
    /// In natural order: 1, 2, 10.
    pub cases: Vec<Case>,
    pub unused: Vec<Unused>,
    guesses: Vec<(String, Role)>,
}

/// A file that looks like part of a case, but is in none.
#[derive(Debug)]
pub struct Unused {
    pub path: PathBuf,
    /// The name of the case that it would belong to.
    pub name: String,
    pub reason: Reason,
}

impl Survey {
    /// Looks in and below `folder`, hidden files aside. A missing folder holds nothing.
    pub fn of(folder: &Path) -> Result<Self> {
        let mut files = files_below(folder)?;
        files.retain(|file| !is_compiled(&folder.join(file)));
        files.sort();
        // Escaping keeps apart names that are not UTF-8.
        let text = |file: &PathBuf| match file.to_str() {
            Some(_) => with_slashes(file),
            None => escape(file.as_os_str().as_encoded_bytes()),
        };
        let paths = files.iter().map(text).collect_vec();
        let name = folder.real_path().ok().and_then(|it| Some(it.file_name()?.to_owned()));
        let holds_inputs = name.is_some_and(|name| names_inputs(&name.to_string_lossy()));
        let pairing = pair(&paths, holds_inputs);

        let path = |file: usize| folder.join(&files[file]);
        let case = |pair: Pair| Case {
            name: pair.name,
            input: path(pair.input),
            answer: pair.answer.map(path),
        };
        let unused = |(file, name, reason)| Unused { path: path(file), name, reason };
        let mut survey = Self {
            cases: pairing.pairs.into_iter().map(case).collect(),
            unused: pairing.unused.into_iter().map(unused).collect(),
            guesses: pairing.guesses,
        };
        survey.cases.sort_by(|left, right| natural_order(&left.name, &right.name));
        survey.unused.sort_by(|left, right| natural_order(&left.name, &right.name));
        Ok(survey)
    }

    /// What was guessed and what was passed over, with each path as `show` puts it.
    pub fn warnings(&self, show: impl Fn(&Path) -> String) -> Vec<String> {
        let guesses = self.guesses.iter().map(|(word, role)| {
            let role = if *role == Role::Input { "inputs" } else { "answers" };
            format!("the files with \"{}\" in their names are taken for {role}", escape(word))
        });
        let mut unused = self.unused.iter().filter_map(|file| {
            let words = match file.reason {
                Reason::Superseded => return None,
                Reason::NoInput => "has no input beside it",
                Reason::SecondAnswer => "is not used, since its input has another answer",
                Reason::NoRole => "is not used, since its name says neither input nor answer",
                Reason::Archive => "is an archive, which is read only when it is named itself",
            };
            Some(format!("{} {words}", escape(show(&file.path))))
        });
        let mut warnings = guesses.chain(unused.by_ref().take(MOST_WARNINGS)).collect_vec();
        if let more @ 1.. = unused.count() {
            warnings.push(format!("and {more} more like these"));
        }
        warnings
    }
}

/// Whether the path alone says that a file is an input or an answer.
pub fn is_case_file(path: &str) -> bool {
    !CasePath(path).is_foreign() && CasePath(path).alone().is_some()
}

/// Cases may lie beside their solver, and `a.out` is then no answer to `a.in`.
pub(super) fn is_compiled(path: &Path) -> bool {
    const ELF: &[u8; 4] = b"\x7FELF";
    const MACH_O: &[u8; 4] = b"\xCF\xFA\xED\xFE";
    let is_numbered = |stem: &OsStr| stem.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    let may_be = path.extension().is_none_or(|extension| extension == "out" || extension == "o")
        && !path.file_stem().is_some_and(is_numbered);
    let mut start = [0; 4];
    may_be
        && fs::metadata(path).is_ok_and(|found| found.is_file())
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && [ELF, MACH_O].contains(&&start)
}
