//! A new puzzle, and a spec for one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use judge_build::Language;
use judge_core::settings::{Mebibytes, Seconds};
use judge_host::{events, files};
use judge_run::FileName;
use judge_sites::Sites;
use judge_text::escape;
use toml_edit::{DocumentMut, Item, Table, Value, array, table, value};

use super::template::Template;
use super::workspace::make_room_for;
use crate::crates::is_outdated_library;
use crate::example::SPEC;
use crate::{Workspace, manifest, release};

const SPEC_DEPENDENCIES: [&str; 3] = ["itertools", "judge", "proptest"];

/// What is known of a problem before it is solved.
#[derive(Default)]
pub struct PuzzleDetails {
    pub title: String,
    pub url: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Mebibytes>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
}

/// Makes `solvers/NAME` and `cases/NAME`, and returns the path of the solver's source.
pub fn create_puzzle(
    workspace: &Workspace,
    name: &str,
    language: &Language,
    problem: &PuzzleDetails,
    with_spec: bool,
) -> Result<PathBuf> {
    if language.is_rust() && is_outdated_library(&workspace.root.join("judge")) {
        events::warn("a new puzzle may need this release's libraries: run `judge upgrade`");
    }
    let sites = Sites::load(&workspace.root)?;
    let site = problem.url.as_deref().and_then(|url| sites.at_address(url));
    let template = Template::of(workspace, language)?;
    let manifest =
        with_details(template.manifest(name)?, problem, site.map(|site| site.name.as_str()));
    let title = markdown(&escape(&problem.title));
    let link = problem.url.as_deref().map(|url| format!("\n{}\n", markdown(&escape(url))));

    let mut contents = template.files(problem.input_file.as_ref(), problem.output_file.as_ref())?;
    if let Some(main) = contents.get_mut(&template.main).filter(|_| language.is_rust()) {
        *main = with_heading(main, &title);
    }
    contents.insert(template.manifest_name().into(), manifest.to_string().into());
    contents.insert("README.md".into(), format!("# {title}\n{}", link.unwrap_or_default()).into());

    make_room_for(workspace, language)?;
    // Half a crate under `solvers/` would break the whole workspace.
    let staging = files::staging_folder(&workspace.root)?;
    let staged = staging.path().join(name);
    release::write(&staged, &contents)?;
    if with_spec && !staged.join("tests/spec.rs").exists() {
        add_spec(&staged)?;
    }
    let folder = workspace.solver_folder(name);
    fs::create_dir_all(workspace.case_folder(name))
        .and_then(|()| fs::create_dir_all(workspace.root.join("solvers")))
        .and_then(|()| fs::rename(&staged, &folder))
        .with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder.join(template.main))
}

fn with_heading(main: &[u8], title: &str) -> Vec<u8> {
    let main = judge_text::normalise(main);
    let gap = if main.starts_with(b"//!") { "//!" } else { "" };
    [format!("//! # {title}\n{gap}\n").into_bytes(), main].concat()
}

/// Gives the crate in `folder` a spec, keeping any `tests/spec.rs` that is there. Returns its path.
pub fn add_spec(folder: &Path) -> Result<PathBuf> {
    let manifest_path = folder.join("Cargo.toml");
    let spec_path = folder.join("tests/spec.rs");
    let mut manifest = manifest::read(&manifest_path)?;
    if !spec_path.exists() {
        // Cargo would misread the file without its entry, and refuse the entry without its file.
        let mut meanwhile = manifest.clone();
        meanwhile["package"]["autotests"] = value(false);
        files::write(&manifest_path, meanwhile.to_string())?;
        files::write(&spec_path, SPEC)?;
    }

    let tests = manifest.entry("test").or_insert(array()).as_array_of_tables_mut();
    let entry = Table::from_iter([("name", value("spec")), ("harness", value(false))]);
    tests.context("the manifest's `test` is not written as [[test]]")?.push(entry);
    let dependencies = manifest.entry("dev-dependencies").or_insert(table());
    for name in SPEC_DEPENDENCIES {
        if dependencies.get(name).is_none() {
            let mut inherited = Table::from_iter([("workspace", value(true))]);
            inherited.set_dotted(true);
            dependencies[name] = Item::Table(inherited);
        }
    }
    files::write(&manifest_path, manifest.to_string())?;
    Ok(spec_path)
}

fn with_details(
    mut manifest: DocumentMut,
    problem: &PuzzleDetails,
    site: Option<&str>,
) -> DocumentMut {
    let keys = [
        ("title", Some(value(&problem.title))),
        ("url", problem.url.as_ref().map(value)),
        ("site", site.map(value)),
        ("time-limit", problem.time_limit.map(number).map(value)),
        ("memory-limit", problem.memory_limit.map(number).map(value)),
        ("input-file", problem.input_file.as_ref().map(|name| value(name.to_string()))),
        ("output-file", problem.output_file.as_ref().map(|name| value(name.to_string()))),
    ];
    for (key, item) in keys {
        if let Some(item) = item {
            manifest::keys(&mut manifest)[key] = item;
        }
    }
    manifest
}

/// For a manifest: `2`, not `2.0`.
pub fn number(number: impl Into<f64>) -> Value {
    let number = number.into();
    if number == number as i64 as f64 { Value::from(number as i64) } else { Value::from(number) }
}

/// Keeps text from becoming a tag, a link or code in a README or in rustdoc.
fn markdown(text: &str) -> String {
    let escaped =
        text.chars().flat_map(|letter| ["\\<[`*".contains(letter).then_some('\\'), Some(letter)]);
    escaped.flatten().collect()
}
