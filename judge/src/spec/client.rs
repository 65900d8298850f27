//! The judge's side of the protocol.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;

use super::protocol::{Greeting, REQUEST_FLAG, Request, as_checker};
use super::{Capabilities, Search};
use crate::check::Checker;
use crate::picture::Picture;
use crate::run::{Ending, Limits, Program, Runner};
use crate::{PropertyResult, Verdict};

/// A compiled spec.
#[derive(Clone, Debug)]
pub struct SpecProgram {
    program: Program,
    version: u32,
    planted: Option<Vec<usize>>,
    /// What it has.
    pub contents: Capabilities,
}

impl SpecProgram {
    /// Asks the executable what it has.
    pub fn open(runner: &Runner, executable: &Path) -> Result<Self> {
        let program = Program::new(executable);
        let Greeting { version, capabilities, planted } =
            call(runner, &program, &Request::Greeting, Limits::HELPER)
                .context("a spec needs `harness = false` and a `main` that ends in `Spec::main`")?;
        Ok(Self { program, version: version.unwrap_or(1), planted, contents: capabilities })
    }

    /// The spec as a checker, if it has one.
    pub fn checker(&self) -> Option<Checker> {
        self.contents.has_checker.then(|| as_checker(&self.program))
    }

    /// Tries the property with this index in [`Capabilities::properties`].
    ///
    /// A generator whose outputs nothing decides on passes as `UNCHECKED`.
    pub fn search(&self, runner: &Runner, property: usize, search: &Search) -> PropertyResult {
        let mut result = self.ask_to_search(runner, property, search);
        if result.passed && !self.checks_outputs(runner, property, search) {
            result.verdict = Verdict::Unchecked;
            result.message =
                "with no reference and no checker, only crashes and limits were checked".to_owned();
        }
        result
    }

    fn checks_outputs(&self, runner: &Runner, property: usize, search: &Search) -> bool {
        let Capabilities { has_checker, has_reference, properties, .. } = &self.contents;
        let is_decided_outside =
            search.rules.checker.is_some() || search.rules.interactor.is_some();
        if *has_checker
            || *has_reference
            || is_decided_outside
            || !properties[property].is_generator
        {
            return true;
        }
        match &self.planted {
            Some(planted) => planted.contains(&property),
            // Version 1 does not say, so see whether it notices one output of nonsense.
            None => {
                let program = Program::new("echo").with(["no right answer"]);
                let probe = Search { program, time: Some(Duration::ZERO), ..search.clone() };
                !self.ask_to_search(runner, property, &probe).passed
            }
        }
    }

    fn ask_to_search(&self, runner: &Runner, property: usize, search: &Search) -> PropertyResult {
        let info = &self.contents.properties[property];
        if self.version < 2 && search.program.has_own_folder() {
            let message =
                "named files need a newer judge library in this workspace: run judge upgrade";
            return PropertyResult::error(&info.name, search.seed, message.to_owned());
        }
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
