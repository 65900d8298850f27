//! What one module declares, read from its syntax tree.

use std::collections::{BTreeSet, HashSet};

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item, ItemMod, Stmt, TraitItem, Visibility};

use super::attributes;
use super::source::{Source, Tokens};

pub struct Trait {
    pub name: String,
    pub members: Vec<String>,
}

pub struct Macro {
    pub name: String,
    pub name_token: usize,
    pub tokens: Tokens,
    /// Its `#[macro_export]`.
    pub export: Option<Tokens>,
}

/// Items inside functions count as the module's own, which at worst keeps a little too much.
#[derive(Default)]
pub struct Outline {
    pub types: HashSet<String>,
    pub values: HashSet<String>,
    pub traits: Vec<Trait>,
    pub macros: Vec<Macro>,
    /// Calls of macros that stand where an item would, and so may define anything.
    pub generators: Vec<Tokens>,
    /// The `Trait for Type` of each `impl`.
    pub impl_headers: Vec<Tokens>,
    /// Each `pub use`, whole.
    pub reexports: Vec<Tokens>,
    pub extern_crates: Vec<Tokens>,
    /// Tests, and code for features that are off.
    pub excluded: Vec<Tokens>,
    /// Whether an item has its effect without being named, as an allocator does.
    pub acts_unnamed: bool,
}

/// The outline of a module's `items`, and the modules declared among them.
pub fn read<'a>(
    source: &'a Source,
    features: &'a BTreeSet<String>,
    items: &'a [Item],
) -> (Outline, Vec<&'a ItemMod>) {
    let mut reader = Reader { source, features, outline: Outline::default(), modules: Vec::new() };
    items.iter().for_each(|item| reader.visit_item(item));
    (reader.outline, reader.modules)
}

struct Reader<'a> {
    source: &'a Source,
    features: &'a BTreeSet<String>,
    outline: Outline,
    modules: Vec<&'a ItemMod>,
}

fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}

impl<'a> Reader<'a> {
    /// The node's tokens, unless an attribute excludes it.
    fn admit(&mut self, node: &impl Spanned) -> Option<Tokens> {
        let tokens = self.source.tokens_of(node);
        let mut attributes = attributes::starting_at(self.source, tokens.start);
        if attributes.any(|attribute| attribute.excludes(self.source, self.features)) {
            self.outline.excluded.push(tokens);
            return None;
        }
        Some(tokens)
    }

    fn note(&mut self, item: &'a Item, tokens: Tokens) {
        let (source, outline) = (self.source, &mut self.outline);
        let mut attributes = attributes::starting_at(source, tokens.start);
        outline.acts_unnamed |= attributes.any(|attribute| {
            let words = ["global_allocator", "no_mangle", "export_name", "used"];
            words.iter().any(|word| attribute.mentions(source, word))
        });
        match item {
            Item::Const(item) => outline.values.extend([name(&item.ident)]),
            Item::Static(item) => outline.values.extend([name(&item.ident)]),
            Item::Fn(item) => outline.values.extend([name(&item.sig.ident)]),
            Item::Enum(item) => {
                outline.types.insert(name(&item.ident));
                // A glob can import these.
                let variants = item.variants.iter().map(|variant| name(&variant.ident));
                outline.values.extend(variants);
            }
            Item::Struct(item) => outline.types.extend([name(&item.ident)]),
            Item::Type(item) => outline.types.extend([name(&item.ident)]),
            Item::Union(item) => outline.types.extend([name(&item.ident)]),
            Item::Trait(item) => {
                let members = item.items.iter().filter_map(|member| match member {
                    TraitItem::Fn(member) => Some(name(&member.sig.ident)),
                    TraitItem::Const(member) => Some(name(&member.ident)),
                    _ => None,
                });
                outline.types.insert(name(&item.ident));
                outline.traits.push(Trait { name: name(&item.ident), members: members.collect() });
            }
            Item::Impl(item) => {
                let mut header = source.tokens_of(&item.self_ty);
                if let Some((path, _)) = &item.trait_ {
                    header.start = source.tokens_of(path).start;
                }
                outline.impl_headers.push(header);
            }
            Item::Macro(item) => match &item.ident {
                Some(ident) => outline.macros.push(Macro {
                    name: name(ident),
                    name_token: source.tokens_of(ident).start,
                    export: attributes::find(source, tokens.start, "macro_export")
                        .map(|attribute| attribute.tokens),
                    tokens,
                }),
                None => outline.generators.push(source.tokens_of(&item.mac)),
            },
            Item::Use(item) if !matches!(item.vis, Visibility::Inherited) => {
                outline.reexports.push(tokens);
            }
            Item::ExternCrate(_) => outline.extern_crates.push(tokens),
            Item::Mod(item) => self.modules.push(item),
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Reader<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        if let Some(tokens) = self.admit(item) {
            self.note(item, tokens);
            visit::visit_item(self, item);
        }
    }

    /// It has an outline of its own.
    fn visit_item_mod(&mut self, _: &'a ItemMod) {}

    fn visit_impl_item(&mut self, item: &'a ImplItem) {
        if self.admit(item).is_some() {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &'a TraitItem) {
        if self.admit(item).is_some() {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if self.admit(statement).is_some() {
            visit::visit_stmt(self, statement);
        }
    }
}
