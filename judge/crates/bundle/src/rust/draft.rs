//! From a solver's crates to a file that the site would take, or to the reason why there is none.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::{Result, bail};
use itertools::Itertools;
use judge_build::cargo::{Package, minor_version};
use judge_host::{events, files};

use crate::place::Place;
use crate::rust::attempt::{Attempt, Bundler};
use crate::rust::compile::{CompileError, Rejection};
use crate::rust::compiler::Compiler;
use crate::rust::crates::CrateId;
use crate::rust::fallback::Outcome;
use crate::rust::merge::{ItemTree, Names};
use crate::rust::{crates, fallback};
use crate::{Draft, Options, Site};

/// Later errors mostly follow from the first few.
const ERRORS_SHOWN: usize = 3;

/// Bundles `solver`, one of its workspace's `members`. `folder` is for what is worth keeping
/// between runs.
pub fn draft(
    members: &[Package],
    solver: &Package,
    site: &Site,
    options: &Options,
    folder: &Path,
) -> Result<Draft> {
    let _progress = events::task("bundling");
    let crates = &crates::for_solver(members, solver, site)?;
    let scratch = files::staging_folder(folder)?;
    let wanted = site.rustc.as_deref().and_then(minor_version);
    let given = options.rustc.clone();
    let crates_folder = folder.join("crates");
    let compiler = given.clone().map_or_else(Compiler::usual, Compiler::at);
    let is_too_recent = |&wanted: &u32| compiler.minor_version().is_none_or(|it| it > wanted);
    let wanted = wanted.filter(is_too_recent);
    let matching = wanted.filter(|_| given.is_none()).and_then(Compiler::of_version);
    let tree = ItemTree::load(crates)?;
    let mut bundler = Bundler {
        crates,
        names: &Names::new(&tree),
        site,
        compiler: &compiler,
        crates_folder: given.map(|_| &*crates_folder),
        minimum_version: wanted,
        scratch: scratch.path(),
    };

    // What the site's own compiler rejects is too new only if ours accepts it.
    let mut too_new = None;
    if let Some(compiler) = &matching {
        let crates_folder = Some(&*crates_folder);
        let exact = Bundler { compiler, crates_folder, minimum_version: None, ..bundler };
        match fallback::find_smallest(&exact) {
            Ok(outcome) if outcome.attempt.programs.is_ok() => {
                return accept(&exact, outcome, options);
            }
            Ok(outcome) => {
                too_new = Some(outcome.attempt.errors().to_vec());
                bundler.minimum_version = None;
            }
            // It may be too old for the site's crates in the versions that the solver has.
            Err(_) => {}
        }
    }
    let mut outcome = fallback::find_smallest(&bundler)?;
    let attempt = &mut outcome.attempt;
    if let Some(minor) = bundler.minimum_version.filter(|_| attempt.programs.is_ok()) {
        if attempt.too_new.is_none() {
            events::warn(format!(
                "the bundle was not checked against Rust 1.{minor}, which {} has: \
                     `rustup toolchain install 1.{minor}` or `rustup component add clippy` would do",
                site.title
            ));
        }
        let text = &attempt.text;
        let syntax = text.syntax_after(minor)?.into_iter();
        let syntax = syntax.map(|(line, message)| CompileError::new(text, Some(line), message));
        too_new = Some(syntax.chain(attempt.too_new.take().unwrap_or_default()).collect());
    }
    attempt.too_new = too_new;
    accept(&bundler, outcome, options)
}

/// Refuses what the site would, and warns of what it might.
fn accept(bundler: &Bundler, outcome: Outcome, options: &Options) -> Result<Draft> {
    let Outcome { attempt, growth } = outcome;
    let Bundler { crates, site, .. } = bundler;
    let Site { title, source_limit, limit_unit, .. } = site;
    let programs = match &attempt.programs {
        Ok(programs) => programs.clone(),
        Err(Rejection { edition, errors }) => bail!(
            "for {title} the bundle must compile in edition {edition}, and does not\n{}",
            describe(bundler, &attempt, errors)
        ),
    };
    let growth = growth.map(|(what, error)| {
        let error = CompileError { details: Vec::new(), ..error }.describe();
        format!("the bundle also holds {what}, since it did not compile when pruned: {error}")
    });
    if !bundler.fits(&attempt.text) {
        let size = limit_unit.measure(attempt.text.as_str());
        let cause = growth.map(|growth| format!("\n{growth}")).unwrap_or_default();
        bail!(
            "the limit for {title} is {source_limit} {limit_unit}, \
                 and the bundle has {size} even without comments{cause}{}",
            shares(bundler, &attempt)
        );
    }
    if let Some(errors) = attempt.too_new.as_deref().filter(|errors| !errors.is_empty()) {
        let version = site.rustc.as_deref().unwrap_or_default();
        let mut libraries = errors.iter().filter_map(|it| bundler.library_at(it.place.as_ref()?));
        let downloaded = libraries.find(|&id| crates[id].is_downloaded());
        let advice = downloaded.map(|id| {
            format!("\nAn older version may do: cargo add {}@=VERSION", crates[id].package)
        });
        let errors = describe(bundler, &attempt, errors) + &advice.unwrap_or_default();
        options.refuse_unless_forced(format!(
            "the code is too new for {title}, which has Rust {version}\n{errors}"
        ))?;
    }
    for (id, place) in &attempt.needed {
        let library = &crates[*id];
        if let Some(objection) = library.licence_objection().filter(|_| !library.is_on_site) {
            options
                .refuse_unless_forced(format!("{place}: this needs {library}, and {objection}"))?;
        }
    }
    let used = attempt.needed.iter().map(|(id, _)| &crates[*id]).chain(crates.first());
    used.filter_map(|it| it.version_warning(site)).for_each(events::warn);
    growth.into_iter().for_each(events::warn);
    if let Some(shortening) = attempt.shortening {
        events::note(format!("To fit in {source_limit} {limit_unit}, {shortening}."));
    }
    Ok(Draft { source: attempt.text.as_str().to_owned(), programs })
}

/// The first few errors. One in a library comes with the user's line that needs that library.
fn describe(bundler: &Bundler, attempt: &Attempt, errors: &[CompileError]) -> String {
    let shown =
        errors.iter().unique_by(|it| (&it.place, &it.message)).take(ERRORS_SHOWN).collect_vec();
    let libraries = shown.iter().filter_map(|error| bundler.library_at(error.place.as_ref()?));
    let reasons = libraries.unique().filter_map(|library| {
        let (_, place) = attempt.needed.iter().find(|(id, _)| *id == library)?;
        Some(format!("{place}: this needs {}", bundler.crates[library]))
    });
    reasons.chain(shown.iter().map(|error| error.describe())).join("\n")
}

/// A line for each inlined crate, the largest first.
fn shares(bundler: &Bundler, Attempt { text, needed, .. }: &Attempt) -> String {
    let mut sizes = vec![0; bundler.crates.len()];
    for (line, number) in text.as_str().split_inclusive('\n').zip(1..) {
        let library = text.origin(number).and_then(|place| bundler.library_at(place));
        sizes[library.unwrap_or_default()] += bundler.site.limit_unit.measure(line);
    }
    let share = |&(id, ref place): &(CrateId, Place)| {
        format!("\n{place}: this needs {}, which takes {}", bundler.crates[id], sizes[id])
    };
    let inlined = needed.iter().filter(|(id, _)| sizes[*id] > 0);
    inlined.sorted_by_key(|(id, _)| Reverse(sizes[*id])).map(share).collect()
}
