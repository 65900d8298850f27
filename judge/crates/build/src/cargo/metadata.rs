//! Cargo's description of a workspace, remembered for as long as nothing that it rests on changes.
//!
//! Asking Cargo reads every manifest, which with a few hundred puzzles takes longer than a build.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Error, Result, anyhow};
use itertools::Itertools;
use judge_host::cache::Entry;
use judge_host::{events, files, shown, stamp, trust};
use serde::{Deserialize, Serialize};

use crate::cargo::{self, Metadata};

#[derive(Serialize, Deserialize)]
struct CachedMetadata {
    stamp: u64,
    metadata: Metadata,
}

impl Metadata {
    /// Of the user's workspace that this manifest belongs to.
    pub fn read(manifest: &Path) -> Result<Self> {
        trust::require(cargo::settings_above(&env::current_dir()?))?;
        trust::require(cargo::settings_above(manifest.parent().unwrap_or(manifest)))?;
        let metadata = remembered_or_asked(manifest)?;
        trust::require([metadata.workspace_root.join("Cargo.toml")])?;
        for folder in beside_packages(&metadata) {
            if folder.join("Cargo.toml").exists() && !folder.join("src").exists() {
                events::warn(format!("{} is left out, since it has no src folder", shown(&folder)));
            }
        }
        Ok(metadata)
    }
}

fn remembered_or_asked(manifest: &Path) -> Result<Metadata> {
    let here = env::current_dir()?;
    let is_cargos = |(name, _): &(OsString, _)| name.as_encoded_bytes().starts_with(b"CARGO");
    let variables = env::vars_os().filter(is_cargos).sorted().collect_vec();
    let entry = Entry::open("workspaces", stamp::digest((manifest, &here, variables))).ok();
    if let Some(CachedMetadata { stamp, metadata }) = entry.as_ref().and_then(Entry::load)
        && stamp == stamp_of(&metadata, &grounds(&metadata, &here))
    {
        return Ok(metadata);
    }

    let started = SystemTime::now();
    let metadata =
        Metadata::ask_cargo(manifest).map_err(|error| naming_stray_folder(manifest, error))?;
    let grounds = grounds(&metadata, &here);
    let record = CachedMetadata { stamp: stamp_of(&metadata, &grounds), metadata };
    if !grounds.iter().any(|path| stamp::has_changed_since(path, started)) {
        // Without the record the next call is only slower.
        let _ = entry.map(|entry| entry.save(&record));
    }
    Ok(record.metadata)
}

/// Manifests, settings, and the folders in which a new file can be a new package or target.
fn grounds(metadata: &Metadata, here: &Path) -> Vec<PathBuf> {
    let root = &metadata.workspace_root;
    let mut paths = cargo::settings_files(here);
    paths.push(root.join("Cargo.toml"));
    for package in &metadata.packages {
        paths
            .extend(["", "Cargo.toml", "src/bin", "tests"].map(|part| package.folder().join(part)));
    }
    let parents = metadata.packages.iter().filter_map(|package| package.folder().parent()).dedup();
    paths.extend(beside_packages(metadata));
    let folders = parents.flat_map(Path::ancestors).filter(|folder| folder.starts_with(root));
    paths.extend(folders.map(Path::to_owned));
    paths
}

/// What else lies in `solvers` and its like. It may become a package.
fn beside_packages(metadata: &Metadata) -> Vec<PathBuf> {
    let packages: HashSet<_> = metadata.packages.iter().map(|package| package.folder()).collect();
    let parents = packages.iter().filter_map(|folder| folder.parent()).unique();
    let parents = parents.filter(|it| it.parent() == Some(&metadata.workspace_root));
    parents.flat_map(files::entries).filter(|it| !packages.contains(&**it)).sorted().collect()
}

fn stamp_of(metadata: &Metadata, grounds: &[PathBuf]) -> u64 {
    // Editors save by replacing a file, which changes its folder, so `src` is not among the grounds.
    let roots = metadata.packages.iter().cartesian_product(["src/main.rs", "src/lib.rs"]);
    let exist = roots.map(|(package, file)| package.folder().join(file).exists()).collect_vec();
    stamp::digest((stamp::of(grounds), exist))
}

/// Cargo's complaint may be about a folder that the pattern in `members` takes for a package.
fn naming_stray_folder(manifest: &Path, error: Error) -> Error {
    let complaint = error.to_string();
    let solvers = manifest.ancestors().flat_map(|above| files::entries(&above.join("solvers")));
    let folders = solvers.filter(|it| it.is_dir());
    let is_named = |folder: &PathBuf| complaint.contains(&folder.join("").display().to_string());
    folders.filter(is_named).find(|it| !it.join("Cargo.toml").exists()).map_or(error, |stray| {
 anyhow!(
            "Cargo takes {} for a package, but there is no Cargo.toml in it\n\
             Move it elsewhere, or add \"solvers/{}\" to `exclude` under [workspace] in the top Cargo.toml.",
            shown(&stray),
            stray.file_name().unwrap_or_default().display(),
        )
    })
}
