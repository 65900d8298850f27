//! The crates behind a solver, as Cargo describes them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::project::cargo::{Declaration, Metadata, Package, Target};
use crate::project::workspace::Workspace;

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

/// `features` and all that they switch on, entries such as `dep:a` and `a/b` included.
fn implied(package: &Package, features: &BTreeSet<String>) -> BTreeSet<String> {
    let mut unread = Vec::from_iter(features.iter().cloned());
    let mut implied = BTreeSet::new();
    while let Some(feature) = unread.pop() {
        if implied.insert(feature.clone()) {
            unread.extend(package.features.get(&feature).into_iter().flatten().cloned());
            unread.extend(feature.split_once('/').map(|(name, _)| name.to_owned()));
        }
    }
    implied.retain(|it| it.contains([':', '/']) || package.features.contains_key(it));
    implied
}

/// The solver, then every library that it can reach by path.
pub fn behind(workspace: &Workspace, package: &Package) -> Result<Vec<Crate>> {
    let mut graph = Graph { packages: workspace.packages.clone(), crates: Vec::new() };
    let program = package.solver()?;
    let defaults = BTreeSet::from(["default".to_owned()]);
    graph.add(package, program, &defaults)?;
    if let Some(library) = package.library() {
        let dependency = Dependency {
            library: Some(graph.add(package, library, &defaults)?),
            ..Dependency::default()
        };
        graph.crates[0].dependencies.insert(library.name.clone(), dependency);
    }
    Ok(graph.crates)
}

struct Graph {
    packages: Vec<Package>,
    crates: Vec<Crate>,
}

impl Graph {
    /// Asks Cargo only about a library that lies outside the workspaces seen so far.
    fn package(&mut self, manifest: &Path) -> Result<Package> {
        let wanted = manifest.canonicalize().ok();
        let is_wanted = |package: &Package| package.manifest_path.canonicalize().ok() == wanted;
        if !self.packages.iter().any(is_wanted) {
            self.packages.extend(Metadata::read(manifest)?.packages);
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
        let features = implied(package, features);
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
                wanted.extend(declaration.uses_default_features.then(|| "default".to_owned()));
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
        let name = declaration.rename.as_ref().unwrap_or(&name).replace('-', "_");
        let dependency = Dependency {
            package: declaration.name.clone(),
            requirement: declaration.requirement.clone(),
            library,
        };
        self.crates[user].dependencies.insert(name, dependency);
        Ok(())
    }
}
