//! Turning a package's output validator into a program. A compiled one is cached.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use judge::cases::files_below;
use judge::run::Program;

use crate::events;
use crate::host::user;

const EXECUTABLE: &str = "run";

pub fn prepare(folder: &Path) -> Result<Program> {
    let (folder, files) = sources(&std::path::absolute(folder)?)?;
    let with_extension = |extensions: &[&str]| {
        let is_wanted = |file: &&PathBuf| {
            extensions.iter().any(|wanted| file.extension() == Some(OsStr::new(wanted)))
        };
        files.iter().filter(is_wanted).collect_vec()
    };
    let has = |name: &str| files.iter().any(|file| file == name);
    let compile = |compiler: &str, standard: &str, sources: &[&PathBuf]| {
        let program = Program::new(compiler).with(["-O2", standard, "-I.", "-o", EXECUTABLE]);
        let sources = sources.iter().map(|source| Path::new(".").join(source));
        cached(&folder, &files, Some(&program.with(sources).with(["-lm"])))
    };

    if has("build") || has(EXECUTABLE) {
        cached(&folder, &files, has("build").then(|| Program::new("./build")).as_ref())
    } else if let sources @ [_, ..] = &with_extension(&["cpp", "cc", "cxx", "c++", "C"])[..] {
        compile("c++", "-std=gnu++20", sources)
    } else if let sources @ [_, ..] = &with_extension(&["c"])[..] {
        compile("cc", "-std=gnu17", sources)
    } else {
        let script = match with_extension(&["py", "py3"])[..] {
            [] => bail!(
                "it holds no C, C++ or Python source and no `run` script; name one with --checker"
            ),
            [only] => only.as_path(),
            _ => (["__main__.py", "main.py"].into_iter().find(|name| has(name)).map(Path::new))
                .context("it holds several Python files, and none is main.py or __main__.py")?,
        };
        Ok(Program::new("python3").with(["-B"]).with([folder.join(script)]))
    }
}

/// The folder of the one validator, which may be a level down, and the files in it.
fn sources(folder: &Path) -> Result<(PathBuf, Vec<PathBuf>)> {
    let files = files_below(folder)?.into_iter().sorted().collect_vec();
    if files.is_empty() || files.iter().any(|file| file.iter().count() == 1) {
        return Ok((folder.to_owned(), files));
    }
    match files.iter().filter_map(|file| file.iter().next()).all_equal_value() {
        Ok(only) => sources(&folder.join(only)),
        Err(_) => bail!("it holds several validators, and only one is supported"),
    }
}

/// The `run` file of a copy of the folder, after `build` has been run there once.
fn cached(folder: &Path, files: &[PathBuf], build: Option<&Program>) -> Result<Program> {
    let mut hasher = DefaultHasher::new();
    let contents: Vec<_> = files.iter().map(|file| fs::read(folder.join(file))).try_collect()?;
    (files, &contents, build.map(Program::words)).hash(&mut hasher);
    let cache = user::own_folder("XDG_CACHE_HOME", ".cache")?.join("checkers");
    let home = cache.join(format!("{:016x}", hasher.finish()));

    if !home.exists() {
        let _progress = events::task("building the package's checker");
        let staging = judge::files::staging_folder(&cache)?;
        for (file, contents) in files.iter().zip(&contents) {
            let copy = staging.path().join(file);
            judge::files::write(&copy, contents)?;
            // Archives often lose the permission to execute a script.
            fs::set_permissions(copy, Permissions::from_mode(0o755))?;
        }
        if let Some(build) = build {
            run_in(staging.path(), build)?;
        }
        // Another judge may have got there first, with the same result.
        fs::rename(staging.path(), &home)
            .or_else(|error| if home.exists() { Ok(()) } else { Err(error) })?;
    }
    Ok(Program::new(home.join(EXECUTABLE)))
}

fn run_in(folder: &Path, program: &Program) -> Result<()> {
    let mut command = Command::new(&program.words()[0]);
    command.args(&program.words()[1..]).current_dir(folder).stdin(Stdio::null());
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    let complaint = judge::text::shorten(&String::from_utf8_lossy(&output.stderr), 4000);
    ensure!(output.status.success(), "it does not compile:\n{complaint}");
    Ok(())
}
