//! Makes a module's paths mean what they meant before its crate became a module.
//!
//! Every path that is rewritten starts at `crate::`, the one form that all editions read alike.
//! An exported macro stays exported, since edition 2015 has no other way to give it a path. That
//! puts it in the root of the bundle, so it takes its library's name as a prefix.

use itertools::Itertools;

use super::Plan;
use super::attributes;
use super::edits::Edits;
use super::modules::{Module, ModuleId};
use super::names::Start;
use super::paths::{Path, Role};
use super::source::Tokens;

pub fn relocate(plan: &Plan, id: ModuleId, edits: &mut Edits) {
    let module = &plan.names.tree.modules[id];
    let relocator = Relocator { plan, id, module };
    for item in &module.outline.reexports {
        relocator.prune_reexport(item, edits);
    }
    for item in &module.outline.extern_crates {
        relocator.replace_extern_crate(item, edits);
    }
    for path in module.paths.iter().filter(|it| it.role != Role::ExternCrate) {
        let Some(head) = relocator.head(path) else {
            continue;
        };
        edits.replace(path.first - usize::from(path.is_global)..path.first + 1, &head);
        if let Some(name) = lost_name(path, &head) {
            edits.insert_after(path.last, format!(" as {name}"));
        }
    }
    for definition in &module.outline.macros {
        if let Some(export) = definition.export.clone().filter(|_| module.owner != 0) {
            // Without `local_inner_macros`, whose work the rewritten paths do.
            edits.replace(export, "#[macro_export]");
            let name = plan.macro_name(module.owner, &definition.name);
            edits.replace(definition.name_token..definition.name_token + 1, name);
        }
    }
}

/// The name that an import must now spell out, because its only segment has changed.
fn lost_name<'a>(path: &'a Path, head: &str) -> Option<&'a str> {
    let is_bare = path.segments.len() == 1 && path.alias.is_none();
    let is_lost = is_bare && head.rsplit("::").next() != Some(path.head());
    path.binding().filter(|_| is_lost)
}

struct Relocator<'a> {
    plan: &'a Plan<'a>,
    id: ModuleId,
    module: &'a Module,
}

impl Relocator<'_> {
    /// What the first segment of a path becomes, if it has to change.
    fn head(&self, path: &Path) -> Option<String> {
        let (plan, source) = (self.plan, &self.module.source);
        let (word, own_root) = (source.word(path.first), plan.root(self.module.owner));
        match plan.names.start(self.id, path) {
            Start::Library(owner) => Some(plan.root(owner)),
            Start::Root => Some(format!("{own_root}::{word}")),
            Start::Registry(dependency) => {
                let name = dependency.crate_name();
                (name != word).then(|| format!("::{name}"))
            }
            Start::Here if word == "crate" => self.own_crate(path.first, own_root),
            Start::Here => self.bare_macro(path).or_else(|| {
                // In edition 2015 an import starts at the root unless it says otherwise.
                let is_relative = plan.editions.contains(&2015)
                    && path.is_in_use()
                    && !path.is_global
                    && self.id != plan.names.tree.roots[0]
                    && plan.names.look_up(self.id, path.head(), Some(path)).is_known();
                is_relative.then(|| format!("self::{word}"))
            }),
        }
    }

    fn own_crate(&self, token: usize, root: String) -> Option<String> {
        let source = &self.module.source;
        let definition = self.module.macro_around(token);
        // There, `crate` without a `$` means the crate of whoever calls.
        let is_callers =
            source.word_before(token) != "$" && definition.is_some_and(|it| it.export.is_some());
        if self.module.owner == 0 || is_callers {
            None
        } else if source.reads(token.saturating_sub(2), &["pub", "(", "crate", ")"]) {
            // Were the solver to see it, it could win over a method of the solver's own.
            Some(format!("in {root}"))
        } else {
            Some(root)
        }
    }

    /// A macro that is named without a path finds its definition by its position in the text.
    fn bare_macro(&self, path: &Path) -> Option<String> {
        let ([name], Role::MacroCall | Role::Import) = (&path.segments[..], &path.role) else {
            return None;
        };
        let (plan, owner) = (self.plan, self.module.owner);
        let tree = plan.names.tree;
        let named = |owner| tree.macros(owner).filter(|(_, it)| it.name == *name);
        let is_in_macro = self.module.macro_around(path.first).is_some();
        let is_seen = |home| tree.sees_macros(self.id, home);
        let is_exported = || named(owner).any(|(_, it)| it.export.is_some());
        let exported = || format!("crate::{}", plan.macro_name(owner, name));

        if named(owner).any(|(home, it)| is_seen(home) && (it.export.is_none() || owner == 0)) {
            return None;
        }
        if owner != 0
            && is_exported()
            && (is_in_macro || named(owner).any(|(home, _)| is_seen(home)))
        {
            return Some(exported());
        }
        if path.role == Role::Import {
            return None;
        }
        let is_imported = || {
            let homes = plan.names.look_up(self.id, name, None).homes;
            let mut macros = homes.iter().flat_map(|&it| &tree.modules[it].outline.macros);
            macros.any(|definition| definition.name == *name)
        };
        if let Some(lender) = plan.names.lender_of_macro(self.id, name).filter(|_| !is_imported()) {
            return Some(format!("{}::{name}", plan.root(lender)));
        }
        // Libraries come after the solver in the text, where its own `println!` would capture theirs.
        let is_captured =
            owner != 0 && named(0).any(|(home, _)| tree.sees_macros(tree.roots[0], home));
        is_captured.then(|| format!("{}::{name}", if is_imported() { "self" } else { "::std" }))
    }

    /// Drops the parts of a `pub use` that lead to modules which are left out.
    fn prune_reexport(&self, item: &Tokens, edits: &mut Edits) {
        let source = &self.module.source;
        let paths = self.module.paths_in(item).iter().filter(|path| path.is_in_use());
        let (kept, dropped): (Vec<_>, Vec<_>) =
            paths.partition(|path| self.plan.resolves(self.id, path));
        if dropped.is_empty() {
            return;
        }
        let keyword = item.clone().find(|&at| source.word(at) == "use");
        match (keyword, kept.iter().map(|path| self.spell(path)).join(", ")) {
            (Some(keyword), one) if kept.len() == 1 => {
                edits.replace(keyword + 1..item.end - 1, one)
            }
            (Some(keyword), several) if kept.len() > 1 => {
                edits.replace(keyword + 1..item.end - 1, format!("{{{several}}}"));
            }
            _ => edits.remove_item(item.clone()),
        }
    }

    /// One import in full, as it reads in the bundle.
    fn spell(&self, path: &Path) -> String {
        let colons = if path.is_global { "::" } else { "" };
        let head = self.head(path).unwrap_or(format!("{colons}{}", identifier(path.head())));
        let rest = path.segments[1..].iter().map(|it| format!("::{}", identifier(it)));
        let ending = match path.alias.as_deref().or(lost_name(path, &head)) {
            Some(alias) => format!(" as {}", identifier(alias)),
            None if path.role == Role::Glob => "::*".to_owned(),
            None => String::new(),
        };
        format!("{head}{}{ending}", rest.format(""))
    }

    fn replace_extern_crate(&self, item: &Tokens, edits: &mut Edits) {
        let (plan, source) = (self.plan, &self.module.source);
        let Some(path) = self.module.paths_in(item).last() else {
            return;
        };
        let (keyword, head) = match plan.names.start(self.id, path) {
            Start::Library(owner) => ("use", plan.root(owner)),
            Start::Registry(dependency) => ("extern crate", dependency.crate_name()),
            Start::Here | Start::Root => return,
        };
        let binding = format!("crate::{}", path.binding().unwrap_or_default());
        if self.id == plan.names.tree.roots[0] && binding == head {
            // The library's module is already there under this name.
            return edits.remove_item(item.clone());
        }
        let alias = lost_name(path, &head).map(|name| format!(" as {name}"));
        let text = format!("{keyword} {head}{}", alias.unwrap_or_default());
        edits.replace(path.first - 2..path.first + 1, text);
        if let ("use", Some(attribute)) =
            (keyword, attributes::find(source, item.start, "macro_use"))
        {
            edits.remove_attribute(attribute.tokens);
        }
    }
}

/// A name as it must be written: `r#match` for `match`.
fn identifier(name: &str) -> String {
    let is_plain = matches!(name, "crate" | "self" | "super" | "_")
        || syn::parse_str::<syn::Ident>(name).is_ok();
    format!("{}{name}", if is_plain { "" } else { "r#" })
}
