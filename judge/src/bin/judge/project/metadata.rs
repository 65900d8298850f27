//! Cargo's description of a workspace, remembered for as long as nothing that it rests on changes.
//!
//! Asking Cargo reads every manifest, which with a few hundred puzzles takes longer than a build.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::cargo::{self, Metadata};
use crate::host::cache::Entry;
use crate::host::{shown, stamp};

#[derive(Serialize, Deserialize)]
struct Record {
    stamp: u64,
    metadata: Metadata,
}

pub(super) fn read(manifest: &Path) -> Result<Metadata> {
    let here = env::current_dir()?;
    let is_cargos = |(name, _): &(OsString, _)| name.as_encoded_bytes().starts_with(b"CARGO");
    let variables = env::vars_os().filter(is_cargos).sorted().collect_vec();
    let entry = Entry::open("workspaces", stamp::digest((manifest, &here, variables))).ok();
    if let Some(Record { stamp, metadata }) = entry.as_ref().and_then(Entry::load)
        && stamp == stamp_of(&metadata, &grounds(&metadata, &here))
    {
        return Ok(metadata);
    }

    let started = SystemTime::now();
    let metadata = Metadata::read(manifest).or_else(|error| {
        name_stray_folder(manifest, &error.to_string())?;
        Err(error)
    })?;
    let grounds = grounds(&metadata, &here);
    let record = Record { stamp: stamp_of(&metadata, &grounds), metadata };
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
    let folders = parents.flat_map(Path::ancestors).filter(|folder| folder.starts_with(root));
    paths.extend(folders.map(Path::to_owned));
    paths
}

fn stamp_of(metadata: &Metadata, grounds: &[PathBuf]) -> u64 {
    // Editors save by replacing a file, which changes its folder, so `src` is not among the grounds.
    let roots = metadata.packages.iter().cartesian_product(["src/main.rs", "src/lib.rs"]);
    let exist = roots.map(|(package, file)| package.folder().join(file).exists()).collect_vec();
    stamp::digest((stamp::of(grounds), exist))
}

/// Fails if Cargo's complaint is about a folder that `solvers/*` takes for a package.
fn name_stray_folder(manifest: &Path, complaint: &str) -> Result<()> {
    let solvers = manifest.ancestors().filter_map(|above| above.join("solvers").read_dir().ok());
    let folders = solvers.flatten().flatten().map(|entry| entry.path()).filter(|it| it.is_dir());
    let strays =
        folders.filter(|folder| !folder.join("Cargo.toml").exists()).sorted().collect_vec();
    if strays.iter().any(|folder| complaint.contains(&*folder.to_string_lossy())) {
        let names = strays.iter().filter_map(|folder| folder.file_name());
        bail!(
            "Cargo takes every folder in solvers for a package, and there is no Cargo.toml in {}\n\
             Move it elsewhere, or add {} to `exclude` under [workspace] in the top Cargo.toml.",
            strays.iter().map(|folder| shown(folder)).join(" or "),
            names.map(|name| format!("\"solvers/{}\"", name.display())).join(", "),
        );
    }
    Ok(())
}
