//! Crates from a registry. They are far too large to inline, so the site must have them.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::crates::Dependency;
use super::merge::Place;
use crate::project::cargo::{self, Message};
use crate::sites::Profile;

/// Fails for a crate that the site lacks. Returns a warning for each that it has in another version.
pub fn check(site: &Profile, used: &[(Dependency, Place)]) -> Result<Vec<String>> {
    let offers = site.crates.iter();
    let offers = offers.map(|it| it.split_once('@').unwrap_or((it, ""))).collect_vec();
    let mut warnings = Vec::new();
    for (dependency, place) in used {
        let (title, package) = (&site.title, &dependency.package);
        let is_offered = |(name, _): &&(&str, _)| name.replace('-', "_") == dependency.crate_name();
        let Some((_, version)) = offers.iter().find(is_offered) else {
            bail!(
                "{place}: {title} has no crate `{package}`, \
                 and only libraries that are given by path can be bundled"
            );
        };
        let ours = dependency.requirement.trim_start_matches(['^', '=', '~']);
        if !version.is_empty() && series(ours) != series(version) {
            warnings.push(format!("{title} has {package} {version}; this was judged with {ours}"));
        }
    }
    Ok(warnings)
}

/// What compatible versions share: `1` of 1.2.3, and `0.14` of 0.14.1.
fn series(version: &str) -> Vec<&str> {
    let parts = version.split('.');
    parts.take_while_inclusive(|part| *part == "0").collect()
}

/// The flags that let plain `rustc` link the crates, as Cargo builds them for the solver.
pub fn flags(
    used: &[(Dependency, Place)],
    manifest: &Path,
    rustc: Option<&Path>,
    scratch: &Path,
) -> Result<Vec<OsString>> {
    if used.is_empty() {
        return Ok(Vec::new());
    }
    let mut command = cargo::command();
    command.args(["build", "--release", "--message-format=json", "--manifest-path"]);
    command.arg(manifest);
    if let Some(rustc) = rustc {
        // One compiler cannot link what another has built.
        command.env("RUSTC", rustc).arg("--target-dir").arg(scratch.join("crates"));
    }
    let output = command.output().context("cannot run cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "Cargo cannot build the crates that the bundle needs:\n{complaint}"
    );

    let lines = output.stdout.split(|&byte| byte == b'\n');
    let library = |line| match serde_json::from_slice(line) {
        Ok(Message::CompilerArtifact(artifact)) if !artifact.target.is("bin") => Some(artifact),
        _ => None,
    };
    let libraries = lines.filter_map(library).collect_vec();
    let mut flags = Vec::new();
    for name in used.iter().map(|(dependency, _)| dependency.crate_name()) {
        let library = libraries.iter().rfind(|it| it.target.name == name);
        let file = library.and_then(|library| library.filenames.first());
        let file = file.with_context(|| format!("Cargo built no library named {name}"))?;
        flags.push(joined(&format!("--extern={name}="), file));
    }
    let files = libraries.iter().flat_map(|library| &library.filenames);
    let folders = files.filter_map(|file| file.parent()).unique();
    flags.extend(folders.map(|folder| joined("-Ldependency=", folder)));
    Ok(flags)
}

fn joined(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}
