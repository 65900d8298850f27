//! Which modules a solver needs.
//!
//! A module is needed when needed code names something in it, or when it holds an `impl` for
//! things that are needed. A `pub use` and the body of a macro count only once they are used, so
//! that a prelude does not drag in the whole library.

use std::collections::{BTreeSet, HashSet};

use super::modules::{Module, ModuleId};
use super::names::Names;
use super::paths::{Path, Role};
use super::source::{Kind, Tokens};

pub fn needed_modules(names: &Names) -> BTreeSet<ModuleId> {
    let tree = names.tree;
    let mut search = Search {
        names,
        needed: BTreeSet::new(),
        unread: Vec::new(),
        mentioned: HashSet::new(),
        dormant: Vec::new(),
    };
    search.need([tree.roots[0]]);
    let subjects: Vec<_> = (0..tree.modules.len()).map(|id| impl_subjects(names, id)).collect();
    loop {
        while let Some(id) = search.unread.pop() {
            search.read_paths(id);
            search.read_methods(id);
            search.read_format_strings(id);
        }
        let woke = search.wake_macros();
        for (id, module) in tree.modules.iter().enumerate() {
            let applies =
                |homes: &BTreeSet<_>| !homes.is_empty() && homes.is_subset(&search.needed);
            let acts = module.outline.acts_unnamed || subjects[id].iter().any(applies);
            if acts && search.needed.contains(&tree.root_of(id)) {
                search.need([id]);
            }
        }
        if !woke && search.unread.is_empty() {
            return search.needed;
        }
    }
}

struct Search<'a> {
    names: &'a Names<'a>,
    needed: BTreeSet<ModuleId>,
    unread: Vec<ModuleId>,
    /// The last segment of every path in needed code.
    mentioned: HashSet<&'a str>,
    /// Paths in the bodies of macros, with the macro's name.
    dormant: Vec<(&'a str, ModuleId, &'a Path)>,
}

impl<'a> Search<'a> {
    fn need(&mut self, modules: impl IntoIterator<Item = ModuleId>) {
        let tree = self.names.tree;
        for id in modules.into_iter().flat_map(|id| tree.ancestry(id)) {
            if self.needed.insert(id) {
                self.unread.push(id);
            }
        }
    }

    fn follow(&mut self, id: ModuleId, path: &'a Path) {
        self.mentioned.insert(path.tail());
        self.need(self.names.resolve(id, path).needs);
    }

    fn read_paths(&mut self, id: ModuleId) {
        let module = &self.names.tree.modules[id];
        for path in &module.paths {
            let mut reexports = module.outline.reexports.iter();
            if let Some(definition) = module.macro_around(path.first) {
                self.dormant.push((&definition.name, id, path));
            } else if !reexports.any(|tokens| tokens.contains(&path.first)) {
                self.follow(id, path);
            } else if path.alias.is_some() {
                // A macro may be called by this other name.
                self.mentioned.insert(path.tail());
            }
        }
    }

    /// A trait that comes in through a glob is used by the names of its methods alone.
    fn read_methods(&mut self, id: ModuleId) {
        let tree = self.names.tree;
        let module = &tree.modules[id];
        let tokens = module.code.iter().cloned().flatten();
        let members = tokens.filter(|&at| matches!(module.source.word_before(at), "." | "::"));
        let members: HashSet<&str> = members.map(|at| module.source.name(at)).collect();
        for declared in tree.modules.iter().flat_map(|it| &it.outline.traits) {
            if declared.members.iter().any(|it| members.contains(&**it)) {
                self.need(self.names.look_up(id, &declared.name, None).needs);
            }
        }
    }

    /// `println!("{LIMIT}")` names something that a glob may have brought in.
    fn read_format_strings(&mut self, id: ModuleId) {
        let module = &self.names.tree.modules[id];
        let tokens = module.code.iter().cloned().flatten();
        for literal in tokens.filter(|&at| module.source.is(at, Kind::Literal)) {
            let placeholders = module.source.word(literal).split('{').skip(1);
            for name in placeholders.filter_map(|rest| rest.split(['}', ':']).next()) {
                let meaning = self.names.look_up(id, name, None);
                if !meaning.homes.is_empty() {
                    self.need(meaning.needs);
                }
            }
        }
    }

    fn wake_macros(&mut self) -> bool {
        let is_called = |(name, ..): &mut (&str, _, _)| self.mentioned.contains(name);
        let awake: Vec<_> = self.dormant.extract_if(.., is_called).collect();
        awake.iter().for_each(|&(_, id, path)| self.follow(id, path));
        !awake.is_empty()
    }
}

/// For each `impl` in a module, written out or made by a macro: where its trait and types are from.
fn impl_subjects(names: &Names, id: ModuleId) -> Vec<BTreeSet<ModuleId>> {
    let tree = names.tree;
    let homes = |id: ModuleId, tokens: &Tokens| -> BTreeSet<ModuleId> {
        let paths = tree.modules[id].paths_in(tokens).iter();
        let paths = paths.filter(|path| path.role == Role::Mention);
        paths.flat_map(|path| names.resolve(id, path).homes).collect()
    };
    let module = &tree.modules[id];
    let mut subjects = Vec::from_iter(module.outline.impl_headers.iter().map(|it| homes(id, it)));
    for call in &module.outline.generators {
        let Some(called) = module.paths_in(call).first() else {
            continue;
        };
        subjects.extend(impl_headers(module, call).map(|header| homes(id, &header)));
        for home in names.resolve(id, called).homes {
            let macros = tree.modules[home].outline.macros.iter();
            for definition in macros.filter(|definition| definition.name == called.tail()) {
                // The `impl`s of a macro that makes a type are taken to be for that type.
                let source = &tree.modules[home].source;
                let makes_type =
                    |at| source.reads(at, &["struct", "$"]) || source.reads(at, &["enum", "$"]);
                if definition.tokens.clone().any(makes_type) {
                    continue;
                }
                let headers = impl_headers(&tree.modules[home], &definition.tokens);
                subjects.extend(headers.map(|header| &homes(home, &header) | &homes(id, call)));
            }
        }
    }
    subjects
}

/// From each `impl` among `tokens` to its body.
fn impl_headers(module: &Module, tokens: &Tokens) -> impl Iterator<Item = Tokens> {
    let (source, end) = (&module.source, tokens.end);
    let starts = tokens.clone().filter(|&at| source.word(at) == "impl");
    starts.filter_map(move |start| Some(start..(start..end).find(|&at| source.word(at) == "{")?))
}
