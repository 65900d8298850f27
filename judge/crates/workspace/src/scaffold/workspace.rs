//! A workspace that stands alone. For Rust it gets its own copies of `algo` and of the judge's library.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use judge_build::Language;
use judge_core::settings::WorkspaceSettings;
use judge_host::{events, files};
use toml_edit::{Item, Value};

use super::{TEMPLATE_NAME, built_in};
use crate::release::{self, Files, ORIGINALS};
use crate::{Workspace, manifest};

const README: &str = include_str!("../../templates/without-cargo/README.md");
const SETTINGS: &str = include_str!("../../templates/without-cargo/judge.toml");
/// The files that make a folder a workspace.
const MARKERS: [&str; 2] = [manifest::CARGO, WorkspaceSettings::FILE_NAME];
/// What a workspace in any language has.
const COMMON: [&str; 3] = [".gitattributes", ".gitignore", "cases/.gitkeep"];

/// Fills an empty folder. An interrupted run leaves no workspace, and running it again finishes
/// the job.
pub fn create_workspace(folder: &Path, language: &Language) -> Result<()> {
    let shown = folder.display();
    for marker in MARKERS {
        ensure!(!folder.join(marker).exists(), "{shown} already has a {marker}");
    }
    let contents = if language.is_rust() { for_rust()? } else { without_cargo(language) };
    for existing in files::files_below(folder)? {
        let is_ours =
            |ours: &Vec<u8>| fs::read(folder.join(&existing)).is_ok_and(|theirs| theirs == *ours);
        ensure!(
            contents.get(&existing).is_some_and(is_ours),
            "{shown} is not empty: it holds {}",
            existing.display()
        );
    }
    write_missing(folder, contents)
}

/// Adds what a workspace needs for its first solver in this language.
pub(super) fn make_room_for(workspace: &Workspace, language: &Language) -> Result<()> {
    let root = &workspace.root;
    if language.is_rust() && !workspace.has_crates() {
        write_missing(root, for_rust()?)?;
        events::note("For Rust, the workspace now has a Cargo.toml, solvers/algo and judge.");
    } else if !language.is_rust() && workspace.has_crates() {
        narrow_members(&root.join(manifest::CARGO))?;
        if !root.join(WorkspaceSettings::FILE_NAME).exists() {
            write_missing(root, with_library("rust"))?;
        }
    }
    Ok(())
}

fn for_rust() -> Result<Files> {
    let mut contents = release::current();
    contents.insert(ORIGINALS.into(), release::pack(&contents)?);
    Ok(contents)
}

fn without_cargo(language: &Language) -> Files {
    let mut contents = release::current();
    contents.retain(|path, _| COMMON.iter().any(|common| path == Path::new(common)));
    contents.insert("README.md".into(), README.into());
    let template = Path::new("solvers").join(TEMPLATE_NAME).join(built_in::main_file(language));
    contents.insert(template, built_in::source(language, None).into());
    contents.extend(with_library(&language.name));
    contents
}

fn with_library(language: &str) -> Files {
    let settings = SETTINGS.replace("\"\"", &Value::from(language).to_string());
    [
        (WorkspaceSettings::FILE_NAME.into(), settings.into()),
        ("library/.gitkeep".into(), Vec::new()),
    ]
    .into()
}

/// The user's own files stay, such as a `.gitignore`. A marker comes last.
fn write_missing(folder: &Path, mut contents: Files) -> Result<()> {
    let markers = MARKERS.map(|marker| contents.remove_entry(Path::new(marker)));
    let all = contents.into_iter().chain(markers.into_iter().flatten());
    let mut missing = all.filter(|(path, _)| !folder.join(path).exists());
    missing.try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
}

/// Under `solvers/*`, Cargo would refuse the whole workspace for a folder that is no crate.
fn narrow_members(path: &Path) -> Result<()> {
    let mut manifest = manifest::read(path)?;
    let members =
        manifest.get_mut("workspace").and_then(|it| it.as_table_like_mut()?.get_mut("members"));
    let Some(members) = members.and_then(Item::as_array_mut) else { return Ok(()) };
    let Some(index) = members.iter().position(|it| it.as_str() == Some("solvers/*")) else {
        return Ok(());
    };
    members.replace(index, "solvers/*/src/..");
    events::note("Cargo.toml now takes only those folders in solvers that have a src.");
    files::write(path, manifest.to_string())
}
