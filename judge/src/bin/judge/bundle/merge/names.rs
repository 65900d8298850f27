//! What a path refers to, as far as that can be told without types or expanding macros.
//!
//! Where the compiler would choose between candidates, this takes them all.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use super::modules::{ModuleId, Tree};
use super::paths::{Path, Role};
use crate::bundle::crates::Dependency;

/// A longer chain of imports of imports is cut short.
const ROUND_LIMIT: usize = 32;

#[derive(Clone, Default, PartialEq)]
pub struct Meaning {
    /// The modules that it names.
    pub modules: BTreeSet<ModuleId>,
    /// The modules that define the other things that it names.
    pub homes: BTreeSet<ModuleId>,
    /// The modules without which it does not resolve.
    pub needs: BTreeSet<ModuleId>,
    is_type: bool,
}

impl Meaning {
    fn module(id: ModuleId) -> Self {
        Self { modules: [id].into(), needs: [id].into(), ..Self::default() }
    }

    fn add_home(&mut self, id: ModuleId) {
        self.homes.insert(id);
        self.needs.insert(id);
    }

    fn add(&mut self, other: &Self) {
        self.modules.extend(&other.modules);
        self.homes.extend(&other.homes);
        self.needs.extend(&other.needs);
        self.is_type |= other.is_type;
    }

    pub fn is_known(&self) -> bool {
        !self.needs.is_empty()
    }
}

/// Where the first segment of a path is looked up.
pub enum Start<'a> {
    Here,
    /// The root of its own crate, which imports in edition 2015 leave unsaid.
    Root,
    /// One of the crates being bundled.
    Library(usize),
    Registry(&'a Dependency),
}

pub struct Names<'a> {
    pub tree: &'a Tree<'a>,
    /// For each module, the paths of its imports and what they mean.
    imports: Vec<Vec<(&'a Path, Meaning)>>,
    /// For each name, the modules that define such a macro and whether they export it.
    macros: HashMap<&'a str, Vec<(ModuleId, bool)>>,
}

impl<'a> Names<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        let (mut imports, mut macros) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (id, module) in tree.modules.iter().enumerate() {
            let paths = module.paths.iter();
            let paths = paths.filter(|path| path.is_in_use() || path.role == Role::ExternCrate);
            imports.push(paths.map(|path| (path, Meaning::default())).collect());
            for definition in &module.outline.macros {
                let homes = macros.entry(definition.name.as_str()).or_default();
                homes.push((id, definition.export.is_some()));
            }
        }
        let mut names = Self { tree, imports, macros };
        // Imports build on each other in any order, even in circles, so repeat until they settle.
        for _ in 0..ROUND_LIMIT {
            let mut changed = false;
            for id in 0..tree.modules.len() {
                for index in 0..names.imports[id].len() {
                    let meaning = names.resolve(id, names.imports[id][index].0);
                    changed |= meaning != names.imports[id][index].1;
                    names.imports[id][index].1 = meaning;
                }
            }
            if !changed {
                break;
            }
        }
        names
    }

    pub fn start(&self, id: ModuleId, path: &Path) -> Start<'a> {
        let (module, root) = (&self.tree.modules[id], self.tree.root_of(id));
        let (owner, head) = (self.tree.crate_of(id), path.head());
        if path.role == Role::ExternCrate {
            return self.external(id, head).unwrap_or(Start::Here);
        }
        let goes_on =
            module.source.word(path.first + 1) == "::" && module.source.word(path.first + 2) != "<";
        if matches!(head, "crate" | "self" | "super")
            || !goes_on && !path.is_in_use() && !path.is_global
        {
            return Start::Here;
        }
        let is_from_root = owner.edition == 2015 && (path.is_global || path.is_in_use());
        // `extern crate a as b;` in the root makes `b` a name in every module.
        let mut externs = self.imports[root].iter().map(|(import, _)| import);
        let renamed = externs.find(|it| it.role == Role::ExternCrate && it.binding() == Some(head));
        let external = self.external(id, renamed.map_or(head, |import| import.head()));
        match external {
            Some(_) if is_from_root && self.hides_crate(root, path) => Start::Root,
            Some(start) if is_from_root || path.is_global || !self.hides_crate(id, path) => start,
            // After `<T>`, a `::` does not begin a path; nor is `std` in the root of a module.
            None if is_from_root && self.look_up(root, head, Some(path)).is_known() => Start::Root,
            _ => Start::Here,
        }
    }

    fn external(&self, id: ModuleId, name: &str) -> Option<Start<'a>> {
        if name == "self" {
            return Some(Start::Library(self.tree.modules[id].owner));
        }
        let dependency = self.tree.crate_of(id).dependencies.get(name)?;
        Some(dependency.library.map_or(Start::Registry(dependency), Start::Library))
    }

    /// Whether a module or type of the same name stands in front of the crate that `path` starts with.
    fn hides_crate(&self, id: ModuleId, path: &Path) -> bool {
        let meaning = self.look_up(id, path.head(), Some(path));
        meaning.is_type || meaning.modules.iter().any(|it| !self.tree.roots.contains(it))
    }

    pub fn resolve(&self, id: ModuleId, path: &Path) -> Meaning {
        let (mut meaning, rest) = match self.start(id, path) {
            Start::Registry(_) => return Meaning::default(),
            Start::Library(owner) => (Meaning::module(self.tree.roots[owner]), &path.segments[1..]),
            Start::Root => (Meaning::module(self.tree.root_of(id)), &path.segments[..]),
            Start::Here => (Meaning::module(id), &path.segments[..]),
        };
        let is_cut_short = self.tree.modules[id].source.reads(path.last + 1, &["::", "$"]);
        for (index, segment) in rest.iter().enumerate() {
            // A variable may share its name with a module; only an import ends in one.
            let may_be_module = index + 1 < rest.len() || path.is_in_use() || is_cut_short;
            for current in std::mem::take(&mut meaning.modules) {
                let found = match segment.as_str() {
                    "crate" => Meaning::module(self.tree.root_of(current)),
                    "self" => Meaning::module(current),
                    "super" => {
                        Meaning::module(self.tree.modules[current].parent.unwrap_or(current))
                    }
                    name => self.search(current, name, Some(path), may_be_module),
                };
                meaning.add(&found);
            }
        }
        if let ([name], Role::MacroCall | Role::Import) = (&path.segments[..], &path.role) {
            let homes = self.macros.get(name.as_str()).into_iter().flatten();
            let seen = homes.filter(|(home, _)| self.tree.sees_macros(id, *home));
            seen.for_each(|(home, _)| meaning.add_home(*home));
            if let Some(library) = self.lender_of_macro(id, name) {
                meaning.add(&self.look_up(self.tree.roots[library], name, None));
            }
        }
        meaning
    }

    /// The library whose `#[macro_use] extern crate` provides a macro.
    pub fn lender_of_macro(&self, id: ModuleId, name: &str) -> Option<usize> {
        let root = &self.tree.modules[self.tree.root_of(id)];
        let items = root.outline.extern_crates.iter();
        let lending = items.filter(|item| {
            super::attributes::find(&root.source, item.start, "macro_use").is_some()
        });
        let paths = lending.flat_map(|item| root.paths_in(item));
        let mut crates = paths.filter(|path| path.role == Role::ExternCrate);
        crates.find_map(|path| match self.external(id, path.head())? {
            Start::Library(owner) => {
                let homes = self.look_up(self.tree.roots[owner], name, None).homes;
                let mut definitions = self.macros.get(name)?.iter();
                definitions
                    .any(|(home, exported)| *exported && homes.contains(home))
                    .then_some(owner)
            }
            _ => None,
        })
    }

    /// What `name` means in a module. An import, `asker`, cannot be its own explanation.
    pub fn look_up(&self, id: ModuleId, name: &str, asker: Option<&Path>) -> Meaning {
        self.search(id, name, asker, true)
    }

    /// Looks in a module and in all that its globs lead to.
    fn search(
        &self,
        id: ModuleId,
        name: &str,
        asker: Option<&Path>,
        may_be_module: bool,
    ) -> Meaning {
        let mut meaning = Meaning::default();
        let mut seen = HashSet::from([id]);
        let mut queue = VecDeque::from([(id, BTreeSet::from([id]))]);
        while let Some((current, route)) = queue.pop_front() {
            let found = self.declared(current, name, asker, may_be_module);
            if found.is_known() {
                meaning.add(&found);
                meaning.needs.extend(&route);
            }
            for (path, target) in &self.imports[current] {
                if path.role == Role::Glob && asker.is_none_or(|it| !std::ptr::eq(it, *path)) {
                    let new = target.modules.iter().filter(|&&next| seen.insert(next));
                    queue.extend(new.map(|&next| (next, &route | &target.needs)));
                }
            }
        }
        meaning
    }

    fn declared(
        &self,
        id: ModuleId,
        name: &str,
        asker: Option<&Path>,
        may_be_module: bool,
    ) -> Meaning {
        let (modules, mut meaning) = (&self.tree.modules, Meaning::default());
        let module = &modules[id];
        meaning.is_type = module.outline.types.contains(name);
        if meaning.is_type || module.outline.values.contains(name) {
            meaning.add_home(id);
        }
        let children = module.children.iter().copied();
        for child in children.filter(|&child| may_be_module && modules[child].name == name) {
            meaning.add(&Meaning::module(child));
        }
        for &(home, exported) in self.macros.get(name).into_iter().flatten() {
            if exported && self.tree.root_of(home) == id {
                meaning.add_home(home);
            }
        }
        for (path, target) in &self.imports[id] {
            let is_asker = asker.is_some_and(|it| std::ptr::eq(it, *path));
            let is_only_module = target.homes.is_empty() && !target.modules.is_empty();
            if path.binding() == Some(name) && !is_asker && (may_be_module || !is_only_module) {
                meaning.add(target);
                meaning.needs.insert(id);
            }
        }
        // The arguments of a macro such as `define_modulus!(Mint, 7)` may be what it defines.
        let mut calls = module.outline.generators.iter();
        if !meaning.is_known()
            && calls.any(|call| {
                module
                    .paths_in(call)
                    .iter()
                    .any(|it| it.segments == [name] && it.role == Role::Mention)
            })
        {
            meaning.add_home(id);
        }
        meaning
    }
}
