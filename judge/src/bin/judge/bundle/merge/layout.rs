//! Writes the bundle out: the solver, then each library as a module.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use super::edits::{Edits, Replacement};
use super::modules::ModuleId;
use super::paths::{Path, Role};
use super::text::Text;
use super::{Plan, attributes, detach, relocate};

pub fn lay_out(plan: &Plan, registry_crates: impl Iterator<Item = String>) -> Result<Text> {
    let tree = plan.names.tree;
    let mut text = Text::default();
    write_body(plan, tree.roots[0], &mut text)?;
    text.end_line();
    for name in undeclared_crates(plan, registry_crates) {
        text.write(&format!("\nextern crate {name};\n"));
    }
    for (owner, &root) in tree.roots.iter().enumerate().skip(1) {
        if plan.kept.contains(&root) {
            text.write(&format!("\n#[allow(unused)]\npub mod {}", plan.module_names[owner]));
            write_block(plan, root, &mut text)?;
            text.end_line();
        }
    }
    Ok(text)
}

/// Crates that the root of the bundle has to declare, and that the solver does not.
fn undeclared_crates(
    plan: &Plan,
    registry_crates: impl Iterator<Item = String>,
) -> BTreeSet<String> {
    let tree = plan.names.tree;
    let paths = || plan.kept.iter().flat_map(|&id| &tree.modules[id].paths);
    let mut crates = BTreeSet::new();
    if paths().any(|path| path.role == Role::ExternCrate && path.head() == "alloc") {
        crates.insert("alloc".to_owned());
    }
    if plan.editions.contains(&2015) {
        crates.extend(registry_crates);
        if paths().any(|path| path.head() == "core" && (path.is_in_use() || path.is_global)) {
            crates.insert("core".to_owned());
        }
    }
    let root = &tree.modules[tree.roots[0]];
    for name in root.paths.iter().filter_map(Path::binding) {
        crates.remove(name);
    }
    for &child in &root.children {
        crates.remove(&tree.modules[child].name);
    }
    crates
}

/// A module that had a file of its own, in braces. Indenting it would add a fifth to the size.
fn write_block(plan: &Plan, id: ModuleId, text: &mut Text) -> Result<()> {
    text.write(" {\n");
    write_body(plan, id, text)?;
    text.end_line();
    let tree = plan.names.tree;
    if tree.modules[id].parent.is_none() {
        let owner = tree.modules[id].owner;
        let macros = tree.macros(owner);
        let exported = macros.filter(|(home, it)| it.export.is_some() && plan.kept.contains(home));
        for name in exported.map(|(_, definition)| &definition.name).unique() {
            text.write(&format!("pub use crate::{} as {name};\n", plan.macro_name(owner, name)));
        }
    }
    text.write("}");
    Ok(())
}

fn write_body(plan: &Plan, id: ModuleId, text: &mut Text) -> Result<()> {
    let tree = plan.names.tree;
    let module = &tree.modules[id];
    let source = &module.source;
    let mut edits = Edits::new(source);
    relocate::relocate(plan, id, &mut edits);
    detach::detach(plan, id, &mut edits)?;
    for &child in &module.children {
        let declaration = tree.modules[child].declaration.clone();
        if !plan.kept.contains(&child) {
            edits.remove_item(declaration);
            continue;
        }
        if let Some(attribute) = attributes::find(source, declaration.start, "path") {
            edits.remove_attribute(attribute.tokens);
        }
        let bytes = match tree.modules[child].is_inline {
            true => extent(plan, child),
            false => source.bytes_of(declaration.end - 1..declaration.end),
        };
        edits.splice(bytes, Replacement::Module(child));
    }

    let Range { mut start, end } = extent(plan, id);
    for (bytes, replacement) in edits.finish() {
        text.copy(source, start..bytes.start);
        match replacement {
            Replacement::Text(words) => text.substitute(&words, source.place(bytes.start)),
            Replacement::Module(child) if tree.modules[child].is_inline => {
                write_body(plan, child, text)?
            }
            Replacement::Module(child) => write_block(plan, child, text)?,
        }
        start = bytes.end;
    }
    text.copy(source, start..end);
    Ok(())
}

/// The bytes of a module's body, with the comments at either end.
fn extent(plan: &Plan, id: ModuleId) -> Range<usize> {
    let module = &plan.names.tree.modules[id];
    let (tokens, body) = (&module.source.tokens, &module.body);
    match module.is_inline {
        true => tokens[body.start - 1].bytes.end..tokens[body.end].bytes.start,
        false => 0..module.source.text.len(),
    }
}
