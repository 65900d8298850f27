//! The modules of a solver and its libraries, loaded from their files as the compiler would.

use std::path::{Path as FilePath, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use itertools::Itertools;
use syn::{Item, ItemMod};

use super::attributes;
use super::outline::{self, Macro, Outline};
use super::paths::{self, Path};
use super::source::{self, Source, Tokens};
use crate::bundle::crates::Crate;

/// A position in [`Tree::modules`].
pub type ModuleId = usize;

pub struct Module {
    pub name: String,
    /// Its crate's position in [`Tree::crates`].
    pub owner: usize,
    pub parent: Option<ModuleId>,
    pub children: Vec<ModuleId>,
    pub source: Rc<Source>,
    /// Its whole file, or what lies between its braces.
    pub body: Tokens,
    pub is_inline: bool,
    /// Its `mod` item, in the parent's source.
    pub declaration: Tokens,
    /// Whether `#[macro_use]` lets its macros out into the parent.
    pub shares_macros: bool,
    pub outline: Outline,
    /// The body without excluded code and without the bodies of its children.
    pub code: Vec<Tokens>,
    pub paths: Vec<Path>,
}

impl Module {
    pub fn paths_in(&self, tokens: &Tokens) -> &[Path] {
        let from = |token| self.paths.partition_point(|path| path.first < token);
        &self.paths[from(tokens.start)..from(tokens.end)]
    }

    pub fn macro_around(&self, token: usize) -> Option<&Macro> {
        let mut macros = self.outline.macros.iter();
        macros.find(|definition| definition.tokens.contains(&token))
    }
}

pub struct Tree<'a> {
    /// The solver comes first.
    pub crates: &'a [Crate],
    pub roots: Vec<ModuleId>,
    pub modules: Vec<Module>,
}

/// Where a module's `mod` items look for their files.
struct Folders {
    plain: PathBuf,
    /// For those with `#[path]`.
    explicit: PathBuf,
}

impl Folders {
    fn both(folder: &FilePath) -> Self {
        let (plain, explicit) = (folder.to_owned(), folder.to_owned());
        Self { plain, explicit }
    }

    fn beside(file: &FilePath) -> Self {
        Self::both(file.parent().unwrap_or(file))
    }
}

impl<'a> Tree<'a> {
    pub fn load(crates: &'a [Crate]) -> Result<Self> {
        let (roots, modules) = (Vec::new(), Vec::new());
        let mut tree = Self { crates, roots, modules };
        for (owner, Crate { name, root, .. }) in crates.iter().enumerate() {
            let source = Rc::new(Source::new(root, &source::read_text(root)?)?);
            let id = tree.add(name, owner, None, &source);
            tree.roots.push(id);
            tree.fill(id, &source.parse()?.items, &Folders::beside(root))?;
        }
        Ok(tree)
    }

    /// The module itself, then its parent, and so on up to the root of its crate.
    pub fn ancestry(&self, id: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(id), |&id| self.modules[id].parent)
    }

    pub fn crate_of(&self, id: ModuleId) -> &'a Crate {
        &self.crates[self.modules[id].owner]
    }

    pub fn root_of(&self, id: ModuleId) -> ModuleId {
        self.roots[self.modules[id].owner]
    }

    /// Every `macro_rules!` of a crate, with the module that holds it.
    pub fn macros(&self, owner: usize) -> impl Iterator<Item = (ModuleId, &Macro)> {
        let modules = self.modules.iter().enumerate();
        let modules = modules.filter(move |(_, module)| module.owner == owner);
        modules.flat_map(|(id, module)| module.outline.macros.iter().map(move |it| (id, it)))
    }

    /// Whether macros that are defined in `home` can be called in `user` without an import.
    pub fn sees_macros(&self, user: ModuleId, home: ModuleId) -> bool {
        let scope = self.ancestry(home).find(|&id| !self.modules[id].shares_macros);
        self.ancestry(user).any(|id| Some(id) == scope)
    }

    fn add(
        &mut self,
        name: &str,
        owner: usize,
        parent: Option<ModuleId>,
        source: &Rc<Source>,
    ) -> ModuleId {
        let id = self.modules.len();
        self.modules.push(Module {
            name: name.to_owned(),
            owner,
            parent,
            children: Vec::new(),
            source: Rc::clone(source),
            body: 0..source.tokens.len(),
            is_inline: false,
            declaration: 0..0,
            shares_macros: false,
            outline: Outline::default(),
            code: Vec::new(),
            paths: Vec::new(),
        });
        if let Some(parent) = parent {
            self.modules[parent].children.push(id);
        }
        id
    }

    fn fill(&mut self, id: ModuleId, items: &[Item], folders: &Folders) -> Result<()> {
        let source = Rc::clone(&self.modules[id].source);
        let (mut outline, declarations) =
            outline::read(&source, &self.crate_of(id).features, items);
        let mut inline_bodies = Vec::new();
        for declaration in declarations {
            match self.add_child(id, declaration, folders)? {
                None => outline.excluded.push(source.tokens_of(declaration)),
                Some(child) if child.is_inline => inline_bodies.push(child.body.clone()),
                Some(_) => {}
            }
        }
        let module = &mut self.modules[id];
        let holes = outline.excluded.iter().chain(&inline_bodies);
        let mut start = module.body.start;
        for hole in holes.sorted_by_key(|hole| hole.start) {
            module.code.push(start..hole.start);
            start = hole.end;
        }
        module.code.push(start..module.body.end);
        let scan = |tokens: &Tokens| paths::scan(&source, tokens.clone());
        module.paths = module.code.iter().flat_map(scan).collect();
        module.outline = outline;
        Ok(())
    }

    /// `None` for a module that excludes itself, as with `#![cfg(test)]`.
    fn add_child(
        &mut self,
        parent: ModuleId,
        item: &ItemMod,
        folders: &Folders,
    ) -> Result<Option<&Module>> {
        let outer = Rc::clone(&self.modules[parent].source);
        let declaration = outer.tokens_of(item);
        let name_token = outer.tokens_of(&item.ident).start;
        let name = outer.name(name_token);
        let refuse = |reason: String| outer.refuse(name_token, reason);
        if attributes::starting_at(&outer, declaration.start)
            .any(|it| outer.word(it.name) == "cfg_attr" && it.mentions(&outer, "path"))
        {
            return Err(refuse("a `path` inside `cfg_attr` cannot be bundled".into()));
        }
        let path = attributes::find(&outer, declaration.start, "path");
        let path = path.and_then(|attribute| outer.string(attribute.name + 2));
        let path = path.map(|path| folders.explicit.join(path));

        let (source, body, folders) = if item.content.is_some() {
            let folders = Folders::both(&path.unwrap_or_else(|| folders.plain.join(name)));
            (Rc::clone(&outer), name_token + 2..declaration.end - 1, folders)
        } else {
            let (file, folders) = locate(name, path, folders);
            let text = source::read_text(&file).map_err(|error| refuse(format!("{error:#}")))?;
            let is_same = |id: ModuleId| {
                self.modules[id].source.path.canonicalize().ok() == file.canonicalize().ok()
            };
            if self.ancestry(parent).any(is_same) {
                return Err(refuse(format!("module `{name}` contains itself")));
            }
            let source = Rc::new(Source::new(&file, &text)?);
            let body = 0..source.tokens.len();
            (source, body, folders)
        };
        let features = &self.crate_of(parent).features;
        let inner = || attributes::starting_at(&source, body.start).filter(|it| it.is_inner);
        if inner().any(|attribute| attribute.excludes(&source, features)) {
            return Ok(None);
        }

        let id = self.add(name, self.modules[parent].owner, Some(parent), &source);
        let module = &mut self.modules[id];
        module.shares_macros = attributes::find(&outer, declaration.start, "macro_use").is_some()
            || inner().any(|attribute| source.word(attribute.name) == "macro_use");
        module.is_inline = item.content.is_some();
        (module.body, module.declaration) = (body.clone(), declaration);
        match &item.content {
            Some((_, items)) => self.fill(id, items, &folders)?,
            None => self.fill(id, &source.parse()?.items, &folders)?,
        }
        Ok(Some(&self.modules[id]))
    }
}

/// The file of `mod name;`, and where that file's own modules are.
fn locate(name: &str, explicit: Option<PathBuf>, folders: &Folders) -> (PathBuf, Folders) {
    let nested = Some(folders.plain.join(name).join("mod.rs")).filter(|file| file.is_file());
    if let Some(file) = explicit.or(nested) {
        let folders = Folders::beside(&file);
        return (file, folders);
    }
    let inner = Folders { plain: folders.plain.join(name), explicit: folders.plain.clone() };
    (folders.plain.join(format!("{name}.rs")), inner)
}
