//! Running a compiler, unless the cache holds what it would make.
//!
//! An entry of the cache belongs to a source, a command and a place. Its record holds the other
//! [`Inputs`]. Each build gets a new folder there, so that none is replaced while
//! another judge runs it.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use itertools::Itertools;
use judge_core::Verdict;
use judge_host::cache::Entry;
use judge_host::stamp::Snapshot;
use judge_host::{events, files, stamp, tools, trust};
use judge_run::{Limits, os};
use serde::{Deserialize, Serialize};

use crate::header::{Header, Order};
use crate::inputs::{FOLDER_VARIABLES, Inputs, search_folders};
use crate::template::{Template, Values};
use crate::{BuildError, Language, Source, confinement, debug, go, header, java};

/// These change what a compiler makes of the same source.
const VARIABLES: [&str; 3] = ["LIBRARY_PATH", "RUSTUP_TOOLCHAIN", "JAVA_HOME"];
const USUAL_BUILD_SECONDS: u32 = 60;
const INPUT_LIST: &str = "inputs.d";

#[derive(Serialize, Deserialize)]
struct CachedProgram {
    compiler: u64,
    /// Of the source, and of any precompiled header.
    inputs: Vec<Inputs>,
    output: Output,
    products: Snapshot,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Output {
    pub folder: PathBuf,
    pub warnings: String,
}

pub(super) fn cached(
    source: &Source,
    build: &Template,
    checks: Option<&Template>,
) -> Result<Output, BuildError> {
    let here = env::current_dir()?;
    if build.tool() == "rustc" {
        trust::require(tools::rustup_pins(&here))?;
    }
    let contents = read_sources(source)?;
    let places = source.files().map(|file| (file, here.join(file))).collect_vec();
    let variables = (VARIABLES.map(env::var_os), FOLDER_VARIABLES.map(env::var_os));
    let folders = search_folders(&build.fill(&source.values()?));
    let searches_library = source.language.library.is_some() && !source.library.is_empty();
    let imports = searches_library.then(|| stamp::of(source.possible_imports()));
    let additions = (source.added_flags()?, source.debugging, imports);
    let key = (&source.language, checks, &contents, places, variables, folders, additions);
    let entry = Entry::open("programs", stamp::digest(key))?;
    let compiler = identify(&source.language, build, &here);

    if let Some(record) = entry.load::<CachedProgram>()
        && compiler.is_none_or(|compiler| compiler == record.compiler)
        && record.products.is_current()
        && record.inputs.iter().all(Inputs::are_current)
    {
        record.inputs.iter().for_each(Inputs::watch);
        return Ok(record.output);
    }

    let started = SystemTime::now();
    let folder = tempfile::Builder::new().prefix("build-").tempdir_in(&entry.folder)?;
    let (warnings, inputs) = compile(source, build, checks, folder.path())?;
    let output = Output { folder: folder.keep(), warnings };
    if program_in(&output.folder).is_file() {
        os::widen_stack(&program_in(&output.folder))?;
    }
    // A file that was saved meanwhile may not be the one that was compiled.
    let is_steady = read_sources(source)? == contents
        && !inputs.iter().any(|inputs| inputs.have_changed_since(started));
    if is_steady {
        let products =
            files::files_below(&output.folder)?.into_iter().chain([program_in(&output.folder)]);
        entry.save(&CachedProgram {
            compiler: compiler.unwrap_or_default(),
            inputs,
            products: Snapshot::take(products.map(|file| output.folder.join(file)).collect()),
            output: output.clone(),
        })?;
    }
    Ok(output)
}

fn program_in(output: &Path) -> PathBuf {
    tools::executable(output, "program")
}

pub(super) fn output_values(output: &Path) -> Values {
    Values::from([
        ("{output}", vec![output.into()]),
        ("{program}", vec![program_in(output).into()]),
        ("{inputs}", vec![output.join(INPUT_LIST).into()]),
    ])
}

/// Changes when the compiler does. `None` if it is not installed.
pub(super) fn identify(language: &Language, build: &Template, here: &Path) -> Option<u64> {
    let mut files = vec![language.find_tool(build)?];
    if build.tool() == "rustc" {
        files.extend(tools::rustup_files(here).into_iter().filter(|file| file.exists()));
    }
    Some(stamp::of(files))
}

/// Runs a compiler under the language's limits. Returns what it said.
pub(super) fn run(
    language: &Language,
    command: &[OsString],
    confined_to: Option<&Path>,
) -> Result<String, BuildError> {
    let time = Duration::from_secs(language.build_seconds.unwrap_or(USUAL_BUILD_SECONDS).into());
    // Its own threads may use several cores.
    let limits = Limits { cpu: 4 * time, wall: time, ..Limits::HELPER };
    let nothing = File::open(os::NULL_DEVICE)?;
    let unset = ["env"].into_iter().chain(FOLDER_VARIABLES.into_iter().flat_map(|it| ["-u", it]));
    let command = unset.filter(|_| language.is_alone).map(OsString::from).chain(command.to_vec());
    let (runner, compiler) = confinement::prepare(&command.collect_vec(), confined_to)?;
    let (usage, ()) = runner.run(&compiler, limits, 1 << 30, nothing, |_| Ok(()))?;
    let refusal = usage.refusal().unwrap_or_default();
    let said =
        [&usage.stdout, &usage.stderr, &refusal].into_iter().filter(|it| !it.is_empty()).join("\n");
    Err(BuildError::Rejected(match usage.failure(limits) {
        None => return Ok(said),
        Some((Verdict::TimeLimit, _)) => format!(
            "the compiler was stopped after {} s; `build-seconds` in languages.toml allows more\n{said}",
            time.as_secs()
        ),
        Some((Verdict::RuntimeError, _)) if !said.is_empty() => said,
        Some((_, reason)) => format!("the compiler failed: {reason}\n{said}"),
    }))
}

/// Returns the warnings, and what the build rests on.
fn compile(
    source: &Source,
    build: &Template,
    checks: Option<&Template>,
    output: &Path,
) -> Result<(String, Vec<Inputs>), BuildError> {
    let compiler = source.locate(build)?;
    let name = source.main.file_name().unwrap_or_default().display();
    let purpose = if checks.is_some() { " with checks" } else { "" };
    let _progress = events::task(&format!("compiling {name}{purpose}"));
    let language = &source.language;
    let mut values = source.values()?;
    values.extend(output_values(output));
    let renamed = java::name_after_class(source, output)?.or(go::name_plainly(source, output)?);
    if let Some(copy) = &renamed {
        values.entry("{sources}").and_modify(|sources| sources[0] = copy.into());
    }
    if let Some(helper) = debug::write_helper(source, output)? {
        // In front, since a compiler lists the inputs of its last source only.
        values.entry("{sources}").and_modify(|sources| sources.insert(0, helper.into()));
    }

    let templates =
        [Some(build), language.system_flags.as_ref(), checks, language.list_inputs.as_ref()];
    let templates = templates.into_iter().flatten();
    if templates.clone().any(|template| template.mentions("{headers}")) {
        values.insert("{headers}", vec![header::supply(output)?.into()]);
    }
    let mut command = templates.flat_map(|template| template.fill(&values)).collect_vec();
    command[0] = compiler.into();
    command.extend(source.added_flags()?);
    let (header, order) = match header::find(source, build, checks)? {
        Header::Unused => (None, None),
        Header::Ready(header) => (Some(header), None),
        Header::Missing(order) => (None, Some(order)),
    };
    let search_flags = header.iter().flat_map(|header| ["-I".into(), header.folder.clone().into()]);
    let whole_command = command.iter().cloned().chain(search_flags).collect_vec();
    let result = run(language, &whole_command, source.is_foreign.then_some(output));
    order.inspect(Order::place);

    let sources = source.files().cloned().collect_vec();
    let made = header.iter().map(|header| &*header.folder).chain([output]).collect_vec();
    let own = Inputs::of(&command, &sources, &output.join(INPUT_LIST), &made);
    let with_real_name = |said: String| match &renamed {
        Some(copy) => said.replace(&*copy.to_string_lossy(), &source.main.to_string_lossy()),
        None => said,
    };
    let inputs = [own].into_iter().chain(header.map(|header| header.inputs)).collect_vec();
    inputs.iter().for_each(Inputs::watch);
    match result {
        Ok(_) if build.mentions("{program}") && !program_in(output).exists() => {
            Err(BuildError::Rejected(format!("{} made no program", build.tool())))
        }
        Ok(said) if said.to_lowercase().contains("warning") => Ok((with_real_name(said), inputs)),
        // Some compilers report their progress.
        Ok(_) => Ok((String::new(), inputs)),
        Err(BuildError::Rejected(errors)) => Err(BuildError::Rejected(with_real_name(errors))),
        Err(error) => Err(error),
    }
}

fn read_sources(source: &Source) -> Result<Vec<Vec<u8>>> {
    source.files().map(|file| files::read(file)).collect()
}
