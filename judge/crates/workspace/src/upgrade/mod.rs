//! Bringing a workspace's copies of `algo` and of the judge's library up to date.
//!
//! Each library is prepared aside and swapped in whole. Neither needs the other, and a run that was
//! killed is finished by the next.

mod carry;
mod items;
mod swap;
mod trial;

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use judge_host::{files, interrupt};
use walkdir::WalkDir;

use super::release::{self, Files, ORIGINALS};
use crate::workspace::Workspace;

const ALGO: &str = "solvers/algo";
const JUDGE: &str = "judge";
const MANIFEST: &str = "Cargo.toml";

pub struct Upgrade {
    /// Below the workspace's root.
    pub library: &'static str,
    pub change: Change,
    /// The user's files that the new library has no place for, where they are kept.
    pub set_aside: Vec<PathBuf>,
}

pub enum Change {
    Absent,
    UpToDate,
    /// With the files of the user's whose changes went along.
    Upgraded {
        carried: Vec<PathBuf>,
    },
    /// It stays as it was, and the new one is `beside` it.
    Conflict {
        reasons: Vec<String>,
        beside: PathBuf,
    },
}

/// Upgrades the workspace that the current folder is in.
pub fn upgrade(is_dry_run: bool) -> Result<Vec<Upgrade>> {
    finish_interrupted(is_dry_run)?;
    let workspace = Workspace::find()?;
    let root = &workspace.root;
    let is_own_source = root.join("judge/crates/spec").exists();
    ensure!(!is_own_source, "this is the judge's own source: Git updates it");
    let current = release::current();
    let mut originals = release::originals(root)?;
    let _deferral = interrupt::defer();
    let mut upgrades = Vec::new();
    for library in [ALGO, JUDGE] {
        let old = below(&originals, library);
        let new = below(&current, library);
        let upgrade = upgrade_library(&workspace, library, &old, &new, is_dry_run)
            .with_context(|| format!("cannot upgrade {library}"))?;
        let is_current = matches!(upgrade.change, Change::UpToDate | Change::Upgraded { .. });
        if !is_dry_run && old != new && is_current {
            originals.retain(|path, _| !path.starts_with(library));
            originals.extend(current.clone().into_iter().filter(|it| it.0.starts_with(library)));
            files::write(&root.join(ORIGINALS), release::pack(&originals)?)?;
        }
        upgrades.push(upgrade);
    }
    Ok(upgrades)
}

/// Cargo cannot read a workspace whose library has no source, so this finds the root by itself.
fn finish_interrupted(is_dry_run: bool) -> Result<()> {
    let here = env::current_dir()?;
    let root = here.ancestors().find(|folder| folder.join("solvers").is_dir()).unwrap_or(&here);
    for folder in [ALGO, JUDGE].map(|library| root.join(library)) {
        if swap::is_unfinished(&folder) {
            ensure!(!is_dry_run, "an upgrade was interrupted: `judge upgrade` finishes it");
            swap::finish(&folder)?;
        }
    }
    Ok(())
}

fn upgrade_library(
    workspace: &Workspace,
    library: &'static str,
    old: &Files,
    new: &Files,
    is_dry_run: bool,
) -> Result<Upgrade> {
    let folder = workspace.root.join(library);
    let untouched = |change| Ok(Upgrade { library, change, set_aside: Vec::new() });
    if !folder.join(MANIFEST).is_file() {
        return untouched(Change::Absent);
    }
    let (mine, links) = read_library(&folder)?;
    let mut old = started_from(&mine, old, new);
    if old == *new {
        return untouched(Change::UpToDate);
    }
    let edited = edited_files(mine, &mut old, new, &folder);
    // Specs never link the parts that left the judge's library, but solvers may use any of `algo`.
    let has_no_place = |path: &Path| {
        let has_folder = |files: &Files| files.keys().any(|it| it.parent() == path.parent());
        !new.contains_key(path) && (old.contains_key(path) || has_folder(&old) && !has_folder(new))
    };
    let (unplaced, edited): (Files, Files) =
        edited.into_iter().partition(|(path, _)| library == JUDGE && has_no_place(path));

    let mut upgraded = new.clone();
    let mut conflicts = carry::carry(&old, &edited, &mut upgraded);
    conflicts.extend(links.iter().map(|link| format!("{} is a link", link.display())));
    if conflicts.is_empty() && !edited.is_empty() {
        conflicts.extend(trial::compile_errors(workspace, library, &upgraded)?);
    }
    interrupt::check()?;
    // Also on a conflict, after which the user replaces the source that holds them.
    let aside = keep(&folder, "set-aside", &unplaced, is_dry_run)?;
    let set_aside = unplaced.keys().map(|path| aside.join(path)).collect();
    let change = if conflicts.is_empty() {
        if !is_dry_run {
            swap::replace(&folder, &upgraded)?;
        }
        Change::Upgraded { carried: edited.into_keys().collect() }
    } else {
        let beside = keep(&folder, "new", &upgraded, is_dry_run)?;
        Change::Conflict { reasons: conflicts, beside }
    };
    Ok(Upgrade { library, change, set_aside })
}

/// What the user's copy is an edit of. After a conflict or an interruption the new source may be in
/// place, with or without its manifest, though the originals do not know of it.
fn started_from(mine: &Files, old: &Files, new: &Files) -> Files {
    let shared = |other: &Files| mine.iter().filter(|it| other.get(it.0) == Some(it.1)).count();
    if shared(new) <= shared(old) || !new.keys().all(|path| mine.contains_key(path)) {
        return old.clone();
    }
    let manifest = Path::new(MANIFEST);
    let manifests = [new, old].into_iter().filter_map(|library| library.get(manifest).cloned());
    let mut start = new.clone();
    start.insert(manifest.into(), nearest(manifests, &mine[manifest]));
    start
}

/// The first of the texts that differ least from `mine`.
fn nearest(texts: impl Iterator<Item = Vec<u8>>, mine: &[u8]) -> Vec<u8> {
    let distance = |text: &Vec<u8>| -> usize {
        diffy::create_patch_bytes(text, mine).hunks().iter().map(|hunk| hunk.lines().len()).sum()
    };
    texts.min_by_key(distance).unwrap_or_default()
}

/// The files that the user has added or changed. Where they ran `cargo fmt`, `old` is made to match.
fn edited_files(mut mine: Files, old: &mut Files, new: &Files, folder: &Path) -> Files {
    mine.retain(|path, bytes| old.get(path) != Some(bytes) && new.get(path) != Some(bytes));
    for (path, bytes) in &mine {
        let Some(original) = old.get(path) else { continue };
        let editions = ["2021", "2024"].into_iter();
        let formatted = editions.filter_map(|edition| rustfmt(original, edition, folder));
        let original = nearest([original.clone()].into_iter().chain(formatted), bytes);
        old.insert(path.clone(), original);
    }
    mine.retain(|path, bytes| old.get(path) != Some(bytes));
    mine
}

/// `folder` is where the user's own settings apply.
fn rustfmt(source: &[u8], edition: &str, folder: &Path) -> Option<Vec<u8>> {
    let mut input = tempfile::tempfile().ok()?;
    input.write_all(source).and_then(|()| input.rewind()).ok()?;
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--edition", edition]).current_dir(folder).stdin(input);
    rustfmt.output().ok().filter(|output| output.status.success()).map(|output| output.stdout)
}

/// Writes the files to `name` in `parent`. One that is there and differs may hold the user's work,
/// so the name then gets a number.
fn keep(parent: &Path, name: &str, kept: &Files, is_dry_run: bool) -> Result<PathBuf> {
    let names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    let is_free =
        |path: &PathBuf| !path.exists() || read_library(path).is_ok_and(|it| it.0 == *kept);
    let folder = names.map(|name| parent.join(name)).find(is_free).expect("numbers do not run out");
    if !is_dry_run && !kept.is_empty() && !folder.exists() {
        let staging = files::staging_folder(parent)?;
        release::write(&staging.path().join(name), kept)?;
        fs::rename(staging.path().join(name), &folder)?;
    }
    Ok(folder)
}

fn below(files: &Files, folder: &str) -> Files {
    let inside = |(path, bytes): (&PathBuf, &Vec<u8>)| {
        Some((path.strip_prefix(folder).ok()?.to_owned(), bytes.clone()))
    };
    files.iter().filter_map(inside).collect()
}

/// Its manifest and all that is in `src`, and apart from those any links, which a swap would lose.
fn read_library(folder: &Path) -> Result<(Files, Vec<PathBuf>)> {
    let mut library = Files::new();
    let mut links = Vec::new();
    let parts = [MANIFEST, "src"].map(|part| folder.join(part));
    for entry in parts.iter().filter(|part| part.exists()).flat_map(WalkDir::new) {
        let path = entry.map_err(|error| anyhow!("{error}"))?.into_path();
        let relative = path.strip_prefix(folder)?.to_owned();
        if path.is_symlink() {
            links.push(relative);
        } else if path.is_file() {
            let bytes = files::read(&path)?;
            // Git on Windows changes line endings, which is no edit.
            let is_source =
                relative == Path::new(MANIFEST) || relative.extension() == Some("rs".as_ref());
            library.insert(relative, if is_source { judge_text::normalise(&bytes) } else { bytes });
        }
    }
    Ok((library, links))
}
