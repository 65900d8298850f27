//! Building a package that belongs to no workspace, such as a contest's tools.
//!
//! Cargo refuses one that merely lies within a workspace's folder, so a copy in the cache is built.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use judge_host::cache::Entry;
use judge_host::files::RealPath;
use judge_host::{files, shown, stamp, trust};
use serde::{Deserialize, Serialize};

use crate::cargo::{self, Transcript};

#[derive(Serialize, Deserialize)]
struct Built {
    stamp: u64,
    binaries: BTreeMap<String, PathBuf>,
}

/// The binaries of the package in `folder`, by name.
pub fn build_standalone(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let folder = folder.real_path()?;
    let sources =
        files::files_below(&folder.join("src"))?.into_iter().map(|it| Path::new("src").join(it));
    let mut names = sources.sorted().collect_vec();
    names.extend(["Cargo.toml", "Cargo.lock", "build.rs"].map(PathBuf::from));
    names.retain(|name| folder.join(name).is_file());
    let paths = names.iter().map(|name| folder.join(name)).collect_vec();
    trust::require(paths.clone())?;

    let stamp = stamp::of(&paths);
    let entry = Entry::open("packages", stamp::digest(&folder))?;
    let is_current = |it: &Built| it.stamp == stamp && it.binaries.values().all(|it| it.is_file());
    if let Some(built) = entry.load().filter(is_current) {
        return Ok(built.binaries);
    }
    let copy = entry.folder.join("package");
    let _ = fs::remove_dir_all(&copy);
    for (name, path) in names.iter().zip(&paths) {
        files::write(&copy.join(name), files::read(path)?)?;
    }
    let manifest = files::read_text(&folder.join("Cargo.toml"))?;
    if !manifest.contains("[workspace") {
        files::write(&copy.join("Cargo.toml"), manifest + "\n[workspace]\n")?;
    }

    let mut command = cargo::command();
    command.current_dir(&copy).args(["build", "--release", "--bins", "--target-dir=../target"]);
    let Transcript { succeeded, artifacts, errors, log, .. } = Transcript::of(&mut command)?;
    ensure!(succeeded, "cannot build {}:\n{}{log}", shown(&folder), errors.iter().join(""));
    let binaries =
        artifacts.into_iter().filter_map(|it| Some((it.target.name, it.executable?.into())));
    let built = Built { stamp, binaries: binaries.collect() };
    entry.save(&built)?;
    Ok(built.binaries)
}
