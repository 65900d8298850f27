//! Calling Cargo, and what it says of a workspace.

mod build;
mod metadata;
mod shortcut;
mod standalone;
mod transcript;

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{PackageId, Target};
use judge_host::{tools, user};
use serde::{Deserialize, Serialize};

pub(super) use self::build::build_traced;
pub use self::build::{Build, Goal, build, build_libraries};
pub use self::standalone::build_standalone;
pub use self::transcript::{Transcript, diagnostics, stop};

const CONFIGURATIONS: [&str; 2] = ["config", "config.toml"];
/// Before Rust 1.78, Cargo refuses our manifests, our flags or a current `Cargo.lock`.
const OLDEST_MINOR_VERSION: u32 = 78;

/// The part of `cargo metadata` that the judge needs, which is read from the cache at every start.
#[derive(Deserialize, Serialize)]
pub struct Metadata {
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    /// The members.
    pub packages: Vec<Package>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Package {
    pub name: String,
    pub id: PackageId,
    pub manifest_path: PathBuf,
    #[serde(flatten)]
    pub release: Release,
    pub features: BTreeMap<String, Vec<String>>,
    pub dependencies: Vec<Declaration>,
    targets: Vec<Target>,
    metadata: serde_json::Value,
}

/// A manifest spells these with hyphens, and `cargo metadata` with underscores.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Release {
    pub version: String,
    #[serde(alias = "rust-version")]
    pub rust_version: Option<String>,
    pub license: Option<String>,
    #[serde(alias = "license-file")]
    pub license_file: Option<PathBuf>,
    pub authors: Vec<String>,
    pub repository: Option<String>,
}

/// A dependency as a manifest states it.
#[derive(Clone, Deserialize, Serialize)]
pub struct Declaration {
    pub name: String,
    #[serde(rename = "req")]
    pub requirement: String,
    /// `None` for an ordinary dependency.
    pub kind: Option<String>,
    pub rename: Option<String>,
    pub path: Option<PathBuf>,
}

/// 63 for `1.63.0`.
pub fn minor_version(version: &str) -> Option<u32> {
    version.strip_prefix("1.")?.split('.').next()?.parse().ok()
}

/// Cargo: the one that started the judge, if one did.
fn executable() -> OsString {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

pub fn is_installed() -> bool {
    tools::find(&executable()).is_some()
}

pub fn command() -> Command {
    let mut command = Command::new(executable());
    command.arg("--color=never").stdin(Stdio::null());
    // `cargo run` describes the judge's package in these, and some build scripts rerun if they change.
    for (name, _) in env::vars_os() {
        let starts_with = |prefix| name.to_string_lossy().starts_with(prefix);
        if starts_with("CARGO_PKG_") || starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// The files outside any package, present or not, that change what Cargo does in `folder`.
fn settings_files(folder: &Path) -> Vec<PathBuf> {
    let usual = || user::home().unwrap_or_default().join(".cargo");
    let home = env::var_os("CARGO_HOME").map_or_else(usual, PathBuf::from);
    let configurations = settings_above(folder).chain(CONFIGURATIONS.map(|name| home.join(name)));
    let manifests = folder.ancestors().map(|above| above.join("Cargo.toml"));
    let tools = ["cargo", "rustc"].into_iter().filter_map(|name| tools::find(name.as_ref()));
    configurations.chain(manifests).chain(tools).chain(tools::rustup_files(folder)).collect()
}

/// The settings, present or not, that Cargo and rustup look for in `folder` and above it.
fn settings_above(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let within = |above: &Path| CONFIGURATIONS.map(|name| above.join(".cargo").join(name));
    folder.ancestors().flat_map(within).chain(tools::rustup_pins(folder))
}

/// Fails if the Cargo that runs in `folder` is too old. Its own complaint would not say so.
fn require_recent(folder: &Path) -> Result<()> {
    let Ok(output) = command().current_dir(folder).arg("--version").output() else { return Ok(()) };
    let reply = String::from_utf8_lossy(&output.stdout);
    let version = reply.split_whitespace().nth(1).unwrap_or_default();
    ensure!(
        minor_version(version).is_none_or(|minor| minor >= OLDEST_MINOR_VERSION),
        "Rust is too old for a workspace: this is Cargo {version}\n\
         Install Rust {} or later from https://rustup.rs, or run `rustup update`.",
        env!("CARGO_PKG_RUST_VERSION")
    );
    Ok(())
}

impl Metadata {
    /// Of the workspace that this manifest belongs to. It needs no network.
    pub fn ask_cargo(manifest: &Path) -> Result<Self> {
        let mut cargo = command();
        cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]);
        let output =
            cargo.arg(manifest).output().context("cannot run cargo; is Rust installed?")?;
        if !output.status.success() {
            require_recent(".".as_ref())?;
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let complaint = complaint.trim_start_matches("error: ");
        ensure!(output.status.success(), "Cargo cannot read the workspace: {complaint}");
        serde_json::from_slice(&output.stdout).context("cannot understand `cargo metadata`")
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest is in a folder")
    }

    /// The binary named after the package, or else its first.
    pub fn solver(&self) -> Result<&Target> {
        let binaries = || self.targets.iter().filter(|target| target.is_bin());
        let solver =
            binaries().find(|target| target.name == self.name).or_else(|| binaries().next());
        solver.with_context(|| format!("{} has no binary", self.name))
    }

    fn is_solver(&self, target: &Target) -> bool {
        target.is_bin() && self.solver().is_ok_and(|solver| solver.name == target.name)
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| target.is_lib() || target.is_rlib())
    }

    pub fn is_puzzle(&self) -> bool {
        self.metadata.get("judge").is_some()
    }

    pub fn has_build_script(&self) -> bool {
        self.targets.iter().any(Target::is_custom_build)
    }

    pub fn has_spec(&self) -> bool {
        self.targets.iter().any(is_spec)
    }
}

fn is_spec(target: &Target) -> bool {
    target.is_test() && target.name == "spec"
}
