//! Writing a package's limits, comparison flags and checker into a puzzle's manifest.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use judge_build::Files;
use judge_core::cases::Case;
use judge_core::settings::{Settings, rules_file};
use judge_host::{events, files};
use judge_suite::package::ProblemPackage;
use toml_edit::{DocumentMut, Item, Table, Value};

use super::groups;
use crate::scaffold::number;
use crate::{Puzzle, manifest};

/// These make sense only together.
const CHECKER_KEYS: [&str; 4] = ["checker", "interactor", "protocol", "checker-flags"];
const GROUP_KEYS: [&str; 3] = ["points", "aggregate", "requires"];
const TOLERANCE_KEYS: [&str; 2] = ["abs-tolerance", "rel-tolerance"];

type Keys = Vec<(&'static str, Value)>;

/// Changes to a puzzle that are ready to be made.
pub(super) struct Update {
    manifest_path: PathBuf,
    manifest: DocumentMut,
    /// Where the checker's files go, and those.
    checker: Option<(PathBuf, Files)>,
    lines: Vec<String>,
    /// The package's rules for most cases, which go into the manifest.
    usual_rules: String,
    replaces: bool,
}

impl Update {
    /// Unless `replaces` is set, a key that the puzzle has stays as it is, with a warning.
    pub fn plan(
        package: &ProblemPackage,
        cases: &[Case],
        puzzle: &Puzzle,
        replaces: bool,
    ) -> Result<Self> {
        let manifest_path = puzzle.manifest.clone();
        let manifest = manifest::read(&manifest_path)?;
        let usual = usual_keys(package, cases)?;
        let mut update = Self {
            manifest_path,
            manifest,
            checker: None,
            lines: Vec::new(),
            usual_rules: case_rules(&usual),
            replaces,
        };
        let (flags, plain): (Keys, Keys) =
            usual.into_iter().partition(|(key, _)| CHECKER_KEYS.contains(key));
        let (tolerances, single): (Keys, Keys) =
            plain.into_iter().partition(|(key, _)| TOLERANCE_KEYS.contains(key));
        for (key, value) in single {
            update.set(&[key], vec![(key, value)], replaces);
        }
        if !tolerances.is_empty() {
            update.set(&TOLERANCE_KEYS, tolerances, replaces);
        }
        if let Some(path) = &package.checker {
            let role = if package.is_interactive { "interactor" } else { "checker" };
            let folder = puzzle.folder.join(role);
            let files = package.additions.files(path)?;
            let keys = [vec![(role, command(package, path, &files, role)?.into())], flags].concat();
            let is_there = folder.exists() && Files::read(&folder)?.0 == files.0;
            if folder.exists() && !is_there && !replaces {
                events::warn(format!(
                    "the puzzle keeps its own {role}/; --force takes the package's"
                ));
            } else if update.set(&CHECKER_KEYS, keys, replaces) && !is_there {
                update.checker = Some((folder, files));
            }
        }
        update.set_groups(package, cases)?;
        if package.folder.join("include").exists() {
            events::warn(
                "the package's include/ is left, since a puzzle cannot use it; `test --cases` can",
            );
        }
        Ok(update)
    }

    /// Has `stored` judged as the package judges its `original`, where the manifest will not.
    pub fn write_case_rules(
        &self,
        package: &ProblemPackage,
        original: &Case,
        stored: &Case,
    ) -> Result<()> {
        let path = rules_file(stored);
        // Rules that the user has may be edited ones; those of a deleted case are nobody's.
        if path.exists() && stored.input.exists() && !self.replaces {
            return Ok(());
        }
        let rules = case_rules(&to_toml(package.keys_for(original)?));
        if rules != self.usual_rules {
            files::write(&path, rules)?;
        } else if path.exists() {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }

    /// Returns the lines that the manifest gains.
    pub fn apply(self) -> Result<Vec<String>> {
        if let Some((folder, Files(contents))) = &self.checker {
            let staging = files::staging_folder(folder.parent().unwrap_or(folder))?;
            let [new, old] = ["new", "old"].map(|name| staging.path().join(name));
            contents.iter().try_for_each(|(name, bytes)| files::write(&new.join(name), bytes))?;
            let _ = fs::rename(folder, old);
            fs::rename(new, folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        if !self.lines.is_empty() {
            files::write(&self.manifest_path, self.manifest.to_string())?;
        }
        Ok(self.lines)
    }

    /// A group that the puzzle has keeps its other keys, such as its bounds.
    fn set_groups(&mut self, package: &ProblemPackage, cases: &[Case]) -> Result<()> {
        let names = cases.iter().map(|case| case.name.clone()).collect_vec();
        let Some(root) = package.groups(&names).transpose() else { return Ok(()) };
        let tables = root.and_then(|root| {
            groups::tables(&root, &names)
                .context("a puzzle cannot score as it does; `test --cases` can")
        });
        let tables = match tables {
            Ok(tables) => tables,
            Err(error) => {
                events::warn(format!("the package's points are left: {error:#}"));
                return Ok(());
            }
        };
        for (name, keys) in tables {
            let all = child_table(manifest::keys(&mut self.manifest), "groups");
            let table = child_table(all, &name);
            let own =
                GROUP_KEYS.iter().filter_map(|key| Some(line(key, table.get(key)?.as_value()?)));
            let own = own.collect_vec().join(", ");
            let wanted = keys.iter().map(|(key, value)| line(key, value)).join(", ");
            if own == wanted {
                continue;
            }
            if !own.is_empty() && !self.replaces {
                events::warn(format!(
                    "the group {name} keeps its {own}; --force takes the package's {wanted}"
                ));
                continue;
            }
            if let Some(table) = table.as_table_like_mut() {
                GROUP_KEYS.iter().for_each(|key| drop(table.remove(key)));
            }
            keys.into_iter().for_each(|(key, value)| table[key.as_str()] = Item::Value(value));
            self.lines.push(format!("the group {name}, with {wanted}"));
        }
        Ok(())
    }

    /// Makes `keys` the only ones of their `group`, and tells whether they now are.
    fn set(&mut self, group: &[&str], keys: Keys, replaces: bool) -> bool {
        let table = manifest::keys(&mut self.manifest);
        let own = group
            .iter()
            .filter_map(|key| Some(line(key, table.get(key)?.as_value()?)))
            .collect_vec();
        let wanted = keys.iter().map(|(key, value)| line(key, value)).collect_vec();
        if own == wanted {
            return true;
        }
        if !replaces && !own.iter().all(|line| wanted.contains(line)) {
            let own = own.join(", ");
            let wanted = wanted.join(", ");
            events::warn(format!(
                "the puzzle keeps its {own}; --force takes the package's {wanted}"
            ));
            return false;
        }
        if let Some(table) = table.as_table_like_mut() {
            let is_dropped = |key: &&&str| keys.iter().all(|(kept, _)| kept != *key);
            group.iter().filter(is_dropped).for_each(|key| drop(table.remove(key)));
        }
        keys.into_iter().for_each(|(key, value)| table[key] = Item::Value(value));
        self.lines.extend(wanted);
        true
    }
}

/// A new one is written as its parent is, and gets no heading while it holds only tables.
fn child_table<'a>(parent: &'a mut Item, key: &str) -> &'a mut Item {
    let mut table = Table::new();
    table.set_implicit(true);
    let new = if parent.is_table() {
        Item::Table(table)
    } else {
        Item::Value(table.into_inline_table().into())
    };
    parent[key].or_insert(new)
}

/// The manifest gets the keys that most cases have.
fn usual_keys(package: &ProblemPackage, cases: &[Case]) -> Result<Keys> {
    let all: Vec<_> = cases.iter().map(|case| package.keys_for(case).map(to_toml)).try_collect()?;
    let uses = all.iter().map(case_rules).counts();
    Ok(all.into_iter().max_by_key(|keys| uses[&case_rules(keys)]).unwrap_or_default())
}

/// The text of a `NAME.rules` with these keys. Limits are the same throughout a package.
fn case_rules(keys: &Keys) -> String {
    let own = keys.iter().filter(|(key, _)| !key.ends_with("-limit") && *key != "passes");
    own.map(|(key, value)| line(key, value) + "\n").collect()
}

fn to_toml(settings: Settings) -> Keys {
    let keys = [
        ("time-limit", settings.time_limit.map(number)),
        ("memory-limit", settings.memory_limit.map(number)),
        ("output-limit", settings.output_limit.map(number)),
        ("passes", settings.passes.map(|passes| number(passes.get()))),
        ("compare", settings.compare.map(|mode| mode.to_string().into())),
        ("ignore-case", settings.ignore_case.map(Value::from)),
        ("abs-tolerance", settings.abs_tolerance.map(number)),
        ("rel-tolerance", settings.rel_tolerance.map(number)),
        ("checker-flags", settings.checker_flags.map(Value::from_iter)),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// The CMD for the checker once it is in `folder`: its one source file, or else the whole folder.
fn command(package: &ProblemPackage, path: &Path, files: &Files, folder: &str) -> Result<String> {
    let source = package.additions.helper(path)?;
    let source = source.with_context(|| format!("{} is in no known language", path.display()))?;
    let only = files.0.keys().filter(|name| source.language.owns(name)).exactly_one().ok();
    let word = format!(
        "{folder}/{}",
        only.map(|name| judge_host::files::with_slashes(name)).unwrap_or_default()
    );
    Ok(shlex::try_quote(&word)?.into_owned())
}

/// Equal values give equal lines, however they were written.
fn line(key: &str, value: &Value) -> String {
    let plain = match value {
        Value::Float(float) => number(*float.value()),
        Value::String(text) => text.value().into(),
        other => other.clone().decorated("", ""),
    };
    format!("{key} = {plain}")
}
