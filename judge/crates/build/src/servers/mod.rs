//! The servers that run a program warm, and the command that starts one.
//!
//! A program is known by its command, so a crate, a built file and a language of the user's own are
//! served as the built-in languages are.

mod lines;
mod traced;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge_host::cache::Entry;
use judge_host::files::files_below;
use judge_host::stamp::Snapshot;
use judge_host::{stamp, tools};
use judge_run::{Program, os};
pub use traced::Traced;

use crate::{Language, compile};

/// A file's name, and its text.
type ServerSource = (&'static str, &'static str);

const NATIVE: ServerSource = ("server.c", include_str!("server.c"));
const PYTHON: [ServerSource; 2] = [
    ("server.py", include_str!("server.py")),
    ("judge_tracer.py", include_str!("judge_tracer.py")),
];
const JAVA: ServerSource = ("JudgeServer.java", include_str!("JudgeServer.java"));

/// Python's options that take no value, and leave the script's folder first among its imports.
const PYTHON_OPTIONS: [&str; 6] = ["-B", "-E", "-O", "-OO", "-s", "-u"];

#[derive(Debug, PartialEq)]
enum Runtime {
    Native,
    /// With the index of a word of the command.
    Python {
        script: usize,
    },
    Java {
        class_path: usize,
    },
}

/// The same program, run warm. An error says why it cannot be.
pub fn warmed(program: &Program) -> Result<Program> {
    require_servers()?;
    let words = program.words();
    let server = match Runtime::of(program).context("no server suits its command")? {
        Runtime::Native => {
            let flags = ["-O2", "-shared", "-fPIC", "-o", "server.so"];
            let library = install(&[NATIVE], Some((&c_compiler()?, &flags)))?.join("server.so");
            let mut preload = OsString::from("LD_PRELOAD=");
            preload.push(library);
            // Symbols are then looked up once, and not in every fork.
            Program::new("env").with([preload, "LD_BIND_NOW=1".into()]).with(words)
        }
        Runtime::Python { script } => python_server(words, script)?,
        Runtime::Java { class_path } => java_server(words, class_path, &[JAVA], &[])?,
    };
    program.served_by(&server).context("it needs files put in its folder")
}

fn require_servers() -> Result<()> {
    ensure!(os::RUNS_WARM, "this system has no warm runs");
    Ok(())
}

fn python_server(words: &[OsString], script: usize) -> Result<Program> {
    let server = install(&PYTHON, None)?.join(PYTHON[0].0);
    Ok(Program::new(&words[0]).with(&words[1..script]).with([server]).with(&words[script..]))
}

/// The last of the `sources` has the main class. The `options` are for `javac` and `java` alike.
fn java_server(
    words: &[OsString],
    class_path: usize,
    sources: &[ServerSource],
    options: &[&str],
) -> Result<Program> {
    let java = tools::find(&words[0]).context("there is no java")?;
    let compiler = java.canonicalize()?.with_file_name("javac");
    let flags = [options, &["-J-XX:TieredStopAtLevel=1", "-XDstringConcat=inline", "-d", "."]];
    let folder = install(sources, Some((&compiler, &flags.concat())))?;
    let class = sources.last().and_then(|(name, _)| name.strip_suffix(".java"));
    // Each run has classes of its own, so the optimising compiler's work would be thrown away.
    let java = Program::new(&words[0]).with(["-XX:TieredStopAtLevel=1"]);
    let java = java.with(options).with(&words[1..class_path]);
    Ok(java.with([folder]).with(class).with(&words[class_path..]))
}

impl Runtime {
    fn of(program: &Program) -> Option<Self> {
        let words = program.words();
        // As in `env PYTHONPATH=library python3 a.py`.
        let is_setting = |word: &OsString| word == "env" || word.as_encoded_bytes().contains(&b'=');
        let first =
            if words[0] == "env" { words.iter().position(|it| !is_setting(it))? } else { 0 };
        let executable = Path::new(&words[first]);
        let name = executable.file_name()?.to_str()?;
        let is_among = |word: &OsStr, all: &[&str]| all.iter().any(|it| word == *it);
        match name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.') {
            "python" | "pypy" => {
                let script =
                    (first + 1..words.len()).find(|&at| !is_among(&words[at], &PYTHON_OPTIONS))?;
                let is_option = words[script].as_encoded_bytes().starts_with(b"-");
                (!is_option).then_some(Self::Python { script })
            }
            _ if first > 0 => None,
            "java" => {
                let class_path = words.iter().position(|word| word == "-cp")? + 1;
                let is_option = words.get(class_path + 1)?.as_encoded_bytes().starts_with(b"-");
                (!is_option).then_some(Self::Java { class_path })
            }
            _ => {
                // An interpreter's time goes into its own start, which a fork would repeat.
                let is_interpreter = words[1..].iter().any(|word| Path::new(word).is_file());
                let is_path = executable.iter().count() > 1;
                (is_path && !is_interpreter && can_preload(executable)).then_some(Self::Native)
            }
        }
    }
}

/// Whether it is an ELF file that names Linux's loader, and nothing else is to be preloaded.
fn can_preload(executable: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(executable).and_then(|file| file.take(4096).read_to_end(&mut start));
    read.is_ok()
        && start.starts_with(b"\x7fELF")
        && start.windows(4).any(|bytes| bytes == b"/ld-")
        && std::env::var_os("LD_PRELOAD").is_none()
}

fn c_compiler() -> Result<PathBuf> {
    ["cc", "gcc"].into_iter().find_map(|it| tools::find(it.as_ref())).context("there is no cc")
}

/// A compiler and its flags. The last is the path of what it makes, within the server's folder.
type Compiler<'a> = (&'a Path, &'a [&'a str]);

/// The folder in the cache that holds a server, and what the compiler makes of it.
fn install(sources: &[ServerSource], compiler: Option<Compiler>) -> Result<PathBuf> {
    let version = compiler.map(|(file, flags)| (stamp::of(vec![file.to_owned()]), flags));
    let entry = Entry::open("servers", stamp::digest((sources, version)))?;
    let folder = entry.folder.join("server");
    if entry.load::<Snapshot>().is_some_and(|products| products.is_current()) {
        return Ok(folder);
    }
    fs::create_dir_all(&folder)?;
    sources.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
    if let Some((compiler, [flags @ .., product])) = compiler {
        let files = [product].into_iter().chain(sources.iter().map(|(name, _)| name));
        let command = Program::new(compiler).with(flags).with(files.map(|it| folder.join(it)));
        compile::run(&Language::default(), command.words(), None)?;
    }
    let products = files_below(&folder)?.into_iter().map(|file| folder.join(file));
    entry.save(&Snapshot::take(products.collect()))?;
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runtime_is_known_by_its_command() {
        for (command, runtime) in [
            ("/usr/bin/python3.11 -B a.py fast", Some(Runtime::Python { script: 2 })),
            ("pypy3 a.py", Some(Runtime::Python { script: 1 })),
            ("python3 -c 'print(1)'", None),
            ("python3 -B", None),
            ("env PYTHONPATH=library python3 a.py", Some(Runtime::Python { script: 3 })),
            ("env ASAN_OPTIONS=a=1 /bin/cat", None),
            ("java -Xss256m -cp out Main", Some(Runtime::Java { class_path: 3 })),
            ("java -cp out -jar main.jar", None),
            ("sh -c true", None),
            ("/bin/sh Cargo.toml", None),
            ("./Cargo.toml", None),
        ] {
            assert_eq!(Runtime::of(&command.parse().unwrap()), runtime, "{command}");
        }
    }
}
