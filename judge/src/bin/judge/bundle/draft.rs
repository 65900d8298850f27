//! From a solver's crates to a file that fits the site and compiles as the site would compile it.

use std::path::{Path, PathBuf};
use std::{env, thread};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::compile::{Compiled, Compiler};
use super::crates::Crate;
use super::merge::{self, Selection, Text};
use super::outside;
use crate::events;
use crate::project::workspace::Puzzle;
use crate::sites::{Profile, minor_version};

/// A bundle that compiles, but has not been run.
pub struct Draft {
    pub text: Text,
    /// One for each edition.
    pub programs: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

pub struct Maker<'a> {
    pub crates: Vec<Crate>,
    pub puzzle: &'a Puzzle,
    pub site: &'a Profile,
    pub editions: Vec<u16>,
    pub rustc: Option<&'a Path>,
    pub scratch: &'a Path,
}

impl Maker<'_> {
    pub fn draft(&self) -> Result<Draft> {
        let _progress = events::task("bundling");
        let errors = match self.attempt(Selection::Reached)? {
            Ok(draft) => return Ok(draft),
            Err(errors) => errors,
        };
        let Ok(Ok(mut draft)) = self.attempt(Selection::Everything) else {
            bail!(errors);
        };
        let warning = "a macro hides which modules are needed, so the bundle holds every module";
        draft.warnings.push(warning.to_owned());
        Ok(draft)
    }

    /// The inner `Err` is the compiler's.
    fn attempt(&self, selection: Selection) -> Result<Result<Draft, String>> {
        let merged = merge::merge(&self.crates, &self.editions, selection)?;
        let mut warnings = outside::check(self.site, &merged.outside)?;
        warnings.extend(merged.crates.iter().filter_map(|&it| self.version_warning(it)));
        let text = self.fit(merged.text, &mut warnings)?;

        let manifest = &self.puzzle.package.manifest_path;
        let usual = || env::var_os("RUSTC").unwrap_or("rustc".into()).into();
        let compiler = Compiler {
            rustc: self.rustc.map_or_else(usual, Path::to_owned),
            flags: outside::flags(&merged.outside, manifest, self.rustc, self.scratch)?,
        };
        let compile = |edition: u16| {
            compiler.compile(&text, edition, &self.scratch.join(edition.to_string()))
        };
        let results = thread::scope(|scope| {
            let editions = self.editions.iter();
            let threads = editions.map(|&it| scope.spawn(move || compile(it))).collect_vec();
            threads.into_iter().map(|it| it.join().expect("compiling does not panic")).collect_vec()
        });
        let mut programs = Vec::new();
        for (edition, result) in self.editions.iter().zip(results) {
            match result? {
                Compiled::Program(program) => programs.push(program),
                Compiled::Errors(errors) => {
                    let title = &self.site.title;
                    return Ok(Err(format!(
                        "for {title} the bundle must compile in edition {edition}, and does not\n{errors}"
                    )));
                }
            }
        }
        Ok(Ok(Draft { text, programs, warnings }))
    }

    fn fit(&self, text: Text, warnings: &mut Vec<String>) -> Result<Text> {
        let Profile { title, source_limit, limit_unit, .. } = self.site;
        if limit_unit.measure(text.as_str()) <= *source_limit {
            return Ok(text);
        }
        let text = text.stripped()?;
        let size = limit_unit.measure(text.as_str());
        ensure!(
            size <= *source_limit,
            "the limit for {title} is {source_limit} {limit_unit}, \
             and the bundle has {size} even without comments"
        );
        warnings.push(format!("comments are left out, to fit in {source_limit} {limit_unit}"));
        Ok(text)
    }

    fn version_warning(&self, index: usize) -> Option<String> {
        let member = &self.crates[index];
        let (needed, offered) = (member.rust_version.as_ref()?, self.site.rustc.as_ref()?);
        let date = self.site.as_of.iter().map(|date| format!(" as of {date}"));
        (minor_version(needed)? > minor_version(offered)?).then(|| {
            let (name, title, date) = (&member.name, &self.site.title, date.format(""));
            format!("{name} needs Rust {needed}, but {title} has {offered}{date}")
        })
    }
}
