//! The judge's side of the protocol.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;

use super::protocol::{REQUEST_FLAG, Request, as_checker};
use super::{Contents, Search};
use crate::check::Checker;
use crate::picture::Picture;
use crate::run::{Ending, Limits, Program, Runner};
use crate::{PropertyResult, Verdict};

/// A compiled spec.
#[derive(Clone, Debug)]
pub struct SpecProgram {
    program: Program,
    /// What it has.
    pub contents: Contents,
}

impl SpecProgram {
    /// Asks the executable what it has.
    pub fn open(runner: &Runner, executable: &Path) -> Result<Self> {
        let program = Program::new(executable);
        let contents = call(runner, &program, &Request::Contents, Limits::HELPER)
            .context("a spec needs `harness = false` and a `main` that ends in `Spec::main`")?;
        Ok(Self { program, contents })
    }

    /// The spec as a checker, if it has one.
    pub fn checker(&self) -> Option<Checker> {
        self.contents.has_checker.then(|| as_checker(&self.program))
    }

    /// Tries the property with this index in [`Contents::properties`].
    pub fn search(&self, runner: &Runner, property: usize, search: &Search) -> PropertyResult {
        let info = &self.contents.properties[property];
        // Each run of the solver has its own limits, and the spec limits its own time.
        let time = Limits::HELPER.wall + search.rules.limits.wall * info.runs.saturating_mul(4);
        let memory_kib = Limits::HELPER.memory_kib.max(2 * search.rules.limits.memory_kib);
        let limits = Limits { cpu: time, wall: time, memory_kib };
        let request = Request::Search { property, search: Box::new(search.clone()) };
        call(runner, &self.program, &request, limits).unwrap_or_else(|error| {
            PropertyResult::error(&info.name, search.seed, format!("{error:#}"))
        })
    }

    /// The reference's answer to the file `input`.
    pub fn solve(&self, runner: &Runner, input: &Path, limits: Limits) -> Result<String> {
        let request = Request::Solve { input: input.to_owned() };
        let answer: Option<String> = call(runner, &self.program, &request, limits)?;
        answer.context("the spec has no reference")
    }

    /// The picture of an input and an output, both files.
    pub fn draw(&self, runner: &Runner, input: &Path, output: &Path) -> Result<Picture> {
        let request = Request::Draw { input: input.to_owned(), output: output.to_owned() };
        call(runner, &self.program, &request, Limits::HELPER)
    }
}

fn call<Reply: DeserializeOwned>(
    runner: &Runner,
    program: &Program,
    request: &Request,
    limits: Limits,
) -> Result<Reply> {
    let folder = tempfile::tempdir_in(runner.scratch())?;
    let [request_file, reply_file] = ["request", "reply"].map(|name| folder.path().join(name));
    fs::write(&request_file, serde_json::to_vec(request)?)?;
    let program = program.with([REQUEST_FLAG]).with([&request_file, &reply_file]);
    let (usage, ()) =
        runner.run(&program, limits, u64::MAX, File::open("/dev/null")?, |_| Ok(()))?;
    match usage.failure(limits) {
        None => {
            Ok(serde_json::from_slice(&fs::read(reply_file).context("the spec gave no reply")?)?)
        }
        Some(_) if usage.ending == Ending::Exited(2) => bail!("{}", usage.stderr),
        Some((Verdict::TimeLimit, _)) => {
            bail!("the spec's own code ran out of time: is the input too large for its reference?")
        }
        Some((_, reason)) => bail!("the spec failed: {reason}"),
    }
}
