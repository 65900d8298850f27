//! The one reader of what Cargo and `rustc` report as they build.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Seek};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message};
use judge_host::events;
use serde::de::DeserializeOwned;

/// The calls of Cargo that are under way.
static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

#[derive(Default)]
pub struct Transcript {
    pub succeeded: bool,
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub errors: Vec<CompilerMessage>,
    pub warnings: Vec<String>,
    /// Cargo's own words, from stderr.
    pub log: String,
}

impl Transcript {
    /// Runs a `cargo build` or a `cargo check` to its end.
    pub fn of(cargo: &mut Command) -> Result<Self> {
        Self::passing_on(cargo, &[])
    }

    /// The same for a `cargo rustc`, which passes the `flags` on.
    pub(super) fn passing_on(cargo: &mut Command, flags: &[OsString]) -> Result<Self> {
        let progress = events::task("building with Cargo");
        let mut log = tempfile::tempfile()?;
        cargo.arg("--message-format=json").stdout(Stdio::piped()).stderr(log.try_clone()?);
        cargo.args((!flags.is_empty()).then_some("--")).args(flags);
        let mut cargo = cargo.spawn().context("cannot run cargo")?;
        let messages = BufReader::new(cargo.stdout.take().expect("stdout is piped"));
        let id = cargo.id();
        running().push(cargo);
        let mut transcript = Self::default();
        for message in json_lines(messages) {
            match message {
                Message::CompilerArtifact(artifact) => {
                    if !artifact.fresh && !artifact.target.is_test() {
                        progress.set_detail(&artifact.target.name);
                    }
                    transcript.artifacts.push(artifact);
                }
                Message::BuildScriptExecuted(script) => transcript.scripts.push(script),
                Message::CompilerMessage(said) => match said.message.level {
                    DiagnosticLevel::Error | DiagnosticLevel::Ice => transcript.errors.push(said),
                    _ => transcript.warnings.extend(as_warning(said.message)),
                },
                _ => {}
            }
        }
        let ended = running().extract_if(.., |cargo| cargo.id() == id).next();
        transcript.succeeded = ended.expect("only its caller removes it").wait()?.success();
        for executable in transcript.artifacts.iter().filter_map(|it| it.executable.as_ref()) {
            judge_run::os::widen_stack(executable.as_ref())?;
        }
        log.rewind()?;
        transcript.log = io::read_to_string(log)?;
        Ok(transcript)
    }
}

/// Ends the builds that are under way. The next one goes on from the crates that they have finished.
pub fn stop() {
    for cargo in running().iter_mut() {
        let _ = cargo.kill();
    }
}

fn running() -> MutexGuard<'static, Vec<Child>> {
    RUNNING.lock().expect("no thread panics")
}

/// What `rustc --error-format=json` has written.
pub fn diagnostics(stderr: &[u8]) -> Vec<Diagnostic> {
    json_lines(stderr).collect()
}

/// Cargo leaves out the compiler's count of its warnings, and so do we.
pub(super) fn as_warning(diagnostic: Diagnostic) -> Option<String> {
    let is_count = diagnostic.message.ends_with(" emitted");
    diagnostic.rendered.filter(|_| diagnostic.level == DiagnosticLevel::Warning && !is_count)
}

/// Passes over any other line, such as one that a macro prints.
fn json_lines<T: DeserializeOwned>(text: impl BufRead) -> impl Iterator<Item = T> {
    text.split(b'\n').map_while(Result::ok).flat_map(|line| serde_json::from_slice(&line))
}
