//! Following imports to the user's own modules, as the interpreter would.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use judge_host::{events, files, shown};

use super::imports::{Import, Setting, added_folders, imports, unquoted};
use crate::file::lexer::{Syntax, Token};
use crate::file::{Request, read};
use crate::place::Place;

/// Of CPython since 3.10, and of PyPy. Their names that start with `_` are not listed.
const STANDARD: &str = include_str!("standard.txt");
const COMPILED: [&str; 4] = ["so", "pyd", "pyx", "pyc"];

pub struct Module {
    /// Empty for a package that has no `__init__.py`.
    pub tokens: Vec<Token>,
    /// Where its submodules are. Empty unless it is a package.
    pub folders: Vec<PathBuf>,
    /// The first import of it.
    pub place: Place,
}

pub struct Modules<'a> {
    request: &'a Request<'a>,
    /// By their full names.
    pub own: BTreeMap<String, Module>,
    /// What the program may try to import, and the site lacks.
    pub lacking: BTreeSet<String>,
    /// What the source adds to `sys.path`.
    added_roots: Vec<PathBuf>,
    /// Each with the package that its dots start from.
    pending: Vec<(Import, String)>,
}

impl<'a> Modules<'a> {
    pub fn needed_by(main: &[Token], request: &'a Request) -> Result<Self> {
        let pending = imports(main, true).into_iter().rev().map(|it| (it, String::new())).collect();
        let added_roots = added_folders(main).iter().map(|it| request.folder().join(it)).collect();
        let mut modules =
            Self { request, own: BTreeMap::new(), lacking: BTreeSet::new(), added_roots, pending };
        while let Some((import, package)) = modules.pending.pop() {
            if import.setting != Setting::Dormant {
                modules.follow(&import, &package)?;
            }
        }
        Ok(modules)
    }

    fn follow(&mut self, import: &Import, package: &str) -> Result<()> {
        let Import { module, members, place, .. } = import;
        let Some(module) = module else {
            return self.request.options.refuse_unless_forced(format!(
                "{place}: the module's name is computed, so it cannot be bundled; write it out"
            ));
        };
        let Some(name) = absolute(module, package) else {
            return self.object(import, "this relative import leads out of every package");
        };
        let top = name.split('.').next().unwrap_or_default();
        if !self.load(top, import)? {
            if self.is_on_site(top) {
                return Ok(());
            }
            let title = &self.request.site.title;
            if import.setting != Setting::Plain {
                self.lacking.insert(top.to_owned());
            }
            return self.object(import, &format!(
                "{top} is not among the `modules` in sites.toml for {title}, nor is it beside the \
                 source, in your library or on PYTHONPATH"
            ));
        }
        for (end, _) in name.match_indices('.').skip(1).chain([(name.len(), "")]) {
            if !self.load(&name[..end], import)? {
                return self.object(import, &format!("there is no module {}", &name[..end]));
            }
        }
        for member in self.spelled_out(members, &name) {
            self.load(&format!("{name}.{member}"), import)?;
        }
        Ok(())
    }

    /// `*` imports the submodules that `__all__` names.
    fn spelled_out(&self, members: &[String], module: &str) -> Vec<String> {
        if members != ["*"] {
            return members.to_vec();
        }
        let after = self.own[module].tokens.iter().skip_while(|token| token.text != "__all__");
        let names = after.filter_map(|token| unquoted(&token.text));
        names.filter(|name| !name.contains('.')).map(str::to_owned).collect()
    }

    /// Of an import that fails if it is run.
    fn object(&self, import: &Import, cause: &str) -> Result<()> {
        let objection = format!("{}: {cause}", import.place);
        match import.setting {
            Setting::Plain => self.request.options.refuse_unless_forced(objection)?,
            Setting::Conditional => events::warn(objection),
            Setting::Tried | Setting::Dormant => {}
        }
        Ok(())
    }

    fn is_on_site(&self, name: &str) -> bool {
        name.starts_with('_')
            || STANDARD.split_whitespace().any(|it| it == name)
            || self.request.site.modules.iter().any(|it| it == name)
    }

    /// Whether the user has this module, whose package is loaded already.
    fn load(&mut self, name: &str, import: &Import) -> Result<bool> {
        if self.own.contains_key(name) {
            return Ok(true);
        }
        let (package, last) = name.rsplit_once('.').unwrap_or(("", name));
        if last.is_empty() || !last.chars().all(|it| it.is_alphanumeric() || "_-".contains(it)) {
            return Ok(false);
        }
        let folders =
            self.own.get(package).map_or_else(|| self.roots(name), |it| it.folders.clone());
        let place = import.place.clone();
        let mut module = Module { tokens: Vec::new(), folders: Vec::new(), place };
        for folder in folders {
            let inner = folder.join(last);
            let candidates =
                [(inner.join("__init__.py"), name), (inner.with_extension("py"), package)];
            if let Some((file, base)) = candidates.into_iter().find(|(file, _)| file.is_file()) {
                module.tokens =
                    read(&file, Syntax::Python).with_context(|| import.place.to_string())?;
                module.folders = Vec::from_iter((base == name).then_some(inner));
                for own in imports(&module.tokens, false).into_iter().rev() {
                    let setting = own.setting.max(import.setting);
                    self.pending.push((Import { setting, ..own }, base.to_owned()));
                }
                break;
            }
            if let Some(file) = compiled(&folder, last).filter(|_| import.setting != Setting::Tried)
            {
                bail!(
                    "{}: {} is compiled code, which cannot be bundled",
                    import.place,
                    shown(&file)
                );
            }
            // A bare folder is a package only if no module anywhere has its name.
            if inner.is_dir() && !self.is_on_site(name) {
                module.folders.push(inner);
            }
        }
        let is_found = !module.tokens.is_empty() || !module.folders.is_empty();
        self.own.extend(is_found.then(|| (name.to_owned(), module)));
        Ok(is_found)
    }

    fn roots(&self, name: &str) -> Vec<PathBuf> {
        let Request { libraries, site, .. } = self.request;
        // What the site has may be installed there.
        let path = env::var_os("PYTHONPATH").filter(|_| !site.modules.iter().any(|it| it == name));
        let near = [self.request.folder().to_owned()].into_iter().chain(libraries.iter().cloned());
        let far = path.iter().flat_map(env::split_paths).chain(self.added_roots.clone());
        near.chain(far).collect()
    }
}

/// In the package `a.b`, `..c` is `a.c`.
fn absolute(module: &str, package: &str) -> Option<String> {
    let rest = module.trim_start_matches('.');
    let dots = module.len() - rest.len();
    if dots == 0 {
        return Some(module.to_owned());
    }
    let base = package.rsplitn(dots, '.').nth(dots - 1).filter(|base| !base.is_empty())?;
    Some([base, rest].iter().filter(|part| !part.is_empty()).join("."))
}

/// Such as `name.cpython-311-x86_64-linux-gnu.so`.
fn compiled(folder: &Path, name: &str) -> Option<PathBuf> {
    let files = files::entries(&Path::new(".").join(folder));
    let mut named = files.filter(|file| file.file_prefix().is_some_and(|it| it == name));
    named.find(|file| COMPILED.iter().any(|it| file.extension() == Some(it.as_ref())))
}
