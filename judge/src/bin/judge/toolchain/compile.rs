//! Running a compiler, unless the cache holds what it would make.
//!
//! An entry of the cache belongs to a source, a command and a place. Its record lists every other
//! file that the compiler read. Each build gets a new folder there, so that none is replaced while
//! another judge runs it.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use itertools::Itertools;
use judge::Verdict;
use judge::cases::files_below;
use judge::run::{Limits, Runner};
use serde::{Deserialize, Serialize};

use super::language::{Template, Values, to_program};
use super::{Language, Source, dependency_file, header, java};
use crate::events;
use crate::host::cache::Entry;
use crate::host::stamp::{self, Snapshot};
use crate::host::tools;

/// These change what a compiler makes of the same source.
const VARIABLES: [&str; 6] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "RUSTUP_TOOLCHAIN",
    "JAVA_HOME",
];
const INPUT_LIST: &str = "inputs.d";

#[derive(Serialize, Deserialize)]
struct Record {
    compiler: u64,
    /// Headers and modules, with a digest of their contents.
    inputs: Vec<PathBuf>,
    inputs_digest: u64,
    output: PathBuf,
    products: Snapshot,
}

/// The folder that holds the compiler's products, or its complaint.
pub(super) fn cached(
    source: &Source,
    build: &Template,
    checks: Option<&Template>,
) -> Result<Result<PathBuf, String>> {
    let here = env::current_dir()?;
    let contents = read_sources(source)?;
    let places = source.files().map(|file| (file, here.join(file))).collect_vec();
    let key = (&source.language, checks, &contents, places, VARIABLES.map(env::var_os));
    let entry = Entry::open("programs", stamp::digest(key))?;
    let compiler = identify(build, &here);

    if let Some(record) = entry.load::<Record>()
        && compiler.is_none_or(|compiler| compiler == record.compiler)
        && record.products.is_current()
        && digest_contents(&record.inputs) == record.inputs_digest
    {
        return Ok(Ok(record.output));
    }

    let started = SystemTime::now();
    let output = tempfile::Builder::new().prefix("build-").tempdir_in(&entry.folder)?;
    if let Err(errors) = compile(source, build, checks, output.path())? {
        return Ok(Err(errors));
    }
    let listed = fs::read_to_string(output.path().join(INPUT_LIST)).unwrap_or_default();
    let inputs = dependency_file::files(&listed).into_iter().map(|file| here.join(file));
    // The compiler's own headers change only when it does.
    let is_own = |file: &PathBuf| file.starts_with("/usr/include") || file.starts_with("/usr/lib");
    let is_source = |file: &PathBuf| source.files().any(|own| here.join(own) == *file);
    let inputs = inputs.filter(|file| !is_own(file) && !is_source(file)).collect_vec();
    let inputs_digest = digest_contents(&inputs);

    let output = output.keep();
    // A file that was saved meanwhile may not be the one that was compiled.
    let is_steady = read_sources(source)? == contents
        && !inputs.iter().any(|file| stamp::has_changed_since(file, started));
    if is_steady {
        let products = files_below(&output)?.into_iter().map(|file| output.join(file));
        let products = Snapshot::take(products.chain([output.join("program")]).collect());
        let compiler = compiler.unwrap_or_default();
        entry.save(&Record {
            compiler,
            inputs,
            inputs_digest,
            output: output.clone(),
            products,
        })?;
    }
    Ok(Ok(output))
}

pub(super) fn output_values(output: &Path) -> Values {
    Values::from([
        ("{output}", vec![output.into()]),
        ("{program}", vec![output.join("program").into()]),
        ("{inputs}", vec![output.join(INPUT_LIST).into()]),
    ])
}

/// Changes when the compiler does. `None` if it is not installed.
pub(super) fn identify(build: &Template, here: &Path) -> Option<u64> {
    let mut files = vec![tools::find(build.tool().as_ref())?];
    if build.tool() == "rustc" {
        files.extend(tools::rustup_files(here).into_iter().filter(|file| file.exists()));
    }
    Some(stamp::of(files))
}

/// Runs a compiler under the language's limits. The inner `Err` is its complaint.
pub(super) fn run(language: &Language, command: &[OsString]) -> Result<Result<(), String>> {
    let time = Duration::from_secs(language.build_seconds.into());
    // Its own threads may use several cores.
    let limits = Limits { cpu: 4 * time, wall: time, ..Limits::HELPER };
    let nothing = File::open("/dev/null")?;
    let (usage, ()) =
        Runner::new()?.run(&to_program(command), limits, 1 << 30, nothing, |_| Ok(()))?;
    let said = [&usage.stdout, &usage.stderr].into_iter().filter(|it| !it.is_empty()).join("\n");
    Ok(match usage.failure(limits) {
        None => Ok(()),
        Some((Verdict::TimeLimit, _)) => Err(format!(
            "the compiler was stopped after {} s; `build-seconds` in languages.toml allows more\n{said}",
            time.as_secs()
        )),
        Some((Verdict::RuntimeError, _)) if !said.is_empty() => Err(said),
        Some((_, reason)) => Err(format!("the compiler failed: {reason}\n{said}")),
    })
}

fn compile(
    source: &Source,
    build: &Template,
    checks: Option<&Template>,
    output: &Path,
) -> Result<Result<(), String>> {
    let compiler = source.locate(build)?;
    let progress = events::task("compiling");
    progress.set_detail(&source.main.file_name().unwrap_or_default().to_string_lossy());
    let language = &source.language;
    let mut values = source.values()?;
    values.extend(output_values(output));
    let renamed = java::name_after_class(source, output)?;
    if let Some(copy) = &renamed {
        values.entry("{sources}").and_modify(|sources| sources[0] = copy.into());
    }

    let templates = [Some(build), checks, language.list_inputs.as_ref()].into_iter().flatten();
    let mut command = templates.flat_map(|template| template.fill(&values)).collect_vec();
    command[0] = compiler.into();
    if let Some(folder) = header::precompiled(source, build, checks)? {
        command.extend(["-I".into(), folder.into()]);
    }
    let result = run(language, &command)?;
    if result.is_ok() && build.mentions("{program}") && !output.join("program").exists() {
        return Ok(Err(format!("{} made no program", build.tool())));
    }
    Ok(result.map_err(|errors| match renamed {
        Some(copy) => errors.replace(&*copy.to_string_lossy(), &source.main.to_string_lossy()),
        None => errors,
    }))
}

fn read_sources(source: &Source) -> Result<Vec<Vec<u8>>> {
    let read =
        |file: &PathBuf| fs::read(file).with_context(|| format!("cannot read {}", file.display()));
    source.files().map(read).collect()
}

fn digest_contents(files: &[PathBuf]) -> u64 {
    stamp::digest(files.iter().map(|file| fs::read(file).ok()).collect_vec())
}
