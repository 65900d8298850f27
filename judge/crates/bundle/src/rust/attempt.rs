//! One try at a bundle: merge the crates, fit the text to the site, and compile it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::Site;
use crate::place::Place;
use crate::rust::compile::{Compilation, CompileError, Compiled, Rejection};
use crate::rust::compiler::Compiler;
use crate::rust::crates::{Crate, CrateId};
use crate::rust::merge::{Hints, Merged, Names, Spacing, Text};
use crate::rust::{crates, merge};

/// The spacing of the solver and of its libraries, in the order tried, and what the user is told.
const SPACINGS: [(Spacing, Spacing, &str); 4] = [
    (Spacing::AsWritten, Spacing::Tabbed, ""),
    (Spacing::AsWritten, Spacing::Stripped, "the libraries' comments are left out"),
    (Spacing::AsWritten, Spacing::Packed, "the libraries' comments and spaces are left out"),
    (Spacing::Packed, Spacing::Packed, "all comments and spaces are left out"),
];
/// One round of the compiler's fixes can uncover the need for another.
const FIX_ROUNDS: usize = 3;

/// What stays the same from one attempt to the next.
pub struct Bundler<'a> {
    pub crates: &'a [Crate],
    pub names: &'a Names<'a>,
    pub site: &'a Site,
    pub compiler: &'a Compiler,
    /// Where the compiler can build the site's crates, unless it is Cargo's own.
    pub crates_folder: Option<&'a Path>,
    /// The site's minor version of Rust, if Clippy is to check the bundle against it.
    pub minimum_version: Option<u32>,
    pub scratch: &'a Path,
}

pub struct Attempt {
    pub text: Text,
    /// The crates that it needs, each with the user's line that leads to it.
    pub needed: Vec<(CrateId, Place)>,
    /// What was done to make it fit.
    pub shortening: Option<&'static str>,
    /// A program for each edition.
    pub programs: Compiled<Vec<PathBuf>>,
    /// What Clippy finds too new, if it has run.
    pub too_new: Option<Vec<CompileError>>,
}

impl Attempt {
    /// Empty if it compiles.
    pub fn errors(&self) -> &[CompileError] {
        self.programs.as_ref().err().map_or(&[], |rejection| &rejection.errors)
    }
}

impl Bundler<'_> {
    /// The text may be too long even so: whether it compiles is worth knowing all the same.
    pub fn attempt(&self, hints: &Hints) -> Result<Attempt> {
        let merged = merge::merge(self.names, &self.site.editions, hints)?;
        let flags = self.link_flags(&merged)?;
        let (text, shortening) = self.fit(&merged)?;
        let programs = Ok(Vec::new());
        let mut attempt =
            Attempt { text, needed: merged.needed, shortening, programs, too_new: None };
        self.compile(&mut attempt, &flags)?;
        for _ in 0..FIX_ROUNDS {
            if self.apply_edition_fixes(&mut attempt) {
                self.compile(&mut attempt, &flags)?;
            }
        }
        self.refuse_native_code(&attempt)?;
        Ok(attempt)
    }

    /// The user's own library passes if the bundle links without that code.
    fn refuse_native_code(&self, attempt: &Attempt) -> Result<()> {
        let fails_to_link = attempt.errors().iter().any(|it| it.message.starts_with("linking"));
        for (id, place) in &attempt.needed {
            let library = &self.crates[*id];
            if library.links_native_code
                && !library.is_on_site
                && (library.is_downloaded() || fails_to_link)
            {
                bail!(library.refusal(place, "its build script links native code, such as C"));
            }
        }
        Ok(())
    }

    /// The methods of a bundle that the compiler finds unused.
    pub fn unused_names(&self, hints: &Hints) -> Result<Vec<(Place, String)>> {
        let merged = merge::merge(self.names, &self.site.editions, hints)?;
        let text = &merged.with_private_libraries();
        let flags = &self.link_flags(&merged)?;
        let folder = self.scratch.join("unused");
        Compilation { text, edition: self.site.editions[0], flags, folder }
            .unused_names(&self.compiler.path)
    }

    fn link_flags(&self, merged: &Merged) -> Result<Vec<OsString>> {
        let needed = merged.needed.iter().map(|(id, _)| &self.crates[*id]);
        let on_site = needed.filter(|library| library.is_on_site).collect_vec();
        let other = self.crates_folder.map(|folder| (&*self.compiler.path, folder));
        crates::link_flags(&self.crates[0], &on_site, other)
    }

    pub fn fits(&self, text: &Text) -> bool {
        self.site.limit_unit.measure(text.as_str()) <= self.site.source_limit
    }

    /// The library that a line was written in.
    pub fn library_at(&self, place: &Place) -> Option<CrateId> {
        let holders =
            (0..self.crates.len()).filter(|&it| place.file.starts_with(&self.crates[it].folder));
        // Of a package's binary and library, the binary comes first.
        holders
            .rev()
            .max_by_key(|&it| self.crates[it].folder.as_os_str().len())
            .filter(|&it| it != 0)
    }

    fn fit(&self, merged: &Merged) -> Result<(Text, Option<&'static str>)> {
        let mut result = (Text::default(), None);
        for (solver, libraries, words) in SPACINGS {
            result = (merged.text(solver, libraries)?, Some(words).filter(|it| !it.is_empty()));
            if self.fits(&result.0) {
                break;
            }
        }
        Ok(result)
    }

    /// In every edition, and with Clippy, all at once.
    fn compile(&self, attempt: &mut Attempt, flags: &[OsString]) -> Result<()> {
        let text = &attempt.text;
        let compilation = |edition: u16, name: String| Compilation {
            text,
            edition,
            flags,
            folder: self.scratch.join(name),
        };
        let (results, too_new) = thread::scope(|scope| {
            let compile =
                |edition: u16| compilation(edition, edition.to_string()).compile(self.compiler);
            let editions = self.site.editions.iter();
            let threads = editions.map(|&it| scope.spawn(move || compile(it))).collect_vec();
            let check =
                |minor| compilation(self.site.editions[0], "clippy".into()).too_new_for(minor);
            let too_new = self.minimum_version.and_then(check);
            let results =
                threads.into_iter().map(|it| it.join().expect("compiling does not panic"));
            (results.collect::<Result<Vec<_>>>(), too_new)
        });
        attempt.programs = results?.into_iter().collect();
        attempt.too_new = too_new;
        Ok(())
    }

    /// Brings libraries of an older edition up to the site's, as `cargo fix --edition` would: a
    /// missing `dyn`, a `...` in a pattern, a needless `ref`. Returns whether anything changed.
    fn apply_edition_fixes(&self, attempt: &mut Attempt) -> bool {
        let Err(Rejection { edition, errors }) = &attempt.programs else { return false };
        let is_older = |error: &&CompileError| {
            let library = error.place.as_ref().and_then(|place| self.library_at(place));
            library.is_some_and(|id| self.crates[id].edition < *edition)
        };
        let fixes = errors.iter().filter(is_older).flat_map(|error| &error.fixes).unique();
        let mut untouched = usize::MAX;
        for (bytes, replacement) in fixes.sorted_by_key(|(bytes, _)| bytes.start).rev() {
            if bytes.end <= untouched {
                attempt.text.patch(bytes.clone(), replacement);
                untouched = bytes.start;
            }
        }
        untouched != usize::MAX
    }
}
