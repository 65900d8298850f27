//! Turns a solver and its libraries into the text of one file.
//!
//! [`modules`] loads the code, [`names`] works out what its paths mean and [`reach`] which modules
//! are needed. [`relocate`] and [`detach`] then say what has to change, and [`layout`] writes it.

mod attributes;
mod detach;
mod edits;
mod layout;
mod modules;
mod names;
mod outline;
mod paths;
mod reach;
mod relocate;
mod source;
mod text;

use std::collections::BTreeSet;
use std::thread;

use anyhow::Result;

use self::modules::{ModuleId, Tree};
use self::names::{Names, Start};
use self::paths::{Path, Role};
pub use self::source::Place;
pub use self::text::Text;
use super::crates::{Crate, Dependency};

/// For a parser that recurses once for each operator of a long expression.
const STACK_SIZE: usize = 256 << 20;

#[derive(Clone, Copy)]
pub enum Selection {
    Reached,
    /// Every module, for when macros hide what is reached.
    Everything,
}

pub struct Merged {
    pub text: Text,
    /// Positions of the crates that went in.
    pub crates: BTreeSet<usize>,
    /// Each crate that cannot go in, with the first place that names it.
    pub outside: Vec<(Dependency, Place)>,
}

/// Merges `crates`, of which the solver is the first, into a file that is meant for `editions`.
pub fn merge(crates: &[Crate], editions: &[u16], selection: Selection) -> Result<Merged> {
    let work = || {
        let tree = Tree::load(crates)?;
        let names = Names::new(&tree);
        let kept = match selection {
            Selection::Reached => reach::needed_modules(&names),
            Selection::Everything => (0..tree.modules.len()).collect(),
        };
        let plan = Plan { module_names: module_names(&tree), names: &names, kept, editions };
        let outside = plan.outside_crates();
        Ok(Merged {
            text: layout::lay_out(&plan, outside.iter().map(|(it, _)| it.crate_name()))?,
            crates: plan.kept.iter().map(|&id| tree.modules[id].owner).collect(),
            outside,
        })
    };
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_SIZE);
        let result = worker.spawn_scoped(scope, work)?.join();
        result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// What goes into the bundle, and under which names.
struct Plan<'a> {
    names: &'a Names<'a>,
    kept: BTreeSet<ModuleId>,
    /// For each crate, the module that it becomes.
    module_names: Vec<String>,
    editions: &'a [u16],
}

impl Plan<'_> {
    /// The path of a crate's root in the bundle.
    fn root(&self, owner: usize) -> String {
        match owner {
            0 => "crate".to_owned(),
            _ => format!("crate::{}", self.module_names[owner]),
        }
    }

    fn macro_name(&self, owner: usize, name: &str) -> String {
        format!("{}_{name}", self.module_names[owner])
    }

    /// Whether all that a path needs is in the bundle.
    fn resolves(&self, id: ModuleId, path: &Path) -> bool {
        self.names.resolve(id, path).needs.is_subset(&self.kept)
    }

    fn outside_crates(&self) -> Vec<(Dependency, Place)> {
        let mut found: Vec<(Dependency, Place)> = Vec::new();
        for &id in &self.kept {
            let module = &self.names.tree.modules[id];
            for path in &module.paths {
                if let Start::Registry(dependency) = self.names.start(id, path)
                    && found.iter().all(|(it, _)| it.package != dependency.package)
                {
                    let offset = module.source.tokens[path.first].bytes.start;
                    found.push((dependency.clone(), module.source.place(offset)));
                }
            }
        }
        found
    }
}

/// Each library's own name, unless the root of the solver or another library has taken it.
fn module_names(tree: &Tree) -> Vec<String> {
    let root = &tree.modules[tree.roots[0]];
    let imports = root.paths.iter().filter(|path| path.role == Role::Import);
    let children = root.children.iter().map(|&id| &tree.modules[id].name);
    let mut taken: BTreeSet<String> = children.chain(&root.outline.types).cloned().collect();
    taken.extend(imports.filter_map(Path::binding).map(str::to_owned));
    taken.extend(["std", "core", "alloc"].map(str::to_owned));
    let mut names = vec![String::new()];
    for library in &tree.crates[1..] {
        let mut name = library.name.clone();
        while !taken.insert(name.clone()) {
            name += "_lib";
        }
        names.push(name);
    }
    names
}

#[cfg(test)]
mod tests;
