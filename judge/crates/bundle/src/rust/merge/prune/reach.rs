//! Follows names from the solver to every item that it needs.
//!
//! An item is kept when kept code names it. The body of a macro counts only once the macro is
//! called, and is read as if it stood there. What nobody names, such as an `impl`, is kept by
//! [`super::rules`]. The two take turns until neither finds more.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use super::members::{Members, Usage};
use super::names::{Meaning, Names, Namespace, Start};
use super::rules::Rules;
use super::{Hints, members};
use crate::place::Place;
use crate::rust::crates::CrateId;
use crate::rust::merge::read::calls::macros_behind;
use crate::rust::merge::read::paths::{Path, Role};
use crate::rust::merge::read::source::{Context, Kind};
use crate::rust::merge::read::{EXPANDED_ATTRIBUTES, ItemId, ItemKind, ModuleId};

#[derive(Default)]
pub struct Kept {
    /// For each item.
    pub items: Vec<bool>,
    /// For each crate that is reached, the first line of the user's that leads to it.
    pub needed_at: BTreeMap<CrateId, Place>,
    /// The first procedural macro that kept code calls, with the crate and the place of the call.
    pub procedural: Option<(ItemId, CrateId, Place)>,
}

impl Kept {
    pub fn find(names: &Names, hints: &Hints) -> Self {
        let tree = names.tree;
        let mut walk = Walk {
            names,
            kept: Self { items: vec![false; tree.items.len()], ..Self::default() },
            members: Members::new(tree.crates),
            members_in: BTreeMap::new(),
            unread: VecDeque::new(),
            seen: HashSet::new(),
            calls: BTreeSet::new(),
            has_grown: false,
        };
        hints.names.iter().for_each(|name| walk.members.note_use(0, name, Usage::Any));
        let mut rules = Rules::new(names, hints);
        walk.keep(tree.modules[tree.roots[0]].body);
        loop {
            while let Some((item, call_site)) = walk.unread.pop_front() {
                walk.read(item, call_site);
            }
            walk.has_grown = false;
            rules.apply(&mut walk);
            for (definition, call_site) in walk.calls.clone() {
                let parts = tree.parts(definition).into_iter();
                for part in Vec::from_iter(parts.filter(|&part| walk.kept.items[part])) {
                    walk.schedule(part, call_site);
                }
            }
            if walk.unread.is_empty() && !walk.has_grown {
                return walk.kept;
            }
        }
    }
}

pub struct Walk<'a> {
    names: &'a Names<'a>,
    pub kept: Kept,
    pub members: Members<'a>,
    /// For each module with kept code, the members that this code uses.
    pub members_in: BTreeMap<ModuleId, HashSet<&'a str>>,
    /// Items, each with the module that it is to be read in.
    unread: VecDeque<(ItemId, ModuleId)>,
    seen: HashSet<(ItemId, ModuleId)>,
    /// Macros, each with a module that calls it.
    calls: BTreeSet<(ItemId, ModuleId)>,
    /// Whether this round has kept anything.
    has_grown: bool,
}

impl<'a> Walk<'a> {
    /// Keeps an item and what holds it.
    pub fn keep(&mut self, id: ItemId) {
        let tree = self.names.tree;
        let item = &self.names.tree.items[id];
        if self.kept.items[id] || self.is_procedural(id) {
            return;
        }
        self.kept.items[id] = true;
        self.has_grown = true;
        item.parent.into_iter().for_each(|parent| self.keep(parent));
        if tree.macro_around(id).is_none() {
            self.schedule(id, item.module);
        }
    }

    /// Whether an item is, or only imports, what runs inside the compiler.
    fn is_procedural(&self, id: ItemId) -> bool {
        let tree = self.names.tree;
        let is_procedural = |module| tree.crate_of(module).is_procedural;
        let ItemKind::Import(path) = tree.items[id].kind else {
            return is_procedural(tree.items[id].module);
        };
        let meaning = self.names.resolve(tree.items[id].module, &tree.file(id).paths[path]);
        let homes = meaning.items.iter().map(|&item| tree.items[item].module);
        !meaning.is_foreign() && homes.chain(meaning.modules.iter().copied()).all(is_procedural)
    }

    fn schedule(&mut self, item: ItemId, call_site: ModuleId) {
        if self.seen.insert((item, call_site)) {
            self.unread.push_back((item, call_site));
        }
    }

    fn read(&mut self, id: ItemId, call_site: ModuleId) {
        let tree = self.names.tree;
        let item = &self.names.tree.items[id];
        match item.kind {
            ItemKind::Import(path) => self.follow(id, call_site, &tree.file(id).paths[path]),
            ItemKind::Use | ItemKind::Body => {}
            ItemKind::Declaration(child) => self.keep(tree.modules[child].body),
            _ => {
                tree.own_paths(id).for_each(|path| self.follow(id, call_site, path));
                self.read_tokens(id, call_site);
            }
        }
    }

    /// Keeps what a path of item `id` needs, when that item is read in module `call_site`.
    fn follow(&mut self, id: ItemId, call_site: ModuleId, path: &'a Path) {
        let names = self.names;
        let tree = self.names.tree;
        let home = tree.items[id].module;
        let source = &tree.file(id).source;
        let mut meaning = names.resolve(home, path);
        if call_site != home && source.word_before(path.first) != "$" {
            meaning.add(&names.resolve(call_site, path));
        }
        if path.role == Role::MacroCall && tree.macro_around(id).is_some() {
            // `#[macro_export(local_inner_macros)]`
            meaning.add(&names.look_up(tree.root_of(home), path.head(), Namespace::Macro));
        }
        let place = || source.place_of(path.first);
        if let Start::Site(owner) = names.start(home, path) {
            self.note_need(owner, tree.owner(id), place);
        }
        if path.is_cut_short {
            // In `module::$name`, a macro's caller chooses the item.
            let contents = meaning.modules.iter().flat_map(|&module| tree.contents(module));
            let is_named = |item: &&ItemId| {
                matches!(tree.items[**item].kind, ItemKind::Value) || tree.items[**item].is_type()
            };
            meaning.route.extend(Vec::from_iter(contents.filter(is_named)));
        }
        for item in self.keep_meaning(&meaning) {
            self.note_need(tree.owner(item), tree.owner(id), place);
        }
        if matches!(path.role, Role::MacroCall | Role::Attribute) {
            for &called in &meaning.items {
                self.call(called, (id, call_site), path);
            }
        }
    }

    /// Returns the items that it consists of.
    fn keep_meaning(&mut self, meaning: &Meaning) -> Vec<ItemId> {
        let bodies = meaning.modules.iter().map(|&it| self.names.tree.modules[it].body);
        let items = Vec::from_iter(bodies.chain(&meaning.items | &meaning.route));
        items.iter().for_each(|&item| self.keep(item));
        items
    }

    fn note_need(&mut self, needed: CrateId, user: CrateId, place: impl Fn() -> Place) {
        if needed != user && needed != 0 && !self.kept.needed_at.contains_key(&needed) {
            let is_foreign = self.names.tree.crates[user].is_downloaded();
            let inherited = self.kept.needed_at.get(&user).filter(|_| is_foreign).cloned();
            self.kept.needed_at.insert(needed, inherited.unwrap_or_else(place));
        }
    }

    fn call(&mut self, called: ItemId, (caller, call_site): (ItemId, ModuleId), path: &Path) {
        let names = self.names;
        let tree = self.names.tree;
        let source = &tree.file(caller).source;
        if let ItemKind::ProceduralMacro = tree.items[called].kind {
            let is_expanded = tree.crates[tree.owner(called)].name == "proconio_derive"
                && EXPANDED_ATTRIBUTES.contains(&&*tree.items[called].name);
            if !is_expanded {
                let place = source.place_of(path.first);
                self.kept.procedural.get_or_insert((called, tree.owner(caller), place));
            }
        } else if path.role == Role::MacroCall {
            self.calls.insert((called, call_site));
            self.schedule(called, call_site);
            if !self.takes_member_names(called) {
                return;
            }
            for at in source.inside(path.last + 2).filter(|&at| source.is(at, Kind::Identifier)) {
                self.use_member(call_site, source.name(at), Usage::Any);
                let mut meaning = names.unimported_macro(call_site, source.name(at));
                meaning.add(&names.look_up(call_site, source.name(at), Namespace::Macro));
                self.keep_meaning(&meaning);
                self.calls.extend(meaning.items.iter().map(|&item| (item, call_site)));
            }
        }
    }

    /// Whether a macro may use an argument as the name of a member or of another macro.
    fn takes_member_names(&self, definition: ItemId) -> bool {
        let tree = self.names.tree;
        let mut macros = macros_behind(tree, definition);
        macros.push(definition);
        macros.into_iter().any(|it| {
            let source = &tree.file(it).source;
            let mut variables = tree.items[it].tokens.clone().filter(|&at| source.word(at) == "$");
            variables.any(|at| {
                matches!(source.word_before(at), "fn" | "const" | "." | "::")
                    || source.word(at + 2) == "!"
            })
        })
    }

    fn use_member(&mut self, call_site: ModuleId, name: &'a str, usage: Usage) {
        self.members.note_use(self.names.tree.modules[call_site].owner, name, usage);
        self.members_in.entry(call_site).or_default().insert(name);
    }

    /// Finds what is used without a path: members, and the names in format strings.
    fn read_tokens(&mut self, id: ItemId, call_site: ModuleId) {
        let tree = self.names.tree;
        let item = &self.names.tree.items[id];
        let source = &tree.file(id).source;
        self.members_in.entry(call_site).or_default();
        for at in item.own_tokens() {
            if let Some((name, usage)) = members::used_at(source, at) {
                self.use_member(call_site, name, usage);
            } else if matches!(source.word_before(at), "fn" | "const") && at != item.keyword + 1 {
                self.members.note_definition(tree.modules[call_site].owner, source.name(at));
            } else if source.is(at, Kind::Literal) && source.tokens[at].context != Context::Code {
                let placeholders = source.word(at).split('{').skip(1);
                let placeholders = placeholders.filter_map(|rest| Some(rest.split_once('}')?.0));
                let is_outside = |letter: char| !letter.is_alphanumeric() && letter != '_';
                for name in placeholders.flat_map(|it| it.split(is_outside)) {
                    self.keep_meaning(&self.names.look_up(call_site, name, Namespace::TypeOrValue));
                }
            }
        }
    }
}
