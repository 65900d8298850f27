//! The crates behind a solver, as Cargo describes them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::workspace::cargo;

/// The solver, or a library on this machine that it depends on.
#[derive(Default)]
pub struct Crate {
    pub name: String,
    /// Its `main.rs` or `lib.rs`.
    pub root: PathBuf,
    pub edition: u16,
    pub rust_version: Option<String>,
    /// Those that are on.
    pub features: BTreeSet<String>,
    /// By the name that its code uses.
    pub dependencies: BTreeMap<String, Dependency>,
}

#[derive(Clone, Default)]
pub struct Dependency {
    pub package: String,
    /// The version asked for, such as `^0.14`.
    pub requirement: String,
    /// Its position among the crates; `None` if it is from a registry or is a procedural macro.
    pub library: Option<usize>,
}

impl Dependency {
    pub fn crate_name(&self) -> String {
        self.package.replace('-', "_")
    }
}

#[derive(Clone, Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    rust_version: Option<String>,
    features: BTreeMap<String, Vec<String>>,
    targets: Vec<Target>,
    dependencies: Vec<Declaration>,
}

#[derive(Clone, Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
    edition: String,
}

#[derive(Clone, Deserialize)]
struct Declaration {
    name: String,
    req: String,
    /// `None` for an ordinary dependency.
    kind: Option<String>,
    rename: Option<String>,
    path: Option<PathBuf>,
    optional: bool,
    features: Vec<String>,
    uses_default_features: bool,
}

impl Package {
    fn library(&self) -> Option<&Target> {
        let is_library = |kind: &String| kind == "lib" || kind == "rlib";
        self.targets
            .iter()
            .find(|it| it.kind.iter().any(is_library))
    }

    fn program(&self) -> Option<&Target> {
        let programs = || self.targets.iter().filter(|it| it.kind == ["bin"]);
        programs()
            .find(|it| it.name == self.name)
            .or(programs().next())
    }

    /// `features` and all that they switch on, entries such as `dep:a` and `a/b` included.
    fn implied(&self, features: &BTreeSet<String>) -> BTreeSet<String> {
        let mut unread = Vec::from_iter(features.iter().cloned());
        let mut implied = BTreeSet::new();
        while let Some(feature) = unread.pop() {
            if implied.insert(feature.clone()) {
                unread.extend(self.features.get(&feature).into_iter().flatten().cloned());
                unread.extend(feature.split_once('/').map(|(name, _)| name.to_owned()));
            }
        }
        implied.retain(|it| it.contains([':', '/']) || self.features.contains_key(it));
        implied
    }
}

pub struct Project {
    /// The solver, then every library that it can reach by path.
    pub crates: Vec<Crate>,
    /// Where Cargo puts what it builds.
    pub target_folder: PathBuf,
}

pub fn behind(manifest: &Path) -> Result<Project> {
    let mut graph = Graph::default();
    let package = graph.package(manifest)?;
    let program = package.program().context("the puzzle has no program")?;
    let defaults = BTreeSet::from(["default".to_owned()]);
    graph.add(&package, program, &defaults)?;
    if let Some(library) = package.library() {
        let dependency = Dependency {
            library: Some(graph.add(&package, library, &defaults)?),
            ..Dependency::default()
        };
        graph.crates[0]
            .dependencies
            .insert(library.name.clone(), dependency);
    }
    Ok(Project {
        crates: graph.crates,
        target_folder: graph.target_folders.swap_remove(0),
    })
}

#[derive(Default)]
struct Graph {
    packages: Vec<Package>,
    /// One for each workspace that was read, the solver's first.
    target_folders: Vec<PathBuf>,
    crates: Vec<Crate>,
}

impl Graph {
    /// Asks Cargo once for each workspace, and never in a way that needs the network.
    fn package(&mut self, manifest: &Path) -> Result<Package> {
        #[derive(Deserialize)]
        struct Metadata {
            packages: Vec<Package>,
            target_directory: PathBuf,
        }

        let wanted = manifest.canonicalize().ok();
        let is_wanted = |package: &Package| package.manifest_path.canonicalize().ok() == wanted;
        if !self.packages.iter().any(is_wanted) {
            let mut command = cargo();
            command.args([
                "metadata",
                "--no-deps",
                "--format-version=1",
                "--manifest-path",
            ]);
            let output = command.arg(manifest).output().context("cannot run Cargo")?;
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(output.status.success(), "{}", complaint.trim());
            let metadata: Metadata = serde_json::from_slice(&output.stdout)?;
            self.packages.extend(metadata.packages);
            self.target_folders.push(metadata.target_directory);
        }
        let package = self.packages.iter().find(|it| is_wanted(it)).cloned();
        package.with_context(|| format!("{} is not a package", manifest.display()))
    }

    /// Adds a crate, or more features to one that is there, and returns its position.
    fn add(
        &mut self,
        package: &Package,
        target: &Target,
        features: &BTreeSet<String>,
    ) -> Result<usize> {
        let features = package.implied(features);
        let known = self.crates.iter().position(|it| it.root == target.src_path);
        let index = match known {
            Some(index) if features.is_subset(&self.crates[index].features) => return Ok(index),
            Some(index) => index,
            None => {
                self.crates.push(Crate {
                    name: target.name.replace('-', "_"),
                    root: target.src_path.clone(),
                    edition: target.edition.parse()?,
                    rust_version: package.rust_version.clone(),
                    ..Crate::default()
                });
                self.crates.len() - 1
            }
        };
        self.crates[index].features.extend(features);
        let features = self.crates[index].features.clone();
        for declaration in package.dependencies.iter().filter(|it| it.kind.is_none()) {
            let key = declaration.rename.as_ref().unwrap_or(&declaration.name);
            let passed_on = features.iter().filter_map(|it| it.split_once('/'));
            let passed_on = passed_on.filter(|(name, _)| name.trim_end_matches('?') == key);
            let is_on = features.contains(&format!("dep:{key}"))
                || passed_on.clone().any(|(name, _)| name == key);
            if is_on || !declaration.optional {
                let mut wanted = BTreeSet::from_iter(declaration.features.iter().cloned());
                wanted.extend(passed_on.map(|(_, feature)| feature.to_owned()));
                wanted.extend(
                    declaration
                        .uses_default_features
                        .then(|| "default".to_owned()),
                );
                self.link(index, declaration, &wanted)?;
            }
        }
        Ok(index)
    }

    fn link(
        &mut self,
        user: usize,
        declaration: &Declaration,
        features: &BTreeSet<String>,
    ) -> Result<()> {
        let mut name = declaration.name.clone();
        let mut library = None;
        if let Some(folder) = &declaration.path {
            let package = self.package(&folder.join("Cargo.toml"))?;
            if let Some(target) = package.library() {
                name.clone_from(&target.name);
                library = Some(self.add(&package, target, features)?);
            }
        }
        let name = declaration
            .rename
            .as_ref()
            .unwrap_or(&name)
            .replace('-', "_");
        let dependency = Dependency {
            package: declaration.name.clone(),
            requirement: declaration.req.clone(),
            library,
        };
        self.crates[user].dependencies.insert(name, dependency);
        Ok(())
    }
}
